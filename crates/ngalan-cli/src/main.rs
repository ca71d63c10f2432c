//! The `ngalan` command.

fn main() {}
