//! Makes files in memory, and reads and writes them at a call.

use std::io::{Cursor, Write};

use ngalan_formats::{
    Format, Loss, Losses, ReadOptions, Reader, Record, Result, WriteOptions, Writer,
};
use zip::write::{SimpleFileOptions, ZipWriter};

pub fn read_with(
    name: &str,
    bytes: impl AsRef<[u8]>,
    options: &ReadOptions,
) -> Result<Vec<Record>> {
    Reader::new(name, Cursor::new(bytes.as_ref().to_vec()), options)?.records()
}

#[track_caller]
pub fn read(name: &str, bytes: impl AsRef<[u8]>) -> Vec<Record> {
    read_with(name, bytes, &ReadOptions::default()).unwrap()
}

/// Checks that reading fails, with a message that holds `phrase`.
#[track_caller]
pub fn refused(name: &str, bytes: impl AsRef<[u8]>, phrase: &str) {
    let message = read_with(name, bytes, &ReadOptions::default()).unwrap_err().to_string();
    assert!(message.contains(phrase), "no `{phrase}` in: {message}");
}

pub fn write_with(records: &[Record], options: WriteOptions) -> String {
    let mut out = Vec::new();
    let mut writer = Writer::new(&mut out, options);
    for batch in records.chunks(2) {
        writer.write(options.render(batch.to_vec()).unwrap()).unwrap();
    }
    writer.finish().unwrap();
    String::from_utf8(out).unwrap()
}

pub fn write(records: &[Record], format: Format) -> String {
    write_with(records, WriteOptions::new(format))
}

pub fn losses(records: &[Record], format: Format) -> Vec<(Loss, usize)> {
    let mut losses = Losses::default();
    records.iter().for_each(|record| losses.count(record, format));
    losses.iter().collect()
}

pub fn texts(records: &[Record]) -> Vec<&str> {
    records.iter().map(|record| record.document.text.as_str()).collect()
}

/// Each entity as `LABEL text`.
pub fn entities(records: &[Record]) -> Vec<String> {
    let documents = records.iter().map(|record| &record.document);
    documents
        .flat_map(|d| d.entities.iter().map(|e| format!("{} {}", e.label, d.slice(e.span))))
        .collect()
}

pub fn archive(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A workbook. Rows are lines and cells are parted by `|`; `=5` is a number, `@5` a date, and `#5`
/// a number in the format `000000`.
pub fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let cell = |place: String, cell: &str| match cell.split_at_checked(1) {
        Some((mark @ ("=" | "@" | "#"), number)) => {
            format!(r#"<c r="{place}" s="{}"><v>{number}</v></c>"#, "=@#".find(mark).unwrap())
        }
        _ => format!(r#"<c r="{place}" t="inlineStr"><is><t>{cell}</t></is></c>"#),
    };
    let row = |(number, row): (usize, &str)| {
        let cells = ('A'..)
            .zip(row.split('|'))
            .map(|(column, text)| cell(format!("{column}{number}"), text));
        format!(r#"<row r="{number}">{}</row>"#, String::from_iter(cells))
    };
    let (mut listed, mut related, mut parts) = (String::new(), String::new(), Vec::new());
    for (n, (name, rows)) in (1..).zip(sheets) {
        listed += &format!(r#"<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>"#);
        related += &format!(
            r#"<Relationship Id="r{n}" Type="{RELATIONS}/worksheet" Target="worksheets/{n}.xml"/>"#
        );
        let rows = String::from_iter((1..).zip(rows.lines()).map(row));
        parts.push((
            format!("xl/worksheets/{n}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    let root = format!(
        r#"<Relationship Id="r" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/>"#
    );
    let styles = r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="000000"/></numFmts>
        <cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs></styleSheet>"#;
    parts.extend([
        ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
        (
            "xl/workbook.xml".into(),
            format!(r#"<workbook xmlns:r="{RELATIONS}"><sheets>{listed}</sheets></workbook>"#),
        ),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{related}</Relationships>")),
        ("xl/styles.xml".into(), styles.into()),
    ]);
    archive(&Vec::from_iter(parts.iter().map(|(name, xml)| (name.as_str(), xml.as_str()))))
}
