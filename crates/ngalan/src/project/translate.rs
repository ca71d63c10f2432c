//! Word-by-word translation of a labelled corpus (Mayhew et al. 2017). Word order stays the source's.

use foldhash::{HashMap, HashSet};
use ngalan_text::{Case, Document, Kind, Language, Script, Shape, fold};

use super::dictionary::Dictionary;
use super::{ProjectError, Projector, append, stretches};

/// The most words that are looked up together.
const MAX_PHRASE: usize = 6;

impl Projector {
    /// `source` in the words of the target language, as one document with the same labels.
    ///
    /// Of a word's translations, the one that is commonest in the tokenised `text` is taken. An
    /// ordinary word that the dictionary lacks is kept, as unknown. So is a name, if the target
    /// language has another script; otherwise it keeps its label.
    ///
    /// # Errors
    ///
    /// If the source has no labels, or the dictionary has none of its words.
    pub fn translate(
        &self,
        source: &[Document],
        text: &[Document],
    ) -> Result<Document, ProjectError> {
        let sentences = self.labelled_sentences(source)?;
        let translator = Translator::new(self, self.oriented_dictionary(source)?, source, text)?;
        let mut translated = Document::default();
        for (document, tokens) in sentences {
            let (mut line, mut spans) = (Line::default(), Vec::new());
            let words =
                |range: std::ops::Range<usize>| range.map(|t| document.word(t)).collect::<Vec<_>>();
            let mut next = tokens.start;
            for (stretch, label) in stretches(document, tokens.clone()) {
                translator.translate(&words(next..stretch.start), Part::Ordinary, &mut line);
                let start = line.words.len();
                let part = if label == Some("PER") { Part::Person } else { Part::Name };
                translator.translate(&words(stretch.clone()), part, &mut line);
                match label.filter(|_| !line.doubts[start..].contains(&true)) {
                    Some(label) if self.dropped.iter().any(|dropped| dropped == label) => {}
                    Some(label) => spans.push((start..line.words.len(), label, 1.0)),
                    None => line.doubts[start..].fill(true),
                }
                next = stretch.end;
            }
            translator.translate(&words(next..tokens.end), Part::Ordinary, &mut line);
            append(&mut translated, line.words.iter().map(String::as_str), spans, line.doubts);
        }
        Ok(translated)
    }
}

#[derive(Default)]
struct Line {
    words: Vec<String>,
    doubts: Vec<bool>,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Ordinary,
    Name,
    /// A name whose words have no meaning to translate: `Bush` is no shrub.
    Person,
}

struct Translator<'a> {
    source: Language,
    /// The best translation of each folded word or phrase.
    choices: HashMap<String, &'a str>,
    /// The script of most translations.
    script: Option<Script>,
    /// The folded words that the source also writes in small letters.
    ordinary: HashSet<String>,
}

impl<'a> Translator<'a> {
    fn new(
        projector: &Projector,
        dictionary: Dictionary<'a>,
        source: &[Document],
        text: &[Document],
    ) -> Result<Self, ProjectError> {
        fn words(documents: &[Document]) -> impl Iterator<Item = &str> {
            documents.iter().flat_map(|d| d.tokens.iter().map(|&token| d.slice(token)))
        }
        let mut counts = HashMap::<String, u32>::default();
        for word in words(text) {
            *counts.entry(fold(word, projector.target)).or_default() += 1;
        }
        let (mut senses, mut scripts) =
            (HashMap::<&str, u32>::default(), HashMap::<_, u32>::default());
        for &translation in dictionary.entries.values().flatten() {
            *senses.entry(translation).or_default() += 1;
            *scripts.entry(Script::of_word(translation)).or_default() += 1;
        }
        let script = scripts.into_iter().max_by_key(|&(script, count)| (count, script));
        let (script, _) = script.ok_or(ProjectError::UnrelatedDictionary)?;

        // A translation of many words owes only a part of its count to this one.
        let rank = |translation: &&str| {
            let count = |word| counts.get(&fold(word, projector.target)).copied().unwrap_or(0);
            let rarest = translation.split_whitespace().map(count).min().unwrap_or(0);
            let length = translation.split_whitespace().count() as u32;
            let foreign = Script::of_word(translation) != script;
            (
                foreign,
                std::cmp::Reverse(rarest.div_ceil(senses[translation] * length * length)),
                translation.len(),
            )
        };
        let choices = (dictionary.entries.into_iter())
            .filter_map(|(word, translations)| {
                Some((word, translations.into_iter().min_by_key(rank)?))
            })
            .collect();
        let small = words(source).filter(|word| Shape::of(word).case == Case::Lower);
        let ordinary = small.map(|word| fold(word, projector.source)).collect();
        Ok(Self { source: projector.source, choices, script, ordinary })
    }

    /// Appends the translation of `words`, longest phrases first.
    fn translate(&self, words: &[&str], part: Part, line: &mut Line) {
        let folded: Vec<_> = words.iter().map(|word| fold(word, self.source)).collect();
        let mut next = 0;
        while let Some(&word) = words.get(next) {
            let shape = Shape::of(word);
            let readable = Script::of_word(word) == self.script;
            let is_ordinary = self.ordinary.contains(&folded[next]);
            let keep = part == Part::Person && (readable || is_ordinary);
            let found = (1..=MAX_PHRASE.min(words.len() - next)).rev().find_map(|length| {
                let translation = self.choices.get(&folded[next..next + length].join(" "))?;
                // `US` is not `us`.
                let acronym = part != Part::Ordinary && shape.case == Case::AllCaps && is_ordinary;
                (!keep && !acronym).then_some((length, *translation))
            });
            let (length, translation) = found.unwrap_or((1, word));
            let foreign = part == Part::Ordinary || !readable;
            let doubt = found.is_none() && shape.kind == Kind::Word && foreign;
            for (index, word) in translation.split_whitespace().enumerate() {
                let capital =
                    shape.capitalised && (index == 0 || (part != Part::Ordinary && word.len() > 3));
                line.words.push(if capital { capitalise(word) } else { word.to_owned() });
                line.doubts.push(doubt);
            }
            next += length;
        }
    }
}

fn capitalise(word: &str) -> String {
    let mut letters = word.chars();
    match letters.next().filter(|&first| Script::of_char(first).is_some_and(Script::has_capitals)) {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => word.to_owned(),
    }
}
