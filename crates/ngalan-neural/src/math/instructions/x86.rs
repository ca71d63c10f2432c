//! The instructions of x86-64.

use std::arch::x86_64::*;

use rten_simd::isa::{Avx2Isa, Avx512Isa};

use super::Instructions;

type Wide = super::Words<Avx512>;
type Narrow = super::Words<Avx2>;

instructions!(
    Avx512(Avx512Isa),
    is_x86_feature_detected,
    "avx512f",
    "avx512vl",
    "avx512bw",
    "avx512dq",
    "avx512vnni"
);
instructions!(AvxVnni(Avx2Isa), is_x86_feature_detected, "avx2", "fma", "avxvnni");
instructions!(Avx2(Avx2Isa), is_x86_feature_detected, "avx2", "fma");

impl Instructions for Avx512 {
    type Isa = Avx512Isa;
    const TILE_ROWS: usize = 8;
    const UNSIGNED_INPUTS: bool = true;

    #[inline(always)]
    fn isa(self) -> Avx512Isa {
        self.0
    }

    #[inline(always)]
    fn add_byte_products(self, sums: Wide, inputs: Wide, weights: Wide) -> Wide {
        // SAFETY: `self` shows that the processor has AVX-512 VNNI.
        unsafe { _mm512_dpbusd_epi32(sums.0, inputs.0, weights.0) }.into()
    }
}

impl Instructions for AvxVnni {
    type Isa = Avx2Isa;
    const UNSIGNED_INPUTS: bool = true;

    #[inline(always)]
    fn isa(self) -> Avx2Isa {
        self.0
    }

    #[inline(always)]
    fn add_byte_products(self, sums: Narrow, inputs: Narrow, weights: Narrow) -> Narrow {
        // SAFETY: `self` shows that the processor has AVX-VNNI.
        unsafe { _mm256_dpbusd_avx_epi32(sums.0, inputs.0, weights.0) }.into()
    }
}

impl Instructions for Avx2 {
    type Isa = Avx2Isa;
    /// One fewer than would fit, since the product of bytes takes two more registers.
    const TILE_ROWS: usize = 3;
    const UNSIGNED_INPUTS: bool = true;

    #[inline(always)]
    fn isa(self) -> Avx2Isa {
        self.0
    }

    #[inline(always)]
    fn add_byte_products(self, sums: Narrow, inputs: Narrow, weights: Narrow) -> Narrow {
        // SAFETY: `self` shows that the processor has AVX2.
        unsafe {
            let pairs = _mm256_maddubs_epi16(inputs.0, weights.0);
            _mm256_add_epi32(sums.0, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1))).into()
        }
    }
}
