//! The text that a reader of a web page sees, without its menus.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use ngalan_text::Document;

use super::Input;
use crate::{ReadOptions, Record, Result};

const UNSEEN: &str = "iframe nav noembed noscript script select style svg template textarea";
const BLOCKS: &str = "address article aside blockquote body button caption dd details div dl dt \
    fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr li main ol p pre section \
    summary table td th title tr ul";
/// The names under which a `meta` element gives the date of publication.
const DATES: &str = "article:published_time date datepublished dc.date dcterms.date pubdate";

pub(super) fn read(input: Input, _: &ReadOptions) -> Result<Record> {
    let block = input.take_all()?;
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut page = Page::default();
    for token in Tokenizer::new_with_emitter(block.text()?, emitter).flatten() {
        match token {
            Token::StartTag(tag) => page.open(&tag),
            Token::EndTag(tag) => page.close(&tag.name),
            Token::String(run) if page.unseen.is_none() => {
                page.push(&String::from_utf8_lossy(&run))
            }
            _ => {}
        }
    }
    let document = Document::new(page.text.trim_end());
    Ok(Record { date: page.published.or(page.first_time), ..Record::new(document, block.origin) })
}

#[derive(Default)]
struct Page {
    text: String,
    /// The element whose content is being passed over, and how many of its kind are open.
    unseen: Option<(Vec<u8>, usize)>,
    is_preformatted: bool,
    published: Option<String>,
    first_time: Option<String>,
}

impl Page {
    fn open(&mut self, tag: &StartTag<()>) {
        let name = tag.name.as_slice();
        let attribute = |name: &str| {
            tag.attributes
                .get(name.as_bytes())
                .map(|value| String::from_utf8_lossy(value).into_owned())
        };
        match (&mut self.unseen, name) {
            (Some((unseen, open)), _) => *open += usize::from(unseen == name && !tag.self_closing),
            _ if is_among(UNSEEN, name) && !tag.self_closing => {
                self.unseen = Some((name.into(), 1))
            }
            (_, b"br") => self.text.push('\n'),
            (_, b"time") if self.first_time.is_none() => self.first_time = attribute("datetime"),
            (_, b"meta") if self.published.is_none() => {
                let mut keys = ["property", "name", "itemprop"].into_iter().filter_map(attribute);
                if keys.any(|key| is_among(DATES, key.to_lowercase().as_bytes())) {
                    self.published = attribute("content");
                }
            }
            _ if is_among(BLOCKS, name) => {
                self.is_preformatted |= name == b"pre";
                end_paragraph(&mut self.text);
            }
            _ => {}
        }
    }

    fn close(&mut self, name: &[u8]) {
        match &mut self.unseen {
            Some((unseen, 1)) if unseen == name => self.unseen = None,
            Some((unseen, open)) => *open -= usize::from(unseen == name),
            None if is_among(BLOCKS, name) => {
                self.is_preformatted &= name != b"pre";
                end_paragraph(&mut self.text);
            }
            None => {}
        }
    }

    /// Adds text, collapsing white space as a browser does.
    fn push(&mut self, run: &str) {
        for character in run.chars() {
            if self.is_preformatted || !character.is_ascii_whitespace() {
                self.text.push(character);
            } else if self.text.ends_with(|last: char| !last.is_ascii_whitespace()) {
                self.text.push(' ');
            }
        }
    }
}

fn is_among(names: &str, name: &[u8]) -> bool {
    names.split(' ').any(|listed| listed.as_bytes() == name)
}

/// Ends the text with one blank line, across which no sentence runs.
pub(super) fn end_paragraph(text: &mut String) {
    text.truncate(text.trim_end().len());
    if !text.is_empty() {
        text.push_str("\n\n");
    }
}
