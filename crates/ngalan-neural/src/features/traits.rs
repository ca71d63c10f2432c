use ngalan_text::{Case, CharClass, Kind, Shape};

/// Yes-or-no facts about a word: 32 bits of shape, 32 of habits, and 64 from the pack's lists.
///
/// Stored models depend on the position of each bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Traits(pub u128);

/// The bits of shape. `Length` is the first of six.
#[derive(Clone, Copy)]
enum Bit {
    Lower,
    UpperInitial,
    AllCapitals,
    MixedCase,
    Capitalised,
    CaseHidden,
    CaselessScript,
    Number,
    Punctuation,
    Symbol,
    HasDigit,
    Year,
    Day,
    HasHyphen,
    HasApostrophe,
    EndsInDot,
    Handle,
    Length,
}

const CASE: u128 = (1 << Bit::CaseHidden as u32) - 1;

impl Traits {
    pub const COUNT: usize = u128::BITS as usize;
    pub const HABITS: u128 = (u32::MAX as u128) << 32;
    pub const LISTS: u128 = (u64::MAX as u128) << 64;

    pub fn new(shape: u32, habits: u32, lists: u64) -> Self {
        Self(u128::from(shape) | u128::from(habits) << 32 | u128::from(lists) << 64)
    }

    /// The shape bits of a word that has this many sounds.
    pub fn shape(word: &str, sounds: usize) -> u32 {
        let shape = Shape::of(word);
        let classes = word.chars().fold(CharClass::empty(), |all, c| all | CharClass::of(c));
        let number = if shape.kind == Kind::Number { word.parse::<u32>().ok() } else { None };
        let facts = [
            (Bit::Lower, shape.case == Case::Lower),
            (Bit::UpperInitial, shape.case == Case::UpperInitial),
            (Bit::AllCapitals, shape.case == Case::AllCaps),
            (Bit::MixedCase, shape.case == Case::Mixed),
            (Bit::Capitalised, shape.capitalised),
            (Bit::CaselessScript, shape.case == Case::Caseless && shape.kind == Kind::Word),
            (Bit::Number, shape.kind == Kind::Number),
            (Bit::Punctuation, shape.kind == Kind::Punctuation),
            (Bit::Symbol, shape.kind == Kind::Symbol),
            (Bit::HasDigit, classes.contains(CharClass::DIGIT)),
            (Bit::Year, matches!(number, Some(1300..=2100))),
            (Bit::Day, matches!(number, Some(1..=31))),
            (Bit::HasHyphen, classes.contains(CharClass::HYPHEN)),
            (Bit::HasApostrophe, classes.contains(CharClass::APOSTROPHE)),
            (Bit::EndsInDot, word.ends_with('.')),
            (Bit::Handle, word.starts_with(['#', '@'])),
        ];
        let length = [1, 3, 5, 8, 11].partition_point(|&longest| longest < sounds) as u32;
        facts.into_iter().fold(1 << (Bit::Length as u32 + length), |bits, (bit, holds)| {
            bits | u32::from(holds) << bit as u32
        })
    }

    pub fn without(self, bits: u128) -> Self {
        Self(self.0 & !bits)
    }

    /// The traits of the same word in a passage whose capitals say nothing.
    pub fn with_case_hidden(self) -> Self {
        Self(self.without(CASE).0 | 1 << Bit::CaseHidden as u32)
    }

    /// The positions of the bits that are set.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let bit = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(bit)
        })
    }
}
