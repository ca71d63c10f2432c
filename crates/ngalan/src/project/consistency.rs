//! Corrects each span from the others: a translator writes a name the same way each time.

use std::ops::Range;

use foldhash::{HashMap, HashSet};
use ngalan_text::Case;

use super::bitext::{Bitext, Role};
use super::evidence::LineEvidence;
use super::spans::Placement;
use super::text::overlap;

/// The votes that a rendering needs before it is looked for. One mention casts at most one.
const MIN_VOTES: f32 = 1.1;

/// How much of its coverage a span may give up to agree with the others.
const COVERAGE_SLACK: f32 = 0.15;

/// The share of a word's occurrences that must stand before a date for it to introduce dates.
const INTRODUCING_SHARE: f32 = 0.15;

/// The share of a rendering's occurrences that a neighbour must share to be part of it.
const COMPANION_SHARE: f32 = 0.7;

/// A common word is no function word if spans hold this share of its occurrences.
const DEVOTED_SHARE: f32 = 0.2;

/// A mention that was translated rather than spelt out.
struct Translated {
    line: usize,
    index: usize,
    span: Range<usize>,
}

/// The translated mentions, grouped by their role and the stems of their span, in the text's order.
fn renderings(
    bitext: &Bitext,
    evidence: &[LineEvidence],
    placements: &[Vec<Placement>],
) -> Vec<Vec<Translated>> {
    let mut groups = HashMap::<_, Vec<_>>::default();
    for (line, placements) in placements.iter().enumerate() {
        for (index, placement) in placements.iter().enumerate() {
            let Some(span) = placement.tokens.clone() else { continue };
            let (mention, own) = (&bitext.mentions[line][index], &evidence[line].mentions[index]);
            if span.clone().filter(|&j| own.support[j].heard).count() < own.words.len() {
                let stems = bitext.target.stems_of(line, span.clone());
                groups.entry((mention.role, stems)).or_default().push(Translated {
                    line,
                    index,
                    span,
                });
            }
        }
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|group| (group[0].line, group[0].index));
    groups
}

/// Extends a rendering over words that nearly always stand beside it and translate nothing else.
///
/// An aligner finds a word for each of the source's, and `Supreme Court` may take four.
pub fn complete_phrases(
    bitext: &Bitext,
    evidence: &[LineEvidence],
    placements: &mut [Vec<Placement>],
) {
    let target = &bitext.target;
    let mut in_spans = vec![0; target.stems.len()];
    for (line, placements) in placements.iter().enumerate() {
        for span in placements.iter().filter_map(|placement| placement.tokens.clone()) {
            target.stems_of(line, span).into_iter().for_each(|stem| in_spans[stem as usize] += 1);
        }
    }
    for mut group in
        renderings(bitext, evidence, placements).into_iter().filter(|group| group.len() >= 3)
    {
        // One word, or a word beyond a connector; before the span, or after.
        for (before, after) in [(1, 0), (0, 1), (2, 0), (0, 2)] {
            let addition = |Translated { line, index, span }: &Translated| {
                let added = match before {
                    0 => span.end..span.end + after,
                    _ => span.start.checked_sub(before)?..span.start,
                };
                let tokens = target.lines[*line].get(added.clone())?;
                let outer = if before == 0 { added.end - 1 } else { added.start };
                let (token, placements) = (target.lines[*line][outer], &placements[*line]);
                // `this week` may end in a function word; a name does not.
                let phrase = !placements[*index].capitalised
                    && after == 1
                    && bitext.mentions[*line][*index].tokens.len() > 1;
                // `United` may be as common as a function word, but is usually part of a name.
                let devoted = in_spans[target.word(token).stem as usize] as f32
                    > DEVOTED_SHARE * target.count(token) as f32;
                let fits = (phrase || devoted || !target.is_function_word(token))
                    && !evidence[*line].ordinary[outer].is_sure()
                    && !tokens.iter().any(|&token| target.word(token).is_punctuation())
                    && !added.clone().any(|j| placements.iter().any(|other| other.holds(j)));
                fits.then(|| target.stems_of(*line, added))
            };
            let additions: Vec<_> = group.iter().map(addition).collect();
            let mut counts = HashMap::<_, usize>::default();
            additions.iter().flatten().for_each(|stems| *counts.entry(stems).or_default() += 1);
            let size = group.len() as f32;
            for (mention, addition) in group.iter_mut().zip(&additions) {
                let Some(count @ 3..) = addition.as_ref().map(|stems| counts[stems]) else {
                    continue;
                };
                let wider = mention.span.start - before..mention.span.end + after;
                let placement = &mut placements[mention.line][mention.index];
                if count as f32 >= COMPANION_SHARE * size {
                    placement.tokens = Some(wider.clone());
                    mention.span = wider;
                } else if count as f32 >= COMPANION_SHARE * size / 2.0 {
                    placement.doubt(wider);
                }
            }
        }
    }
}

