//! Reads the text of a date as numbers and words that have a meaning.

use foldhash::HashMap;
use ngalan_text::{CharClass, Language};

use super::calendar::Calendar;
use crate::spelling::key;

const TABLES: [&str; 2] = [include_str!("extra.txt"), include_str!("cldr.txt")];
const MOST_WORDS_IN_A_PHRASE: usize = 6;
/// The most letters that an affix adds to a month: `በጥቅምት`, `martida`.
const LONGEST_AFFIX: usize = 4;
/// Stands for any number in a phrase.
const NUMBER: &str = "0";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Day,
    Week,
    Month,
    Year,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Number {
        value: i32,
        digits: usize,
    },
    Month(Calendar, u8),
    Era(Calendar),
    /// So many units after the item's date.
    Relative(Unit, i32),
    Weekday,
    Other,
}

pub struct Words {
    /// By the keys of their words, joined by spaces.
    phrases: HashMap<String, Part>,
    /// The phrases that can take an affix.
    stems: Vec<(String, Part)>,
}

impl Words {
    /// The words of `language`, after the speaker's own `months` and before those of English.
    pub fn new(language: Language, months: &[(u8, String)]) -> Self {
        let mut words = Self { phrases: HashMap::default(), stems: Vec::new() };
        let typed =
            months.iter().map(|(month, name)| (Part::Month(Calendar::Gregorian, *month), &**name));
        words.add(typed);
        for code in [language.code(), "eng"] {
            for table in TABLES {
                let lines = table.lines().filter_map(|line| line.split_once(' '));
                let is_own = |own: &str| own.parse().is_ok_and(|own: Language| own.code() == code);
                words.add(lines.filter(|(own, _)| is_own(own)).flat_map(|(_, line)| entries(line)));
            }
        }
        words
    }

    /// Adds the phrases that are new. One that has two meanings among these gets none.
    fn add<'a>(&mut self, entries: impl Iterator<Item = (Part, &'a str)>) {
        let mut new: HashMap<String, (Part, bool)> = HashMap::default();
        for (part, phrase) in entries {
            let keys = Vec::from_iter(split(phrase).into_iter().map(|(key, _)| key));
            let known = new.entry(keys.join(" ")).or_insert((part, !phrase.ends_with('.')));
            known.0 = match (known.0, part) {
                (Part::Weekday, month @ Part::Month(..))
                | (month @ Part::Month(..), Part::Weekday) => month,
                (first, _) if first != part => Part::Other,
                _ => part,
            };
        }
        for (phrase, (part, is_whole)) in new {
            if !self.phrases.contains_key(&phrase) {
                if is_whole && matches!(part, Part::Month(..) | Part::Relative(..)) {
                    self.stems.push((phrase.clone(), part));
                }
                self.phrases.insert(phrase, part);
            }
        }
        self.stems.sort_by(|a, b| (b.0.len(), &b.0).cmp(&(a.0.len(), &a.0)));
    }

    /// The calendar that the language has months of, if any, beside the Gregorian.
    pub fn own_calendar(&self) -> Option<Calendar> {
        self.stems.iter().find_map(|(_, part)| match *part {
            Part::Month(calendar, _) if calendar != Calendar::Gregorian => Some(calendar),
            _ => None,
        })
    }

    pub fn read(&self, text: &str) -> Vec<Part> {
        let (words, mut parts) = (split(text), Vec::new());
        let mut rest = &words[..];
        while let Some((word, own)) = rest.first() {
            let phrase = (1..=rest.len().min(MOST_WORDS_IN_A_PHRASE)).rev().find_map(|length| {
                let keys = Vec::from_iter(rest[..length].iter().map(|(key, _)| key.as_str()));
                Some((length, *self.phrases.get(&keys.join(" "))?))
            });
            let (length, mut part) =
                phrase.unwrap_or_else(|| (1, self.without_affix(word).unwrap_or(*own)));
            for (_, own) in &rest[..length] {
                if let (Part::Relative(_, sign), Part::Number { value, .. }) = (&mut part, own) {
                    *sign *= value.min(&9999);
                }
            }
            parts.push(part);
            rest = &rest[length..];
        }
        parts
    }

    fn without_affix(&self, word: &str) -> Option<Part> {
        // Among small letters a short stem is too often the start of another word.
        let shortest = if word.contains(char::is_lowercase) { 4 } else { 2 };
        self.stems.iter().find_map(|(stem, part)| {
            let affix = word.strip_prefix(stem).or_else(|| word.strip_suffix(stem))?;
            let (affix, stem) = (affix.chars().count(), stem.chars().count());
            (stem >= shortest && affix <= LONGEST_AFFIX.min(stem - 1)).then_some(*part)
        })
    }
}

fn entries(line: &str) -> impl Iterator<Item = (Part, &str)> {
    let entries = line.split(';').filter_map(|entry| entry.split_once('='));
    let entries = entries.filter_map(|(meaning, phrases)| Some((part_of(meaning)?, phrases)));
    entries.flat_map(|(part, phrases)| phrases.split(',').map(move |phrase| (part, phrase)))
}

fn part_of(meaning: &str) -> Option<Part> {
    let (kind, number) = meaning.split_once(':').unwrap_or((meaning, ""));
    let of = |calendar| {
        Some(number.parse().map_or(Part::Era(calendar), |month| Part::Month(calendar, month)))
    };
    let relative = |unit| Some(Part::Relative(unit, number.replace('n', "1").parse().ok()?));
    match kind {
        "gregorian" => of(Calendar::Gregorian),
        "ethiopic" => of(Calendar::Ethiopian),
        "persian" => of(Calendar::SolarHijri),
        "day" => relative(Unit::Day),
        "week" => relative(Unit::Week),
        "month" => relative(Unit::Month),
        "year" => relative(Unit::Year),
        _ => (kind == "weekday").then_some(Part::Weekday),
    }
}

/// The runs of letters and the runs of digits, each with its key and what it is by itself.
fn split(text: &str) -> Vec<(String, Part)> {
    let kind = |&character: &char| match CharClass::of(character) {
        class if class.contains(CharClass::DIGIT) => CharClass::DIGIT,
        class if class.intersects(CharClass::LETTER | CharClass::MARK | CharClass::INVISIBLE) => {
            CharClass::LETTER
        }
        _ => CharClass::SPACE,
    };
    let characters = Vec::from_iter(text.chars());
    let runs = characters.chunk_by(|a, b| kind(a) == kind(b));
    let words = runs.map(|run| {
        match run.iter().try_fold(0i32, |value, &c| value.checked_mul(10)?.checked_add(digit(c)?)) {
            Some(value) => (NUMBER.to_owned(), Part::Number { value, digits: run.len() }),
            None => (key(&String::from_iter(run)), Part::Other),
        }
    });
    words.filter(|(key, _)| !key.is_empty()).collect()
}

/// The value of a decimal digit of the scripts that have their own.
fn digit(character: char) -> Option<i32> {
    // Each script's ten digits stand together. These are the zeros.
    const ZEROS: &str = "0٠۰߀०০੦૦୦௦౦೦൦๐໐༠၀០０";
    ZEROS.chars().map(|zero| character as i32 - zero as i32).find(|value| (0..10).contains(value))
}
