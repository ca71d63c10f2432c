//! A bilingual dictionary, turned so that it leads out of the source language.

use foldhash::{HashMap, HashSet};
use ngalan_text::{Document, Language, WordTable, fold};

use super::ProjectError;
use super::bitext::Bitext;
use super::text::Text;

pub struct Dictionary<'a> {
    /// The translations of each folded word or phrase, in the order given.
    pub entries: HashMap<String, Vec<&'a str>>,
}

impl<'a> Dictionary<'a> {
    /// Looks words up in the column that covers more of `source`.
    pub fn oriented(
        pairs: &'a [(String, String)],
        source: &[Document],
        language: Language,
    ) -> Result<Self, ProjectError> {
        let forward = Self::new(pairs.iter().map(|(a, b)| (a, b)), language);
        if pairs.is_empty() {
            return Ok(forward);
        }
        let backward = Self::new(pairs.iter().map(|(a, b)| (b, a)), language);
        let words = source.iter().flat_map(|d| d.tokens.iter().map(|&token| d.slice(token)));
        let words: Vec<_> =
            words.collect::<WordTable>().words().map(|w| fold(w, language)).collect();
        let coverage = |side: &Self| words.iter().filter(|w| side.entries.contains_key(*w)).count();
        match (coverage(&forward), coverage(&backward)) {
            (0, 0) => Err(ProjectError::UnrelatedDictionary),
            (first, second) => Ok(if first >= second { forward } else { backward }),
        }
    }

    fn new(pairs: impl Iterator<Item = (&'a String, &'a String)>, language: Language) -> Self {
        let mut entries = HashMap::<_, Vec<_>>::default();
        for (word, translation) in pairs.filter(|(_, translation)| !translation.trim().is_empty()) {
            entries.entry(fold(word, language)).or_default().push(translation.as_str());
        }
        Self { entries }
    }

    /// The source and target stems that translate each other, for the aligner.
    pub fn stem_pairs(&self, bitext: &Bitext, target: Language) -> HashSet<(u32, u32)> {
        let stems = |text: &Text| -> HashMap<u32, u32> {
            text.words.iter().map(|word| (word.form, word.stem)).collect()
        };
        let (source_stems, target_stems) = (stems(&bitext.source), stems(&bitext.target));
        let mut pairs = HashSet::default();
        for (word, translations) in &self.entries {
            let Some(form) = bitext.source.forms.get(word) else { continue };
            for translated in translations.iter().flat_map(|phrase| phrase.split_whitespace()) {
                if let Some(other) = bitext.target.forms.get(&fold(translated, target)) {
                    pairs.insert((source_stems[&form], target_stems[&other]));
                }
            }
        }
        pairs
    }
}
