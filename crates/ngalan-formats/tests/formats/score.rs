use ngalan_formats::score::{Counts, evaluate_records};
use ngalan_formats::{Record, score};

use crate::samples::*;

/// One token for each tag; `/` ends a sentence.
fn tagged(name: &str, tags: &str) -> Vec<Record> {
    let line = |tag| if tag == "/" { "\n".to_owned() } else { format!("w {tag}\n") };
    read(name, String::from_iter(tags.split_whitespace().map(line)))
}

/// Correct, partial, missing and spurious.
fn outcome(gold: &str, predicted: &str) -> [usize; 4] {
    let counts = evaluate_records(&tagged("g.conll", gold), &tagged("p.conll", predicted))
        .unwrap()
        .overall();
    [counts.correct, counts.partial, counts.missing(), counts.spurious()]
}

#[test]
fn entities_pair_one_to_one() {
    assert_eq!(outcome("B-A I-A O B-B", "I-A I-A O I-B"), [2, 0, 0, 0]);
    assert_eq!(outcome("B-A / B-A", "B-A / I-A"), [2, 0, 0, 0]);
    assert_eq!(outcome("B-A B-A", "B-A I-A"), [0, 1, 1, 0]);
    assert_eq!(outcome("B-A O", "O B-A"), [0, 0, 1, 1]);
    assert_eq!(outcome("B-A I-A", "B-B I-B"), [0, 0, 1, 1]);
    assert_eq!(outcome("B-A I-A B-A I-A", "B-A B-A I-A O"), [0, 2, 0, 0]);
    assert_eq!(outcome("? ? O B-A ?", "B-A O B-A B-A I-A"), [0, 1, 0, 1]);
}

#[test]
fn scores_follow_from_counts() {
    let counts = Counts { gold: 10, predicted: 5, correct: 2, partial: 2 };
    let all = [counts.strict(), counts.average(), counts.lenient()];
    assert_eq!(
        all.map(|scores| (scores.precision, scores.recall)),
        [(40.0, 20.0), (60.0, 30.0), (80.0, 40.0)]
    );
    assert_eq!(counts.average().f1, 40.0);
    assert_eq!(Counts::default().strict().precision, 0.0);
}

#[test]
fn files_in_different_formats_compare() {
    let gold = read("g.conll", "Sa O\nCebu B-LOC\n. O\n\nAna B-PER\n");
    let predicted = read(
        "p.jsonl",
        "{\"text\":\"Sa  Cebu.\",\"entities\":[[4,8,\"LOC\"]]}\n{\"text\":\"Ana\"}",
    );
    let evaluation = evaluate_records(&gold, &predicted).unwrap();
    assert_eq!(
        Vec::from_iter(evaluation.by_label().into_iter().map(|(l, c)| (l, c.correct))),
        [("LOC", 1), ("PER", 0)]
    );
}

#[test]
fn misaligned_files_are_refused_with_both_lines() {
    let gold = read("g.conll", "Sa O\nCebu B-LOC\n\nAna B-PER\n");
    for (name, predicted, said) in [
        (
            "p.conll",
            "# note\nSa O\nBohol O\n",
            "p.conll: line 3: the files do not align: `Bohol` stands where g.conll: line 2 has `Cebu`",
        ),
        ("p.conll", "Sa O\nCebu O\n", "the end stands where g.conll: line 4"),
        ("p.conll", "Sa O\nCebu O\nAna O\n", "has a new sentence with `Ana`"),
        ("p.conll", "SaCebu O\n\nAna O\n", "`SaCebu`"),
        (
            "p.jsonl",
            r#"{"text":"Sa Cebu Ana Reyes"}"#,
            "`Reyes` stands where g.conll: line 4 has the end",
        ),
    ] {
        let message = evaluate_records(&gold, &read(name, predicted)).unwrap_err().to_string();
        assert!(message.contains(said), "{message}");
    }
}

#[test]
fn the_interval_is_seeded_and_as_wide_as_theory_says() {
    // One name a sentence, labelled rightly in half: F1 is a proportion of 400, so 50 ± 4.9.
    let (gold, predicted) =
        (tagged("g.conll", &"B-A / ".repeat(400)), tagged("p.conll", &"B-A / B-B / ".repeat(200)));
    let evaluation = evaluate_records(&gold, &predicted).unwrap();
    let interval = evaluation.intervals(1).overall;
    assert!(
        (interval.low - 45.1).abs() < 0.8 && (interval.high - 54.9).abs() < 0.8,
        "{interval:?}"
    );
    assert_eq!(evaluation.intervals(1), evaluation.intervals(1));
    assert_ne!(evaluation.intervals(1), evaluation.intervals(2));
    assert_eq!(evaluation.intervals(1).by_label["B"].high, 0.0);
}

#[test]
fn the_page_shows_each_difference_once() {
    let gold = tagged("g.conll", "B-A O B-A I-A O B-A O B-A O");
    let predicted = tagged("p.conll", "B-A O B-A O O B-B O O B-A");
    let mut page = Vec::new();
    score::write_differences(
        &mut page,
        &evaluate_records(&gold, &predicted).unwrap(),
        &gold,
        &predicted,
    )
    .unwrap();
    let page = String::from_utf8(page).unwrap();
    let headings =
        page.lines().filter_map(|line| line.strip_prefix("<h2><b>")?.strip_suffix("</h2>"));
    let expected = [
        "Partial</b> · g.conll: line 3",
        "Wrong label</b> · g.conll: line 6",
        "Missing</b> · g.conll: line 8",
        "Spurious</b> · p.conll: line 9",
    ];
    assert_eq!(Vec::from_iter(headings), expected);
}
