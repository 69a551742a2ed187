//! The definitions of Cauteruccio et al. (2020), one function each, to be read beside the paper.
//!
//! They try every schema, so they suit alphabets of up to about six symbols. The rest of the crate
//! is tested against them.
//!
//! ```
//! use pstring_core::{Rules, definitions};
//!
//! // Example 2 of section III.
//! let rules = Rules::new(2, 2).forbid(b'K', b'a').forbid(b'Z', b'0').forbid(b'g', b'1');
//! assert_eq!(definitions::mped(b"KggZ333Z", b"101xxxaa", &rules), 1.0);
//! ```

use std::collections::BTreeSet;

use crate::{Block, Builtin, Rules, Schema};

/// Section III: every ⟨π₁, π₂, χ⟩-constrained matching schema of two alphabets. Blocks are
/// disjoint, have 1 to π symbols a side, and hold no pair of χ.
pub fn schemas<T: Ord + Clone>(left: &[T], right: &[T], rules: &Rules<T>) -> Vec<Schema<T>> {
    let Some((first, rest)) = left.split_first() else { return vec![Schema::default()] };
    let (pi1, pi2) = rules.pi();
    let mut all = schemas(rest, right, rules);
    for (mut left, other_lefts) in splits(rest).filter(|(chosen, _)| chosen.len() < pi1) {
        left.insert(0, first.clone());
        for (right, other_rights) in splits(right).filter(|it| (1..=pi2).contains(&it.0.len())) {
            if left.iter().all(|a| right.iter().all(|b| rules.allows(a, b))) {
                let block = [Block { left: left.clone(), right }];
                let extend = |it: Schema<T>| Schema::from_valid([&block, it.blocks()].concat());
                all.extend(schemas(&other_lefts, &other_rights, rules).into_iter().map(extend));
            }
        }
    }
    all
}

/// Section III: the generalised metric function f<sup>M</sup>, which asks the schema wherever the
/// metric would ask whether two symbols are equal. Known matches hold besides.
pub fn generalized_metric<T: Ord + Clone>(
    metric: Builtin,
    [left, right]: [&[T]; 2],
    schema: &Schema<T>,
    rules: &Rules<T>,
) -> f64 {
    let pairs: BTreeSet<_> = schema.pairs().collect();
    cost(metric, left, right, |a, b| pairs.contains(&(a, b)) || rules.holds(a, b))
}

/// Equation 1: the generalised distance F, the least f<sup>M</sup> of any schema.
pub fn generalized_distance<T: Ord + Clone>(
    metric: Builtin,
    left: &[T],
    right: &[T],
    rules: &Rules<T>,
) -> f64 {
    let all = schemas(&alphabet(left), &alphabet(right), rules);
    least(all.iter().map(|schema| generalized_metric(metric, [left, right], schema, rules)))
}

/// Equation 5: the multi-parameterised Jaccard distance, MPJD.
pub fn mpjd<T: Ord + Clone>(left: &[T], right: &[T], rules: &Rules<T>) -> f64 {
    generalized_distance(Builtin::Jaccard, left, right, rules)
}

/// Section V-A: the multi-parameterised edit distance, MPED.
pub fn mped<T: Ord + Clone>(left: &[T], right: &[T], rules: &Rules<T>) -> f64 {
    generalized_distance(Builtin::Edit, left, right, rules)
}

/// Equation 6: the least mean cost, under one schema, of the strings that share an index.
pub fn in_order<T: Ord + Clone>(metric: Builtin, sides: [&[Vec<T>]; 2], rules: &Rules<T>) -> f64 {
    least(common_schemas(sides, rules).iter().map(|schema| {
        let cost = |(a, b): (&Vec<T>, &Vec<T>)| generalized_metric(metric, [a, b], schema, rules);
        sides[0].iter().zip(sides[1]).map(cost).sum::<f64>() / sides[0].len() as f64
    }))
}

/// Equation 7: the same for the minimum-weight bipartite matching of the strings.
pub fn unordered<T: Ord + Clone>(metric: Builtin, sides: [&[Vec<T>]; 2], rules: &Rules<T>) -> f64 {
    let [lefts, rights] = sides.map(|side| Vec::from_iter(side.iter().map(Vec::as_slice)));
    least(common_schemas(sides, rules).iter().map(|schema| {
        let cost = |a, b| generalized_metric(metric, [a, b], schema, rules);
        cheapest_matching(&lefts, &rights, &cost) / lefts.len().min(rights.len()) as f64
    }))
}

