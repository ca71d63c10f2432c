//! The step before the taggers: word vectors, trained or read, and aligned.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use ngalan_formats::{Labels, files_in, read_dictionary};
use ngalan_neural::VectorTable;
use ngalan_neural::vectors::{AlignedVectors, Alignment, SkipGram, WordVectors};

use super::cache::{Cache, Key};
use super::plan::{VectorFiles, VectorPlan, locate};
use super::{Event, ExperimentError};
use crate::{Error, Result, read_sentences};

/// Public files hold millions of words, of which the first are the common ones.
const MOST_IMPORTED_WORDS: usize = 200_000;

/// By the code of the language that was aligned to the pivot.
pub type Alignments = BTreeMap<String, Alignment>;

pub struct VectorStep {
    settings: SkipGram,
    /// With full paths, and each with the key of its vectors before alignment. The pivot is first.
    languages: Vec<(VectorFiles, Key)>,
    /// Of the aligned vectors.
    pub key: Key,
}

impl VectorStep {
    pub fn new(plan: &VectorPlan, data: &Path) -> Result<Self> {
        let settings = SkipGram { threads: 0, ..plan.training.clone() };
        settings.check().map_err(ExperimentError::from)?;
        let mut all = plan.languages.clone();
        all.sort_by_key(|files| files.dictionary.is_some());
        let (mut languages, mut keys) = (Vec::new(), Vec::new());
        for mut files in all {
            for path in files.text.iter_mut().chain(&mut files.file).chain(&mut files.dictionary) {
                *path = locate(data, path)?;
            }
            let contents = contents_key(files.text.iter().chain(&files.file))?;
            let key = Key::of((files.language, contents, Key::of_settings(&settings)));
            keys.push((key, contents_key(&files.dictionary)?));
            languages.push((files, key));
        }
        Ok(Self { settings, languages, key: Key::of(keys) })
    }

    /// How well the languages were aligned, if that was done before.
    pub fn saved_alignments(&self, cache: &Cache) -> Option<Alignments> {
        if self.languages.len() == 1 { Some(Alignments::new()) } else { cache.get(self.key) }
    }

    pub fn run(
        &self,
        cache: &Cache,
        threads: usize,
        observe: &dyn Fn(Event<'_>),
    ) -> Result<(VectorTable, Alignments)> {
        let own = |(files, key): &(VectorFiles, Key)| -> Result<WordVectors> {
            if let Some(path) = &files.file {
                let vectors = WordVectors::read_first(path, MOST_IMPORTED_WORDS);
                return Ok(vectors.map_err(ExperimentError::from)?);
            }
            if let Some(saved) = cache.get_vectors(*key) {
                return Ok(saved);
            }
            observe(Event::TrainingVectors(files.language));
            // Up to one thread for each offset, their number does not change the vectors.
            let threads = threads.min(2 * self.settings.window);
            let text = read_sentences(&files.text, &Labels::Ignore.into(), files.language)?;
            let trained =
                SkipGram { threads, ..self.settings }.train(&text, files.language, |_| ());
            cache.put_vectors(*key, &trained.map_err(ExperimentError::from)?)
        };
        let (pivot, others) = (&self.languages[0], &self.languages[1..]);
        let table = |vectors: WordVectors| VectorTable::new(&vectors, pivot.0.language);
        if others.is_empty() {
            return Ok((table(own(pivot)?), Alignments::new()));
        }
        if let Some((alignments, saved)) = cache.get(self.key).zip(cache.get_vectors(self.key)) {
            return Ok((table(saved), alignments));
        }
        let mut space = AlignedVectors::new(pivot.0.language, &own(pivot)?);
        let mut alignments = Alignments::new();
        for other @ (files, _) in others {
            let rows = files.dictionary.as_deref().map(read_dictionary).transpose()?;
            let pairs = rows.into_iter().flatten().map(|row| (row.word, row.translation));
            let alignment = space.add(files.language, &own(other)?, &Vec::from_iter(pairs));
            alignments
                .insert(files.language.code().into(), alignment.map_err(ExperimentError::from)?);
        }
        let merged = cache.put_vectors(self.key, &space.merged())?;
        cache.put(self.key, &alignments)?;
        Ok((table(merged), alignments))
    }
}

/// The fingerprint of what these files and folders hold, whatever their names.
fn contents_key<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<Key> {
    let mut key = Key::of(());
    for path in paths {
        for path in files_in(path)? {
            let file = File::open(&path).map_err(Error::io(&path))?;
            for line in BufReader::new(file).split(b'\n') {
                key = Key::of((key, line.map_err(Error::io(&path))?));
            }
        }
    }
    Ok(key)
}
