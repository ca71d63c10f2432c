use ngalan_text::Tokenizer;
use proptest::prelude::*;

use crate::{any_language, awkward_text, seeded, tokenized};

/// Checks a text in which a `|` stands before each sentence but the first.
#[track_caller]
fn check(tag: &str, marked: &str) {
    let document = tokenized(tag, &marked.replace('|', ""));
    let sentences = document.sentences.iter().map(|s| document.slice(document.span_of(s.clone())));
    assert_eq!(sentences.collect::<Vec<_>>(), marked.split('|').map(str::trim).collect::<Vec<_>>());
}

#[test]
fn each_script_has_its_stops() {
    check("amh", "ሄደ። |መጣች፡፡ |በሉ:: |ጠጡ?");
    check("hin", "डॉ. मीना आई हैं। |वह गया है. |ठीक");
    check("urd", "وہ آیا۔ |کیا؟ |نہیں۔");
    check("hye", "Որտե՞ղ է։ |Այստեղ։");
    check("zho", "他来了。|“好！”|走吧");
}

#[test]
fn quotation_marks_and_brackets_stay_with_their_sentence() {
    check("eng", "He said \"Go.\" |\"Why?\" she asked. |(It rained.) |Really?! |Yes.|No");
    check("fra", "« Partez ! » |Il part.");
}

#[test]
fn some_dots_end_nothing() {
    check("ceb", "Si Gov. Ana B. Uy miadto sa Brgy. Sto. Niño. |Nibalik siya.");
    check("spa", "Llegó el gral. desde Lima... y se fue. |Fin");
    check("deu", "Am 3. Januar kam sie. |1. Punkt");
    check("swa", "jana alifika. |leo ameondoka");
}

#[test]
fn a_headline_ends_at_its_line_but_wrapped_prose_goes_on() {
    check("eng", "Floods hit Cebu\n|Rescuers reached the town on Monday.\r\n\r\n|more to come");
    check(
        "eng",
        "The governor said on Monday that rescuers had reached San\r\nPablo by boat. |Good.",
    );
    check("eng", "Rescuers had\nreached it,\nAna said.");
    check("eng", "THE GOVERNOR SAYS THAT RESCUERS REACHED SAN PABLO\n|They came by boat.");
    check("eng", "Governor says that rescuers reached San Pablo\n|Mayor asks for boats and water");
}

#[test]
fn an_endless_sentence_is_cut_at_a_comma() {
    let document = tokenized("swa", &format!("{}, {}", "watu ".repeat(200), "watu ".repeat(300)));
    let limit = 201 + Tokenizer::MAX_SENTENCE_TOKENS;
    assert_eq!(document.sentences, [0..201, 201..limit, limit..501]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn each_token_is_in_one_sentence(text in awkward_text(), tag in any_language()) {
        let document = tokenized(tag, &text);
        prop_assert!(document.sentences.iter().all(|sentence| !sentence.is_empty()));
        prop_assert!(document.sentences.into_iter().flatten().eq(0..document.tokens.len()));
    }
}
