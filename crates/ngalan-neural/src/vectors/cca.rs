//! Canonical correlation analysis, as multiCCA uses it (Ammar et al. 2016).
//!
//! CCA finds `A` and `B` such that the columns of `x A` and `y B` correlate most. With `C` the
//! covariances and `U S Vᵀ` the singular value decomposition of `Cxx^-½ Cxy Cyy^-½`,
//!
//! ```text
//! A = Cxx^-½ U        B = Cyy^-½ V
//! ```
//!
//! Every pair of languages would get a space of its own, so multiCCA goes on into the pivot's:
//! `x ↦ x A B⁻¹ = x Cxx^-½ U Vᵀ Cyy^½`.

use nalgebra::DMatrix;

use super::word_vectors::normalize;
use crate::math::{Matrix, add_scaled};

/// A share of the mean variance, added to each: a dictionary may be too small to fill the space.
const RIDGE: f64 = 1e-3;

/// The affine map `x ↦ (x − mean of x) A B⁻¹ + mean of y`.
pub(super) struct Projection {
    matrix: Matrix,
    shift: Vec<f32>,
}

impl Projection {
    /// Fits the map to pairs `(x, y)`, of which there must be some. `None` if they do not vary.
    pub fn fit(pairs: &[(&[f32], &[f32])]) -> Option<Self> {
        let (x, x_mean) = centred(pairs.iter().map(|pair| pair.0).collect());
        let (y, y_mean) = centred(pairs.iter().map(|pair| pair.1).collect());
        let (x_whitening, _) = square_roots(x.tr_mul(&x))?;
        let (y_whitening, y_colouring) = square_roots(y.tr_mul(&y))?;
        let correlations = (&x_whitening * x.tr_mul(&y) * y_whitening).svd(true, true);
        let matrix = x_whitening * correlations.u? * correlations.v_t? * y_colouring;
        let shift = y_mean - x_mean * &matrix;
        // nalgebra keeps columns together, and `Matrix` rows.
        let rows = matrix.transpose();
        Some(Self {
            matrix: Matrix::new(rows.iter().map(|&value| value as f32), matrix.ncols()),
            shift: shift.iter().map(|&value| value as f32).collect(),
        })
    }

    /// The image of `vector`, scaled to length one.
    pub fn apply(&self, vector: &[f32]) -> Vec<f32> {
        let mut image = self.shift.clone();
        for (&value, row) in vector.iter().zip(self.matrix.rows()) {
            add_scaled(&mut image, value, row);
        }
        normalize(&mut image);
        image
    }
}

/// A matrix of the rows less their mean, and that mean as a matrix of one row.
fn centred(rows: Vec<&[f32]>) -> (DMatrix<f64>, DMatrix<f64>) {
    let (count, dimensions) = (rows.len(), rows[0].len());
    let mean = DMatrix::from_fn(1, dimensions, |_, column| {
        rows.iter().map(|row| f64::from(row[column])).sum::<f64>() / count as f64
    });
    let centred = |row: usize, column: usize| f64::from(rows[row][column]) - mean[column];
    (DMatrix::from_fn(count, dimensions, centred), mean)
}

/// `C^-½` and `C^½`. For a covariance, singular vectors are eigenvectors.
fn square_roots(covariance: DMatrix<f64>) -> Option<(DMatrix<f64>, DMatrix<f64>)> {
    let ridge = RIDGE * covariance.trace() / covariance.nrows() as f64;
    if !ridge.is_normal() {
        return None;
    }
    let decomposition = covariance.svd(true, false);
    let axes = decomposition.u?;
    let power = |exponent: f64| {
        let scales = decomposition.singular_values.map(|value| (value + ridge).powf(exponent));
        &axes * DMatrix::from_diagonal(&scales) * axes.transpose()
    };
    Some((power(-0.5), power(0.5)))
}
