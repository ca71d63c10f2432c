use std::io;
use std::path::Path;

use ngalan_rules::lists::*;
use ngalan_sound::Transcriber;
use ngalan_text::{Language, fold};
use proptest::prelude::*;

use crate::{seeded, tokenized};

/// One list for each slice of entries.
fn compile(lists: &[&[&str]]) -> Lists {
    let mut builder = ListsBuilder::default();
    for entries in lists {
        let list = builder.add_list(List { by_sound: true, ..List::default() }).unwrap();
        entries.iter().for_each(|entry| builder.add(list, entry, &[]).unwrap());
    }
    builder.build()
}

fn matcher(language: &str, lists: Lists) -> ListMatcher {
    let affixes = Affixes::new(["በ", "የ", "ሲ-"], ["ን", "-da", "-dagi"]);
    ListMatcher::new(vec![lists], language.parse().unwrap(), affixes)
}

fn find(matcher: &mut ListMatcher, language: &str, text: &str) -> Vec<Match> {
    let mut matches = Vec::new();
    matcher.find(&tokenized(language, text), &mut matches);
    matches
}

/// Checks a text in which the longest matches are in brackets, and returns their fits.
#[track_caller]
fn check_with(mut matcher: ListMatcher, language: &str, marked: &str) -> Vec<Fit> {
    let mut text = marked.replace(['[', ']'], "");
    let mut matches = find(&mut matcher, language, &text);
    keep_longest(&mut matches);
    for found in matches.iter().rev() {
        text.insert(found.span.range().end, ']');
        text.insert(found.span.range().start, '[');
    }
    assert_eq!(text, marked);
    matches.iter().map(|found| found.fit).collect()
}

#[track_caller]
fn check(language: &str, entries: &[&str], marked: &str) -> Vec<Fit> {
    check_with(matcher(language, compile(&[entries])), language, marked)
}

#[track_caller]
fn check_exact(language: &str, entries: &[&str], marked: &str) {
    let fits = check(language, entries, marked);
    assert!(fits.iter().all(|&fit| fit == Fit::Exact), "{fits:?}");
}

#[test]
fn spelling_variants_match_exactly() {
    check_exact("tur", &["İzmir", "Diyarbakır", "Istanbul"], "[İZMİR], [DİYARBAKIR], [İstanbul]");
    check_exact("vie", &["Thanh Hóa"], "về [Thanh Hoá]");
    check_exact("yor", &["Ọ̀yọ́"], "sí [O\u{323}\u{300}yo\u{323}\u{301}].");
    check_exact("ara", &["دمشق", "حلب"], "[دِمَشْـــقَ] [\u{FEA3}\u{FEE0}\u{FE90}]");
    check_exact("uzb", &["Qoʻqon"], "[Qo`qon] [Qo’\u{AD}qon]");
}

#[test]
fn missing_accents_and_apostrophes_are_a_looser_fit() {
    let fits = check("yor", &["Ọ̀yọ́", "Murang'a", "Ɗan"], "[Oyo] [Muranga] [Dan]");
    assert_eq!(fits, [Fit::Unaccented; 3]);
}

#[test]
fn words_may_be_parted_in_any_way_but_a_blank_line() {
    let marked = "[Dar\r\nes\u{A0} Salaam], [Dar-es-salaam], [Dar - es - Salaam], Dar es\n\nSalaam";
    check_exact("swa", &["Dar es Salaam"], marked);
    check_exact("swa", &["San Pablo"], "San. Pablo San, Pablo SanPablo");
    check_exact("ceb", &["Kons. Uy", "St. Jude"], "[Kons. Uy] [Kons Uy] [St Jude] [St.Jude]");
    check_exact("eng", &["St John's", "A & B Inc."], "[St. John’s] [A&B Inc] [A & B Inc.]");
    check_exact("eng", &["Amartya Sen", "US"], "[Amartya Sen]. [U.S.]");
    check_exact(
        "swa",
        &["Mombasa", "Ki\u{200B}tale", "San Pablo"],
        "[Mom\u{200B}basa]\u{200B}[Kitale] [San\u{200B}Pablo]",
    );
    check_exact("eng", &["Region 1.5"], "[Region 1.5] Region 15");
}

