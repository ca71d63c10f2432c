//! The automaton and the store's index against their naive definitions.

use std::path::Path;
use std::sync::Arc;

use ngalan_rules::jape::{Grammar, Match, Outcome, Sets, Transducer};
use ngalan_rules::store::{AnnotationId, Placement, Store};
use ngalan_text::Span;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::naive::{Condition, Firing, KINDS, LABELS, Mark, Matcher, Pattern, Phase, Test};

fn marks(most: usize) -> impl Strategy<Value = Vec<Mark>> {
    let kinds = prop::sample::select(&[0, 0, 0, 1, 1, 2][..]);
    let lengths = prop::sample::select(&[0, 1, 1, 1, 1, 1, 2, 2, 4][..]);
    let mark = (kinds, 0..7usize, lengths, prop::option::of(0..2i64));
    let mark = mark.prop_map(|(kind, start, length, value)| Mark {
        kind,
        start,
        end: start + length,
        value,
    });
    prop::collection::vec(mark, most / 2..most)
}

fn patterns() -> impl Strategy<Value = Pattern> {
    let condition = prop_oneof![
        8 => Just(Condition::Any),
        1 => (0..2i64).prop_map(Condition::Equal),
        1 => (0..2i64).prop_map(Condition::Unequal),
        1 => (1..3i64).prop_map(Condition::Less),
        1 => (1..3usize).prop_map(Condition::Length),
        1 => (0..3usize).prop_map(Condition::Within),
        1 => (0..3usize).prop_map(Condition::NotContains),
    ];
    let test = (prop::bool::weighted(0.25), prop::sample::select(&[0, 0, 0, 1, 2][..]), condition)
        .prop_map(|(negated, kind, condition)| Test { negated, kind, condition });
    let step = prop_oneof![
        3 => prop::collection::vec(test.clone(), 1),
        1 => prop::collection::vec(test, 2..4),
    ];
    step.prop_map(Pattern::Step).prop_recursive(3, 8, 3, |inner| {
        let bounds =
            &[(0, None), (1, None), (0, Some(1)), (0, Some(2)), (1, Some(2)), (2, Some(3))];
        prop_oneof![
            prop::collection::vec(inner.clone(), 2..4).prop_map(Pattern::Sequence),
            prop::collection::vec(inner.clone(), 2).prop_map(Pattern::Choice),
            (inner.clone(), prop::sample::select(&bounds[..]))
                .prop_map(|(body, (min, max))| Pattern::Repeat(Box::new(body), min, max)),
            inner.prop_map(|body| Pattern::Labelled(1, Box::new(body))),
        ]
    })
}

fn phases() -> impl Strategy<Value = Phase> {
    let control = prop::sample::select(&["appelt", "appelt", "brill", "all", "first", "once"][..]);
    let rule = (0..2i64, patterns().prop_map(|body| Pattern::Labelled(0, Box::new(body))));
    let input = prop::sample::subsequence(vec![0, 1, 2], 0..=3);
    (control, prop::bool::weighted(0.3), input, prop::collection::vec(rule, 1..4)).prop_map(
        |(control, match_group, input, rules)| Phase { control, match_group, input, rules },
    )
}

fn add(store: &mut Store, mark: &Mark) -> AnnotationId {
    let entry = mark.value.map(|value| (store.symbol("f"), store.text(&value.to_string())));
    let (kind, features) = (store.symbol(KINDS[mark.kind]), store.features(entry.as_slice()));
    store.add(kind, Span::new(mark.start, mark.end), features)
}

fn fast_firings(transducer: &mut Transducer, store: &mut Store, marks: &[Mark]) -> Vec<Firing> {
    store.clear();
    marks.iter().for_each(|mark| _ = add(store, mark));
    let labels = LABELS.map(|label| store.symbol(label));
    let mut fired = Vec::new();
    let report = &mut |rule: usize, matched: Match<'_>, _: &mut Store| {
        let set = (0..labels.len()).filter(|&n| matched.bound(labels[n]).count() > 0);
        let bound = set.map(|n| (n, matched.bound(labels[n]).map(AnnotationId::index).collect()));
        fired.push((rule, bound.collect()));
        Ok(Outcome::default())
    };
    transducer.run_with("twelve bytes", store, Sets::default(), report).unwrap();
    fired
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(2003),
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_automaton_fires_what_the_naive_matcher_does(
        phase in phases(),
        documents in prop::collection::vec(marks(10), 3),
    ) {
        let grammar = Grammar::load_with_code(Path::new("random.jape"), |_| Ok(phase.to_string()));
        let mut transducer = Transducer::new(Arc::new(grammar.unwrap()));
        let mut store = Store::default();
        for marks in &documents {
            let mut fast = fast_firings(&mut transducer, &mut store, marks).into_iter();
            for mut expected in (Matcher { phase: &phase, marks }).run() {
                let mut found: Vec<_> = fast.by_ref().take(expected.len()).collect();
                expected.sort();
                found.sort();
                prop_assert_eq!(found, expected, "{}", phase);
            }
            prop_assert_eq!(fast.next(), None, "{}", phase);
        }
    }

    #[test]
    fn the_index_finds_what_a_scan_does(
        marks in marks(40),
        start in 0..8usize,
        length in 0..4usize,
    ) {
        let mut store = Store::default();
        let ids: Vec<_> = marks.iter().map(|mark| add(&mut store, mark)).collect();
        ids.iter().step_by(5).for_each(|&id| store.remove(id));
        let (kind, span) = (store.symbol("A"), Span::new(start, start + length));
        for placement in [Placement::Inside, Placement::Around, Placement::Overlapping] {
            let fits = |&id: &_| store[id].kind == kind && placement.holds(store[id].span, span);
            let mut found: Vec<_> = store.find(None, kind, placement, span).collect();
            found.sort();
            prop_assert_eq!(found, store.ids().filter(fits).collect::<Vec<_>>());
        }
    }
}
