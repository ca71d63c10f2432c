//! Patterns compiled to the instructions that the matcher runs.

use super::pattern::{Class, Direction, Edge, Mark, Pattern};
use crate::error::Fault;

/// Bounds the matcher's memory and time, which grow with instructions times characters.
const MAX_INSTRUCTIONS: usize = 8192;

#[derive(Debug)]
pub(super) enum Instruction {
    Char(char),
    Class(Box<CharSet>),
    /// Goes to `first`, and to `second` if that fails. `number` counts the program's forks.
    Fork {
        first: usize,
        second: usize,
        number: usize,
    },
    Jump(usize),
    Edge(Edge),
    /// Tests the instructions that follow, up to their own `Accept`, then goes to `next`.
    Around {
        direction: Direction,
        negated: bool,
        next: usize,
    },
    Mark(Mark),
    Accept,
}

/// A class with a bit for each character up to the end of Greek, which covers the IPA.
#[derive(Debug)]
pub(super) struct CharSet {
    low: [u64; 16],
    all: Class,
}

impl CharSet {
    fn new(class: &Class) -> Self {
        let mut low = [0; 16];
        for code in class.chars().map(|c| c as usize).take_while(|code| code / 64 < 16) {
            low[code / 64] |= 1 << (code % 64);
        }
        Self { low, all: class.clone() }
    }

    #[inline]
    pub fn contains(&self, c: char) -> bool {
        match self.low.get(c as usize / 64) {
            Some(bits) => bits >> (c as usize % 64) & 1 == 1,
            None => self.all.contains(c),
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Program {
    pub instructions: Vec<Instruction>,
    pub forks: usize,
}

impl Program {
    pub fn compile(pattern: &Pattern) -> Result<Self, Fault> {
        let mut program = Self::default();
        program.add(pattern, Direction::Forward)?;
        program.push(Instruction::Accept)?;
        Ok(program)
    }

    fn add(&mut self, pattern: &Pattern, direction: Direction) -> Result<(), Fault> {
        match pattern {
            Pattern::Class(class) => self.push(match class.0[..] {
                [(first, last)] if first == last => Instruction::Char(first),
                _ => Instruction::Class(Box::new(CharSet::new(class))),
            }),
            Pattern::Sequence(parts) if direction == Direction::Backward => {
                parts.iter().rev().try_for_each(|part| self.add(part, direction))
            }
            Pattern::Sequence(parts) => parts.iter().try_for_each(|part| self.add(part, direction)),
            Pattern::Either(parts) => self.add_either(parts, direction),
            Pattern::Repeat { body, min, max, greedy } => {
                (0..*min).try_for_each(|_| self.add(body, direction))?;
                self.add_optional(body, max.map(|max| max - min), *greedy, direction)
            }
            Pattern::Edge(edge) => self.push(Instruction::Edge(*edge)),
            &Pattern::Around { ref body, direction, negated } => {
                let at = self.reserve()?;
                self.add(body, direction)?;
                self.push(Instruction::Accept)?;
                self.instructions[at] =
                    Instruction::Around { direction, negated, next: self.end() };
                Ok(())
            }
            Pattern::Mark(mark) => self.push(Instruction::Mark(*mark)),
        }
    }

    fn add_either(&mut self, parts: &[Pattern], direction: Direction) -> Result<(), Fault> {
        let Some((last, others)) = parts.split_last() else { return Ok(()) };
        let mut exits = Vec::new();
        for part in others {
            let fork = self.reserve()?;
            self.add(part, direction)?;
            exits.push(self.reserve()?);
            self.set_fork(fork, true);
        }
        self.add(last, direction)?;
        for exit in exits {
            self.instructions[exit] = Instruction::Jump(self.end());
        }
        Ok(())
    }

    /// Up to `times` copies of `body`, or any number.
    fn add_optional(
        &mut self,
        body: &Pattern,
        times: Option<u32>,
        greedy: bool,
        direction: Direction,
    ) -> Result<(), Fault> {
        let mut forks = Vec::new();
        for _ in 0..times.unwrap_or(1) {
            forks.push(self.reserve()?);
            self.add(body, direction)?;
        }
        if times.is_none() {
            self.push(Instruction::Jump(forks[0]))?;
        }
        forks.into_iter().for_each(|fork| self.set_fork(fork, greedy));
        Ok(())
    }

    /// Makes the reserved place `at` a choice between what follows it and the present end.
    fn set_fork(&mut self, at: usize, prefer_next: bool) {
        let (first, second) = if prefer_next { (at + 1, self.end()) } else { (self.end(), at + 1) };
        self.instructions[at] = Instruction::Fork { first, second, number: self.forks };
        self.forks += 1;
    }

    /// Keeps a place for an instruction whose destination is not known yet.
    fn reserve(&mut self) -> Result<usize, Fault> {
        self.push(Instruction::Accept).map(|()| self.end() - 1)
    }

    fn push(&mut self, instruction: Instruction) -> Result<(), Fault> {
        self.instructions.push(instruction);
        if self.end() > MAX_INSTRUCTIONS { Err(Fault::RuleTooLarge) } else { Ok(()) }
    }

    fn end(&self) -> usize {
        self.instructions.len()
    }
}