#[test]
fn the_longest_of_overlapping_entries_wins() {
    let entries = ["Dar", "Salaam", "Chuo cha Dar", "Dar es Salaam"];
    check_exact("swa", &entries, "[Chuo cha Dar] na Chuo cha [Dar es Salaam] na [Dar] es");
}

#[test]
fn the_spelling_can_set_a_name_off_inside_a_word() {
    check_exact("tur", &["Trabzon", "Van"], "[Trabzon]'dan [Van]’a Vanilya");
    check_exact("zul", &["Goli", "Coy"], "e[Goli] egoli McCoy #[Goli]2022 @Goli");
    check_exact("ceb", &["Cebu", "Lapu", "Lapu-Lapu"], "taga-[Cebu] [Cebu]-based [Lapu-Lapu]");
    check_exact("swa", &["Ng", "Sana"], "Ng'ang'a Sana'a");
    check_exact("hin", &["राम"], "रामायण आराम [राम]");
}

#[test]
fn listed_affixes_come_off_unless_the_word_is_an_entry() {
    check_exact("amh", &["አዲስ አበባ", "መቐለ"], "በ[አዲስ አበባ] የ[መቐለ]ን ሲ[መቐለ] ከመቐለ አዲስ በአበባ");
    check_exact("uzb", &["Buxoro", "Al"], "[Buxoro]dagi Buxoroni Alda");
    let mut matcher = matcher("amh", compile(&[&["በርሊን"], &["ርሊን"]]));
    assert_eq!(find(&mut matcher, "amh", "በርሊን").len(), 1);
    assert_eq!(matcher.memberships("በርሊን").len(), 1);
}

#[test]
fn names_are_found_where_there_are_no_spaces() {
    check_exact("tha", &["เชียงใหม่", "ภูเก็ต", "ลม"], "ฉันจะไป[เชียงใหม่]และ[ภูเก็ต] กลม");
    check_exact("zho", &["北京", "乌鲁木齐"], "[北京]大学在[乌鲁木齐]市");
    check_exact("mya", &["ရန်ကုန်"], "[ရန်ကုန်]မြို့သို့");
    check_exact("khm", &["ភ្នំពេញ"], "ខ្ញុំទៅ[ភ្នំពេញ]ថ្ងៃនេះ");
}

#[track_caller]
fn check_sounds(language: &str, scope: SoundScope, entries: &[&str], marked: &str) {
    let mut matcher =
        matcher(language, Lists::from_static(compile(&[entries]).to_bytes().leak()).unwrap());
    matcher.match_sounds(Transcriber::for_language(language.parse().unwrap()), scope);
    assert!(check_with(matcher, language, marked).iter().all(|&fit| fit == Fit::Sound));
}

#[test]
fn names_are_found_by_sound_in_other_scripts() {
    use SoundScope::{LatinOnly, OtherScripts};
    let entries = ["Mekelle", "Addis Ababa", "Berlin", "Erlin", "Tashkent", "Kathmandu"];
    check_sounds("amh", OtherScripts, &entries, "በ[መቐለ] እና የ[አዲስ አበባ] ሰዎች [በርሊን] አዲስ ቤት");
    check_sounds("rus", OtherScripts, &entries, "[Ташкент] и Москва");
    check_sounds("ara", OtherScripts, &["Burundi"], "في [بوروندي] اليوم");
    check_sounds("eng", OtherScripts, &["መቐለ", "Kisumu"], "[Mekelle] Kisummu");
    check_sounds("eng", LatinOnly, &["መቐለ", "Kathmandu"], "Mekelle [Катманду]");
}

#[test]
fn a_match_tells_its_entry_its_homonyms_and_lost_capitals() {
    let mut builder = ListsBuilder::default();
    let towns = List { major: "location".into(), language: "ceb".parse().ok(), ..List::default() };
    let list = builder.add_list(towns.clone()).unwrap();
    for (name, code) in [("San José", "1"), ("San Jose", "02"), ("SAN JOSE", "3")] {
        builder.add(list, name, &[("code", code)]).unwrap();
    }
    let embedded = Lists::from_static(builder.build().to_bytes().leak()).unwrap();
    let sets = vec![compile(&[&["Cebu"]]), compile(&[]), embedded];
    let mut matcher = ListMatcher::new(sets, Language::UNDETERMINED, Affixes::default());
    let [first, second] = &find(&mut matcher, "ceb", "San Jose, cebu")[..] else { panic!() };
    assert_eq!((matcher.list(first.list), first.tokens.clone()), (&towns, 0..2));
    assert!(matcher.homonyms(first).map(|entry| entry.feature("code").unwrap()).eq(["02", "3"]));
    assert_eq!((first.lost_capitals, second.lost_capitals), (false, true));
}

