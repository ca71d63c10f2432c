use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// Sentences of words parted by spaces. `a_b/LOC` is a name of two words, and `a/?` is unknown.
fn corpus(lines: &[impl AsRef<str>]) -> Vec<Document> {
    let sentence = |line: &str| {
        let (mut words, mut spans, mut doubts) = (Vec::new(), Vec::new(), Vec::new());
        for item in line.split_whitespace() {
            let (phrase, label) = item.split_once('/').unwrap_or((item, ""));
            let start = words.len();
            words.extend(phrase.split('_'));
            doubts.resize(words.len(), label == "?");
            if label.len() > 1 {
                spans.push((start..words.len(), label, 1.0));
            }
        }
        let mut document = Document::default();
        append(&mut document, words, spans, doubts);
        document
    };
    lines.iter().map(|line| sentence(line.as_ref())).collect()
}

/// The last sentence, in the notation of [`corpus`].
fn last_line(document: &Document) -> String {
    let sentence = document.sentences.last().unwrap().clone();
    let words = |tokens: Range<usize>| tokens.map(|token| document.word(token)).collect::<Vec<_>>();
    let (mut items, mut next) = (Vec::new(), sentence.start);
    for (tokens, label) in stretches(document, sentence.clone()) {
        items.extend(words(next..tokens.start).into_iter().map(String::from));
        next = tokens.end;
        items.push(format!("{}/{}", words(tokens).join("_"), label.unwrap_or("?")));
    }
    items.extend(words(next..sentence.end).into_iter().map(String::from));
    items.join(" ")
}

fn projector(target: &str) -> Projector {
    Projector::new("eng".parse().unwrap(), target.parse().unwrap())
}

fn project(target: &str, source: &str, translation: &str) -> String {
    last_line(&projector(target).project(&corpus(&[source]), &corpus(&[translation])).unwrap())
}

/// Projects a last line into Swahili, after enough others to learn a few words from.
fn project_after_news(source: &str, translation: &str) -> String {
    let subjects = [("teachers", "walimu"), ("doctors", "madaktari"), ("farmers", "wakulima")];
    let verbs = [("visited", "walitembelea"), ("praised", "walisifu"), ("left", "waliondoka")];
    let objects = [
        ("United_States/LOC", "Marekani"),
        ("United_Nations/ORG", "Umoja wa Mataifa"),
        ("President Otieno/PER", "Rais Otieno"),
        ("President Wanjiru/PER", "Rais Wanjiru"),
        ("schools", "shule"),
        ("markets", "masoko"),
    ];
    let (mut english, mut swahili) = (Vec::new(), Vec::new());
    for subject in subjects {
        for verb in verbs {
            for object in objects {
                english.push(format!("{} {} {} .", subject.0, verb.0, object.0));
                swahili.push(format!("{} {} {} .", subject.1, verb.1, object.1));
            }
        }
    }
    english.push("farmers praised Zulus/MISC .".into());
    swahili.push("wakulima walisifu Wazulu .".into());
    english.push(source.into());
    swahili.push(translation.into());
    let mut projector = projector("swa");
    projector.dropped = vec!["MISC".into()];
    last_line(&projector.project(&corpus(&english), &corpus(&swahili)).unwrap())
}

#[test]
fn hears_names_through_another_script_and_its_affixes() {
    assert_eq!(
        project("amh", "Donald_Trump/PER arrived in Indonesia/LOC", "በኢንዶኔዢያ ዶናልድ ትራምፕ ደረሱ"),
        "በኢንዶኔዢያ/LOC ዶናልድ_ትራምፕ/PER ደረሱ"
    );
    assert_eq!(
        project("zul", "rain in Merseyside/LOC", "eMerseyside kunetha"),
        "eMerseyside/LOC kunetha"
    );
}

#[test]
fn joins_the_syllables_that_a_segmenter_parted() {
    let mut japanese = Document::new("ワシントンで雨");
    japanese.tokens =
        [(0, 6), (6, 15), (15, 18), (18, 21)].map(|(a, b)| ngalan_text::Span::new(a, b)).into();
    japanese.sentences.push(0..4);
    let labelled = projector("jpn").project(&corpus(&["rain in Washington/LOC"]), &[japanese]);
    assert!(last_line(&labelled.unwrap()).starts_with("ワシ_ントン/LOC "));
}

#[test]
fn finds_translated_names_by_co_occurrence() {
    assert_eq!(
        project_after_news(
            "United_States/LOC praised United_Nations/ORG .",
            "Marekani walisifu Umoja wa Mataifa ."
        ),
        "Marekani/LOC walisifu Umoja_wa_Mataifa/ORG ."
    );
}

#[test]
fn leaves_a_title_outside_even_where_the_source_has_none() {
    assert_eq!(
        project_after_news("doctors praised Kipchoge/PER .", "madaktari walisifu Rais Kipchoge ."),
        "madaktari walisifu Rais Kipchoge/PER ."
    );
}

