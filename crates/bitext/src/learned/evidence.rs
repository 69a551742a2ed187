//! What speaks for a pair of sentences, and how far to believe it.

/// Up to about this much, in natural logarithms, the evidence of words is taken at face value.
const FACE_VALUE: f32 = 8.0;
/// Lengths and constants partly repeat what the words say, so they count at a discount.
const DISCOUNT: f32 = 0.7;

/// Log likelihood ratios of a translation against an unrelated sentence.
#[derive(Clone, Copy, Debug)]
pub(super) struct Evidence {
    words: f32,
    length: f32,
    constants: f32,
    temper: f32,
}

impl Evidence {
    /// For each side, `found` is what its tokens gain by their partners, and `missed` what they
    /// would score with none.
    pub fn new(found: [f32; 2], missed: [f32; 2], length: f32, constants: [f32; 2]) -> Self {
        // Both sides tell of the same links.
        let (found, missed) = (found[0].midpoint(found[1]), missed[0].midpoint(missed[1]));
        Evidence {
            words: found + missed,
            length,
            constants: constants[0] + constants[1],
            temper: 1.0 / (1.0 + (found - missed) / FACE_VALUE).sqrt(),
        }
    }

    /// How far the words are believed, up to 1. They are not independent, so the error of a sum
    /// over them grows with the root of its size.
    pub fn temper(&self) -> f64 {
        self.temper.into()
    }

    /// The log odds of a translation by words and length, where `prior` is that of any pair.
    pub fn log_odds(&self, prior: f64) -> f64 {
        self.temper() * (f64::from(self.words) + prior) + f64::from(DISCOUNT * self.length)
    }

    /// What the numbers and names add to the log odds: a little if all have partners.
    pub fn constants(&self) -> f64 {
        f64::from(1.0 + DISCOUNT * self.constants)
    }
}
