//! What a pack's lists say of one word, out of context.

use ngalan_rules::lists::{List, ListMatcher, Role};
use ngalan_text::{CharClass, WordTable, loose_fold, push_loose_fold};

use crate::pack::Pack;

bitflags::bitflags! {
    /// What the lists say of a word. Stored models depend on the bits, so none ever changes.
    ///
    /// Bits 0 to 7 are for a word that is listed as it stands, accents and case aside. Bits 8 to 15
    /// say the same of the word without an affix, and bits 16 to 23 of a word in another script
    /// that sounds like it.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Clues: u64 {
        /// A given name.
        const GIVEN_NAME = 1 << 0;
        /// A surname.
        const SURNAME = 1 << 1;
        /// A country or continent.
        const COUNTRY = 1 << 2;
        /// A large city or region.
        const MAJOR_PLACE = 1 << 3;
        /// Any other place.
        const MINOR_PLACE = 1 << 4;
        /// An organisation.
        const ORGANIZATION = 1 << 5;
        /// One word of a longer name of a place.
        const IN_PLACE = 1 << 6;
        /// One word of a longer name of an organisation.
        const IN_ORGANIZATION = 1 << 7;
        /// Any of the first eight, once an affix is taken off.
        const AFFIXED = 0xFF << 8;
        /// Any of the first eight, by sound.
        const BY_SOUND = 0xFF << 16;
        /// A title that stands before a person's name.
        const TITLE = 1 << 24;
        /// A title that follows one.
        const TITLE_AFTER = 1 << 25;
        /// A grammatical marker of persons, such as Cebuano `si`.
        const PERSON_MARKER = 1 << 26;
        /// A small word within a person's name, such as `bin`.
        const PARTICLE = 1 << 27;
        /// A word for a kind of place that stands before the name.
        const PLACE_WORD = 1 << 28;
        /// One that follows the name.
        const PLACE_WORD_AFTER = 1 << 29;
        /// A preposition of place.
        const PREPOSITION = 1 << 30;
        /// A word for a kind of organisation that stands before the name, or opens it.
        const ORG_WORD = 1 << 31;
        /// One that follows the name, or closes it.
        const ORG_WORD_AFTER = 1 << 32;
        /// A word such as `of`, that may join the words of a name.
        const CONNECTOR = 1 << 33;
        /// `and` or `or`.
        const CONJUNCTION = 1 << 34;
        /// A verb of saying.
        const SAY = 1 << 35;
        /// A month.
        const MONTH = 1 << 36;
        /// A day of the week.
        const WEEKDAY = 1 << 37;
        /// Any other word of dates: `yesterday`, `year`, `last`.
        const DATE_WORD = 1 << 38;
        /// A number in words.
        const NUMBER = 1 << 39;
        /// A nationality, people, language or religion.
        const DEMONYM = 1 << 40;
        /// A feast, disease, law or other thing that has a capital and none of the four labels.
        const OTHER = 1 << 41;
        /// A function word of the language.
        const FUNCTION = 1 << 42;
        /// An ordinary word of the language.
        const COMMON = 1 << 43;
        /// An ordinary word of English.
        const ENGLISH = 1 << 44;
        /// A point of the compass, or a like part of place names.
        const COMPASS = 1 << 45;
        /// It begins or ends as people's names do, or has an affix that they take.
        const PERSON_FORM = 1 << 46;
        /// It begins or ends as the names of places do, or has a locative affix.
        const PLACE_FORM = 1 << 47;
        /// It begins or ends as ordinary words do.
        const COMMON_FORM = 1 << 48;
    }
}

impl Clues {
    /// How many of the low bits are in use.
    pub const COUNT: usize = Self::all().bits().count_ones() as usize;

    /// The first eight.
    pub(crate) const NAMES: Self = Self::from_bits_retain(0xFF);

    /// What it says of a word to be a whole entry of a list of this type.
    pub(crate) fn of_type(major: &str, minor: &str) -> Self {
        let follows = matches!(minor, "after" | "last");
        match (major, minor) {
            ("person", "given") | ("person_first", _) => Self::GIVEN_NAME,
            ("person", _) => Self::SURNAME,
            ("location", "country") => Self::COUNTRY,
            ("location", "major") => Self::MAJOR_PLACE,
            ("location", _) => Self::MINOR_PLACE,
            ("organization", _) => Self::ORGANIZATION,
            ("title", _) if follows => Self::TITLE_AFTER,
            ("title", _) => Self::TITLE,
            ("marker", _) => Self::PERSON_MARKER,
            ("particle", _) => Self::PARTICLE,
            ("place_word", "compass") => Self::COMPASS,
            ("place_word", _) if follows => Self::PLACE_WORD_AFTER,
            ("place_word", _) => Self::PLACE_WORD,
            ("preposition", _) => Self::PREPOSITION,
            ("org_word", _) if follows => Self::ORG_WORD_AFTER,
            ("org_word", _) => Self::ORG_WORD,
            ("connector", _) => Self::CONNECTOR,
            ("conjunction", _) => Self::CONJUNCTION,
            ("say", _) => Self::SAY,
            ("month", _) => Self::MONTH,
            ("weekday", _) => Self::WEEKDAY,
            ("date_word", "link") => Self::empty(),
            ("date_word", _) => Self::DATE_WORD,
            ("number", _) => Self::NUMBER,
            ("demonym", _) => Self::DEMONYM,
            ("other", _) => Self::OTHER,
            ("function", _) => Self::FUNCTION,
            ("common", _) => Self::COMMON,
            ("english", _) => Self::ENGLISH,
            _ => Self::empty(),
        }
    }

