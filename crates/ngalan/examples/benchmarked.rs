//! The library's jobs, on one thread, for the benchmark in `benchmarks/` to time.
//!
//! ```text
//! benchmarked single|batch LANGUAGE LINES [--engine E] [--names FILE] [--gapp FILE]
//! benchmarked train|adapt LANGUAGE FILE MODEL
//! ```
//!
//! Tagging prints a line of JSON for each line of text, with the command's offsets and labels.

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::{env, fs};

use ngalan::learn::{Recipe, Training, starter};
use ngalan::{Document, Language, Offsets, Pipeline, Unit};
use ngalan_formats::{Labels, read_documents};
use serde::Serialize;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Serialize)]
struct Answer<'a> {
    entities: Vec<Found<'a>>,
}

#[derive(Serialize)]
struct Found<'a> {
    start: usize,
    end: usize,
    label: &'a str,
}

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match Vec::from_iter(arguments.iter().map(String::as_str)).as_slice() {
        [job @ ("single" | "batch"), language, lines, options @ ..] => {
            let pipeline = pipeline(language.parse()?, options)?;
            let text = fs::read_to_string(lines)?;
            let documents = match *job {
                "single" => text.lines().map(|line| pipeline.tag(line)).collect(),
                _ => pipeline.worker().tag_texts(text.lines()),
            };
            print(&documents?)
        }
        [job @ ("train" | "adapt"), language, file, output] => {
            let mut training = training()?;
            match *job {
                "train" => training.add_corpus(
                    language.parse()?,
                    read_documents(file, &Labels::Require.into())?,
                    1.0,
                )?,
                _ => training
                    .add_text(language.parse()?, read_documents(file, &Labels::Ignore.into())?)?,
            }
            let model = training.run(|_, _: &_| ControlFlow::Continue(()))?;
            Ok(fs::write(output, model.to_bytes())?)
        }
        _ => Err("the calls are listed at the top of benchmarked.rs".into()),
    }
}

fn pipeline(language: Language, options: &[&str]) -> Result<Pipeline> {
    let mut builder = Pipeline::builder(language);
    for option in options.chunks(2) {
        builder = match *option {
            ["--engine", engine] => builder.engine(engine.parse()?),
            ["--names", file] => builder.names(file),
            ["--gapp", file] => builder.gate_application(file, Vec::new()),
            _ => return Err(format!("{option:?} is no option with its value").into()),
        };
    }
    Ok(builder.build()?)
}

fn training() -> Result<Training> {
    let start = starter()?;
    let mut recipe = Recipe::continuing(&start);
    recipe.settings.threads = 1;
    Ok(Training::new(recipe).starting_from(start))
}

fn print(documents: &[Document]) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for document in documents {
        let mut offsets = Offsets::new(&document.text, Unit::CodePoint);
        let entities = document.entities.iter().map(|entity| {
            let (start, end) = offsets.range_of(entity.span);
            Found { start, end, label: &entity.label }
        });
        serde_json::to_writer(&mut out, &Answer { entities: entities.collect() })?;
        writeln!(out)?;
    }
    Ok(out.flush()?)
}
