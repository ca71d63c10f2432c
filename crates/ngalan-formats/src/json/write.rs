//! Writes the object that `tag` answers with.

use std::io::{self, Seek, Write};

use ngalan_text::{Offsets, Span, Unit};
use serde::Serialize;
use tempfile::SpooledTempFile;

use crate::{Place, Record, WriteOptions};

/// Writes the members of a JSON object one at a time.
pub(crate) struct ObjectWriter<'a> {
    out: &'a mut Vec<u8>,
    is_empty: bool,
}

impl<'a> ObjectWriter<'a> {
    pub fn open(out: &'a mut Vec<u8>) -> Self {
        out.push(b'{');
        Self { out, is_empty: true }
    }

    /// Starts a member, whose value the caller then writes.
    pub fn key(&mut self, name: &str) -> io::Result<&mut Vec<u8>> {
        if !std::mem::take(&mut self.is_empty) {
            self.out.push(b',');
        }
        serde_json::to_writer(&mut *self.out, name)?;
        self.out.push(b':');
        Ok(self.out)
    }

    pub fn member(&mut self, name: &str, value: impl Serialize) -> io::Result<()> {
        Ok(serde_json::to_writer(self.key(name)?, &value)?)
    }

    /// Writes the record's text, and its fields but for those that the caller will write.
    pub fn text_and_fields(
        &mut self,
        record: &Record,
        is_replaced: impl Fn(&str) -> bool,
    ) -> io::Result<()> {
        for (name, json) in record.fields.iter().filter(|(name, _)| !is_replaced(name)) {
            self.key(name)?.write_all(json.as_bytes())?;
        }
        match record.fields.get("text") {
            Some(_) => Ok(()),
            None => self.member("text", &record.document.text),
        }
    }

    /// Says where the record came from, unless it has an object of its own to say so.
    fn origin(&mut self, record: &Record, options: WriteOptions) -> io::Result<()> {
        let is_free = |name| record.fields.get(name).is_none();
        let row = if let Place::Row(row) = record.origin.place { Some(row) } else { None };
        let has_object = row.is_none() && record.fields.iter().next().is_some();
        if options.names_files && !has_object && is_free("file") {
            self.member("file", record.origin.file.to_string_lossy())?;
        }
        if let Some(sheet) = record.origin.sheet.as_deref().filter(|_| is_free("sheet")) {
            self.member("sheet", sheet)?;
        }
        row.filter(|_| is_free("row")).map_or(Ok(()), |row| self.member("row", row))
    }

    pub fn close(self) {
        self.out.push(b'}');
    }
}

/// Writes a JSON list, calling `write` for each item.
pub(crate) fn write_list<T>(
    out: &mut Vec<u8>,
    items: impl IntoIterator<Item = T>,
    write: impl FnMut(&mut Vec<u8>, T) -> io::Result<()>,
) -> io::Result<()> {
    out.push(b'[');
    write_items(out, items, write)?;
    out.write_all(b"]")
}

fn write_items<T>(
    out: &mut Vec<u8>,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut Vec<u8>, T) -> io::Result<()>,
) -> io::Result<()> {
    for (index, item) in items.into_iter().enumerate() {
        out.extend((index > 0).then_some(b','));
        write(out, item)?;
    }
    Ok(())
}

/// The lists that follow the text.
#[derive(Clone, Copy)]
enum Layer {
    Entities,
    Unknown,
    Tokens,
    Sentences,
}

impl Layer {
    const ALL: [Self; 4] = [Self::Entities, Self::Unknown, Self::Tokens, Self::Sentences];

    fn name(self) -> &'static str {
        ["entities", "unknown", "tokens", "sentences"][self as usize]
    }

    fn is_written(self, record: &Record, options: WriteOptions) -> bool {
        match self {
            Self::Entities => true,
            Self::Unknown => !record.document.unknown.is_empty(),
            Self::Tokens | Self::Sentences => options.writes_tokens_of(record),
        }
    }

    /// Writes the layer's items for a record whose text starts at code point `base`.
    fn write_items(self, out: &mut Vec<u8>, record: &Record, base: usize) -> io::Result<()> {
        let document = &record.document;
        let mut offsets = Offsets::new(&document.text, Unit::CodePoint);
        let mut range = |span: Span| {
            let (start, end) = offsets.range_of(span);
            (base + start, base + end)
        };
        let mut pair = |out: &mut Vec<u8>, span| Ok(serde_json::to_writer(out, &range(span))?);
        match self {
            Self::Unknown => write_items(out, document.unknown.iter().copied(), pair),
            Self::Tokens => write_items(out, document.tokens.iter().copied(), pair),
            Self::Sentences => write_items(out, &document.sentences, |out, sentence| {
                pair(out, document.span_of(sentence.clone()))
            }),
            Self::Entities => write_items(out, 0..document.entities.len(), |out, index| {
                write_entity(out, record, index, range(document.entities[index].span))
            }),
        }
    }
}

