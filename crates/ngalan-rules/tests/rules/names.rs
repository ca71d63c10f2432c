use ngalan_rules::lists::Affixes;
use ngalan_rules::names::{NameMatcher, NameWords, Relation};
use ngalan_text::{Document, Entity, Source, Span};
use proptest::prelude::*;

use crate::seeded;

fn matcher() -> NameMatcher {
    let words = NameWords::new(
        ["Gov.", "King"],
        ["of", "and", "de"],
        ["City", "Province", "Inc.", "Street"],
    );
    NameMatcher::new("tur".parse().unwrap(), Affixes::new(["የ", "በ"], ["ን", "ning"]), words)
}

/// Resolves mentions written `LABEL text`, with the label `?` for a candidate, and `gap` between
/// them. Returns each entity as `LABEL text → the first of its chain`.
fn resolve(mentions: &[&str], gap: &str) -> Vec<String> {
    let (mut document, mut candidates) = (Document::default(), Vec::new());
    for (label, text) in mentions.iter().map(|mention| mention.split_once(' ').unwrap()) {
        let (before, name) = text.strip_prefix('(').map_or(("", text), |name| ("(", name));
        let start = document.text.len() + before.len();
        let span = Span::new(start, start + name.trim_end_matches(')').len());
        document.text.extend([text, gap]);
        match label {
            "?" => candidates.push(span),
            _ => document.entities.push(Entity {
                span,
                label: label.into(),
                score: 1.0,
                source: Source::Input,
            }),
        }
    }
    let mut matcher = matcher();
    matcher.resolve(&mut document, &candidates);
    let chained = document.entities.iter().zip(matcher.chains(&document));
    chained
        .map(|(entity, first)| {
            format!("{} {} → {first}", entity.label, document.slice(entity.span))
        })
        .collect()
}

#[test]
fn short_forms_stand_for_full_names() {
    use Relation::*;
    let mut matcher = matcher();
    for (short, full, label, expected) in [
        ("Gov. ROEL DEGAMO", "Roel Degamo", "PER", Some(Same)),
        ("U.S.", "US", "LOC", Some(Same)),
        ("የኢትዮጵያን", "በኢትዮጵያ", "LOC", Some(Affixed)),
        ("Ankara'ya", "Ankara", "LOC", Some(Affixed)),
        ("Degamo", "Roel Degamo", "PER", Some(Part)),
        ("Roel", "Roel Degamo", "PER", Some(Part)),
        ("R. Degamo", "Roel Degamo", "PER", Some(Part)),
        ("Roel Degamo", "Roel R. Degamo", "PER", Some(Part)),
        ("Karimovning", "Anvar Karimov", "PER", Some(Part)),
        ("Mandaue", "Mandaue City", "LOC", Some(Shortened)),
        ("Bohol", "Province of Bohol", "LOC", Some(Shortened)),
        ("DOST", "Department of Science and Technology", "ORG", Some(Acronym)),
        ("D.S.T.", "Department of Science and Technology", "ORG", Some(Acronym)),
        ("PRO-7", "Police Regional Office 7", "ORG", Some(Acronym)),
        ("TBMM'nin", "Türkiye Büyük Millet Meclisi", "ORG", Some(Acronym)),
        ("PRO-6", "Police Regional Office 7", "ORG", None),
        ("Dost", "Department of Science and Technology", "ORG", None),
        ("Negros Oriental", "Negros Occidental", "LOC", None),
        ("Negros", "Negros Occidental", "LOC", None),
        ("Region 6", "Region 7", "LOC", None),
        ("Cebu City", "Cebu Province", "LOC", None),
        ("Street", "King Street", "LOC", None),
        ("Roel Degamo", "Janice Degamo", "PER", None),
        ("J. Degamo", "Roel Degamo", "PER", None),
        ("Roel A. Degamo", "Roel Ragay Degamo", "PER", None),
        ("Roel Degamo", "Degamo", "PER", None),
        ("de", "Juan de Luna", "PER", None),
        ("", "", "PER", None),
    ] {
        let relation = matcher.name(short).relation(&matcher.name(full), label);
        assert_eq!(relation, expected, "{short} for {full}");
    }
}

#[test]
fn an_unknown_takes_the_label_of_a_name_before_or_after_it() {
    let mut document = Document::new("Pairat, Kini, Leo Pairat");
    let (span, label) = (Span::new(14, 24), "PER".into());
    document.entities.push(Entity { span, label, score: 0.5, source: Source::Model });
    matcher().resolve(&mut document, &[Span::new(0, 6), Span::new(8, 12), Span::new(18, 24)]);
    let [alias, _] = &document.entities[..] else { panic!("{:?}", document.entities) };
    assert_eq!((alias.span, &*alias.label), (Span::new(0, 6), "PER"));
    assert_eq!(alias.source, Source::Alias("Leo Pairat".into()));
    assert!(alias.score < 0.5);
}

#[test]
fn a_shared_surname_does_not_join_two_people() {
    let mentions =
        ["PER Roel Degamo", "? Degamo", "PER Janice Degamo", "PER Degamo", "PER Roel Degamo"];
    let chains = resolve(&mentions, " ug ").into_iter().map(|line| line.chars().last().unwrap());
    assert!(chains.eq("00220".chars()));
}

#[test]
fn chains_keep_to_one_label_and_leave_dates_out() {
    assert_eq!(
        resolve(
            &["PER Maria Cebu", "LOC Cebu", "? Cebu", "DATE Lunes", "DATE Lunes", "? Lunes"],
            ", "
        ),
        ["PER Maria Cebu → 0", "LOC Cebu → 1", "LOC Cebu → 1", "DATE Lunes → 3", "DATE Lunes → 4"]
    );
}

#[test]
fn brackets_define_an_acronym_in_any_language() {
    assert_eq!(
        resolve(&["ORG Shirika la Afya", "? (WHO)", "? UN", "? WHO"], " "),
        ["ORG Shirika la Afya → 0", "ORG WHO → 0", "ORG WHO → 0"]
    );
}

#[test]
fn mentions_beyond_the_window_are_not_linked() {
    assert_eq!(
        resolve(&["PER Leo Pairat", "? Pairat"], &" ".repeat(NameMatcher::WINDOW_BYTES)).len(),
        1
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn related_names_share_a_key(
        names in prop::array::uniform2("((Ana|Anan?ing|Uyu|A\\.|U\\.|AU|of|City|7|Gov) ){1,3}"),
        label in "PER|ORG",
    ) {
        let mut matcher = matcher();
        let [short, full] = names.map(|name| matcher.name(&name));
        match short.relation(&full, &label) {
            Some(Relation::Same | Relation::Affixed) => {
                prop_assert!(short.keys().any(|key| full.keys().any(|other| key == other)));
            }
            Some(_) => {
                prop_assert!(short.wanted_keys().any(|key| full.offered_keys().any(|other| key == other)));
            }
            None => {}
        }
    }
}
