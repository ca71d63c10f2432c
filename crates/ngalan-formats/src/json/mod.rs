//! JSON and JSONL: our own objects, and those of the tools that use the same extensions.

mod fields;
mod object;
mod read;
mod write;

pub use fields::Fields;
pub(crate) use read::{read_lines, read_values, starts_with_object};
pub(crate) use write::{ObjectWriter, SpooledObject, write_list, write_object};
