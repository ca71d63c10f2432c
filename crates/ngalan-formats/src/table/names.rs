//! The user's own list of names.

use super::{Row, Table, TableFile, key};
use crate::error::Problem;
use crate::{Format, Place, Result};

/// One name of the user's list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NameRow {
    /// The name.
    pub name: String,
    /// Its label. The usual four are written `PER`, `LOC`, `ORG` and `DATE`, however they were typed.
    pub label: String,
    /// Its other spellings.
    pub aliases: Vec<String>,
    /// The user's own identifier for it, exactly as written.
    pub code: Option<String>,
}

const NAME: &[&str] = &["name", "names"];
const LABEL: &[&str] = &["label", "labels", "type", "entity type", "category", "tag"];
const ALIASES: &[&str] = &["aliases", "alias", "variants", "other names", "alternate names", "aka"];
const CODE: &[&str] = &["code", "pcode", "p code", "id"];
/// The label of a name in a list that gives none.
const ANY_NAME: &str = "NAME";

/// Reads a table (TSV, CSV or XLSX) with the columns `name` and `label`, and perhaps `aliases` and
/// `code`, or a text file with one name a line.
///
/// With no header the columns stand in that order. With no labels, a file called `places.txt` or
/// the like gives its own, and any other gives `NAME`.
pub fn read_names(file: impl Into<TableFile>) -> Result<Vec<NameRow>> {
    read(&file.into()).map_err(|error| error.with_encoding_option(Some("--names-encoding")))
}

fn read(file: &TableFile) -> Result<Vec<NameRow>> {
    let (input, format) = file.open(Format::Text)?;
    let mut tables = super::open(input, format, &|heading| NAME.contains(&heading))?;
    // A workbook may have sheets of notes beside those of names.
    let is_headed = |table: &Table| column(table, NAME).is_some();
    if tables.iter().any(is_headed) {
        tables.retain(is_headed);
    }
    let mut names = Vec::new();
    for table in tables {
        read_table(table, &mut names)?;
    }
    Ok(names)
}

fn column(table: &Table, headings: &[&str]) -> Option<usize> {
    let header = table.header.as_ref()?;
    headings.iter().find_map(|wanted| header.iter().position(|heading| key(heading) == *wanted))
}

fn read_table(mut table: Table, names: &mut Vec<NameRow>) -> Result<()> {
    let origin = table.origin.clone();
    let missing = |heading| Err(Problem::NoNameColumn(heading).at(origin.clone()));
    let [name, label, aliases, code] = if column(&table, NAME).is_some() {
        [NAME, LABEL, ALIASES, CODE].map(|headings| column(&table, headings))
    } else {
        // What looked like a header is the first name.
        table.sample.splice(..0, table.header.take().map(|cells| Row { number: 1, cells }));
        let has_labels = table.sample.iter().any(|row| row.filled() > 1);
        let first_label =
            table.sample.iter().find(|row| !is_comment(row)).map_or("", |row| row.cell(1));
        let is_label = first_label.bytes().all(|b| b.is_ascii_uppercase() || b"_-".contains(&b));
        if has_labels && !is_label && usual_label(first_label).is_none() {
            return missing("name");
        }
        [Some(0), has_labels.then_some(1), Some(2), Some(3)]
    };
    let stem = origin.file.file_stem().unwrap_or_default().to_string_lossy();
    let implied = origin.sheet.as_deref().and_then(usual_label).or_else(|| usual_label(&stem));
    let is_plain_list = table.sample.iter().all(|row| row.filled() == 1);
    if label.is_none() && implied.is_none() && !is_plain_list {
        return missing("label");
    }
    for row in table.into_rows() {
        let row = row?;
        let cell = |column: Option<usize>| column.map_or("", |column| row.cell(column));
        if cell(name).is_empty() || is_comment(&row) {
            continue;
        }
        let label = match (label, cell(label)) {
            (None, _) => implied.unwrap_or(ANY_NAME),
            (_, "") => {
                let problem = Problem::NameWithoutLabel(cell(name).into());
                return Err(problem.at(origin.at(Place::Row(row.number))));
            }
            (_, label) => usual_label(label).unwrap_or(label),
        };
        names.push(NameRow {
            name: cell(name).to_owned(),
            label: label.to_owned(),
            aliases: split_aliases(cell(aliases)),
            code: Some(cell(code).to_owned()).filter(|code| !code.is_empty()),
        });
    }
    Ok(())
}

/// `#Cebu` is a hashtag, and `# Cebu` a comment.
fn is_comment(row: &Row) -> bool {
    row.cell(0).starts_with("# ") && row.filled() == 1
}

fn usual_label(label: &str) -> Option<&'static str> {
    const SPELLINGS: [(&str, &[&str]); 4] = [
        ("PER", &["per", "person", "persons", "people"]),
        ("LOC", &["loc", "location", "locations", "place", "places"]),
        ("ORG", &["org", "organisation", "organisations", "organization", "organizations"]),
        ("DATE", &["date", "dates"]),
    ];
    let label = label.trim_end_matches('.');
    let is_spelt = |spellings: &[&str]| spellings.iter().any(|s| s.eq_ignore_ascii_case(label));
    SPELLINGS.into_iter().find_map(|(usual, spellings)| is_spelt(spellings).then_some(usual))
}

/// Commas part aliases only if nothing else does, since a name may hold one.
fn split_aliases(cell: &str) -> Vec<String> {
    let marks: &[char] = if cell.contains(['|', ';', '\n']) { &['|', ';', '\n'] } else { &[','] };
    cell.split(marks).map(str::trim).filter(|alias| !alias.is_empty()).map(String::from).collect()
}
