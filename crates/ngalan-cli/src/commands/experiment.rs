use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ngalan::experiment::{Experiment, Report};
use ngalan_formats::write_by_rename;

use crate::arguments::Threads;
use crate::output;
use crate::progress::say;

/// Train and score a grid of taggers, and write tables and a learning curve
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Experiments, in TOML
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The folder that their paths start from [default: each file's own]
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
    /// The folder for results. Running again with it resumes
    #[arg(short, long, value_name = "FOLDER", default_value = "results")]
    output: PathBuf,
    #[command(flatten)]
    threads: Threads,
    /// Check the files and the data, and train nothing
    #[arg(long)]
    dry_run: bool,
}

const EXAMPLES: &str = "\
Examples:
  ngalan experiment transfer.toml
  ngalan experiment experiments/*.toml --data $DATA --dry-run
  ngalan experiment experiments/turkish-to-kazakh.toml --data $DATA -o results";

impl Arguments {
    pub fn run(self) -> Result<()> {
        let stems = BTreeSet::from_iter(self.files.iter().map(|path| path.file_stem()));
        ensure!(
            stems.len() == self.files.len(),
            "two experiments have one file name, so their results would too; run them apart"
        );
        // A mistake in the last file should not wait for the first to finish.
        let load = |path: &PathBuf| {
            Experiment::load(path, self.data.as_deref().or(path.parent()).unwrap_or(Path::new("")))
        };
        let experiments: Result<Vec<_>, _> = self.files.iter().map(load).collect();
        let experiments = experiments.map_err(without_encoding_advice)?;
        let threads = self.threads.get().get();
        let cache = self.output.join("cache");
        for (path, experiment) in self.files.iter().zip(experiments) {
            let (total, done) = experiment.progress(&cache);
            say(format!("{}: {done} of {total} scores are done", path.display()));
            experiment.warnings().iter().for_each(|warning| say(format!("warning: {warning}")));
            if !self.dry_run {
                let report = experiment.run(&cache, threads, &|event| say(event));
                self.save(path, &report.map_err(without_encoding_advice)?)?;
            }
        }
        Ok(())
    }

    fn save(&self, experiment: &Path, report: &Report) -> Result<()> {
        let stem = self.output.join(experiment.file_stem().unwrap_or_default());
        let files = [
            ("md", Some(report.markdown())),
            ("csv", Some(report.csv())),
            ("runs.csv", Some(report.runs_csv())),
            ("svg", report.svg()),
        ];
        for (extension, contents) in files {
            let Some(contents) = contents else { continue };
            let path = stem.with_added_extension(extension);
            write_by_rename(&path, contents)
                .with_context(|| format!("cannot write {}", path.display()))?;
            say(format!("Wrote {}", path.display()));
        }
        output::write_to(None, |out| Ok(writeln!(out, "{}", report.markdown())?))
    }
}

/// An experiment has no option for encodings: its file alone must say what was run.
fn without_encoding_advice(error: ngalan::Error) -> ngalan::Error {
    match error {
        ngalan::Error::Format(error) => error.with_encoding_option(None).into(),
        error => error,
    }
}
