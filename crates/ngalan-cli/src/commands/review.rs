use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use ngalan_scan::{Order, Review};

/// Write a page of questions about a scan, for a speaker to answer offline
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The folder that `scan` wrote
    folder: PathBuf,
    /// About how long the questions should take
    #[arg(long, default_value_t = 60, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=6000))]
    minutes: u32,
    /// For someone who does not speak the language: only cards, with Latin letters under each word
    #[arg(long)]
    non_speaker: bool,
    /// Ask at random, not the most useful first
    #[arg(long)]
    random: bool,
    /// The page to write [default: FOLDER/review.html]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

const EXAMPLES: &str = "\
The page is one file, and works on a phone with no network. It ends with a download of the answers:
put that file beside the text, and scan again.

Examples:
  ngalan review crisis/
  ngalan review crisis/ --non-speaker --minutes 15 -o quick.html";

impl Arguments {
    pub fn run(self) -> Result<()> {
        let page = self.output.unwrap_or_else(|| self.folder.join("review.html"));
        let review = Review {
            folder: self.folder,
            minutes: self.minutes,
            is_speaker: !self.non_speaker,
            order: if self.random { Order::Random } else { Order::Useful },
        };
        let summary = review.write(&page)?;
        Ok(writeln!(io::stdout(), "Wrote {}.\n{summary}", page.display())?)
    }
}
