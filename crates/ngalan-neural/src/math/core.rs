use rayon::{ThreadPool, ThreadPoolBuilder};

/// A thread to multiply matrices on.
///
/// The matrix library spreads each product over the current rayon pool, and starts the global one
/// if there is none. Our products are too small to share, so each runs in a pool of one thread,
/// and the parallelism is between batches.
#[derive(Debug)]
pub(crate) struct Core(ThreadPool);

impl Core {
    /// Like [`std::thread::spawn`], it panics if the system has no thread to give.
    pub fn new() -> Self {
        Self(ThreadPoolBuilder::new().num_threads(1).build().expect("failed to start a thread"))
    }

    pub fn run<T: Send>(&self, job: impl FnOnce() -> T + Send) -> T {
        self.0.install(job)
    }

    /// Runs `job` on each item at once: the first here, and each other on one of `helpers`.
    pub fn share<T: Send>(helpers: &[Core], items: &mut [T], job: &(impl Fn(&mut T) + Sync)) {
        match (helpers, items) {
            ([helper, helpers @ ..], [items @ .., last]) if !items.is_empty() => {
                helper.0.in_place_scope(|scope| {
                    scope.spawn(|_| job(last));
                    Self::share(helpers, items, job);
                });
            }
            (_, items) => items.iter_mut().for_each(job),
        }
    }
}
