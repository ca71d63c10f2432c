//! Tags JSON lines with the library: `cargo run -p ngalan --example tag_jsonl ceb < texts.jsonl`.

use std::error::Error;
use std::{env, io};

use ngalan::{Offsets, Unit};
use serde::Deserialize;
use serde_json::json;

#[derive(Deserialize)]
struct Line {
    text: String,
}

fn main() -> Result<(), Box<dyn Error>> {
    let language = env::args().nth(1).ok_or("name a language, such as `ceb`")?;
    let mut worker = ngalan::load(&language)?.worker();
    let lines = serde_json::Deserializer::from_reader(io::stdin().lock()).into_iter::<Line>();
    let texts = lines.map(|line| line.map(|line| line.text)).collect::<Result<Vec<_>, _>>()?;
    for document in worker.tag_texts(texts)? {
        let mut offsets = Offsets::new(&document.text, Unit::CodePoint);
        let entities = document.entities.iter().map(|entity| {
            let (start, end) = offsets.range_of(entity.span);
            json!({
                "start": start,
                "end": end,
                "text": document.slice(entity.span),
                "label": &*entity.label,
                "score": ngalan_formats::rounded_score(entity.score),
                "source": entity.source.to_string(),
            })
        });
        println!("{}", json!({"entities": Vec::from_iter(entities)}));
    }
    Ok(())
}
