//! A hash of every window that renaming does not change: Karp-Rabin over the `prev` encoding.

use super::Source;
use super::encoding::{Code, distance, is_constant, within};
use crate::code::TokenKind;

const PRIME: u64 = (1 << 61) - 1;
const BASE: u64 = 0x0d6e_8feb_8666_59fd;

fn reduce(value: u128) -> u64 {
    let folded = (value as u64 & PRIME) + (value >> 61) as u64;
    let folded = (folded & PRIME) + (folded >> 61);
    if folded >= PRIME { folded - PRIME } else { folded }
}

fn product(a: u64, b: u64) -> u128 {
    u128::from(a) * u128::from(b)
}

/// Hashes the windows of one length.
pub struct Hasher {
    /// For each offset in a window, minus the weight of a code there.
    removal: Vec<u64>,
}

impl Hasher {
    pub fn new(length: usize) -> Self {
        let powers = std::iter::successors(Some(1), |power| Some(reduce(product(*power, BASE))));
        let mut removal: Vec<u64> = powers.take(length).map(|power| PRIME - power).collect();
        removal.reverse();
        Self { removal }
    }

    /// The hash of the window that starts at each token.
    pub fn hashes(&self, codes: &[Code]) -> Vec<u64> {
        let length = self.removal.len();
        let mut hashes = Vec::with_capacity((codes.len() + 1).saturating_sub(length));
        // The distance to each token's next occurrence, where a window holds both.
        let mut next = vec![0; codes.len()];
        let mut hash = 0;
        for (at, &code) in codes.iter().enumerate() {
            let code = within(code, length - 1);
            if let Some(back) = distance(code) {
                next[at - back] = code;
            }
            hash = reduce(product(hash, BASE) + u128::from(code));
            let Some(first) = (at + 1).checked_sub(length) else { continue };
            hashes.push(hash);
            // A constant takes its own code out of the window. A parameter is 0 by now, but the
            // distance of its next occurrence becomes 0 too.
            let leaving = if is_constant(codes[first]) { codes[first] } else { next[first] };
            let weight = self.removal[next[first] as usize];
            hash = reduce(u128::from(hash) + product(leaving.into(), weight));
        }
        hashes
    }

    /// Makes the hash of each *table* depend on its literals too. That is a window with over twice
    /// as many literals as words: any two such lists would match under some renaming.
    pub fn pin_tables(&self, source: &Source, hashes: &mut [u64]) {
        let length = self.removal.len();
        let weight = |kind| match kind {
            TokenKind::Literal => 1,
            TokenKind::Name | TokenKind::Keyword => -2,
            TokenKind::Punctuation => 0,
        };
        let fingerprint = |kind, text: &str| match kind {
            TokenKind::Literal => {
                text.bytes().fold(0, |hash, byte| reduce(product(hash + u64::from(byte), BASE)))
            }
            _ => 0,
        };
        let mut entering = source.tokens(0..source.len());
        let (mut excess, mut literals) = (0_isize, 0_u64);
        for token in entering.by_ref().take(length - 1) {
            excess += weight(token.kind);
            literals = literals.wrapping_add(fingerprint(token.kind, token.text));
        }
        for ((hash, last), first) in
            hashes.iter_mut().zip(entering).zip(source.tokens(0..source.len()))
        {
            excess += weight(last.kind);
            literals = literals.wrapping_add(fingerprint(last.kind, last.text));
            if excess > 0 {
                *hash ^= literals;
            }
            excess -= weight(first.kind);
            literals = literals.wrapping_sub(fingerprint(first.kind, first.text));
        }
    }
}
