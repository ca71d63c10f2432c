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

/// The documents' objects, in order and parted by commas.
pub async fn tag(service: &Arc<Service>, request: TagRequest, room: &Room) -> Result<Vec<u8>> {
    let TagRequest { language, wants_tokens: tokens, documents } = request;
    let options = WriteOptions { is_tagging: true, tokens, ..WriteOptions::new(Format::Jsonl) };
    let jobs = turns(documents).map(|turn| {
        let (service, room) = (service.clone(), room.clone());
        move || {
            let _room = room;
            take_turn(&service, language, turn, options)
        }
    });
    let mut objects = run_all(jobs, service.limits.threads).await?.concat();
    objects.pop();
    objects.iter_mut().filter(|byte| **byte == b'\n').for_each(|byte| *byte = b',');
    Ok(objects)
}

/// The jobs' results in order. A failure, or dropping the future, cancels those that have not begun.
async fn run_all<T: Send + 'static>(
    jobs: impl Iterator<Item = impl FnOnce() -> Result<T> + Send + 'static>,
    at_once: usize,
) -> Result<Vec<T>> {
    let (mut waiting, mut running, mut done) = (jobs.enumerate(), JoinSet::new(), Vec::new());
    loop {
        for (index, job) in waiting.by_ref().take(at_once - running.len()) {
            running.spawn_blocking(move || job().map(|result| (index, result)));
        }
        let Some(joined) = running.join_next().await else { break };
        done.push(joined.map_err(|_| anyhow!("a bug in ngalan; please report it"))??);
    }
    done.sort_unstable_by_key(|&(index, _)| index);
    Ok(done.into_iter().map(|(_, result)| result).collect())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_fails_its_own_request_and_quotes_no_text() {
        let jobs = |texts: [&'static str; 3]| {
            texts.into_iter().map(|text| {
                move || {
                    assert_ne!(text, "secret");
                    Ok(text.len())
                }
            })
        };
        let mut builder = tokio::runtime::Builder::new_current_thread();
        let runtime = builder.max_blocking_threads(1).build().unwrap();
        let failure = runtime.block_on(run_all(jobs(["a", "secret", "b"]), 2)).unwrap_err();
        assert_eq!(format!("{failure:#}"), "a bug in ngalan; please report it");
        assert_eq!(runtime.block_on(run_all(jobs(["abc", "a", "ab"]), 2)).unwrap(), [3, 1, 2]);
    }
}
