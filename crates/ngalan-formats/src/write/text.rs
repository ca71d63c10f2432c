//! Plain text, with the names marked for a person to read.

use std::io::{self, Write};

use crate::markup::page::colour;
use crate::{Format, Harmless, Record, WriteOptions};

/// How names are shown in plain text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marks {
    /// Not at all.
    None,
    /// As `[LOC Cebu]`.
    Brackets,
    /// In brackets, and in a terminal's colours.
    Colour,
}

pub(super) fn write(out: &mut Vec<u8>, record: &Record, options: WriteOptions) -> io::Result<()> {
    let Record { document, window, origin, .. } = record;
    let put = |out: &mut Vec<u8>, text: &str| {
        let joined = (options.format == Format::Lines).then(|| text.replace(['\n', '\r'], " "));
        let text = joined.as_deref().unwrap_or(text);
        if options.is_terminal {
            write!(out, "{}", Harmless(text))
        } else {
            out.write_all(text.as_bytes())
        }
    };
    if options.names_files && options.marks != Marks::None && window.is_first {
        write!(out, "{origin}:{}", if options.format == Format::Lines { ' ' } else { '\n' })?;
    }
    let mut written = 0;
    for entity in document.entities.iter().filter(|_| options.marks != Marks::None) {
        put(out, &document.text[written..entity.span.range().start])?;
        let (faint, bold, plain) = match options.marks {
            Marks::Colour => {
                (format!("\x1b[0;{}m", ansi_code(&entity.label)), "\x1b[1m", "\x1b[0m")
            }
            _ => Default::default(),
        };
        write!(out, "{faint}[{} {bold}", Harmless(&entity.label))?;
        put(out, document.slice(entity.span))?;
        write!(out, "{faint}]{plain}")?;
        written = entity.span.range().end;
    }
    put(out, &document.text[written..])?;
    if window.is_last && (options.format == Format::Lines || !document.text.ends_with('\n')) {
        out.push(b'\n');
    }
    Ok(())
}

fn ansi_code(label: &str) -> usize {
    const COLOURS: [&str; 5] = ["green", "yellow", "blue", "magenta", "cyan"];
    32 + COLOURS.iter().position(|&name| name == colour(label)).unwrap_or_default()
}
