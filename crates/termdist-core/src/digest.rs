//! A hash that is the same in every run, where results depend on it.

pub(crate) fn of_text(text: &str) -> u64 {
    let word = |bytes: &[u8]| bytes.iter().fold(0, |word, byte| word << 8 | u64::from(*byte));
    text.as_bytes().chunks(8).map(word).fold(text.len() as u64, mix)
}

/// The finaliser of SplitMix64, on two numbers whose order counts.
#[inline]
pub(crate) fn mix(first: u64, second: u64) -> u64 {
    let sum = first.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(second);
    let sum = (sum ^ sum >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let sum = (sum ^ sum >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    sum ^ sum >> 31
}
