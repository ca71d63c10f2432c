//! What people have answered: the files, the verdicts drawn from them, and their effect on a text.

mod accuracy;
mod apply;
mod corpus;
mod file;
mod pack;
mod poll;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

pub use accuracy::Accuracy;
pub use corpus::{leave_unknown, write_corpus};
use file::{Answer, AnswerFile, Body};
pub use file::{Fault, Mark, is_answer_file, keep};
pub use poll::{Poll, Verdict};

use ngalan_formats::Harmless;
use ngalan_text::Language;

use crate::Error;
use crate::folder::Folder;
use crate::spelling::{key, tidy};

/// What a card said of a spelling.
#[derive(Clone, Debug, PartialEq)]
pub struct Naming {
    /// Nothing, if it is no name.
    pub label: Option<String>,
    /// The name as it should have been cut.
    pub corrected: Option<String>,
}

/// The labels given to stretches of one passage.
type PollsByOffsets = BTreeMap<(usize, usize), Poll<Option<String>>>;

/// Everyone's latest answers, by what they are about.
#[derive(Default)]
pub struct Answers {
    /// By the key of the spelling.
    names: BTreeMap<String, Poll<Naming>>,
    /// The spellings of `names`, by their keys.
    spellings: BTreeMap<String, Vec<String>>,
    /// By the passage's text, and then the name's offsets.
    mentions: BTreeMap<String, PollsByOffsets>,
    /// By the passage's text. The flag says that it is held out.
    sentences: BTreeMap<String, (Poll<Vec<Mark>>, bool)>,
    /// By the keys of the two names, in order.
    pairs: BTreeMap<[String; 2], Poll<bool>>,
    /// Each month's number and a name for it.
    pub months: Vec<(u8, String)>,
    pub titles: Vec<String>,
    /// The ids of the questions that were put, and whether anyone did more than skip them.
    pub asked: BTreeMap<String, bool>,
    pub count: usize,
}

impl Answers {
    /// Reads every file that the folder keeps.
    pub fn load(folder: &Folder, language: Language, faults: &mut Vec<Error>) -> Self {
        let mut latest: BTreeMap<(String, String), Answer> = BTreeMap::new();
        for AnswerFile { reviewer, answers, .. } in file::kept(folder, language, faults) {
            for answer in answers {
                match latest.entry((tidy(&reviewer).trim().to_owned(), answer.question.clone())) {
                    Entry::Occupied(known) if known.get().time > answer.time => {}
                    entry => drop(entry.insert_entry(answer)),
                }
            }
        }
        let mut in_order = Vec::from_iter(latest);
        in_order.sort_by_key(|(_, answer)| answer.time);
        let mut answers = Self::default();
        for ((reviewer, _), answer) in in_order {
            answers.add(&reviewer, answer);
        }
        answers
    }

    fn add(&mut self, reviewer: &str, Answer { question, body, .. }: Answer) {
        let is_answered = !matches!(body, Body::Skip);
        *self.asked.entry(question).or_default() |= is_answered;
        self.count += usize::from(is_answered);
        match body {
            Body::Name { spellings, label, corrected } => {
                let corrected = corrected.map(|text| tidy(&text));
                if let Some(right) = &corrected {
                    self.add_name(
                        reviewer,
                        right,
                        Naming { label: label.clone(), corrected: None },
                    );
                }
                let right = corrected.as_deref().map(key);
                for spelling in spellings.iter().filter(|text| Some(key(text)) != right) {
                    let naming = Naming { label: label.clone(), corrected: corrected.clone() };
                    self.add_name(reviewer, spelling, naming);
                }
            }
            Body::Mention { text, start, end, label } => {
                let poll = self.mentions.entry(text).or_default().entry((start, end)).or_default();
                poll.cast(reviewer, label);
            }
            Body::Sentence { text, names, held_out } => {
                let (poll, is_held_out) = self.sentences.entry(text).or_default();
                poll.cast(reviewer, names);
                *is_held_out |= held_out;
            }
            Body::Pair { names: [a, b], same } => {
                self.pairs.entry(pair_of(&key(&a), &key(&b))).or_default().cast(reviewer, same);
            }
            Body::Months { months } => {
                for (number, names) in (1..=12).zip(&months) {
                    self.months.extend(typed_words(names).map(|name| (number, name)));
                }
            }
            Body::Titles { titles } => self.titles.extend(typed_words(&titles)),
            Body::Skip => {}
        }
    }

