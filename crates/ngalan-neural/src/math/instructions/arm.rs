//! The instructions of 64-bit ARM.

use std::arch::aarch64::int32x4_t as Words;

use rten_simd::isa::ArmNeonIsa;

use super::Instructions;

instructions!(Neon(ArmNeonIsa), is_aarch64_feature_detected, "dotprod");

impl Instructions for Neon {
    type Isa = ArmNeonIsa;
    const TILE_ROWS: usize = 8;

    #[inline(always)]
    fn isa(self) -> ArmNeonIsa {
        self.0
    }

    #[inline(always)]
    fn add_byte_products(self, sums: Words, inputs: Words, weights: Words) -> Words {
        // SAFETY: `self` shows that the processor has the instruction.
        unsafe { sdot(sums, inputs, weights) }
    }
}

/// The intrinsic for this is not yet stable.
#[inline]
#[target_feature(enable = "dotprod")]
fn sdot(mut sums: Words, a: Words, b: Words) -> Words {
    // SAFETY: it reads and writes only the registers that it is given.
    unsafe {
        std::arch::asm!(
            "sdot {0:v}.4s, {1:v}.16b, {2:v}.16b",
            inout(vreg) sums, in(vreg) a, in(vreg) b,
            options(pure, nomem, nostack),
        );
    }
    sums
}
