use super::bytes::Int8Product;
use super::floats::Floats;
use super::tiles::Product;
use super::*;
use crate::math::instructions::Choice;

fn wave(count: usize, pitch: f32) -> Vec<f32> {
    (0..count).map(|at| (at as f32 * pitch).sin()).collect()
}

fn assert_near(got: &[f32], wanted: &[f32], tolerance: f32, what: &str) {
    let worst = got.iter().zip(wanted).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
    assert!(got.len() == wanted.len() && worst < tolerance, "{what} is off by {worst}");
}

/// Ones, plus the product.
fn plain(left: &[f32], right: &[f32], columns: usize) -> Vec<f32> {
    let term = |row: &[f32], column: usize| {
        row.iter().zip(right[column..].iter().step_by(columns)).map(|(a, b)| a * b).sum::<f32>()
    };
    let rows = left.chunks(right.len() / columns);
    rows.flat_map(|row| (0..columns).map(move |column| 1.0 + term(row, column))).collect()
}

#[test]
fn every_shape_matches_the_plain_product_with_every_set_of_instructions() {
    let shapes = (1..=19).flat_map(|rows| [1, 9, 16, 37, 48, 83].map(|columns| (rows, columns)));
    for (rows, columns) in shapes {
        let depth = 32 + rows;
        let (left, right) = (&wave(rows * depth, 0.7), &wave(depth * columns, 1.3));
        let (wanted, matrix) = (plain(left, right, columns), Int8Matrix::new(right, columns));
        let mut first = None;
        for (name, choice) in Choice::available() {
            let [mut floats, mut bytes] = [(); 2].map(|()| vec![1.0; rows * columns]);
            let terms = Floats { left, shape: [rows, depth], strides: [depth, 1], right };
            choice.run(Product { terms, columns, sum: &mut floats });
            let (matrix, sum) = (&matrix, &mut bytes[..]);
            choice.run(Int8Product { matrix, inputs: left, bytes: &mut Vec::new(), sum });
            assert_near(&floats, &wanted, 1e-4, name);
            assert_near(&bytes, &wanted, 0.15, name);
            // The portable instructions round once more, having no fused multiply-add.
            if name != "portable" {
                let results = (floats, bytes);
                assert_eq!(*first.get_or_insert(results.clone()), results, "{name}");
            }
        }
    }
}

#[test]
fn a_row_does_not_depend_on_its_batch() {
    let (rows, depth, columns) = (70, 100, 37);
    let (inputs, weights) = (wave(rows * depth, 0.7), wave(depth * columns, 1.3));
    let matrix = Int8Matrix::new(&weights, columns);
    let products = |inputs: &[f32]| {
        let mut sums = [(); 2].map(|()| vec![1.0; inputs.len() / depth * columns]);
        add_product(inputs, &weights, columns, &mut sums[0]);
        matrix.add_product(inputs, &mut sums[1]);
        sums
    };
    let batched = products(&inputs);
    for (row, input) in inputs.chunks(depth).enumerate() {
        assert_eq!(products(input), batched.each_ref().map(|all| &all[row * columns..][..columns]));
    }
}

#[test]
fn outer_products_are_the_product_of_the_transpose() {
    let (examples, rows, columns) = (200, 11, 21);
    let (inputs, outputs) = (wave(examples * rows, 0.7), wave(examples * columns, 1.3));
    let transposed: Vec<f32> =
        (0..rows).flat_map(|row| inputs[row..].iter().step_by(rows).copied()).collect();
    let mut sum = vec![1.0; rows * columns];
    add_outer_products(&inputs, &outputs, columns, &mut sum);
    assert_near(&sum, &plain(&transposed, &outputs, columns), 1e-4, "the gradient");
}
