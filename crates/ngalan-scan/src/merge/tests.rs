use std::collections::HashMap;

use ngalan_text::{Source, Span};

use super::*;

/// A document of `parts`, of which those in odd places are names.
fn document(parts: &[&str], label: &str, pack: &Pack) -> Document {
    let mut document = Document::default();
    for (at, part) in parts.iter().enumerate() {
        let span = Span::new(document.text.len(), document.text.len() + part.len());
        document.text.push_str(part);
        let name = Entity { span, label: label.into(), score: 1.0, source: Source::Model };
        document.entities.extend((at % 2 == 1).then_some(name));
    }
    pack.tokenizer().tokenize(&mut document);
    document
}

/// The name of the row of each mention, in order.
fn rows(documents: &[Document], pack: &Pack) -> Vec<String> {
    let groups =
        merge(&Vec::from_iter(Mention::all(documents)), pack, &Answers::default(), |_, _| None)
            .groups;
    let mut rows = BTreeMap::new();
    for (number, Group { name, mentions }) in groups.iter().enumerate() {
        rows.extend(
            mentions.iter().map(|own| ((own.item, own.entity.span), format!("{number} {name}"))),
        );
    }
    rows.into_values().collect()
}

fn are_merged([a, b]: [&str; 2], others: &[&str], label: &str, setting: &str, pack: &Pack) -> bool {
    let alone = |name| document(&["", name], label, pack);
    let mut documents = match setting {
        "near" => vec![document(&["", a, " , , ", b], label, pack)],
        "defined" => vec![document(&["", a, " (", b, ")"], label, pack)],
        _ => vec![alone(a), alone(b)],
    };
    documents.extend(others.iter().map(|name| alone(name)));
    let rows = rows(&documents, pack);
    rows[0] == rows[1]
}

#[test]
fn merges_of_the_labelled_pairs_are_right() {
    let (mut packs, mut heading) = (HashMap::new(), Vec::new());
    let (mut right, mut wrong, mut missed, mut count) = (0, Vec::new(), Vec::new(), 0);
    for line in
        include_str!("pairs.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        if let Some(words) = line.strip_prefix('[') {
            heading = words.trim_end_matches(']').split(' ').collect();
            continue;
        }
        let pack = packs
            .entry(heading[0])
            .or_insert_with(|| Pack::shipped(heading[0].parse().unwrap()).unwrap());
        for case in line.split(" ; ") {
            let names = Vec::from_iter(case.split(['=', '!', '+']).map(str::trim));
            count += 1;
            match (
                are_merged([names[0], names[1]], &names[2..], heading[1], heading[2], pack),
                case.contains('='),
            ) {
                (true, true) => right += 1,
                (true, false) => wrong.push(case),
                (false, true) => missed.push(case),
                (false, false) => {}
            }
        }
    }
    let (made, due) = (right + wrong.len(), right + missed.len());
    println!(
        "{count} pairs; {right} right of {made} merges made and {due} due\nwrong: {wrong:#?}\nmissed: {missed:#?}"
    );
    assert!(count >= 200 && 100 * right >= 98 * made && 100 * right >= 80 * due);
}

#[test]
fn a_shared_surname_follows_the_person_of_its_own_item() {
    let pack = Pack::shipped("ceb".parse().unwrap()).unwrap();
    let items: [&[&str]; 4] = [
        &["", "Roel Degamo", " , ", "Degamo"],
        &["", "Janice Degamo", " , ", "Degamo"],
        &["", "Roel Degamo", " , ", "Janice Degamo", " , ", "Degamo"],
        &["", "Degamo"],
    ];
    let rows = rows(&items.map(|parts| document(parts, "PER", &pack)), &pack);
    let [roel, janice, neither] = ["0 Roel Degamo", "2 Janice Degamo", "1 Degamo"];
    assert_eq!(rows, [roel, roel, janice, janice, roel, janice, neither, neither]);
}

#[test]
fn affixed_forms_are_named_by_a_stem_that_never_occurs() {
    let pack = Pack::shipped("amh".parse().unwrap()).unwrap();
    let documents = ["በቆላድባ", "ከቆላድባ", "የቆላድባን"].map(|name| document(&["", name], "LOC", &pack));
    assert_eq!(rows(&documents, &pack), ["0 ቆላድባ"; 3]);
}
