use crate::math::vectorized;

/// A dropout mask. It is a hash of each position, so the backward pass recomputes it for free.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Dropout {
    pub rate: f32,
    pub seed: u32,
}

impl Dropout {
    /// Zeroes the masked values and scales up the rest. The same call serves for their gradients.
    pub fn apply(self, values: &mut [f32]) {
        if self.rate == 0.0 {
            return;
        }
        let (dropped_below, scale) =
            ((self.rate * u32::MAX as f32) as u32, 1.0 / (1.0 - self.rate));
        vectorized(
            #[inline(always)]
            || {
                for (position, value) in values.iter_mut().enumerate() {
                    let hash = (position as u32).wrapping_add(self.seed).wrapping_mul(0x9E37_79B1);
                    let hash = (hash ^ hash >> 15).wrapping_mul(0x85EB_CA6B);
                    let hash = (hash ^ hash >> 13).wrapping_mul(0xC2B2_AE35);
                    *value *= if hash < dropped_below { 0.0 } else { scale };
                }
            },
        );
    }
}
