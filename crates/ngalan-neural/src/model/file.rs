//! The model file: safetensors, with one JSON manifest in its metadata. `docs/training.md` lists
//! the tensors.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use bytes::Bytes;
use fst::Map;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{Manifest, Model, PartTable};
use crate::math::{Matrix, QuantizedRows};
use crate::network::Network;
use crate::{Error, Habits, VectorTable};

/// The format that this release writes. It reads every format up to this one.
const FORMAT: u32 = 1;

const METADATA_KEY: &str = "ngalan";

/// The part of the manifest that no format changes.
#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    format: u32,
    /// CRC-32 of `model`, then of each tensor's name and bytes in the order of their names.
    checksum: u32,
    #[serde(borrow)]
    model: &'a RawValue,
}

struct Tensor<'a> {
    dtype: Dtype,
    shape: Vec<usize>,
    bytes: Cow<'a, [u8]>,
}

type Tensors<'a> = BTreeMap<String, Tensor<'a>>;

impl<'a> Tensor<'a> {
    fn of_map(map: &'a Map<Bytes>) -> Self {
        let bytes = map.as_fst().as_bytes();
        Self { dtype: Dtype::U8, shape: vec![bytes.len()], bytes: bytes.into() }
    }

    fn of_rows(rows: &'a QuantizedRows<Bytes>) -> Self {
        Self {
            dtype: Dtype::U8,
            shape: vec![rows.height(), rows.row_bytes()],
            bytes: rows.bytes[..].into(),
        }
    }

    fn words(&self) -> impl Iterator<Item = [u8; 4]> {
        self.bytes.as_chunks().0.iter().copied()
    }

    fn columns(&self) -> usize {
        self.shape.last().copied().unwrap_or(0)
    }
}

fn checksum(manifest: &RawValue, tensors: &Tensors<'_>) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(manifest.get().as_bytes());
    for (name, tensor) in tensors {
        hasher.update(name.as_bytes());
        hasher.update(&tensor.bytes);
    }
    hasher.finalize()
}

