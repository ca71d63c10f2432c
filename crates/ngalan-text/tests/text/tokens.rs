use ngalan_text::{CharClass, Document, Tokenizer};
use proptest::prelude::*;

use crate::{any_language, awkward_text, language, seeded, tokenized};

/// Checks a text in which a `|` marks each break between tokens that has no space.
#[track_caller]
fn check(tag: &str, marked: &str) {
    let document = tokenized(tag, &marked.replace('|', ""));
    let tokens: Vec<_> = document.tokens.iter().map(|&token| document.slice(token)).collect();
    assert_eq!(tokens, marked.split([' ', '|']).collect::<Vec<_>>());
}

#[test]
fn abbreviations_and_initials_keep_their_dots() {
    check("ceb", "Si Gov. J.R. Uy ug Dr.|Ana B. Sy sa Brgy. Sto. Niño|, U.S.A. niabot|.");
    check("eng", "A Ph.D. at 5 p.m. from Acme Ltd.|, Lynn|. Wait|... Vice-Gov. Lee No. 5");
    check("amh", "ዶ/ር አበበ በ2013 ዓ.ም. ከኤ.ኤፍ.ፒ መጡ|።");
    check("ukr", "Т. Шевченко|, вул. Садова");
}

#[test]
fn a_listed_abbreviation_with_a_capital_needs_one() {
    let mut document = Document::new("Mar. MAR. mar. Pág. pág.");
    Tokenizer::new(language("spa"), ["Mar.", "pág"]).tokenize(&mut document);
    let tokens = document.tokens.iter().map(|&token| document.slice(token));
    assert!(tokens.eq(["Mar.", "MAR.", "mar", ".", "Pág.", "pág."]));
}

#[test]
fn hyphens_and_apostrophes_are_inside_words() {
    check("ceb", "Lapu-Lapu - COVID-19|-- AT&T|/|BBC");
    check("swa", "Ng'ang'a alisema '|ndiyo|' na Ochieng' '|mang|'");
    check("uzb", "G‘ayrat bog‘ ko`rdi '|ha|'");
    check("hau", "'Yan sanda da 'ya'ya");
    check("eng", "Kenya|'|s O'Neil can't");
    check("fra", "l'|Afrique aujourd'hui");
    check("heb", "צה\"ל ג'ון");
}

#[test]
fn numbers_and_addresses_are_whole() {
    check("eng", "$|1,000.50 on 2020-11-03|, 3/11/20 at 10:30|. May 5|,|2020 in Cebu|²");
    check(
        "eng",
        "(|https://example.org/a?b=1|)|. www.example.ph|, example.co.ke a.b+c@example.ph|.",
    );
    check("swa", "#Kilifi @juma_1 na|#|2");
}

#[test]
fn marks_and_emoji_are_never_cut() {
    check("vie", "Hue\u{302}\u{301}|, Qua\u{309}ng|.");
    check("mar", "जाते|. सातारा|.");
    check("fas", "خرم\u{200C}آباد Mom\u{AD}basa");
    check("und", "👩🏽\u{200D}⚕\u{FE0F}|🇰🇪|🇹🇿|Cebu|❤\u{FE0F} 1\u{FE0F}\u{20E3}");
}

#[test]
fn invisible_characters_at_a_word_s_edge_are_outside_it() {
    let document = tokenized("amh", "\u{FEFF}Cebu\u{200F}, አዲስ፡አበባ፡፡");
    let tokens = document.tokens.iter().map(|&token| document.slice(token));
    assert!(tokens.eq(["Cebu", ",", "አዲስ", "አበባ", "፡፡"]));
}

#[test]
fn scripts_without_spaces_are_cut_by_dictionary() {
    check("tha", &["ฉัน|จะ|ไป|ภูเก็ต"; 60].join("|"));
    check("tha", "27|ส.|ค. ไป|...");
    check("zho", "我们|在|北京|工作|。|BBC|报道");
}

#[test]
fn long_runs_of_anything_end() {
    for piece in [
        "a.", ".", ". ", "a-", "a'", "\u{AD}", "a\u{AD}", "\n", "a\n", "กา", "1,", ") ", ":: ",
        "a@",
    ] {
        let document = tokenized("fra", &format!("A{} Nakuru", piece.repeat(100_000)));
        assert_eq!(document.word(document.tokens.len() - 1), "Nakuru", "{piece:?}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn tokens_cover_all_that_is_visible(text in awkward_text(), tag in any_language()) {
        let is_blank = |gap: &str| {
            gap.chars().all(|c| CharClass::of(c).intersects(CharClass::SPACE | CharClass::INVISIBLE))
        };
        let mut end = 0;
        for token in tokenized(tag, &text).tokens.iter().map(|token| token.range()) {
            prop_assert!(is_blank(&text[end..token.start]));
            prop_assert!(!token.is_empty() && !text[token.clone()].contains(char::is_whitespace));
            end = token.end;
        }
        prop_assert!(is_blank(&text[end..]));
    }
}
