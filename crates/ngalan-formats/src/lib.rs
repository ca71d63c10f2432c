//! Readers, writers and scoring for text labelled with names.
//!
//! A [`Reader`] cuts a file into [`Batch`]es, which any thread may parse into [`Record`]s. Records
//! are rendered on any thread too, and a [`Writer`] puts the results together.
//!
//! ```
//! use ngalan_formats::{Format, ReadOptions, Reader, WriteOptions, Writer};
//!
//! let conll = "Ana B-PER\nReyes I-PER\nmiabot O\n";
//! let reader = Reader::new("news.conll", conll.as_bytes(), &ReadOptions::default())?;
//!
//! let (mut out, options) = (Vec::new(), WriteOptions::new(Format::Doccano));
//! let mut writer = Writer::new(&mut out, options);
//! writer.write(options.render(reader.records()?)?)?;
//! writer.finish()?;
//! assert_eq!(out, b"{\"text\":\"Ana Reyes miabot\",\"label\":[[0,9,\"PER\"]]}\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod conll;
mod error;
mod format;
mod json;
mod loss;
mod markup;
mod pending_file;
mod read;
mod record;
pub mod score;
mod standoff;
mod table;
mod tokens;
mod window;
mod write;

pub use error::{Error, Result};
pub use format::{Format, FormatError};
pub use json::Fields;
pub use loss::{Loss, Losses};
pub use markup::{Escaped, Harmless};
pub use pending_file::{PendingFile, WholeFile, write_by_rename};
pub use read::{
    Batch, Encoding, EncodingError, Labels, ReadOptions, Reader, every_file_in, files_in,
    read_documents, read_records,
};
pub use record::{Origin, Place, Record};
pub use standoff::rounded as rounded_score;
pub use table::{Columns, DictionaryRow, NameRow, TableFile, read_dictionary, read_names};
pub use tokens::fit_tokens;
pub use window::{in_windows, runs_of};
pub use write::{Marks, Rendered, WriteOptions, Writer};
