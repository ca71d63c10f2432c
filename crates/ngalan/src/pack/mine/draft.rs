use std::cmp::Reverse;
use std::collections::BTreeMap;

use ngalan_text::CharClass;

use super::Mined;
use crate::Result;
use crate::pack::copy::PendingFolder;

/// Longer runs of capitals are titles of works or faults of layout, and rarely recur.
const MAX_ENTRY_BYTES: usize = 60;

const HEADER: &str = "\
# Mined from text, the best attested first. Have a speaker strike out what is wrong, and add more.
";

/// The lists of a pack in the making: for each type, its entries with their counts.
#[derive(Default)]
pub struct Draft(BTreeMap<String, BTreeMap<String, u32>>);

impl Draft {
    /// Adds an entry, unless it holds anything but the letters and signs of a name.
    pub fn add(&mut self, list: &str, entry: &str, count: u32) {
        let entry = entry.split_whitespace().collect::<Vec<_>>().join(" ");
        let inner = CharClass::LETTER | CharClass::MARK | CharClass::INVISIBLE;
        let inner = inner | CharClass::DIGIT | CharClass::APOSTROPHE | CharClass::HYPHEN;
        let is_spelled = |c| CharClass::of(c).intersects(inner) || " .&".contains(c);
        if (1..=MAX_ENTRY_BYTES).contains(&entry.len()) && entry.chars().all(is_spelled) {
            *self.0.entry(list.to_owned()).or_default().entry(entry).or_default() += count;
        }
    }

    /// Writes three files, so that the short one that most repays a speaker's time stands apart.
    pub fn write(&self, folder: &PendingFolder) -> Result<()> {
        let mut files = BTreeMap::new();
        for (list, entries) in &self.0 {
            let file = match list.split('.').next() {
                Some("person" | "location" | "organization") => "lists/names.lst",
                Some("common" | "function") => "lists/words.lst",
                _ => "lists/clues.lst",
            };
            let text: &mut String = files.entry(file).or_insert_with(|| HEADER.to_owned());
            let mut entries: Vec<_> = entries.iter().collect();
            entries.sort_by_key(|&(_, count)| Reverse(count));
            text.extend(["\n[", list, "]\n"]);
            text.extend(entries.iter().flat_map(|(entry, _)| [entry, "\n"]));
        }
        files.iter().try_for_each(|(file, text)| folder.write(file, text))
    }

    pub fn sizes(&self) -> Mined {
        self.0.iter().map(|(list, entries)| (list.clone(), entries.len())).collect()
    }
}
