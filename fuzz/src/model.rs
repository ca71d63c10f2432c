//! A model file that is faulty though its checksum is right, as another program might write it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use ngalan::learn::Model;
use ngalan::pack::Pack;
use ngalan::{Engine, Pipeline};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

const MODEL: &[u8] = include_bytes!("../../crates/ngalan-cli/tests/fixtures/format-1/tiny.model");

struct Tensor {
    shape: Vec<usize>,
    dtype: Dtype,
    bytes: Vec<u8>,
}

type Tensors = BTreeMap<String, Tensor>;

/// The input's first line is the manifest. The rest edits the tensors of a sound model.
pub fn tag(input: &[u8]) {
    static PACK: LazyLock<Pack> = LazyLock::new(|| Pack::shipped("ceb".parse().unwrap()).unwrap());
    let mut parts = input.splitn(2, |&byte| byte == b'\n');
    let Some(Ok(manifest)) = parts.next().map(str::from_utf8) else { return };
    let mut tensors = sound_tensors();
    parts.next().unwrap_or_default().as_chunks().0.iter().for_each(|&how| edit(&mut tensors, how));
    let model = match Model::from_bytes(file(manifest, &tensors), "a.model") {
        Ok(model) => model,
        Err(error) => return drop(error.to_string()),
    };
    Model::from_bytes(model.to_bytes(), "again.model").unwrap();
    // The rules are slow to load, so they join in only where the manifest tells how to blend them.
    let engine = if manifest.contains("blend") { Engine::Auto } else { Engine::Neural };
    let builder = Pipeline::builder(PACK.language()).with_pack(PACK.clone()).with_model(model);
    let pipeline = builder.engine(engine).build().unwrap();
    crate::check_names(&pipeline.tag(crate::TEXT).unwrap());
}

fn sound_tensors() -> Tensors {
    let tensors = SafeTensors::deserialize(MODEL).unwrap().tensors().into_iter();
    let own = |view: TensorView| Tensor {
        shape: view.shape().into(),
        dtype: view.dtype(),
        bytes: view.data().into(),
    };
    tensors.map(|(name, view)| (name, own(view))).collect()
}

fn edit(tensors: &mut Tensors, [which, how, at, a, b, c, d]: [u8; 7]) {
    let Some(name) = tensors.keys().cycle().nth(which.into()).cloned() else { return };
    let mut tensor = tensors.remove(&name).unwrap();
    // The `fst` crate trusts the inside of an automaton, which only the checksum guards.
    let is_automaton = tensor.dtype == Dtype::U8 && !name.ends_with(".rows");
    match how % 5 {
        0 => return,
        _ if is_automaton => {}
        1 => tensor.shape = vec![a.into(), b.into()],
        2 => tensor.shape.iter_mut().take(1).for_each(|height| *height = a.into()),
        3 => tensor.shape.truncate(usize::from(a % 2)),
        _ => {
            let rest = tensor.bytes.iter_mut().skip(usize::from(at) * 4);
            rest.zip([a, b, c, d]).for_each(|(byte, new)| *byte = new);
        }
    }
    tensor.bytes.resize(tensor.shape.iter().product::<usize>() * tensor.dtype.bitsize() / 8, c);
    tensors.insert(name, tensor);
}

fn file(manifest: &str, tensors: &Tensors) -> Vec<u8> {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(manifest.trim().as_bytes());
    for (name, tensor) in tensors {
        hasher.update(name.as_bytes());
        hasher.update(&tensor.bytes);
    }
    let envelope = format!(r#"{{"format":1,"checksum":{},"model":{manifest}}}"#, hasher.finalize());
    let views = tensors.iter().map(|(name, Tensor { shape, dtype, bytes })| {
        (name, TensorView::new(*dtype, shape.clone(), bytes).unwrap())
    });
    safetensors::serialize(views, Some([("ngalan".to_owned(), envelope)].into())).unwrap()
}
