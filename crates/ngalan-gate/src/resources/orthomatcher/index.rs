//! Finds the earlier names that a name could match, where GATE tries them all.
//!
//! Any two names that a rule matches share a key, or one of them has no word of substance.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::FixedState;

use super::lists::Lists;
use super::name::Name;

/// How many of the latest names are tried for each key. It keeps a long document's time linear.
pub(super) const WINDOW: usize = 100;

/// A name's keys. `None` if it can match anything: some rules hold if there is nothing to compare.
pub(super) type Keys = Option<Vec<u64>>;

pub(super) fn keys(name: &Name, lists: &Lists) -> Keys {
    name.words.iter().find(|word| !word.is_stop && !word.is_punctuation)?;
    let key = |space: u8, text: &str| FixedState::default().hash_one((space, text));
    let (text, first) = (name.text.to_lowercase(), &name.words[0].lower);
    let mut keys = Vec::new();
    for form in name.words.iter().map(|word| &word.lower).chain([&text]) {
        // Without what a possessive adds, however often.
        keys.push(key(0, form.trim_end_matches(['\'', 's'])));
        keys.extend(
            lists.formal_names(form).iter().map(|f| key(0, f.trim_end_matches(['\'', 's']))),
        );
    }
    keys.extend(lists.aliases.get(&name.text).map(|code| key(1, code)));
    // A contraction has the first three letters of the first word, or begins both of the first two.
    let opening = |text: &str, letters| text.chars().take(letters).collect::<String>();
    match &name.words[..] {
        [_] => keys.push(key(2, &opening(&text, 3))),
        [_, second, rest @ ..] => {
            keys.push(key(2, &opening(first, 3)));
            let acronyms = ["", "."].map(|after| name.acronym(after).to_lowercase());
            keys.extend(acronyms.map(|acronym| key(0, acronym.trim_end_matches(['\'', 's']))));
            let initial = opening(first, 1);
            keys.extend(
                (rest.is_empty() || second.lower.starts_with(&initial)).then(|| key(3, &initial)),
            );
        }
        [] => {}
    }
    keys.sort_unstable();
    keys.dedup();
    Some(keys)
}

/// The numbers of names, under their keys.
#[derive(Default)]
pub(super) struct Index {
    by_key: HashMap<u64, Vec<usize>>,
    keyless: Vec<usize>,
    all: Vec<usize>,
}

impl Index {
    /// Numbers must come in rising order.
    pub fn add(&mut self, number: usize, keys: &Keys) {
        self.all.push(number);
        match keys {
            Some(keys) => {
                keys.iter().for_each(|&key| self.by_key.entry(key).or_default().push(number))
            }
            None => self.keyless.push(number),
        }
    }

    /// The names that one with these keys could match, last first.
    pub fn candidates(&self, keys: &Keys) -> Vec<usize> {
        let shared = keys.iter().flatten().filter_map(|key| self.by_key.get(key));
        let lists = shared.chain([if keys.is_some() { &self.keyless } else { &self.all }]);
        let mut numbers: Vec<_> =
            lists.flat_map(|list| list.iter().rev().take(WINDOW)).copied().collect();
        numbers.sort_by(|a, b| b.cmp(a));
        numbers.dedup();
        numbers
    }
}

#[cfg(test)]
mod tests {
    use proptest::array::uniform2;
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    use super::super::name::{Word, compared};
    use super::super::rules::{Family, Pair};
    use super::*;

    const WORDS: [&str; 20] = [
        "Pan", "pan", "panam", "American", "am", "Pa", "Panama", "PA", "P", "of", "&", "'s",
        "Pan's", "Bob", "Robert", "Co", "The", ".", "P.A.", "Bank",
    ];

    const FAMILIES: [Family; 3] =
        [Family::Person, Family::Organisation, Family::CarefulOrganisation];

    fn lists() -> Lists {
        let coded =
            |names: &[&str]| names.iter().map(|&name| (name.to_owned(), String::new())).collect();
        Lists {
            aliases: coded(&["bank", "robert"]),
            prepositions: coded(&["of"]),
            connectors: coded(&["&"]),
            company_endings: ["co".to_owned()].into_iter().collect(),
            nicknames: [("bob".to_owned(), vec!["robert".to_owned()])].into_iter().collect(),
            ..Lists::default()
        }
    }

    fn name(words: &[&str], normalised: bool, family: Family, case_sensitive: bool) -> Name {
        let word = |&word: &&str| Word::new(word, ".&".contains(word), word == "of");
        let text = compared(&words.join(" "), case_sensitive);
        let mut name = Name { text, words: words.iter().map(word).collect(), is_person: false };
        match family {
            Family::Person if normalised => name.normalise_person(None),
            _ if normalised => {
                name.normalise_organisation(&lists().company_endings, case_sensitive)
            }
            _ => {}
        }
        name
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 20_000,
            rng_seed: RngSeed::Fixed(8),
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_index_offers_every_name_that_a_rule_matches(
            names in uniform2((vec(select(&WORDS[..]), 1..4), any::<bool>())),
            family in select(&FAMILIES[..]),
            case_sensitive: bool,
        ) {
            let lists = &lists();
            let [long, short] =
                &names.map(|(words, normalised)| name(&words, normalised, family, case_sensitive));
            if !long.words.is_empty()
                && !short.words.is_empty()
                && (Pair { long, short, lists, case_sensitive }).judge(family, false).is_some()
            {
                for (earlier, later) in [(long, short), (short, long)] {
                    let mut index = Index::default();
                    index.add(0, &keys(earlier, lists));
                    prop_assert_eq!(index.candidates(&keys(later, lists)), [0]);
                }
            }
        }
    }
}
