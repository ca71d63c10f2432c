//! The native half of the Python package: it converts arguments and calls the library once.
//!
//! What users see is in `python/ngalan`, and `_native.pyi` there gives this module's types.

mod columns;
mod documents;
mod error;
mod evaluation;
mod pipeline;
mod sounds;
mod training;

/// The engine behind the `ngalan` package. Its interface may change in any release.
#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::{self, Write};
    use std::process::ExitCode;
    use std::thread;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{evaluation::evaluate, pipeline::Pipeline, sounds::Transcriber, training::train};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command line, and returns its exit status.
    #[pyfunction]
    fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        let status = py.detach(|| ngalan_cli::run(arguments));
        // Python does not flush Rust's buffer when it exits.
        io::stdout().flush().ok();
        (0..=u8::MAX).find(|&number| ExitCode::from(number) == status).unwrap_or(1)
    }

    /// The cores that this process may use, which in a container are fewer than Python counts.
    #[pyfunction]
    fn cores() -> usize {
        thread::available_parallelism().map_or(1, usize::from)
    }
}
