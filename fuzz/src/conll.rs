//! Whatever is read as CoNLL must be written so that it reads back with the same names.

use std::io::Cursor;

use ngalan_formats::{Format, Labels, ReadOptions, Reader, Record, Result, WriteOptions, Writer};

pub fn convert(input: &[u8]) {
    if let Err(error) = read(input.to_vec(), Labels::Ignore) {
        error.to_string();
    }
    let Ok(records) = read(input.to_vec(), Labels::Keep) else { return };
    records.iter().for_each(|record| crate::check_names(&record.document));
    for format in [Format::Conll, Format::ConllU, Format::Uner] {
        let (mut written, options) = (Vec::new(), WriteOptions::new(format));
        let mut writer = Writer::new(&mut written, options);
        writer.write(options.render(records.clone()).unwrap()).unwrap();
        writer.finish().unwrap();
        assert_eq!(labels(&read(written, Labels::Keep).unwrap()), labels(&records), "{format}");
    }
}

fn read(file: Vec<u8>, labels: Labels) -> Result<Vec<Record>> {
    let options = ReadOptions { labels, ..ReadOptions::default() };
    Reader::new("a.conll", Cursor::new(file), &options)?.records()
}

fn labels(records: &[Record]) -> Vec<&str> {
    let names = records.iter().flat_map(|record| &record.document.entities);
    names.map(|name| &*name.label).collect()
}
