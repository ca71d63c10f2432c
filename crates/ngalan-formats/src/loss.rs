//! What is left behind when a record is written in a format that holds less than it does.

use std::collections::BTreeMap;

use ngalan_text::{Source, Span};

use crate::markup::is_forbidden_in_xml;
use crate::standoff::{Feature, Standoff, brat, gate};
use crate::{Format, Record};

/// Something that a conversion can lose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Loss {
    /// Entities, in plain text.
    Entities,
    /// Names that overlap a longer one, or are empty.
    Overlaps,
    /// Annotations that are not names, or not in the chosen set.
    OtherAnnotations,
    /// A Label Studio task's annotations and predictions after the first.
    OtherAnswers,
    /// Relations, and brat's events.
    Relations,
    /// Features of annotations, or their types.
    Features,
    /// Entities' scores and sources.
    Scores,
    /// Stretches that nobody labelled.
    Unknown,
    /// Documents' fields beside the text.
    Fields,
    /// Documents' tokens and sentences.
    Tokens,
    /// Documents' comments, and what they said of each token beside its tag.
    Columns,
    /// Documents' white space.
    Spacing,
    /// Characters that XML forbids.
    Characters,
    /// White space in labels.
    LabelSpaces,
}

impl Loss {
    /// What is counted, to follow a number.
    pub fn description(self) -> &'static str {
        match self {
            Self::Entities => "entities",
            Self::Overlaps => "names that overlap a longer one",
            Self::OtherAnnotations => "annotations that are not names, or are in another set",
            Self::OtherAnswers => "further annotations or predictions of a task",
            Self::Relations => "relations and events",
            Self::Features => "features of annotations, or their types",
            Self::Scores => "scores and sources of entities",
            Self::Unknown => "marks of unlabelled stretches, which now read as having no names",
            Self::Fields => "fields beside the text",
            Self::Tokens => "documents' tokens and sentences",
            Self::Columns => "documents' comments and other columns",
            Self::Spacing => "documents' exact white space",
            Self::Characters => "characters that XML forbids, written as spaces",
            Self::LabelSpaces => "spaces in labels, written as `_`",
        }
    }
}

/// How much of each kind has been lost.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Losses(BTreeMap<Loss, usize>);

impl Losses {
    /// Each kind that has been lost, and how many.
    pub fn iter(&self) -> impl Iterator<Item = (Loss, usize)> {
        self.0.iter().map(|(&loss, &count)| (loss, count))
    }

    pub(crate) fn add(&mut self, loss: Loss, count: usize) {
        if count > 0 {
            *self.0.entry(loss).or_default() += count;
        }
    }

    /// Adds what writing `record` in `format` loses, with what reading it already has.
    pub fn count(&mut self, record: &Record, format: Format) {
        use Format::*;
        record.unread.iter().for_each(|(loss, count)| self.add(loss, count));
        let document = &record.document;
        let is_columns = matches!(format, Conll | ConllU | Uner);
        let is_plain = matches!(format, Text | Lines);
        let is_full = matches!(format, Jsonl | Json | Gate | Bdocjs);
        let is_unseen_task =
            format == LabelStudio && document.unknown == [Span::new(0, document.text.len())];
        let mut lose = |loss, is_held: bool, count| self.add(loss, if is_held { 0 } else { count });

        lose(Loss::Entities, !is_plain, document.entities.len());
        let scored = document.entities.iter().filter(|entity| entity.source != Source::Input);
        lose(
            Loss::Scores,
            is_plain || is_full || matches!(format, Html | Xml | Brat | LabelStudio),
            scored.count(),
        );
        lose(Loss::Unknown, is_full || is_columns || is_unseen_task, document.unknown.len());
        let holds_field = |(name, json): &(&str, &str)| match format {
            _ if *name == "text" => true,
            Gate => serde_json::from_str(json).is_ok_and(|value| gate::is_held(&value)),
            Doccano => !["label", "relations"].contains(name),
            _ => is_full || matches!(format, LabelStudio | Spacy),
        };
        lose(Loss::Fields, false, record.fields.iter().filter(|field| !holds_field(field)).count());
        let holds_tokens = is_full || is_columns || matches!(format, Xml | Spacy);
        lose(
            Loss::Tokens,
            holds_tokens,
            usize::from(!document.tokens.is_empty() && record.starts_document()),
        );
        if let Some(source) = record.conll.as_ref().filter(|_| record.starts_document()) {
            let is_kept = source.treebank.as_ref().is_some_and(|(read_as, _)| *read_as == format);
            lose(Loss::Columns, is_kept, usize::from(source.has_more));
        }
        lose(Loss::Spacing, !is_columns || keeps_spacing(record, format), 1);
        lose(Loss::Spacing, format != Lines || !document.text.contains(['\n', '\r']), 1);
        if matches!(format, Html | Xml | Gate) {
            lose(Loss::Characters, false, document.text.matches(is_forbidden_in_xml).count());
        }
        let spaced = document.entities.iter().filter(|entity| !brat::is_word(&entity.label));
        lose(Loss::LabelSpaces, format != Brat, spaced.count());
        if let Some(standoff) = &record.standoff {
            self.count_standoff(standoff, format);
        }
    }

    fn count_standoff(&mut self, standoff: &Standoff, format: Format) {
        use Format::*;
        let annotations = || standoff.sets.iter().flat_map(|set| &set.annotations);
        let relations: usize = standoff.sets.iter().map(|set| set.relations.len()).sum();
        let holds_all = matches!(format, Gate | Bdocjs);
        let holds_names = matches!(format, Brat | LabelStudio | Doccano);
        let names = standoff.names().count();
        if !holds_all {
            self.add(Loss::OtherAnnotations, annotations().count() - names);
            self.add(Loss::Overlaps, if holds_names { 0 } else { names - standoff.entities.len() });
        }
        let held = if format == Gate {
            relations
        } else if holds_names {
            standoff.links().len()
        } else {
            0
        };
        self.add(
            Loss::Relations,
            relations - held + if format == Brat { 0 } else { standoff.brat_lines.len() },
        );

        let is_held = |feature: &&Feature| match format {
            Gate => feature.java.is_some() || gate::is_held(&feature.value),
            Bdocjs => feature.java.as_ref().is_none_or(|java| java.is_plain()),
            Jsonl | Json | LabelStudio => true,
            // Their loss is counted with the entities.
            _ if ["score", "source"].contains(&feature.name.as_str()) => true,
            _ => format == Brat && brat::is_held(feature),
        };
        let features: Vec<_> = if holds_all {
            annotations()
                .flat_map(|a| &a.features)
                .chain(standoff.features.iter().flatten())
                .collect()
        } else {
            standoff.names().flat_map(|(name, _)| &name.features).collect()
        };
        self.add(Loss::Features, features.into_iter().filter(|feature| !is_held(feature)).count());
    }
}

/// Whether reading the tokens back gives the same text: sentences on lines, and in plain CoNLL one
/// space between tokens.
fn keeps_spacing(record: &Record, format: Format) -> bool {
    let document = &record.document;
    let mut expected = String::new();
    for sentence in &document.sentences {
        if format == Format::Conll {
            expected +=
                &Vec::from_iter(sentence.clone().map(|token| document.word(token))).join(" ");
        } else {
            expected += &document
                .slice(document.span_of(sentence.clone()))
                .replace(['\t', '\n', '\r'], " ");
        }
        expected.push('\n');
    }
    !record.starts_document() || expected.trim_end() == document.text.trim_end()
}
