//! Tags any amount of input in bounded memory, on any number of threads, keeping its order.
//!
//! ```text
//! reading thread ─ batches ─┬─ worker: parse, tag, finish ─┬─ results, in order ─ calling thread
//!                           └─ worker: parse, tag, finish ─┘
//! ```

use std::num::NonZeroUsize;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::{iter, mem, panic};

use ngalan_formats::{Batch, Error, Record, Result};

use crate::{Pipeline, Worker};

/// How many batches for each worker may be read but not yet taken. With fewer, one slow batch
/// would leave the other workers idle.
const BATCHES_AHEAD: usize = 3;

/// Tags the batches, and gives `take` what `finish` makes of each one's records, in order.
///
/// `finish` runs on the workers, so it is the place to render. `take` runs on the calling thread, as
/// soon as a result is ready. It also gets each fault in the input, after the records before it, and
/// may let it pass. The run ends when `take` fails, without waiting for input that may never come.
///
/// With one thread, none is started.
///
/// ```
/// use std::num::NonZeroUsize;
///
/// use ngalan::{Engine, Pipeline, stream};
/// use ngalan_formats::{Format, ReadOptions, Reader, WriteOptions, Writer};
///
/// let pipeline = Pipeline::builder("ceb".parse()?).engine(Engine::Names).build()?;
/// let reader = Reader::new("sms.jsonl", &br#"{"text": "Salamat"}"#[..], &ReadOptions::default())?;
/// let (mut out, options) = (Vec::new(), WriteOptions { is_tagging: true, ..WriteOptions::new(Format::Jsonl) });
/// let mut writer = Writer::new(&mut out, options);
///
/// let render = move |records| options.render(records);
/// stream::tag(&pipeline, reader, NonZeroUsize::MIN, render, |rendered| {
///     Ok::<(), Box<dyn std::error::Error>>(writer.write(rendered??)?)
/// })?;
/// writer.finish()?;
/// assert_eq!(out, b"{\"text\":\"Salamat\",\"entities\":[]}\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn tag<T: Send + 'static, E>(
    pipeline: &Pipeline,
    batches: impl Iterator<Item = Result<Batch>> + Send + 'static,
    threads: NonZeroUsize,
    finish: impl Fn(Vec<Record>) -> T + Send + Sync + 'static,
    mut take: impl FnMut(Result<T>) -> Result<(), E>,
) -> Result<(), E> {
    let mut take_all = |(finished, fault): Outcome<T>| {
        iter::once(Ok(finished)).chain(fault.map(Err)).try_for_each(&mut take)
    };
    if threads.get() == 1 {
        let mut worker = pipeline.worker();
        return batches.map(|batch| process(&mut worker, batch, &finish)).try_for_each(take_all);
    }
    let (queue, outcomes) =
        mpsc::sync_channel(threads.get().saturating_mul(BATCHES_AHEAD).min(1 << 10));
    let pipeline = pipeline.clone();
    // Not scoped: after a failure, a thread that is waiting on a pipe has to be left behind.
    let reader = thread::spawn(move || hand_out(&pipeline, batches, threads, finish, &queue));
    for outcome in outcomes {
        // An outcome fails to come only if its worker has panicked, which joining passes on.
        let Ok(outcome) = outcome.recv() else { break };
        take_all(outcome)?;
    }
    join(reader);
    Ok(())
}

/// Tags records as [`tag`] does, with a worker that the caller keeps.
///
/// # Errors
///
/// As [`Worker::tag`].
pub fn tag_records(worker: &mut Worker, records: &mut [Record]) -> crate::Result<()> {
    let mut documents =
        Vec::from_iter(records.iter_mut().map(|record| mem::take(&mut record.document)));
    let outcome = worker.tag(&mut documents);
    for (record, document) in records.iter_mut().zip(documents) {
        record.document = document;
    }
    outcome
}

/// What was made of a batch's records, and the fault that cut them short, if any.
type Outcome<T> = (T, Option<Error>);

fn process<T>(
    worker: &mut Worker,
    batch: Result<Batch>,
    finish: impl Fn(Vec<Record>) -> T,
) -> Outcome<T> {
    let mut records = Vec::new();
    let fault = batch.and_then(|batch| batch.parse(&mut records)).err();
    let failure = tag_records(worker, &mut records).err();
    let failure = failure.and_then(|failure| cut_at_failure(worker, &mut records, failure));
    (finish(records), failure.or(fault))
}

/// Tags the records again one by one, and drops the first that fails along with those after it.
/// If none fails alone, none is kept.
fn cut_at_failure(
    worker: &mut Worker,
    records: &mut Vec<Record>,
    failure: crate::Error,
) -> Option<Error> {
    let (index, failure) = (0..records.len())
        .find_map(|index| Some((index, tag_records(worker, &mut records[index..=index]).err()?)))
        .unwrap_or((0, failure));
    records.drain(index..).next().map(|record| Error::other(record.origin, failure))
}

/// Gives each batch to the next free worker, and queues a place for its outcome.
fn hand_out<T: Send + 'static>(
    pipeline: &Pipeline,
    batches: impl Iterator<Item = Result<Batch>>,
    threads: NonZeroUsize,
    finish: impl Fn(Vec<Record>) -> T + Send + Sync + 'static,
    queue: &SyncSender<Receiver<Outcome<T>>>,
) {
    let (jobs, waiting) = mpsc::channel::<(Result<Batch>, SyncSender<Outcome<T>>)>();
    let shared = Arc::new((pipeline.clone(), Mutex::new(waiting), finish));
    let mut workers = Vec::new();
    for batch in batches {
        // Started as they are needed, so that a short input does not pay for every core's caches.
        if workers.len() < threads.get() {
            let shared = shared.clone();
            workers.push(thread::spawn(move || {
                let (pipeline, waiting, finish) = &*shared;
                let mut worker = pipeline.worker();
                worker.share_memory(threads.get());
                for (batch, answer) in iter::from_fn(|| waiting.lock().ok()?.recv().ok()) {
                    if answer.send(process(&mut worker, batch, finish)).is_err() {
                        break;
                    }
                }
            }));
        }
        let (answer, outcome) = mpsc::sync_channel(1);
        if queue.send(outcome).is_err() || jobs.send((batch, answer)).is_err() {
            break;
        }
    }
    drop((jobs, shared));
    workers.into_iter().for_each(join);
}

fn join(thread: JoinHandle<()>) {
    thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
}
