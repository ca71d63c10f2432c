//! Progress on standard error. Bars appear only on a terminal.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use ngalan_formats::Harmless;

/// Reports a step or a figure on a line of its own.
pub fn say(message: impl Display) {
    // A closed standard error is no reason to stop.
    writeln!(io::stderr(), "{}", Harmless(&message.to_string())).ok();
}

/// A bar for the share of some work that is done. It vanishes when dropped.
pub struct Share(ProgressBar);

impl Share {
    const STEPS: u64 = 1000;

    pub fn new(doing: &'static str) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left");
        let bar = ProgressBar::new(Self::STEPS).with_style(style.expect("the template is valid"));
        Self(bar.with_message(doing).with_finish(ProgressFinish::AndClear))
    }

    pub fn set_doing(&self, doing: String) {
        self.0.set_message(doing);
    }

    /// From 0 to 1.
    pub fn set(&self, share: f32) {
        self.0.set_position((share * Self::STEPS as f32) as u64);
    }
}
