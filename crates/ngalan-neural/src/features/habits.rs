use std::collections::BTreeMap;

use bytes::Bytes;
use fst::{Map, Streamer};
use ngalan_text::{Case, Document, Kind, Language, Shape, WordTable, fold};

use super::lookup::sorted_map;

/// A word seen once is left out. Training then meets unseen words about as often as tagging does.
const FEWEST_USES: u32 = 2;

/// With fewer words than this, that a word is missing does not show it to be rare.
const FEWEST_WORDS: usize = 800;

/// Uses in a million words that part rare words from commoner and commoner ones.
const FREQUENCIES: [u64; 4] = [60, 250, 1000, 5000];

/// Shares of capitalised uses, in percent, that part the grades of capitalisation.
const CAPITAL_SHARES: [u32; 4] = [5, 35, 70, 95];

/// With this many uses where case was a choice, the share can be trusted.
const AMPLE_EVIDENCE: u32 = 4;

/// How a language's text uses each word: how often, and how often with a capital in mid-sentence.
///
/// It tells `Kini` ("this") from a name at the start of a sentence, in a headline, or in a message
/// that has no capitals at all.
#[derive(Clone, Debug)]
pub struct Habits {
    /// Folded words, each with `frequency + 8 × capitals + 64 × ample`. A grade of 0 is no evidence.
    pub(crate) words: Map<Bytes>,
}

#[derive(Clone, Copy, Default)]
struct Uses {
    all: u32,
    by_choice: u32,
    capitalised: u32,
}

impl Uses {
    fn code(self, total: u64) -> u64 {
        let frequency = 1 + FREQUENCIES
            .partition_point(|&step| step * total <= u64::from(self.all) * 1_000_000);
        let capitals = match (100 * self.capitalised).checked_div(self.by_choice) {
            Some(share) => 1 + CAPITAL_SHARES.partition_point(|&step| step <= share),
            None => 0,
        };
        (frequency + 8 * capitals + 64 * usize::from(self.by_choice >= AMPLE_EVIDENCE)) as u64
    }
}

impl Habits {
    /// Counts the words of tokenised documents. Words that they say nothing about, and case that
    /// they do not show, keep what `earlier` knew.
    pub fn learn<'a>(
        documents: impl IntoIterator<Item = &'a Document>,
        language: Language,
        earlier: Option<&Self>,
    ) -> Self {
        let mut spellings = WordTable::default();
        let mut uses: Vec<Uses> = Vec::new();
        let mut shapes: Vec<Shape> = Vec::new();
        for document in documents {
            for sentence in &document.sentences {
                shapes.clear();
                shapes.extend(sentence.clone().map(|token| Shape::of(document.word(token))));
                let capitalised = shapes.iter().filter(|shape| shape.capitalised).count();
                let lower = shapes.iter().filter(|shape| shape.case == Case::Lower).count();
                let case_is_chosen = capitalised > 0 && 2 * lower > capitalised;
                for (at, token) in sentence.clone().enumerate() {
                    let number = spellings.intern(document.word(token)) as usize;
                    uses.resize(spellings.len(), Uses::default());
                    let follows_word = at > 0
                        && (shapes[at - 1].kind == Kind::Word || document.word(token - 1) == ",");
                    let by_choice =
                        case_is_chosen && follows_word && shapes[at].case != Case::Caseless;
                    uses[number].all += 1;
                    uses[number].by_choice += u32::from(by_choice);
                    uses[number].capitalised +=
                        u32::from(by_choice && shapes[at].case != Case::Lower);
                }
            }
        }

        let mut folded: BTreeMap<String, Uses> = BTreeMap::new();
        for (spelling, uses) in spellings.words().zip(&uses) {
            let sum = folded.entry(fold(spelling, language)).or_default();
            sum.all += uses.all;
            sum.by_choice += uses.by_choice;
            sum.capitalised += uses.capitalised;
        }
        // In a tiny text every word would look common.
        let total = uses.iter().map(|uses| u64::from(uses.all)).sum::<u64>().max(20_000);
        let mut codes = earlier.map(Self::codes).unwrap_or_default();
        for (word, uses) in folded.into_iter().filter(|(_, uses)| uses.all >= FEWEST_USES) {
            let code = codes.entry(word.into_bytes()).or_default();
            *code = uses.code(total) + if uses.by_choice == 0 { *code / 8 * 8 } else { 0 };
        }
        Self { words: sorted_map(codes.into_iter()) }
    }

    fn codes(&self) -> BTreeMap<Vec<u8>, u64> {
        let (mut stream, mut codes) = (self.words.stream(), BTreeMap::new());
        while let Some((word, code)) = stream.next() {
            codes.insert(word.to_vec(), code);
        }
        codes
    }

    /// The word's habits as traits: one bit for its frequency, and one for its capitals.
    pub(crate) fn bits(&self, folded: &str) -> u32 {
        let code = self.words.get(folded).unwrap_or(0) as u32;
        if code == 0 && self.words.len() < FEWEST_WORDS {
            return 0;
        }
        let (frequency, capitals_and_evidence) = (code % 8, code / 8 % 16);
        1 << frequency | 1 << (8 + capitals_and_evidence)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn learn(sentences: &[&str], earlier: Option<&Habits>) -> Habits {
        let mut document = Document::default();
        sentences.iter().for_each(|sentence| document.push_sentence(sentence.split(' ')));
        Habits::learn([&document], Language::UNDETERMINED, earlier)
    }

    fn capitals(habits: &Habits, word: &str) -> Option<u64> {
        habits.words.get(word).map(|code| code / 8 % 8)
    }

    #[test]
    fn only_capitals_that_the_writer_chose_are_counted() {
        let habits = learn(
            &[
                "Kini ang balay ni Ana",
                "Si Ana mipalit ug kini",
                "KINI ANG BALITA",
                "Wala na",
                "Wala pa",
            ],
            None,
        );
        assert_eq!(capitals(&habits, "kini"), Some(1));
        assert_eq!(capitals(&habits, "ana"), Some(5));
        assert_eq!(capitals(&habits, "wala"), Some(0));
        assert_eq!(capitals(&habits, "balay"), None);
    }

    #[test]
    fn lower_case_text_does_not_erase_what_was_known() {
        let earlier = learn(&["Kini ang balay ni Ana", "Si Ana mipalit ug balay"], None);
        let habits = learn(&["si ana miabot", "nakita nako si ana"], Some(&earlier));
        assert_eq!(capitals(&habits, "ana"), Some(5));
        assert_eq!(capitals(&habits, "balay"), Some(1));
    }
}