/// One of the four metrics, with `matched` in place of equality.
pub fn cost<T: Ord + Clone>(
    metric: Builtin,
    left: &[T],
    right: &[T],
    matched: impl Fn(&T, &T) -> bool,
) -> f64 {
    match metric {
        Builtin::Edit => edits(left, right, 1, matched) as f64,
        Builtin::Lcs => edits(left, right, 2, matched) as f64,
        Builtin::Hamming if left.len() != right.len() => f64::INFINITY,
        Builtin::Hamming => left.iter().zip(right).filter(|(a, b)| !matched(a, b)).count() as f64,
        Builtin::Jaccard => jaccard(&alphabet(left), &alphabet(right), matched),
    }
}

/// Section V-A: the fewest columns without a match in any alignment. A `substitution` that costs 2
/// leaves insertions and deletions alone.
pub fn edits<T>(
    left: &[T],
    right: &[T],
    substitution: usize,
    matched: impl Fn(&T, &T) -> bool,
) -> usize {
    let mut above: Vec<usize> = (0..=right.len()).collect();
    for a in left {
        let mut row = vec![above[0] + 1];
        for (j, b) in right.iter().enumerate() {
            let paired = above[j] + if matched(a, b) { 0 } else { substitution };
            row.push(paired.min(above[j + 1] + 1).min(row[j] + 1));
        }
        above = row;
    }
    above[right.len()]
}

/// Equation 3 under a schema (section IV-A). The intersection is the matching pairs of two sets,
/// and the union is those and the tokens that match nothing.
pub fn jaccard<T>(left: &[T], right: &[T], matched: impl Fn(&T, &T) -> bool) -> f64 {
    let partners = |a: &T| right.iter().filter(|b| matched(a, b)).count();
    let intersection: usize = left.iter().map(partners).sum();
    let alone = left.iter().filter(|a| partners(a) == 0).count()
        + right.iter().filter(|b| !left.iter().any(|a| matched(a, b))).count();
    if alone == 0 { 0.0 } else { alone as f64 / (intersection + alone) as f64 }
}

/// Section III: Π, the distinct symbols of a string, in ascending order.
pub fn alphabet<T: Ord + Clone>(string: &[T]) -> Vec<T> {
    BTreeSet::from_iter(string).into_iter().cloned().collect()
}

fn common_schemas<T: Ord + Clone>(sides: [&[Vec<T>]; 2], rules: &Rules<T>) -> Vec<Schema<T>> {
    let [left, right] = sides.map(|strings| alphabet(&strings.concat()));
    schemas(&left, &right, rules)
}

/// The least total of a matching that covers the smaller side.
fn cheapest_matching<S: Copy>(lefts: &[S], rights: &[S], cost: &impl Fn(S, S) -> f64) -> f64 {
    let Some((&first, rest)) = lefts.split_first() else { return 0.0 };
    let paired = (0..rights.len()).map(|at| {
        let others = [&rights[..at], &rights[at + 1..]].concat();
        cost(first, rights[at]) + cheapest_matching(rest, &others, cost)
    });
    least(paired.chain((lefts.len() > rights.len()).then(|| cheapest_matching(rest, rights, cost))))
}

/// Every way to choose some of the symbols, with those that remain.
fn splits<T: Clone>(symbols: &[T]) -> impl Iterator<Item = (Vec<T>, Vec<T>)> {
    symbols
        .iter()
        .fold(vec![(Vec::new(), Vec::new())], |ways, symbol| {
            let with = |some: &[T]| [some, std::slice::from_ref(symbol)].concat();
            let both = |(a, b): (Vec<T>, Vec<T>)| [(with(&a), b.clone()), (a, with(&b))];
            ways.into_iter().flat_map(both).collect()
        })
        .into_iter()
}

fn least(costs: impl Iterator<Item = f64>) -> f64 {
    costs.fold(f64::INFINITY, f64::min)
}
