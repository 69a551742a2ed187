//! A bounding volume hierarchy over the index's tiles, which rules out many of them at once.

use std::ops::Range;

use super::Collection;
use super::columns::TILE;
use super::sort_key::SortKey;

/// What the records of a run of tiles have in common.
pub(super) struct Group {
    pub tiles: Range<usize>,
    /// The two halves, unless it is one tile.
    pub halves: Option<Box<[Group; 2]>>,
    pub first_key: u128,
    pub earliest_record: u32,
    /// 0 unless distances have a divisor.
    pub greatest_divisor: f64,
    /// The bits of the sort key that all the records have, and that any has.
    all: u128,
    any: u128,
    /// For each axis.
    extents: Vec<Extent>,
}

#[derive(Clone, Copy)]
struct Extent {
    least: f64,
    greatest: f64,
    holders: usize,
}

/// A record's sort key, and its number on each axis that it has.
pub(super) struct Point {
    pub key: u128,
    numbers: Vec<(usize, f64)>,
}

impl Point {
    pub fn new(collection: &Collection, sort_key: &SortKey, record: usize) -> Point {
        let forest = &collection.forest;
        let numbers =
            forest.record(record).iter().filter_map(|cell| sort_key.coordinate(forest, *cell));
        Point { key: sort_key.of(forest, record), numbers: numbers.collect() }
    }
}

impl Group {
    /// The group of some `tiles` of the sorted records, which are given with their keys.
    pub fn new(
        collection: &Collection,
        sort_key: &SortKey,
        sorted: &[(u128, u32)],
        tiles: Range<usize>,
    ) -> Group {
        if tiles.len() == 1 {
            return Group::of_tile(collection, sort_key, sorted, tiles.start);
        }
        // Cut where the most significant bit changes, as long as the tree stays shallow.
        let key = |tile: usize| sorted[tile * TILE].0;
        let cuts = tiles.start + tiles.len().div_ceil(8)..=tiles.end - tiles.len().div_ceil(8);
        let middle = tiles.start + tiles.len() / 2;
        let rank = |cut: &usize| ((key(cut - 1) ^ key(*cut)).leading_zeros(), cut.abs_diff(middle));
        let cut = cuts.min_by_key(rank).unwrap_or(middle);
        let [a, b] = [tiles.start..cut, cut..tiles.end]
            .map(|half| Group::new(collection, sort_key, sorted, half));
        Group {
            tiles,
            first_key: a.first_key,
            earliest_record: a.earliest_record.min(b.earliest_record),
            greatest_divisor: a.greatest_divisor.max(b.greatest_divisor),
            all: a.all & b.all,
            any: a.any | b.any,
            extents: a.extents.iter().zip(&b.extents).map(|(a, b)| a.join(*b)).collect(),
            halves: Some(Box::new([a, b])),
        }
    }

    fn of_tile(
        collection: &Collection,
        sort_key: &SortKey,
        sorted: &[(u128, u32)],
        tile: usize,
    ) -> Group {
        let (forest, members) =
            (&collection.forest, &sorted[tile * TILE..sorted.len().min((tile + 1) * TILE)]);
        let (keys, records) =
            (members.iter().map(|member| member.0), members.iter().map(|member| member.1));
        let none = Extent { least: f64::INFINITY, greatest: f64::NEG_INFINITY, holders: 0 };
        let mut extents = vec![none; sort_key.axes.len()];
        let cells = records
            .clone()
            .filter(|_| !sort_key.axes.is_empty())
            .flat_map(|record| forest.record(record as usize));
        for (axis, number) in cells.filter_map(|cell| sort_key.coordinate(forest, *cell)) {
            extents[axis] =
                extents[axis].join(Extent { least: number, greatest: number, holders: 1 });
        }
        let divisor =
            |record| collection.divisors.as_ref().map_or(0.0, |divisors| divisors[record as usize]);
        Group {
            tiles: tile..tile + 1,
            halves: None,
            first_key: members[0].0,
            earliest_record: records.clone().fold(u32::MAX, u32::min),
            greatest_divisor: records.map(divisor).fold(0.0, f64::max),
            all: keys.clone().fold(u128::MAX, |all, key| all & key),
            any: keys.fold(0, |any, key| any | key),
            extents,
        }
    }

    /// A lower bound on the cost of the differences between `point` and any of the records.
    pub fn least_cost(&self, sort_key: &SortKey, point: &Point) -> f64 {
        let (mut cost, mut unshared) = (0.0, point.key & !self.any | !point.key & self.all);
        while unshared != 0 {
            // A repeated difference costs at least three quarters.
            cost += 0.75 * sort_key.bit_weights[unshared.trailing_zeros() as usize];
            unshared &= unshared - 1;
        }
        for &(axis, number) in
            point.numbers.iter().filter(|(axis, _)| self.extents[*axis].holders > 0)
        {
            let (Extent { least, greatest, holders }, axis) =
                (self.extents[axis], &sort_key.axes[axis]);
            let apart = ((least - number).max(number - greatest) / axis.span - ROUNDING).max(0.0);
            // A record that lacks the number costs half as much as one that is far off.
            let most = if holders == self.tiles.len() * TILE { 1.0 } else { 0.5 };
            cost += 2.0 * axis.weight * apart.min(most);
        }
        cost * (1.0 - ROUNDING)
    }
}

/// More than any rounding error of a cost, as a share of it.
const ROUNDING: f64 = 1e-12;

impl Extent {
    fn join(self, other: Extent) -> Extent {
        let (least, greatest) = (self.least.min(other.least), self.greatest.max(other.greatest));
        Extent { least, greatest, holders: self.holders + other.holders }
    }
}