    /// These clues, for a word that is an entry only without an affix or by its sound.
    pub(crate) fn weakened(self, affixed: bool, by_sound: bool) -> Self {
        let shift = if by_sound { 16 } else { 8 * u32::from(affixed) };
        // An affix makes another word of a function word, and often of an English one.
        let lost = if affixed { Self::FUNCTION | Self::ENGLISH } else { Self::empty() };
        Self::from_bits_retain((self & Self::NAMES).bits() << shift) | (self - Self::NAMES - lost)
    }

    /// Whether any of the first eight `kinds` holds, with or without an affix.
    pub(crate) fn is_listed(self, kinds: Self) -> bool {
        self.intersects(kinds | kinds.weakened(true, false))
    }
}

/// Finds the [`Clues`] of words, on one thread. It keeps no cache of its own.
pub struct WordClues {
    pub(super) matcher: ListMatcher,
    /// For each list: the clues of a whole entry, of an entry's first word, and of a later word.
    lists: Vec<[Clues; 3]>,
    pub(super) forms: WordForms,
}

impl WordClues {
    /// A finder that uses the lists of `pack`.
    pub fn new(pack: &Pack) -> Self {
        let matcher = pack.list_matcher();
        let lists = matcher.lists().map(clues_by_role).collect();
        Self { matcher, lists, forms: WordForms::new(pack) }
    }

    /// What the lists say of `word`.
    pub fn of(&mut self, word: &str) -> Clues {
        let listed = self.matcher.memberships(word).iter().map(|held| {
            let [whole, first, later] = self.lists[held.list.index()];
            let clues = match held.role {
                Role::Whole => whole,
                Role::First => first,
                Role::Later => later,
            };
            clues.weakened(held.affixed, held.by_sound)
        });
        listed.collect::<Clues>() | self.forms.clues(word)
    }
}

fn clues_by_role(list: &List) -> [Clues; 3] {
    let whole = Clues::of_type(&list.major, &list.minor);
    match list.major.as_str() {
        "location" => [whole, Clues::IN_PLACE, Clues::IN_PLACE],
        "organization" => [whole, Clues::IN_ORGANIZATION, Clues::IN_ORGANIZATION],
        "person" => [whole, Clues::GIVEN_NAME, Clues::SURNAME],
        // The head of a phrase such as `mkoa wa` is the clue.
        "place_word" | "org_word" | "date_word" => [whole, whole, Clues::empty()],
        _ => [whole, Clues::empty(), Clues::empty()],
    }
}

/// The beginnings, endings and affixes that tell what kind of word has them.
pub(super) struct WordForms {
    forms: Vec<Form>,
    prefixes: Vec<String>,
    suffixes: WordTable,
    key: String,
}

struct Form {
    key: String,
    at_start: bool,
    /// A prefix, unlike a beginning, is no part of the name, which keeps its capital: `eGoli`.
    is_prefix: bool,
    clues: Clues,
}

impl WordForms {
    /// What must remain of a word, in bytes, for its form to tell anything.
    const SHORTEST_STEM: usize = 3;

    pub fn new(pack: &Pack) -> Self {
        let mut forms = Vec::new();
        for major in ["prefix", "beginning", "suffix", "ending"] {
            forms.extend(pack.words().typed(major).filter_map(|(form, minor)| {
                let clues = match minor {
                    "person" => Clues::PERSON_FORM,
                    "place" => Clues::PLACE_FORM,
                    "common" => Clues::COMMON_FORM,
                    "demonym" => Clues::DEMONYM,
                    _ => return None,
                };
                let is_prefix = major == "prefix";
                let at_start = is_prefix || major == "beginning";
                Some(Form { key: loose_fold(form.trim_matches('-')), at_start, is_prefix, clues })
            }));
        }
        let suffixes = pack.words().typed("suffix");
        let suffixes =
            suffixes.map(|(suffix, _)| loose_fold(suffix.trim_matches(['-', '\'', '’'])));
        let prefixes = pack.words().of("prefix").map(|prefix| prefix.trim_matches('-').to_owned());
        Self {
            forms,
            prefixes: prefixes.collect(),
            suffixes: suffixes.collect(),
            key: String::new(),
        }
    }

    /// Whether the word begins with one of the language's prefixes, which may be by chance.
    pub fn has_prefix(&self, word: &str) -> bool {
        self.prefixes.iter().any(|prefix| word.starts_with(prefix))
    }

    /// Where the word ends, or where an apostrophe sets a suffix off from it: `Trabzon'dan`.
    pub fn stem_end(&self, word: &str) -> usize {
        let parts = word.rsplit_once(['\'', '’']).filter(|(stem, _)| stem.len() > 1);
        let parts = parts.filter(|(_, suffix)| self.suffixes.get(&loose_fold(suffix)).is_some());
        parts.map_or(word.len(), |(stem, _)| stem.len())
    }

    pub fn clues(&mut self, word: &str) -> Clues {
        if self.forms.is_empty() {
            return Clues::empty();
        }
        self.key.clear();
        word.chars().for_each(|character| push_loose_fold(character, &mut self.key));
        let has_prefix = |prefix: &str| {
            let capital = word.char_indices().skip(1).find(|(_, c)| c.is_uppercase());
            match capital {
                Some((at, _)) => {
                    word[..at].trim_end_matches(['-', '\'', '’']).len() <= prefix.len()
                }
                None => CharClass::of_first(word).contains(CharClass::CASELESS),
            }
        };
        let fits = |form: &&Form| {
            self.key.len() >= form.key.len() + Self::SHORTEST_STEM
                && match form.at_start {
                    true => self.key.starts_with(&form.key),
                    false => self.key.ends_with(&form.key),
                }
                && (!form.is_prefix || has_prefix(&form.key))
        };
        self.forms.iter().filter(fits).map(|form| form.clues).collect()
    }
}
