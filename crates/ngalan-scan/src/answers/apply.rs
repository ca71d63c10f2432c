//! Laying answers over a tagger's guesses. An entity that a person gave has [`Source::Input`].

use std::mem;

use ngalan::pack::Pack;
use ngalan::rules::Rules;
use ngalan_text::{Document, Entity, Source, Span};

use super::file::span_in;
use super::{Answers, Naming};
use crate::passage::{entities_in, passages};
use crate::spelling::key;
use crate::tagging::Finder;

/// The score of a name that a person marked in another sentence.
const MARKED_ELSEWHERE: f32 = 0.8;

impl Answers {
    /// Applies all but the held-out sentences, the most particular answers last.
    ///
    /// Returns, for each document, the stretches that are known to hold no further names.
    pub fn apply(&self, documents: &mut [Document], pack: &Pack) -> Vec<Vec<Span>> {
        let confirmed = self.spellings.iter().filter_map(|(key, spellings)| {
            let Naming { label: Some(label), corrected: None } = self.name(key)?.value else {
                return None;
            };
            Some(spellings.iter().map(|spelling| (spelling.as_str(), label.as_str())))
        });
        let mut confirmed = Finder::new(confirmed.flatten(), pack);
        let mut marked = Finder::new(self.marked_names(), pack);
        let apply = |document: &mut Document| {
            let mut cleared = Vec::new();
            marked.add_guesses(document, MARKED_ELSEWHERE, &Source::List("answers".into()));
            let occurrences = confirmed.find(document);
            self.apply_cards(document, &occurrences, &mut cleared);
            self.apply_passages(document, false, &mut cleared);
            cleared
        };
        documents.iter_mut().map(apply).collect()
    }

    /// Applies the sentences that were kept for measuring, once they have served for that.
    pub fn apply_held_out(&self, documents: &mut [Document], cleared: &mut [Vec<Span>]) {
        for (document, cleared) in documents.iter_mut().zip(cleared) {
            self.apply_passages(document, true, cleared);
        }
    }

    fn marked_names(&self) -> impl Iterator<Item = (&str, &str)> {
        let taught = self.sentences.iter().filter(|(_, (_, is_held_out))| !is_held_out);
        taught.flat_map(|(text, (poll, _))| {
            let marks = poll.verdict().into_iter().flat_map(|verdict| verdict.value);
            marks.filter_map(|mark| Some((&text[mark.span_in(text)?.range()], &*mark.label)))
        })
    }

    fn apply_cards(&self, document: &mut Document, confirmed: &[Entity], cleared: &mut Vec<Span>) {
        if self.names.is_empty() {
            return;
        }
        for mut guess in mem::take(&mut document.entities) {
            match self.name(&key(document.slice(guess.span))).map(|verdict| verdict.value) {
                Some(Naming { label: None, .. }) => {
                    cleared.push(guess.span);
                    continue;
                }
                Some(Naming { label: Some(label), corrected: None }) => {
                    guess = given(guess.span, label);
                }
                // It was too long. The right part of it is among the confirmed names.
                Some(Naming { corrected: Some(right), .. })
                    if key(document.slice(guess.span)).contains(&key(right)) =>
                {
                    cleared.push(guess.span);
                    continue;
                }
                _ => {}
            }
            document.entities.push(guess);
        }
        for name in confirmed {
            let rivals = entities_in(document, name.span);
            // `Cebu` does not break up `Cebu City Police Office`.
            let prevails = |rival: &Entity| {
                rival.score >= Rules::WORTH_REPORTING
                    && rival.span.contains(name.span)
                    && rival.span != name.span
                    && (rival.source == Source::Input
                        || document.tokens_in(rival.span) != document.tokens_in(name.span))
            };
            let is_refused = || {
                let word = document.slice(document.span_of(document.tokens_in(name.span)));
                self.name(&key(word)).is_some_and(|verdict| verdict.value.label.is_none())
            };
            if !document.entities[rivals.clone()].iter().any(prevails) && !is_refused() {
                document.entities.splice(rivals, [given(name.span, &name.label)]);
            }
        }
    }

    fn apply_passages(&self, document: &mut Document, held_out: bool, cleared: &mut Vec<Span>) {
        if self.sentences.is_empty() && self.mentions.is_empty() {
            return;
        }
        for passage in Vec::from_iter(passages(document).map(|tokens| document.span_of(tokens))) {
            let text = document.slice(passage);
            let placed = |span: Span| Span {
                start: passage.start + span.start,
                end: passage.start + span.end,
            };
            let mut changes = Vec::new();
            if let Some((poll, _)) = self.sentences.get(text).filter(|found| found.1 == held_out) {
                let marks = poll.verdict().into_iter().flat_map(|verdict| verdict.value);
                let names =
                    marks.filter_map(|mark| Some(given(placed(mark.span_in(text)?), &mark.label)));
                changes.push((passage, Vec::from_iter(names)));
            }
            for (&(start, end), poll) in self.mentions.get(text).into_iter().flatten() {
                if let (Some(span), Some(verdict)) = (span_in(text, start, end), poll.verdict()) {
                    let name = verdict.value.iter().map(|label| given(placed(span), label));
                    changes.push((placed(span), name.collect()));
                }
            }
            for (stretch, names) in changes {
                document.entities.splice(entities_in(document, stretch), names);
                cleared.push(stretch);
            }
        }
    }
}

pub(super) fn given(span: Span, label: &str) -> Entity {
    Entity { span, label: label.into(), score: 1.0, source: Source::Input }
}
