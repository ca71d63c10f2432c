//! An experiment's results, as tables and a chart.

mod chart;
mod tables;

use super::corpus::{count_of, names};
use super::trial::{Score, Trial};
use super::vectors::Alignments;
use super::{Column, Experiment, Warning};

/// The results of an [`Experiment`].
#[derive(Clone, Debug)]
pub struct Report {
    title: String,
    description: Option<String>,
    /// What the target was, in a sentence.
    scope: String,
    headings: Vec<Heading>,
    rows: Vec<Row>,
    alignments: Alignments,
    warnings: Vec<Warning>,
}

#[derive(Clone, Debug)]
struct Heading {
    text: String,
    /// The name of the corpus that is scored.
    tested: String,
    share: f64,
    /// The target's sentences that are trained on. `None` if a source is scored.
    sentences: Option<usize>,
}

#[derive(Clone, Debug)]
struct Row {
    name: String,
    /// One for each heading.
    cells: Vec<Cell>,
}

#[derive(Clone, Debug)]
struct Cell {
    /// By seed. None where a system has nothing to learn from.
    scores: Vec<(u64, Score)>,
    published: Option<f64>,
}

/// A finished trial.
pub(super) struct Run {
    row: usize,
    column: Column,
    seed: u64,
    score: Score,
}

impl Run {
    pub fn new(trial: &Trial<'_>, score: Score) -> Self {
        Self { row: trial.row, column: trial.column, seed: trial.seed, score }
    }
}

impl Report {
    pub(super) fn new(experiment: &Experiment, mut runs: Vec<Run>, alignments: Alignments) -> Self {
        let Experiment { plan, systems, target, sources, .. } = experiment;
        let columns = plan.columns();
        let headings = columns.iter().map(|&column| {
            let (tested, share) = match column {
                Column::Source(index) => (&sources[index], None),
                Column::Share(share) => (target, Some(share)),
            };
            Heading {
                text: experiment.heading(column),
                tested: tested.name.clone(),
                share: share.unwrap_or(0.0),
                sentences: share.map(|share| count_of(share, target.train.len())),
            }
        });
        runs.sort_by_key(|run| (run.row, run.seed));
        // Every system has a trial, so the groups are the rows.
        let rows =
            systems.iter().zip(runs.chunk_by(|a, b| a.row == b.row)).map(|(system, runs)| {
                let cells = columns.iter().enumerate().map(|(index, &column)| {
                    let runs = runs.iter().filter(|run| run.column == column);
                    Cell {
                        scores: runs.map(|run| (run.seed, run.score)).collect(),
                        published: system.published.get(index).copied().filter(|f1| f1.is_finite()),
                    }
                });
                Row { name: system.name.clone(), cells: cells.collect() }
            });
        let stem = || plan.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Self {
            title: plan.title.clone().unwrap_or_else(stem),
            description: plan.description.clone(),
            scope: format!(
                "The target, {}, has {} training sentences, and {} test sentences with {} names.",
                target.name,
                target.train.len(),
                target.test.len(),
                names(&target.test).count(),
            ),
            headings: headings.collect(),
            rows: rows.collect(),
            alignments,
            warnings: experiment.warnings(),
        }
    }
}

impl Cell {
    /// Each figure's mean over the seeds.
    fn mean(&self) -> Option<Score> {
        let mean = |figure: fn(&Score) -> f64| {
            self.scores.iter().map(|(_, score)| figure(score)).sum::<f64>()
                / self.scores.len() as f64
        };
        (!self.scores.is_empty()).then(|| Score {
            precision: mean(|score| score.precision),
            recall: mean(|score| score.recall),
            f1: mean(|score| score.f1),
            low: mean(|score| score.low),
            high: mean(|score| score.high),
        })
    }

    /// The sample standard deviation of F1 over the seeds, if there are several.
    fn deviation(&self) -> Option<f64> {
        let mean = self.mean()?.f1;
        let squares: f64 = self.scores.iter().map(|(_, score)| (score.f1 - mean).powi(2)).sum();
        (self.scores.len() > 1).then(|| (squares / (self.scores.len() - 1) as f64).sqrt())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report() -> Report {
        let score = |f1| Score { precision: f1, recall: f1, f1, low: f1 - 2.0, high: f1 + 3.0 };
        let heading = |text: &str, share, sentences| Heading {
            text: text.into(),
            tested: "tur".into(),
            share,
            sentences: Some(sentences),
        };
        let cells = vec![
            Cell { scores: vec![], published: None },
            Cell {
                scores: vec![(1, score(50.0)), (2, score(54.0)), (3, score(58.0))],
                published: Some(61.11),
            },
        ];
        Report {
            title: "A & B".into(),
            description: None,
            scope: String::new(),
            headings: vec![heading("0%", 0.0, 0), heading("100%", 1.0, 80)],
            rows: vec![Row { name: "+ <b>, a|b".into(), cells }],
            alignments: Alignments::new(),
            warnings: Vec::new(),
        }
    }

    #[test]
    fn a_cell_shows_mean_deviation_interval_and_published_figure() {
        let markdown = report().markdown();
        assert!(markdown.contains("| – | 54.0 ± 4.0 [52.0, 57.0] |"), "{markdown}");
        assert!(markdown.contains("| *published* | – | *61.11* |"), "{markdown}");
        let row = "tur,1,80,3,54.00,54.00,54.00,52.00,57.00,4.00,61.11\n";
        assert!(report().csv().ends_with(row), "{}", report().csv());
        assert_eq!(report().runs_csv().lines().count(), 4);
    }

    #[test]
    fn names_stay_text() {
        assert!(report().markdown().contains(r"| + \<b\>, a\|b |"));
        assert!(report().csv().contains("\n\"'+ <b>, a|b\","));
        let chart = report().svg().unwrap();
        assert!(chart.contains("A &amp; B") && chart.contains("&lt;b&gt;"));
    }
}
