//! The questions for a person's hour, the most useful first.

mod cards;
mod question;
mod sentences;
mod snapshot;

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};

use foldhash::HashSet;
use ngalan::pack::Pack;
use ngalan_text::{Document, Entity, Language};

pub use question::Question;
use question::{Kind, id_of};
pub use snapshot::Snapshot;

use crate::answers::Answers;
use crate::digest::digest;
use crate::folder::{Folder, SNAPSHOT, write_file};
use crate::summary::counted;
use crate::{Error, Result, pages};

/// The shares of a speaker's time that go to cards, to sentences, to held-out sentences and to pairs.
const SHARES: [f32; 4] = [0.18, 0.7, 0.09, 0.03];
/// How often even a sure guess is wrong, in a language that the tagger has not been taught.
const LEAST_DOUBT: f32 = 0.1;

/// In which order questions are asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Those that should mend the most mistakes come first.
    Useful,
    /// At random, which is what the other is measured against.
    Random,
}

/// The choices that make a page of questions.
#[derive(Clone, Debug)]
pub struct Review {
    /// A folder that a scan has filled.
    pub folder: PathBuf,
    /// About how long the questions should take.
    pub minutes: u32,
    /// Whether the reviewer speaks the language. One who does not gets only cards.
    pub is_speaker: bool,
    /// Which questions come first.
    pub order: Order,
}

/// What a page of questions holds. It displays as two lines for the user.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewSummary {
    /// How many questions it asks.
    pub questions: usize,
    /// About how long they take.
    pub minutes: usize,
    /// The distinct passages that it quotes.
    pub passages: usize,
    /// The words in them.
    pub quoted_words: usize,
    /// The words of the whole collection.
    pub words: usize,
}

impl Review {
    /// An hour of the most useful questions for a speaker.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), minutes: 60, is_speaker: true, order: Order::Useful }
    }

    /// Writes the page, which needs no other file and no network.
    ///
    /// # Errors
    ///
    /// If the folder holds no scan or damaged answers, or the page cannot be written.
    pub fn write(&self, page: &Path) -> Result<ReviewSummary> {
        let (folder, mut faults) = (Folder(&self.folder), Vec::new());
        let not_scanned = || Error::NotScanned(self.folder.clone());
        let snapshot: Snapshot = folder.load(SNAPSHOT)?.ok_or_else(not_scanned)?;
        let language: Language = snapshot.language.parse().map_err(|_| not_scanned())?;
        let answers = Answers::load(&folder, language, &mut faults);
        faults.into_iter().next().map_or(Ok(()), Err)?;
        let (passages, pack) = (snapshot.documents(), Pack::shipped(language)?);
        let Self { order, .. } = *self;
        let picker = Picker {
            passages: &passages,
            pack: &pack,
            answers: &answers,
            threshold: snapshot.threshold,
            order,
        };
        let questions = self.questions(&picker, &snapshot);

        let quotes = questions.iter().flat_map(Question::quotes);
        let quoted = BTreeSet::from_iter(quotes.map(|quote| &quote.words));
        let summary = ReviewSummary {
            questions: questions.len(),
            minutes: (questions.iter().map(|question| question.seconds).sum::<f32>() / 60.0).ceil()
                as usize,
            passages: quoted.len(),
            quoted_words: quoted.iter().map(|words| words.len()).sum(),
            words: passages.iter().map(|passage| passage.tokens.len()).sum(),
        };
        let guessed =
            passages.iter().flat_map(|passage| &passage.entities).map(|guess| &*guess.label);
        let labels = BTreeSet::from_iter(guessed);
        write_file(page, |file| {
            pages::write_review(file, &questions, &labels, language, self.is_speaker, &summary)
        })?;
        Ok(summary)
    }

    /// Takes from each kind in turn, so that the mix is right wherever the reviewer stops.
    fn questions(&self, picker: &Picker, snapshot: &Snapshot) -> Vec<Question> {
        let mut left = 60.0 * self.minutes as f32;
        let lists = [("months", Kind::Months), ("titles", Kind::Titles)].into_iter().filter(
            |(subject, _)| {
                self.is_speaker
                    && !snapshot.has_pack
                    && picker.answers.asked.get(&id_of(subject)) != Some(&true)
            },
        );
        let mut questions =
            Vec::from_iter(lists.map(|(subject, kind)| Question::new(subject, kind)));
        left -= questions.iter().map(|question| question.seconds).sum::<f32>();

        let cards = Vec::from_iter(picker.cards().scan(0.0, |spent, card| {
            *spent += card.seconds;
            (*spent <= left).then_some(card)
        }));

        let on_cards = names_on(&cards[..(cards.len() as f32 * SHARES[0]) as usize]);
        let speaks = |_: &Question| self.is_speaker;
        let kinds: [Box<dyn Iterator<Item = Question>>; 4] = [
            Box::new(cards.into_iter()),
            Box::new(picker.sentences(on_cards).take_while(speaks)),
            Box::new(picker.held_out().take_while(speaks)),
            Box::new(picker.pairs(&snapshot.doubts)),
        ];
        // Each kind, its share, and the seconds that it has had. Cards open, being the easiest.
        let mut kinds = Vec::from_iter(
            kinds.into_iter().zip(SHARES).map(|(kind, share)| (kind, share, 0.0f32)),
        );
        let turn = |(_, share, spent): &(_, f32, f32)| spent / share;
        while let Some(next) =
            (0..kinds.len()).min_by(|&a, &b| turn(&kinds[a]).total_cmp(&turn(&kinds[b])))
        {
            match kinds[next].0.next().filter(|question| question.seconds <= left) {
                Some(question) => {
                    left -= question.seconds;
                    kinds[next].2 += question.seconds;
                    questions.push(question);
                }
                None => drop(kinds.remove(next)),
            }
        }
        questions
    }
}

/// The words of the names that these cards ask about.
fn names_on(cards: &[Question]) -> HashSet<String> {
    let spellings = cards.iter().flat_map(|card| match &card.kind {
        Kind::Name { spellings, .. } => &spellings[..],
        _ => &[],
    });
    spellings.flat_map(|spelling| spelling.split(' ')).map(str::to_owned).collect()
}

/// What questions are chosen from.
struct Picker<'a> {
    passages: &'a [Document],
    pack: &'a Pack,
    answers: &'a Answers,
    threshold: f32,
    order: Order,
}

impl Picker<'_> {
    fn language(&self) -> Language {
        self.pack.language()
    }

    /// What a question about `subject` is sorted by, the highest first.
    fn rank(&self, subject: &str, worth: f32) -> f32 {
        match self.order {
            Order::Useful => worth,
            Order::Random => (digest(subject) >> 40) as f32,
        }
    }
}

/// The chance that the table has this guess wrong, by having it or by lacking it.
fn doubt(guess: &Entity) -> f32 {
    LEAST_DOUBT + guess.score.min(1.0 - guess.score)
}

impl ReviewSummary {
    /// How much of the user's text the page gives away.
    pub(crate) fn disclosure(&self) -> String {
        let share = (100 * self.quoted_words).div_ceil(self.words.max(1));
        format!("It quotes {}, about {share}% of the text.", counted(self.passages, "sentence"))
    }
}

impl fmt::Display for ReviewSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (questions, minutes) =
            (counted(self.questions, "question"), counted(self.minutes, "minute"));
        writeln!(f, "The page asks {questions}, which take about {minutes}.")?;
        write!(f, "{} Share it as you would the text.", self.disclosure())
    }
}
