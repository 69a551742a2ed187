//! The order of the index, in which neighbours are alike: a Z-order on the weightiest nodes and on
//! the leading binary digits of numbers.

use hashbrown::HashMap;

use super::Collection;
use crate::forest::{Cell, Forest, Measure, NONE, Role};

const KEY_BITS: usize = u128::BITS as usize;
/// At most this many numeric fields take part, with this many digits each.
const MOST_AXES: usize = 32;
const DIGITS: usize = 24;
/// How common a node is, is judged on about this many records.
const SAMPLED: usize = 20_000;

pub(super) struct SortKey {
    /// For each node, the share of the records that hold it.
    pub shares: Vec<f32>,
    /// For each node, the bit that says whether a record holds it, and its axis or [`NONE`].
    of_node: Vec<(u128, u32)>,
    /// The weight of the node of each bit, or 0 if the bit is a digit.
    pub bit_weights: [f64; KEY_BITS],
    pub axes: Vec<Axis>,
}

/// A numeric field outside any list's items.
pub(super) struct Axis {
    pub weight: f64,
    pub span: f64,
    node: u32,
    median: f64,
    /// The bit of each digit, from the most significant.
    digits: Vec<u128>,
}

enum Feature {
    Node(usize),
    Digit { axis: usize },
}

impl SortKey {
    pub fn new(collection: &Collection) -> SortKey {
        let (shares, mut axes) = sample(collection);
        let worth = |axis: &Axis| axis.weight * f64::from(shares[axis.node as usize]);
        axes.sort_by(|a, b| worth(b).total_cmp(&worth(a)).then(a.node.cmp(&b.node)));
        axes.truncate(MOST_AXES);

        // A feature is worth its weight, as far as it divides the records.
        let mut features: Vec<(f64, Feature)> = Vec::new();
        for (node, share) in
            shares.iter().enumerate().filter(|(_, share)| 0.0 < **share && **share < 1.0)
        {
            let weight = collection.weights.of(node as u32);
            features.push((weight * f64::from(share.min(1.0 - share)), Feature::Node(node)));
        }
        for (axis, worth) in axes.iter().map(worth).enumerate() {
            features.extend(
                (1..=DIGITS).map(|digit| (worth / f64::from(1 << digit), Feature::Digit { axis })),
            );
        }
        features.sort_by(|a, b| b.0.total_cmp(&a.0));

        let (mut of_node, mut bit_weights) = (vec![(0, NONE); shares.len()], [0.0; KEY_BITS]);
        (0..).zip(&axes).for_each(|(at, axis)| of_node[axis.node as usize].1 = at);
        for (bit, (_, feature)) in (0..KEY_BITS).rev().zip(features) {
            match feature {
                Feature::Node(node) => {
                    (of_node[node].0, bit_weights[bit]) =
                        (1 << bit, collection.weights.of(node as u32))
                }
                Feature::Digit { axis } => axes[axis].digits.push(1 << bit),
            }
        }
        SortKey { shares, of_node, bit_weights, axes }
    }

    pub fn of(&self, forest: &Forest, record: usize) -> u128 {
        let mut key = 0;
        forest.visit(forest.record(record), &mut |cell| {
            key |= self.of_node[cell.node as usize].0;
            if let Some((axis, number)) = self.coordinate(forest, cell) {
                key |= self.axes[axis].bits(number);
            }
        });
        key
    }

    /// The axis of a cell that has one, and its number.
    #[inline]
    pub fn coordinate(&self, forest: &Forest, cell: Cell) -> Option<(usize, f64)> {
        let axis = self.of_node[cell.node as usize].1;
        (axis != NONE).then(|| (axis as usize, forest.components.number(cell.value).0))
    }
}

impl Axis {
    fn bits(&self, number: f64) -> u128 {
        let place = 0.5 + 0.5 * (number - self.median) / self.span;
        let digits = (place * 2f64.powi(32)) as u32;
        let bit = |(at, bit): (usize, &u128)| if digits << at >> 31 == 1 { *bit } else { 0 };
        self.digits.iter().enumerate().map(bit).sum()
    }
}

/// The share of the records that hold each node, and the numeric fields.
fn sample(collection: &Collection) -> (Vec<f32>, Vec<Axis>) {
    let forest = &collection.forest;
    let sample = (0..collection.len()).step_by(collection.len() / SAMPLED + 1);
    let sampled = sample.len() as f32;
    // For each node, the last record that held it and how many did.
    let mut holders = vec![(usize::MAX, 0u32); forest.nodes.len()];
    let mut numbers: HashMap<u32, (f64, Vec<f64>)> = HashMap::new();
    for record in sample {
        forest.visit(forest.record(record), &mut |cell| {
            let (node, (last, count)) = (forest.node(cell), &mut holders[cell.node as usize]);
            *count += u32::from(std::mem::replace(last, record) != record);
            if let (Role::Component(Measure::Number { span }), false) = (node.role, node.in_item)
                && span > 0.0
            {
                let number = forest.components.number(cell.value).0;
                numbers.entry(cell.node).or_insert((span, Vec::new())).1.push(number);
            }
        });
    }
    let axis = |(node, (span, mut numbers)): (u32, (f64, Vec<f64>))| {
        let middle = numbers.len() / 2;
        let median = *numbers.select_nth_unstable_by(middle, f64::total_cmp).1;
        Axis { weight: collection.weights.of(node), span, node, median, digits: Vec::new() }
    };
    let shares = holders.iter().map(|(_, count)| *count as f32 / sampled.max(1.0));
    (shares.collect(), numbers.into_iter().map(axis).collect())
}
