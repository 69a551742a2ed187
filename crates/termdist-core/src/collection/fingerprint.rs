//! A digest of each record's content.

use super::Collection;
use crate::Lists;
use crate::digest::{mix, of_text};
use crate::forest::{Cell, Forest, Measure, Role, Step};

impl Collection {
    /// A number that is equal for records at distance 0 and seldom for others, and that does not
    /// depend on the order of the records. The first call computes it for all of them.
    pub fn fingerprint(&self, record: usize) -> u64 {
        let all = || {
            let digester = Digester::new(&self.forest);
            (0..self.forest.len())
                .map(|record| digester.subterm(self.forest.record(record)))
                .collect()
        };
        self.fingerprints.get_or_init(all)[record]
    }
}

struct Digester<'a> {
    forest: &'a Forest,
    /// The digest of each node's path.
    paths: Vec<u64>,
}

impl<'a> Digester<'a> {
    fn new(forest: &'a Forest) -> Self {
        let mut paths: Vec<u64> = Vec::with_capacity(forest.nodes.len());
        for node in &forest.nodes {
            let step = match node.slot.step {
                Step::Key(path) => of_text(forest.keys.text(path)),
                _ => node.slot.order.into(),
            };
            let symbol = match node.role {
                Role::Constant(symbol) | Role::Function(symbol) => {
                    of_text(forest.symbols.text(symbol))
                }
                _ => 0,
            };
            paths.push(mix(
                mix(paths.get(node.slot.parent as usize).copied().unwrap_or(0), step),
                symbol,
            ));
        }
        Digester { forest, paths }
    }

    /// A sum, since the order of an object's keys depends on the file.
    fn subterm(&self, cells: &[Cell]) -> u64 {
        cells.iter().map(|cell| self.cell(*cell)).fold(0, u64::wrapping_add)
    }

    fn cell(&self, cell: Cell) -> u64 {
        let (forest, path) = (self.forest, self.paths[cell.node as usize]);
        let items = forest.items(cell).map(|item| mix(0, self.subterm(item)));
        match forest.node(cell).role {
            Role::Part | Role::Component(Measure::Order) => 0,
            Role::Component(Measure::Number { .. }) => {
                mix(path, forest.components.number(cell.value).0.to_bits())
            }
            Role::Component(_) => mix(path, of_text(forest.symbols.text(cell.value))),
            Role::Matched(_) if forest.lists == Lists::Unordered => {
                mix(path, items.fold(0, u64::wrapping_add))
            }
            Role::Matched(_) => items.fold(path, mix),
            _ => path,
        }
    }
}
