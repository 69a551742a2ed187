//! The kinds of step that an alignment takes, and how common each is.

use crate::learned::model::length::MAX_RUN;

/// The numbers of source and target sentences that a bead may have.
#[rustfmt::skip]
pub(super) const SHAPES: [[usize; 2]; 19] = [
    [1, 1], [1, 2], [2, 1], [2, 2], [1, 3], [3, 1], [2, 3], [3, 2], [1, 4], [4, 1],
    [3, 3], [2, 4], [4, 2], [1, 5], [5, 1], [3, 4], [4, 3], [1, 6], [6, 1],
];
/// A gap leaves up to this many sentences of one side unpaired.
pub(super) const GAPS: usize = MAX_RUN;
/// The kinds of step: beads, source gaps, target gaps, and leaving the band.
pub(super) const STEPS: usize = SHAPES.len() + 2 * GAPS + 1;
pub(super) const LEAVE: usize = STEPS - 1;
/// How many steps the usual shares of their kinds are worth.
const IMAGINED: f64 = 10.0;

/// The chance of each kind of step.
#[derive(Clone, Debug)]
pub(super) struct Priors(pub [f64; STEPS]);

impl Priors {
    /// Estimates them from expected counts, and from what is usual in books.
    pub fn new(counts: &[f64; STEPS]) -> Self {
        let usual = |step: usize| match SHAPES.get(step) {
            Some([1, 1]) => 1.0,
            Some([down, across]) => 0.1 * 0.25_f64.powi((down + across - 3) as i32),
            None if step == LEAVE => 0.003,
            None => 0.015 * 0.3_f64.powi(((step - SHAPES.len()) % GAPS) as i32),
        };
        let counts: [f64; STEPS] = std::array::from_fn(|it| counts[it] + IMAGINED * usual(it));
        let total: f64 = counts.iter().sum();
        Priors(counts.map(|count| count / total))
    }

    pub fn usual() -> Self {
        Self::new(&[0.0; STEPS])
    }

    /// The chance of leaving the order after any one step.
    pub fn leaving(&self) -> f64 {
        self.0[LEAVE]
    }
}
