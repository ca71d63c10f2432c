use ngalan_sound::{Segment, Transcriber};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::worker;

#[test]
fn words_are_read_by_their_languages_rules() {
    for (language, word, ipa) in [
        ("amh", "ሰላም", "səlam"),
        ("ara", "مَدِينَة", "madiːna"),
        ("ara", "مُحَمَّد", "muħamːad"),
        ("ben", "কলকাতা", "kɔlkat̪a"),
        ("ell", "Ευρώπης", "evɾopis"),
        ("fas", "ایران", "ʔiːɾɒːn"),
        ("heb", "שָׁלוֹם", "ʃalom"),
        ("hin", "कमरा", "kəmɾɑː"),
        ("hye", "Երևան", "jeɾevɑn"),
        ("ind", "gigi", "ɡiɡi"),
        ("jpn", "トウキョウ", "toɯkjoɯ"),
        ("kor", "부산", "pusan"),
        ("lao", "ວຽງຈັນ", "wiəŋt͡ɕan"),
        ("mya", "မြန်မာ", "mjanma"),
        ("tam", "மதுரை", "mɐd̪ʊɾɐɪ̯"),
        ("tha", "เชียงใหม่", "t͡ɕʰia̯ŋmaj"),
        ("uig", "قەشقەر", "qɛʃqɛr"),
        ("yor", "aya", "aja"),
    ] {
        assert_eq!(worker(language).ipa(word), ipa, "{language}");
    }
}

#[test]
fn spelling_variants_sound_alike() {
    for (language, spellings) in [
        ("tur", &["izmir", "İzmir", "İZMİR", "I\u{307}zmir"][..]),
        ("uzb", &["Qoʻqon", "Qo'qon", "Qo‘qon", "Qo’qon", "Qoʼqon", "Qo`qon"]),
        ("yor", &["ẹ\u{300}kọ\u{301}", "e\u{300}\u{323}ko\u{301}\u{323}"]),
        ("ara", &["لندن", "ﻟﻨﺪﻥ", "لنـدن"]),
        ("ceb", &["Sugbo", "Sug\u{AD}bo"]),
    ] {
        let mut worker = worker(language);
        let first = worker.ipa(spellings[0]).to_owned();
        spellings.iter().for_each(|spelling| assert_eq!(worker.ipa(spelling), first, "{spelling}"));
        assert_eq!(worker.gaps(), []);
    }
}

#[test]
fn punctuation_digits_and_other_scripts_are_word_edges() {
    assert_eq!(worker("hin").ipa("(राम-नाम2)"), "(ɾɑːm-nɑːm2)");
    assert_eq!(worker("ind").ipa("kwaሰላም"), "kwasəlam");
}

#[test]
fn letters_outside_the_table_are_guessed_or_kept_and_counted() {
    let mut worker = worker("kat");
    assert_eq!(worker.ipa("山山"), "ʃanʃan");
    assert_eq!(worker.ipa("ა\u{20DD}"), "a\u{20DD}");
    let gaps: Vec<_> = worker.gaps().iter().map(|gap| (gap.to_string(), gap.guessed)).collect();
    assert_eq!(gaps, [("山 (U+5C71, 2×)".into(), true), ("\u{20DD} (U+20DD, 1×)".into(), false)]);
}

#[test]
fn a_very_long_word_loses_nothing() {
    assert_eq!(worker("swa").segments(&"ma".repeat(50_000)).len(), 100_000);
}

#[test]
fn no_table_leaks_its_letters_or_markers() {
    const ALPHABETS: [(&str, &str); 5] = [
        ("Arab", "ابتهويىةعآأإئؤنلم\u{64E}\u{64F}\u{650}\u{651}\u{652}\u{64B}"),
        ("Hebr", "אבהויכפשלם\u{5B0}\u{5B7}\u{5B9}\u{5BC}\u{5C2}"),
        ("Khmr", "កងបរសហវានិុូេោំះ់៉៊័្"),
        ("Mymr", "ကငစတနညယရာိုေဲံ်္ျွှ"),
        ("Thai", "กงนรลวยหอตะัาิีืุเแโไ็ำ่์"),
    ];
    for (language, script) in Transcriber::shipped_tables() {
        let Some((_, letters)) = ALPHABETS.iter().find(|entry| entry.0 == script) else { continue };
        let mut worker = worker(language);
        for (a, b) in letters.chars().flat_map(|a| letters.chars().map(move |b| (a, b))) {
            let first = letters.chars().next().unwrap();
            for word in [format!("{first}{a}{b}"), format!("{a}{b}{first}")] {
                let ipa = worker.ipa(&word).to_owned();
                let is_clean = Segment::split(&ipa).iter().all(|s| s.features() != [0; 24]);
                let is_reported = || worker.gaps().iter().any(|gap| ipa.contains(&gap.letter));
                assert!(is_clean || is_reported(), "{language}: {word} gave {ipa}");
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_token_has_segments_whatever_came_before(
        before in r"\PC{0,8}",
        word in r".{1,8}|[\u{300}-\u{17FF}]{1,8}",
    ) {
        let mut used = worker("hin");
        used.segments(&before);
        prop_assert!(!used.segments(&word).is_empty());
        prop_assert_eq!(used.segments(&word).to_vec(), worker("hin").segments(&word).to_vec());
    }
}
