use icu_normalizer::DecomposingNormalizerBorrowed;
use ngalan_text::{fold, fold_into, loose_fold, normalize};
use proptest::prelude::*;

use crate::{any_language, awkward_text, language, seeded};

#[test]
fn variants_share_a_fold() {
    for (tag, variants) in [
        ("tur", "izmir İzmir İZMİR I\u{307}zmir i\u{307}zmir"),
        ("tur", "ısparta Isparta ISPARTA"),
        ("hau", "ɗanjuma ƊANJUMA"),
        ("uzb", "qo'qon Qoʻqon Qo‘qon Qo’qon Qoʼqon Qo`qon Qo´qon"),
        ("ceb", "lapu-lapu La\u{AD}pu‑La\u{200B}pu Ｌａｐｕ-Lapu"),
        ("yor", "ẹ\u{300}kọ\u{301} è\u{323}kó\u{323} E\u{329}\u{300}ko\u{329}\u{301}"),
        ("vie", "hoá Hóa HÓA"),
        ("vie", "thuỷ Thủy"),
        ("ara", "السلام \u{FE8D}\u{FEDF}\u{FEB4}\u{FEFC}\u{FEE1} السَّـــلَام"),
        ("ara", "احمد أحمد"),
        ("fas", "كرمانشاهي کرمانشاهی"),
        ("fas", "1402 ۱۴۰۲ ١٤٠٢ १४०२"),
        ("uig", "قەشقەر \u{FED7}\u{FEEA}\u{FEB7}\u{FED8}\u{FEEA}\u{FEAD}"),
        ("amh", "ሀረር ሐረር ሃረር ኃረር"),
        ("amh", "ጸሀይ ፀሐይ"),
        ("ell", "αθηνασ Αθήνας ΑΘΗΝΑΣ"),
        ("rus", "орел Орёл О\u{301}рел"),
        ("deu", "giessen Gießen GIESSEN"),
        ("mal", "അവന് അവൻ അവന്\u{200D}"),
    ] {
        let expected = variants.split(' ').next().unwrap();
        for variant in variants.split(' ') {
            assert_eq!(fold(variant, language(tag)), expected, "{variant}");
        }
    }
}

#[test]
fn different_letters_stay_apart() {
    for (tag, a, b) in [
        ("tur", "Sıla", "Sila"),
        ("spa", "Peña", "Pena"),
        ("yor", "ọkọ\u{300}", "ọkọ"),
        ("uig", "ئاي", "ئاى"),
        ("tir", "ሐደ", "ሀደ"),
    ] {
        assert_ne!(fold(a, language(tag)), fold(b, language(tag)));
        assert_eq!(loose_fold(a), loose_fold(b));
    }
}

#[test]
fn the_first_stage_keeps_what_is_heard() {
    assert_eq!(normalize("مَدِيـــنَة", language("ara")), "مَدِينَة");
    assert_eq!(normalize("ሐረር", language("amh")), "ሐረር");
    assert_eq!(normalize("كي", language("fas")), "کی");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn folding_twice_changes_nothing(text in awkward_text(), tag in any_language()) {
        let folded = fold(&text, language(tag));
        prop_assert_eq!(fold(&folded, language(tag)), folded);
    }

    #[test]
    fn the_normal_form_does_not_matter(text in awkward_text(), tag in any_language()) {
        let decomposed = DecomposingNormalizerBorrowed::new_nfd().normalize(&text);
        prop_assert_eq!(fold(&decomposed, language(tag)), fold(&text, language(tag)));
    }

    #[test]
    fn the_loose_fold_is_coarser(text in awkward_text(), tag in any_language()) {
        prop_assert_eq!(loose_fold(&fold(&text, language(tag))), loose_fold(&text));
    }

    #[test]
    fn appending_leaves_the_buffer_alone(text in awkward_text(), tag in any_language()) {
        let mut buffer = String::from("Ái");
        fold_into(&text, language(tag), &mut buffer);
        prop_assert_eq!(buffer, format!("Ái{}", fold(&text, language(tag))));
    }
}
