use ngalan_text::{Language, Script};

use crate::language;

#[test]
fn one_language_has_one_code() {
    for tags in [
        "swa sw swh SW sw-KE sw_tz",
        "ara ar arb",
        "fas fa pes per",
        "uzb uzn",
        "aze azj",
        "nep npi",
        "pus pbu",
        "msa zsm",
        "orm gaz",
        "tgl tl fil",
        "spa es-419",
        "aaa",
        "zzj",
    ] {
        for tag in tags.split(' ') {
            assert_eq!(language(tag).to_string(), tags[..3], "{tag}");
        }
    }
    assert_eq!(language("und"), Language::UNDETERMINED);
}

#[test]
fn every_row_of_the_table_is_found() {
    for row in include_str!("../../data/languages.tsv").lines() {
        let parsed = language(row.split('\t').next().unwrap());
        assert_eq!(language(parsed.code()), parsed, "{row}");
    }
}

#[test]
fn refusals_say_what_to_write() {
    let error = |tag: &str| tag.parse::<Language>().unwrap_err().to_string();
    for tag in ["", "x", "qq", "xyz", "አማ", "sw ke"] {
        assert!(error(tag).contains("use ISO 639-1 or 639-3"), "{tag}");
    }
    assert!(error("cebuano").contains("use `ceb`"));
    assert!(error("uz-Cyrillic").contains("`Cyrillic` in `uz-Cyrillic` is not a script"));
}

#[test]
fn scripts_know_their_habits() {
    let habits = |word| {
        let script = Script::of_word(word).unwrap();
        (script.has_capitals(), script.is_right_to_left(), script.is_unspaced())
    };
    assert_eq!(habits("«Київ»"), (true, false, false));
    assert_eq!(habits("თბილისი"), (false, false, false));
    assert_eq!(habits("قەشقەر"), (false, true, false));
    assert_eq!(habits("ภูเก็ต"), (false, false, true));
    assert_eq!(Script::of_word("12!"), None);
    assert_eq!(Script::of_text("BBC: አዲስ አበባ"), Script::from_code("Ethi"));
}
