//! Markdown for people, CSV for programs.

use super::{Cell, Heading, Report, Row};
use crate::experiment::trial::Score;

const NOTHING: &str = "–";

const KEY: &str = "A cell is F1: the mean over seeds, ± their standard deviation if there are \
several, and in brackets the 95% bootstrap interval over test sentences, averaged over seeds.";

const CSV_HEADER: &str = "system,tested_on,share,target_sentences";

impl Report {
    /// A page with the table, how to read it, and the warnings.
    pub fn markdown(&self) -> String {
        let mut parts = vec![format!("# {}", escaped(&self.title))];
        parts.extend(self.description.iter().map(|text| text.trim().to_owned()));
        parts.push(self.table());
        parts.push(format!("{KEY} {}", escaped(&self.scope)));
        let alignments = self.alignments.iter().map(|(code, how)| format!("{code}: {how}"));
        let warnings = self.warnings.iter().map(ToString::to_string);
        for (heading, items) in
            [("Aligned vectors", Vec::from_iter(alignments)), ("Warnings", warnings.collect())]
        {
            if !items.is_empty() {
                let items = Vec::from_iter(items.iter().map(|item| format!("- {item}")));
                parts.push(format!("## {heading}\n\n{}", items.join("\n")));
            }
        }
        parts.join("\n\n") + "\n"
    }

    fn table(&self) -> String {
        let line = |first: &str, rest: Vec<String>| format!("| {first} | {} |", rest.join(" | "));
        let mut lines = vec![
            line("system", self.headings.iter().map(heading).collect()),
            line("---", vec!["---".to_owned(); self.headings.len()]),
        ];
        for Row { name, cells } in &self.rows {
            lines.push(line(&escaped(name), cells.iter().map(summary).collect()));
            if cells.iter().any(|cell| cell.published.is_some()) {
                let figure =
                    |cell: &Cell| cell.published.map_or(NOTHING.into(), |f1| format!("*{f1}*"));
                lines.push(line("*published*", cells.iter().map(figure).collect()));
            }
        }
        lines.join("\n")
    }

    /// A row for each cell of the table, with means over the seeds.
    pub fn csv(&self) -> String {
        let mut csv =
            format!("{CSV_HEADER},seeds,precision,recall,f1,low,high,deviation,published\n");
        for (place, cell) in self.cells() {
            let Some(mean) = cell.mean() else { continue };
            let [deviation, published] = [cell.deviation(), cell.published]
                .map(|figure| figure.map_or(String::new(), |figure| format!("{figure:.2}")));
            let seeds = cell.scores.len();
            csv += &format!("{place},{seeds},{},{deviation},{published}\n", figures(mean));
        }
        csv
    }

    /// A row for each cell and seed.
    pub fn runs_csv(&self) -> String {
        let mut csv = format!("{CSV_HEADER},seed,precision,recall,f1,low,high\n");
        for (place, cell) in self.cells() {
            for &(seed, score) in &cell.scores {
                csv += &format!("{place},{seed},{}\n", figures(score));
            }
        }
        csv
    }

    /// Each cell, with its fields for [`CSV_HEADER`].
    fn cells(&self) -> impl Iterator<Item = (String, &Cell)> {
        self.rows.iter().flat_map(|row| {
            self.headings.iter().zip(&row.cells).map(|(heading, cell)| {
                let (name, tested) = (field(&row.name), field(&heading.tested));
                let sentences = heading.sentences.unwrap_or(0);
                (format!("{name},{tested},{},{sentences}", heading.share), cell)
            })
        })
    }
}

fn heading(heading: &Heading) -> String {
    match heading.sentences {
        Some(count @ 1..) => format!("{} ({count} sentences)", heading.text),
        _ => escaped(&heading.text),
    }
}

fn summary(cell: &Cell) -> String {
    let Some(Score { f1, low, high, .. }) = cell.mean() else { return NOTHING.into() };
    let deviation =
        cell.deviation().map_or(String::new(), |deviation| format!(" ± {deviation:.1}"));
    format!("{f1:.1}{deviation} [{low:.1}, {high:.1}]")
}

fn figures(Score { precision, recall, f1, low, high }: Score) -> String {
    format!("{precision:.2},{recall:.2},{f1:.2},{low:.2},{high:.2}")
}

/// Text that Markdown shows as it is, on one line.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if r"\`*[]<>|".contains(character) {
            escaped.push('\\');
        }
        escaped.push(if character.is_control() { ' ' } else { character });
    }
    escaped
}

/// A CSV field that a spreadsheet will not take for a formula, as it would `+ attention`.
fn field(text: &str) -> String {
    let guard = if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
    if text.contains([',', '"', '\n', '\r']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}
