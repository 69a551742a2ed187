//! Records as sets of labelled root paths, which is the form in which all of them are compared.
//!
//! Unfolding Definitions 2 and 3, Size'(t|o) / C(o) is the sum of 1 / (4 C(o')) over the
//! occurrences o' from o down. So each symbol has a weight that depends only on the path that leads
//! to it, and a difference costs the weights of its two subterms. A [`Node`] is one such path,
//! shared by all records that have it, and a record is its nodes in preorder.

mod amount;
mod builder;
mod components;
mod cost;
mod from_terms;
mod texts;
mod unordered;
mod walk;

pub use amount::Fraction;
pub(crate) use amount::{Amount, Real, Scaler, Units, saving, to_float};
pub(crate) use builder::{Builder, Head, Slot};
pub(crate) use components::{Components, Measure, number_distance};
pub(crate) use cost::Costs;
pub(crate) use from_terms::{add_terms, survey_terms};
pub(crate) use texts::{TextProbe, Texts};
pub(crate) use walk::{Difference, Walker};

use components::capped;

use crate::Metric;
use crate::interner::Interner;

/// The weight of an id beside that of any other field.
pub(crate) const ID_WEIGHT: f64 = 0.001;

/// As a node's parent, none; as a cell's value, a subterm whose repeats are not looked for.
pub(crate) const NONE: u32 = u32::MAX;
/// The value of an unordered list's cell.
const UNORDERED: u32 = u32::MAX - 1;

pub(crate) struct Forest {
    pub nodes: Vec<Node>,
    cells: Vec<Cell>,
    /// Where each record starts among the cells, and where the last ends.
    bounds: Vec<usize>,
    /// Names, scoped by their sort.
    pub symbols: Interner,
    pub components: Components,
    pub metric: Metric,
}

/// One symbol of one record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cell {
    pub node: u32,
    /// What identifies the subterm, to find repeated differences; in a field with a component distance, its symbol.
    pub value: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub slot: Slot,
    pub role: Role,
    pub depth: u32,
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
    Unordered,
    /// Any value of a field whose values differ by degree.
    Component(Measure),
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
    AnyItem,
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

    /// The children of the subterm that `cells` start with.
    pub fn children<'a>(&self, cells: &'a [Cell]) -> impl Iterator<Item = &'a [Cell]> {
        let (depth, mut rest) = (self.node(cells[0]).depth, &cells[1..]);
        std::iter::from_fn(move || {
            (self.node(*rest.first()?).depth > depth).then(|| self.split_subterm(&mut rest))
        })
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
