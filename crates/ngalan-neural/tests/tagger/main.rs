//! The tagger through its public interface.

mod corpus;
mod fast_path;
mod model_file;
mod training;
