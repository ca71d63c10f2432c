//! Passing shows linear time: a phase that needs more goes past the limit on work, and fails.

use ngalan_rules::jape::RunError;

use super::Sample;

fn words(count: usize) -> Sample {
    Sample::new(&"word ".repeat(count))
}

#[test]
fn thirty_optional_elements() {
    let optional = "({Token})? ".repeat(30);
    for (control, matches) in [("appelt", 10), ("brill", 300), ("all", 8565)] {
        let control = format!("control = {control}");
        assert_eq!(words(300).matches(&control, &optional).len(), matches, "{control}");
        assert!(words(2000).matches(&control, &format!("{optional} {{Never}}")).is_empty());
    }
}

#[test]
fn a_megabyte_with_no_sentence_end() {
    for control in ["appelt", "brill", "all", "first"] {
        let grammar = format!(
            "Phase: P Options: control = {control}
            Rule: Sentence {{Token}} ({{Token}})+ {{Split}} --> {{}}
            Rule: Word ({{Token}}):x --> :x.Word = {{}}"
        );
        let mut sample = words(200_000);
        sample.try_run(&grammar).unwrap();
        let word = sample.store.symbol("Word");
        assert_eq!(sample.store.of_kind(word).count(), 200_000);
    }
}

#[test]
fn every_prefix_of_a_long_run_is_a_match() {
    let mut sample = words(100_000);
    sample.try_run("Phase: P Rule: R ({Token})+:x --> :x.X = {}").unwrap();
    assert_eq!(sample.store.ids().count(), 200_001);
}

#[test]
fn exponentially_many_matches_are_refused() {
    let grammar = "Phase: P Rule: Fine {Token} --> {} Rule: Greedy (({Token}):a | {Token})+ --> {}";
    let error = words(100).try_run(grammar).unwrap_err();
    assert!(matches!(error, RunError::TooMuchWork(_)));
    assert!(error.to_string().contains("rule `Greedy` does too much work"), "{error}");
}
