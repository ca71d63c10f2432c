//! Whether one name can stand for another.

/// A hash of loosely folded words. Names are compared by these alone.
pub(super) type Key = u64;

/// A name, prepared for comparison by [`NameMatcher::name`](super::NameMatcher::name).
#[derive(Clone, Debug, Default)]
pub struct Name {
    /// Its words, without titles.
    pub(super) words: Vec<Word>,
    /// The keys of all the words together: as written, and then without affixes.
    pub(super) forms: Vec<Key>,
    /// The key of what is left without a word for its kind, if it has one.
    pub(super) core: Option<Key>,
    /// The keys of the acronyms that it could have.
    pub(super) acronyms: Vec<Key>,
    /// If it is written as an acronym, the keys of that.
    pub(super) letters: Vec<Key>,
}

#[derive(Clone, Debug)]
pub(super) struct Word {
    /// Its key as written, and then without affixes.
    pub stems: Vec<Key>,
    pub first_letter: char,
    pub is_initial: bool,
    /// Whether it could stand for a person by itself: it is no initial, number or connector.
    pub is_distinctive: bool,
}

/// How a mention stands for a name, the surest way first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Relation {
    /// They have the same words, apart from case, accents, punctuation and titles.
    Same,
    /// They are the same apart from affixes: `የኢትዮጵያ` and `በኢትዮጵያ`.
    Affixed,
    /// It lacks the word for the name's kind: `Mandaue` for `Mandaue City`.
    Shortened,
    /// It is the name's first letters: `DOH` for `Department of Health`.
    Acronym,
    /// It has some of a person's names, in order, or their initials: `R. Degamo`, `Roel`.
    Part,
}

impl Word {
    fn can_stand_for(&self, other: &Self) -> bool {
        share(&self.stems, &other.stems)
            || self.is_initial && self.first_letter == other.first_letter
    }
}

fn share(some: &[Key], others: &[Key]) -> bool {
    some.iter().any(|key| others.contains(key))
}

impl Name {
    /// How this mention can stand for `full`, a name with the given label.
    ///
    /// [`Same`](Relation::Same) and [`Affixed`](Relation::Affixed) hold both ways. The others lead
    /// from a shorter form to a fuller one, and must not be followed backwards: `Degamo` can stand
    /// for `Roel Degamo` and for `Janice Degamo`, who are two people.
    pub fn relation(&self, full: &Self, label: &str) -> Option<Relation> {
        let is_person = matches!(label, "PER" | "PERSON" | "Person");
        if self.forms.first()? == full.forms.first()? {
            Some(Relation::Same)
        } else if share(&self.forms, &full.forms) {
            Some(Relation::Affixed)
        } else if self.fullness() >= full.fullness() {
            None
        } else if is_person {
            self.is_part_of(full).then_some(Relation::Part)
        } else if full.core.is_some_and(|core| self.forms.contains(&core)) {
            Some(Relation::Shortened)
        } else {
            share(&self.letters, &full.acronyms).then_some(Relation::Acronym)
        }
    }

    fn is_part_of(&self, full: &Self) -> bool {
        let mut rest = full.words.iter();
        self.words.iter().any(|word| word.is_distinctive)
            && self.words.iter().all(|word| rest.any(|other| word.can_stand_for(other)))
    }

    /// Orders names from shorter forms to fuller ones: by words, then by words spelt out.
    pub fn fullness(&self) -> (usize, usize) {
        let spelt = self.words.iter().filter(|word| !word.is_initial).count();
        // `U.S.A.` is no fuller than `USA`.
        (if spelt == 0 { 0 } else { self.words.len() }, spelt)
    }

    /// Keys that this name shares with each one that is the same, apart from affixes.
    pub fn keys(&self) -> impl Iterator<Item = u64> {
        self.forms.iter().copied()
    }

    /// Keys under which to file this name for its shorter forms to find. Each of those has one of
    /// them among its [`wanted_keys`](Self::wanted_keys), so no search need try all pairs.
    pub fn offered_keys(&self) -> impl Iterator<Item = u64> {
        let words = self.words.iter().filter(|word| self.words.len() > 1 && word.is_distinctive);
        words.flat_map(|word| &word.stems).chain(&self.core).chain(&self.acronyms).copied()
    }

    /// Keys under which to seek the fuller forms of this name.
    pub fn wanted_keys(&self) -> impl Iterator<Item = u64> {
        let last = self.words.iter().rfind(|word| word.is_distinctive);
        // The forms of a single word are its stems.
        let last = last.filter(|_| self.words.len() > 1).into_iter().flat_map(|word| &word.stems);
        last.chain(&self.forms).chain(&self.letters).copied()
    }
}
