use std::io::Cursor;

use ngalan_formats::{Format, ReadOptions, Reader};

use crate::samples::*;

#[test]
fn saved_forms_read_alike() {
    for (name, file) in [
        ("a.csv", "id,text\n1,\"Ana, si \"\"Inday\"\"\"\n2,NA\n"),
        ("a.csv", "\u{FEFF}ID;Text \r\n1;Ana, si \"Inday\"\r\n;\r\n\r\n2;NA"),
        ("a.csv", "id; text\n1; Ana, si \"Inday\"\n2; NA\n"),
        ("a.csv", "sep=|\nid|text\n1|Ana, si \"Inday\"\n2|NA\n"),
        (
            "a.csv",
            "Flood reports, March\n\nid,text,\n1, \"Ana, si \"\"Inday\"\"\",\nid,text,\n2,NA,\n",
        ),
        ("a.csv", "text\nAna, si \"Inday\"\nNA\n"),
        ("a.csv", "id\tmessage\r1\tAna, si \"Inday\"\r2\tNA\r"),
        ("a.tsv", "\ttext\n0\tAna, si \"Inday\"\n1\tNA\n"),
    ] {
        assert_eq!(texts(&read(name, file)), ["Ana, si \"Inday\"", "NA"], "{file:?}");
    }
}

#[test]
fn rows_are_numbered_as_a_spreadsheet_shows_them() {
    let records = read("a.csv", "Reports\n\ndate,text\n03/11/2020,\"two\nlines\"\n\n,one\n");
    let places = records.iter().map(|record| (record.origin.to_string(), record.date.as_deref()));
    assert_eq!(
        Vec::from_iter(places),
        [("a.csv: row 4".into(), Some("03/11/2020")), ("a.csv: row 6".into(), None)]
    );
}

#[test]
fn cells_may_span_blocks() {
    let cell = "Sa Cebu.\n".repeat(40_000);
    assert_eq!(texts(&read("a.csv", format!("id,text\n1,\"{cell}\"\n2,x\n"))), [&cell, "x"]);
}

#[test]
fn a_stray_quotation_mark_swallows_nothing() {
    assert_eq!(texts(&read("a.tsv", "id\ttext\n1\t\"Ana\n2\tsi Lito\"\n")), ["\"Ana", "si Lito\""]);
    assert_eq!(
        texts(&read("a.csv", "id,text\n1,\"Tabang\" matod niya\n")),
        ["\"Tabang\" matod niya"]
    );
    refused("a.csv", "id,text\n1,\"Ana\n2,Lito\n", "row 2: a cell opens with a quotation mark");
    refused(
        "a.csv",
        "id,text\n1,Ana\n2,Lito, Cebu\n",
        "row 3: it has 3 cells but the header has 2",
    );
}

#[test]
fn columns_are_chosen_by_their_content_and_named() {
    let file = "no;kung kanus-a;link;ulohan;balita\n\
        1;2020-11-03;https://example.org/a/very/long/link/that/is/no/prose/at/all/anywhere;Baha sa dakbayan sa Sugbo;Miabot si Ana sa Cebu kagahapon sa buntag.\n";
    let reader = Reader::new("a.csv", Cursor::new(file), &ReadOptions::default()).unwrap();
    let said = "a.csv: text from `balita`, dates from `kung kanus-a`; not read: `ulohan` (see `--text-column`)";
    assert_eq!(reader.columns()[0].to_string(), said);

    let named =
        |name: &str| ReadOptions { text_columns: vec![name.into()], ..ReadOptions::default() };
    assert_eq!(
        texts(&read_with("a.csv", file, &named("ULOHAN")).unwrap()),
        ["Baha sa dakbayan sa Sugbo"]
    );
    assert!(
        read_with("a.csv", file, &named("x"))
            .unwrap_err()
            .to_string()
            .contains("the columns are `no`")
    );
    refused("a.csv", "a,b\n1,2\n", "name one of `a`, `b` with `--text-column`");
}

#[test]
fn a_table_with_no_header_loses_no_row() {
    let records = read("a.csv", "1,Miabot si Ana sa Cebu.\n2,Milakaw si Lito ganiha.\n");
    assert_eq!(records[0].fields.get_text("B").unwrap(), "Miabot si Ana sa Cebu.");
    assert_eq!(records.len(), 2);
}

#[test]
fn a_workbooks_cells_are_the_text_that_they_show() {
    let file = workbook(&[
        ("Totals", "n|m\n=1|=2"),
        ("Read me", "Exported from the hotline's database"),
        ("March", "Reports\n\nCode|n|Date|Text\n#72217|=2.5|@44138|Sa Cebu"),
    ]);
    let expected = r#"{"sheet":"March","row":4,"Code":"072217","n":"2.5","Date":"2020-11-03","Text":"Sa Cebu","text":"Sa Cebu","entities":[]}"#;
    assert_eq!(write(&read("a.xlsx", &file), Format::Jsonl).trim(), expected);
    let reader = Reader::new("a.xlsx", Cursor::new(file), &ReadOptions::default()).unwrap();
    assert!(reader.columns()[0].to_string().contains("sheet Totals: skipped"));
}

#[test]
fn damaged_and_oversized_archives_are_refused() {
    let mut file = workbook(&[("A", "text\nSa Cebu")]);
    refused("a.xlsx", &file[..file.len() / 2], "not an XLSX file, or is damaged");
    refused("a.xls", &file, "save it as XLSX");
    // The unpacked size that the directory declares for the first part.
    let size = file.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap() + 24;
    file[size..size + 4].copy_from_slice(&(2_u32 << 30).to_le_bytes());
    refused("a.xlsx", &file, "larger than the limit of 1024 MiB");
    file[size..size + 4].copy_from_slice(&5_u32.to_le_bytes());
    refused("a.xlsx", &file, "damaged");
}

#[test]
fn a_cell_of_data_is_not_taken_for_the_header() {
    let file = "kind,balita\nSMS,Miabot si Ana sa Cebu\ntext,Milakaw si Lito ganiha.\n";
    assert_eq!(texts(&read("a.csv", file)), ["Miabot si Ana sa Cebu", "Milakaw si Lito ganiha."]);
}

#[test]
fn a_short_row_does_not_repeat_a_huge_header() {
    let header = String::from_iter((0..5000).map(|column| format!(",c{column}")));
    let records = read("a.csv", format!("text,{}{header}\nSa Cebu\n", "h".repeat(9000)));
    assert!(write(&records, Format::Jsonl).len() < 4000);
}
