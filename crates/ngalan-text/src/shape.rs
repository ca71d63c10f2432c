use crate::CharClass;

/// What a token looks like, whatever its language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    /// What it is made of.
    pub kind: Kind,
    /// Where its capitals are.
    pub case: Case,
    /// Whether its first letter is a capital, as in `Cebu`, `UN` and `McCoy` but not `eGoli`.
    pub capitalised: bool,
}

/// What a token is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// It has a letter: `Cebu`, `19th`, `#Kilifi`.
    Word,
    /// It has a digit and no letter: `7`, `1,000.50`, `2020-11-03`.
    Number,
    /// It begins with punctuation, and has no letter or digit.
    Punctuation,
    /// Anything else: `$`, `+`, emoji.
    Symbol,
}

/// Where a token's capitals are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Case {
    /// `lungsod`.
    Lower,
    /// `Cebu`, `A`, and also `Lapu-Lapu` and `O'Neil`, whose parts each begin anew.
    UpperInitial,
    /// `UN`, `COVID-19`.
    AllCaps,
    /// `eGoli`, `McCoy`, `taga-Cebu`.
    Mixed,
    /// It has no letter of a script with capitals.
    Caseless,
}

impl Shape {
    /// The shape of a token.
    pub fn of(token: &str) -> Self {
        let (mut seen, mut previous) = (CharClass::empty(), CharClass::empty());
        let (mut capitals, mut inner_capital, mut capitalised) = (0, false, false);
        for class in token.chars().map(CharClass::of) {
            if class.contains(CharClass::UPPER) {
                capitals += 1;
                capitalised |= !seen.intersects(CharClass::UPPER | CharClass::LOWER);
                inner_capital |= previous.intersects(CharClass::UPPER | CharClass::LOWER);
            }
            if !class.intersects(CharClass::MARK | CharClass::INVISIBLE) {
                previous = class;
            }
            seen |= class;
        }
        let case = match (capitals, seen.contains(CharClass::LOWER)) {
            (0, false) => Case::Caseless,
            (0, true) => Case::Lower,
            (2.., false) => Case::AllCaps,
            _ if capitalised && !inner_capital => Case::UpperInitial,
            _ => Case::Mixed,
        };
        let kind = if seen.intersects(CharClass::LETTER) {
            Kind::Word
        } else if seen.contains(CharClass::DIGIT) {
            Kind::Number
        } else if CharClass::of_first(token).intersects(CharClass::PUNCTUATION | CharClass::SPACE) {
            // The only token that begins with a space is the Ethiopic stop typed as two wordspaces.
            Kind::Punctuation
        } else {
            Kind::Symbol
        };
        Self { kind, case, capitalised }
    }
}

impl Kind {
    /// The value of a token's `kind` in a grammar.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Word => "word",
            Self::Number => "number",
            Self::Punctuation => "punctuation",
            Self::Symbol => "symbol",
        }
    }
}

impl Case {
    /// The value of a token's `orth` in a grammar, spelt as in GATE. A caseless token has none.
    pub fn orth(self) -> Option<&'static str> {
        match self {
            Self::Lower => Some("lowercase"),
            Self::UpperInitial => Some("upperInitial"),
            Self::AllCaps => Some("allCaps"),
            Self::Mixed => Some("mixedCaps"),
            Self::Caseless => None,
        }
    }
}
