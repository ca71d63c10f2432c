//! GATE's XML.

mod java;
mod read;
mod write;

pub(crate) use java::is_held;
pub(crate) use read::read;
pub(crate) use write::write;