#[test]
fn bytes_that_are_cut_short_are_refused() {
    let bytes: &[u8] = compile(&[&["Cebu"]]).to_bytes().leak();
    assert!((0..bytes.len()).all(|length| Lists::from_static(&bytes[..length]).is_err()));
}

#[test]
fn a_word_has_a_role_in_each_list() {
    let mut matcher = matcher("uzb", compile(&[&["Yangi Buxoro"], &["Buxoro", "Buxoro amirligi"]]));
    let held = matcher.memberships("BUXOROda").iter().map(|m| (m.list.index(), m.role, m.affixed));
    assert!(held.eq([(0, Role::Later, true), (1, Role::Whole, true), (1, Role::First, true)]));
    assert!(matcher.memberships("Bux").is_empty() && matcher.memberships("").is_empty());
}

fn load(index: &str, list: &str) -> Result<Lists, ListError> {
    let mut builder = ListsBuilder::default();
    builder.add_index(Path::new("lists/lists.def"), |path| match path.to_str() {
        Some("lists/lists.def") => Ok(index.to_owned()),
        Some("lists/city.lst") => Ok(list.to_owned()),
        _ => Err(io::ErrorKind::NotFound.into()),
    })?;
    Ok(builder.build())
}

#[test]
fn gate_s_files_load() {
    let lists = load(
        "\u{FEFF}city.lst:location:city:ceb\r\n\r\n",
        "\u{FEFF}Cebu:code=7 \r\n\r\nBohol\r10:30 ",
    );
    let mut matcher = matcher("ceb", lists.unwrap());
    let matches = find(&mut matcher, "ceb", "Cebu 10:30");
    assert_eq!(matches.len(), 2);
    assert_eq!(matcher.entry(&matches[0]).feature("code"), Some("7"));
    let list = matcher.list(matches[0].list);
    assert_eq!([&list.name, &list.major, &list.minor], ["city", "location", "city"]);
}

#[test]
fn faults_name_their_file_and_line() {
    for (index, list, message) in [
        ("\ncity.lst", "", "lists/lists.def: line 2: `city.lst` names no type"),
        ("town.lst:location", "", "lists/town.lst: cannot be read"),
        ("city.lst:location", "A\nB:c=1:d", "lists/city.lst: line 2: `d` is not a feature"),
        ("city.lst:location", &"a ".repeat(65), "lists/city.lst: line 1: the entry that begins"),
    ] {
        let error = load(index, list).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_matcher_agrees_with_trying_every_entry_everywhere(
        entries in prop::collection::vec("[aAéб]{1,2}( [aAéб]{1,2}){0,2}", 0..12),
        text in "([aáAeéÉБ]{1,2} ){0,20}",
    ) {
        let entries: Vec<_> = entries.iter().map(|entry| entry.to_lowercase()).collect();
        let lists = compile(&[&entries.iter().map(String::as_str).collect::<Vec<_>>()]);
        let mut matches = find(&mut matcher("und", lists), "und", &text);
        matches.retain(|found| found.fit == Fit::Exact && found.start == Edge::Whole);

        let document = tokenized("und", &text);
        let count = document.tokens.len();
        let spans = (0..count).flat_map(|start| (start + 1..=count).rev().map(move |end| start..end));
        let is_listed = |&span: &_| entries.contains(&fold(document.slice(span), Language::UNDETERMINED));
        let expected: Vec<_> = spans.map(|tokens| document.span_of(tokens)).filter(is_listed).collect();
        prop_assert_eq!(matches.iter().map(|found| found.span).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn any_entry_is_found_in_itself(entry in "[a-zአ北ก]\\PC{0,12}[a-z]", text in "\\PC{0,30}") {
        let mut matcher = matcher("und", compile(&[&[&entry]]));
        let matches = find(&mut matcher, "und", &format!("{text} {entry}"));
        prop_assert!(matches.iter().all(|found| !found.span.is_empty()));
        let whole = find(&mut matcher, "und", &entry).first().map(|found| (found.span.len(), found.fit));
        prop_assert_eq!(whole, Some((entry.len(), Fit::Exact)));
    }
}
