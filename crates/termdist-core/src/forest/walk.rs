//! Definition 1: where two records differ.

use std::cmp::{Ordering, Reverse};

use super::{Cell, Forest, Matcher, NONE, Role, UnitWeights, Units};
use crate::{Lists, Metric};

/// Two incompatible subterms in one slot. One is empty if its record has nothing there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Difference<'a> {
    pub left: &'a [Cell],
    pub right: &'a [Cell],
    /// The component's distance, if the two are values of a field that has one.
    pub distance: Option<f64>,
    /// The walker's [`Place`] of the item of a matched list that holds it, or [`NONE`].
    pub place: u32,
}

/// An item of a matched list, with the other record's item that it is paired with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    /// The place that holds the list, or [`NONE`].
    pub outer: u32,
    /// The list's node.
    pub list: u32,
    /// The item's index on the left and on the right.
    pub indices: [Option<usize>; 2],
}

impl Difference<'_> {
    /// Equal for differences that repeat each other, having the same two subterms. Within matched
    /// lists nothing is a repeat, or the distance would depend on how ties between pairings break.
    #[inline(always)]
    pub fn class(&self, forest: &Forest) -> Option<u64> {
        let identity = |subterm: &[Cell]| {
            let cell = subterm.first().filter(|cell| cell.value != NONE)?;
            matches!(forest.node(*cell).role, Role::Constant(_) | Role::Function(_))
                .then_some(u64::from(cell.value))
        };
        if self.place != NONE || forest.metric != Metric::Estruch {
            return None;
        }
        Some(identity(self.left)? << 32 | identity(self.right)?)
    }
}

/// Collects the differences between records.
pub(crate) struct Walker<'a> {
    forest: &'a Forest,
    /// A forest with matched lists always has these.
    units: Option<&'a UnitWeights>,
    pub differences: Vec<Difference<'a>>,
    pub places: Vec<Place>,
    /// If set, the cost of the differences that cannot repeat, which are then not listed.
    pub settled: Option<Units>,
}

impl<'a> Walker<'a> {
    /// A walker that lists every difference.
    #[inline]
    pub fn new(forest: &'a Forest, units: Option<&'a UnitWeights>) -> Self {
        Walker { forest, units, differences: Vec::new(), places: Vec::new(), settled: None }
    }

    /// Makes this a walker that lists only what is needed for the total, if the weights allow that.
    #[inline]
    pub fn totalling(self) -> Self {
        Walker { settled: self.units.map(|_| 0), ..self }
    }

    /// Walks two whole records.
    pub fn between(mut self, left: usize, right: usize) -> Self {
        self.differences.reserve(32);
        self.walk(self.forest.record(left), self.forest.record(right), NONE);
        self
    }

    /// The cost of pairing two items of matched lists.
    pub(super) fn item_cost(
        forest: &'a Forest,
        units: &'a UnitWeights,
        left: &'a [Cell],
        right: &'a [Cell],
    ) -> Units {
        let mut walker = Walker::new(forest, Some(units)).totalling();
        walker.walk(left, right, 0);
        walker.settled.unwrap_or(0)
    }

    #[inline(always)]
    fn found(&mut self, difference: Difference<'a>) {
        match (&mut self.settled, self.units) {
            (Some(settled), Some(units)) if difference.class(self.forest).is_none() => {
                *settled += units.costs(self.forest).cost(&difference);
            }
            _ => self.differences.push(difference),
        }
    }

