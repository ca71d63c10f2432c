use rten_simd::SimdOp;

use super::cell::{self, GATES};
use super::schedule::Schedule;
use super::{Kind, Layout, Parameter, Weights};
use crate::math::{Matrix, Ragged, Rows, add_scaled, vectorized};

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
        let LstmTrace { states, schedule, gates, running: [h, c], histories } = trace;
        let (width, items) = (self.width, sequences.items.len());
        schedule.plan(sequences.ranges());
        states.reshape(items, 2 * width);
        for (way, direction) in self.directions.iter().enumerate() {
            let (steps, history) = (&schedule.steps[way], &mut histories[way]);
            h.reset(sequences.len(), width);
            c.reset(sequences.len(), width);
            if learning {
                history.states_before.reshape(items, width);
                history.cells_before.reshape(items, width);
                history.gates.reshape(items, GATES * width);
            }
            for slots in steps.ranges() {
                let (first, step) = (slots.start, &steps.items[slots]);
                let (h, c) = (h.block_mut(0, step.len()), c.block_mut(0, step.len()));
                gates.reset(step.len(), GATES * width);
                vectorized(
                    #[inline(always)]
                    || {
                        for (&item, row) in step.iter().zip(gates.rows_mut()) {
                            inputs.add_to(
                                sequences.items[item as usize] as usize,
                                way * GATES * width,
                                row,
                            );
                        }
                    },
                );
                for &item in steps.items[first + step.len()..].iter().take(step.len()) {
                    inputs.expect(
                        sequences.items[item as usize] as usize,
                        way * GATES * width,
                        GATES * width,
                    );
                }
                if first > 0 {
                    weights.multiply(direction.recurrent, h, &mut gates.values);
                }
                if learning {
                    history.states_before.block_mut(first, step.len()).copy_from_slice(h);
                    history.cells_before.block_mut(first, step.len()).copy_from_slice(c);
                }
                let peepholes = weights.get(direction.peepholes);
                cell::Forward { peepholes, gates: &mut gates.values, cells: c, states: h }
                    .dispatch();
                if learning {
                    history.gates.block_mut(first, step.len()).copy_from_slice(&gates.values);
                }
                for (&item, state) in step.iter().zip(h.chunks_exact(width)) {
                    states.row_mut(item as usize)[way * width..][..width].copy_from_slice(state);
                }
            }
        }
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
        let LstmTrace { schedule, running: [d_h, d_c], histories, .. } = trace;
        let width = self.width;
        for (way, direction) in self.directions.iter().enumerate() {
            let (steps, history) = (&schedule.steps[way], &mut histories[way]);
            d_h.reset(sequences.len(), width);
            d_c.reset(sequences.len(), width);
            for slots in (0..steps.len()).rev().map(|step| steps.range(step)) {
                let (first, step) = (slots.start, &steps.items[slots]);
                let d_h = d_h.block_mut(0, step.len());
                for (&item, d_h) in step.iter().zip(d_h.chunks_exact_mut(width)) {
                    d_states.add_to(item as usize, way * width, d_h);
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
                if first > 0 {
                    d_h.fill(0.0);
                    weights.carry_back(direction.recurrent, gates, d_h);
                }
            }
            direction.recurrent.add_gradient(
                &history.states_before.values,
                &history.gates.values,
                gradient,
            );
            vectorized(
                #[inline(always)]
                || {
                    for (&item, d_gates) in steps.items.iter().zip(history.gates.rows()) {
                        let d_input = d_inputs.row_mut(sequences.items[item as usize] as usize);
                        add_scaled(&mut d_input[way * GATES * width..], 1.0, d_gates);
                    }
                },
            );
        }
    }
}
