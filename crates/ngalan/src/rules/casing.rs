//! What each token's capital, or its lack of one, is worth.

use ngalan_text::{Case, Document, Kind, Span};

use super::Clues;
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

/// Makes blind each line whose writer leaves names in lower case, though a phone has given each
/// sentence its first capital: `Miabot si juan sa cebu.`
///
/// Most lines with no other capital simply hold no name, so it takes a name in lower case to show it.
pub fn overlook_careless_lines(document: &mut Document, words: &[Word], casings: &mut [Casing]) {
    let Document { text, tokens, sentences, uncased, .. } = document;
    let gap = |next: usize| &text[tokens[next - 1].end as usize..tokens[next].start as usize];
    for line in sentences.chunk_by(|_, next| !gap(next.start).contains('\n')) {
        let all = line[0].start..line[line.len() - 1].end;
        let (words, casings) = (&words[all.clone()], &mut casings[all]);
        if !casings.contains(&Casing::Capital)
            && (0..words.len()).any(|at| casings[at] == Casing::Lower && begins_name(words, at))
        {
            casings.fill(Casing::Blind);
            uncased.extend(line.iter().map(|sentence| Span {
                start: tokens[sentence.start].start,
                end: tokens[sentence.end - 1].end,
            }));
        }
    }
}

/// Whether the lists leave little doubt that a name begins at this word.
fn begins_name(words: &[Word], at: usize) -> bool {
    // `shortest` is in bytes. Short words are in some list of names by chance.
    let is = |at: usize, kinds: Clues, shortest: usize| {
        words.get(at).is_some_and(|word| {
            word.clues.intersects(kinds) && !word.is_ordinary() && word.core.len() >= shortest
        })
    };
    let people = Clues::GIVEN_NAME | Clues::SURNAME;
    let is_title = |word: &Word| word.clues.intersects(Clues::TITLE | Clues::PERSON_MARKER);
    is(at, Clues::COUNTRY | Clues::MAJOR_PLACE, 4)
        || is(at, Clues::ORGANIZATION, 3)
        || is(at, people, 3) && words[..at].last().is_some_and(is_title)
        || is(at, Clues::GIVEN_NAME, 3) && is(at + 1, people, 3)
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