fn write_entity(
    out: &mut Vec<u8>,
    record: &Record,
    index: usize,
    (start, end): (usize, usize),
) -> io::Result<()> {
    const KEYS: [&str; 6] = ["start", "end", "text", "label", "score", "source"];
    let entity = &record.document.entities[index];
    // Written with ready keys, since escaping them for each entity shows in a profile.
    write_after(out, r#"{"start":"#, start)?;
    write_after(out, r#","end":"#, end)?;
    write_after(out, r#","text":"#, record.document.slice(entity.span))?;
    write_after(out, r#","label":"#, &*entity.label)?;
    write_after(out, r#","score":"#, crate::standoff::rounded(entity.score))?;
    write_after(out, r#","source":"#, format_args!("{}", entity.source))?;
    let mut object = ObjectWriter { out, is_empty: false };
    let annotation = record.standoff.as_ref().and_then(|standoff| standoff.behind(entity));
    for feature in annotation.iter().flat_map(|annotation| &annotation.features) {
        if !KEYS.contains(&feature.name.as_str()) {
            object.member(&feature.name, &feature.value)?;
        }
    }
    object.close();
    Ok(())
}

fn write_after(out: &mut Vec<u8>, key: &str, value: impl Serialize) -> io::Result<()> {
    out.extend_from_slice(key.as_bytes());
    Ok(serde_json::to_writer(out, &value)?)
}

/// Writes a whole document's object, with no line ending.
pub(crate) fn write_object(
    out: &mut Vec<u8>,
    record: &Record,
    options: WriteOptions,
) -> io::Result<()> {
    let layers = Layer::ALL.map(|layer| layer.is_written(record, options).then_some(layer));
    let mut object = ObjectWriter::open(out);
    object.origin(record, options)?;
    object.text_and_fields(record, |name| {
        layers.iter().flatten().any(|layer| layer.name() == name)
    })?;
    for layer in layers.into_iter().flatten() {
        let out = object.key(layer.name())?;
        out.push(b'[');
        layer.write_items(out, record, 0)?;
        out.push(b']');
    }
    object.close();
    Ok(())
}

/// The object of a document that comes in windows. Its text goes out as it comes, and the lists
/// that follow the text wait in temporary files once they are large.
#[derive(Default)]
pub(crate) struct SpooledObject {
    lists: [Option<SpooledTempFile>; Layer::ALL.len()],
    characters: usize,
}

impl SpooledObject {
    const MAX_BYTES_IN_MEMORY: usize = 4 << 20;

    /// Writes the next window, and after the last the rest of the object.
    pub fn write(
        &mut self,
        out: &mut dyn Write,
        record: &Record,
        options: WriteOptions,
    ) -> io::Result<()> {
        let mut bytes = Vec::new();
        if record.window.is_first {
            *self = Self::default();
            let mut object = ObjectWriter::open(&mut bytes);
            object.origin(record, options)?;
            object.key("text")?.push(b'"');
        }
        let quoted = serde_json::to_vec(&record.document.text)?;
        out.write_all(&bytes)?;
        out.write_all(&quoted[1..quoted.len() - 1])?;
        for layer in Layer::ALL.into_iter().filter(|layer| layer.is_written(record, options)) {
            bytes.clear();
            layer.write_items(&mut bytes, record, self.characters)?;
            let new_list = || SpooledTempFile::new(Self::MAX_BYTES_IN_MEMORY);
            let list = self.lists[layer as usize].get_or_insert_with(new_list);
            if !bytes.is_empty() && list.stream_position()? > 0 {
                list.write_all(b",")?;
            }
            list.write_all(&bytes)?;
        }
        self.characters += record.document.text.chars().count();
        if record.window.is_last { self.close(out) } else { Ok(()) }
    }

    fn close(&mut self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(b"\"")?;
        for (layer, list) in Layer::ALL.into_iter().zip(&mut self.lists) {
            let Some(list) = list else { continue };
            write!(out, ",\"{}\":[", layer.name())?;
            list.rewind()?;
            io::copy(list, out)?;
            out.write_all(b"]")?;
        }
        out.write_all(b"}")
    }
}
