//! One scan, from the files to the folder of results.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::{fs, mem};

use ngalan::learn::{Model, Progress, Stage, starter};
use ngalan::pack::Pack;
use ngalan::{Engine, Notice, Pipeline};
use ngalan_formats::{Columns, Labels, Origin, ReadOptions, TableFile};
use ngalan_text::Language;

use crate::answers::{self, Answers};
use crate::collection::{self, Collection, Input, Reading};
use crate::dates::DateReader;
use crate::folder::{Folder, MEMORY, Memory, SNAPSHOT, unwritable};
use crate::review::Snapshot;
use crate::table::{Table, TableSources};
use crate::tagging::Tagging;
use crate::{Error, Result, Summary};

/// The choices of a scan.
#[derive(Clone, Debug)]
pub struct Scan {
    /// The language of the text.
    pub language: Language,
    /// Where the results go, and where earlier scans left their ids and answers.
    pub folder: PathBuf,
    /// What finds the names. Only an engine with a tagger learns.
    pub engine: Engine,
    /// A model to start from, in place of the starter.
    pub model: Option<PathBuf>,
    /// A pack's folder, in place of the one that ships.
    pub pack: Option<PathBuf>,
    /// The user's own table of names.
    pub names: Option<TableFile>,
    /// How the files are read.
    pub reading: ReadOptions,
    /// How many threads do the work.
    pub threads: NonZeroUsize,
}

/// What a running scan has to tell.
#[derive(Debug)]
pub enum Event<'a> {
    /// Something about the pipeline that is no error.
    Notice(&'a Notice),
    /// The columns that were chosen in a file.
    Columns(&'a Columns),
    /// The first cell of a file's dates that is no date, or could be two.
    UnreadDate(&'a Origin, &'a str),
    /// A file was passed over, or the rest of one. The scan goes on.
    Fault(&'a Error),
    /// The tagger is learning.
    Learning(Stage, &'a Progress),
}

impl Scan {
    /// The default scan of text in `language` into `folder`, on one thread.
    pub fn new(language: Language, folder: impl Into<PathBuf>) -> Self {
        Self {
            language,
            folder: folder.into(),
            engine: Engine::default(),
            model: None,
            pack: None,
            names: None,
            reading: Labels::Ignore.into(),
            threads: NonZeroUsize::MIN,
        }
    }

    /// Scans files and folders, which may hold answers too, and writes the results.
    ///
    /// # Errors
    ///
    /// If there is no text, the pack, model or names are faulty, or the folder cannot be written.
    /// An input that cannot be read is only an [`Event::Fault`].
    pub fn run(&self, paths: &[PathBuf], mut observe: impl FnMut(Event) + Send) -> Result<Summary> {
        let (folder, mut faults) = (Folder(&self.folder), Vec::new());
        let earlier = folder.memory(self.language)?;
        let inputs = self.keep_answers(paths, &mut faults)?;
        let answers = Answers::load(&folder, self.language, &mut faults);
        let pack = match &self.pack {
            Some(path) => Pack::open(path, self.language)?,
            None => Pack::shipped(self.language)?,
        };
        let pack = answers.extend(pack, &folder)?;
        let mut builder = Pipeline::builder(self.language).with_pack(pack.clone());
        if let Some(file) = &self.names {
            builder = builder.names(file.clone());
        }
        // A faulty table of names should stop the scan now, and not after the learning.
        let checked = builder.clone().engine(Engine::Names).build()?;
        checked.notices().iter().for_each(|notice| observe(Event::Notice(notice)));
        let start = self.starting_model()?;

        let dates = DateReader::new(self.language, &answers.months);
        let reading =
            Reading { options: &self.reading, tokenizer: pack.tokenizer(), dates: &dates };
        let mut collection = Collection::default();
        for input in &inputs {
            faults.extend(collection.read(input, &reading, &mut observe).err());
        }
        faults.iter().for_each(|fault| observe(Event::Fault(fault)));
        if collection.documents.is_empty() {
            return Err(Error::NoText);
        }
        fs::create_dir_all(&self.folder).map_err(unwritable(&self.folder))?;

        let documents = &mut collection.documents;
        let builder = builder.engine(self.engine);
        let tagging = Tagging { builder, pack: &pack, answers: &answers, threads: self.threads };
        let model = start.map(|start| tagging.learn(start, documents, &mut observe)).transpose()?;
        let mut tagged = tagging.tag(model.as_ref(), documents)?;
        let accuracy = answers.accuracy(documents, tagged.threshold);
        answers.apply_held_out(documents, &mut tagged.cleared);
        let mut snapshot = Snapshot::new(&collection, &pack, tagged.threshold);
        for document in &mut collection.documents {
            document.entities.retain(|entity| entity.score >= tagged.threshold);
        }

        let mut earlier = earlier.unwrap_or_default();
        let is_first = earlier.items.is_empty();
        let mut ids = mem::take(&mut earlier.ids);
        let sources = TableSources {
            collection: &collection,
            pipeline: &tagged.pipeline,
            answers: &answers,
            dates: &dates,
        };
        let mut table = Table::new(&sources, &mut ids);
        table.mark_new(|id| !is_first && !earlier.rows.contains(id));
        snapshot.doubts = mem::take(&mut table.doubts);
        let earlier = (!is_first).then_some(&earlier);
        let summary = Summary {
            faults: faults.len(),
            accuracy,
            ..Summary::new(&collection, &table, &answers, earlier)
        };

        // The ids are saved before any file shows them, and what is new is forgotten only after.
        let mut memory = Memory {
            language: self.language.code().to_owned(),
            ids,
            ..earlier.cloned().unwrap_or_default()
        };
        let mut update = folder.update();
        update.save(MEMORY, &memory)?;
        table.write(&mut update, self.language, &summary)?;
        update.save(SNAPSHOT, &snapshot)?;
        if answers.count > 0 {
            let (documents, cleared) = (&collection.documents, &tagged.cleared);
            update
                .write("answers.conll", |file| answers::write_corpus(file, documents, cleared))?;
        }
        if let Some(model) = model {
            update.write("tagger.model", |file| file.write_all(&model.to_bytes()))?;
        }
        memory.rows = table.rows.into_iter().map(|row| row.id).collect();
        (memory.items, memory.answers) = (collection.digests, answers.count);
        update.save(MEMORY, &memory)?;
        update.commit()?;
        Ok(summary)
    }

    /// Copies the answers among `paths` to safety before anything else, and returns the other files.
    fn keep_answers(&self, paths: &[PathBuf], faults: &mut Vec<Error>) -> Result<Vec<Input>> {
        let own =
            [Some(&self.folder), self.names.as_ref().map(|file| &file.path)].into_iter().flatten();
        let own: Vec<&Path> = own.map(PathBuf::as_path).collect();
        let mut inputs = collection::inputs(paths, &own, faults);
        for Input { path, .. } in
            inputs.extract_if(.., |input| answers::is_answer_file(&input.path))
        {
            match answers::keep(&path, &Folder(&self.folder), self.language) {
                Err(error @ Error::Write { .. }) => return Err(error),
                outcome => faults.extend(outcome.err()),
            }
        }
        Ok(inputs)
    }

    fn starting_model(&self) -> Result<Option<Model>> {
        Ok(match (self.engine, &self.model) {
            (Engine::Auto | Engine::Neural, Some(file)) => {
                Some(Model::open(file).map_err(ngalan::Error::from)?)
            }
            (Engine::Auto | Engine::Neural, None) => Some(starter()?),
            _ => None,
        })
    }
}
