//! Finds where rules could fire, for 64 rules at once, without running any.
//!
//! A rule's [`Window`] holds the characters that can stand at the two places before its target's
//! start and the four from there on. For `k -> t͡ʃ / s _ [ei]`:
//!
//! ```text
//! offset   -2    -1   0   1     2     3
//! allows   any   s    k   e i   any   any
//! ```
//!
//! The [`Filter`] stores, for each character and offset, a bit for each rule that allows it, so six
//! look-ups and five ANDs leave the candidates at a position. It may pass a rule that will not
//! match, but never stops one that would.

use super::pattern::{Class, Direction, Edge, Pattern};

const BEFORE: usize = 2;
const WIDTH: usize = 6;

/// Characters share this many slots; two in one slot only cost a needless match.
const SLOTS: usize = 512;
/// The slot of positions beyond either end of the word.
const OUTSIDE: usize = SLOTS - 1;

#[inline]
fn slot(c: char) -> usize {
    if c.is_ascii() { c as usize } else { 128 + c as usize % (OUTSIDE - 128) }
}

type Slots = [u64; SLOTS / 64];
const ANY: Slots = [!0; SLOTS / 64];

#[derive(Debug)]
pub(super) struct Window([Slots; WIDTH]);

impl Window {
    /// `rest` is the target followed by the right context.
    pub fn new(left: &Pattern, rest: &Pattern) -> Self {
        let mut places = [Slots::default(); WIDTH];
        let (before, after) = places.split_at_mut(BEFORE);
        Side { places: before, direction: Direction::Backward }.finish(left, 1);
        before.reverse();
        Side { places: after, direction: Direction::Forward }.finish(rest, 1);
        Self(places)
    }
}

/// The places on one side of the target's start, nearest first.
struct Side<'a> {
    places: &'a mut [Slots],
    direction: Direction,
}

impl Side<'_> {
    /// Allows `pattern` from each of `offsets`, and anything after it.
    fn finish(&mut self, pattern: &Pattern, offsets: u32) {
        let ends = self.walk(pattern, offsets);
        self.places.iter_mut().skip(ends.trailing_zeros() as usize).for_each(|place| *place = ANY);
    }

    /// Allows `pattern` from each offset in the bit set `offsets`; returns those where it can end.
    fn walk(&mut self, pattern: &Pattern, offsets: u32) -> u32 {
        if offsets == 0 {
            return 0;
        }
        match pattern {
            Pattern::Class(class) => {
                self.allow(class, offsets);
                (offsets << 1) & ((1 << self.places.len()) - 1)
            }
            Pattern::Sequence(parts) if self.direction == Direction::Backward => {
                parts.iter().rev().fold(offsets, |at, part| self.walk(part, at))
            }
            Pattern::Sequence(parts) => parts.iter().fold(offsets, |at, part| self.walk(part, at)),
            Pattern::Either(parts) => {
                parts.iter().fold(0, |ends, part| ends | self.walk(part, offsets))
            }
            Pattern::Repeat { body, min, max, .. } => {
                let mut ends = (0..*min).fold(offsets, |at, _| self.walk(body, at));
                let mut new = ends;
                for _ in *min..max.unwrap_or(min + WIDTH as u32) {
                    new = self.walk(body, new) & !ends;
                    ends |= new;
                }
                ends
            }
            Pattern::Edge(edge) if *edge == self.far_edge() => {
                for place in self.places.iter_mut().skip(offsets.trailing_zeros() as usize) {
                    place[OUTSIDE / 64] |= 1 << (OUTSIDE % 64);
                }
                0
            }
            // What is looked for must be there, whatever else the rule asks of the same places.
            Pattern::Around { body, direction, negated: false } if *direction == self.direction => {
                self.finish(body, offsets);
                0
            }
            Pattern::Edge(_) | Pattern::Around { .. } | Pattern::Mark(_) => offsets,
        }
    }

    fn far_edge(&self) -> Edge {
        if self.direction == Direction::Forward { Edge::End } else { Edge::Start }
    }

    fn allow(&mut self, class: &Class, offsets: u32) {
        // Any run this long fills every slot that the rest of it could.
        let chars = class.0.iter().flat_map(|&(first, last)| (first..=last).take(SLOTS));
        let mut slots = Slots::default();
        chars.map(slot).for_each(|slot| slots[slot / 64] |= 1 << (slot % 64));
        for (offset, place) in self.places.iter_mut().enumerate() {
            if offsets >> offset & 1 == 1 {
                place.iter_mut().zip(slots).for_each(|(bits, more)| *bits |= more);
            }
        }
    }
}

/// For each slot and offset, the rules that allow it.
#[derive(Debug)]
pub(super) struct Filter(Box<[[u64; WIDTH]; SLOTS]>);

impl Filter {
    pub const RULES: usize = u64::BITS as usize;

    pub fn new(windows: &[Window]) -> Self {
        let mut rows = Box::new([[0; WIDTH]; SLOTS]);
        for (rule, window) in windows.iter().enumerate() {
            for (slot, row) in rows.iter_mut().enumerate() {
                for (rules, place) in row.iter_mut().zip(&window.0) {
                    *rules |= (place[slot / 64] >> (slot % 64) & 1) << rule;
                }
            }
        }
        Self(rows)
    }

    /// Sets the rules whose target may start at each position, the word's end included, and
    /// returns their union.
    #[inline]
    pub fn scan(&self, word: &[char], candidates: &mut Vec<u64>) -> u64 {
        const LAG: usize = WIDTH - BEFORE - 1;
        // `passed[n]` holds the rules whose first n + 1 places fit the last n + 1 characters.
        let mut passed = [0; WIDTH];
        let mut step = |slot: usize| {
            let row = &self.0[slot];
            passed = std::array::from_fn(|n| if n == 0 { row[0] } else { passed[n - 1] & row[n] });
            passed[WIDTH - 1]
        };
        let slot_at = |at: usize| word.get(at).map_or(OUTSIDE, |&c| slot(c));
        for _ in 0..BEFORE {
            step(OUTSIDE);
        }
        for at in 0..LAG {
            step(slot_at(at));
        }
        candidates.resize(word.len() + 1, 0);
        let mut union = 0;
        for (at, rules) in candidates.iter_mut().enumerate() {
            *rules = step(slot_at(at + LAG));
            union |= *rules;
        }
        union
    }
}
