//! The index from keys to their items: a hash table that is used where it lies, with no loading.
//!
//! Most of what a text asks for is not there, and most words are asked for in several forms. A trie
//! pays a cache miss for each letter to say so, and this pays one.
//!
//! Only a key's 64-bit hash is kept. Among a million keys, one look-up in 10¹³ finds a wrong one.

/// The hash of a key, which can be read a piece at a time: FNV-1a.
#[derive(Clone, Copy, Debug)]
pub(super) struct KeyHash(u64);

impl KeyHash {
    pub fn of(key: &str) -> Self {
        Self(0xCBF2_9CE4_8422_2325).then(key)
    }

    /// The hash of the key that goes on with `more`.
    #[inline]
    pub fn then(self, more: &str) -> Self {
        Self(
            more.bytes()
                .fold(self.0, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)),
        )
    }

    /// The order of the table. The last bytes of a key must be spread to the high bits, which
    /// choose its slot.
    #[inline]
    pub fn rank(self) -> u64 {
        (self.0 ^ self.0 >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15).min(EMPTY - 1)
    }
}

/// What the index holds for a key.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Filed {
    /// Where its items begin, unless it is only the beginning of longer keys. It is below 2³¹ − 1.
    pub first: Option<u32>,
    /// Whether a longer key has it as its first tokens.
    pub goes_on: bool,
}

const EMPTY: u64 = u64::MAX;

/// A rank, then `first + 1` and `goes_on` in 31 bits and one.
type Slot = [u8; 12];

/// The slot from which a rank is sought, among so many. Each key is in it, or soon after it.
#[inline]
fn home(rank: u64, homes: u64) -> usize {
    ((u128::from(rank) * u128::from(homes)) >> u64::BITS) as usize
}

/// The table of distinct ranks, which are in order: the number of homes, and then the slots.
pub(super) fn build(keys: &[(u64, Filed)]) -> Vec<u8> {
    let homes = (keys.len() + keys.len() / 3) as u64;
    let mut slots = Vec::<Slot>::with_capacity(homes as usize);
    for &(rank, Filed { first, goes_on }) in keys {
        slots.resize(slots.len().max(home(rank, homes)), [u8::MAX; _]);
        let (mut slot, first) = ([0; _], first.map_or(0, |first| first + 1));
        slot[..8].copy_from_slice(&rank.to_le_bytes());
        slot[8..].copy_from_slice(&(first << 1 | u32::from(goes_on)).to_le_bytes());
        slots.push(slot);
    }
    [&homes.to_le_bytes(), slots.as_flattened()].concat()
}

/// What a table from [`build`] holds for a key.
#[inline]
pub(super) fn find(table: &[u8], key: KeyHash) -> Option<Filed> {
    let ((homes, slots), rank) = (table.split_first_chunk()?, key.rank());
    let slots: &[Slot] = slots.as_chunks().0.get(home(rank, u64::from_le_bytes(*homes))..)?;
    let rank_of = |&[rank @ .., _, _, _, _]: &Slot| u64::from_le_bytes(rank);
    let slot = slots.iter().find(|slot| rank_of(slot) >= rank).filter(|s| rank_of(s) == rank)?;
    let value = u32::from_le_bytes(*slot.last_chunk()?);
    Some(Filed { first: (value >> 1).checked_sub(1), goes_on: value & 1 == 1 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_is_found_and_no_other() {
        for count in [0, 1, 2, 5000] {
            let hash = |number: u32| KeyHash::of("key").then(&number.to_string());
            let filed = |number| Filed { first: Some(number), goes_on: number % 3 == 0 };
            let mut keys = Vec::from_iter((0..count).map(|at| (hash(at).rank(), filed(at))));
            keys.sort_by_key(|key| key.0);
            let table = build(&keys);
            for number in 0..2 * count + 1 {
                let found = find(&table, hash(number)).map(|found| (found.first, found.goes_on));
                assert_eq!(found, (number < count).then_some((Some(number), number % 3 == 0)));
            }
        }
    }
}