    /// Both records are in preorder, so this is a merge.
    fn walk(&mut self, mut left: &'a [Cell], mut right: &'a [Cell], place: u32) {
        let forest = self.forest;
        let slot = |cell: Cell| (Reverse(forest.node(cell).depth), forest.node(cell).slot.order);
        loop {
            let first = match (left.first(), right.first()) {
                (None, None) => return,
                (Some(_), None) => Ordering::Less,
                (None, Some(_)) => Ordering::Greater,
                (Some(&a), Some(&b)) if a.node != b.node => slot(a).cmp(&slot(b)),
                (Some(a), Some(b)) => {
                    if a.value != b.value {
                        self.compare_values(&left[..1], &right[..1], place);
                    }
                    (left, right) = (&left[1..], &right[1..]);
                    continue;
                }
            };
            self.found(Difference {
                left: if first.is_le() { forest.split_subterm(&mut left) } else { &[] },
                right: if first.is_ge() { forest.split_subterm(&mut right) } else { &[] },
                distance: None,
                place,
            });
        }
    }

    /// Compares two cells of one node.
    #[inline(always)]
    fn compare_values(&mut self, left: &'a [Cell], right: &'a [Cell], place: u32) {
        let (forest, a, b) = (self.forest, left[0], right[0]);
        match (forest.node(a).role, self.units) {
            (Role::Component(measure), _) => {
                if let Some(distance) =
                    forest.components.distance(measure, a.value, b.value, &forest.symbols)
                {
                    let distance =
                        Some(if forest.metric == Metric::Ramon { 1.0 } else { distance });
                    self.found(Difference { left, right, distance, place });
                }
            }
            (Role::Matched(store), Some(units)) => match &mut self.settled {
                Some(settled) => {
                    *settled += units.matcher(forest, store).list_cost(a.value, b.value)
                }
                None => self.walk_lists(units.matcher(forest, store), [a, b], place),
            },
            _ => {}
        }
    }

    #[inline(never)]
    fn walk_lists(&mut self, matcher: Matcher<'a>, [a, b]: [Cell; 2], outer: u32) {
        let lists = [a, b].map(|cell| matcher.list(cell.value));
        let pairs = matcher.pairs(a.value, b.value);
        let lengths = lists.map(<[u32]>::len);
        let rows = match self.forest.lists {
            Lists::Unordered => unordered_rows(&pairs, lengths),
            _ => aligned_rows(&pairs, lengths),
        };
        for (indices, is_pair) in rows {
            let items = [0, 1].map(|side| indices[side].map(|index| lists[side][index]));
            if is_pair && items[0] == items[1] {
                continue;
            }
            let [left, right] = items.map(|item| item.map_or(&[][..], |item| matcher.item(item)));
            let place = self.places.len() as u32;
            self.places.push(Place { outer, list: a.node, indices });
            match is_pair {
                true => self.walk(left, right, place),
                false => self.found(Difference { left, right, distance: None, place }),
            }
        }
    }
}

/// An item's index on each side, and whether the two are paired.
type Row = ([Option<usize>; 2], bool);

/// In reading order. An item that gives way to another is one difference, which costs what the
/// two would.
fn aligned_rows(pairs: &[(usize, usize)], lengths: [usize; 2]) -> Vec<Row> {
    let (mut rows, mut next) = (Vec::new(), (0, 0));
    for &(i, j) in pairs.iter().chain([&(lengths[0], lengths[1])]) {
        let (mut lefts, mut rights) = (next.0..i, next.1..j);
        for _ in 0..lefts.len().max(rights.len()) {
            rows.push(([lefts.next(), rights.next()], false));
        }
        rows.extend((i < lengths[0]).then_some(([Some(i), Some(j)], true)));
        next = (i + 1, j + 1);
    }
    rows
}

fn unordered_rows(pairs: &[(usize, usize)], lengths: [usize; 2]) -> Vec<Row> {
    let mut is_alone = lengths.map(|length| vec![true; length]);
    pairs.iter().for_each(|&(i, j)| (is_alone[0][i], is_alone[1][j]) = (false, false));
    let alone =
        |side: usize| (0..).zip(&is_alone[side]).filter(|item| *item.1).map(|item| Some(item.0));
    let pairs = pairs.iter().map(|&(i, j)| ([Some(i), Some(j)], true));
    pairs
        .chain(alone(0).map(|i| ([i, None], false)))
        .chain(alone(1).map(|j| ([None, j], false)))
        .collect()
}
