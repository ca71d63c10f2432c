use std::ops::Range;

use crate::math::{Packed, Precision, add_outer_products};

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

/// How a parameter is used, which decides how it starts and whether it is packed.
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

    fn pack(&self, pack: impl Fn(Parameter) -> Packed) -> Vec<Option<Packed>> {
        let entries = self.entries.iter();
        entries
            .map(|&(_, kind, parameter)| (kind == Kind::Factor).then(|| pack(parameter)))
            .collect()
    }
}

/// The numbers of a [`Layout`], ready to compute with.
pub(crate) struct Weights {
    pub values: Vec<f32>,
    packed: Vec<Option<Packed>>,
    transposed: Vec<Option<Packed>>,
}

impl Weights {
    pub fn for_tagging(layout: &Layout, values: Vec<f32>, precision: Precision) -> Self {
        let packed = layout.pack(|p| Packed::new(&values[p.range()], p.columns, precision));
        Self { values, packed, transposed: Vec::new() }
    }

    pub fn for_training(layout: &Layout, values: Vec<f32>) -> Self {
        let transposed = layout.pack(|p| Packed::transposed(&values[p.range()], p.columns));
        Self { transposed, ..Self::for_tagging(layout, values, Precision::F32) }
    }

    #[inline(always)]
    pub fn get(&self, parameter: Parameter) -> &[f32] {
        &self.values[parameter.range()]
    }

    /// `outputs += inputs · factor`
    pub fn multiply(&self, factor: Parameter, inputs: &[f32], outputs: &mut [f32]) {
        self.packed[factor.index]
            .as_ref()
            .expect("factors are packed")
            .add_product(inputs, outputs);
    }

    /// `d_inputs += d_outputs · factorᵀ`
    pub fn carry_back(&self, factor: Parameter, d_outputs: &[f32], d_inputs: &mut [f32]) {
        let transposed = self.transposed[factor.index].as_ref().expect("factors are packed");
        transposed.add_product(d_outputs, d_inputs);
    }
}

impl Parameter {
    /// Adds the gradient of this factor, given what went into its product and what came back.
    pub fn add_gradient(self, inputs: &[f32], d_outputs: &[f32], gradient: &mut [f32]) {
        add_outer_products(inputs, d_outputs, self.columns, &mut gradient[self.range()]);
    }
}
