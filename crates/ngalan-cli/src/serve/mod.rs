//! The HTTP service. One thread handles every connection, and a pool of others does the tagging.
//!
//! ```text
//! connections ─ routes ─ access ─ queue ─ request ─ tagging ─ pipelines
//! ```

mod access;
mod connections;
mod deadline;
mod metrics;
mod pipelines;
mod queue;
mod refusal;
mod request;
mod routes;
mod tagging;

use std::net::SocketAddr;
use std::panic;
use std::time::Duration;

use anyhow::Result;
use tokio::runtime;

pub use access::{Access, TOKEN_VARIABLE};
use metrics::Metrics;
pub use pipelines::Pipelines;
use queue::Queue;

use crate::output::note;

/// What bounds the service's time and memory.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub body_bytes: u32,
    pub queue_bytes: u32,
    /// For a request to arrive, wait and be tagged.
    pub time: Duration,
    /// For a caller to send a request's head, to send its body, and to take the answer: each.
    pub client_time: Duration,
    pub threads: usize,
}

/// What all requests share.
struct Service {
    access: Access,
    limits: Limits,
    queue: Queue,
    pipelines: Pipelines,
    metrics: Metrics,
}

/// Serves until a signal comes, and then until the requests in hand are answered.
pub fn run(
    address: SocketAddr,
    access: Access,
    limits: Limits,
    pipelines: Pipelines,
) -> Result<()> {
    // A panic's message may quote the text that was being tagged.
    panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        note(format_args!("a bug in ngalan failed a request: {place}"));
    }));
    let (queue, metrics) = (Queue::new(limits), Metrics::default());
    let router = routes::router(Service { access, limits, queue, pipelines, metrics })?;
    let runtime = runtime::Builder::new_current_thread()
        .max_blocking_threads(limits.threads)
        .enable_all()
        .build()?;
    let outcome = runtime.block_on(connections::serve(address, router, limits));
    // Whatever is still being tagged has nobody waiting for it.
    runtime.shutdown_background();
    outcome
}
