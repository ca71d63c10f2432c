use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn rewrite(rules: &str, word: &str) -> String {
    let mut word = word.chars().collect();
    Rules::parse(rules).unwrap().apply(&mut word, &mut Scratch::default());
    word.into_iter().collect()
}

#[test]
fn rules_behave_as_in_epitran() {
    for (rules, word, expected) in [
        ("n -> m / _ (p|b)", "anpanta", "ampanta"),
        ("n->m/_p trailing words", "np", "mp"),
        ("% comment\n\n::v:: = a|e\n::w:: = ::v::|i\ns -> z / ::w:: _ ::v::", "isa", "iza"),
        ("a -> b / _\nb -> c / _", "ab", "cc"),
        ("b -> c / _\na -> b / _", "ab", "bc"),
        ("0 -> e / # _ s", "sas", "esas"),
        ("e -> 0 / _ #", "ese", "es"),
        ("0 -> - / _", "ab", "-a-b-"),
        ("a* -> x / _", "baac", "xbxxcx"),
        ("s -> z / a _ a", "asasa", "azasa"),
        ("s -> z / (?<=a) _ (?=a)", "asasa", "azaza"),
        ("s -> z / (?<!x.*) _ (?!t)", "stsxs", "stzxs"),
        ("(?P<sw1>e)(?P<sw2>kr?) -> 0 / _", "ekraek", "kreake"),
        ("a|ab -> x / _", "ab", "xb"),
        ("a+? -> x / _", "aa", "xx"),
        (r"\p{Lu}{2,3} -> x / \b _", "ABCD-EF", "xD-x"),
    ] {
        assert_eq!(rewrite(rules, word), expected, "{rules}");
    }
}

#[test]
fn rules_beyond_the_first_filter_run_in_order() {
    let letter = |n: u32| char::from_u32(0x4E00 + n).unwrap();
    let rules: String =
        (0..150).map(|n| format!("{} -> {} / _\n", letter(n), letter(n + 1))).collect();
    assert_eq!(rewrite(&rules, &letter(0).to_string()), letter(150).to_string());
}

#[test]
fn runaway_rules_end() {
    let word = "a".repeat(200);
    assert_eq!(rewrite("(a*)*b -> x / _", &word), word);
    assert!(rewrite(&"a -> aa / _\n".repeat(60), "a").len() <= 2 * MAX_GROWTH);
    assert!(Rules::parse("::a:: = ::a::\n::a:: -> b / _").is_err());
    assert!(Rules::parse("(a{999}){999} -> b / _").is_err());
}

fn patterns() -> impl Strategy<Value = String> {
    let atom =
        prop::sample::select(vec!["a", "b", "ə", "[ab]", "[^a]", "."]).prop_map(String::from);
    atom.prop_recursive(3, 8, 2, |inner| {
        let repeat = prop::sample::select(vec!["?", "*", "+", "+?", "{2}", "{1,2}"]);
        prop_oneof![
            (inner.clone(), inner.clone()).prop_map(|(a, b)| format!("{a}{b}")),
            (inner.clone(), inner.clone()).prop_map(|(a, b)| format!("({a}|{b})")),
            (inner, repeat).prop_map(|(a, repeat)| format!("({a}b?[aə]){repeat}")),
        ]
    })
}

fn contexts() -> impl Strategy<Value = String> {
    prop_oneof![Just(String::new()), patterns(), patterns().prop_map(|p| format!("#|{p}"))]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn filter_and_matcher_agree_with_the_regex_crate(
        left in contexts(),
        target in patterns(),
        right in contexts(),
        words in prop::collection::vec("[abə]{0,9}", 20),
    ) {
        let (start, end) = (left.replace('#', "^"), right.replace('#', "$"));
        let plain = regex::Regex::new(&format!("(?<l>{start})(?:{target})(?<r>{end})")).unwrap();
        for word in words {
            // The crate, unlike Python, skips an empty match that touches the match before it.
            if pattern::Pattern::parse(&target).unwrap().lengths().0 > 0 {
                let ours = rewrite(&format!("{target} -> X / {left} _ {right}"), &word);
                prop_assert_eq!(ours, plain.replace_all(&word, "${l}X${r}"));
            }
        }
    }
}
