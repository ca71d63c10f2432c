//! The text format of word2vec and fastText: a word and its numbers on each line, parted by spaces.
//!
//! The first line gives the number of words and of dimensions. GloVe's files leave it out.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use super::WordVectors;

/// Public vectors have 50 to 4,096, and a model spends a row of weights on each.
const MAX_DIMENSIONS: usize = 4096;
const MAX_LINE_BYTES: usize = 1 << 20;

/// Why a file of word vectors could not be read.
#[derive(Debug, thiserror::Error)]
#[error("{}{}: {problem}", path.display(), line.map_or(String::new(), |line| format!(":{line}")))]
pub struct VectorFileError {
    path: PathBuf,
    line: Option<usize>,
    problem: Problem,
}

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error(transparent)]
    Io(io::Error),
    #[error("this is not UTF-8 text; use the uncompressed text form of the vectors (.vec or .txt)")]
    NotText,
    #[error("`{0}` is not a number; a line is a word and its numbers, parted by spaces")]
    NotANumber(String),
    #[error("its lines end with a lone carriage return; save it with Unix or Windows line ends")]
    CarriageReturns,
    #[error("`{0}` has no numbers; a line is a word and its numbers, parted by spaces")]
    NoNumbers(String),
    #[error("`{word}` has {found} numbers, but the file's vectors have {expected}")]
    Dimensions { word: String, found: usize, expected: usize },
    #[error(
        "the first line promises {promised} words, but {found} follow; \
         if the file was shortened on purpose, delete that line"
    )]
    CutShort { promised: usize, found: usize },
    #[error("the line is past the limit of {MAX_DIMENSIONS} numbers or {} MiB", MAX_LINE_BYTES >> 20)]
    TooLong,
    #[error("the file holds no vectors")]
    Empty,
}

impl WordVectors {
    /// Reads a word2vec, fastText or GloVe text file. A repeated word keeps its first vector.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is empty or cut short, or has a line that is no word and vector.
    pub fn read(path: &Path) -> Result<Self, VectorFileError> {
        Self::read_first(path, usize::MAX)
    }

    /// Like [`read`](Self::read), but stops after `limit` words: public files hold millions.
    pub fn read_first(path: &Path, limit: usize) -> Result<Self, VectorFileError> {
        File::open(path)
            .map_err(|error| (None, Problem::Io(error)))
            .and_then(|file| parse(BufReader::new(file), limit))
            .map_err(|(line, problem)| VectorFileError { path: path.to_owned(), line, problem })
    }

    /// Writes word2vec's text format, which is also fastText's.
    ///
    /// Values are rounded to five decimals, and a space inside a word becomes `_`.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{} {}", self.len(), self.dimensions())?;
        self.write_without_header(out)
    }

    /// Like [`write`](Self::write), without the line of counts, as GloVe does.
    pub fn write_without_header(&self, out: &mut dyn Write) -> io::Result<()> {
        for (word, vector) in self.iter() {
            out.write_all(word.replace(|c: char| c.is_ascii_whitespace(), "_").as_bytes())?;
            for value in vector {
                // Printing the shortest form of a rounded value is far faster than `{:.5}`.
                write!(out, " {}", (value * 1e5).round() / 1e5)?;
            }
            out.write_all(b"\n")?;
        }
        Ok(())
    }
}

/// A problem comes with its line, if it has one.
fn parse(mut reader: impl BufRead, limit: usize) -> Result<WordVectors, (Option<usize>, Problem)> {
    let mut vectors: Option<WordVectors> = None;
    let (mut promised, mut found) = (0, 0);
    let (mut bytes, mut vector) = (Vec::new(), Vec::new());
    for number in 1.. {
        let here = |problem| (Some(number), problem);
        let Some(line) = next_line(&mut reader, &mut bytes).map_err(here)? else { break };
        let line = if number == 1 { line.trim_start_matches('\u{feff}') } else { line };
        // Only ASCII parts fields: fastText's words hold no-break spaces.
        let mut fields = line.split_ascii_whitespace();
        let Some(word) = fields.next() else { continue };
        if vectors.is_none()
            && let Some((words, dimensions)) = header(line)
        {
            promised = words.min(limit);
            vectors = Some(WordVectors::new(dimensions));
            continue;
        }
        vector.clear();
        for field in fields {
            let value = field.parse().ok().filter(|value: &f32| value.is_finite());
            vector.push(value.ok_or_else(|| here(Problem::NotANumber(excerpt(field))))?);
        }
        if vector.is_empty() {
            return Err(here(Problem::NoNumbers(excerpt(word))));
        }
        if vector.len() > MAX_DIMENSIONS {
            return Err(here(Problem::TooLong));
        }
        let vectors = vectors.get_or_insert_with(|| WordVectors::new(vector.len()));
        if vector.len() != vectors.dimensions() {
            let (found, expected) = (vector.len(), vectors.dimensions());
            return Err(here(Problem::Dimensions { word: excerpt(word), found, expected }));
        }
        vectors.push(word, &vector);
        found += 1;
        if found == limit {
            break;
        }
    }
    if found < promised {
        return Err((None, Problem::CutShort { promised, found }));
    }
    vectors.filter(|vectors| !vectors.is_empty()).ok_or((None, Problem::Empty))
}

