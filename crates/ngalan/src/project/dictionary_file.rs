//! Bilingual dictionaries as text files.

use std::path::{Path, PathBuf};

/// What may stand between a word and its translation, in order of preference.
const SEPARATORS: [char; 4] = ['\t', ';', ',', ' '];

/// Why a dictionary could not be read.
#[derive(Debug, thiserror::Error)]
pub enum DictionaryError {
    /// The file is missing, or is not UTF-8.
    #[error(transparent)]
    Unreadable(#[from] ngalan_formats::Error),
    /// Most of its lines are not pairs.
    #[error(
        "{}: a dictionary needs a word and its translation on each line, with a tab between them",
        .0.display()
    )]
    NoPairs(PathBuf),
}

/// Reads a word and its translation from each line, ignoring further columns.
///
/// A tab parts them, or else a semicolon, a comma or a lone space: whichever most lines have.
/// Lines without a pair, such as a title, are skipped. A header is read as one more pair.
///
/// # Errors
///
/// If the file cannot be read, or no separator makes pairs of most of its lines.
pub fn read_dictionary(path: impl AsRef<Path>) -> Result<Vec<(String, String)>, DictionaryError> {
    let lines = ngalan_formats::read_lines(&path)?;
    pairs(&lines).ok_or_else(|| DictionaryError::NoPairs(path.as_ref().to_owned()))
}

fn pairs(lines: &[String]) -> Option<Vec<(String, String)>> {
    let filled = lines.iter().filter(|line| line.contains(char::is_alphanumeric)).count();
    let split =
        |separator| lines.iter().filter_map(|line| pair(line, separator)).collect::<Vec<_>>();
    SEPARATORS.into_iter().map(split).find(|pairs| 2 * pairs.len() > filled)
}

fn pair(line: &str, separator: char) -> Option<(String, String)> {
    // With a space for a separator, a third word would leave the boundary in doubt.
    if separator == ' ' && line.split_whitespace().count() != 2 {
        return None;
    }
    let mut quoted = false;
    let mut cells = line.trim_matches(' ').split(|character| {
        quoted ^= character == '"';
        character == separator && (!quoted || separator == '\t')
    });
    let mut cell = || {
        let cell = cells.next()?.trim().trim_matches('"');
        (!cell.is_empty()).then(|| cell.to_owned())
    };
    Some((cell()?, cell()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Option<Vec<(String, String)>> {
        pairs(&text.lines().map(String::from).collect::<Vec<_>>())
    }

    #[test]
    fn reads_the_usual_layouts_alike() {
        let expected = Some(vec![("maji".into(), "water".into()), ("mto".into(), "river".into())]);
        for text in [
            "maji\twater\tnoun\n\nmto\triver",
            "My words\n\"maji\",\"water\"\n,\nmto, river",
            "maji;water\nmto;river",
            "maji water\nmto river",
        ] {
            assert_eq!(read(text), expected, "{text}");
        }
        assert_eq!(read("\"kwa, na\",with").unwrap()[0].0, "kwa, na");
    }

    #[test]
    fn refuses_prose_and_word_lists() {
        assert_eq!(read("Mafuriko makubwa yametokea leo\nMto umejaa maji"), None);
        assert_eq!(read("maji\nmto"), None);
    }
}
