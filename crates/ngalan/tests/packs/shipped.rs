use ngalan::pack::{Folder, Pack};
use ngalan::rules::{Clues, WordClues};

#[test]
fn every_pack_is_credited_and_passes_its_examples() {
    let mut faults = Vec::new();
    for folder in Folder::all_shipped().map(Result::unwrap) {
        let check = folder.check(None).unwrap();
        if folder.language().is_some() {
            assert!(check.examples > 0, "{}", folder.path().display());
            assert!(folder.manifest().note.as_ref().unwrap().contains("No native speaker"));
        }
        faults.extend(check.warnings);
        faults.extend(check.mistakes.iter().map(|m| format!("{}\n{}", m.expected, m.found)));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn pack(language: &str) -> Pack {
    Pack::shipped(language.parse().unwrap()).unwrap()
}

#[test]
fn a_language_without_a_pack_still_has_its_months_and_countries() {
    assert!(!pack("swh").is_fallback());
    let finnish = pack("fi");
    assert!(finnish.is_fallback());
    let mut clues = WordClues::new(&finnish);
    assert!(clues.of("maaliskuuta").contains(Clues::MONTH));
    assert!(clues.of("Ruotsi").contains(Clues::COUNTRY));
}

#[test]
fn clues_tell_how_a_word_is_listed() {
    let mut cebuano = WordClues::new(&pack("ceb"));
    assert!(cebuano.of("si").contains(Clues::PERSON_MARKER | Clues::FUNCTION));
    assert!(cebuano.of("MARIA").contains(Clues::GIVEN_NAME));
    assert!(cebuano.of("Salaam").contains(Clues::IN_PLACE));
    assert_eq!(cebuano.of("xqzvw"), Clues::empty());

    let mut amharic = WordClues::new(&pack("amh"));
    let country = Clues::COUNTRY.bits();
    assert_eq!(amharic.of("በኬንያ").bits() & (country | country << 8), country << 8);
    assert!(amharic.of("ማርጋሬት").intersects(Clues::BY_SOUND));
}

/// Stored models depend on the numbers.
#[test]
fn the_bits_of_clues_stay_where_they_are() {
    let names: Vec<_> = Clues::all().iter_names().map(|(name, _)| name).collect();
    let bits = [Clues::GIVEN_NAME, Clues::TITLE, Clues::MONTH, Clues::COMMON_FORM];
    assert_eq!(bits.map(|clue| clue.bits().ilog2()), [0, 24, 36, 48]);
    assert_eq!((Clues::COUNT, names.len()), (49, 35));
}
