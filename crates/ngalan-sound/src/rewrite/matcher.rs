//! Runs programs by backtracking, which gives Python's order of preference among matches.
//!
//! A fork is never tried twice at one position, so time is linear in the word's length.

use std::ops::Range;

use regex_syntax::is_word_character;

use super::pattern::{Direction, Edge, Mark};
use super::program::{Instruction, Program};

#[derive(Clone, Debug, Default)]
pub(super) struct Matcher {
    /// The alternatives still to try.
    stack: Vec<State>,
    /// For each fork and position, the number of the last search that came there.
    visits: Vec<u64>,
    searches: u64,
}

/// How far a match has come.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct State {
    instruction: usize,
    pub position: usize,
    marks: [u32; 6],
}

impl State {
    pub fn between(&self, start: Mark, end: Mark) -> Range<usize> {
        self.marks[start as usize] as usize..self.marks[end as usize] as usize
    }
}

/// What stays the same while one search backtracks.
#[derive(Clone, Copy)]
struct Search<'a> {
    program: &'a Program,
    word: &'a [char],
    direction: Direction,
    number: u64,
    /// A match may not end here.
    barred_end: Option<usize>,
}

impl Matcher {
    /// The first match that begins at one of `starts` and does not end at `barred_end`.
    pub fn find(
        &mut self,
        program: &Program,
        word: &[char],
        mut starts: impl Iterator<Item = usize>,
        barred_end: Option<usize>,
    ) -> Option<(usize, State)> {
        let places = program.forks * (word.len() + 1);
        if self.visits.len() < places {
            self.visits.resize(places, 0);
        }
        let number = self.next_search();
        let search = Search { program, word, direction: Direction::Forward, number, barred_end };
        starts.find_map(|position| {
            Some((position, self.run(&search, State { position, ..State::default() })?))
        })
    }

    fn next_search(&mut self) -> u64 {
        self.searches += 1;
        self.searches
    }

    fn run(&mut self, search: &Search, mut state: State) -> Option<State> {
        let floor = self.stack.len();
        loop {
            let instruction = &search.program.instructions[state.instruction];
            state.instruction += 1;
            let holds = match *instruction {
                Instruction::Char(c) => search.take(&mut state) == Some(c),
                Instruction::Class(ref class) => {
                    search.take(&mut state).is_some_and(|c| class.contains(c))
                }
                // Most options fail on their first character, and need not be remembered.
                Instruction::Fork { first, second, .. } if search.fails_at_once(first, state) => {
                    state.instruction = second;
                    true
                }
                Instruction::Fork { first, second, number } => {
                    let visit = &mut self.visits[number * (search.word.len() + 1) + state.position];
                    let is_new = std::mem::replace(visit, search.number) != search.number;
                    if is_new {
                        self.stack.push(State { instruction: second, ..state });
                        state.instruction = first;
                    }
                    is_new
                }
                Instruction::Jump(next) => {
                    state.instruction = next;
                    true
                }
                Instruction::Edge(edge) => search.is_at(edge, state.position),
                Instruction::Around { direction, negated, next } => {
                    let number = self.next_search();
                    let inner = Search { direction, number, barred_end: None, ..*search };
                    let found = self.run(&inner, state).is_some();
                    state.instruction = next;
                    found != negated
                }
                Instruction::Mark(mark) => {
                    state.marks[mark as usize] = state.position as u32;
                    true
                }
                Instruction::Accept if search.barred_end == Some(state.position) => false,
                Instruction::Accept => {
                    self.stack.truncate(floor);
                    return Some(state);
                }
            };
            if !holds {
                if self.stack.len() == floor {
                    return None;
                }
                state = self.stack.pop()?;
            }
        }
    }
}

impl Search<'_> {
    #[inline]
    fn take(&self, state: &mut State) -> Option<char> {
        let at = match self.direction {
            Direction::Forward => {
                state.position += 1;
                state.position - 1
            }
            Direction::Backward => {
                state.position = state.position.checked_sub(1)?;
                state.position
            }
        };
        self.word.get(at).copied()
    }

    #[inline]
    fn fails_at_once(&self, instruction: usize, mut state: State) -> bool {
        match self.program.instructions[instruction] {
            Instruction::Char(c) => self.take(&mut state) != Some(c),
            Instruction::Class(ref class) => {
                !self.take(&mut state).is_some_and(|c| class.contains(c))
            }
            _ => false,
        }
    }

    fn is_at(&self, edge: Edge, position: usize) -> bool {
        let (before, after) = self.word.split_at(position);
        let in_word = |c: Option<&char>| c.is_some_and(|&c| is_word_character(c));
        match edge {
            Edge::Start => before.is_empty(),
            Edge::End => after.is_empty(),
            Edge::Word => in_word(before.last()) != in_word(after.first()),
            Edge::NotWord => in_word(before.last()) == in_word(after.first()),
        }
    }
}
