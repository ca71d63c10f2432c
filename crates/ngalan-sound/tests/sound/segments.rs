use ngalan_sound::{FEATURE_COUNT, FEATURE_NAMES, Segment};

use crate::worker;

fn segment(ipa: &str) -> Segment {
    let [only] = Segment::split(ipa)[..] else { panic!("{ipa} is not one segment") };
    only
}

#[test]
fn bits_are_fixed_because_models_store_them() {
    assert_eq!(segment("a").to_bits(), 0x61);
    assert_eq!(segment("t͡ʃʰ").to_bits(), 0x74 | 0x283 << 21 | 1 << 60);
    assert_eq!(worker("swa").segments("7")[0].to_bits(), 0x37 | 1 << 63);
    assert_eq!(Segment::from_bits(segment("ãː").to_bits()).to_string(), "a\u{303}ː");
    assert_eq!(Segment::from_bits(u64::MAX).features(), [0; FEATURE_COUNT]);
}

#[test]
fn one_sound_is_one_segment_however_it_is_written() {
    for (a, b) in [("ˈá˥", "a"), ("ʧ", "t͜ʃ"), ("g", "ɡ"), ("kʷʰ", "kʰʷ"), ("ɫ", "lˠ")]
    {
        assert_eq!(segment(a), segment(b));
    }
    assert_eq!(segment("c͡ç").to_string(), "c͡ç");
    assert_ne!(segment("ç"), segment("c"));
}

#[test]
fn minimal_pairs_differ_in_the_expected_features() {
    for (a, b, expected) in [
        ("p", "b", "voi"),
        ("k", "kʼ", "cg"),
        ("t", "tʰ", "sg"),
        ("i", "iː", "long"),
        ("i", "e", "hi"),
        ("d", "n", "son nas"),
        ("ʃ", "t͡ʃ", "cont delrel"),
        ("k", "k͡p", "lab"),
    ] {
        let (a, b) = (segment(a).features(), segment(b).features());
        let differing = (0..FEATURE_COUNT).filter(|&n| a[n] != b[n]).map(|n| FEATURE_NAMES[n]);
        assert_eq!(Vec::from_iter(differing).join(" "), expected);
    }
}

#[test]
fn tokens_without_sound_keep_their_identity() {
    let mut worker = worker("spa");
    for token in ["3.5", "🙏", "h", "\u{200B}"] {
        let segments = worker.segments(token);
        assert_eq!(segments.iter().map(Segment::to_string).collect::<String>(), token);
        assert!(segments.iter().all(|segment| segment.features() == [0; FEATURE_COUNT]));
    }
}
