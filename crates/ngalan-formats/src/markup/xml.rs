//! Walks XML without expanding any declared entity, and only to a limited depth.

use quick_xml::XmlVersion;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};

use crate::error::{Problem, Quote};
use crate::{Origin, Place, Result};

const MAX_DEPTH: usize = 256;

/// One step of a walk. Names have no namespace prefix.
pub(crate) enum Step<'a> {
    Open(&'a str, Attributes<'a>),
    Text(&'a str),
    Close(&'a str),
}

pub(crate) struct Attributes<'a>(&'a BytesStart<'a>);

impl Attributes<'_> {
    pub fn get(&self, name: &str) -> Result<Option<String>, Problem> {
        let Some(attribute) = self.0.try_get_attribute(name).map_err(faulty)? else {
            return Ok(None);
        };
        Ok(Some(attribute.normalized_value(XmlVersion::Implicit1_0).map_err(faulty)?.into_owned()))
    }

    pub fn require(&self, name: &str) -> Result<String, Problem> {
        self.get(name)?.ok_or_else(|| faulty(format_args!("the attribute `{name}` is missing")))
    }
}

pub(crate) fn faulty(cause: impl std::fmt::Display) -> Problem {
    Problem::Xml(crate::Harmless(&cause.to_string()).to_string())
}

/// Calls `visit` for each step. A fault, its own included, is reported with the line.
pub(crate) fn walk(
    xml: &str,
    origin: &Origin,
    visit: impl FnMut(Step<'_>) -> Result<(), Problem>,
) -> Result<()> {
    let mut reader = quick_xml::Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    visit_all(&mut reader, visit).map_err(|problem| {
        let before = xml.bytes().take(reader.buffer_position() as usize);
        problem.at(origin.at(Place::Line(1 + before.filter(|&byte| byte == b'\n').count() as u64)))
    })
}

fn visit_all(
    reader: &mut quick_xml::Reader<&[u8]>,
    mut visit: impl FnMut(Step<'_>) -> Result<(), Problem>,
) -> Result<(), Problem> {
    let mut depth = 0;
    loop {
        match reader.read_event().map_err(faulty)? {
            Event::Start(_) if depth == MAX_DEPTH => return Err(Problem::TooDeep(MAX_DEPTH)),
            Event::Start(tag) => {
                depth += 1;
                visit(Step::Open(tag.local_name().as_ref(), Attributes(&tag)))?;
            }
            Event::End(tag) => {
                depth -= 1;
                visit(Step::Close(tag.local_name().as_ref()))?;
            }
            Event::Text(text) => visit(Step::Text(&text.xml10_content()))?,
            Event::CData(text) => visit(Step::Text(&text.xml10_content()))?,
            Event::GeneralRef(reference) => match reference.resolve_char_ref().map_err(faulty)? {
                Some(character) => visit(Step::Text(character.encode_utf8(&mut [0; 4])))?,
                None => visit(Step::Text(resolve_xml_entity(&reference).ok_or_else(|| {
                    let name = Quote::from(&*reference);
                    faulty(format_args!("the entity {name} is not expanded; write its text out"))
                })?))?,
            },
            Event::Eof if depth > 0 => return Err(faulty("the file ends early")),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}
