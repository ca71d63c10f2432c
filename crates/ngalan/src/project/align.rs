//! Word alignment: both directions trained to agree (Liang et al. 2006), over stems.
//!
//! A few thousand lines are little data, and plain EM lets a rare word claim its whole line. So a
//! link is judged by the counts without its own, and only repetition, sound, the dictionary or
//! its neighbours can speak for it.

use foldhash::{HashMap, HashSet};
use ngalan_text::Case;

use super::bitext::Bitext;
use super::hmm::{Jumps, Lattice};
use super::stems::Stemmer;
use super::text::{Text, Token};

const ORDERLESS_PASSES: usize = 2;
const ORDERED_PASSES: usize = 3;

/// How readily a word takes a translation that it has not had before.
const NOVELTY: f32 = 4.0;

/// Counts well below this are mostly chance, and are shrunk.
const CHANCE_COUNT: f32 = 1.0;

/// The probability that the dictionary, or being spelt the same, gives a translation.
const LISTED_PROBABILITY: f32 = 0.3;

/// In a very short text every word looks common, and a listed translation would prove nothing.
const MIN_RARITY: f32 = 100.0;

/// How much less likely a link is between a capitalised word and a small one.
const CASE_MISMATCH: f32 = 0.3;

/// Echoes that score more are all equally sure.
const MAX_ECHO_SCORE: f32 = 11.0;

/// A source stem and a target stem that share a line.
struct Pair {
    count: f32,
    listed: bool,
}

/// The pair of a source token and a target token, and their share of its count.
#[derive(Clone, Copy)]
struct Cell {
    pair: u32,
    count: f32,
}

/// How one source token and one target token are related.
#[derive(Clone, Copy, Default)]
pub struct Link {
    /// The probability that the target token comes from the source token.
    pub from_source: f32,
    /// The probability that the source token comes from the target token.
    pub from_target: f32,
    /// Whether anything but position speaks for it.
    pub attested: bool,
}

impl Link {
    pub fn strength(self) -> f32 {
        0.6 * self.from_source + 0.4 * self.from_target
    }
}

/// One direction's counts of links for each generating stem, and its buffers for a line.
#[derive(Default)]
struct Direction {
    totals: Vec<f32>,
    moves: Jumps,
    ratios: Vec<f32>,
    links: Vec<f32>,
}

pub struct Aligner<'a> {
    bitext: &'a Bitext,
    pairs: Vec<Pair>,
    /// For each line, a row of target tokens for each source token.
    cells: Vec<Vec<Cell>>,
    jumps: [Jumps; 2],
    /// Source to target, and target to source.
    directions: [Direction; 2],
    lattice: Lattice,
}

impl<'a> Aligner<'a> {
    /// `listed` holds the pairs of source and target stems that a dictionary gives.
    pub fn train(bitext: &'a Bitext, listed: &HashSet<(u32, u32)>) -> Self {
        let mut aligner = Self::new(bitext, listed);
        for pass in 0..ORDERLESS_PASSES + ORDERED_PASSES {
            if pass == ORDERLESS_PASSES {
                aligner.jumps = [Jumps::NEARBY; 2];
            }
            for line in 0..aligner.cells.len() {
                aligner.infer(line);
                aligner.update(line);
            }
            let moves = aligner.directions.each_mut().map(|d| std::mem::take(&mut d.moves));
            if pass >= ORDERLESS_PASSES {
                aligner.jumps = moves.map(Jumps::normalised);
            }
        }
        aligner
    }

    /// Starts with every link of a line equally likely.
    fn new(bitext: &'a Bitext, listed: &HashSet<(u32, u32)>) -> Self {
        let Bitext { source, target, .. } = bitext;
        let twin = |stem: &str| {
            let by_chance = stem.len() < Stemmer::MIN_STEM && stem.chars().all(char::is_alphabetic);
            target.stems.get(stem).filter(|_| !by_chance)
        };
        let twins: Vec<_> = source.stems.words().map(twin).collect();
        let mut directions = [source, target]
            .map(|text| Direction { totals: vec![0.0; text.stems.len()], ..Direction::default() });
        let mut numbers = vec![HashMap::<u32, u32>::default(); source.stems.len()];
        let (mut pairs, mut cells) = (Vec::new(), Vec::new());
        for (source_line, target_line) in source.lines.iter().zip(&target.lines) {
            let count = 1.0 / source_line.len().max(target_line.len()) as f32;
            let mut line = Vec::with_capacity(source_line.len() * target_line.len());
            for e in source_line.iter().map(|&token| source.word(token).stem) {
                for f in target_line.iter().map(|&token| target.word(token).stem) {
                    let pair = *numbers[e as usize].entry(f).or_insert_with(|| {
                        let listed = twins[e as usize] == Some(f) || listed.contains(&(e, f));
                        pairs.push(Pair { count: 0.0, listed });
                        pairs.len() as u32 - 1
                    });
                    pairs[pair as usize].count += count;
                    directions[0].totals[e as usize] += count;
                    directions[1].totals[f as usize] += count;
                    line.push(Cell { pair, count });
                }
            }
            cells.push(line);
        }
        let (jumps, lattice) = ([Jumps::ANYWHERE; 2], Lattice::default());
        Self { bitext, pairs, cells, jumps, directions, lattice }
    }

