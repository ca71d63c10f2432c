//! Ids that stay from one scan to the next, though rows grow, change their label or merge.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use crate::digest::digest;

/// What a row is known by.
pub struct Identity {
    pub label: String,
    /// The key of its name, and then those of its variants.
    pub keys: Vec<String>,
}

/// Every id that was ever given, by the key and then the label that its row last had.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Ids(BTreeMap<String, BTreeMap<String, String>>);

impl Ids {
    /// An id for each row. Where two could inherit one, the earlier does.
    pub fn assign(&mut self, rows: &[Identity]) -> Vec<String> {
        let (mut ids, mut taken) = (vec![None; rows.len()], HashSet::new());
        // A row inherits from its own name, or a variant, and only then from another label.
        for (most_keys, any_label) in [(1, false), (usize::MAX, false), (usize::MAX, true)] {
            for (row, id) in rows.iter().zip(&mut ids).filter(|(_, id)| id.is_none()) {
                let known =
                    row.keys.iter().take(most_keys).filter_map(|key| self.0.get(key)).flatten();
                let known = known.filter(|(label, _)| any_label || **label == row.label);
                *id = known.map(|(_, id)| id.clone()).find(|id| taken.insert(id.clone()));
            }
        }
        self.0.values_mut().for_each(|known| known.retain(|_, id| !taken.contains(id)));
        self.0.retain(|_, known| !known.is_empty());
        taken.extend(self.0.values().flat_map(|known| known.values().cloned()));
        let named = rows.iter().zip(ids).map(|(Identity { label, keys }, mut id)| {
            let mut seed = format!("{label} {}", keys[0]);
            while id.is_none() {
                // The letter keeps a spreadsheet from reading it as a number.
                seed = format!("n{:08x}", digest(&seed) >> 32);
                id = taken.insert(seed.clone()).then(|| seed.clone());
            }
            let id = id.unwrap_or_default();
            self.0.entry(keys[0].clone()).or_default().insert(label.clone(), id.clone());
            id
        });
        named.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(label: &str, keys: &str) -> Identity {
        Identity { label: label.to_owned(), keys: keys.split(' ').map(String::from).collect() }
    }

    #[test]
    fn an_id_follows_its_row_and_goes_to_no_other() {
        let mut ids = Ids::default();
        let first = ids.assign(&[row("PER", "lim"), row("PER", "tanawan")]);
        let second = ids.assign(&[row("PER", "analim lim"), row("LOC", "tanawan")]);
        assert_eq!(first, second);

        let third = ids.assign(&[row("PER", "lim"), row("PER", "analim")]);
        assert_eq!(third[1], first[0]);
        assert!(!first.contains(&third[0]));
        assert_eq!(ids.assign(&[row("LOC", "tanawan")]), [first[1].clone()]);
    }
}
