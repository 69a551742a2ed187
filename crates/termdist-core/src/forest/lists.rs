//! Matched lists: those that are aligned or unordered, so that an item has no slot of its own.
//!
//! Such a list is one cell of its record, whose value is its number in its node's [`ListStore`].
//! Equal lists and equal items are stored once, so they are never walked, and the cost of a pair of
//! them can be remembered.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use super::aligned::{ItemCosts, MOST_CELLS, Pairs, align};
use super::list_probe::{LONGEST_QUERY, ListProbe};
use super::{Cell, Costs, Forest, Role, Units, Walker};
use crate::runs::Runs;
use crate::{Lists, Metric};

/// Costs are remembered among this many lists or items of a node, and this many in all.
const MOST_REMEMBERED: usize = 1024;
const MOST_COSTS: usize = 1 << 23;

/// The distinct lists at one node.
#[derive(Default)]
pub(crate) struct ListStore {
    /// The numbers of each list's items.
    pub lists: Runs<u32>,
    pub items: Runs<Cell>,
}

/// The weights of a forest in whole units.
pub(crate) struct UnitWeights {
    pub nodes: Vec<Units>,
    stores: Vec<StoreWeights>,
}

#[derive(Default)]
struct StoreWeights {
    /// Without the list's own node.
    list_sizes: Vec<Units>,
    item_sizes: Vec<Units>,
    list_costs: Memo,
    item_costs: Memo,
    /// What pairing each item with every other saves, where a [`ListProbe`] can use that.
    savings: Vec<OnceLock<Box<[i64]>>>,
}

impl UnitWeights {
    pub fn new(forest: &Forest, nodes: Vec<Units>) -> Self {
        let stores = forest.stores.iter().map(|_| StoreWeights::default()).collect();
        let mut weights = UnitWeights { nodes, stores };
        // Backwards, since the lists within an item have later stores.
        for (at, store) in forest.stores.iter().enumerate().rev() {
            let item_sizes: Vec<Units> =
                store.items.iter().map(|item| weights.costs(forest).size(item)).collect();
            let size = |list: &[u32]| list.iter().map(|item| item_sizes[*item as usize]).sum();
            weights.stores[at].list_sizes = store.lists.iter().map(size).collect();
            weights.stores[at].item_sizes = item_sizes;
        }
        let mut room = MOST_COSTS;
        for (store, lists) in weights.stores.iter_mut().zip(&forest.stores) {
            store.list_costs = Memo::new(store.list_sizes.len(), &mut room);
            store.item_costs = Memo::new(store.item_sizes.len(), &mut room);
            let is_exact = lists.lists.iter().all(|list| list.len() * LONGEST_QUERY <= MOST_CELLS);
            if forest.lists == Lists::Aligned && is_exact {
                store.savings.resize_with(store.item_costs.side, OnceLock::new);
            }
        }
        weights
    }

    pub fn costs<'a>(&'a self, forest: &'a Forest) -> Costs<'a, impl Fn(Cell) -> Units> {
        let has_contents = !self.stores.is_empty() && forest.metric != Metric::NienhuysCheng;
        let weight = move |cell: Cell| match has_contents.then(|| forest.node(cell).role) {
            Some(Role::Matched(store)) => {
                self.nodes[cell.node as usize]
                    + self.stores[store as usize].list_sizes[cell.value as usize]
            }
            _ => self.nodes[cell.node as usize],
        };
        Costs { forest, weight }
    }

    #[inline]
    pub fn matcher<'a>(&'a self, forest: &'a Forest, store: u32) -> Matcher<'a> {
        let (store, weights) = (&forest.stores[store as usize], &self.stores[store as usize]);
        Matcher { forest, units: self, store, weights }
    }
}

/// Compares the lists of one node.
#[derive(Clone, Copy)]
pub(crate) struct Matcher<'a> {
    pub(super) forest: &'a Forest,
    units: &'a UnitWeights,
    store: &'a ListStore,
    weights: &'a StoreWeights,
}

