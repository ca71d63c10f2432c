//! The workers that a pipeline lends to whichever thread calls it.

use std::sync::{Mutex, TryLockError};

use super::Worker;

/// With more callers at once, the rest get a worker that is not kept.
const PLACES: usize = 256;

/// A caller holds the first free place for as long as it works, so there are never more workers than
/// callers at once. Nobody waits for a place: after `fork`, its holder may be a thread that is gone.
pub(super) struct Pool(Vec<Mutex<Option<Box<Worker>>>>);

impl Pool {
    pub fn new() -> Self {
        Self((0..PLACES).map(|_| Mutex::default()).collect())
    }

    pub fn lend<T>(&self, new: impl Fn() -> Worker, job: impl FnOnce(&mut Worker) -> T) -> T {
        let mut place = self.0.iter().find_map(|place| match place.try_lock() {
            Ok(place) => Some(place),
            // A job that panicked took its worker with it, and left the place empty.
            Err(TryLockError::Poisoned(place)) => Some(place.into_inner()),
            Err(TryLockError::WouldBlock) => None,
        });
        let kept = place.as_mut().and_then(|place| place.take());
        let mut worker = kept.unwrap_or_else(|| Box::new(new()));
        let result = job(&mut worker);
        if let Some(place) = &mut place {
            **place = Some(worker);
        }
        result
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::{panic, thread};

    use super::*;
    use crate::{Engine, Pipeline};

    #[test]
    fn few_workers_serve_any_number_of_calls_and_outlive_a_panic() {
        let builder = Pipeline::builder("ceb".parse().unwrap()).engine(Engine::Names);
        let (pipeline, pool, made) = (builder.build().unwrap(), Pool::new(), AtomicUsize::new(0));
        let new = || {
            made.fetch_add(1, Ordering::Relaxed);
            pipeline.worker()
        };
        thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| (0..20_000).for_each(|_| pool.lend(new, |_| ())));
            }
        });
        assert!(made.swap(0, Ordering::Relaxed) <= 8);

        let failing = panic::AssertUnwindSafe(|| pool.lend(new, |_| panic!("a bug")));
        assert!(panic::catch_unwind(failing).is_err());
        (0..3).for_each(|_| pool.lend(new, |_| ()));
        assert_eq!(made.into_inner(), 1);
    }
}
