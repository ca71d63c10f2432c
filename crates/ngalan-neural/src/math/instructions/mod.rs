//! The processor's vector instructions, chosen once at run time.
//!
//! `rten-simd` gives the portable operations. This adds the one that it lacks, the product of
//! bytes, and a choice that `NGALAN_INSTRUCTIONS` can hold down.

use std::sync::LazyLock;

use rten_simd::isa::GenericIsa;
use rten_simd::ops::BitOps;
use rten_simd::{Isa, Simd};

/// A register of 32-bit integers, or of four bytes in each one's place.
pub(super) type Words<I> = <<I as Instructions>::Isa as Isa>::I32;

/// A set of instructions. That a value exists shows that this processor has them.
pub(crate) trait Instructions: Copy {
    type Isa: Isa;

    /// The rows of a product's tile. Each takes three registers, and four more must be left.
    const TILE_ROWS: usize = 4;

    /// Whether [`add_byte_products`](Self::add_byte_products) reads `inputs` as unsigned.
    const UNSIGNED_INPUTS: bool = false;

    fn isa(self) -> Self::Isa;

    /// Adds to each lane of `sums` the dot product of that lane's four bytes. Weights are signed,
    /// and within ±63.
    #[inline(always)]
    fn add_byte_products(
        self,
        sums: Words<Self>,
        inputs: Words<Self>,
        weights: Words<Self>,
    ) -> Words<Self> {
        let mut sums = sums.to_array();
        for (lane, pair) in inputs.to_array().into_iter().zip(weights.to_array()).enumerate() {
            let [a, b] = <[i32; 2]>::from(pair).map(i32::to_le_bytes);
            sums[lane] +=
                (0..4).map(|k| i32::from(a[k] as i8) * i32::from(b[k] as i8)).sum::<i32>();
        }
        self.isa().i32().load(sums.as_ref())
    }
}

/// Code that is compiled once for each set of instructions.
pub(crate) trait Kernel: Sized {
    type Output;

    /// Only what is inlined into it gets the instructions, so mark it `#[inline(always)]`.
    fn run<I: Instructions>(self, instructions: I) -> Self::Output;

    /// Runs it with the chosen instructions.
    #[inline(always)]
    fn dispatch(self) -> Self::Output {
        CHOSEN.run(self)
    }
}

/// Whether the chosen instructions multiply bytes faster than floats.
pub(super) fn bytes_are_faster() -> bool {
    !matches!(*CHOSEN, Choice::Portable)
}

static CHOSEN: LazyLock<Choice> = LazyLock::new(|| {
    let wanted = std::env::var("NGALAN_INSTRUCTIONS").unwrap_or_default();
    let available = Choice::available();
    available.iter().find(|(name, _)| *name == wanted).unwrap_or(&available[0]).1
});

#[derive(Clone, Copy)]
pub(super) enum Choice {
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
    #[cfg(target_arch = "x86_64")]
    AvxVnni(x86::AvxVnni),
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(arm::Neon),
    Portable,
}

impl Choice {
    /// What this processor has, by name, the fastest first.
    pub fn available() -> Vec<(&'static str, Self)> {
        let all = [
            #[cfg(target_arch = "x86_64")]
            ("avx512", x86::Avx512::detect().map(Self::Avx512)),
            #[cfg(target_arch = "x86_64")]
            ("avx-vnni", x86::AvxVnni::detect().map(Self::AvxVnni)),
            #[cfg(target_arch = "x86_64")]
            ("avx2", x86::Avx2::detect().map(Self::Avx2)),
            #[cfg(target_arch = "aarch64")]
            ("neon", arm::Neon::detect().map(Self::Neon)),
            ("portable", Some(Self::Portable)),
        ];
        all.into_iter().filter_map(|(name, choice)| Some((name, choice?))).collect()
    }

    #[inline(always)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(instructions) => instructions.run(kernel),
            #[cfg(target_arch = "x86_64")]
            Self::AvxVnni(instructions) => instructions.run(kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(instructions) => instructions.run(kernel),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(instructions) => instructions.run(kernel),
            Self::Portable => Portable.run(kernel),
        }
    }
}

#[derive(Clone, Copy)]
struct Portable;

impl Portable {
    #[inline(never)]
    fn run<K: Kernel>(self, kernel: K) -> K::Output {
        kernel.run(self)
    }
}

impl Instructions for Portable {
    type Isa = GenericIsa;

    #[inline(always)]
    fn isa(self) -> GenericIsa {
        GenericIsa::new()
    }
}

/// Declares a set of instructions, so that the features that are detected are those that are enabled.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! instructions {
    ($name:ident($isa:ty), $detected:ident, $($feature:tt),+) => {
        #[derive(Clone, Copy)]
        pub struct $name($isa);

        impl $name {
            pub(super) fn detect() -> Option<Self> {
                <$isa>::new().filter(|_| $(std::arch::$detected!($feature))&&+).map(Self)
            }

            #[inline(always)]
            pub(super) fn run<K: super::Kernel>(self, kernel: K) -> K::Output {
                $(#[target_feature(enable = $feature)])+
                #[inline(never)]
                fn run<K: super::Kernel>(instructions: $name, kernel: K) -> K::Output {
                    kernel.run(instructions)
                }
                // SAFETY: `self` can only come from `detect`, which found these features.
                unsafe { run(self, kernel) }
            }
        }
    };
}

// After the macro, which they use.
#[cfg(target_arch = "aarch64")]
mod arm;
#[cfg(target_arch = "x86_64")]
mod x86;
