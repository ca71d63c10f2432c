//! Loops over registers of floats.

use std::ops::{Add, Div, Mul, Sub};

use rten_simd::ops::{BitOps, FloatOps, NumOps};
use rten_simd::{Isa, SimdUnaryOp};

use super::{Instructions, Kernel};

/// The most floats in any register.
pub(super) const MOST_LANES: usize = 16;

/// Runs a block for each [`Chunk`] of rows that are `width` numbers long.
///
/// The block is written out twice, so that the compiler can drop the checks for a short chunk from
/// the loop over whole ones. For that, cut each row to `width` first.
macro_rules! for_chunks {
    ($at:ident in $isa:expr, $width:expr, $body:block) => {
        let (isa, width) = ($isa, $width);
        let lanes = $crate::math::lanes_of(isa);
        let mut start = 0;
        while width >= lanes && start <= width - lanes {
            let $at = $crate::math::Chunk::new(isa, start);
            $body
            start += lanes;
        }
        if start < width {
            let $at = $crate::math::Chunk::new(isa, start);
            $body
        }
    };
}

pub(crate) use for_chunks;

/// The floats in a register.
#[inline(always)]
pub(crate) fn lanes_of(isa: impl Isa) -> usize {
    isa.f32().len()
}

/// Compiles `job` once for each set of instructions, and runs it with the chosen one.
///
/// It suits loops that the compiler vectorises by itself. Only inlined code benefits, so mark the
/// closure `#[inline(always)]`.
#[inline(always)]
pub(crate) fn vectorized<T>(job: impl FnOnce() -> T) -> T {
    struct Job<F>(F);

    impl<T, F: FnOnce() -> T> Kernel for Job<F> {
        type Output = T;

        #[inline(always)]
        fn run<I: Instructions>(self, _: I) -> T {
            self.0()
        }
    }

    Job(job).dispatch()
}

/// Replaces each of `values` with what `function` makes of it.
pub(crate) fn map(function: impl SimdUnaryOp<f32>, values: &mut [f32]) {
    struct Map<'a, F>(F, &'a mut [f32]);

    impl<F: SimdUnaryOp<f32>> Kernel for Map<'_, F> {
        type Output = ();

        #[inline(always)]
        fn run<I: Instructions>(self, instructions: I) {
            let (Self(function, values), isa) = (self, instructions.isa());
            for_chunks!(at in isa, values.len(), {
                at.store(at.lanes(function.eval(isa, at.load(values).values)), values);
            });
        }
    }

    Map(function, values).dispatch();
}

/// Copies a short row to the start of `to`, for which a call to `memcpy` is slow.
#[inline(always)]
pub(crate) fn copy(isa: impl Isa, from: &[f32], to: &mut [f32]) {
    let to = &mut to[..from.len()];
    for_chunks!(at in isa, from.len(), {
        at.store(at.load(from), to);
    });
}

/// Adds a short row to the start of `sum`. The compiler's own loops suit only long ones.
#[inline(always)]
pub(crate) fn add(isa: impl Isa, values: &[f32], sum: &mut [f32]) {
    let sum = &mut sum[..values.len()];
    for_chunks!(at in isa, values.len(), {
        at.store(at.load(sum) + at.load(values), sum);
    });
}

/// `sum += scale * values`. Rows are mostly a few registers long, which the compiler's own loop
/// would leave to its scalar remainder.
#[inline(always)]
pub(crate) fn add_scaled(sum: &mut [f32], scale: f32, values: &[f32]) {
    let length = sum.len().min(values.len());
    let (sum, sum_rest) = sum[..length].as_chunks_mut::<MOST_LANES>();
    let (values, rest) = values[..length].as_chunks::<MOST_LANES>();
    for (sum, values) in sum.iter_mut().zip(values) {
        *sum = std::array::from_fn(|lane| sum[lane] + scale * values[lane]);
        keep_loop();
    }
    sum_rest.iter_mut().zip(rest).for_each(|(sum, value)| *sum += scale * value);
}

