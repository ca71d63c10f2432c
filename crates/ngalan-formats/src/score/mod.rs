//! Scores predicted entities against gold ones, as conlleval and GATE's AnnotationDiff do.
//!
//! ```
//! use ngalan_formats::{ReadOptions, Reader, score};
//!
//! let read = |conll: &'static str| {
//!     Reader::new("a.conll", conll.as_bytes(), &ReadOptions::default())?.records()
//! };
//! let gold = read("Ana B-PER\nReyes I-PER\nsa O\nCebu B-LOC\n")?;
//! let predicted = read("Ana B-PER\nReyes O\nsa O\nCebu B-LOC\n")?;
//!
//! let counts = score::evaluate_records(&gold, &predicted)?.overall();
//! assert_eq!((counts.correct, counts.partial), (1, 1));
//! assert_eq!((counts.strict().f1, counts.average().f1), (50.0, 75.0));
//! # Ok::<(), ngalan_formats::Error>(())
//! ```

mod align;
mod bootstrap;
mod counts;
mod differences;
mod evaluation;

pub use align::Misalignment;
pub use bootstrap::{Interval, Intervals};
pub use counts::{Counts, Scores};
pub use differences::write_differences;
pub use evaluation::{Evaluation, evaluate, evaluate_records};