    fn add_name(&mut self, reviewer: &str, spelling: &str, naming: Naming) {
        let poll = self.names.entry(key(spelling)).or_default();
        // That `Cebu` was too short in one place does not undo that it is a name in others.
        if naming.corrected.is_none() || !poll.has_vote_of(reviewer) {
            poll.cast(reviewer, naming);
        }
        self.spellings.entry(key(spelling)).or_default().push(tidy(spelling));
    }

    /// What the cards said of the spelling that has this key.
    pub fn name(&self, key: &str) -> Option<Verdict<'_, Naming>> {
        self.names.get(key)?.verdict()
    }

    /// Whether anyone has marked the names of this passage.
    pub fn has_sentence(&self, text: &str) -> bool {
        self.sentences.contains_key(text)
    }

    /// Whether the names with these keys were said to be one, or to be two.
    pub fn are_same(&self, a: &str, b: &str) -> Option<bool> {
        Some(*self.pairs.get(&pair_of(a, b))?.verdict()?.value)
    }

    /// The keys of each two names that were said to be one.
    pub fn joined(&self) -> impl Iterator<Item = &[String; 2]> {
        self.pairs.keys().filter(|[a, b]| self.are_same(a, b) == Some(true))
    }

    /// Whether any answer says something that a tagger can learn.
    pub fn can_teach(&self) -> bool {
        let is_taught = |(_, is_held_out): &(_, bool)| !is_held_out;
        !self.names.is_empty()
            || !self.mentions.is_empty()
            || self.sentences.values().any(is_taught)
    }

    /// A line for each thing on which people disagree.
    pub fn conflicts(&self) -> Vec<String> {
        let names = self.names.iter().filter_map(|(key, poll)| {
            Some((self.spellings[key][0].clone(), poll.dispute(Naming::describe)?))
        });
        let mentions = self.mentions.iter().flat_map(|(text, polls)| {
            let disputes = polls.values().filter_map(|poll| poll.dispute(describe_label));
            disputes.map(|dispute| (tidy(text), dispute))
        });
        let sentences = self.sentences.iter().filter_map(|(text, (poll, _))| {
            let describe = |marks: &Vec<Mark>| {
                let marks = Vec::from_iter(marks.iter().map(|mark| mark.describe(text)));
                format!("[{}]", marks.join(", "))
            };
            Some((tidy(text), poll.dispute(describe)?))
        });
        let pairs = self.pairs.iter().filter_map(|(keys, poll)| {
            let describe = |&same: &bool| if same { "the same" } else { "different" }.to_owned();
            Some((keys.join(" and "), poll.dispute(describe)?))
        });
        let all = names.chain(mentions).chain(sentences).chain(pairs);
        all.map(|(about, dispute)| Harmless(&format!("{about}: {dispute}")).to_string()).collect()
    }
}

impl Naming {
    pub fn describe(&self) -> String {
        match &self.corrected {
            Some(corrected) => format!("{} as {corrected}", describe_label(&self.label)),
            None => describe_label(&self.label),
        }
    }
}

fn describe_label(label: &Option<String>) -> String {
    label.as_deref().unwrap_or("not a name").to_owned()
}

fn pair_of(a: &str, b: &str) -> [String; 2] {
    [a.min(b).to_owned(), a.max(b).to_owned()]
}

/// The words of a list as someone typed it, without what has a meaning in a pack's files.
fn typed_words(list: &str) -> impl Iterator<Item = String> {
    let words = list.split([',', ';', '/', '\n', '،', '፣', '、', '，', '#', '[', ']']);
    let words = words.map(|word| tidy(word).trim().trim_end_matches('.').to_owned());
    words.filter(|word| word.contains(char::is_alphabetic) && word.len() <= 100)
}