impl<'a> Matcher<'a> {
    #[inline]
    pub fn list_size(&self, list: u32) -> Units {
        self.weights.list_sizes[list as usize]
    }

    /// The cost of the differences between two lists.
    #[inline]
    pub fn list_cost(&self, left: u32, right: u32) -> Units {
        self.weights.list_costs.get(left, right, || self.match_lists(left, right, None))
    }

    /// Whether the lists are so few that their costs are remembered.
    pub fn remembers(&self) -> bool {
        self.weights.list_costs.side > 0
    }

    /// A list that is ready to be compared with many, if it is short and the items are few. Twice
    /// its size has to fit an `i64`.
    pub fn probe(&self, list: u32) -> Option<ListProbe<'a>> {
        let all = &self.weights.savings;
        let row = |&own: &u32| {
            let saving =
                |other| (self.size(own) + self.size(other) - self.cost(own, other)).max(0) as i64;
            Some(
                &**all
                    .get(own as usize)?
                    .get_or_init(|| (0..all.len() as u32).map(saving).collect()),
            )
        };
        let items = Some(self.list(list)).filter(|items| items.len() <= LONGEST_QUERY)?;
        Some(ListProbe { savings: items.iter().map(row).collect::<Option<_>>()? })
    }

    /// The indices of the items that are paired, in the left list's order.
    pub(super) fn pairs(&self, left: u32, right: u32) -> Pairs {
        let mut pairs = Vec::new();
        self.match_lists(left, right, Some(&mut pairs));
        pairs.sort_unstable();
        pairs
    }

    #[inline]
    pub fn list(&self, list: u32) -> &'a [u32] {
        self.store.lists.get(list)
    }

    #[inline]
    pub(super) fn item(&self, item: u32) -> &'a [Cell] {
        self.store.items.get(item)
    }

    #[inline]
    pub(super) fn head(&self, item: u32) -> u32 {
        self.item(item)[0].node
    }

    #[inline(never)]
    fn match_lists(&self, left: u32, right: u32, pairs: Option<&mut Pairs>) -> Units {
        match self.forest.lists {
            Lists::Unordered => self.match_unordered(self.list(left), self.list(right), pairs),
            _ => align(self, self.list(left), self.list(right), pairs),
        }
    }
}

impl ItemCosts for Matcher<'_> {
    #[inline]
    fn size(&self, item: u32) -> Units {
        self.weights.item_sizes[item as usize]
    }

    #[inline]
    fn cost(&self, left: u32, right: u32) -> Units {
        if self.head(left) != self.head(right) {
            return self.size(left) + self.size(right);
        }
        let walk = || Walker::item_cost(self.forest, self.units, self.item(left), self.item(right));
        self.weights.item_costs.get(left, right, walk)
    }
}

/// The costs of pairs of numbered things, as far as any thread has computed them.
#[derive(Default)]
struct Memo {
    /// How many things there are, or 0 if they are too many to remember.
    side: usize,
    /// 0 for a cost that is not known.
    costs: OnceLock<Box<[AtomicI64]>>,
}

impl Memo {
    fn new(count: usize, room: &mut usize) -> Memo {
        let side = if count <= MOST_REMEMBERED && count * count <= *room { count } else { 0 };
        *room -= side * side;
        Memo { side, costs: OnceLock::new() }
    }

    #[inline]
    fn get(&self, left: u32, right: u32, compute: impl FnOnce() -> Units) -> Units {
        let (side, left, right) = (self.side, left as usize, right as usize);
        if side == 0 {
            return if left == right { 0 } else { compute() };
        }
        let costs =
            self.costs.get_or_init(|| (0..side * side).map(|_| AtomicI64::new(0)).collect());
        let known = costs[left * side + right].load(Relaxed);
        if known != 0 {
            return Units::from(known - 1);
        }
        let cost = if left == right { 0 } else { compute() };
        if let Ok(known) = i64::try_from(cost + 1) {
            costs[left * side + right].store(known, Relaxed);
            costs[right * side + left].store(known, Relaxed);
        }
        cost
    }
}
