//! Records as sets of labelled root paths, which is the form in which all of them are compared.
//!
//! Unfolding Definitions 2 and 3, Size'(t|o) / C(o) is the sum of 1 / (4 C(o')) over the
//! occurrences o' from o down. So each symbol has a weight that depends only on the path that leads
//! to it, and a difference costs the weights of its two subterms. A [`Node`] is one such path,
//! shared by all records that have it, and a record is its nodes in preorder.

mod aligned;
mod amount;
mod builder;
mod components;
mod cost;
mod from_terms;
mod head;
mod list_probe;
mod lists;
mod parts;
mod siblings;
mod texts;
mod unordered;
mod walk;

pub use amount::Fraction;
pub(crate) use amount::{Amount, Real, Scaler, Units, saving, to_float};
pub(crate) use builder::Builder;
pub(crate) use components::{Components, Measure, number_distance};
pub(crate) use cost::Costs;
pub(crate) use from_terms::{add_terms, survey_terms};
pub(crate) use head::{Head, Slot, THIN};
pub(crate) use list_probe::ListProbe;
pub(crate) use lists::{ListStore, Matcher, UnitWeights};
pub(crate) use siblings::Brackets;
pub(crate) use texts::{TextProbe, Texts};
pub(crate) use walk::{Difference, Place, Walker};

use components::capped;
use texts::count_shared;

use crate::interner::Interner;
use crate::{Lists, Metric, Sort};

/// The weight of an id beside that of any other field.
pub(crate) const ID_WEIGHT: f64 = 0.001;

/// As a node's parent, none; as a cell's value, a subterm whose repeats are not looked for.
pub(crate) const NONE: u32 = u32::MAX;

pub(crate) struct Forest {
    pub nodes: Vec<Node>,
    cells: Vec<Cell>,
    /// Where each record starts among the cells, and where the last ends.
    bounds: Vec<usize>,
    pub stores: Vec<ListStore>,
    /// The documents' keys, by path.
    pub keys: Interner,
    /// Names, scoped by their sort and perhaps by a path.
    pub symbols: Interner,
    pub components: Components,
    pub metric: Metric,
    pub lists: Lists,
}

/// One symbol of one record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cell {
    pub node: u32,
    /// What identifies the subterm, to find repeated differences. For a component it is the symbol,
    /// and for a matched list its number.
    pub value: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub slot: Slot,
    pub role: Role,
    pub depth: u32,
    /// Whether it lies within an item of a matched list.
    pub in_item: bool,
    /// The weight of the symbol alone, a constant's being 1.
    pub size: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    /// A constant or a variable.
    Constant(u32),
    Function(u32),
    Object,
    /// A list whose items are paired by position.
    List,
    /// An aligned or unordered list, with the number of its store.
    Matched(u32),
    /// Any value of a field whose values differ by degree.
    Component(Measure),
    /// One of the [parts](parts) that follow a record's root.
    Part,
}

/// Which of its parent's children a node is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Step {
    Root,
    /// An argument, from 0.
    Argument(u32),
    /// The entry at a path of the store.
    Key(u32),
    OwnText,
    /// An item, from 0, of the list that starts at the node `list`.
    Item {
        list: u32,
        index: u32,
    },
    /// The cons cells from that item on.
    Rest {
        list: u32,
        index: u32,
    },
    /// An item of a matched list.
    AnyItem,
    /// The order of an element's children.
    Order,
}

impl Node {
    /// 1 / C(o), from that of the parent, under the user's decay and weights.
    pub fn context<R: Real>(&self, parent: &R, metric: Metric, decay: f64) -> R {
        let Slot { arity, weight, step, .. } = self.slot;
        let divisor = match step {
            // A list as a whole weighs what a single value would.
            Step::Root | Step::OwnText => 1,
            Step::AnyItem | Step::Item { .. } if self.slot.shares_parent => u64::from(arity),
            _ if metric == Metric::NienhuysCheng => 2 * u64::from(arity),
            _ => 2 * (u64::from(arity) + 1),
        };
        parent.decayed(divisor, decay).times(weight)
    }

    /// What the symbol adds to a difference that holds it.
    pub fn weight<R: Real>(&self, context: &R, metric: Metric) -> R {
        context.times(self.size).times(match metric {
            Metric::Estruch | Metric::Strict => 0.25,
            Metric::NienhuysCheng => 0.5,
            Metric::Ramon => 1.0,
        })
    }
}

impl Forest {
    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline]
    pub fn record(&self, index: usize) -> &[Cell] {
        &self.cells[self.bounds[index]..self.bounds[index + 1]]
    }

    #[inline]
    pub fn node(&self, cell: Cell) -> &Node {
        &self.nodes[cell.node as usize]
    }

    /// Removes the subterm that `cells` start with, and returns it.
    #[inline]
    pub fn split_subterm<'a>(&self, cells: &mut &'a [Cell]) -> &'a [Cell] {
        let depth = self.node(cells[0]).depth;
        let below = cells[1..].iter().take_while(|cell| self.node(**cell).depth > depth).count();
        let (subterm, rest) = cells.split_at(1 + below);
        *cells = rest;
        subterm
    }

    /// Calls `visit` with each of `cells`, and after a matched list with the cells of its items.
    #[inline]
    pub fn visit(&self, cells: &[Cell], visit: &mut impl FnMut(Cell)) {
        if self.stores.is_empty() {
            return cells.iter().copied().for_each(visit);
        }
        for &cell in cells {
            visit(cell);
            if let Role::Matched(store) = self.node(cell).role {
                let ListStore { lists, items } = &self.stores[store as usize];
                lists.get(cell.value).iter().for_each(|item| self.visit(items.get(*item), visit));
            }
        }
    }

    /// The items of a cell that is a matched list.
    #[inline]
    pub fn items(&self, cell: Cell) -> impl Iterator<Item = &[Cell]> {
        let store = match self.node(cell).role {
            Role::Matched(store) => Some(&self.stores[store as usize]),
            _ => None,
        };
        store.into_iter().flat_map(move |store| {
            store.lists.get(cell.value).iter().map(|item| store.items.get(*item))
        })
    }

    pub fn sort(&self, symbol: u32) -> Sort {
        Sort::ALL[self.symbols.scope(symbol) as usize & 7]
    }

    /// The weight of each node.
    pub fn weights(&self, decay: f64) -> Vec<f64> {
        let mut contexts: Vec<f64> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let parent = contexts.get(node.slot.parent as usize).unwrap_or(&1.0);
            contexts.push(node.context(parent, self.metric, decay).min(1e100));
        }
        let nodes = self.nodes.iter().zip(contexts);
        nodes.map(|(node, context)| node.weight(&context, self.metric)).collect()
    }
}
