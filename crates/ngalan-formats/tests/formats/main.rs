//! Each format as its users really save it, through the public interface.

mod conll;
mod documents;
mod json;
mod names;
mod pages;
mod round_trip;
mod samples;
mod score;
mod standoff;
mod tables;