#[test]
fn a_name_that_the_source_lacks_is_unknown() {
    assert_eq!(
        project_after_news("doctors left .", "madaktari waliondoka Mombasa ."),
        "madaktari waliondoka Mombasa/? ."
    );
}

#[test]
fn a_lost_name_leaves_aligned_words_ordinary() {
    let line = project_after_news(
        "farmers praised schools in Ivory_Coast_Republic/LOC .",
        "Kodivaa wakulima walisifu shule .",
    );
    assert_eq!(line, "Kodivaa/? wakulima walisifu shule .");
}

#[test]
fn a_dropped_label_is_outside_unless_its_word_is_a_name_elsewhere() {
    assert_eq!(
        project_after_news(
            "doctors praised Indonesians/MISC .",
            "madaktari walisifu Waindonesia ."
        ),
        "madaktari walisifu Waindonesia ."
    );
    assert_eq!(
        project_after_news(
            "doctors praised American/MISC schools .",
            "madaktari walisifu shule Marekani ."
        ),
        "madaktari walisifu shule Marekani/? ."
    );
}

#[test]
fn unknown_words_stay_unknown() {
    assert_eq!(
        project_after_news(
            "Oslo/LOC doctors praised schools/? .",
            "Oslo madaktari walisifu shule ."
        ),
        "Oslo/LOC madaktari walisifu shule/? ."
    );
}

fn with_dictionary(target: &str, pairs: &[(&str, &str)]) -> Projector {
    let mut projector = projector(target);
    projector.dictionary = pairs.iter().map(|&(a, b)| (a.into(), b.into())).collect();
    projector
}

#[test]
fn a_dictionary_finds_what_neither_sound_nor_repetition_can() {
    let (source, target) =
        (corpus(&["Egypt/LOC exports much cotton"]), corpus(&["pamba nyingi huuzwa Misri"]));
    let labelled = with_dictionary("swa", &[("misri", "egypt")]).project(&source, &target);
    assert_eq!(last_line(&labelled.unwrap()), "pamba nyingi huuzwa Misri/LOC");
}

#[test]
fn translates_phrases_and_places_but_not_people() {
    let pairs = [
        ("kichaka", "bush"),
        ("aliondoka", "left"),
        ("kushoto", "left"),
        ("marekani", "united states"),
    ];
    let source = corpus(&["Bush/PER left United_States/LOC hurriedly , Oslo/LOC"]);
    let translated =
        with_dictionary("swa", &pairs).translate(&source, &corpus(&["yeye aliondoka"]));
    assert_eq!(
        last_line(&translated.unwrap()),
        "Bush/PER aliondoka Marekani/LOC hurriedly/? , Oslo/LOC"
    );
}

#[test]
fn a_name_left_in_the_wrong_script_is_unknown() {
    let projector = with_dictionary("amh", &[("china", "ቻይና"), ("and", "እና")]);
    let translated = projector.translate(&corpus(&["China/LOC and Oslo/LOC"]), &[]);
    assert_eq!(last_line(&translated.unwrap()), "ቻይና/LOC እና Oslo/?");
}

#[test]
fn refuses_what_it_cannot_project() {
    let (projector, source) = (projector("swa"), corpus(&["Oslo/LOC"]));
    let error = |source: &[Document], target: &[&str]| {
        projector.project(source, &corpus(target)).unwrap_err()
    };
    assert!(matches!(error(&corpus(&["a"]), &["a"]), ProjectError::Unlabelled));
    assert!(matches!(
        error(&source, &["a", "b"]),
        ProjectError::NotParallel { sentences: 1, lines: 2 }
    ));
    assert!(matches!(error(&source, &[&"a ".repeat(1001)]), ProjectError::LongLine(1)));
    let unrelated = with_dictionary("swa", &[("x", "y")]).translate(&source, &[]);
    assert!(matches!(unrelated, Err(ProjectError::UnrelatedDictionary)));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn keeps_the_words_and_never_overlaps(
        lines in prop::collection::vec(
            ("Ab/PER Ca/MISC( (Ab|Abba_Ca|UN|of|7|,)(/LOC|/DATE|/MISC|/\\?)?){0,6}", "((Ab|abba|Ca|UN|አባ|ya|7|,|🙏) ){0,7}"),
            1..12,
        )
    ) {
        let (source, target): (Vec<_>, Vec<_>) = lines.into_iter().unzip();
        let mut projector = projector("swa");
        projector.dropped = vec!["MISC".into()];
        let labelled = projector.project(&corpus(&source), &corpus(&target)).unwrap();
        prop_assert!(labelled.text.split_whitespace().eq(target.iter().flat_map(|l| l.split_whitespace())));
        let mut spans: Vec<_> = labelled.entities.iter().map(|entity| entity.span).collect();
        prop_assert!(spans.is_sorted());
        spans.extend(&labelled.unknown);
        spans.sort();
        prop_assert!(spans.is_sorted_by(|a, b| a.end <= b.start));
    }
}
