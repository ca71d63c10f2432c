use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use ngalan_formats::score::{self, Counts, Interval, Scores};
use ngalan_formats::{Harmless, Labels, ReadOptions, Record};
use serde::Serialize;

use crate::arguments::{InputArguments, Inputs};
use crate::output::{self, note};

/// Score predicted names against gold ones, as conlleval does
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The right answers: a file or folder in any format that holds labels
    gold: PathBuf,
    /// The predictions for the same text, or - for standard input
    predicted: PathBuf,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    /// Also write a page that shows each difference in its context
    #[arg(long, value_name = "FILE.html")]
    differences: Option<PathBuf>,
    /// The seed of the bootstrap that gives the intervals
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    input: InputArguments,
    /// The annotation set of a GATE document that holds the gold names
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    gold_set: Option<String>,
    /// The annotation set that holds the predictions
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    predicted_set: Option<String>,
}

const EXAMPLES: &str = "\
Examples:
  ngalan eval test.conll predicted.conll
  ngalan tag test.conll --lang swa | ngalan eval test.conll - --differences errors.html
  ngalan eval brat/ predicted.jsonl --json";

/// With fewer gold names than this, each one moves a score by a point or more.
const FEW_NAMES: usize = 100;

/// The figures for one label, or for all.
#[derive(Serialize)]
struct Figures {
    #[serde(flatten)]
    strict: Scores,
    f1_interval: [f64; 2],
    #[serde(flatten)]
    counts: Counts,
    missing: usize,
    spurious: usize,
    average: Scores,
    lenient: Scores,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    overall: Figures,
    labels: BTreeMap<&'a str, Figures>,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let gold = self.read(&self.gold, &self.gold_set)?;
        let predicted = self.read(&self.predicted, &self.predicted_set)?;
        let evaluation = score::evaluate_records(&gold, &predicted)?;
        if let Some(path) = &self.differences {
            output::write_to(Some(path), |out| {
                Ok(score::write_differences(out, &evaluation, &gold, &predicted)?)
            })?;
        }
        let intervals = evaluation.intervals(self.seed);
        let by_label = evaluation.by_label().into_iter();
        let report = Report {
            overall: Figures::new(evaluation.overall(), intervals.overall),
            labels: by_label
                .map(|(label, counts)| (label, Figures::new(counts, intervals.by_label[label])))
                .collect(),
        };
        output::write_to(None, |out| {
            if self.json {
                writeln!(out, "{}", serde_json::to_string(&report)?)
            } else {
                report.write(out)
            }?;
            Ok(())
        })?;
        report.warn();
        Ok(())
    }

    fn read(&self, path: &PathBuf, set: &Option<String>) -> Result<Vec<Record>> {
        let options =
            ReadOptions { annotation_set: set.clone(), ..self.input.options(Labels::Require) };
        let mut records = Vec::new();
        for batch in Inputs::open(std::slice::from_ref(path), options)?.batches() {
            batch?.parse(&mut records)?;
        }
        ensure!(
            !records.is_empty(),
            "{}: it is empty, so there is nothing to score",
            path.display()
        );
        Ok(records)
    }
}

impl Figures {
    fn new(counts: Counts, Interval { low, high }: Interval) -> Self {
        Self {
            strict: counts.strict(),
            f1_interval: [low, high],
            counts,
            missing: counts.missing(),
            spurious: counts.spurious(),
            average: counts.average(),
            lenient: counts.lenient(),
        }
    }
}

impl Report<'_> {
    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let rows =
            self.labels.iter().map(|(label, figures)| (Harmless(label).to_string(), figures));
        let rows: Vec<_> = rows.chain([("all".to_owned(), &self.overall)]).collect();
        let width = rows
            .iter()
            .map(|(label, _)| label.chars().count())
            .fold("label".len(), usize::max)
            .min(40);

        writeln!(
            out,
            "{:width$}  precision  recall      F1  95% interval    gold  predicted",
            "label"
        )?;
        for (label, Figures { strict, f1_interval: [low, high], counts, .. }) in &rows {
            let (Scores { precision, recall, f1 }, Counts { gold, predicted, .. }) =
                (strict, counts);
            write!(out, "{label:width$}  {precision:9.2}  {recall:6.2}  {f1:6.2}")?;
            writeln!(out, "  {:>12}  {gold:6}  {predicted:9}", format!("{low:.1}-{high:.1}"))?;
        }
        writeln!(
            out,
            "\n{:width$}  correct  partial  missing  spurious  average F1  lenient F1",
            "label"
        )?;
        for (label, Figures { counts, missing, spurious, average, lenient, .. }) in &rows {
            write!(out, "{label:width$}  {:7}  {:7}  {missing:7}", counts.correct, counts.partial)?;
            writeln!(out, "  {spurious:8}  {:10.2}  {:10.2}", average.f1, lenient.f1)?;
        }
        Ok(())
    }

    /// Says what makes the figures easy to misread.
    fn warn(&self) {
        let names = self.overall.counts.gold;
        if names < FEW_NAMES {
            note(format_args!("the gold data has few names ({names}), so the scores are rough"));
        }
        let strays = self.labels.iter().filter(|(_, figures)| figures.counts.gold == 0);
        let strays = Vec::from_iter(strays.map(|(&label, _)| label)).join(", ");
        if !strays.is_empty() {
            note(format_args!(
                "the gold data has no {}, so those predictions count as wrong",
                Harmless(&strays)
            ));
        }
    }
}
