//! Strings that the search cannot tell apart, which share their results.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use pstring_core::{Rules, Sequence};

use crate::Cancelled;

/// Shorter strings are searched in about the time that it takes to remember a result.
const SHORTEST: usize = 12;
/// The most results that are remembered, in some 200 MB.
const MOST_RESULTS: usize = 1 << 22;

/// Which result of a pair.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Stage {
    FirstSeed,
    Search,
}

/// A normalised distance, and whether it is proved.
type Found = (f64, bool);

pub(super) struct Copies {
    /// For each string, the first that is like it.
    originals: Vec<usize>,
    /// For each original, whether its results are worth remembering.
    is_shared: Vec<bool>,
    results: Mutex<HashMap<(Stage, [usize; 2]), Found>>,
}

impl Copies {
    /// Where the rules name no symbol, a renamed copy is as good as an equal one.
    pub fn new(sequences: &[Sequence], rules: &Rules) -> Self {
        let (mut firsts, mut is_shared) = (HashMap::new(), vec![false; sequences.len()]);
        let mut originals = Vec::with_capacity(sequences.len());
        for (item, string) in sequences.iter().enumerate() {
            let names = (!rules.is_plain()).then(|| string.alphabet());
            let original = *firsts.entry((string.numbers(), names)).or_insert(item);
            is_shared[original] = original != item && string.len() >= SHORTEST;
            originals.push(original);
        }
        Self { originals, is_shared, results: Mutex::default() }
    }

    pub fn original(&self, item: usize) -> usize {
        self.originals[item]
    }

    /// A result for a left and a right string, which is computed once for all their copies.
    pub fn once(
        &self,
        stage: Stage,
        pair: [usize; 2],
        compute: impl FnOnce() -> Result<Found, Cancelled>,
    ) -> Result<Found, Cancelled> {
        let originals = pair.map(|item| self.originals[item]);
        if !originals.iter().any(|original| self.is_shared[*original]) {
            return compute();
        }
        let results = || self.results.lock().unwrap_or_else(PoisonError::into_inner);
        let known = results().get(&(stage, originals)).copied();
        let found = known.map_or_else(compute, Ok)?;
        if known.is_none() && results().len() < MOST_RESULTS {
            results().insert((stage, originals), found);
        }
        Ok(found)
    }
}
