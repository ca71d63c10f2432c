use std::ops::Range;

use aligned_vec::AVec;
use rayon::prelude::*;

use crate::math::{Int8Matrix, Matrix, Precision, add_outer_products, add_product};

/// The rows of a transpose that are written together: a cache line of what is read.
const TRANSPOSED_ROWS: usize = 16;

/// The place of one matrix in the buffer of weights, and of its gradient in a gradient buffer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parameter {
    index: usize,
    offset: usize,
    pub rows: usize,
    pub columns: usize,
}

impl Parameter {
    pub fn range(self) -> Range<usize> {
        self.offset..self.offset + self.rows * self.columns
    }

    #[inline(always)]
    pub fn row(self, row: usize) -> Range<usize> {
        let start = self.offset + row * self.columns;
        start..start + self.columns
    }
}

/// How a parameter is used, which decides how it starts and whether it is rounded to bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// The right-hand side of a product.
    Factor,
    /// Rows that are looked up.
    Table,
    /// Biases, peepholes and transitions, which start at zero.
    Offset,
}

/// Every parameter of a network, in the order of the buffer.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    pub entries: Vec<(String, Kind, Parameter)>,
}

impl Layout {
    pub fn add(&mut self, name: String, kind: Kind, rows: usize, columns: usize) -> Parameter {
        let parameter = Parameter { index: self.entries.len(), offset: self.size(), rows, columns };
        self.entries.push((name, kind, parameter));
        parameter
    }

    /// The number of weights.
    pub fn size(&self) -> usize {
        self.entries.last().map_or(0, |(_, _, last)| last.range().end)
    }

    fn factors(&self) -> impl Iterator<Item = Option<Parameter>> {
        self.entries.iter().map(|&(_, kind, parameter)| (kind == Kind::Factor).then_some(parameter))
    }
}

/// The numbers of a [`Layout`], ready to compute with.
pub(crate) struct Weights {
    pub values: AVec<f32>,
    /// By parameter: the factors that tagging multiplies in bytes.
    rounded: Vec<Option<Int8Matrix>>,
    /// By parameter: the factors that training carries gradients back through.
    transposed: Vec<Matrix>,
}

impl Weights {
    pub fn new(layout: &Layout, values: Vec<f32>, precision: Precision) -> Self {
        let round = |factor: Option<Parameter>| {
            let factor = factor.filter(|_| precision == Precision::Int8)?;
            Int8Matrix::if_faster(&values[factor.range()], factor.columns)
        };
        Self {
            rounded: layout.factors().map(round).collect(),
            transposed: Vec::new(),
            values: AVec::from_slice(0, &values),
        }
    }

    /// Makes ready for [`carry_back`](Self::carry_back), after any change to `values`.
    pub fn transpose(&mut self, layout: &Layout) {
        self.transposed.resize(layout.entries.len(), Matrix::default());
        let mut blocks = Vec::new();
        for (factor, transposed) in layout.factors().zip(&mut self.transposed) {
            let Some(factor) = factor else { continue };
            transposed.reshape(factor.columns, factor.rows);
            let parts = transposed.values.chunks_mut(TRANSPOSED_ROWS * factor.rows).enumerate();
            blocks.extend(parts.map(|(at, block)| (factor, at * TRANSPOSED_ROWS, block)));
        }
        blocks.into_par_iter().for_each(|(factor, first, block)| {
            for (column, transposed) in (first..).zip(block.chunks_exact_mut(factor.rows)) {
                let rows = self.values[factor.range()].chunks_exact(factor.columns);
                transposed.iter_mut().zip(rows).for_each(|(value, row)| *value = row[column]);
            }
        });
    }

    #[inline(always)]
    pub fn get(&self, parameter: Parameter) -> &[f32] {
        &self.values[parameter.range()]
    }

    /// `outputs += inputs · factor`
    pub fn multiply(&self, factor: Parameter, inputs: &[f32], outputs: &mut [f32]) {
        match &self.rounded[factor.index] {
            Some(rounded) => rounded.add_product(inputs, outputs),
            None => add_product(inputs, self.get(factor), factor.columns, outputs),
        }
    }

    /// `d_inputs += d_outputs · factorᵀ`
    pub fn carry_back(&self, factor: Parameter, d_outputs: &[f32], d_inputs: &mut [f32]) {
        add_product(d_outputs, &self.transposed[factor.index].values, factor.rows, d_inputs);
    }
}

impl Parameter {
    /// Adds the gradient of this factor, given what went into its product and what came back.
    pub fn add_gradient(self, inputs: &[f32], d_outputs: &[f32], gradient: &mut [f32]) {
        add_outer_products(inputs, d_outputs, self.columns, &mut gradient[self.range()]);
    }
}
