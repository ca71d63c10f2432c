use std::sync::Arc;

use ngalan_text::{WordTable, loose_fold};

/// The prefixes and suffixes that a language attaches to names. Cloning is cheap.
///
/// A word loses at most one of each, so a chain such as Uzbek `-dagi` is listed whole.
#[derive(Clone, Debug, Default)]
pub struct Affixes {
    pub(super) prefixes: Arc<AffixSet>,
    pub(super) suffixes: Arc<AffixSet>,
}

impl Affixes {
    /// Affixes as a grammar book writes them, with or without a hyphen.
    pub fn new(
        prefixes: impl IntoIterator<Item = impl AsRef<str>>,
        suffixes: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        Self { prefixes: AffixSet::new(prefixes).into(), suffixes: AffixSet::new(suffixes).into() }
    }
}

#[derive(Debug, Default)]
pub(super) struct AffixSet {
    keys: WordTable,
    longest: usize,
}

impl AffixSet {
    fn new(affixes: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let keys = affixes.into_iter().map(|affix| loose_fold(affix.as_ref().trim_matches('-')));
        let keys: WordTable = keys.filter(|key| !key.is_empty()).collect();
        Self { longest: keys.words().map(str::len).max().unwrap_or(0), keys }
    }

    #[inline]
    pub fn contains(&self, key: &str) -> bool {
        key.len() <= self.longest && self.keys.get(key).is_some()
    }
}
