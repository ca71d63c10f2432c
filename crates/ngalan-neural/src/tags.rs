/// An IOB2 tag. With labels `[LOC, PER]` the indexes are `O B-LOC I-LOC B-PER I-PER`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tag {
    Outside,
    Begin(usize),
    Inside(usize),
}

impl Tag {
    /// The number of tags for this many labels.
    pub fn count(labels: usize) -> usize {
        1 + 2 * labels
    }

    pub fn from_index(index: usize) -> Self {
        match index {
            0 => Self::Outside,
            _ if index % 2 == 1 => Self::Begin(index / 2),
            _ => Self::Inside(index / 2 - 1),
        }
    }

    pub fn index(self) -> usize {
        match self {
            Self::Outside => 0,
            Self::Begin(label) => 1 + 2 * label,
            Self::Inside(label) => 2 + 2 * label,
        }
    }

    /// The tag of the token at `position` within a name.
    pub fn within(label: usize, position: usize) -> Self {
        if position == 0 { Self::Begin(label) } else { Self::Inside(label) }
    }

    pub fn label(self) -> Option<usize> {
        match self {
            Self::Outside => None,
            Self::Begin(label) | Self::Inside(label) => Some(label),
        }
    }

    pub fn may_follow(self, before: Self) -> bool {
        !matches!(self, Self::Inside(_)) || self.label() == before.label()
    }
}
