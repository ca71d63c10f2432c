//! What the whole collection says of a guess, which no single document can.

use std::mem;
use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use ngalan::pack::Pack;
use ngalan::rules::WordClues;
use ngalan_text::{Document, Entity, Span};

use super::habits::Habits;
use crate::spelling::key;

/// What is left of the score of a guess that the collection's habits of case speak against.
const EXPOSED: f32 = 0.15;
/// A guess at least this sure keeps its label, whatever the same name has elsewhere.
const UNSHAKEN: f32 = 0.97;

/// Lets the collection correct its guesses.
pub fn reconcile(documents: &mut [Document], pack: &Pack) {
    documents.iter_mut().for_each(part_brackets);
    let (habits, mut clues) = (Habits::of(documents), WordClues::new(pack));
    for document in &mut *documents {
        for at in 0..document.entities.len() {
            if habits.expose(document, &document.entities[at], &mut clues) {
                document.entities[at].score *= EXPOSED;
            }
        }
    }
    share_labels(documents);
}

/// Makes two names of `Department of Health (DOH`.
fn part_brackets(document: &mut Document) {
    for name in mem::take(&mut document.entities) {
        let (text, Range { start, end }) = (document.slice(name.span), name.span.range());
        let parts = text.trim_end_matches(')').split_once('(');
        let Some((outer, inner)) = parts.filter(|(_, inner)| !inner.contains(')')) else {
            document.entities.push(name);
            continue;
        };
        let opening = end - text[outer.len() + 1..].trim_start().len();
        let spans = [(start, outer.trim().len()), (opening, inner.trim().len())];
        let spans = spans.into_iter().filter(|&(_, length)| length > 0);
        let spans = spans.map(|(start, length)| Span::new(start, start + length));
        document.entities.extend(spans.map(|span| Entity { span, ..name.clone() }));
    }
}

/// Moves each guess towards the label and the mean score that its spelling has everywhere.
fn share_labels(documents: &mut [Document]) {
    #[derive(Default)]
    struct Votes {
        by_label: Vec<(Arc<str>, f32)>,
        count: f32,
    }
    let mut votes: HashMap<String, Votes> = HashMap::default();
    for document in &*documents {
        for name in &document.entities {
            let votes = votes.entry(key(document.slice(name.span))).or_default();
            votes.count += 1.0;
            match votes.by_label.iter_mut().find(|(label, _)| *label == name.label) {
                Some((_, sum)) => *sum += name.score,
                None => votes.by_label.push((name.label.clone(), name.score)),
            }
        }
    }
    for Document { text, entities, .. } in documents {
        for name in entities.iter_mut().filter(|name| name.score < UNSHAKEN) {
            let Votes { by_label, count } = &votes[&key(&text[name.span.range()])];
            let total: f32 = by_label.iter().map(|(_, sum)| sum).sum();
            if let Some((label, _)) = by_label.iter().find(|(_, sum)| *sum > 0.6 * total) {
                name.label = label.clone();
            }
            if name.score > EXPOSED {
                name.score = name.score.midpoint(total / count);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use ngalan_text::Source;

    use super::*;

    fn pack() -> Pack {
        Pack::shipped("ceb".parse().unwrap()).unwrap()
    }

    fn guessed(text: &str, name: &str, label: &str, score: f32) -> Document {
        let mut document = Document::new(text);
        pack().tokenizer().tokenize(&mut document);
        let start = text.find(name).unwrap();
        let span = Span::new(start, start + name.len());
        document.entities.push(Entity { span, label: label.into(), score, source: Source::Model });
        document
    }

    #[test]
    fn a_word_that_is_mostly_small_is_no_name_where_capitals_are_forced() {
        let mut documents = [
            guessed(
                "USA ka bata, usa ka iro, usa ka iring, usa ka manok, usa ka baka.",
                "USA",
                "LOC",
                0.9,
            ),
            guessed("Gikan siya sa USA karon.", "USA", "LOC", 0.9),
        ];
        reconcile(&mut documents, &pack());
        assert!(documents[0].entities[0].score < 0.2);
        assert!(documents[1].entities[0].score > 0.6);
    }

    #[test]
    fn an_acronym_in_brackets_is_a_name_of_its_own() {
        let mut document = guessed("sa Rural Unit ( RU) karon", "Rural Unit ( RU", "ORG", 0.9);
        part_brackets(&mut document);
        let names = document.entities.iter().map(|name| document.slice(name.span));
        assert_eq!(Vec::from_iter(names), ["Rural Unit", "RU"]);
    }

    #[test]
    fn a_doubtful_label_follows_the_others() {
        let mut documents = [("LOC", 0.9), ("LOC", 0.8), ("PER", 0.5)]
            .map(|(label, score)| guessed("Didto sa Tanawan.", "Tanawan", label, score));
        reconcile(&mut documents, &pack());
        assert_eq!(&*documents[2].entities[0].label, "LOC");
    }
}