impl Model {
    /// Reads a model file.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is damaged, or comes from a later release.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let bytes =
            fs::read(path).map_err(|cause| Error::Unreadable { path: path.into(), cause })?;
        Self::from_bytes(bytes, path)
    }

    /// Reads the bytes of a model file without copying its large tables. Errors call it `name`.
    ///
    /// # Errors
    ///
    /// If the bytes are damaged, or come from a later release.
    pub fn from_bytes(bytes: impl Into<Bytes>, name: impl AsRef<Path>) -> Result<Self, Error> {
        let (file, path) = (bytes.into(), name.as_ref());
        let damaged = |reason: String| Error::Damaged { path: path.into(), reason };
        let unreadable =
            |cause| damaged(format!("the file is cut short or is not a model ({cause})"));
        let (_, header) = SafeTensors::read_metadata(&file).map_err(unreadable)?;
        let envelope = header.metadata().as_ref().and_then(|metadata| metadata.get(METADATA_KEY));
        let envelope: Envelope<'_> = envelope
            .and_then(|json| serde_json::from_str(json).ok())
            .ok_or_else(|| damaged("the file has no readable ngalan manifest".into()))?;
        if envelope.format > FORMAT {
            return Err(Error::TooNew {
                path: path.into(),
                found: envelope.format,
                newest: FORMAT,
            });
        }
        let views = SafeTensors::deserialize(&file).map_err(unreadable)?.tensors();
        let tensors: Tensors<'_> = views
            .into_iter()
            .map(|(name, view)| {
                (
                    name,
                    Tensor {
                        dtype: view.dtype(),
                        shape: view.shape().into(),
                        bytes: view.data().into(),
                    },
                )
            })
            .collect();
        if checksum(envelope.model, &tensors) != envelope.checksum {
            return Err(damaged("the model is damaged: its checksum does not match".into()));
        }
        let manifest = serde_json::from_str(envelope.model.get())
            .map_err(|cause| damaged(format!("the model's manifest is faulty ({cause})")))?;
        Self::assemble(manifest, &tensors, &file).ok_or_else(|| {
            damaged("the model's manifest is impossible, or its tensors do not fit it".into())
        })
    }

    fn assemble(manifest: Manifest, tensors: &Tensors<'_>, file: &Bytes) -> Option<Self> {
        let map = |tensor: &Tensor<'_>| Map::new(file.slice_ref(&tensor.bytes)).ok();
        let rows = |name: &str| {
            let tensor = tensors.get(name)?;
            QuantizedRows::from_bytes(file.slice_ref(&tensor.bytes), tensor.columns())
        };
        let keys = tensors.get("parts.keys")?.words().map(u32::from_le_bytes);
        let mut model = Self::new(manifest.architecture.clone());
        model.manifest = manifest;
        model.parts = PartTable::new(keys, rows("parts.rows")?);
        while let Some(keys) = tensors.get(&format!("vectors.{}.keys", model.vectors.len())) {
            let rows = rows(&format!("vectors.{}.rows", model.vectors.len()))?;
            model.vectors.push(VectorTable { keys: map(keys)?, rows });
        }
        for (name, tensor) in tensors {
            if let Some(language) = name.strip_prefix("habits.") {
                model.habits.insert(language.to_owned(), Habits { words: map(tensor)? });
            } else if let Some(name) = name.strip_prefix("weights.") {
                let values = tensor.words().map(f32::from_le_bytes);
                model.weights.insert(name.to_owned(), Matrix::new(values, tensor.columns()));
            }
        }
        let architecture = model.architecture();
        let is_sound = architecture.fault(!model.vectors.is_empty()).is_none()
            && model.parts.rows.columns == architecture.word_width
            && model.weights_for(&Network::new(&model).layout).is_some();
        is_sound.then_some(model)
    }

    /// The bytes of its file. The same model always gives the same bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        const WELL_FORMED: &str = "a model's manifest and tensors are well formed";
        let tensors = self.tensors();
        let manifest = serde_json::value::to_raw_value(&self.manifest).expect(WELL_FORMED);
        let envelope =
            Envelope { format: FORMAT, checksum: checksum(&manifest, &tensors), model: &manifest };
        let metadata =
            [(METADATA_KEY.to_owned(), serde_json::to_string(&envelope).expect(WELL_FORMED))];
        let views = tensors.iter().map(|(name, tensor)| {
            (
                name,
                TensorView::new(tensor.dtype, tensor.shape.clone(), &tensor.bytes)
                    .expect(WELL_FORMED),
            )
        });
        safetensors::serialize(views, Some(metadata.into())).expect(WELL_FORMED)
    }

    fn tensors(&self) -> Tensors<'_> {
        let mut tensors = Tensors::new();
        for (name, matrix) in &self.weights {
            let bytes = matrix.values.iter().flat_map(|value| value.to_le_bytes()).collect();
            let shape = vec![matrix.height(), matrix.columns];
            tensors.insert(format!("weights.{name}"), Tensor { dtype: Dtype::F32, shape, bytes });
        }
        let keys = self.parts.keys();
        let bytes = keys.iter().flat_map(|key| key.to_le_bytes()).collect();
        tensors.insert(
            "parts.keys".into(),
            Tensor { dtype: Dtype::U32, shape: vec![keys.len()], bytes },
        );
        tensors.insert("parts.rows".into(), Tensor::of_rows(&self.parts.rows));
        for (number, table) in self.vectors.iter().enumerate() {
            tensors.insert(format!("vectors.{number}.keys"), Tensor::of_map(&table.keys));
            tensors.insert(format!("vectors.{number}.rows"), Tensor::of_rows(&table.rows));
        }
        for (language, habits) in &self.habits {
            tensors.insert(format!("habits.{language}"), Tensor::of_map(&habits.words));
        }
        tensors
    }
}
