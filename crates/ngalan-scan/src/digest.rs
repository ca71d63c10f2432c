//! A hash that never changes between versions or machines, since ids and file names are made of it.

/// 64-bit FNV-1a, with a final mix so that every bit depends on the last bytes too.
pub fn digest(bytes: impl AsRef<[u8]>) -> u64 {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    let hash = bytes.as_ref().iter().fold(0xCBF2_9CE4_8422_2325, step);
    let hash = (hash ^ hash >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    hash ^ hash >> 29
}
