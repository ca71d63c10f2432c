use std::env;
use std::path::PathBuf;

use anyhow::Result;
use ngalan::stream;
use ngalan_formats::{Format, Labels, Marks, WriteOptions};

use crate::arguments::{self, InputArguments, Inputs, PipelineArguments, Threads};
use crate::output::OutputArguments;

/// Find the people, places, organisations and dates in text
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Files or folders [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    pipeline: PipelineArguments,
    /// Run a saved GATE application in place of a pack
    #[arg(long, value_name = "FILE", conflicts_with_all = ["model", "pack", "engine"])]
    gapp: Option<PathBuf>,
    /// A folder that is, or holds, a plugin of the GATE application; repeat it for several
    #[arg(long, value_name = "DIR", requires = "gapp")]
    gate_plugins: Vec<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    input: InputArguments,
    #[command(flatten)]
    output: OutputArguments,
}

const EXAMPLES: &str = "\
A terminal shows the text with its names highlighted. Elsewhere the output is JSONL, or CoNLL for CoNLL.

Examples:
  ngalan tag news.txt --lang ceb
  ngalan tag messages.xlsx --lang am --names places.csv -o names.html
  ngalan tag test.conll --lang swa --model swa.model -o predicted.conll
  ngalan tag news.txt --lang en --gapp app.gapp --gate-plugins gate/plugins
  tail -f sms.log | ngalan tag --lang hau --from lines";

impl Arguments {
    pub fn run(self) -> Result<()> {
        let named = self.output.format()?;
        let mut builder = self.pipeline.builder_for(self.pipeline.lang);
        if named.is_some_and(|format| self.output.options(format).shows_parts_of_speech()) {
            builder = builder.parts_of_speech();
        }
        if let Some(file) = self.gapp {
            builder = builder.gate_application(file, self.gate_plugins);
        }
        let pipeline = arguments::build(builder)?;
        let inputs = Inputs::open(&self.files, self.input.options(Labels::Ignore))?;
        let format = named.unwrap_or(match inputs.format() {
            _ if self.output.is_terminal() => Format::Text,
            format @ (Format::Conll | Format::ConllU | Format::Uner) => format,
            _ => Format::Jsonl,
        });
        let options = WriteOptions {
            is_tagging: true,
            marks: if self.output.is_terminal() && wants_colour() {
                Marks::Colour
            } else {
                Marks::Brackets
            },
            names_files: inputs.are_several(),
            ..self.output.options(format)
        };
        self.output.write(options, |writer| {
            let render = move |records| options.render(records);
            stream::tag(&pipeline, inputs.batches(), self.threads.get(), render, |rendered| {
                Ok(writer.write(rendered??)?)
            })
        })
    }
}

fn wants_colour() -> bool {
    env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|name| name != "dumb")
}
