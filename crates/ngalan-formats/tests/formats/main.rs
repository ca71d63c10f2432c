//! Each format as its users really save it, through the public interface.

mod conll;
mod dictionary;
mod documents;
mod json;
mod limits;
mod names;
mod pages;
mod pending_file;
mod round_trip;
mod samples;
mod score;
mod standoff;
mod tables;
