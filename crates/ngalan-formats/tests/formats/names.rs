use std::fs;

use ngalan_formats::{NameRow, read_names};

use crate::samples::workbook;

/// Each name as `name/label/aliases/code`, or the error.
fn names(file: &str, contents: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(file), contents).unwrap();
    let rows = read_names(folder.path().join(file)).map_err(|error| error.to_string())?;
    let show = |NameRow { name, label, aliases, code }| {
        format!("{name}/{label}/{}/{}", aliases.join("+"), code.unwrap_or_default())
    };
    Ok(rows.into_iter().map(show).collect())
}

#[test]
fn saved_forms_read_alike() {
    let sheets = [
        ("About", "Compiled in March"),
        ("List", "name|label|aliases|code\nCebu|LOC|Sugbo; Zebu|#72217\nNA|ORG"),
    ];
    for (file, contents) in [
        ("a.tsv", "name\tlabel\taliases\tcode\nCebu\tLOC\tSugbo|Zebu\t072217\nNA\tORG\n".into()),
        ("a.csv", "\u{FEFF}Places\r\n\r\nP-code;Type;NAME;Aliases\r\n072217;place; Cebu ;Sugbo, Zebu\r\n;;;\r\n;org;NA;".into()),
        ("a.txt", "name,label,alias,code\nCebu,Location,Sugbo|Zebu,072217\nNA,ORG,,\n".into()),
        ("a.txt", "# my list\nCebu\tLOC\tSugbo|Zebu\t072217\nNA\tORG\n".into()),
        ("a.xlsx", workbook(&sheets)),
    ] {
        assert_eq!(names(file, contents).unwrap(), ["Cebu/LOC/Sugbo+Zebu/072217", "NA/ORG//"]);
    }
}

#[test]
fn a_plain_list_takes_its_label_from_its_name() {
    assert_eq!(
        names("places.txt", "Washington, D.C.\nCebu\n").unwrap(),
        ["Washington, D.C./LOC//", "Cebu/LOC//"]
    );
    assert_eq!(names("list.txt", "Cebu\n").unwrap(), ["Cebu/NAME//"]);
    assert_eq!(names("list.tsv", "name\tlabel\n").unwrap(), [""; 0]);
}

#[test]
fn faults_name_their_cause() {
    let fault = |contents: &[u8], phrase| {
        assert!(names("a.csv", contents).unwrap_err().contains(phrase), "{phrase}")
    };
    fault(b"name,label\nCebu,LOC\n\nAna,\n", "row 4: `Ana` has no label");
    fault(b"village,kind\nCebu,LOC\n", "no `name` column");
    fault(b"name,code\nCebu,1\n", "no `label` column");
    fault(b"name,label\nC\xF3rdoba,LOC\n", "line 2: the text is not UTF-8");
}
