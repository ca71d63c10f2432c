//! What `train` and `adapt` share: their options, the progress bar, Ctrl-C and saving.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{process, thread};

use anyhow::{Context, Result};

use ngalan::learn::{Progress, Recipe, Stage, Training};
use ngalan_formats::{Labels, PendingFile, read_documents, write_by_rename};
use ngalan_text::Document;

use crate::arguments::{InputArguments, thread_count};
use crate::failure::wrong_call;
use crate::progress::{Share, say};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Debug, clap::Args)]
pub struct Options {
    /// Decides everything random. The same seed and threads give the same file
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    /// How many threads do the work [default: one for each core, up to 8]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<NonZeroUsize>,
    /// Change a setting, such as dropout=0.3 or sounds.attention=true
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// The model file to write
    #[arg(short, long, value_name = "MODEL")]
    output: PathBuf,
    #[command(flatten)]
    input: InputArguments,
}

impl Options {
    /// More threads than this leave each too few sentences of a batch.
    const MOST_THREADS: usize = 8;

    /// Applies the options to `recipe`. A trained model's shape is fixed.
    pub fn adjust(&self, mut recipe: Recipe, is_trained: bool) -> Result<Recipe> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        recipe.settings.threads = self.threads.map_or(cores.min(Self::MOST_THREADS), usize::from);
        recipe.settings.seed = self.seed;
        let shape = recipe.architecture.clone();
        for setting in &self.set {
            let (name, value) = setting
                .split_once('=')
                .ok_or_else(|| wrong_call(format!("--set needs NAME=VALUE, not `{setting}`")))?;
            recipe.set(name, value).map_err(wrong_call)?;
        }
        if is_trained && recipe.architecture != shape {
            return Err(wrong_call(
                "a trained model keeps its layers; to change them, train with --init none",
            ));
        }
        Ok(recipe)
    }

    /// The documents of a file or a folder.
    pub fn read(&self, path: &Path, labels: Labels) -> Result<Vec<Document>> {
        Ok(read_documents(path, &self.input.options(labels))?)
    }

    /// Trains with a progress bar and writes the model.
    pub fn run(&self, training: Training) -> Result<()> {
        let unwritable = || format!("cannot write {}", self.output.display());
        // Better to fail now than after the training.
        drop(PendingFile::create(&self.output).with_context(unwritable)?);
        ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Ordering::Relaxed) {
                process::exit(1);
            }
        })?;
        let (started, mut display) = (Instant::now(), Display::default());
        let model = training.run(|stage, progress| {
            display.show(stage, progress);
            if INTERRUPTED.load(Ordering::Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        display.finish();
        let model = model?;
        write_by_rename(&self.output, model.to_bytes()).with_context(unwritable)?;
        let ending = if INTERRUPTED.load(Ordering::Relaxed) {
            "Stopped early and wrote the best model so far to"
        } else {
            "Wrote"
        };
        let f1 = display.best_f1.map_or(String::new(), |f1| format!(", dev F1 {f1:.1}"));
        let (path, labels) = (self.output.display(), model.labels().join(" "));
        let seconds = started.elapsed().as_secs_f32();
        say(format_args!("{ending} {path} (labels {labels}{f1}) in {seconds:.0} s"));
        Ok(())
    }
}

/// A tiny corpus gets hundreds of epochs in a moment, so a log skips those that come sooner than this.
const LOG_PAUSE: Duration = Duration::from_millis(250);

/// A bar in a terminal, and a line for each epoch in a log.
#[derive(Default)]
pub struct Display {
    /// There is none until learning starts, so that it does not garble earlier messages.
    bar: Option<Share>,
    shown: Option<(Stage, usize)>,
    logged: Option<Instant>,
    best_f1: Option<f32>,
}

impl Display {
    pub fn finish(&mut self) {
        self.bar = None;
    }

    pub fn show(&mut self, stage: Stage, progress: &Progress) {
        self.best_f1 = progress.best_f1.or(self.best_f1);
        if self.shown.is_some_and(|shown| shown.0 != stage || shown.1 > progress.epoch) {
            self.finish();
        }
        let bar = self.bar.get_or_insert_with(|| Share::new(""));
        bar.set(progress.done);
        if self.shown.replace((stage, progress.epoch)) == Some((stage, progress.epoch)) {
            return;
        }
        let mut message = match stage {
            Stage::Vectors => "word vectors".to_owned(),
            Stage::Labels => "training".to_owned(),
            Stage::SelfTraining(round) => format!("self-training, round {round}"),
        };
        if progress.epoch > 0 {
            message += &format!(", epoch {} of {}", progress.epoch, progress.epochs);
        }
        if let Some(f1) = progress.best_f1 {
            message += &format!(", best dev F1 {f1:.1}");
        }
        if io::stderr().is_terminal() {
            bar.set_doing(message);
        } else if progress.epoch <= 1 || self.logged.is_none_or(|then| then.elapsed() >= LOG_PAUSE)
        {
            self.logged = Some(Instant::now());
            say(message);
        }
    }
}