fn next_line(reader: impl BufRead, bytes: &mut Vec<u8>) -> Result<Option<&str>, Problem> {
    bytes.clear();
    reader.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', bytes).map_err(Problem::Io)?;
    match str::from_utf8(bytes) {
        // A line that was cut at the limit may end inside a character.
        Err(fault) if fault.error_len().is_some() => Err(Problem::NotText),
        _ if bytes.trim_ascii().contains(&b'\r') => Err(Problem::CarriageReturns),
        _ if bytes.len() > MAX_LINE_BYTES => Err(Problem::TooLong),
        line => Ok(Some(line.map_err(|_| Problem::NotText)?).filter(|line| !line.is_empty())),
    }
}

/// The number of words and of dimensions, if the line holds just those.
fn header(line: &str) -> Option<(usize, usize)> {
    let mut fields = line.split_ascii_whitespace();
    let (words, dimensions) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
    (dimensions > 0 && fields.next().is_none()).then_some((words, dimensions))
}

/// As much of a field as a message can show.
fn excerpt(field: &str) -> String {
    field.chars().take(40).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(text: &str) -> WordVectors {
        parse(text.as_bytes(), usize::MAX).unwrap()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_vectors() {
        let clean = parsed("2 2\n2016 0.5 -1\nsa\u{a0}ka 1e-2 3\n");
        assert_eq!(clean.get("sa\u{a0}ka"), Some([0.01, 3.0].as_slice()));
        for variant in [
            "2016 0.5 -1\nsa\u{a0}ka 1e-2 3",
            "\u{feff}2 2\r\n2016 0.5 -1 \r\n\r\nsa\u{a0}ka 0.01 3 \r\n",
            "2016\t0.5\t-1\nsa\u{a0}ka\t.01\t3\n2016\t7\t7\n",
        ] {
            assert_eq!(parsed(variant), clean, "{variant:?}");
        }
    }

    #[test]
    fn written_vectors_read_back() {
        let mut vectors = WordVectors::new(2);
        vectors.push("new york", &[0.123456, -2.0]);
        let mut text = Vec::new();
        vectors.write(&mut text).unwrap();
        let text = String::from_utf8(text).unwrap();
        assert_eq!(text, "1 2\nnew_york 0.12346 -2\n");
        assert_eq!(parsed(&text).get("new_york"), Some([0.12346, -2.0].as_slice()));
    }

    #[test]
    fn reading_stops_at_the_limit() {
        assert_eq!(parse(&b"900 1\na 1\nb 2\nbroken"[..], 2).unwrap().len(), 2);
    }

    #[test]
    fn an_endless_line_and_a_huge_vector_are_refused() {
        let huge = format!("a{}", " 1".repeat(MAX_DIMENSIONS + 1));
        for outcome in [parse(BufReader::new(io::repeat(b'a')), 1), parse(huge.as_bytes(), 1)] {
            assert!(matches!(outcome, Err((Some(1), Problem::TooLong))));
        }
    }

    #[test]
    fn problems_name_their_line() {
        let cases: [(&[u8], _, _); 8] = [
            (b"1 2\ra 1 2\r", Some(1), "lone carriage return"),
            (b"a 1 2\nb 1\n", Some(2), "`b` has 1 numbers"),
            (b"1 2\na 0,5 2\n", Some(2), "`0,5` is not a number"),
            (b"a 1 NaN\n", Some(1), "`NaN` is not a number"),
            (b"a,1,2\n", Some(1), "has no numbers"),
            (b"1 2\na \xff\xfe\n", Some(2), "not UTF-8"),
            (b"3 2\na 1 2\n", None, "promises 3 words, but 1 follow"),
            (b"\n", None, "no vectors"),
        ];
        for (text, line, message) in cases {
            let (found, problem) = parse(text, usize::MAX).unwrap_err();
            assert_eq!(found, line);
            assert!(problem.to_string().contains(message), "{problem}");
        }
    }
}
