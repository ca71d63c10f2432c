//! Python's strings in, and its `Document` and `Entity` tuples out.

use std::collections::HashMap;

use ngalan::{Offsets, Unit};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyList, PySlice, PyString, PyTuple};

/// The text as UTF-8. Half an emoji has none, and one character in its place keeps offsets right.
pub fn utf8(text: &Bound<'_, PyString>) -> PyResult<String> {
    text.extract().or_else(|_| {
        let units = text.call_method1("encode", ("utf-32-le", "surrogatepass"))?;
        let units = units.cast::<PyBytes>()?.as_bytes().as_chunks().0.iter();
        let characters = units.map(|&unit| char::from_u32(u32::from_le_bytes(unit)));
        Ok(characters.map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)).collect())
    })
}

/// A `Document` for each of `texts`, with the entities of its counterpart in `tagged`.
pub fn documents<'py>(
    py: Python<'py>,
    texts: &[Bound<'py, PyString>],
    tagged: &[ngalan::Document],
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    static DOCUMENT: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    static ENTITY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let document_class = DOCUMENT.import(py, "ngalan._document", "Document")?;
    let entity_class = ENTITY.import(py, "ngalan._document", "Entity")?;
    // A named tuple's own constructor is written in Python, and takes twice as long.
    let new = py.get_type::<PyTuple>().getattr(pyo3::intern!(py, "__new__"))?;

    let mut labels = HashMap::new();
    let mut documents = Vec::with_capacity(texts.len());
    for (text, document) in texts.iter().zip(tagged) {
        let mut offsets = Offsets::new(&document.text, Unit::CodePoint);
        let entities = PyList::empty(py);
        for entity in &document.entities {
            let (start, end) = offsets.range_of(entity.span);
            let fields = (
                start,
                end,
                text.get_item(PySlice::new(py, start as isize, end as isize, 1))?,
                &*labels.entry(&entity.label).or_insert_with(|| PyString::new(py, &entity.label)),
                ngalan_formats::rounded_score(entity.score),
                entity.source.to_string(),
            );
            entities.append(new.call1((entity_class, fields))?)?;
        }
        documents.push(new.call1((document_class, (text, entities)))?);
    }
    Ok(documents)
}
