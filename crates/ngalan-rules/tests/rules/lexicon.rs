use ngalan_rules::lexicon::{Lexicon, PosTagger};

use crate::tokenized;

fn tagger(lexicon: &str, separator: char, rules: &str) -> PosTagger {
    PosTagger::new(Lexicon::parse(lexicon, separator).unwrap(), rules).unwrap()
}

fn tags<'a>(tagger: &PosTagger, words: impl Iterator<Item = &'a str>) -> String {
    let mut tags = Vec::new();
    tagger.tag(&words.collect::<Vec<_>>(), &mut tags);
    tags.iter().map(|&tag| tagger.name(tag)).collect::<Vec<_>>().join(" ")
}

#[test]
fn unknown_words_are_guessed() {
    let words = || "Cebu naka-base 3rd tired balays dali-ly iring balay -a Ɗan ። ۱۴ $".split(' ');
    let gate = tagger("", ' ', "");
    assert_eq!(tags(&gate, words()), "NNP JJ CD JJ NNS JJ VBG NN NN NN NN NN NN");
    assert!(tags(&gate.for_any_script(), words()).ends_with("NNP . CD SYM"));
}

#[test]
fn a_repeated_word_replaces_the_earlier_line() {
    let tagger = tagger("\u{FEFF}usa#NN\r\n\r\n##SYM\r\nusa#CD NN\r\n", '#', "");
    assert_eq!(tags(&tagger, ["usa", "Usa", "#"].into_iter()), "CD NNP SYM");
}

#[test]
fn the_first_allowed_rule_applies_and_sees_only_default_tags() {
    let rules = "A Z UNRESTRICTED\nA C UNKNOWN\nA B PREVTAG STAART\nA C PREVTAG B\n\
                 A D SURROUNDTAG A NN\nA B WDAND2BFR y x\nA C NEXTWD STAART";
    assert_eq!(
        tags(&tagger("x A B C D", ' ', rules), "x x x y x x x".split(' ')),
        "B A D NN A B C"
    );
}

#[test]
fn phrases_become_one_token_within_a_sentence() {
    let tagger = tagger("ngadto sa#IN\nngadto sa taas#RB\nsa taas kaayo#JJ", '#', "");
    let mut document = tokenized("ceb", "ngadto  sa taas ug ngadto sa ngadto\n\nsa taas");
    tagger.join_phrases(&mut document);
    assert_eq!(document.sentences, [0..4, 4..6]);
    let words = document.tokens.iter().map(|&token| document.slice(token));
    assert_eq!(tags(&tagger, words), "RB NN IN NN NN NNS");
}

#[test]
fn a_dictionary_gives_a_lexicon_that_can_be_saved() {
    let saved = Lexicon::from_dictionary([
        ("dagan, kaon", "to run", ""),
        ("dagan", "a run", "n."),
        ("dagan", "race", ""),
        ("mahitungod  sa honi", "musical", ""),
        ("ug", "and", ""),
        ("sugbo", "Cebu", ""),
    ])
    .to_string();
    assert_eq!(saved, "dagan#NN VB\nkaon#VB\nmahitungod sa honi#JJ\nsugbo#NNP\nug#CC\n");
    assert_eq!(Lexicon::parse(&saved, '#').unwrap().to_string(), saved);
}

#[test]
fn faults_name_their_line() {
    let error = Lexicon::parse("a#DT\nbalay NN", '#').unwrap_err().to_string();
    assert!(error.starts_with("line 2: `balay NN` has no tag"), "{error}");
    for (rules, message) in [
        ("NN VB", "line 1: a rule is"),
        ("\nNN VB PREVTAGS TO", "line 2: `PREVTAGS` is not a template; use one of CURWD"),
        ("NN VB LBIGRAM to", "line 1: `LBIGRAM` takes 2"),
    ] {
        let error = PosTagger::new(Lexicon::default(), rules).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}