/// The dot product. Separate running sums let it vectorise, in an order that no processor changes.
#[inline(always)]
pub(crate) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<MOST_LANES>(), b.as_chunks::<MOST_LANES>());
    let mut sums = [0.0; MOST_LANES];
    for (a, b) in a.iter().zip(b) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    total(sums) + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}

/// The sum of a register, by halves: four additions that wait on each other, not fifteen.
#[inline(always)]
pub(crate) fn total(lanes: [f32; MOST_LANES]) -> f32 {
    let eight: [f32; 8] = std::array::from_fn(|lane| lanes[lane] + lanes[lane + 8]);
    let four: [f32; 4] = std::array::from_fn(|lane| eight[lane] + eight[lane + 4]);
    (four[0] + four[2]) + (four[1] + four[3])
}

/// Stops the compiler from vectorising across the turns of a loop, each of which is one register.
#[inline(always)]
fn keep_loop() {
    std::hint::black_box(());
}

/// One register's worth of columns. The last chunk of a row may be short.
#[derive(Clone, Copy)]
pub(crate) struct Chunk<I> {
    pub(super) isa: I,
    pub(super) start: usize,
}

impl<I: Isa> Chunk<I> {
    #[inline(always)]
    pub fn new(isa: I, start: usize) -> Self {
        Self { isa, start }
    }

    #[inline(always)]
    pub(super) fn lanes(self, values: I::F32) -> Lanes<I> {
        Lanes { isa: self.isa, values }
    }

    /// The very test that [`for_chunks`] makes, so that it is made only once.
    #[inline(always)]
    pub(super) fn is_whole(self, width: usize) -> bool {
        width >= lanes_of(self.isa) && self.start <= width - lanes_of(self.isa)
    }

    #[inline(always)]
    pub fn splat(self, value: f32) -> Lanes<I> {
        self.lanes(self.isa.f32().splat(value))
    }

    #[inline(always)]
    pub fn load(self, row: &[f32]) -> Lanes<I> {
        let ops = self.isa.f32();
        self.lanes(match self.is_whole(row.len()) {
            // SAFETY: a whole register lies within the row.
            true => unsafe { ops.load_ptr(row.as_ptr().add(self.start)) },
            false => ops.load_pad(&row[self.start..]).0,
        })
    }

    #[inline(always)]
    pub fn store(self, lanes: Lanes<I>, row: &mut [f32]) {
        let ops = self.isa.f32();
        if self.is_whole(row.len()) {
            // SAFETY: a whole register lies within the row.
            return unsafe { ops.store_ptr(lanes.values, row.as_mut_ptr().add(self.start)) };
        }
        let rest = &mut row[self.start..];
        // SAFETY: the mask holds only the lanes that lie within `rest`.
        unsafe { ops.store_ptr_mask(lanes.values, rest.as_mut_ptr(), ops.first_n_mask(rest.len())) }
    }
}

/// A register of numbers, with operators so that kernels read like their equations.
#[derive(Clone, Copy)]
pub(crate) struct Lanes<I: Isa> {
    isa: I,
    pub(super) values: I::F32,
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
    pub(super) fn constant(self, value: f32) -> Self {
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

    #[test]
    fn activations_match_their_definitions() {
        let inputs: Vec<f32> = (-1001..=1001).map(|step| step as f32 / 50.0).collect();
        let (mut tanh, mut sigmoid) = (inputs.clone(), inputs.clone());
        for_chunks!(chunk in GenericIsa::new(), inputs.len(), {
            chunk.store(chunk.load(&inputs).tanh(), &mut tanh);
            chunk.store(chunk.load(&inputs).sigmoid(), &mut sigmoid);
        });
        for (at, x) in inputs.iter().enumerate() {
            assert!((tanh[at] - x.tanh()).abs() < 1e-4, "tanh({x})");
            assert!((sigmoid[at] - 1.0 / (1.0 + (-x).exp())).abs() < 1e-4, "sigmoid({x})");
        }
    }
}
