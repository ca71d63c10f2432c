//! What each token's capital, or its lack of one, is worth.

use ngalan_text::{Case, Kind};

use super::word::Word;

/// What the case of a token tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Casing {
    /// It has a capital that it need not have.
    Capital,
    /// It has a capital, and opens a sentence or a quotation.
    Initial,
    /// It has no capital, though it could have had one.
    Lower,
    /// Nothing: it is in a headline, in a message with no capitals, or in a script without them.
    Blind,
}

impl Casing {
    pub const COUNT: usize = 4;

    pub fn as_str(self) -> &'static str {
        ["capital", "initial", "lower", "blind"][self as usize]
    }
}

/// Appends the casing of each word of one sentence.
pub fn read(sentence: &[Word], casings: &mut Vec<Casing>) {
    let first = casings.len();
    casings.resize(first + sentence.len(), Casing::Blind);
    let casings = &mut casings[first..];
    let (mut capitals, mut lower, mut capital_particles) = (0, 0, 0);
    for word in sentence.iter().filter(|word| word.shape.case != Case::Caseless) {
        let is_lower = word.shape.case == Case::Lower;
        lower += usize::from(is_lower);
        capitals += usize::from(!is_lower);
        capital_particles += usize::from(!is_lower && capitals > 1 && word.is_grammatical());
    }
    let is_title_case = capital_particles * 8 >= capitals && capitals >= 5 && lower * 5 <= capitals;
    if capitals == 0 || is_title_case {
        return;
    }

    let (mut at, mut opens) = (0, true);
    while let Some(word) = sentence.get(at) {
        let headline = headline_length(&sentence[at..]);
        if headline > 0 {
            (at, opens) = (at + headline, true);
            continue;
        }
        casings[at] = match word.shape.case {
            Case::Caseless if word.shape.kind == Kind::Word => Casing::Blind,
            Case::Caseless | Case::Lower => Casing::Lower,
            Case::Mixed if !word.shape.capitalised => Casing::Capital,
            _ if opens => Casing::Initial,
            _ => Casing::Capital,
        };
        opens = word.opens || opens && word.shape.kind != Kind::Word;
        at += 1;
    }
}

/// The length of the headline in capitals that `words` begin with, or 0.
///
/// `PNP, AFP, NBI` and `ECOWAS CEDEAO` are acronyms. A headline has more words side by side, or an
/// ordinary word among them.
fn headline_length(words: &[Word]) -> usize {
    if words[0].shape.case != Case::AllCaps {
        return 0;
    }
    let (mut length, mut pairs, mut ordinary) = (0, 0, 0);
    for (at, word) in words.iter().enumerate() {
        if word.shape.case == Case::AllCaps {
            pairs += usize::from(at > 0 && words[at - 1].shape.kind == Kind::Word);
            ordinary += usize::from(word.is_ordinary());
            length = at + 1;
        } else if word.is_spelled {
            break;
        }
    }
    if pairs > 0 && pairs + ordinary >= 3 { length } else { 0 }
}
