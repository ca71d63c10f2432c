//! The text with inline tags. Removing the tags gives the text back.

use std::io::{self, Write};

use ngalan_text::{Document, Entity, Span};

use crate::standoff::rounded;
use crate::tokens::entity_tokens;
use crate::{Escaped, Record, WriteOptions};

pub(super) fn open(out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<documents xml:space=\"preserve\">")
}

pub(super) fn close(out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "</documents>")
}

pub(super) fn write(out: &mut Vec<u8>, record: &Record, options: WriteOptions) -> io::Result<()> {
    let Record { document, window, origin, .. } = record;
    if window.is_first {
        write!(out, "<document origin=\"{}\">", Escaped(&origin.to_string()))?;
    }
    let mut inline = Inline { out, document, written: 0 };
    if options.writes_tokens_of(record) {
        inline.write_tokens()?;
    } else {
        for entity in &document.entities {
            inline.open_entity(entity, entity.span)?;
            inline.tag_at(entity.span.end, "</entity>")?;
        }
    }
    inline.tag_at(document.text.len() as u32, if window.is_last { "</document>\n" } else { "" })
}

struct Inline<'a> {
    out: &'a mut Vec<u8>,
    document: &'a Document,
    written: u32,
}

impl Inline<'_> {
    /// Writes the text up to `byte`, and then `tag`.
    fn tag_at(&mut self, byte: u32, tag: impl std::fmt::Display) -> io::Result<()> {
        let text = self.document.slice(Span { start: self.written, end: byte });
        self.written = byte;
        write!(self.out, "{}{tag}", Escaped(text))
    }

    /// Opens an element over `span`. If that is wider than the name, `name` says what the name is.
    fn open_entity(&mut self, entity: &Entity, span: Span) -> io::Result<()> {
        self.tag_at(span.start, format_args!("<entity label=\"{}\"", Escaped(&entity.label)))?;
        let (score, source) = (rounded(entity.score), entity.source.to_string());
        write!(self.out, " score=\"{score}\" source=\"{}\"", Escaped(&source))?;
        if span != entity.span {
            write!(self.out, " name=\"{}\"", Escaped(self.document.slice(entity.span)))?;
        }
        write!(self.out, ">")
    }

    /// Elements must nest, so an entity takes whole tokens, and joins sentences that it runs across.
    fn write_tokens(&mut self) -> io::Result<()> {
        let document = self.document;
        let mut entities = entity_tokens(document).peekable();
        let (mut entity_end, mut is_in_sentence) = (0, false);
        for sentence in &document.sentences {
            if !is_in_sentence {
                self.tag_at(document.tokens[sentence.start].start, "<sentence>")?;
            }
            for token in sentence.clone() {
                if let Some((tokens, entity)) =
                    entities.next_if(|(tokens, _)| tokens.start == token)
                {
                    entity_end = tokens.end;
                    self.open_entity(entity, document.span_of(tokens))?;
                }
                let Span { start, end } = document.tokens[token];
                match document.parts_of_speech.get(token) {
                    Some(part) => {
                        self.tag_at(start, format_args!("<token pos=\"{}\">", Escaped(part)))?
                    }
                    None => self.tag_at(start, "<token>")?,
                }
                self.tag_at(
                    end,
                    if entity_end == token + 1 { "</token></entity>" } else { "</token>" },
                )?;
            }
            is_in_sentence = entity_end > sentence.end;
            if !is_in_sentence {
                write!(self.out, "</sentence>")?;
            }
        }
        Ok(())
    }
}
