//! Any document survives any format that claims to lose nothing of it.

use ngalan_formats::{
    Format, Loss, Origin, ReadOptions, Record, WriteOptions, Writer, fit_tokens, read_records,
    score,
};
use ngalan_text::{Document, Entity, Language, Source, Span, Tokenizer};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::samples::*;

const WORDS: &[&str] = &["Ana", "ñ", "🙏", "መቐለ", "O", "#", ".", "<&>", "\"", "\\n", "]]>", "12"];
const GAPS: &[&str] = &[" ", " ", "", "  ", "\n", "\r\n", "\t", ". "];
const LABELS: &[&str] = &["PER", "Person", "GPE-LOC", "Token"];
const FORMATS: [Format; 11] = {
    use Format::*;
    [Jsonl, Json, Conll, ConllU, Uner, Gate, Bdocjs, Brat, LabelStudio, Doccano, Spacy]
};

fn documents() -> impl Strategy<Value = Document> {
    prop::collection::vec((select(WORDS), select(GAPS), 0..8_usize), 1..12).prop_map(|words| {
        let mut document = Document::default();
        for (word, gap, choice) in words {
            let span = Span::new(document.text.len(), document.text.len() + word.len());
            document.text.extend([word, gap]);
            match (LABELS.get(choice), document.entities.last_mut()) {
                (Some(&label), _) => document.entities.push(Entity {
                    span,
                    label: label.into(),
                    score: 1.0,
                    source: Source::Input,
                }),
                (None, Some(last)) if choice == LABELS.len() => last.span.end = span.end,
                _ => {}
            }
        }
        document
    })
}

fn through(record: &Record, format: Format) -> Document {
    let (folder, options) = (tempfile::tempdir().unwrap(), WriteOptions::new(format));
    let reading = ReadOptions { format: Some(format), ..ReadOptions::default() };
    let mut records = if format == Format::Brat {
        let mut writer = Writer::to_files(folder.path(), options);
        writer.write(options.render(vec![record.clone()]).unwrap()).unwrap();
        writer.finish().unwrap();
        read_records(folder.path(), &reading).unwrap()
    } else {
        read_with("a", write(std::slice::from_ref(record), format), &reading).unwrap()
    };
    assert_eq!(records.len(), 1);
    records.remove(0).document
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn names_survive_every_format(mut document in documents()) {
        Tokenizer::for_language(Language::UNDETERMINED).tokenize(&mut document);
        fit_tokens(&mut document);
        let record = Record::new(document.clone(), Origin::new("a"));
        for format in FORMATS {
            let back = through(&record, format);
            let counts = score::evaluate([&document], [&back]).unwrap().overall();
            prop_assert_eq!((counts.correct, counts.predicted), (counts.gold, counts.gold), "{}", format);

            let lost = losses(std::slice::from_ref(&record), format);
            let keeps = |loss| lost.iter().all(|&(lost, _)| lost != loss);
            if keeps(Loss::Spacing) {
                prop_assert_eq!(back.text.trim_end(), document.text.trim_end(), "{}", format);
                prop_assert_eq!(&back.entities, &document.entities, "{}", format);
            }
            if keeps(Loss::Spacing) && keeps(Loss::Tokens) {
                prop_assert_eq!((&back.tokens, &back.sentences), (&document.tokens, &document.sentences), "{}", format);
            }
        }
    }

    #[test]
    fn cells_survive_any_separator_and_line_end(
        cells in prop::collection::vec("a[añ🙏 ,;|\"\n]{0,12}", 1..8),
        separator in select(&[",", ";", "|", "\t", ", "]),
        line_end in select(&["\n", "\r\n", "\r"]),
        top in select(&["", "\u{FEFF}", "Reports\n\n"]),
    ) {
        let rows = cells.iter().map(|cell| format!("7{separator}\"{}\"", cell.replace('"', "\"\"")));
        let rows = Vec::from_iter(rows).join(line_end);
        let records = read("a.csv", format!("{top}id{separator}Text{line_end}{rows}"));
        prop_assert_eq!(texts(&records), cells);
    }

    #[test]
    fn damage_is_reported_and_never_a_panic(mut document in documents(), at: prop::sample::Index, byte: u8) {
        Tokenizer::for_language(Language::UNDETERMINED).tokenize(&mut document);
        let records = [Record::new(document, Origin::new("a"))];
        for format in FORMATS {
            let mut file = (write(&records, format) + "\n").into_bytes();
            let at = at.index(file.len());
            file[at] = byte % 128;
            let options = ReadOptions { format: Some(format), ..ReadOptions::default() };
            match read_with("a", file, &options) {
                Ok(records) => prop_assert_eq!(read("a.jsonl", write(&records, Format::Jsonl)).len(), records.len()),
                Err(error) => prop_assert!(error.to_string().starts_with('a')),
            }
        }
    }
}
