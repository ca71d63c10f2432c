use super::cell::{self, GATES};
use super::schedule::Schedule;
use super::{Kind, Layout, Parameter, Weights};
use crate::math::{Instructions, Kernel, Matrix, Ragged, Rows, add, copy};

/// The recurrent half of a bidirectional LSTM.
///
/// Its inputs arrive already multiplied by the input weights, one row for each *distinct* word or
/// letter, and a sequence is a list of row numbers. So that product is never repeated.
#[derive(Clone, Debug)]
pub(crate) struct BiLstm {
    width: usize,
    directions: [Direction; 2],
}

#[derive(Clone, Debug)]
struct Direction {
    recurrent: Parameter,
    peepholes: Parameter,
}

/// The output of a [`BiLstm`], its buffers, and what its backward pass needs.
#[derive(Debug, Default)]
pub(crate) struct LstmTrace {
    /// `[forward backward]` states, a row for each item of the sequences.
    pub states: Matrix,
    schedule: Schedule,
    gates: Matrix,
    /// The running `h` and `c` of each sequence, or their gradients.
    running: [Matrix; 2],
    histories: [History; 2],
}

/// One direction's values, in the order of its schedule.
#[derive(Debug, Default)]
struct History {
    states_before: Matrix,
    cells_before: Matrix,
    gates: Matrix,
}

impl BiLstm {
    pub fn new(layout: &mut Layout, name: &str, width: usize) -> Self {
        let directions = ["forward", "backward"].map(|way| Direction {
            recurrent: layout.add(format!("{name}.{way}"), Kind::Factor, width, GATES * width),
            peepholes: layout.add(format!("{name}.{way}.peepholes"), Kind::Offset, 2, width),
        });
        Self { width, directions }
    }

    /// The width of an input row: both directions' gates.
    pub fn input_width(&self) -> usize {
        2 * GATES * self.width
    }

    pub fn output_width(&self) -> usize {
        2 * self.width
    }

    /// With `learning`, it records what [`backward`](Self::backward) needs.
    pub fn forward(
        &self,
        weights: &Weights,
        inputs: &impl Rows,
        sequences: &Ragged<u32>,
        learning: bool,
        trace: &mut LstmTrace,
    ) {
        trace.schedule.plan(sequences.ranges());
        Forward { lstm: self, weights, inputs, rows: &sequences.items, learning, trace }.dispatch();
    }

    /// Adds to `gradient` and to `d_inputs`.
    pub fn backward(
        &self,
        weights: &Weights,
        sequences: &Ragged<u32>,
        trace: &mut LstmTrace,
        d_states: &Matrix,
        d_inputs: &mut Matrix,
        gradient: &mut [f32],
    ) {
        let rows = &sequences.items;
        Backward { lstm: self, weights, rows, trace, d_states, d_inputs, gradient }.dispatch();
    }
}

struct Forward<'a, R> {
    lstm: &'a BiLstm,
    weights: &'a Weights,
    inputs: &'a R,
    /// The row of `inputs` for each item.
    rows: &'a [u32],
    learning: bool,
    trace: &'a mut LstmTrace,
}

impl<R: Rows> Kernel for Forward<'_, R> {
    type Output = ();

    #[inline(always)]
    fn run<I: Instructions>(self, instructions: I) {
        let Self { lstm, weights, inputs, rows, learning, trace } = self;
        let LstmTrace { states, schedule, gates, running: [h, c], histories } = trace;
        let (isa, width, count) = (instructions.isa(), lstm.width, schedule.sequences());
        let row_of = |item: u32| rows[item as usize] as usize;
        states.reshape(rows.len(), 2 * width);
        gates.reshape(count, GATES * width);
        for (way, direction) in lstm.directions.iter().enumerate() {
            let (steps, history) = (&schedule.steps[way], &mut histories[way]);
            let (column, peepholes) = (way * GATES * width, weights.get(direction.peepholes));
            h.reset(count, width);
            c.reset(count, width);
            if learning {
                history.states_before.reshape(rows.len(), width);
                history.cells_before.reshape(rows.len(), width);
                history.gates.reshape(rows.len(), GATES * width);
            }
            for slots in steps.ranges() {
                let (first, step) = (slots.start, &steps.items[slots]);
                let (h, c) = (h.block_mut(0, step.len()), c.block_mut(0, step.len()));
                let gates = if learning {
                    history.states_before.block_mut(first, step.len()).copy_from_slice(h);
                    history.cells_before.block_mut(first, step.len()).copy_from_slice(c);
                    history.gates.block_mut(first, step.len())
                } else {
                    gates.block_mut(0, step.len())
                };
                for (slot, row) in (first..).zip(gates.chunks_exact_mut(GATES * width)) {
                    inputs.copy_to(isa, row_of(steps.items[slot]), column, row);
                    if let Some(&next) = steps.items.get(slot + step.len()) {
                        inputs.expect(isa, row_of(next), column, GATES * width);
                    }
                }
                if first > 0 {
                    weights.multiply(direction.recurrent, h, gates);
                }
                cell::Forward { peepholes, gates, cells: c, states: h }.dispatch();
                for (&item, state) in step.iter().zip(h.chunks_exact(width)) {
                    copy(isa, state, &mut states.row_mut(item as usize)[way * width..]);
                }
            }
        }
    }
}

struct Backward<'a> {
    lstm: &'a BiLstm,
    weights: &'a Weights,
    rows: &'a [u32],
    trace: &'a mut LstmTrace,
    d_states: &'a Matrix,
    d_inputs: &'a mut Matrix,
    gradient: &'a mut [f32],
}

impl Kernel for Backward<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Instructions>(self, instructions: I) {
        let Self { lstm, weights, rows, trace, d_states, d_inputs, gradient } = self;
        let LstmTrace { schedule, running: [d_h, d_c], histories, .. } = trace;
        let (isa, width) = (instructions.isa(), lstm.width);
        for (way, direction) in lstm.directions.iter().enumerate() {
            let (steps, history) = (&schedule.steps[way], &mut histories[way]);
            d_h.reset(schedule.sequences(), width);
            d_c.reset(schedule.sequences(), width);
            for slots in (0..steps.len()).rev().map(|step| steps.range(step)) {
                let (first, step) = (slots.start, &steps.items[slots]);
                let d_h = d_h.block_mut(0, step.len());
                for (&item, d_h) in step.iter().zip(d_h.chunks_exact_mut(width)) {
                    add(isa, &d_states.row(item as usize)[way * width..][..width], d_h);
                }
                let gates = history.gates.block_mut(first, step.len());
                cell::Backward {
                    peepholes: weights.get(direction.peepholes),
                    cells_before: history.cells_before.block(first, step.len()),
                    d_states: d_h,
                    gates,
                    d_cells: d_c.block_mut(0, step.len()),
                    d_peepholes: &mut gradient[direction.peepholes.range()],
                }
                .dispatch();
                for (&item, d_gates) in step.iter().zip(gates.chunks_exact(GATES * width)) {
                    let d_input = d_inputs.row_mut(rows[item as usize] as usize);
                    add(isa, d_gates, &mut d_input[way * GATES * width..]);
                }
                if first > 0 {
                    d_h.fill(0.0);
                    weights.carry_back(direction.recurrent, gates, d_h);
                }
            }
            let (inputs, d_outputs) = (&history.states_before.values, &history.gates.values);
            direction.recurrent.add_gradient(inputs, d_outputs, gradient);
        }
    }
}
