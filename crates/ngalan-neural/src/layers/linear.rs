use super::{Kind, Layout, Parameter, Weights};
use crate::math::{Matrix, add_scaled, vectorized};

/// `y = x · W + b`
#[derive(Clone, Debug)]
pub(crate) struct Linear {
    factor: Parameter,
    bias: Parameter,
}

impl Linear {
    pub fn new(layout: &mut Layout, name: &str, inputs: usize, outputs: usize) -> Self {
        Self {
            factor: layout.add(name.to_owned(), Kind::Factor, inputs, outputs),
            bias: layout.add(format!("{name}.bias"), Kind::Offset, 1, outputs),
        }
    }

    pub fn forward(&self, weights: &Weights, x: &Matrix, y: &mut Matrix) {
        y.reshape(x.height(), self.factor.columns);
        y.rows_mut().for_each(|row| row.copy_from_slice(weights.get(self.bias)));
        weights.multiply(self.factor, &x.values, &mut y.values);
    }

    /// Adds to `gradient` and to `d_x`.
    pub fn backward(
        &self,
        weights: &Weights,
        x: &Matrix,
        d_y: &Matrix,
        d_x: &mut Matrix,
        gradient: &mut [f32],
    ) {
        let d_bias = &mut gradient[self.bias.range()];
        vectorized(
            #[inline(always)]
            || {
                for row in d_y.rows() {
                    add_scaled(d_bias, 1.0, row);
                }
            },
        );
        self.factor.add_gradient(&x.values, &d_y.values, gradient);
        weights.carry_back(self.factor, &d_y.values, &mut d_x.values);
    }
}
