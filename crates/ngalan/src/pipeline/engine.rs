use std::fmt;
use std::str::FromStr;

/// What finds the names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Engine {
    /// Only the entries of the user's table of names, if any.
    Names,
    /// The pack's lists and grammar, and the name matcher.
    Rules,
    /// The neural tagger alone.
    Neural,
    /// The best combination of the others.
    #[default]
    Auto,
}

/// A name that is not an [`Engine`]'s.
#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not an engine; use `names`, `rules`, `neural` or `auto`")]
pub struct EngineError(String);

impl Engine {
    /// Every engine.
    pub const ALL: [Self; 4] = [Self::Names, Self::Rules, Self::Neural, Self::Auto];

    /// The name that users type.
    pub fn name(self) -> &'static str {
        match self {
            Self::Names => "names",
            Self::Rules => "rules",
            Self::Neural => "neural",
            Self::Auto => "auto",
        }
    }
}

impl FromStr for Engine {
    type Err = EngineError;

    fn from_str(name: &str) -> Result<Self, EngineError> {
        let found = Self::ALL.into_iter().find(|engine| engine.name() == name);
        found.ok_or_else(|| EngineError(name.to_owned()))
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
