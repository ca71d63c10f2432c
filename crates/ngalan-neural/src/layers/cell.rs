//! One step of the paper's LSTM (section 2.1.1), with coupled gates and diagonal peepholes:
//!
//! ```text
//! i = σ(gᵢ + pᵢ ⊙ c′)        z = tanh(g_z)
//! c = (1 − i) ⊙ c′ + i ⊙ z
//! o = σ(gₒ + pₒ ⊙ c)         h = o ⊙ tanh(c)
//! ```
//!
//! A row of gates is `[gᵢ g_z gₒ]`, the peepholes are `[pᵢ pₒ]`, and `c′` is the previous cell.

use crate::math::{Instructions, Kernel, for_chunks};

/// The number of gates in a row, each as wide as the cell.
pub(super) const GATES: usize = 3;

#[inline(always)]
fn thirds(gates: &mut [f32], width: usize) -> [&mut [f32]; GATES] {
    let (first, rest) = gates.split_at_mut(width);
    let (second, third) = rest.split_at_mut(width);
    [first, second, &mut third[..width]]
}

/// Advances `cells` and `states` in place, and leaves `[i z o]` in `gates`.
pub(super) struct Forward<'a> {
    pub peepholes: &'a [f32],
    pub gates: &'a mut [f32],
    pub cells: &'a mut [f32],
    pub states: &'a mut [f32],
}

impl Kernel for Forward<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Instructions>(self, instructions: I) {
        let (isa, width) = (instructions.isa(), self.peepholes.len() / 2);
        let (p_i, p_o) = (&self.peepholes[..width], &self.peepholes[width..][..width]);
        let rows = self.cells.chunks_exact_mut(width).zip(self.states.chunks_exact_mut(width));
        for (gates, (cell, state)) in self.gates.chunks_exact_mut(GATES * width).zip(rows) {
            let [g_i, g_z, g_o] = thirds(gates, width);
            let (cell, state) = (&mut cell[..width], &mut state[..width]);
            // Two short loops keep more divisions in flight than one long chain would.
            for_chunks!(at in isa, width, {
                let before = at.load(cell);
                let i = at.load(p_i).mul_add(before, at.load(g_i)).sigmoid();
                let z = at.load(g_z).tanh();
                at.store(i, g_i);
                at.store(z, g_z);
                at.store(i.mul_add(z - before, before), cell);
            });
            for_chunks!(at in isa, width, {
                let c = at.load(cell);
                let o = at.load(p_o).mul_add(c, at.load(g_o)).sigmoid();
                at.store(o, g_o);
                at.store(o * c.tanh(), state);
            });
        }
    }
}

/// Turns `[i z o]` in `gates` into the gradient of the gates, and `d_cells` into that of `c′`.
pub(super) struct Backward<'a> {
    pub peepholes: &'a [f32],
    pub cells_before: &'a [f32],
    pub d_states: &'a [f32],
    pub gates: &'a mut [f32],
    pub d_cells: &'a mut [f32],
    pub d_peepholes: &'a mut [f32],
}

impl Kernel for Backward<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Instructions>(self, instructions: I) {
        let (isa, width) = (instructions.isa(), self.peepholes.len() / 2);
        let (p_i, p_o) = (&self.peepholes[..width], &self.peepholes[width..][..width]);
        let (d_p_i, d_p_o) = self.d_peepholes.split_at_mut(width);
        let d_p_o = &mut d_p_o[..width];
        let read = self.cells_before.chunks_exact(width).zip(self.d_states.chunks_exact(width));
        let written =
            self.gates.chunks_exact_mut(GATES * width).zip(self.d_cells.chunks_exact_mut(width));
        for ((cell_before, d_state), (gates, d_cell)) in read.zip(written) {
            let [g_i, g_z, g_o] = thirds(gates, width);
            let (cell_before, d_state) = (&cell_before[..width], &d_state[..width]);
            let d_cell = &mut d_cell[..width];
            for_chunks!(at in isa, width, {
                let (i, z, o) = (at.load(g_i), at.load(g_z), at.load(g_o));
                let (before, d_h) = (at.load(cell_before), at.load(d_state));
                let c = i.mul_add(z - before, before);
                let squashed = c.tanh();
                let d_o = d_h * squashed * o * o.complement();
                let d_c = at.load(d_cell)
                    + d_h * o * (squashed * squashed).complement()
                    + d_o * at.load(p_o);
                let d_i = d_c * (z - before) * i * i.complement();
                at.store(d_i, g_i);
                at.store(d_c * i * (z * z).complement(), g_z);
                at.store(d_o, g_o);
                at.store(d_c * i.complement() + d_i * at.load(p_i), d_cell);
                at.store(d_i.mul_add(before, at.load(d_p_i)), d_p_i);
                at.store(d_o.mul_add(c, at.load(d_p_o)), d_p_o);
            });
        }
    }
}
