//! Random cases, and their answers by the definitions.

use fastrand::Rng;
use pstring_core::{Builtin, Rules, Schema, Symbol, definitions};

/// Two strings and how to compare them.
#[derive(Clone, Debug)]
pub struct Case {
    pub metric: Builtin,
    pub left: Vec<Symbol>,
    pub right: Vec<Symbol>,
    pub rules: Rules,
}

impl Case {
    /// Unrelated strings under random rules.
    pub fn random(metric: Builtin, longest: usize, symbols: Symbol, rng: &mut Rng) -> Self {
        let (n, m) = (rng.usize(..=longest), rng.usize(..=longest));
        let [left, right] = [n, if metric == Builtin::Hamming { n } else { m }].map(|length| {
            let symbols = rng.u32(symbols / 2..=symbols);
            (0..length).map(|_| rng.u32(..symbols)).collect()
        });
        Self { metric, left, right, rules: rules(rng, symbols) }
    }

    /// A case with few enough schemas for [`Self::minimum`].
    pub fn small(metric: Builtin, rng: &mut Rng) -> Self {
        let (longest, symbols) = [(7, 4), (14, 4), (14, 5), (45, 4), (80, 3)][rng.usize(..5)];
        Self::random(metric, longest, symbols, rng)
    }

    pub fn cost(&self, schema: &Schema) -> f64 {
        definitions::generalized_metric(self.metric, [&self.left, &self.right], schema, &self.rules)
    }

    pub fn minimum(&self) -> f64 {
        definitions::generalized_distance(self.metric, &self.left, &self.right, &self.rules)
    }
}

/// Rules of every kind over the first `symbols` symbols. Half of them have no limit but pi.
fn rules(rng: &mut Rng, symbols: Symbol) -> Rules {
    let mut pi = || [0, 1, 1, 1, 1, 2, 2, 2, 3, 9][rng.usize(..10)];
    let mut rules = Rules::new(pi(), pi());
    for _ in 0..rng.usize(..6) * usize::from(rng.bool()) {
        let (a, b) = (rng.u32(..symbols), rng.u32(..symbols));
        rules = match rng.u32(..7) {
            0..3 => rules.forbid(a, b),
            3..5 => rules.know(a, b),
            5 => rules.constant(a),
            _ => rules.with_identity(true),
        };
    }
    rules
}