/// Takes back spans that are a piece of the name, or an adjective made from it.
///
/// Such a span is more often a name of another kind (`Europe` for `EU`), is one small word where
/// names have capitals, or translates a dropped mention and otherwise only a name that stands
/// before a noun (`American` for `U.S. troops`).
pub fn withdraw_impostors(
    bitext: &Bitext,
    evidence: &[LineEvidence],
    placements: &mut [Vec<Placement>],
) {
    let Bitext { source, target, mentions, .. } = bitext;
    let forms = |line: usize, span: Range<usize>| -> Vec<u32> {
        target.lines[line][span].iter().map(|&token| target.word(token).form).collect()
    };
    let mut votes = HashMap::<_, HashMap<Role, u32>>::default();
    let mut standing_alone = HashMap::<_, u32>::default();
    for (line, placements) in placements.iter_mut().enumerate() {
        for (mention, placement) in mentions[line].iter().zip(placements) {
            let Some(span) = placement.tokens.clone() else { continue };
            let small = target.word(target.lines[line][span.start]).shape.case == Case::Lower;
            if mention.role != Role::Dropped && placement.capitalised && small && span.len() == 1 {
                placement.withdraw();
            }
            let next = source.lines[line].get(mention.tokens.end);
            let alone = next.is_none_or(|&next| {
                source.is_function_word(next) || source.word(next).is_punctuation()
            });
            *standing_alone.entry((forms(line, span.clone()), mention.role)).or_default() +=
                u32::from(alone);
            *votes.entry(forms(line, span)).or_default().entry(mention.role).or_default() += 1;
        }
    }
    for Translated { line, index, span } in
        renderings(bitext, evidence, placements).into_iter().flatten()
    {
        let role @ Role::Labelled(_) = mentions[line][index].role else { continue };
        let (votes, alone) =
            (&votes[&forms(line, span.clone())], standing_alone[&(forms(line, span), role)]);
        let outvotes = |(&other, &count): (&Role, &u32)| match other {
            Role::Labelled(_) => count > votes[&role],
            Role::Dropped => count > 1 && 4 * alone < votes[&role],
            Role::Unknown => false,
        };
        if votes.iter().any(outvotes) {
            placements[line][index].withdraw();
        }
    }
}

