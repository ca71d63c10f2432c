use super::Traits;
use crate::math::{Matrix, Ragged};

/// The features of a list of distinct words, in columns.
#[derive(Debug, Default)]
pub(crate) struct Words {
    /// The bits of each word's segments, then the code points of its letters.
    pub symbols: [Ragged<u64>; 2],
    /// Keys of learned vectors as a reader writes them, and their rows once resolved.
    pub parts: Ragged<u32>,
    pub traits: Vec<Traits>,
    /// What the fixed vector tables hold for each word, side by side.
    pub vectors: Matrix,
}

impl Words {
    pub fn len(&self) -> usize {
        self.traits.len()
    }

    pub fn clear(&mut self) {
        self.symbols.iter_mut().for_each(Ragged::clear);
        self.parts.clear();
        self.traits.clear();
        self.vectors.values.clear();
    }

    /// Hides the case of the last word.
    pub fn hide_case(&mut self) {
        let (last, letters) = (self.len() - 1, &mut self.symbols[1]);
        self.traits[last] = self.traits[last].with_case_hidden();
        let range = letters.range(last);
        for letter in &mut letters.items[range] {
            let lower = char::from_u32(*letter as u32).and_then(|c| c.to_lowercase().next());
            *letter = lower.map_or(*letter, u64::from);
        }
    }
}
