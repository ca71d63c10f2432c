//! Matrix products. Call them on a [`Core`](super::Core).

use std::cell::RefCell;

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix, QuantParams};
use rten_tensor::NdTensorView;

use super::quantized::{ZERO, largest, quantize};
use super::vectorized;

const SHAPES_AGREE: &str = "a layer sizes its buffers from its own weights";

/// Rows quantised and multiplied at a time, so that their integer results stay in cache.
const BLOCK_ROWS: usize = 64;

/// Below this depth, quantising costs more than it saves.
const INT8_MIN_DEPTH: usize = 64;

/// x86 without VNNI adds pairs of byte products in 16 bits, which larger weights would overflow.
const INT8_MAX_WEIGHT: f32 = 63.0;

thread_local! {
    static F32: GemmExecutor = GemmExecutor::new();
    static INT8: GemmExecutor<u8, i8, i32> = GemmExecutor::new();
    static BLOCK: RefCell<(Vec<u8>, Vec<i32>)> = RefCell::default();
}

/// The arithmetic that a tagger uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Precision {
    /// Eight-bit integers wherever they are faster.
    #[default]
    Int8,
    /// The floating point of training, as a reference.
    F32,
}

/// The right-hand side of a product, laid out for this processor.
pub(crate) enum Packed {
    F32(PackedBMatrix<f32>),
    Int8 { matrix: PackedBMatrix<i8>, column_steps: Vec<f32> },
}

fn view<T>(values: &[T], columns: usize) -> NdTensorView<'_, T, 2> {
    NdTensorView::from_data([values.len() / columns, columns], values)
}

impl Packed {
    pub fn new(weights: &[f32], columns: usize, precision: Precision) -> Self {
        if precision == Precision::F32 || weights.len() / columns < INT8_MIN_DEPTH {
            return Self::F32(F32.with(|gemm| gemm.prepack_b(view(weights, columns))));
        }
        let mut column_steps = vec![1e-20; columns];
        for row in weights.chunks_exact(columns) {
            for (step, weight) in column_steps.iter_mut().zip(row) {
                *step = largest(&[*step, weight / INT8_MAX_WEIGHT]);
            }
        }
        let steps = column_steps.iter().cycle();
        let rounded: Vec<i8> =
            weights.iter().zip(steps).map(|(w, s)| (w / s).round() as i8).collect();
        Self::Int8 {
            matrix: INT8.with(|gemm| gemm.prepack_b(view(&rounded, columns))),
            column_steps,
        }
    }

    /// The transpose of `weights`, for carrying gradients back.
    pub fn transposed(weights: &[f32], columns: usize) -> Self {
        Self::F32(F32.with(|gemm| gemm.prepack_b(view(weights, columns).transposed())))
    }

    /// `sum += inputs · self`. A row's result does not depend on the other rows.
    pub fn add_product(&self, inputs: &[f32], sum: &mut [f32]) {
        match self {
            Self::F32(matrix) => {
                let matrix = GemmInputB::Packed(matrix);
                add_f32_product(view(inputs, matrix.rows()), matrix, sum);
            }
            Self::Int8 { matrix, column_steps } => {
                let matrix = GemmInputB::Packed(matrix);
                let sums = sum.chunks_mut(BLOCK_ROWS * matrix.cols());
                for (inputs, sum) in inputs.chunks(BLOCK_ROWS * matrix.rows()).zip(sums) {
                    add_int8_product(inputs, matrix, column_steps, sum);
                }
            }
        }
    }
}

/// `sum += inputsᵀ · outputs`: the gradient of a weight matrix with `columns` columns.
pub(crate) fn add_outer_products(inputs: &[f32], outputs: &[f32], columns: usize, sum: &mut [f32]) {
    let inputs = view(inputs, sum.len() / columns);
    add_f32_product(inputs.transposed(), GemmInputB::Unpacked(view(outputs, columns)), sum);
}

fn add_f32_product(left: NdTensorView<'_, f32, 2>, right: GemmInputB<'_, f32>, sum: &mut [f32]) {
    let options = GemmOptions { beta: 1.0, ..GemmOptions::default() };
    F32.with(|gemm| gemm.gemm(sum, GemmInputA::Unpacked(left), right, options))
        .expect(SHAPES_AGREE);
}

fn add_int8_product(
    inputs: &[f32],
    matrix: GemmInputB<'_, i8>,
    column_steps: &[f32],
    sum: &mut [f32],
) {
    let (depth, columns) = (matrix.rows(), matrix.cols());
    BLOCK.with_borrow_mut(|(bytes, products)| {
        let (bytes, products) = (at_least(bytes, inputs.len()), at_least(products, sum.len()));
        let mut row_steps = [0.0; BLOCK_ROWS];
        let rows = inputs.chunks_exact(depth).zip(bytes.chunks_exact_mut(depth));
        vectorized(
            #[inline(always)]
            || {
                for (step, (row, bytes)) in row_steps.iter_mut().zip(rows) {
                    *step = quantize(row, bytes);
                }
            },
        );
        let zero_point = &[ZERO; BLOCK_ROWS][..inputs.len() / depth];
        let options =
            GemmOptions { a_quant: Some(QuantParams { zero_point }), ..Default::default() };
        INT8.with(|gemm| {
            gemm.gemm(products, GemmInputA::Unpacked(view(bytes, depth)), matrix, options)
        })
        .expect(SHAPES_AGREE);
        let rows = sum.chunks_exact_mut(columns).zip(products.chunks_exact(columns));
        vectorized(
            #[inline(always)]
            || {
                for (row_step, (sum, products)) in row_steps.iter().zip(rows) {
                    for (sum, (&product, step)) in
                        sum.iter_mut().zip(products.iter().zip(column_steps))
                    {
                        *sum += product as f32 * step * row_step;
                    }
                }
            },
        );
    });
}

fn at_least<T: Clone + Default>(buffer: &mut Vec<T>, length: usize) -> &mut [T] {
    buffer.resize(length.max(buffer.len()), T::default());
    &mut buffer[..length]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Core;

    #[test]
    fn every_precision_matches_the_plain_product_in_any_batch() {
        let (rows, depth, columns) = (70, 100, 37);
        let wave = |count: usize, pitch: f32| -> Vec<f32> {
            (0..count).map(|at| (at as f32 * pitch).sin()).collect()
        };
        let (inputs, weights) = (wave(rows * depth, 0.7), wave(depth * columns, 1.3));
        for (precision, tolerance) in [(Precision::F32, 1e-4), (Precision::Int8, 0.15)] {
            Core::new().run(|| {
                let packed = Packed::new(&weights, columns, precision);
                let mut batched = vec![1.0; rows * columns];
                packed.add_product(&inputs, &mut batched);
                for (input, batched) in inputs.chunks(depth).zip(batched.chunks(columns)) {
                    let mut single = vec![1.0; columns];
                    packed.add_product(input, &mut single);
                    assert_eq!(single, batched);
                    for (column, got) in single.iter().enumerate() {
                        let plain: f32 =
                            (0..depth).map(|k| input[k] * weights[k * columns + column]).sum();
                        assert!((1.0 + plain - got).abs() < tolerance, "{precision:?}");
                    }
                }
            });
        }
    }
}
