use std::path::PathBuf;

use anyhow::Result;
use ngalan_formats::{Labels, Losses, ReadOptions, WriteOptions, fit_tokens};
use ngalan_text::{Language, Tokenizer};

use crate::arguments::{InputArguments, Inputs};
use crate::failure::wrong_call;
use crate::output::{OutputArguments, note};

/// Write labelled text in another format, and say what that format cannot hold
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Files or folders, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The language, which helps to cut text into tokens where a format needs them
    #[arg(long, short, value_name = "L")]
    lang: Option<Language>,
    #[command(flatten)]
    input: InputArguments,
    /// The annotation set of a GATE document that holds the names
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    set: Option<String>,
    #[command(flatten)]
    output: OutputArguments,
}

const EXAMPLES: &str = "\
Examples:
  ngalan convert export.json --lang ceb -o train.conll
  ngalan convert train.conll --to label-studio -o tasks.json
  ngalan convert labelled.jsonl --to brat -o brat/
  ngalan convert esp.train --encoding latin1 --to conll";

impl Arguments {
    pub fn run(self) -> Result<()> {
        let missing = || wrong_call("name the format to write with `--to`, as in `--to jsonl`");
        let format = self.output.format()?.ok_or_else(missing)?;
        let reading = ReadOptions { annotation_set: self.set, ..self.input.options(Labels::Keep) };
        let inputs = Inputs::open(&self.files, reading)?;
        let options =
            WriteOptions { names_files: inputs.are_several(), ..self.output.options(format) };
        let needs_tokens = format.needs_tokens() || options.tokens;
        let tokenizer = Tokenizer::for_language(self.lang.unwrap_or(Language::UNDETERMINED));
        let mut losses = Losses::default();
        self.output.write(options, |writer| {
            for batch in inputs.batches() {
                let mut records = Vec::new();
                batch?.parse(&mut records)?;
                for record in &mut records {
                    if needs_tokens && record.document.tokens.is_empty() {
                        tokenizer.tokenize(&mut record.document);
                    }
                    if format.needs_tokens() {
                        fit_tokens(&mut record.document);
                    }
                    losses.count(record, format);
                }
                writer.write(options.render(records)?)?;
            }
            Ok(())
        })?;
        for (loss, count) in losses.iter() {
            note(format_args!("not kept in {format}: {} ({count})", loss.description()));
        }
        Ok(())
    }
}
