//! Counts, in Prometheus's text format. No label comes from a request.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::http::StatusCode;

/// The upper bounds of the histogram's buckets, in seconds.
const BOUNDS: [f64; 10] = [0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 1.0, 2.5, 10.0, 60.0];

#[derive(Default)]
pub struct Metrics(Mutex<Counts>);

#[derive(Default)]
struct Counts {
    by_status: BTreeMap<u16, u64>,
    /// How many requests took no longer than each bound.
    within: [u64; BOUNDS.len()],
    seconds: f64,
    documents: usize,
    text_bytes: usize,
}

impl Metrics {
    pub fn count_request(&self, status: StatusCode, time: Duration) {
        let (mut counts, seconds) = (self.counts(), time.as_secs_f64());
        *counts.by_status.entry(status.as_u16()).or_default() += 1;
        counts.seconds += seconds;
        for (count, bound) in counts.within.iter_mut().zip(BOUNDS) {
            *count += u64::from(seconds <= bound);
        }
    }

    pub fn count_documents(&self, documents: usize, text_bytes: usize) {
        let mut counts = self.counts();
        counts.documents += documents;
        counts.text_bytes += text_bytes;
    }

    pub fn render(&self, queued_bytes: usize, languages: usize) -> String {
        let counts = self.counts();
        let total: u64 = counts.by_status.values().sum();
        let statuses = counts.by_status.iter().map(|(s, n)| format!(r#"{{status="{s}"}} {n}"#));
        let buckets = BOUNDS.iter().zip(counts.within);
        let times = buckets.map(|(le, n)| format!(r#"_bucket{{le="{le}"}} {n}"#)).chain([
            format!(r#"_bucket{{le="+Inf"}} {total}"#),
            format!("_sum {}", counts.seconds),
            format!("_count {total}"),
        ]);
        let one = |value: usize| [format!(" {value}")];
        [
            family("requests_total", "counter", "Requests to tag.", statuses),
            family("request_seconds", "histogram", "Time to answer a request to tag.", times),
            family("documents_total", "counter", "Documents tagged.", one(counts.documents)),
            family("text_bytes_total", "counter", "Text tagged.", one(counts.text_bytes)),
            family("queued_bytes", "gauge", "Room taken in the queue.", one(queued_bytes)),
            family("languages_loaded", "gauge", "Languages in memory.", one(languages)),
        ]
        .concat()
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A metric's lines. Each sample is what follows the name.
fn family(name: &str, kind: &str, help: &str, samples: impl IntoIterator<Item = String>) -> String {
    let mut lines = format!("# HELP ngalan_{name} {help}\n# TYPE ngalan_{name} {kind}\n");
    lines.extend(samples.into_iter().map(|sample| format!("ngalan_{name}{sample}\n")));
    lines
}
