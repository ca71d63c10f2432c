//! The limit on the work that rules may do.

/// The steps that a phase earns for each offset that it reaches, and again for each that it passes.
const STEPS_PER_OFFSET: i64 = 50_000;

/// The most steps that can be saved up. A rule that overspends is stopped after these.
const RESERVE: i64 = 50_000_000;

/// How many partial matches a search from one offset may hold in memory.
const MAX_HELD: usize = 12_000_000;

/// A rule has done too much work.
#[derive(Debug)]
pub(in crate::jape) struct Exhausted;

impl Exhausted {
    pub fn advice() -> String {
        format!(
            "a phase may take {STEPS_PER_OFFSET} steps for each word; bound its repetitions, as in \
             `[1,5]`, simplify its regular expressions, or use `Options: control = appelt`"
        )
    }
}

/// A budget that grows with progress through the document, which keeps a phase's time linear.
#[derive(Debug, Default)]
pub(in crate::jape) struct Work {
    credit: i64,
}

impl Work {
    pub fn refill(&mut self) {
        self.credit = RESERVE;
    }

    pub fn earn(&mut self, offsets: u32) {
        self.credit = RESERVE.min(self.credit + i64::from(offsets) * STEPS_PER_OFFSET);
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Exhausted> {
        self.credit -= steps.min(u32::MAX as usize) as i64;
        if self.credit < 0 { Err(Exhausted) } else { Ok(()) }
    }

    pub fn hold(partial_matches: usize) -> Result<(), Exhausted> {
        if partial_matches > MAX_HELD { Err(Exhausted) } else { Ok(()) }
    }
}
