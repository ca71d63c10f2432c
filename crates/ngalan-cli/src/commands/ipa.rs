use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use ngalan_formats::{Encoding, Format, ReadOptions};
use ngalan_sound::{FEATURE_NAMES, Gap, Transcriber, TranscriberWorker, readable_latin};
use ngalan_text::{CharClass, Document, Language, Tokenizer};

use crate::arguments::Inputs;
use crate::output::{self, note};

/// Convert spelling to IPA, line by line
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Text files [default: standard input]
    files: Vec<PathBuf>,
    /// The language, such as am, amh or uzb-Cyrl
    #[arg(short, long, required_unless_present_any = ["table", "list"])]
    lang: Option<Language>,
    /// Your own table, in Epitran's formats: the path of its CSV map
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// Write a row for each segment, with its word and articulatory features
    #[arg(long)]
    features: bool,
    /// Write readable Latin letters instead of IPA
    #[arg(long, conflicts_with_all = ["features", "table"])]
    latin: bool,
    /// Trust the spaces: do not cut Thai, Chinese and other unspaced text into words
    #[arg(long)]
    no_split: bool,
    /// List the tables that are built in
    #[arg(long, exclusive = true)]
    list: bool,
    /// The encoding of the text, if not UTF-8 (windows-1252, windows-1256, koi8-r, ...)
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// Write to this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  echo 'Addis Ababa አዲስ አበባ' | ngalan ipa --lang amh
  ngalan ipa words.txt --table my-tables/ceb-Latn.csv
  ngalan ipa names.txt --lang uig --latin";

/// Stands for a word whose letters are all silent, so that words keep their places.
const SILENCE: &str = "∅";
const GAPS_SHOWN: usize = 20;

impl Arguments {
    pub fn run(self) -> Result<()> {
        if self.list {
            return output::write_to(None, list_tables);
        }
        let language = self.lang.unwrap_or(Language::UNDETERMINED);
        let transcriber = match (&self.table, self.lang) {
            (Some(path), None) => Transcriber::load(path)?,
            (Some(path), Some(_)) => Transcriber::load(path)?.with_language(language),
            (None, _) => {
                if !Transcriber::shipped_tables().any(|(code, _)| code == language.code()) {
                    let name = language.name();
                    note(format_args!(
                        "{name} has no sound table, so each script's default is used"
                    ));
                }
                Transcriber::for_language(language)
            }
        };
        let mut converter = Converter { arguments: &self, language, worker: transcriber.worker() };
        output::write_to(self.output.as_deref(), |out| {
            if self.features {
                writeln!(out, "word\tsegment\t{}", FEATURE_NAMES.join("\t"))?;
            }
            converter.convert_files(out)
        })?;
        report(&converter.worker.gaps());
        Ok(())
    }
}

fn list_tables(out: &mut (dyn Write + Send)) -> Result<()> {
    for (code, script) in Transcriber::shipped_tables() {
        let language: Language = code.parse()?;
        let name = if language == Language::UNDETERMINED { "(default)" } else { language.name() };
        writeln!(out, "{code}-{script}\t{name}")?;
    }
    Ok(())
}

struct Converter<'a> {
    arguments: &'a Arguments,
    language: Language,
    worker: TranscriberWorker,
}

impl Converter<'_> {
    fn convert_files(&mut self, out: &mut dyn Write) -> Result<()> {
        let Arguments { files, encoding, .. } = self.arguments;
        let format = Some(Format::Lines);
        let options = ReadOptions { format, encoding: *encoding, ..ReadOptions::default() };
        let (mut lines, mut converted) = (Vec::new(), String::new());
        for batch in Inputs::open(files, options)?.batches() {
            batch?.parse(&mut lines)?;
            for line in lines.drain(..) {
                converted.clear();
                self.convert_line(&line.document.text, &mut converted);
                out.write_all(converted.as_bytes())?;
            }
            // Whoever types a line, or sends one down a pipe, is waiting for its answer.
            out.flush()?;
        }
        Ok(())
    }

    fn convert_line(&mut self, line: &str, converted: &mut String) {
        for chunk in line.split_whitespace() {
            let is_unspaced = |c| CharClass::of(c).contains(CharClass::UNSPACED);
            if !self.arguments.no_split && !chunk.is_ascii() && chunk.contains(is_unspaced) {
                let mut document = Document::new(chunk);
                Tokenizer::for_language(self.language).tokenize(&mut document);
                for &token in &document.tokens {
                    self.convert_word(document.slice(token), converted);
                }
            } else {
                self.convert_word(chunk, converted);
            }
        }
        if !self.arguments.features {
            converted.push('\n');
        }
    }

    fn convert_word(&mut self, word: &str, converted: &mut String) {
        if self.arguments.features {
            for segment in self.worker.segments(word) {
                let values = segment.features().map(|value| value.to_string()).join("\t");
                converted.push_str(&format!("{word}\t{segment}\t{values}\n"));
            }
            return;
        }
        if !converted.is_empty() {
            converted.push(' ');
        }
        if self.arguments.latin {
            converted.push_str(&readable_latin(word, self.language));
        } else {
            let ipa = self.worker.ipa(word);
            converted.push_str(if ipa.is_empty() { SILENCE } else { ipa });
        }
    }
}

fn report(gaps: &[Gap]) {
    for (guessed, heading) in [
        (true, "letters not in the table, whose sound was guessed"),
        (false, "letters with no sound, left as they are"),
    ] {
        let gaps: Vec<_> = gaps.iter().filter(|gap| gap.guessed == guessed).collect();
        let mut shown: Vec<_> = gaps.iter().take(GAPS_SHOWN).map(|gap| gap.to_string()).collect();
        if gaps.len() > GAPS_SHOWN {
            shown.push(format!("and {} more", gaps.len() - GAPS_SHOWN));
        }
        if !shown.is_empty() {
            note(format_args!("{heading}: {}", shown.join(", ")));
        }
    }
}