    /// A row of target tokens for each source token of the line.
    pub fn links(&mut self, line: usize) -> Vec<Vec<Link>> {
        self.infer(line);
        let (rows, columns) = self.size(line);
        let link = |i: usize, j: usize| {
            let cell = self.cells[line][i * columns + j];
            let pair = &self.pairs[cell.pair as usize];
            Link {
                from_source: self.directions[0].links[j * rows + i],
                from_target: self.directions[1].links[i * columns + j],
                attested: pair.listed || pair.count - cell.count > 0.5,
            }
        };
        (0..rows).map(|i| (0..columns).map(|j| link(i, j)).collect()).collect()
    }

    fn size(&self, line: usize) -> (usize, usize) {
        (self.bitext.source.lines[line].len(), self.bitext.target.lines[line].len())
    }

    /// Fills each direction's `links` for the line.
    fn infer(&mut self, line: usize) {
        let (rows, columns) = self.size(line);
        if rows * columns == 0 {
            return;
        }
        let Bitext { source, target, mentions, .. } = self.bitext;
        let cells = &self.cells[line];
        let [forward, backward] = &mut self.directions;

        // ratio(f | e) = (count(e, f) / p(f) + NOVELTY) / (count(e) + NOVELTY), and its mirror,
        // where no count includes the token's own links.
        let target_terms: Vec<_> = (target.lines[line].iter().enumerate())
            .map(|(j, &token)| {
                let own: f32 = cells[j..].iter().step_by(columns).map(|cell| cell.count).sum();
                let total = (backward.totals[target.word(token).stem as usize] - own).max(0.0);
                (
                    target.token_count as f32 / target.count(token) as f32,
                    1.0 / (total + NOVELTY),
                    case_sign(target, token),
                )
            })
            .collect();
        forward.ratios.resize(cells.len(), 0.0);
        backward.ratios.resize(cells.len(), 0.0);
        for (i, (row, &token)) in cells.chunks(columns).zip(&source.lines[line]).enumerate() {
            let own: f32 = row.iter().map(|cell| cell.count).sum();
            let total = (forward.totals[source.word(token).stem as usize] - own).max(0.0);
            let e_rarity = source.token_count as f32 / source.count(token) as f32;
            let (e_share, e_case) = (1.0 / (total + NOVELTY), case_sign(source, token));
            for (j, (cell, &(f_rarity, f_share, f_case))) in
                row.iter().zip(&target_terms).enumerate()
            {
                let pair = &self.pairs[cell.pair as usize];
                let count = (pair.count - cell.count).max(0.0);
                let count = count * count / (count + CHANCE_COUNT);
                let listed = |rarity: f32| {
                    if pair.listed { LISTED_PROBABILITY * rarity.max(MIN_RARITY) } else { 0.0 }
                };
                let fit = if e_case * f_case < 0 { CASE_MISMATCH } else { 1.0 };
                forward.ratios[j * rows + i] =
                    fit * ((count * f_rarity + NOVELTY) * e_share + listed(f_rarity));
                backward.ratios[i * columns + j] =
                    fit * ((count * e_rarity + NOVELTY) * f_share + listed(e_rarity));
            }
        }

        // An echo's score is already the log of such a ratio.
        for mention in &mentions[line] {
            for (i, echoes) in mention.tokens.clone().zip(&mention.echoes) {
                for echo in echoes {
                    let ratio = 0.3 * echo.score.min(MAX_ECHO_SCORE).exp();
                    for j in echo.tokens.clone() {
                        forward.ratios[j * rows + i] += ratio;
                        backward.ratios[i * columns + j] += ratio;
                    }
                }
            }
        }

        for ((direction, jumps), states) in
            self.directions.iter_mut().zip(&self.jumps).zip([rows, columns])
        {
            let Direction { ratios, links, moves, .. } = direction;
            links.resize(ratios.len(), 0.0);
            self.lattice.posteriors(jumps, ratios, states, links, moves);
        }
    }

    /// Replaces the line's counts with what the two directions now agree on.
    fn update(&mut self, line: usize) {
        let (rows, columns) = self.size(line);
        let Bitext { source, target, .. } = self.bitext;
        let [forward, backward] = &mut self.directions;
        for (i, &e) in source.lines[line].iter().enumerate() {
            let mut row_change = 0.0;
            for (j, &f) in target.lines[line].iter().enumerate() {
                let cell = &mut self.cells[line][i * columns + j];
                let count = (forward.links[j * rows + i] * backward.links[i * columns + j]).sqrt();
                let change = count - std::mem::replace(&mut cell.count, count);
                self.pairs[cell.pair as usize].count += change;
                backward.totals[target.word(f).stem as usize] += change;
                row_change += change;
            }
            forward.totals[source.word(e).stem as usize] += row_change;
        }
    }
}

/// One for a telling capital, minus one for small letters, zero where case says nothing.
fn case_sign(text: &Text, token: Token) -> i8 {
    i8::from(text.is_marked(token)) - i8::from(text.word(token).shape.case == Case::Lower)
}
