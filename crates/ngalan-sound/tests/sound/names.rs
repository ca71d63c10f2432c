use ngalan_sound::{SAME_NAME, Segment, name_distance, readable_latin, sound_key};

use crate::worker;

fn heard(language: &str, word: &str) -> (Vec<Segment>, String) {
    let segments = worker(language).segments(word).to_vec();
    let mut key = String::new();
    sound_key(&segments, &mut key);
    (segments, key)
}

#[test]
fn one_name_matches_across_scripts() {
    for (language, word, english) in [
        ("amh", "መቐለ", "Mekelle"),
        ("tir", "መቐለ", "Mekelle"),
        ("amh", "ኢትዮጵያ", "Ethiopia"),
        ("ara", "لندن", "London"),
        ("hin", "ओबामा", "Obama"),
        ("ukr", "Харків", "Kharkiv"),
        ("uig", "ئۈرۈمچى", "Urumchi"),
    ] {
        let ((a, a_key), (b, b_key)) = (heard(language, word), heard("eng", english));
        assert_eq!(a_key, b_key, "{english}");
        assert!(name_distance(&a, &b) <= SAME_NAME, "{a:?} {b:?} {}", name_distance(&a, &b));
    }
}

#[test]
fn different_names_are_kept_apart() {
    for (a, b) in [("Gambia", "Zambia"), ("Iran", "Iraq"), ("A6", "A7"), ("B11", "B1")] {
        let ((a, a_key), (b, b_key)) = (heard("und", a), heard("und", b));
        assert_ne!(a_key, b_key);
        assert!(name_distance(&a, &b) > SAME_NAME, "{a:?} {b:?} {}", name_distance(&a, &b));
    }
}

#[test]
fn distance_is_symmetric_and_runs_from_zero_to_one() {
    let names = ["", "-", "Mekelle", "Makale", &"ba".repeat(99)].map(|name| heard("und", name).0);
    for a in &names {
        assert_eq!(name_distance(a, a), 0.0);
        for b in &names {
            assert!((0.0..=1.0).contains(&name_distance(a, b)));
            assert!((name_distance(a, b) - name_distance(b, a)).abs() < 1e-6);
        }
    }
}

#[test]
fn other_scripts_become_readable_and_latin_is_untouched() {
    for (language, text, latin) in [
        ("tir", "መቐለ", "Mekele"),
        ("amh", "አዲስ አበባ", "Adis Abeba"),
        ("ukr", "місто Харків, США", "misto Kharkiv, SSHA"),
        ("hin", "दिल्ली २०२०", "Dilli 2020"),
        ("zho", "北京", "Beijing"),
        ("yor", "Ọ̀yọ́ 3, e\u{301}", "Ọ̀yọ́ 3, e\u{301}"),
    ] {
        assert_eq!(readable_latin(text, language.parse().unwrap()), latin);
    }
}
