use ngalan_text::Document;

use crate::{Project, file, text};

#[test]
fn the_tokeniser_follows_its_rules() {
    assert_eq!(
        Project::new().run("Lapu-Lapu, USA ñ🙏 72+", "Token DEFAULT_TOKEN", "orth length type"),
        [
            "Token[Lapu-] upperInitial 5",
            "Token[Lapu] upperInitial 4",
            "Token[,] 1",
            "Token[USA] allCaps 3",
            "Token[ñ] lowercase 1",
            "Token[🙏] 2",
            "Token[72] 2",
            "DEFAULT_TOKEN[+] 1 UNKNOWN",
        ]
    );
}

#[test]
fn the_tokeniser_never_backs_up() {
    let rules = "DECIMAL_DIGIT_NUMBER (OTHER_PUNCTUATION DECIMAL_DIGIT_NUMBER)* > Token;";
    assert_eq!(
        Project::new().write("words.rules", rules).run("1.2.", "Token", ""),
        ["Token[1.2.]"]
    );
}

#[test]
fn faulty_tokeniser_rules_are_refused() {
    for (rules, expected) in [
        ("\nUPERCASE_LETTER > Token;", "did you mean `UPPERCASE_LETTER`?"),
        ("\n(CONTROL\n", "expected a category or `)`"),
        ("\nCONTROL > Token;kind;", "no proper result"),
    ] {
        let message = Project::new().write("words.rules", rules).refusal();
        assert!(message.contains(expected) && message.contains("words.rules:2:"), "{message}");
    }
}

fn gazetteer(settings: &[(&str, &str)]) -> Project {
    let mut parameters: Vec<_> = settings.iter().map(|(name, value)| text(name, value)).collect();
    parameters.push(file("listsURL", "my%20lists/lists.def"));
    Project::empty()
        .write(
            "my lists/lists.def",
            "city.lst:place:city\r\nagain.lst:place:city\r\nfirm.lst:firm:::Firm\r\n",
        )
        .write("my lists/city.lst", "\u{feff}Cebu\r\nCebu City\r\n\r\nCity:minorType= word\r\n")
        .write("my lists/again.lst", "Cebu City")
        .write("my lists/firm.lst", "Ñ&B")
        .step("gazetteer.DefaultGazetteer", &parameters)
}

#[test]
fn the_gazetteer_matches_characters() {
    let found = |settings, text| gazetteer(settings).run(text, "Lookup Firm", "minorType");
    assert_eq!(
        found(&[], "Cebu \n City, Cebuano cebu 2Cebu's Ñ&B"),
        ["Lookup[Cebu \n City] city", "Lookup[City] word", "Lookup[Cebu] city", "Firm[Ñ&B]"]
    );
    assert_eq!(found(&[("caseSensitive", "false")], "ñ&b"), ["Firm[ñ&b]"]);
    assert_eq!(found(&[("wholeWordsOnly", "false")], "taga-Cebuano"), ["Lookup[Cebu] city"]);
    assert_eq!(found(&[("longestMatchOnly", "false")], "Cebu City").len(), 3);
    assert!(found(&[("gazetteerFeatureSeparator", "\\t")], "City").is_empty());
}

#[test]
fn files_are_read_in_the_named_encoding() {
    let project = gazetteer(&[("encoding", "ISO8859_1")]).write("my lists/firm.lst", b"Ni\xf1o");
    assert_eq!(project.run("Niño", "Firm", ""), ["Firm[Niño]"]);
}

/// A plugin laid out as ANNIE is, with a splitter and a tagger.
fn with_plugin(project: Project) -> Project {
    let splitter = r#"Phase: P Input: Token Lookup Options: control = appelt
        Rule: Abbreviation {Lookup} {Token.string == "."} --> {}
        Rule: Stop ({Token.string == "."}):stop --> :stop {
            Long start = (Long) doc.getFeatures().get("end");
            Long end = gate.Utils.end(stopAnnots);
            outputAS.add(start == null ? 0L : start + 1, end, "Sentence", null);
            doc.getFeatures().put("end", end);
        }"#;
    project
        .write("resources/sentenceSplitter/gazetteer/lists.def", "short.lst:abbreviation")
        .write("resources/sentenceSplitter/gazetteer/short.lst", "Gov")
        .write("resources/sentenceSplitter/grammar/main-single-nl.jape", splitter)
        .write("resources/heptag/lexicon", "to TO\nvisit NN VB\n")
        .write("resources/heptag/ruleset", "NN VB PREVTAG TO\n")
}

#[test]
fn the_splitter_and_the_tagger() {
    let project =
        with_plugin(Project::new()).step("splitter.SentenceSplitter", &[]).step("POSTagger", &[]);
    let text = "Gov. Cruz came. Go to visit a visit ";
    assert_eq!(
        project.run(text, "Sentence", ""),
        ["Sentence[Gov. Cruz came.]", "Sentence[Go to visit a visit]"]
    );
    assert_eq!(
        project.run(text, "Token", "category")[5..],
        ["Token[Go] NNP", "Token[to] TO", "Token[visit] VB", "Token[a] NN", "Token[visit] NN"]
    );
    assert_eq!(project.run("", "Token", ""), [""; 0]);
}

#[test]
fn the_regex_splitter() {
    let project = with_plugin(Project::empty())
        .write("resources/regex-splitter/internal-split-patterns.txt", "// stops\n\\.\n[!?]+")
        .write("resources/regex-splitter/external-split-patterns.txt", "(\\n)\\1\n\\s*\\z")
        .write("resources/regex-splitter/non-split-patterns.txt", "\\bGov\\.")
        .step("splitter.RegexSentenceSplitter", &[]);
    assert_eq!(
        project.run("Title \n\nGov. Cruz came. Why?! End ", "Sentence", ""),
        ["Sentence[Title]", "Sentence[Gov. Cruz came.]", "Sentence[Why?!]", "Sentence[End]"]
    );
}

#[test]
fn sets_are_kept_apart_and_reset() {
    let copy = |to| [file("grammarURL", "copy.jape"), text("outputASName", to)];
    let project = Project::new()
        .write("copy.jape", "Phase: P Rule: R ({Token} | {Copy}):x --> :x.Copy = {}")
        .step("Transducer", &copy("Key"))
        .step("Transducer", &copy("Other"));
    assert_eq!(project.run("a", "Token Copy", ""), ["Token[a]", "Key:Copy[a]", "Other:Copy[a]"]);
    assert_eq!(
        project.step("annotdelete.AnnotationDeletePR", &[]).run("a", "Token Copy", ""),
        ["Key:Copy[a]"]
    );
}

#[test]
fn of_overlapping_entities_the_longer_wins() {
    let project = Project::new().grammar(
        "Phase: P Input: Token Options: control = all
        Rule: Place ({Token.string == Cebu}):x --> :x.Location = {}
        Rule: Body ({Token.string == Cebu} {Token.string == Police}):x --> :x.Organization = {}
        Rule: Sum ({Token.kind == number}):x --> :x.Money = {}",
    );
    let mut document = Document::new("Cebu Police, Cebu, 5");
    project.load().runner().tag(&mut document).unwrap();
    let found = document
        .entities
        .iter()
        .map(|e| format!("{} {} {}", document.slice(e.span), e.label, e.source));
    assert_eq!(found.collect::<Vec<_>>(), ["Cebu Police ORG rule:Body", "Cebu LOC rule:Place"]);
}
