//! The nearest records to a query, without looking at most of them.
//!
//! Records are sorted by a [`SortKey`], so that a tile has records that are alike. A search starts
//! at the query's place in that order, which soon gives it a small radius. Then the bounds of a
//! [`Group`] rule out runs of tiles, and the [`Sieve`] most records of the others.

use std::sync::OnceLock;

use super::Collection;
use super::bounds::{Group, Point};
use super::columns::{Bits, Columns, TILE, count, ones, span};
use super::nearest::Nearest;
use super::scan::{Probe, Scan};
use super::sieve::Sieve;
use super::sort_key::SortKey;
use crate::Metric;

/// Beside its own nodes, a query is tested on this many common ones.
const COMMON_NODES: usize = 256;
/// Scanning part of a tile takes about as long as walking this many pairs.
const FEW: usize = 4;

/// Finds neighbours in a [`Collection`], with exactly the answers of a full scan.
///
/// It gains most where records differ in keys, categories and a few numbers, and in finding exact
/// copies. Otherwise it gains nothing where they differ only in text, or under Nienhuys-Cheng's and
/// Ramon's distances.
///
/// ```
/// use termdist_core::{Options, Records, Terms};
///
/// let mut terms = Terms::new();
/// let roots = ["p(a,f(b))", "p(c,f(b))", "p(a,f(c))"].map(|text| terms.parse(text).unwrap());
/// let records = Records::from_terms(terms, roots.to_vec());
/// let collection = records.prepare(&Options::default())?;
/// let index = collection.index();
/// assert_eq!(index.search(0, usize::MAX, 0.05), [(0, 0.0), (2, 1.0 / 48.0)]);
/// # Ok::<(), termdist_core::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Index<'a> {
    collection: &'a Collection,
    layout: &'a Layout,
}

/// The records in the index's order.
pub(super) struct Layout {
    columns: Columns,
    scan: Option<Scan>,
    sort_key: SortKey,
    /// Nothing if there are no records.
    root: Option<Group>,
    common: Vec<u32>,
    /// The records in order of their fingerprints.
    copies: OnceLock<Vec<(u64, u32)>>,
}

impl Collection {
    /// The index of the records, without the queries. The first call builds it, which takes about
    /// as long as fifty full scans, and less memory than the collection does.
    pub fn index(&self) -> Index<'_> {
        Index { collection: self, layout: self.index.get_or_init(|| self.lay_out()) }
    }

    /// The [`index`](Self::index), if it has been built.
    pub fn built_index(&self) -> Option<Index<'_>> {
        self.index.get().map(|layout| Index { collection: self, layout })
    }

    fn lay_out(&self) -> Layout {
        let (forest, sort_key) = (&self.forest, SortKey::new(self));
        let keyed = (0..self.len()).map(|record| (sort_key.of(forest, record), record as u32));
        let mut keyed: Vec<(u128, u32)> = keyed.collect();
        keyed.sort_unstable();
        let root = (!keyed.is_empty())
            .then(|| Group::new(self, &sort_key, &keyed, 0..keyed.len().div_ceil(TILE)));
        let columns =
            Columns::new(forest, keyed.into_iter().map(|(_, record)| record).collect(), true);

        let worth =
            |node: &u32| self.weights.of(*node) * f64::from(sort_key.shares[*node as usize]);
        let mut common: Vec<u32> =
            (0..forest.nodes.len() as u32).filter(|node| worth(node) > 0.0).collect();
        common.sort_by(|first, second| worth(second).total_cmp(&worth(first)));
        common.truncate(COMMON_NODES);
        Layout {
            scan: Scan::new(self, &columns),
            columns,
            sort_key,
            root,
            common,
            copies: OnceLock::new(),
        }
    }
}

