use std::collections::HashMap;
use std::mem;

use ngalan_text::{Document, Span};

use super::java::STRING;
use crate::error::{Problem, Quote};
use crate::markup::xml::{Attributes, Step, faulty, walk};
use crate::read::Input;
use crate::standoff::model::JavaValue;
use crate::standoff::{Annotation, AnnotationSet, Feature, Relation, Standoff};
use crate::{ReadOptions, Record, Result};

pub(crate) fn read(input: Input, options: &ReadOptions) -> Result<Record> {
    let block = input.take_all()?;
    let mut parser = Parser::default();
    walk(block.text()?, &block.origin, |step| parser.visit(step))?;
    let Some(text) = parser.text else {
        return Err(faulty("there is no `TextWithNodes` element").at(block.origin));
    };
    let mut record = Record::new(Document::new(text), block.origin.clone());
    parser.standoff.features.get_or_insert_default();
    let attached = parser.standoff.attach_gate_sets_to(&mut record, options);
    attached.map(|()| record).map_err(|problem| problem.at(block.origin))
}

/// Gathers each element's parts as they come, and files it when it closes.
#[derive(Default)]
struct Parser {
    has_root: bool,
    text: Option<String>,
    standoff: Standoff,
    /// The byte at which each node stands. Its id is only a name, whatever it looks like.
    nodes: HashMap<String, usize>,
    set_numbers: HashMap<String, usize>,
    set: Option<usize>,
    /// The characters since the last element that holds any opened.
    content: String,
    annotation: Annotation,
    relation: Relation,
    features: Vec<Feature>,
    feature_name: String,
    value: JavaValue,
}

impl Parser {
    fn visit(&mut self, step: Step<'_>) -> Result<(), Problem> {
        match step {
            Step::Open("GateDocument", _) => self.has_root = true,
            Step::Open(name, _) if !self.has_root => return Err(Problem::NotGate(name.into())),
            Step::Open(name, attributes) => self.open(name, &attributes)?,
            Step::Text(text) => self.content.push_str(text),
            Step::Close(name) => self.close(name)?,
        }
        Ok(())
    }

    fn open(&mut self, name: &str, attributes: &Attributes<'_>) -> Result<(), Problem> {
        match name {
            "Node" => {
                self.nodes.insert(attributes.require("id")?, self.content.len());
                return Ok(());
            }
            "TextWithNodes" if self.text.is_some() => return Err(faulty("there are two texts")),
            "TextWithNodes" => self.nodes.clear(),
            "AnnotationSet" | "RelationSet" => {
                let sets = &mut self.standoff.sets;
                let entry = self.set_numbers.entry(attributes.get("Name")?.unwrap_or_default());
                self.set = Some(*entry.or_insert_with_key(|name| {
                    sets.push(AnnotationSet { name: name.clone(), ..AnnotationSet::default() });
                    sets.len() - 1
                }));
            }
            "Annotation" => {
                let [start, end] =
                    ["StartNode", "EndNode"].map(|end| self.node(&attributes.require(end)?));
                let (start, end) = (start?, end?);
                if start > end {
                    return Err(faulty("an annotation ends before it starts"));
                }
                // GATE's first version wrote no ids.
                let id = attributes
                    .get("Id")?
                    .map_or(Ok(self.annotation.id.wrapping_add(1)), |id| number(&id))?;
                let (kind, span) = (attributes.require("Type")?, Span::new(start, end));
                self.annotation = Annotation { id, kind, span, ..Annotation::default() };
            }
            "Relation" => {
                let members = attributes.require("Members")?;
                self.relation = Relation {
                    id: number(&attributes.require("Id")?)?,
                    kind: attributes.require("Type")?,
                    members: members.split_terminator(';').map(number).collect::<Result<_, _>>()?,
                    ..Relation::default()
                };
            }
            "Value" => {
                self.value.class = attributes.get("className")?.unwrap_or_else(|| STRING.into());
                self.value.item_class = attributes.get("itemClassName")?;
            }
            _ => {}
        }
        self.content.clear();
        Ok(())
    }

    fn node(&self, id: &str) -> Result<usize, Problem> {
        let in_text =
            |byte: &usize| self.text.as_ref().is_some_and(|text| text.is_char_boundary(*byte));
        let byte = self.nodes.get(id).copied().filter(in_text);
        byte.ok_or_else(|| faulty(format_args!("the text has no node {}", Quote::from(id))))
    }

    fn close(&mut self, name: &str) -> Result<(), Problem> {
        let set = self.set.map(|set| &mut self.standoff.sets[set]);
        match (name, set) {
            ("TextWithNodes", _) => _ = self.text.get_or_insert(mem::take(&mut self.content)),
            ("Name", _) => self.feature_name = mem::take(&mut self.content),
            ("Value", _) => self.value.text = mem::take(&mut self.content),
            ("UserData", _) => self.relation.user_data = mem::take(&mut self.content),
            ("Feature", _) => {
                let (name, java) = (mem::take(&mut self.feature_name), mem::take(&mut self.value));
                self.features.push(Feature {
                    name,
                    value: java.to_json(),
                    java: Some(Box::new(java)),
                });
            }
            ("GateDocumentFeatures", _) => {
                self.standoff.features = Some(mem::take(&mut self.features))
            }
            ("Annotation", Some(set)) => {
                let features = mem::take(&mut self.features);
                set.annotations.push(Annotation { features, ..self.annotation.clone() });
            }
            ("Relation", Some(set)) => {
                let features = mem::take(&mut self.features);
                set.relations.push(Relation { features, ..mem::take(&mut self.relation) });
            }
            ("Annotation" | "Relation", None) => return Err(faulty("an annotation is in no set")),
            _ => {}
        }
        Ok(())
    }
}

fn number(id: &str) -> Result<u64, Problem> {
    id.parse().map_err(|_| faulty(format_args!("the id {} is not a number", Quote::from(id))))
}
