//! Whatever is read as CoNLL must be written so that it reads back with the same names.

use std::io::Cursor;

use ngalan_formats::{Format, Labels, Reader, Record, Result, WriteOptions, Writer};

pub fn convert(input: &[u8]) {
    if let Err(error) = read(input.to_vec(), Labels::Ignore) {
        error.to_string();
    }
    let Ok(records) = read(input.to_vec(), Labels::Keep) else { return };
    records.iter().for_each(|record| crate::check_names(&record.document));
    // No column format can hold tokens that look like the start of a file or a document.
    let is_mark = |word: &str| {
        ["\u{FEFF}", "-DOCSTART-", "# newdoc"].iter().any(|mark| word.starts_with(mark))
    };
    let mut documents = records.iter().map(|record| &record.document);
    if documents.any(|document| document.tokens.iter().any(|&span| is_mark(document.slice(span)))) {
        return;
    }
    for format in [Format::Conll, Format::ConllU, Format::Uner] {
        let (mut written, options) = (Vec::new(), WriteOptions::new(format));
        let mut writer = Writer::new(&mut written, options);
        writer.write(options.render(records.clone()).unwrap()).unwrap();
        writer.finish().unwrap();
        assert_eq!(names(&read(written, Labels::Keep).unwrap()), names(&records), "{format}");
    }
}

fn read(file: Vec<u8>, labels: Labels) -> Result<Vec<Record>> {
    Reader::new("a.conll", Cursor::new(file), &labels.into())?.records()
}

/// The number of tokens in each name.
fn names(records: &[Record]) -> Vec<usize> {
    let documents = records.iter().map(|record| &record.document);
    documents.flat_map(|d| d.entities.iter().map(|name| d.tokens_in(name.span).len())).collect()
}
