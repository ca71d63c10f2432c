use crate::sandbox::Sandbox;

#[test]
fn converts_line_by_line_with_a_space_between_words() {
    let outcome = Sandbox::new().run_on("ipa --lang es", "\u{FEFF}Chile \t h 3\r\n\nሰላም");
    assert_eq!(outcome.stderr, "");
    assert_eq!(outcome.success(), "t͡ʃile ∅ 3\n\nsəlam\n");
}

#[test]
fn cuts_unspaced_text_into_words_unless_told_not_to() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run_on("ipa --lang th", "กินข้าว").success(), "kin kʰaːw\n");
    assert_eq!(sandbox.run_on("ipa --lang th --no-split", "กินข้าว").success(), "kinkʰaːw\n");
}

#[test]
fn reports_a_missing_table_and_missing_letters() {
    let outcome = Sandbox::new().run_on("ipa --lang nav", "山 a\u{20DD}\n");
    for phrase in ["no sound table", "guessed: 山 (U+5C71, 1×)", "no sound, left as they are"] {
        assert!(outcome.stderr.contains(phrase), "{}", outcome.stderr);
    }
    assert_eq!(outcome.success(), "ʃan a\u{20DD}\n");
}

#[test]
fn uses_the_users_table_and_files() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.csv", "Orth,Phon\nx,ʃ\n").write("words.txt", "x\n");
    sandbox.run("ipa words.txt --table mine.csv -o out.txt").success();
    assert_eq!(sandbox.read("out.txt"), "ʃ\n");
    let features = sandbox.run("ipa words.txt --table mine.csv --features").success();
    assert!(features.starts_with("word\tsegment\tsyl\t") && features.contains("\nx\tʃ\t-1\t"));
}

#[test]
fn writes_readable_latin_and_lists_its_tables() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run_on("ipa --lang ti --latin", "መቐለ\n").success(), "Mekele\n");
    assert!(sandbox.run("ipa --list").success().contains("amh-Ethi\tAmharic\n"));
}

#[test]
fn refuses_bad_calls_and_bad_input() {
    let sandbox = Sandbox::new();
    sandbox.run("ipa").fails(2, &["--lang"]);
    sandbox.run("ipa --table none.csv").fails(1, &["none.csv"]);
    sandbox.run_on("ipa --lang sw", b"a\n\xFF\n").fails(1, &["stdin: line 2", "--encoding"]);
}
