use std::sync::Arc;

use bytes::Bytes;
use foldhash::HashMap;

use crate::math::QuantizedRows;

/// The learned vectors of words and their parts. A key that training did not keep has no row.
#[derive(Clone, Debug, Default)]
pub(crate) struct PartTable {
    row_of_key: Arc<HashMap<u32, u32>>,
    pub rows: QuantizedRows<Bytes>,
}

impl PartTable {
    /// `keys` name the rows in order.
    pub fn new(keys: impl Iterator<Item = u32>, rows: QuantizedRows<Bytes>) -> Self {
        Self { row_of_key: Arc::new(keys.zip(0..rows.height() as u32).collect()), rows }
    }

    /// Gives each of these new keys a row of `columns` zeros.
    pub fn grow(&mut self, keys: &[u32], columns: usize) {
        let first = self.rows.height();
        Arc::make_mut(&mut self.row_of_key).extend(keys.iter().copied().zip(first as u32..));
        self.rows.columns = columns;
        // A row's scale is among its bytes, and one of zero makes all its numbers zero.
        let zeros = vec![0; keys.len() * self.rows.row_bytes()];
        self.rows.bytes = [&self.rows.bytes[..], &zeros].concat().into();
    }

    #[inline]
    pub fn row(&self, key: u32) -> Option<u32> {
        self.row_of_key.get(&key).copied()
    }

    /// The keys, in the order of their rows.
    pub fn keys(&self) -> Vec<u32> {
        let mut keys = vec![0; self.rows.height()];
        self.row_of_key.iter().for_each(|(&key, &row)| keys[row as usize] = key);
        keys
    }
}
