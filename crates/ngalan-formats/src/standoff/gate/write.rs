use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::{self, Write};

use ngalan_text::{Offsets, Unit};

use super::java::STRING;
use crate::standoff::model::JavaValue;
use crate::standoff::{AnnotationSet, Feature, Standoff};
use crate::{Escaped, Record, WriteOptions};

pub(crate) fn write(out: &mut Vec<u8>, record: &Record, options: WriteOptions) -> io::Result<()> {
    let mut standoff = Standoff::for_gate(record, options);
    if !has_unique_ids(&standoff.sets) {
        renumber(&mut standoff.to_mut().sets);
    }
    writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<GateDocument version=\"3\">")?;
    writeln!(out, "<GateDocumentFeatures>")?;
    write_features(out, standoff.features.as_deref().unwrap_or_default())?;
    writeln!(out, "</GateDocumentFeatures>")?;
    let nodes = write_text(out, &record.document.text, &standoff.sets)?;
    for set in &standoff.sets {
        writeln!(out, "<AnnotationSet{}>", name_attribute(set))?;
        for annotation in &set.annotations {
            let (id, kind) = (annotation.id, attribute(&annotation.kind));
            let (start, end) = (nodes[&annotation.span.start], nodes[&annotation.span.end]);
            writeln!(
                out,
                "<Annotation Id=\"{id}\" Type=\"{kind}\" StartNode=\"{start}\" EndNode=\"{end}\">"
            )?;
            write_features(out, &annotation.features)?;
            writeln!(out, "</Annotation>")?;
        }
        writeln!(out, "</AnnotationSet>")?;
    }
    for set in standoff.sets.iter().filter(|set| !set.relations.is_empty()) {
        writeln!(out, "<RelationSet{}>", name_attribute(set))?;
        for relation in &set.relations {
            let members = Vec::from_iter(relation.members.iter().map(u64::to_string)).join(";");
            let (id, kind) = (relation.id, attribute(&relation.kind));
            writeln!(out, "<Relation Id=\"{id}\" Type=\"{kind}\" Members=\"{members}\">")?;
            writeln!(out, "<UserData>{}</UserData>", Escaped(&relation.user_data))?;
            write_features(out, &relation.features)?;
            writeln!(out, "</Relation>")?;
        }
        writeln!(out, "</RelationSet>")?;
    }
    write!(out, "</GateDocument>")
}

/// Writes the text with a node at each edge of an annotation, and returns their ids by byte.
fn write_text(
    out: &mut Vec<u8>,
    text: &str,
    sets: &[AnnotationSet],
) -> io::Result<BTreeMap<u32, usize>> {
    let spans = sets.iter().flat_map(|set| &set.annotations).map(|annotation| annotation.span);
    let mut nodes: BTreeMap<_, _> =
        spans.flat_map(|span| [(span.start, 0), (span.end, 0)]).collect();
    let (mut offsets, mut written) = (Offsets::new(text, Unit::Utf16), 0);
    write!(out, "<TextWithNodes>")?;
    for (&byte, id) in &mut nodes {
        *id = offsets.offset_of(byte as usize);
        write!(out, "{}<Node id=\"{id}\"/>", Escaped(&text[written..byte as usize]))?;
        written = byte as usize;
    }
    writeln!(out, "{}</TextWithNodes>", Escaped(&text[written..]))?;
    Ok(nodes)
}

fn write_features(out: &mut Vec<u8>, features: &[Feature]) -> io::Result<()> {
    for Feature { name, value, java } in features.iter().filter(|feature| !feature.value.is_null())
    {
        let java = java.as_deref().cloned().unwrap_or_else(|| JavaValue::from_json(value));
        writeln!(out, "<Feature>\n  <Name className=\"{STRING}\">{}</Name>", Escaped(name))?;
        write!(out, "  <Value className=\"{}\"", attribute(&java.class))?;
        if let Some(class) = &java.item_class {
            write!(out, " itemClassName=\"{}\"", attribute(class))?;
        }
        writeln!(out, ">{}</Value>\n</Feature>", Escaped(&java.text))?;
    }
    Ok(())
}

/// A parser would turn a bare tab or line break in an attribute into a space.
fn attribute(text: &str) -> String {
    Escaped(text).to_string().replace('\n', "&#10;").replace('\t', "&#9;")
}

fn name_attribute(set: &AnnotationSet) -> String {
    if set.name.is_empty() { String::new() } else { format!(" Name=\"{}\"", attribute(&set.name)) }
}

/// GATE numbers annotations and relations across the document; other tools do by set or by kind.
fn has_unique_ids(sets: &[AnnotationSet]) -> bool {
    let mut seen = HashSet::new();
    sets.iter().all(|set| {
        let relations = set.relations.iter().map(|relation| relation.id);
        let mut ids = set.annotations.iter().map(|annotation| annotation.id).chain(relations);
        ids.all(|id| i32::try_from(id).is_ok() && seen.insert(id))
    })
}

fn renumber(sets: &mut [AnnotationSet]) {
    let mut ids = 1..;
    for set in sets {
        let mut renamed = HashMap::new();
        for (annotation, id) in set.annotations.iter_mut().zip(&mut ids) {
            renamed.entry(std::mem::replace(&mut annotation.id, id)).or_insert(id);
        }
        for (relation, id) in set.relations.iter_mut().zip(&mut ids) {
            relation.id = id;
            relation.members =
                relation.members.iter().filter_map(|old| renamed.get(old).copied()).collect();
        }
    }
}
