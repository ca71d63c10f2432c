use std::path::Path;

use ngalan_rules::jape::Grammar;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn error(source: &str) -> String {
    Grammar::parse("test.jape", source).unwrap_err().to_string()
}

#[test]
fn the_line_is_underlined() {
    let expected = "\
the pattern of rule `Titled` has no label `nmae`
 --> test.jape:3:21
  |
3 | ({Token}):name --> :nmae.Person = {}
  |                     ^^^^
  |
  = help: the choices are `name`";
    let found = error("Phase: People\nRule: Titled\n({Token}):name --> :nmae.Person = {}\n");
    assert_eq!(found, expected);
}

#[test]
fn each_mistake_is_named() {
    let doubling: String = (0..40).map(|n| format!("Macro: M{} (M{n} M{n}) ", n + 1)).collect();
    let cases = [
        ("Rule: R {Token.a = 1} --> {}", "the operators are `==`"),
        ("Rule: R {Token}+ --> {}", "round brackets"),
        ("Rule: R ({Token} --> {}", "`(` on line 1 is still open"),
        ("Rule: R {Token} -> {}", "the arrow"),
        ("Rule: R {Token}", "the file ends"),
        ("Rule: R \"si\" --> {}", "write `{Token.string == \"si\"}`"),
        ("Rule: R {Token.a == “é”} --> {}", "straight double quotes"),
        ("Rule: R {Token.a == \"si}\n --> :x.X = {a = \"b\"}", "string is never closed"),
        ("Rule: R {Token.a =~ \"\\d\"} --> {}", "unknown escape `\\d`"),
        ("Rule: R {Token.a =~ \"[a\"} --> {}", "faulty regular expression"),
        ("Rule: R {Token withn Quote} --> {}", "did you mean `within`?"),
        ("Rule: R {Token@text == a} --> {}", "`cleanString`"),
        ("Rule: R ({Token})[3,1] --> {}", "from 3 to 1"),
        ("Macro: TITLE {Token} Rule: R TITEL1 --> {}", "`TITLE`"),
        ("Macro: A :x.X = {} Rule: R A --> {}", "is an action"),
        ("Template: t = \"${a}\" Rule: R {Token.a == [t b = 1]} --> {}", "no parameter `b`"),
        ("Rule: R ({Token}):x --> :x.A = {} :x.B = {}", "separated by commas"),
        ("Rule: R ({Token}):x --> retype :x to B", "`retype :label.Old as New`"),
        ("Rule: R {Token} --> { f(\"}\"); }", "Java runs only"),
        ("Rule: R {Token} --> { if (a) { }", "never closed"),
        ("Rule: R {Token} --> {} Input: Token", "right after `Phase:`"),
        ("Rule : R", "no space before the colon"),
        ("/* Rule:", "comment is never closed"),
        ("Rule: R (({Token})[1,9999])[1,9999] --> {}", "too large"),
        (&format!("Macro: M0 {{Token}} {doubling} Rule: R M40 --> {{}}"), "too large"),
        (&format!("Rule: R {}", "(".repeat(100_000)), "nested more than"),
    ];
    for (source, expected) in cases {
        let message = error(&format!("Phase: P {source}"));
        assert!(message.contains(expected), "wanted {expected} in:\n{message}");
    }
    assert!(error("").contains("expected `Phase:`"));
    assert!(error("MultiPhase: M Phases: gone").contains("cannot read gone.jape"));
}

#[test]
fn a_list_that_includes_itself_is_refused() {
    let looped = Grammar::load(Path::new("a.jape"), |_| Ok("MultiPhase: A Phases: b".into()));
    assert!(looped.unwrap_err().to_string().contains("includes itself"));
}

#[test]
fn likely_slips_are_warnings() {
    let source = "Phase: P Input: Token Options: control = applet Rule: R {Lookup} --> {}";
    let grammar = Grammar::parse("test.jape", source).unwrap();
    let warnings: Vec<_> = grammar.warnings().iter().map(ToString::to_string).collect();
    assert!(warnings[0].contains("did you mean `appelt`?"), "{warnings:?}");
    assert!(warnings[1].contains("add `Lookup` to `Input:`"), "{warnings:?}");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_grammar_loads_or_gets_a_message(
        at in 0..130usize,
        cut in 0..4usize,
        inserted in "[{}()\\[\\]\"\\\\:.,|*@!=~é😀\r\n a1$-]{0,3}",
    ) {
        let mut source = String::from(
            "Phase: P Input: A\nTemplate: t = \"${k}\"\n\
             Macro: M ({A.f =~ [t k = 1], !A within B})[1,2]\n\
             Rule: R (M | {A}):x --> :x.B = { g = :x@string else 1.5 }, delete :x",
        );
        source.replace_range(at..at + cut, &inserted);
        if let Err(error) = Grammar::parse("test.jape", &source) {
            prop_assert!(error.to_string().contains("test.jape:"));
        }
    }
}
