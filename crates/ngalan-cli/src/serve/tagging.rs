//! Shares a request out among the threads, and writes the objects that `ngalan tag` would.

use std::iter;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use ngalan::Language;
use ngalan_formats::{Fields, Format, Origin, Record, WriteOptions, Writer};
use tokio::task::JoinSet;

use super::Service;
use super::queue::Room;
use super::request::TagRequest;

/// The text in one turn on a thread. Short turns let small requests pass a large batch.
const TURN_BYTES: usize = 32 << 10;

/// The documents' objects, in order and parted by commas. Dropping the future cancels the turns
/// that have not begun.
pub async fn tag(service: &Arc<Service>, request: TagRequest, room: Room) -> Result<Vec<u8>> {
    let TagRequest { language, wants_tokens: tokens, documents } = request;
    let options = WriteOptions { is_tagging: true, tokens, ..WriteOptions::new(Format::Jsonl) };
    let (mut waiting, mut running, mut done) =
        (turns(documents).enumerate(), JoinSet::new(), Vec::new());
    loop {
        for (index, turn) in waiting.by_ref().take(service.limits.threads - running.len()) {
            let (service, room) = (service.clone(), room.clone());
            running.spawn_blocking(move || {
                let objects = take_turn(&service, language, turn, options);
                drop(room);
                objects.map(|objects| (index, objects))
            });
        }
        let Some(joined) = running.join_next().await else { break };
        done.push(joined.map_err(|_| anyhow!("a bug in ngalan; please report it"))??);
    }
    done.sort_unstable_by_key(|&(index, _)| index);
    let mut objects = Vec::from_iter(done.into_iter().map(|(_, lines)| lines)).concat();
    objects.pop();
    objects.iter_mut().filter(|byte| **byte == b'\n').for_each(|byte| *byte = b',');
    Ok(objects)
}

fn turns(documents: Vec<(String, Fields)>) -> impl Iterator<Item = Vec<(String, Fields)>> {
    let mut documents = documents.into_iter();
    iter::from_fn(move || {
        let (mut turn, mut bytes) = (Vec::new(), 0);
        while bytes < TURN_BYTES
            && let Some(document) = documents.next()
        {
            bytes += document.0.len();
            turn.push(document);
        }
        (!turn.is_empty()).then_some(turn)
    })
}

/// Tags the documents, and writes a line for each.
fn take_turn(
    service: &Service,
    language: Language,
    turn: Vec<(String, Fields)>,
    options: WriteOptions,
) -> Result<Vec<u8>> {
    let (texts, fields): (Vec<_>, Vec<_>) = turn.into_iter().unzip();
    let documents = service.pipelines.tag(language, texts)?;
    service.metrics.count_documents(documents.len(), documents.iter().map(|d| d.text.len()).sum());
    let origin = Origin::new("request");
    let records = documents.into_iter().zip(fields).map(|(document, fields)| {
        let mut record = Record::new(document, origin.clone());
        record.fields = fields;
        record
    });
    let mut lines = Vec::new();
    let mut writer = Writer::new(&mut lines, options);
    writer.write(options.render(records.collect())?)?;
    writer.finish()?;
    Ok(lines)
}