impl Index<'_> {
    /// The `k` records nearest to `record` that are at most `radius` from it, itself included,
    /// by distance and then in input order.
    pub fn search(&self, record: usize, k: usize, radius: f64) -> Vec<(usize, f64)> {
        self.find(record, Nearest::new(k, radius, false))
    }

    /// The same as [`search`](Self::search), and all that are as near as the last of them.
    pub fn search_with_ties(&self, record: usize, k: usize, radius: f64) -> Vec<(usize, f64)> {
        self.find(record, Nearest::new(k, radius, true))
    }

    fn find(&self, record: usize, mut best: Nearest) -> Vec<(usize, f64)> {
        let Index { collection, layout } = *self;
        let Layout { columns, scan, sort_key, common, .. } = layout;
        if best.radius == 0.0 && collection.forest.metric != Metric::Ramon {
            return self.copies(record).take(best.most()).map(|copy| (copy, 0.0)).collect();
        }
        let probe = scan.as_ref().and_then(|scan| scan.probe(collection, columns, record));
        let is_bounded = matches!(collection.forest.metric, Metric::Estruch | Metric::Strict);
        let mut sieve =
            is_bounded.then(|| Sieve::new(collection, columns, record, common, &sort_key.shares));
        let point = Point::new(collection, sort_key, record);
        let root = layout.root.iter().filter(|_| best.most() > 0 && best.radius >= 0.0);
        let mut pending: Vec<(f64, &Group)> = root.map(|root| (0.0, root)).collect();
        while let Some((least_cost, group)) = pending.pop() {
            let divisor =
                collection.divisors.as_ref().map(|own| own[record] + group.greatest_divisor);
            let greatest_cost = best.radius * divisor.unwrap_or(1.0);
            if least_cost > greatest_cost || best.is_closed_to(group.earliest_record) {
                continue;
            }
            if let Some(halves) = &group.halves {
                let bound =
                    |half: &Group| if is_bounded { half.least_cost(sort_key, &point) } else { 0.0 };
                let [first, second] = halves.each_ref().map(|half| (bound(half), half));
                let is_second_nearer =
                    (second.0, point.key <= second.1.first_key) < (first.0, true);
                pending.extend(if is_second_nearer { [first, second] } else { [second, first] });
                continue;
            }
            let tile = group.tiles.start;
            let lanes = span(&(0..(collection.len() - tile * TILE).min(TILE)));
            let lanes =
                sieve.as_mut().map_or(lanes, |sieve| sieve.sift(tile, lanes, greatest_cost));
            self.offer(record, probe.as_ref(), tile, lanes, &mut best);
        }
        best.into_sorted()
    }

    /// Offers the records in some lanes of a tile.
    fn offer(
        &self,
        record: usize,
        probe: Option<&Probe>,
        tile: usize,
        lanes: Bits,
        best: &mut Nearest,
    ) {
        let records = &self.layout.columns.records()[tile * TILE..];
        let each = || lanes.into_iter().enumerate().flat_map(|(word, bits)| ones(bits, word));
        if let Some(probe) = probe.filter(|_| count(lanes, lanes) > FEW) {
            let (first, end) = (each().next().unwrap_or(0), each().last().unwrap_or(0) + 1);
            let mut distances = [0.0; TILE];
            probe.distances(
                tile * TILE + first..tile * TILE + end,
                best.radius,
                &mut distances[first..end],
            );
            each().for_each(|lane| best.offer(distances[lane], records[lane]));
        } else {
            each().for_each(|lane| {
                best.offer(self.collection.distance(record, records[lane] as usize), records[lane])
            });
        }
    }

    /// The records at distance 0 from `record`, in input order.
    fn copies(&self, record: usize) -> impl Iterator<Item = usize> {
        let collection = self.collection;
        let sorted = self.layout.copies.get_or_init(|| {
            let mut all: Vec<_> =
                (0..collection.len()).map(|at| (collection.fingerprint(at), at as u32)).collect();
            all.sort_unstable();
            all
        });
        let own = collection.fingerprint(record);
        let from = &sorted[sorted.partition_point(|other| other.0 < own)..];
        let alike =
            from.iter().take_while(move |other| other.0 == own).map(|other| other.1 as usize);
        alike.filter(move |other| collection.distance(record, *other) == 0.0)
    }
}
