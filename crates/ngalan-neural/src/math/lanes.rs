//! Vector instructions, chosen at run time.

use std::ops::{Add, Div, Mul, Sub};

use rten_simd::ops::{BitOps, FloatOps, NumOps};
use rten_simd::{Isa, Simd, SimdOp};

/// Compiles `job` once for each instruction set and runs the best that this processor has.
///
/// It suits loops that the compiler vectorises by itself. Only inlined code benefits, so mark the
/// closure `#[inline(always)]`.
#[inline(always)]
pub(crate) fn vectorized<T>(job: impl FnOnce() -> T) -> T {
    struct Job<F>(F);

    impl<T, F: FnOnce() -> T> SimdOp for Job<F> {
        type Output = T;

        #[inline(always)]
        fn eval<I: Isa>(self, _: I) -> T {
            self.0()
        }
    }

    Job(job).dispatch()
}

/// Starts to bring these bytes into the cache.
#[inline(always)]
pub(super) fn prefetch(slices: [&[u8]; 2]) {
    const CACHE_LINE: usize = 64;

    struct Prefetch<'a>([&'a [u8]; 2]);

    impl SimdOp for Prefetch<'_> {
        type Output = ();

        #[inline(always)]
        fn eval<I: Isa>(self, isa: I) {
            for bytes in self.0 {
                for byte in bytes.iter().step_by(CACHE_LINE).chain(bytes.last()) {
                    isa.u8().prefetch(byte);
                }
            }
        }
    }

    Prefetch(slices).dispatch();
}

/// `sum += scale * values`
#[inline(always)]
pub(crate) fn add_scaled(sum: &mut [f32], scale: f32, values: &[f32]) {
    for (sum, value) in sum.iter_mut().zip(values) {
        *sum += scale * value;
    }
}

/// The dot product. Separate running sums let it vectorise, in an order that no processor changes.
#[inline(always)]
pub(crate) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<16>(), b.as_chunks::<16>());
    let mut sums = [0.0; 16];
    for (a, b) in a.iter().zip(b) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    sums.iter().sum::<f32>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}

/// Cuts rows of `width` numbers into register-sized columns.
#[inline(always)]
pub(crate) fn chunks<I: Isa>(isa: I, width: usize) -> impl Iterator<Item = Chunk<I>> {
    let lanes = isa.f32().len();
    (0..width.div_ceil(lanes)).map(move |index| Chunk { isa, start: index * lanes })
}

/// One register's worth of columns. The last chunk of a row may be short.
#[derive(Clone, Copy)]
pub(crate) struct Chunk<I> {
    isa: I,
    start: usize,
}

impl<I: Isa> Chunk<I> {
    #[inline(always)]
    pub fn load(self, row: &[f32]) -> Lanes<I> {
        let (ops, rest) = (self.isa.f32(), &row[self.start..]);
        let values = if rest.len() >= ops.len() { ops.load(rest) } else { ops.load_pad(rest).0 };
        Lanes { isa: self.isa, values }
    }

    #[inline(always)]
    pub fn store(self, lanes: Lanes<I>, row: &mut [f32]) {
        let (ops, rest) = (self.isa.f32(), &mut row[self.start..]);
        if rest.len() >= ops.len() {
            ops.store(lanes.values, rest);
        } else {
            rest.copy_from_slice(&lanes.values.to_array().as_ref()[..rest.len()]);
        }
    }
}

/// A register of numbers, with operators so that kernels read like their equations.
#[derive(Clone, Copy)]
pub(crate) struct Lanes<I: Isa> {
    isa: I,
    values: I::F32,
}

macro_rules! operator {
    ($trait:ident, $method:ident) => {
        impl<I: Isa> $trait for Lanes<I> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.with(self.isa.f32().$method(self.values, other.values))
            }
        }
    };
}

operator!(Add, add);
operator!(Sub, sub);
operator!(Mul, mul);
operator!(Div, div);

impl<I: Isa> Lanes<I> {
    #[inline(always)]
    fn with(self, values: I::F32) -> Self {
        Self { isa: self.isa, values }
    }

    #[inline(always)]
    fn constant(self, value: f32) -> Self {
        self.with(self.isa.f32().splat(value))
    }

    /// `self * factor + term`
    #[inline(always)]
    pub fn mul_add(self, factor: Self, term: Self) -> Self {
        self.with(self.isa.f32().mul_add(self.values, factor.values, term.values))
    }

    /// `1 - self`
    #[inline(always)]
    pub fn complement(self) -> Self {
        self.constant(1.0) - self
    }

    /// The [7/6] Padé approximant: within 0.0001 of tanh, at a third of the cost of going by `exp`.
    #[inline(always)]
    pub fn tanh(self) -> Self {
        const REACHES_ONE: f32 = 4.97;
        let (low, high) = (self.constant(-REACHES_ONE), self.constant(REACHES_ONE));
        let x = self.with(self.isa.f32().clamp(self.values, low.values, high.values));
        let square = x * x;
        let odd = (square + x.constant(378.0))
            .mul_add(square, x.constant(17_325.0))
            .mul_add(square, x.constant(135_135.0));
        let even = square
            .mul_add(x.constant(28.0), x.constant(3_150.0))
            .mul_add(square, x.constant(62_370.0))
            .mul_add(square, x.constant(135_135.0));
        x * odd / even
    }

    #[inline(always)]
    pub fn sigmoid(self) -> Self {
        let half = self.constant(0.5);
        (self * half).tanh().mul_add(half, half)
    }
}

#[cfg(test)]
mod tests {
    use rten_simd::isa::GenericIsa;

    use super::*;

    #[test]
    fn activations_match_their_definitions() {
        let inputs: Vec<f32> = (-1001..=1001).map(|step| step as f32 / 50.0).collect();
        let (mut tanh, mut sigmoid) = (inputs.clone(), inputs.clone());
        for chunk in chunks(GenericIsa::new(), inputs.len()) {
            chunk.store(chunk.load(&inputs).tanh(), &mut tanh);
            chunk.store(chunk.load(&inputs).sigmoid(), &mut sigmoid);
        }
        for (at, x) in inputs.iter().enumerate() {
            assert!((tanh[at] - x.tanh()).abs() < 1e-4, "tanh({x})");
            assert!((sigmoid[at] - 1.0 / (1.0 + (-x).exp())).abs() < 1e-4, "sigmoid({x})");
        }
    }
}
