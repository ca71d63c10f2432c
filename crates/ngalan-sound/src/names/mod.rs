//! Recognising and showing one name across scripts and spellings.

mod distance;
mod key;
mod latin;
mod phone;

pub use distance::{Pronunciation, SAME_NAME, name_distance};
pub use key::{sound_key, sound_sketch};
pub use latin::readable_latin;