/// Moves a span to its name's usual rendering where the line has that, and finds missing spans so.
pub fn follow_usual_renderings(
    bitext: &Bitext,
    evidence: &[LineEvidence],
    placements: &mut [Vec<Placement>],
) {
    let lines = bitext.target.lines.iter().enumerate();
    let stems: Vec<_> =
        lines.map(|(line, tokens)| bitext.target.stems_of(line, 0..tokens.len())).collect();
    let mut votes = HashMap::<(u32, &[u32]), f32>::default();
    let mut longest = HashMap::<u32, usize>::default();
    for ((mentions, placements), stems) in bitext.mentions.iter().zip(&*placements).zip(&stems) {
        for (mention, placement) in mentions.iter().zip(placements) {
            if let Some(tokens) = placement.tokens.clone() {
                let length = longest.entry(mention.name).or_default();
                *length = tokens.len().max(*length);
                *votes.entry((mention.name, &stems[tokens])).or_default() +=
                    placement.coverage.powi(2);
            }
        }
    }

    for (line, (placements, stems)) in placements.iter_mut().zip(&stems).enumerate() {
        for (index, mention) in bitext.mentions[line].iter().enumerate() {
            let (current, own) = (&placements[index], &evidence[line].mentions[index]);
            let votes_for = |span: &Range<usize>| {
                votes.get(&(mention.name, &stems[span.clone()])).copied().unwrap_or(0.0)
            };
            let improves = |span: &Range<usize>| match &current.tokens {
                Some(tokens) => {
                    overlap(span, tokens)
                        && votes_for(span) > votes_for(tokens)
                        && own.coverage(span.clone()) > current.coverage - COVERAGE_SLACK
                        && tokens.clone().all(|j| span.contains(&j) || !own.support[j].heard)
                }
                None => span.clone().any(|j| current.belonging[j] > 0.1),
            };
            let is_free = |span: &Range<usize>| {
                let others = placements.iter().enumerate().filter(|&(other, _)| other != index);
                !others
                    .filter_map(|(_, other)| other.tokens.as_ref())
                    .any(|other| overlap(span, other))
            };
            let best = (1..=longest.get(&mention.name).copied().unwrap_or(0))
                .flat_map(|length| (length..=stems.len()).map(move |end| end - length..end))
                .filter(|span| votes_for(span) >= MIN_VOTES && improves(span) && is_free(span))
                .max_by(|a, b| votes_for(a).total_cmp(&votes_for(b)));
            if let Some(span) = best {
                placements[index].coverage = own.coverage(span.clone());
                placements[index].tokens = Some(span);
            }
        }
    }
}

/// Extends dates over the noun that introduces them: Hausa `ranar Asabar`, "day Saturday".
///
/// It often stands before a date, and unlike a preposition it elsewhere translates a word of one.
pub fn include_date_nouns(
    bitext: &Bitext,
    evidence: &[LineEvidence],
    placements: &mut [Vec<Placement>],
) {
    let Some(date) = bitext.labels.get("DATE").map(Role::Labelled) else { return };
    let Bitext { source, target, mentions, .. } = bitext;
    let stem_at = |line: usize, j: usize| target.word(target.lines[line][j]).stem;
    let mut date_words = HashSet::default();
    let mut introductions = HashMap::<u32, u32>::default();
    let mut dates = Vec::new();
    for (line, mentions) in mentions.iter().enumerate() {
        for (index, mention) in mentions.iter().enumerate().filter(|(_, m)| m.role == date) {
            let tokens = source.lines[line][mention.tokens.clone()].iter();
            let nouns =
                tokens.filter(|&&t| !source.is_function_word(t) && !source.word(t).has_capital());
            date_words.extend(nouns.map(|&token| source.word(token).stem));
            if let Some(span) = placements[line][index].tokens.clone().filter(|span| span.start > 0)
            {
                *introductions.entry(stem_at(line, span.start - 1)).or_default() += 1;
                dates.push((line, index, span));
            }
        }
    }

    let mut translations = HashMap::<u32, u32>::default();
    for (line, evidence) in evidence.iter().enumerate() {
        for (&token, translation) in source.lines[line].iter().zip(&evidence.translations) {
            if let Some(j) = translation.filter(|_| date_words.contains(&source.word(token).stem)) {
                *translations.entry(stem_at(line, j)).or_default() += 1;
            }
        }
    }

    for (line, index, span) in dates {
        let before = span.start - 1;
        let (token, stem) = (target.lines[line][before], stem_at(line, before));
        let count = target.count(token) as f32;
        let introduces = introductions[&stem] as f32 >= (INTRODUCING_SHARE * count).max(3.0);
        let taken = placements[line].iter().any(|other| other.holds(before));
        if introduces && !taken && !target.word(token).is_punctuation() {
            let placement = &mut placements[line][index];
            if translations.get(&stem).is_some_and(|&seen| seen as f32 >= (0.04 * count).max(2.0)) {
                placement.tokens = Some(before..span.end);
            } else {
                placement.doubt(before..span.start);
            }
        }
    }
}
