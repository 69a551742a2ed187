//! The parts of a record that count wherever they stand, much as pq-grams do: each label, each
//! label with its parent's, with its next sibling's, and with the set of its children's.
//!
//! The k-th of equal parts weighs 1/k, so counts are compared on a logarithmic scale.

use hashbrown::HashMap;

use super::{Cell, Forest, Measure, Node, Role, Step};
use crate::digest::{mix, of_text};
use crate::documents::leaf::MISSING;

/// Keeps the kinds of part apart.
enum Kind {
    Label,
    Parent,
    Sibling,
    Children,
}

/// Numbers the parts of one record after another.
#[derive(Default)]
pub(super) struct Parts {
    /// For each node, the digest of the key that it stands under.
    keys: Vec<u64>,
    numbers: HashMap<(u64, u32), u32>,
    found: Vec<u64>,
    /// The labelled nodes that lead to the current one.
    open: Vec<Parent>,
}

struct Parent {
    depth: u32,
    label: u64,
    /// Each child's label and key, and whether it has a place among those under that key.
    children: Vec<(u64, u64, bool)>,
    /// The labels of an element's children in the document's order.
    order: Vec<u64>,
}

impl Parts {
    /// The number of each of a record's parts, in order, and which occurrence of its kind it is.
    pub fn of(&mut self, forest: &Forest, record: &[Cell]) -> Vec<(u32, u32)> {
        for node in &forest.nodes[self.keys.len()..] {
            self.keys.push(match node.slot.step {
                Step::Key(path) => of_text(forest.keys.text(path)),
                Step::Root | Step::Argument(_) => 0,
                _ => self.keys[node.slot.parent as usize],
            });
        }
        forest.visit(record, &mut |cell| self.enter(forest, cell));
        self.close_to(0);
        self.found.sort_unstable();
        let mut parts = Vec::with_capacity(self.found.len());
        for (occurrence, &part) in self.found.chunk_by(u64::eq).flat_map(|equal| (1..).zip(equal)) {
            let next = self.numbers.len() as u32;
            parts.push((*self.numbers.entry((part, occurrence)).or_insert(next), occurrence));
        }
        self.found.clear();
        parts.sort_unstable();
        parts
    }

    fn enter(&mut self, forest: &Forest, cell: Cell) {
        let (Node { depth, role, slot, .. }, key) =
            (forest.node(cell), self.keys[cell.node as usize]);
        self.close_to(*depth);
        let label = match *role {
            Role::List | Role::Matched(_) | Role::Component(Measure::Brackets) => return,
            Role::Component(Measure::Order) => {
                let tags = forest.components.order(cell.value).iter();
                let labels = tags.map(|path| of_text(forest.keys.text(*path)));
                return self.open.last_mut().map_or((), |parent| parent.order.extend(labels));
            }
            Role::Constant(symbol) | Role::Function(symbol)
                if forest.symbols.text(symbol) != MISSING =>
            {
                mix(key, of_text(forest.symbols.text(symbol)))
            }
            _ => key,
        };
        self.found.push(part(Kind::Label, label, 0));
        if let Some(parent) = self.open.last_mut() {
            let has_place = match slot.step {
                Step::AnyItem => forest.lists != crate::Lists::Unordered,
                step => matches!(step, Step::Argument(_) | Step::Item { .. }),
            };
            parent.children.push((label, key, has_place));
            self.found.push(part(Kind::Parent, parent.label, label));
        }
        self.open.push(Parent { depth: *depth, label, children: Vec::new(), order: Vec::new() });
    }

    /// Adds the parts of the open nodes at `depth` and below, whose children are all known.
    fn close_to(&mut self, depth: u32) {
        while let Some(Parent { label, mut children, order, .. }) =
            self.open.pop_if(|parent| parent.depth >= depth)
        {
            let listed = children
                .windows(2)
                .filter(|pair| order.is_empty() && pair[0].2 && pair[0].1 == pair[1].1);
            let siblings =
                listed.map(|pair| [pair[0].0, pair[1].0]).chain(order.array_windows().copied());
            self.found.extend(siblings.map(|[first, next]| part(Kind::Sibling, first, next)));
            children.sort_unstable();
            children.dedup_by_key(|child| child.0);
            let set = children.iter().map(|child| child.0).fold(0, mix);
            self.found.push(part(Kind::Children, label, set));
        }
    }
}

fn part(kind: Kind, first: u64, second: u64) -> u64 {
    mix(mix(kind as u64, first), second)
}
