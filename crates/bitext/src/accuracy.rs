use hashbrown::HashSet;

/// How well the pairs that were found agree with the true ones. Repeated pairs count once.
///
/// ```
/// let accuracy = termdist_bitext::Accuracy::new([(1, 1), (2, 3)], [(1, 1)]);
/// assert_eq!((accuracy.precision(), accuracy.recall()), (0.5, 1.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Accuracy {
    /// The number of pairs found.
    pub found: usize,
    /// The number of true pairs.
    pub gold: usize,
    /// The number of true pairs found.
    pub right: usize,
}

impl Accuracy {
    /// Compares two lists of `(source, target)` pairs.
    pub fn new(
        found: impl IntoIterator<Item = (usize, usize)>,
        gold: impl IntoIterator<Item = (usize, usize)>,
    ) -> Self {
        let found: HashSet<_> = found.into_iter().collect();
        let gold: HashSet<_> = gold.into_iter().collect();
        Accuracy { found: found.len(), gold: gold.len(), right: found.intersection(&gold).count() }
    }

    /// The share of the pairs found that are true; 0 if none was found.
    pub fn precision(&self) -> f64 {
        self.right as f64 / self.found.max(1) as f64
    }

    /// The share of the true pairs that were found; 0 if there is none.
    pub fn recall(&self) -> f64 {
        self.right as f64 / self.gold.max(1) as f64
    }

    /// The harmonic mean of precision and recall.
    pub fn f1(&self) -> f64 {
        2.0 * self.right as f64 / (self.found + self.gold).max(1) as f64
    }
}
