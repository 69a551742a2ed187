//! What speaks for a pair of sentences, and how far to believe it.

/// Up to about this much, in natural logarithms, the evidence of words is taken at face value.
const FACE_VALUE: f32 = 8.0;

/// Log likelihood ratios of a translation against an unrelated sentence.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Evidence {
    pub words: f32,
    /// The part of `words` that tokens gain by their partners.
    pub found: f32,
    pub length: f32,
    pub constants: f32,
    /// How far the words are believed, up to 1. They are not independent, so the error of a sum
    /// over them grows with the root of its size.
    pub temper: f32,
}

impl Evidence {
    /// For each side, `found` is what its tokens gain by their partners, and `missed` what they
    /// would score with none.
    pub fn new(found: [f32; 2], missed: [f32; 2], length: f32, constants: [f32; 2]) -> Self {
        // Both sides tell of the same links.
        let (found, missed) = (found[0].midpoint(found[1]), missed[0].midpoint(missed[1]));
        Evidence {
            words: found + missed,
            found,
            length,
            constants: constants[0] + constants[1],
            temper: 1.0 / (1.0 + (found - missed) / FACE_VALUE).sqrt(),
        }
    }

    /// The log odds of a translation while learning, where `prior` is that of any pair. Lengths and
    /// constants partly repeat what the words say, so they count at a discount.
    pub fn hopeful_log_odds(&self, prior: f64) -> f64 {
        let words = f64::from(self.temper) * (f64::from(self.words) + prior);
        words + f64::from(0.5 * self.length + 0.4 * self.constants)
    }
}
