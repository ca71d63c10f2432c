//! The XML of a saved application, as a tree whose references can be followed.

use std::ops::Range;

use ngalan_rules::jape::{Diagnostic, Place};
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

/// Entities are never expanded, and elements are kept in one vector: no file can exhaust the stack.
pub(super) struct Tree {
    file: Place,
    /// The first stands for the document.
    nodes: Vec<Node>,
}

#[derive(Default)]
struct Node {
    name: String,
    /// XStream writes an object once, and afterwards the path to it.
    reference: Option<String>,
    tag: Range<usize>,
    content: Range<usize>,
    parent: usize,
    children: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    tree: &'a Tree,
    index: usize,
}

impl Tree {
    pub fn parse(file: Place) -> Result<Self, Diagnostic> {
        let mut reader = Reader::from_str(file.text());
        let (mut nodes, mut open) = (vec![Node::default()], 0);
        loop {
            let before = reader.buffer_position() as usize;
            let event = reader.read_event();
            let after = reader.buffer_position() as usize;
            let faulty = |error: &dyn std::fmt::Display| {
                file.part(before..after).diagnose(format!("this is not well-formed XML: {error}"))
            };
            match event.map_err(|error| faulty(&error))? {
                ref event @ (Event::Start(ref tag) | Event::Empty(ref tag)) => {
                    let (index, name) = (nodes.len(), tag.name().as_ref().to_owned());
                    let reference = reference(tag).map_err(|error| faulty(&error))?;
                    let (tag, content) = (before..after, after..after);
                    nodes.push(Node {
                        name,
                        reference,
                        tag,
                        content,
                        parent: open,
                        children: vec![],
                    });
                    nodes[open].children.push(index);
                    if matches!(event, Event::Start(_)) {
                        open = index;
                    }
                }
                Event::End(_) => {
                    nodes[open].content.end = before;
                    open = nodes[open].parent;
                }
                Event::Eof if open == 0 => return Ok(Self { file, nodes }),
                Event::Eof => {
                    let place = file.part(nodes[open].tag.clone());
                    return Err(place.diagnose("the file ends before this element does"));
                }
                _ => {}
            }
        }
    }

    pub fn document(&self) -> Element<'_> {
        Element { tree: self, index: 0 }
    }
}

fn reference(tag: &BytesStart) -> Result<Option<String>, quick_xml::Error> {
    Ok(tag.try_get_attribute("reference")?.map(|attribute| attribute.value.into_owned()))
}

impl<'a> Element<'a> {
    fn node(self) -> &'a Node {
        &self.tree.nodes[self.index]
    }

    pub fn name(self) -> &'a str {
        &self.node().name
    }

    /// Its text, or its start tag if that is not on one line.
    pub fn place(self) -> Place {
        let Node { tag, content, children, .. } = self.node();
        let is_leaf = children.is_empty() && !content.is_empty();
        self.tree.file.part(if is_leaf { content } else { tag }.clone())
    }

    pub fn text(self) -> Result<String, Diagnostic> {
        let raw = &self.tree.file.text()[self.node().content.clone()];
        unescape(raw).map(Into::into).map_err(|error| self.place().diagnose(error.to_string()))
    }

    /// Its children, each reference replaced by what it refers to.
    pub fn children(self) -> Result<Vec<Self>, Diagnostic> {
        self.node().children.iter().map(|&index| Self { index, ..self }.resolved()).collect()
    }

    pub fn child(self, name: &str) -> Result<Option<Self>, Diagnostic> {
        self.nth_child(name, 0).map(Self::resolved).transpose()
    }

    pub fn required(self, name: &str) -> Result<Self, Diagnostic> {
        let missing = || self.place().diagnose(format!("this element has no `<{name}>`"));
        self.child(name)?.ok_or_else(missing)
    }

    /// The children of the `part` of the child `name`: how GATE saves a collection or a map.
    pub fn items(self, name: &str, part: &str) -> Result<Vec<Self>, Diagnostic> {
        let items = self.child(name)?.map_or(Ok(None), |container| container.child(part))?;
        items.map_or(Ok(Vec::new()), Self::children)
    }

    fn nth_child(self, name: &str, n: usize) -> Option<Self> {
        let children = self.node().children.iter().map(|&index| Self { index, ..self });
        children.filter(|child| child.name() == name).nth(n)
    }

    fn resolved(self) -> Result<Self, Diagnostic> {
        let Some(path) = &self.node().reference else { return Ok(self) };
        let start = if path.starts_with('/') { self.tree.document() } else { self };
        let step = |from: Self, step: &str| match step.trim_end_matches(']').split_once('[') {
            _ if step.is_empty() || step == "." => Some(from),
            _ if step == ".." => Some(Self { index: from.node().parent, ..from }),
            Some((name, n)) => from.nth_child(name, n.parse::<usize>().ok()?.checked_sub(1)?),
            None => from.nth_child(step, 0),
        };
        let target = path.split('/').try_fold(start, step);
        target.ok_or_else(|| self.place().diagnose("this reference leads nowhere"))
    }
}
