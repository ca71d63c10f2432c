//! Reading names out of a [`Lattice`] whose paths have been summed.

use std::ops::Range;

use super::{Lattice, Transitions};
use crate::Decoding;
use crate::tags::Tag;

/// A name within a sentence.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Found {
    pub tokens: Range<usize>,
    pub label: usize,
    /// The total probability of the paths that hold exactly this name.
    pub probability: f32,
}

impl Lattice {
    /// Replaces `found` with the names of the sentence, in order.
    pub fn decode(&self, transitions: &Transitions, decoding: Decoding, found: &mut Vec<Found>) {
        found.clear();
        match decoding {
            Decoding::BestPath => self.best_path(transitions, found),
            Decoding::LikelyNames { threshold } => self.likely_names(transitions, threshold, found),
        }
    }

    /// For each length in turn, the probability that a name starts at `start` and is at least that
    /// long, and that it is exactly that long.
    fn lengths(
        &self,
        transitions: &Transitions,
        start: usize,
        label: usize,
    ) -> impl Iterator<Item = (f32, f32)> {
        let (inside, length) = (Tag::Inside(label).index(), self.alpha.height());
        let mut tag = Tag::Begin(label).index();
        let mut behind = self.alpha.row(start)[tag];
        (start..length).map(move |t| {
            let at_least = behind * self.beta.row(t)[tag];
            if t + 1 == length {
                return (at_least, at_least);
            }
            let moved = behind * transitions.from.row(tag)[inside];
            (behind, tag) =
                (moved * self.potentials.row(t + 1)[inside] * self.scales[t + 1], inside);
            (at_least, at_least - moved * self.ahead.row(t + 1)[inside])
        })
    }

    fn likely_names(&self, transitions: &Transitions, threshold: f32, found: &mut Vec<Found>) {
        let outside = Tag::Outside.index();
        for start in
            (0..self.alpha.height()).filter(|&t| self.marginal(t, outside) < 1.0 - threshold)
        {
            for label in 0..transitions.tags / 2 {
                let lengths = self.lengths(transitions, start, label);
                for (extra, (_, probability)) in
                    lengths.take_while(|&(p, _)| p > threshold).enumerate()
                {
                    if probability > threshold {
                        found.push(Found { tokens: start..start + extra + 1, label, probability });
                    }
                }
            }
        }
        // Of names that overlap, the likelier stays.
        found.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        let mut kept = 0;
        for candidate in 0..found.len() {
            let Range { start, end } = found[candidate].tokens;
            if found[..kept]
                .iter()
                .all(|other| other.tokens.end <= start || end <= other.tokens.start)
            {
                found.swap(kept, candidate);
                kept += 1;
            }
        }
        found.truncate(kept);
        found.sort_unstable_by_key(|name| name.tokens.start);
    }

    /// Viterbi, equation 3.
    fn best_path(&self, transitions: &Transitions, found: &mut Vec<Found>) {
        let tags = transitions.tags;
        let likeliest = |best: &[f32], moves: &[f32]| {
            let paths = best.iter().zip(moves).map(|(best, weight)| best * weight).enumerate();
            paths.fold((0, 0.0), |most, path| if path.1 > most.1 { path } else { most })
        };
        let (mut best, mut next) = (vec![0.0; tags], transitions.from.row(tags)[..tags].to_vec());
        let mut came_from = Vec::with_capacity(self.alpha.height() * tags);
        for (potentials, scale) in self.potentials.rows().zip(&self.scales) {
            for tag in 0..tags {
                best[tag] = next[tag] * potentials[tag] * scale;
            }
            let top = best.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
            for (tag, next) in next.iter_mut().enumerate() {
                let (from, weight) = likeliest(&best, transitions.into.row(tag));
                *next = weight / top;
                came_from.push(from);
            }
        }
        let (mut tag, mut end) =
            (likeliest(&best, transitions.into.row(tags)).0, self.alpha.height());
        for t in (0..self.alpha.height()).rev() {
            match Tag::from_index(tag) {
                Tag::Inside(_) => {}
                Tag::Outside => end = t,
                Tag::Begin(label) => {
                    let exactly = self.lengths(transitions, t, label).nth(end - t - 1);
                    found.push(Found {
                        tokens: t..end,
                        label,
                        probability: exactly.map_or(0.0, |p| p.1),
                    });
                    end = t;
                }
            }
            if t > 0 {
                tag = came_from[(t - 1) * tags + tag];
            }
        }
        found.reverse();
    }
}
