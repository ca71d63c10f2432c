//! From a folder of files to a table of names that a speaker has checked.
//!
//! ```text
//! files ─ collection ─ tagging ─ merge, dates ─ table ─ XLSX, CSV, JSONL, page
//!                         │  └─ snapshot ─ review ─ page
//!                      answers ───────────────────────┘
//! ```
//!
//! A [`Scan`] fills a folder, and a [`Review`] writes the questions for a person into it. The next
//! scan learns from the answers. `docs/scan.md` describes the files.
//!
//! ```
//! use ngalan::Engine;
//! use ngalan_scan::{Review, Scan};
//!
//! let folder = tempfile::tempdir()?;
//! let (news, out) = (folder.path().join("news.txt"), folder.path().join("out"));
//! std::fs::write(&news, "Miabot si Leo Pairat. Matod ni Pairat, luwas ang tanan.")?;
//!
//! let scan = Scan { engine: Engine::Rules, ..Scan::new("ceb".parse()?, &out) };
//! assert_eq!(scan.run(&[news], |_| {})?.names, 1);
//! assert!(Review::new(&out).write(&out.join("review.html"))?.questions > 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answers;
mod collection;
mod dates;
mod digest;
mod error;
mod folder;
mod merge;
mod pages;
mod passage;
mod review;
mod scan;
mod spelling;
mod summary;
mod table;
mod tagging;

pub use answers::Accuracy;
pub use error::{Error, Result};
pub use review::{Order, Review, ReviewSummary};
pub use scan::{Event, Scan};
pub use summary::Summary;

/// The label of dates, which are normalised where other names are merged.
const DATE: &str = "DATE";
/// The label of people.
const PERSON: &str = "PER";
