use std::io;
use std::path::Path;
use std::sync::Arc;

use ngalan_rules::jape::{Grammar, Transducer};

use super::Sample;

fn news() -> Sample {
    Sample::new("si Ana sa Cebu City 2024")
        .with("Lookup", "Ana", &[("major", "person"), ("minor", "female")])
        .with("Lookup", "Cebu", &[("major", "place"), ("minor", "island")])
        .with("Lookup", "Cebu City", &[("major", "place"), ("minor", "city")])
        .with("Quote", "sa Cebu City", &[])
}

#[test]
fn operators() {
    let cases: &[(&str, &[&str])] = &[
        (r#"{Token.string == "Ana"}"#, &["Ana"]),
        ("{Token.string == 2024}", &["2024"]),
        ("{Token.string > 999.5}", &["2024"]),
        ("{Token.length >= 3, Token.length < 4}", &["Ana"]),
        (r#"{Token.string <= "Ana"}"#, &["Ana", "2024"]),
        ("{Lookup.absent != x}", &["Ana", "Cebu City"]),
        ("{Lookup.absent < 1}", &[]),
        (r#"{Token.string =~ "a"}"#, &["Ana", "sa"]),
        (r#"{Token.string !~ "[a-z]"}"#, &["2024"]),
        (r#"{Token.string ==~ "s."}"#, &["si", "sa"]),
        (r#"{Token.string !=~ "\\w{2,3}"}"#, &["Cebu", "City", "2024"]),
        (r#"{Quote.absent ==~ ""}"#, &["sa Cebu City"]),
        (r#"{Lookup@string == "Cebu"}"#, &["Cebu"]),
        ("{Lookup@length < 4}", &["Ana"]),
        ("{Token within Quote}", &["sa", "Cebu", "City"]),
        ("{Lookup notWithin Quote}", &["Ana"]),
        ("{Lookup contains {Token.string == City}}", &["Cebu City"]),
        ("{Lookup notContains Token.string == City}", &["Ana", "Cebu"]),
        ("{Token within {Lookup within Quote, Lookup.minor == island}}", &["Cebu"]),
        ("{Token, Lookup.major == place}", &["Cebu City"]),
        ("{Token.length == 4, !Lookup}", &["City", "2024"]),
        (r#"{"Token"."string" == si} ({Token})[2]"#, &["si Ana sa"]),
    ];
    for (pattern, expected) in cases {
        assert_eq!(news().matches("", pattern), *expected, "{pattern}");
    }
}

#[test]
fn clean_string_collapses_white_space() {
    let sample = Sample::new("Cebu \n City").with("Name", "Cebu \n City", &[]);
    assert_eq!(sample.matches("", r#"{Name@cleanString == "Cebu City"}"#).len(), 1);
}

#[test]
fn negations_on_one_type_are_joined_unless_turned_off() {
    let pattern = "{Token.length > 2, !Lookup.major == place, !Lookup.minor == female}";
    assert_eq!(news().matches("", pattern), ["Ana", "Cebu", "City", "2024"]);
    assert_eq!(news().matches("negationGrouping = false", pattern), ["City", "2024"]);
}

#[test]
fn only_visible_annotations_block_a_match() {
    assert_eq!(news().matches("Input: Lookup", "{Lookup} {Lookup}"), ["Ana sa Cebu City"]);
    assert!(news().matches("Input: Lookup Token", "{Lookup} {Lookup}").is_empty());
}

#[test]
fn control_styles() {
    let cases: [(&str, &[&str]); 5] = [
        ("brill", &["a", "a b", "c"]),
        ("all", &["a", "a b", "b", "b c", "c"]),
        ("appelt", &["a b", "c"]),
        ("first", &["a", "b", "c"]),
        ("once", &["a"]),
    ];
    for (control, expected) in cases {
        let found = Sample::new("a b c").matches(&format!("control = {control}"), "({Token})[1,2]");
        assert_eq!(found, expected, "{control}");
    }
}

#[test]
fn appelt_prefers_length_then_priority_then_order() {
    let grammar = "Phase: P Options: control = appelt
        Rule: Low ({Token}):x --> :x.Low = {}
        Rule: High Priority: 5 ({Token}):x --> :x.High = {}
        Rule: Later Priority: 5 ({Token}):x --> :x.Later = {}
        Rule: Long Priority: -1 ({Token.string == b}):x {Token} --> :x.Long = {}
        Rule: Block Priority: 9 {Token.string == d} --> { /* nothing */ }";
    assert_eq!(Sample::new("a b c d").run(grammar), ["High[a]", "Long[b]"]);
}

#[test]
fn match_group_fires_each_path_of_the_winner() {
    let twice = || news().with("Lookup", "Ana", &[]);
    assert_eq!(twice().matches("", "{Lookup}"), ["Ana", "Cebu City"]);
    assert_eq!(twice().matches("matchGroup = true", "{Lookup}"), ["Ana", "Ana", "Cebu City"]);
}

#[test]
fn macros_templates_and_comments() {
    let grammar = r#"#| one |# phase: P ;; two
        TEMPLATE: either = "${a}|${b}"
        Template: marker = [either a = "si"]
        Macro: MARKER {Token.string ==~ [marker b = ni]}
        Macro: NAME ({Token}):1
        Macro: TAG :1.Person = { by = [marker] }
        Phase: Q Input: Token
        Rule: R MARKER NAME-->TAG"#;
    assert_eq!(Sample::new("ni Ana ug Leo").run(grammar), ["Person[Ana] by=si|${b}"]);
}

#[test]
fn what_a_phase_adds_is_matched_only_by_the_next_but_context_is_live() {
    let grammar = "Phase: One Options: control = all
        Rule: Pair ({Token notWithin Pair} {Token}):x --> :x.Pair = {}
        Rule: Early ({Pair}):x --> :x.Early = {}
        Phase: Two Input: Pair Rule: Late ({Pair} {Pair}):x --> :x.Late = {}";
    assert_eq!(Sample::new("a b c d").run(grammar), ["Pair[a b]", "Pair[c d]", "Late[a b c d]"]);
}

#[test]
fn each_phase_sees_the_changes_of_the_last() {
    let grammar = "Phase: One Input: Token Lookup
        Rule: Mark ({Token.string == si}):x --> update :x = { role = marker }
        Phase: Two Input: Token Lookup
        Rule: Drop ({Token.role == marker}):x --> delete :x
        Phase: Three Input: Token Options: control = once
        Rule: First ({Token} {Token}):x --> :x.First = {}";
    assert_eq!(news().run(grammar).last().unwrap(), "First[Ana sa]");
}

#[test]
fn listed_phases_are_read_relative_to_their_list() {
    let read = |path: &Path| {
        Ok(String::from(match path {
            _ if path == "pack/main.jape" => {
                "\u{feff}MultiPhase: M\r\nPhases: // all\r\nmore/list\r\nlast"
            }
            _ if path == "pack/more/list.jape" => "MultiPhase: L Phases: ..\\..\\base/./first",
            _ if path == "base/first.jape" => "Phase: F Macro: WORD {Token}",
            _ if path == "pack/last.jape" => "Phase: L Rule: R (WORD):x --> :x.Word = {}",
            _ => return Err(io::ErrorKind::NotFound.into()),
        }))
    };
    let grammar = Grammar::load(Path::new("pack/main.jape"), read).unwrap();
    let mut transducer = Transducer::new(Arc::new(grammar));
    // Each store has its own symbols.
    for mut sample in [news(), Sample::new("one two three four five six")] {
        transducer.run(&sample.text, &mut sample.store).unwrap();
        let word = sample.store.symbol("Word");
        assert_eq!(sample.store.of_kind(word).count(), 6);
    }
}
