//! The definitions, written for clarity alone.

use std::collections::BTreeSet;

use fastrand::Rng;
use pstring_core::{Builtin, Rules, Schema, Symbol};

type Pairs = BTreeSet<(Symbol, Symbol)>;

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
        self.cost_of(&schema.pairs().map(|(a, b)| (*a, *b)).collect())
    }

    pub fn minimum(&self) -> f64 {
        let all = schemas(&set(&self.left), &set(&self.right), &self.rules);
        all.iter().map(|pairs| self.cost_of(pairs)).fold(f64::INFINITY, f64::min)
    }

    fn cost_of(&self, pairs: &Pairs) -> f64 {
        let matched = |a, b| pairs.contains(&(a, b)) || self.rules.holds(&a, &b);
        cost(self.metric, &self.left, &self.right, matched)
    }
}

pub fn set(string: &[Symbol]) -> Vec<Symbol> {
    BTreeSet::from_iter(string.iter().copied()).into_iter().collect()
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

/// Every valid schema, as its matching pairs.
pub fn schemas(left: &[Symbol], right: &[Symbol], rules: &Rules) -> Vec<Pairs> {
    let Some((&first, rest)) = left.split_first() else { return vec![Pairs::new()] };
    let mut all = schemas(rest, right, rules);
    for (mut lefts, other_lefts) in splits(rest) {
        lefts.push(first);
        for (rights, other_rights) in splits(right) {
            let block: Pairs =
                lefts.iter().flat_map(|&a| rights.iter().map(move |&b| (a, b))).collect();
            if lefts.len() <= rules.pi().0
                && (1..=rules.pi().1).contains(&rights.len())
                && block.iter().all(|(a, b)| rules.allows(a, b))
            {
                all.extend(
                    schemas(&other_lefts, &other_rights, rules).iter().map(|it| it | &block),
                );
            }
        }
    }
    all
}

fn splits(symbols: &[Symbol]) -> impl Iterator<Item = (Vec<Symbol>, Vec<Symbol>)> {
    (0..1 << symbols.len()).map(|chosen: u32| {
        let part = |wanted| {
            let indexed = symbols.iter().enumerate();
            indexed.filter(|(index, _)| chosen >> index & 1 == wanted).map(|it| *it.1).collect()
        };
        (part(1), part(0))
    })
}

pub fn cost(
    metric: Builtin,
    left: &[Symbol],
    right: &[Symbol],
    matched: impl Fn(Symbol, Symbol) -> bool,
) -> f64 {
    let substitution = match metric {
        Builtin::Edit => 1,
        Builtin::Lcs => 2,
        Builtin::Hamming => {
            return left.iter().zip(right).filter(|(a, b)| !matched(**a, **b)).count() as f64;
        }
        Builtin::Jaccard => return jaccard(&set(left), &set(right), matched),
    };
    let mut above: Vec<usize> = (0..=right.len()).collect();
    for &a in left {
        let mut row = vec![above[0] + 1];
        for (j, &b) in right.iter().enumerate() {
            let paired = above[j] + if matched(a, b) { 0 } else { substitution };
            row.push(paired.min(above[j + 1] + 1).min(row[j] + 1));
        }
        above = row;
    }
    above[right.len()] as f64
}

fn jaccard(left: &[Symbol], right: &[Symbol], matched: impl Fn(Symbol, Symbol) -> bool) -> f64 {
    let partners = |&a: &Symbol| right.iter().filter(|&&b| matched(a, b)).count();
    let pairs: usize = left.iter().map(partners).sum();
    let alone = left.iter().filter(|a| partners(a) == 0).count()
        + right.iter().filter(|&&b| !left.iter().any(|&a| matched(a, b))).count();
    if alone == 0 { 0.0 } else { alone as f64 / (alone + pairs) as f64 }
}
