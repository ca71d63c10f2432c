use crate::{Project, file};

/// `p`, `o` and `l` before capitalised words mark their type; other such words are unknown.
fn project() -> Project {
    Project::new()
        .write("titles.def", "titles.lst:title")
        .write("titles.lst", "Dr")
        .step("gazetteer.DefaultGazetteer", &[file("listsURL", "titles.def")])
        .grammar(
            "Phase: P Input: Token Options: control = appelt
            Macro: NAME ({Token.orth == upperInitial} | {Token.orth == allCaps})+:x
            Rule: P {Token.string == p} NAME --> :x.Person = {}
            Rule: F {Token.string == f} NAME --> :x.Person = { gender = female }
            Rule: M {Token.string == m} NAME --> :x.Person = { gender = male }
            Rule: O {Token.string == o} NAME --> :x.Organization = {}
            Rule: L {Token.string == l} NAME --> :x.Location = {}
            Rule: U NAME --> :x.Unknown = {}",
        )
        .write(
            "names.def",
            "# old.lst:cdg\nends.lst:cdg\nalias.lst:alias\nnever.lst:spur_match\nnick.txt:nickname",
        )
        .write("ends.lst", "Inc.")
        .write("alias.lst", "Sugbo£1\nCebu£1")
        .write("never.lst", "Island Air£1\nIsland£1")
        .write("nick.txt", "# name, formal name, likelihood\nBOB ROBERT 0.90\nBERT ROBERT 0.10")
        .step("orthomatcher.OrthoMatcher", &[file("definitionFileURL", "names.def")])
}

#[test]
fn unknowns_take_the_type_of_the_name_that_they_match() {
    let cases = [
        ("p Leo Pairat, Pairat", "Person[Pairat]"),
        ("p Dr Leo Pairat, Leo", "Person[Leo]"),
        ("p Robert Cruz, Bob Cruz", "Person[Bob Cruz]"),
        ("p Robert Cruz, Bert Cruz", "Unknown[Bert Cruz]"),
        ("p Ana Luz Cruz, Ana Sol Cruz", "Unknown[Ana Sol Cruz]"),
        ("o The Visayan Electric Company, VEC", "Organization[VEC]"),
        ("o Metro Ferry Inc, Ferry", "Organization[Ferry]"),
        ("o Island Air, Island", "Unknown[Island]"),
        ("l Cebu, CEBU", "Location[CEBU]"),
        ("l Cebu, Sugbo", "Location[Sugbo]"),
        ("l Cebu City, Cebu", "Unknown[Cebu]"),
    ];
    let application = project().load();
    for (text, expected) in cases {
        // GATE does not normalise a document's first name.
        let found = crate::run(
            &application,
            &format!("o First, {text}"),
            "Person Organization Location Unknown",
            "",
        );
        assert_eq!(found[2], expected, "{text}");
    }
}

#[test]
fn chains_share_their_ids_and_gender() {
    let found = project().run(
        "f Ana Cruz, p Cruz, m Leo Cruz",
        "Person",
        "gender matchedWithLonger matches",
    );
    assert_eq!(
        found,
        [
            "Person[Ana Cruz] female [17, 18]",
            "Person[Cruz] female Bool(true) [17, 18]",
            "Person[Leo Cruz] male"
        ]
    );
}

#[test]
fn a_long_document_is_chained_to_its_end() {
    let text = format!(
        "p Leo Pairat, {}Pairat",
        "p Ana Cruz, p Cruz, o Metro Ferry, Other, ".repeat(3000)
    );
    assert_eq!(project().run(&text, "Person Unknown", "").last().unwrap(), "Person[Pairat]");
}
