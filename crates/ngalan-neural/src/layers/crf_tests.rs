//! The CRF against the enumeration of every path.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Found, Lattice, Transitions};
use crate::Decoding;
use crate::tags::Tag;

const TAGS: usize = 5;

/// Every well-formed path with its weight.
fn paths(scores: &[f32], moves: &[f32]) -> Vec<(Vec<usize>, f32)> {
    let length = scores.len() / TAGS;
    let all = (0..TAGS.pow(length as u32))
        .map(|code| (0..length).map(|t| code / TAGS.pow(t as u32) % TAGS).collect::<Vec<_>>());
    all.filter(|path| {
        let before = [0].iter().chain(path);
        path.iter()
            .zip(before)
            .all(|(&tag, &before)| Tag::from_index(tag).may_follow(Tag::from_index(before)))
    })
    .map(|path| {
        let edged: Vec<usize> =
            [TAGS].into_iter().chain(path.iter().copied()).chain([TAGS]).collect();
        let emitted: f32 = path.iter().enumerate().map(|(t, tag)| scores[t * TAGS + tag]).sum();
        let moved: f32 = edged.windows(2).map(|pair| moves[pair[0] * (TAGS + 1) + pair[1]]).sum();
        (path, (emitted + moved).exp())
    })
    .collect()
}

fn names(path: &[usize]) -> Vec<(usize, usize, usize)> {
    let starts = path.iter().enumerate().filter_map(|(t, &tag)| match Tag::from_index(tag) {
        Tag::Begin(label) => Some((t, label)),
        _ => None,
    });
    let inside = |t: usize, label| {
        path[t + 1..].iter().take_while(|&&tag| tag == Tag::Inside(label).index()).count()
    };
    starts.map(|(t, label)| (t, t + 1 + inside(t, label), label)).collect()
}

fn as_name(found: &Found) -> (usize, usize, usize) {
    (found.tokens.start, found.tokens.end, found.label)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(2016), ..ProptestConfig::default() })]

    #[test]
    fn the_lattice_agrees_with_enumeration(
        scores in (1..5usize).prop_flat_map(|length| prop::collection::vec(-3.0f32..3.0, length * TAGS)),
        moves in prop::collection::vec(-2.0f32..2.0, (TAGS + 1) * (TAGS + 1)),
    ) {
        let paths = paths(&scores, &moves);
        let total: f32 = paths.iter().map(|(_, weight)| weight).sum();
        let chance = |holds: &dyn Fn(&[usize]) -> bool| {
            paths.iter().filter(|(path, _)| holds(path)).map(|(_, weight)| weight / total).sum::<f32>()
        };
        let (transitions, mut lattice, mut found) = (Transitions::new(&moves, TAGS), Lattice::default(), Vec::new());
        lattice.set_scores(&transitions, &scores);
        lattice.sum_paths(&transitions);

        for (t, tag) in (0..scores.len()).map(|at| (at / TAGS, at % TAGS)) {
            prop_assert!((lattice.marginal(t, tag) - chance(&|path| path[t] == tag)).abs() < 1e-4);
        }

        lattice.decode(&transitions, Decoding::BestPath, &mut found);
        let (best, _) = paths.iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        prop_assert_eq!(found.iter().map(as_name).collect::<Vec<_>>(), names(best));
        for name in &found {
            prop_assert!((name.probability - chance(&|path| names(path).contains(&as_name(name)))).abs() < 1e-4);
        }

        lattice.decode(&transitions, Decoding::LikelyNames { threshold: 0.5 }, &mut found);
        let mut likely: Vec<_> = paths.iter().flat_map(|(path, _)| names(path)).collect();
        likely.sort_unstable();
        likely.dedup();
        likely.retain(|name| chance(&|path| names(path).contains(name)) > 0.5);
        prop_assert_eq!(found.iter().map(as_name).collect::<Vec<_>>(), likely);

        let all = lattice.log_total();
        lattice.restrict(|token, tag| token > 0 || tag == 1);
        lattice.sum_paths(&transitions);
        prop_assert!((lattice.log_total() - all - chance(&|path| path[0] == 1).ln()).abs() < 1e-3);
    }
}
