//! A page that shows each difference in its context.

use std::io::{self, Write};

use super::evaluation::{Mention, overlaps};
use super::{Counts, Evaluation};
use crate::markup::page;
use crate::{Escaped, Record};

/// The most bytes that are shown on each side of a name.
const CONTEXT_BYTES: usize = 120;

/// Writes the scores and every difference. The records are those that were evaluated.
pub fn write_differences(
    mut out: impl Write,
    evaluation: &Evaluation,
    gold: &[Record],
    predicted: &[Record],
) -> io::Result<()> {
    page::open(&mut out, "Differences")?;
    write_scores(&mut out, evaluation)?;
    for (kind, expected, found) in differences(evaluation) {
        let sides = [("Gold", gold, expected), ("Predicted", predicted, found)];
        let sides = Vec::from_iter(sides.into_iter().filter_map(|(side, records, mention)| {
            let (record, entity) = mention?.index;
            Some((side, &records[record], &records[record].document.entities[entity]))
        }));
        let (_, record, entity) = sides[0];
        let origin = record.origin_of(entity.span.range().start).to_string();
        writeln!(out, "<article>\n<h2><b>{kind}</b> · {}</h2>\n<dl>", Escaped(&origin))?;
        for (side, record, entity) in sides {
            let (text, span) = (&record.document.text, entity.span.range());
            let (before, after) = context(&text[..span.start], &text[span.end..]);
            write!(out, "<dt>{side}</dt><dd>")?;
            page::open_passage(&mut out, &text[span.start - before.len()..span.end + after.len()])?;
            write!(out, "{}", Escaped(before))?;
            page::mark(&mut out, &text[span], entity)?;
            writeln!(out, "{}</p></dd>", Escaped(after))?;
        }
        writeln!(out, "</dl>\n</article>")?;
    }
    page::close(&mut out)
}

/// Each difference in the order of the text, with one mention or both. A missing name and a
/// spurious one that overlap are shown together.
fn differences(evaluation: &Evaluation) -> Vec<(&'static str, Option<&Mention>, Option<&Mention>)> {
    let Evaluation { gold, predicted, .. } = evaluation;
    let mut is_shown = Vec::from_iter(predicted.iter().map(|mention| mention.partner.is_some()));
    let mut rivals = vec![None; gold.len()];
    overlaps(gold.iter().map(|mention| &mention.positions), predicted, |g, p| {
        if gold[g].partner.is_none() && rivals[g].is_none() && !is_shown[p] {
            (rivals[g], is_shown[p]) = (Some(&predicted[p]), true);
        }
    });
    let mut differences = Vec::new();
    for (expected, rival) in gold.iter().zip(rivals) {
        match (expected.partner.map(|p| &predicted[p]), rival) {
            (Some(found), _) if found.positions == expected.positions => {}
            (Some(found), _) => differences.push(("Partial", Some(expected), Some(found))),
            (None, Some(_)) => differences.push(("Wrong label", Some(expected), rival)),
            (None, None) => differences.push(("Missing", Some(expected), None)),
        }
    }
    let spurious = predicted.iter().zip(is_shown).filter(|&(_, is_shown)| !is_shown);
    differences.extend(spurious.map(|(found, _)| ("Spurious", None, Some(found))));
    differences.sort_by_key(|(_, expected, found)| {
        expected.or(*found).map(|mention| mention.positions.start)
    });
    differences
}

/// The whole words nearest to a name on its line.
fn context<'a>(before: &'a str, after: &'a str) -> (&'a str, &'a str) {
    let near = &before[before.ceil_char_boundary(before.len().saturating_sub(CONTEXT_BYTES))..];
    let cut = near
        .rsplit_once('\n')
        .or_else(|| near.split_once(' ').filter(|_| near.len() < before.len()));
    let before = cut.map_or(near, |(_, kept)| kept);
    let near = &after[..after.floor_char_boundary(CONTEXT_BYTES)];
    let cut = near
        .split_once(['\n', '\r'])
        .or_else(|| near.rsplit_once(' ').filter(|_| near.len() < after.len()));
    (before, cut.map_or(near, |(kept, _)| kept))
}

fn write_scores(out: &mut impl Write, evaluation: &Evaluation) -> io::Result<()> {
    write!(out, "<article class=\"scores\"><table>\n<tr><th>Label<th>Correct<th>Partial")?;
    write!(out, "<th>Missing<th>Spurious<th>Strict F1<th>Average F1<th>Lenient F1")?;
    for (label, counts) in evaluation.by_label().into_iter().chain([("All", evaluation.overall())])
    {
        let Counts { correct, partial, .. } = counts;
        write!(out, "\n<tr><th>{}<td>{correct}<td>{partial}", Escaped(label))?;
        write!(out, "<td>{}<td>{}", counts.missing(), counts.spurious())?;
        for scores in [counts.strict(), counts.average(), counts.lenient()] {
            write!(out, "<td>{:.1}", scores.f1)?;
        }
    }
    writeln!(out, "\n</table></article>")
}
