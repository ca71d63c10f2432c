use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ngalan_sound::{FEATURE_NAMES, Gap, Transcriber, TranscriberWorker, readable_latin};
use ngalan_text::{CharClass, Document, Language, Tokenizer};

use crate::output;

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
                    eprintln!("{name} has no sound table, so each script's default is used.");
                }
                Transcriber::for_language(language)
            }
        };
        let mut converter = Converter { arguments: &self, language, worker: transcriber.worker() };
        output::write_to(self.output.as_deref(), |out| {
            if self.features {
                writeln!(out, "word\tsegment\t{}", FEATURE_NAMES.join("\t"))?;
            }
            if self.files.is_empty() {
                converter.convert_file(Path::new("-"), out)?;
            }
            self.files.iter().try_for_each(|path| converter.convert_file(path, out))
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
    fn convert_file(&mut self, path: &Path, out: &mut dyn Write) -> Result<()> {
        let (name, source): (_, Box<dyn Read>) = if path == "-" {
            ("standard input".to_owned(), Box::new(io::stdin()))
        } else {
            let name = path.display().to_string();
            let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
            (name, Box::new(file))
        };
        let mut input = BufReader::with_capacity(1 << 16, source);
        let (mut bytes, mut converted) = (Vec::new(), String::new());
        for number in 1.. {
            // Whoever types a line, or sends one down a pipe, is waiting for its answer.
            if input.buffer().is_empty() {
                out.flush()?;
            }
            bytes.clear();
            let read = input.read_until(b'\n', &mut bytes);
            if read.with_context(|| format!("cannot read {name}"))? == 0 {
                break;
            }
            let line = str::from_utf8(&bytes).ok().with_context(|| {
                format!("{name}:{number}: the text is not UTF-8; save it as UTF-8")
            })?;
            let line = line.trim_start_matches('\u{FEFF}').trim_end_matches(['\r', '\n']);
            for line in line.split('\r') {
                converted.clear();
                self.convert_line(line, &mut converted);
                out.write_all(converted.as_bytes())?;
            }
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
        (true, "Letters not in the table, whose sound was guessed"),
        (false, "Letters with no sound, left as they are"),
    ] {
        let gaps: Vec<_> = gaps.iter().filter(|gap| gap.guessed == guessed).collect();
        let mut shown: Vec<_> = gaps.iter().take(GAPS_SHOWN).map(|gap| gap.to_string()).collect();
        if gaps.len() > GAPS_SHOWN {
            shown.push(format!("and {} more", gaps.len() - GAPS_SHOWN));
        }
        if !shown.is_empty() {
            eprintln!("{heading}: {}", shown.join(", "));
        }
    }
}
