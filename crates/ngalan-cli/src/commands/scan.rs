use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use ngalan_formats::{Harmless, Labels, ReadOptions};
use ngalan_scan::{Event, Scan};

use crate::arguments::{InputArguments, PipelineArguments, Threads};
use crate::learning::Display;
use crate::output::note;
use crate::progress::say;

/// Make a table of the names in a folder of files
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Files or folders of text, and any answers downloaded from a review
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The folder for the results. Keep it: it holds the ids and the answers
    #[arg(long, short, value_name = "FOLDER")]
    output: PathBuf,
    #[command(flatten)]
    pipeline: PipelineArguments,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    input: InputArguments,
    /// The column or field that holds each item's date
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    date_column: Option<String>,
}

const EXAMPLES: &str = "\
Writes names.xlsx, names.csv, names.jsonl, mentions.jsonl and names.html. A file that cannot be read
is named, the rest go on, and the exit status is 1. `--engine rules` is quicker, and learns nothing.

Examples:
  ngalan scan inbox/ --lang ceb -o crisis/
  ngalan scan inbox/ --lang am --names places.xlsx -o crisis/
  ngalan scan inbox/ answers-Ana.json --lang ceb -o crisis/";

impl Arguments {
    pub fn run(self) -> Result<()> {
        let scan = Scan {
            names: self.pipeline.names(),
            engine: self.pipeline.engine,
            model: self.pipeline.model,
            pack: self.pipeline.pack,
            reading: ReadOptions {
                date_column: self.date_column,
                ..self.input.options(Labels::Ignore)
            },
            threads: self.threads.get(),
            ..Scan::new(self.pipeline.lang, &self.output)
        };
        let mut display = Display::default();
        let summary = scan.run(&self.paths, |event| match event {
            Event::Notice(notice) => note(notice),
            Event::Columns(columns) => note(columns),
            Event::UnreadDate(origin, cell) => note(format_args!(
                "{origin}: `{:.60}` is no date, or could be two, so such items are undated; write 2020-11-03",
                Harmless(cell).to_string()
            )),
            Event::Fault(fault) => say(format_args!("skipped: {fault}")),
            Event::Learning(stage, progress) => display.show(stage, progress),
        });
        display.finish();
        let summary = summary?;
        let [table, page] = ["names.xlsx", "names.html"].map(|name| self.output.join(name));
        writeln!(io::stdout(), "{summary}\nOpen {} or {}.", table.display(), page.display())?;
        ensure!(summary.faults == 0, "the table lacks what was skipped above");
        Ok(())
    }
}
