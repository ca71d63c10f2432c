use std::fs;

use ngalan_formats::{DictionaryRow, read_dictionary};

use crate::samples::workbook;

/// Each row as `word/translation/part`, or the error.
fn rows(file: &str, contents: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(file), contents).unwrap();
    let rows = read_dictionary(folder.path().join(file)).map_err(|error| error.to_string())?;
    let show = |DictionaryRow { word, translation, part_of_speech }| {
        format!("{word}/{translation}/{part_of_speech}")
    };
    Ok(rows.into_iter().map(show).collect())
}

#[test]
fn saved_forms_read_alike() {
    let sheet = "Swahili|English|POS\nmaji|water|noun\nneno|word";
    for (file, contents) in [
        ("a.tsv", "maji\twater\tnoun\n\nneno\tword".into()),
        ("a.txt", "My words\n\"maji\",\"water\",noun\n,\nneno, word,".into()),
        ("a.csv", "\u{FEFF};maji;water;noun\r\n;neno;word;\r\n".into()),
        ("a.csv", "By:,Ana,\nPOS,ENGLISH,Swahili\nnoun,water,maji\n,word,neno\n".into()),
        ("a.csv", "id,Word,Meaning,pos\n1,maji,water,noun\n2,neno,word,\n".into()),
        ("a.xlsx", workbook(&[("About", "Compiled in March"), ("Words", sheet)])),
    ] {
        assert_eq!(rows(file, contents).unwrap(), ["maji/water/noun", "neno/word/"], "{file}");
    }
    assert_eq!(rows("a", "maji water\nmto river").unwrap(), ["maji/water/", "mto/river/"]);
    assert_eq!(rows("a", "\"kwa, na\",with").unwrap(), ["kwa, na/with/"]);
    assert_eq!(rows("a", "ulo\thead, chief; top").unwrap(), ["ulo/head, chief; top/"]);
}

#[test]
fn prose_and_word_lists_are_refused() {
    for text in ["Mafuriko makubwa yametokea leo\nMto umejaa maji", "maji\nmto", ""] {
        assert!(rows("a.txt", text).unwrap_err().contains("a word and its translation"));
    }
    assert!(rows("a.xls", "").unwrap_err().contains("save it as XLSX"));
}
