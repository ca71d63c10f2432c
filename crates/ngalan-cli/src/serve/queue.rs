//! Admits requests by their size, before they are read, so that memory is bounded.

use std::sync::Arc;

use axum::body::{Body, Bytes, HttpBody};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use super::Limits;
use super::refusal::Refusal;

/// What even the smallest request counts as, for its buffers and its turn on a thread.
const MIN_BYTES: u32 = 64 << 10;

/// A request's room in the queue. It is given back when its work has ended and its answer is sent.
pub type Room = Arc<OwnedSemaphorePermit>;

/// An answer that keeps its request's room for as long as it is in memory.
pub fn in_room(answer: Vec<u8>, room: Room) -> Bytes {
    struct Lodged {
        answer: Vec<u8>,
        _room: Room,
    }
    impl AsRef<[u8]> for Lodged {
        fn as_ref(&self) -> &[u8] {
            &self.answer
        }
    }
    Bytes::from_owner(Lodged { answer, _room: room })
}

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
        let Limits { body_bytes: limit, queue_bytes, client_time, .. } = self.limits;
        let length = u32::try_from(body.size_hint().exact().unwrap_or(limit.into())).ok();
        let length = length.filter(|&length| length <= limit).ok_or(Refusal::TooLarge { limit })?;
        let size = length.max(MIN_BYTES).min(queue_bytes);
        let room = self.free_bytes.clone().try_acquire_many_owned(size).or(Err(Refusal::Busy))?;
        let arrival = timeout(client_time, Limited::new(body, limit as usize).collect());
        match arrival.await.or(Err(Refusal::TooSlow(client_time)))? {
            Ok(body) => Ok((Arc::new(room), body.to_bytes())),
            Err(fault) if fault.is::<LengthLimitError>() => Err(Refusal::TooLarge { limit }),
            Err(_) => Err(Refusal::Malformed("the body was cut short".into())),
        }
    }
}
