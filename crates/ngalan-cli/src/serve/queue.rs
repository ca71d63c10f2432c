//! Admits requests by their size, before they are read, so that memory is bounded.

use std::sync::Arc;

use axum::body::{Body, Bytes, HttpBody};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::Limits;
use super::refusal::Refusal;

/// What even the smallest request counts as, for its buffers and its turn on a thread.
const MIN_BYTES: u32 = 64 << 10;

/// A request's room in the queue. It is given back when the last work on the request ends.
pub type Room = Arc<OwnedSemaphorePermit>;

pub struct Queue {
    free_bytes: Arc<Semaphore>,
    limits: Limits,
}

impl Queue {
    pub fn new(limits: Limits) -> Self {
        Self { free_bytes: Arc::new(Semaphore::new(limits.queue_bytes as usize)), limits }
    }

    pub fn taken_bytes(&self) -> usize {
        self.limits.queue_bytes as usize - self.free_bytes.available_permits()
    }

    /// Makes room for a body and reads it. One of unknown length counts as the largest allowed.
    pub async fn admit(&self, body: &mut Body) -> Result<(Room, Bytes), Refusal> {
        let Limits { body_bytes: limit, queue_bytes, .. } = self.limits;
        let length = u32::try_from(body.size_hint().exact().unwrap_or(limit.into())).ok();
        let length = length.filter(|&length| length <= limit).ok_or(Refusal::TooLarge { limit })?;
        let size = length.max(MIN_BYTES).min(queue_bytes);
        let room = self.free_bytes.clone().try_acquire_many_owned(size).or(Err(Refusal::Busy))?;
        match Limited::new(body, limit as usize).collect().await {
            Ok(body) => Ok((Arc::new(room), body.to_bytes())),
            Err(fault) if fault.is::<LengthLimitError>() => Err(Refusal::TooLarge { limit }),
            Err(_) => Err(Refusal::Malformed("the body was cut short".into())),
        }
    }
}
