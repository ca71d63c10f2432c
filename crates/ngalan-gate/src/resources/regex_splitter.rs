//! The RegEx Sentence Splitter.

use std::ops::Range;
use std::sync::Arc;

use ngalan_rules::jape::{JavaRegex, Place, RunError};
use ngalan_rules::store::{Features, Store};
use ngalan_text::Span;

use super::{ANNIE, Processor, Resource, Subject, add, set_named, text_features};
use crate::error::Result;
use crate::saved::Parameters;

pub(super) struct RegexSplitter {
    /// Splits that belong to their sentence, such as full stops.
    internal: Patterns,
    /// Splits between sentences, such as blank lines.
    external: Patterns,
    /// What looks like a split but is none.
    vetoes: Patterns,
    set: String,
}

/// A file of regular expressions, one a line, as one.
struct Patterns {
    file: Place,
    regex: JavaRegex,
}

impl Patterns {
    fn compile(file: Place) -> Result<Self> {
        let lines = file.text().lines().map(str::trim);
        let patterns = lines.filter(|line| !line.is_empty() && !line.starts_with("//"));
        let patterns: Vec<_> = patterns.map(|pattern| format!("(?:{pattern})")).collect();
        let regex = JavaRegex::anywhere(&patterns.join("|")).map_err(|error| {
            file.diagnose("this file has a faulty regular expression").help(error.to_string())
        })?;
        Ok(Self { file, regex })
    }

    fn find(&self, text: &str) -> std::result::Result<Vec<Range<usize>>, RunError> {
        self.regex.find_all(text).map_err(|error| {
            let message = "the regular expressions of this file do too much work on this text";
            RunError::TooMuchWork(self.file.diagnose(message).help(error.to_string()))
        })
    }
}

impl RegexSplitter {
    pub fn configure(parameters: &mut Parameters) -> Result<Self> {
        let (files, set) = (parameters.files()?, parameters.set("outputASName")?);
        let mut patterns = |name, file| {
            let default = format!("regex-splitter/{file}-split-patterns.txt");
            Patterns::compile(files.place(&parameters.file(name, Some((ANNIE, &default)))?)?)
        };
        Ok(Self {
            internal: patterns("internalSplitListURL", "internal")?,
            external: patterns("externalSplitListURL", "external")?,
            vetoes: patterns("nonSplitListURL", "non")?,
            set,
        })
    }

    /// The splits of a text in order, each with whether it is internal.
    fn splits(&self, text: &str) -> std::result::Result<Vec<(Range<usize>, bool)>, RunError> {
        let mut splits: Vec<_> = self.internal.find(text)?.into_iter().map(|s| (s, true)).collect();
        splits.extend(self.external.find(text)?.into_iter().map(|split| (split, false)));
        splits.sort_by_key(|(split, _)| split.start);
        let vetoes = self.vetoes.find(text)?;
        splits.retain(|(split, _)| {
            let next = vetoes.get(vetoes.partition_point(|veto| veto.end <= split.start));
            next.is_none_or(|veto| veto.start >= split.end)
        });
        Ok(splits)
    }
}

impl Resource for RegexSplitter {
    fn start(self: Arc<Self>, store: &mut Store) -> Processor {
        let set = set_named(store, &self.set);
        let (sentence, split_kind) = (store.symbol("Sentence"), store.symbol("Split"));
        let kinds = ["external", "internal"].map(|kind| text_features(store, [("kind", kind)]));
        Box::new(move |Subject { text, store, .. }| {
            if text.trim().is_empty() {
                return Ok(());
            }
            let mut covered = 0;
            for (split, is_internal) in self.splits(text)? {
                let span = Span::new(split.start, split.end);
                add(store, set, split_kind, span, kinds[usize::from(is_internal)]);
                // Before an external split GATE trims spaces, but not line breaks.
                let blank = |c: char| c.is_whitespace() && (is_internal || !c.is_control());
                let words =
                    text.get(covered..split.start).unwrap_or_default().trim_start_matches(blank);
                let start = split.start - words.len();
                let end = if is_internal {
                    split.end
                } else {
                    start + words.trim_end_matches(blank).len()
                };
                if !words.is_empty() {
                    add(store, set, sentence, Span::new(start, end), Features::NONE);
                }
                covered = split.end;
            }
            Ok(())
        })
    }
}
