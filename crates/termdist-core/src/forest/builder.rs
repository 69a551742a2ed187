//! Adding records to a forest, one symbol at a time in preorder.

use hashbrown::HashMap;

use super::{Cell, Components, Forest, ID_WEIGHT, Measure, NONE, Node, Role, Step, UNORDERED};
use crate::interner::Interner;
use crate::term::{CONS, NIL};
use crate::{Error, Lists, Metric, Options, Sort, Value};

/// The size of what only holds values or stands for none: a list, an element with text of its own,
/// a missing value. It is above 0 so that different records never are at 0.
const THIN: f64 = 1.0 / 16.0;

/// A place for a symbol.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub parent: u32,
    /// Tells siblings apart, and sorts them.
    pub order: u32,
    pub step: Step,
    /// The parent's arity, or its usual number of entries or items.
    pub arity: u32,
    /// Whether the siblings divide their parent's weight among them, as a list's items do.
    pub shares_parent: bool,
    /// The user's weight, relative to the parent.
    pub weight: f64,
}

impl Slot {
    pub const ROOT: Slot = Slot {
        parent: NONE,
        order: 0,
        step: Step::Root,
        arity: 1,
        shares_parent: false,
        weight: 1.0,
    };

    /// Equal for the same place in any record.
    #[inline]
    pub fn id(&self) -> u64 {
        u64::from(self.parent) << 32 | u64::from(self.order)
    }

    pub fn argument(parent: u32, index: u32, arity: u32) -> Slot {
        Slot { parent, order: index, step: Step::Argument(index), arity, ..Slot::ROOT }
    }

    pub fn key(parent: u32, path: u32, arity: u32) -> Slot {
        Slot { parent, order: path, step: Step::Key(path), arity, ..Slot::ROOT }
    }

    pub fn own_text(parent: u32) -> Slot {
        Slot { parent, step: Step::OwnText, ..Slot::ROOT }
    }
}

/// A symbol to put in a slot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Head {
    role: Role,
    /// Equal for two heads in one slot exactly if they are compatible.
    label: u64,
    value: u32,
    size: f64,
}

impl Head {
    pub fn constant(symbol: u32) -> Head {
        Head::symbol(symbol, 0, symbol)
    }

    pub fn symbol(symbol: u32, arity: u32, value: u32) -> Head {
        let label = u64::from(symbol) << 32 | u64::from(arity);
        let role = if arity == 0 { Role::Constant(symbol) } else { Role::Function(symbol) };
        Head { role, label, value, size: 1.0 }
    }

    pub fn component(measure: Measure, symbol: u32) -> Head {
        let whole_value = matches!(measure, Measure::Histogram | Measure::Custom(_));
        Head {
            value: symbol,
            ..Head::unnamed(Role::Component(measure), u64::from(whole_value), 1.0)
        }
    }

    pub fn object(has_own_text: bool) -> Head {
        Head::unnamed(Role::Object, 2, if has_own_text { THIN } else { 1.0 })
    }

    fn unnamed(role: Role, label: u64, size: f64) -> Head {
        Head { role, label: u64::MAX - label, value: NONE, size }
    }
}

/// A list whose items are being added.
pub(crate) struct OpenList {
    /// Under cons cells, the slot of the next cell.
    rest: Slot,
    list: u32,
    length: u32,
    usual_length: u32,
}

pub(crate) struct Builder<'a> {
    forest: Forest,
    ids: HashMap<(u64, u64), u32>,
    symbol_weights: HashMap<&'a str, f64>,
    pub lists: Lists,
}

impl<'a> Builder<'a> {
    pub fn new(symbols: Interner, options: &'a Options, lists: Lists) -> Self {
        let forest = Forest {
            nodes: Vec::new(),
            cells: Vec::new(),
            bounds: vec![0],
            symbols,
            components: Components::new(options),
            metric: options.metric,
        };
        let weights = options.symbol_weights.iter().map(|(name, weight)| (name.as_str(), *weight));
        Builder { forest, ids: HashMap::new(), symbol_weights: weights.collect(), lists }
    }

    pub fn reserve(&mut self, cells: usize) {
        self.forest.cells.reserve(cells);
    }

    pub fn symbol(&mut self, sort: Sort, name: &str) -> u32 {
        self.forest.symbols.intern(sort as u32, name)
    }

    pub fn components(&mut self) -> &mut Components {
        &mut self.forest.components
    }

    pub fn missing(&mut self, name: &str, measure: Option<Measure>) -> Head {
        let size = match measure {
            None => 1.0,
            Some(Measure::Id) => ID_WEIGHT * THIN,
            Some(_) => THIN,
        };
        Head { size, ..Head::constant(self.symbol(Sort::Number, name)) }
    }

    pub fn histogram(&mut self, bins: &[f64]) -> u32 {
        let counts: Vec<String> = bins.iter().map(f64::to_string).collect();
        let symbol = self.symbol(Sort::Number, &format!("[{}]", counts.join(",")));
        self.forest.components.set_histogram(symbol, bins);
        symbol
    }

    pub fn component_value(&mut self, sort: Sort, value: Value) -> u32 {
        let sort =
            if matches!(value, Value::Number(_) | Value::Bool(_)) { Sort::Number } else { sort };
        let symbol = self.symbol(sort, &value.to_text());
        self.forest.components.set_value(symbol, value);
        symbol
    }

    /// Adds the next symbol of the current record, and returns its node.
    #[inline]
    pub fn add(&mut self, slot: Slot, head: Head) -> u32 {
        let key = (slot.id(), head.label);
        let node = match self.ids.get(&key) {
            Some(&node) => node,
            None => self.new_node(key, slot, head),
        };
        self.forest.cells.push(Cell { node, value: head.value });
        node
    }

    #[cold]
    fn new_node(&mut self, key: (u64, u64), mut slot: Slot, head: Head) -> u32 {
        let size = self.size(head);
        let nodes = &mut self.forest.nodes;
        let depth = nodes.get(slot.parent as usize).map_or(0, |parent| parent.depth + 1);
        if self.forest.metric == Metric::Ramon {
            slot.weight = 1.0;
        }
        nodes.push(Node { slot, role: head.role, depth, size });
        *self.ids.entry(key).or_insert(nodes.len() as u32 - 1)
    }

    fn size(&self, head: Head) -> f64 {
        let symbols = &self.forest.symbols;
        let (is_variable, weight) = match head.role {
            Role::Constant(symbol) | Role::Function(symbol) => (
                symbols.scope(symbol) == Sort::Variable as u32,
                self.symbol_weights.get(symbols.text(symbol)).copied().unwrap_or(1.0),
            ),
            Role::Component(Measure::Id) => (false, ID_WEIGHT),
            _ => (false, 1.0),
        };
        match (self.forest.metric, head.role) {
            (Metric::Ramon, _) => f64::from(!is_variable),
            // Here a difference costs only its topmost symbols, so those stand for their contents.
            (Metric::NienhuysCheng, Role::List | Role::Unordered | Role::Object) => 1.0,
            (Metric::Estruch | Metric::Strict, _) if is_variable => weight / 2.0,
            _ => weight * head.size,
        }
    }

    #[inline]
    pub fn open_list(&mut self, slot: Slot, usual_length: u32) -> OpenList {
        let list = match self.lists {
            Lists::Cons => NONE,
            Lists::Position => self.add(slot, Head::unnamed(Role::List, 3, THIN)),
            Lists::Unordered => {
                self.add(slot, Head { value: UNORDERED, ..Head::unnamed(Role::Unordered, 3, THIN) })
            }
        };
        OpenList { rest: slot, list, length: 0, usual_length: usual_length.max(1) }
    }

    /// The slot of the list's next item, which must be added before this is called again.
    #[inline]
    pub fn next_item(&mut self, open: &mut OpenList) -> Slot {
        let (list, index) = (open.list, open.length);
        open.length += 1;
        let shared =
            Slot { parent: list, arity: open.usual_length, shares_parent: true, ..Slot::ROOT };
        match self.lists {
            Lists::Position => Slot { order: index, step: Step::Item { list, index }, ..shared },
            Lists::Unordered => Slot { step: Step::AnyItem, ..shared },
            Lists::Cons => {
                let cons = self.symbol(Sort::Name, CONS);
                let cell = self.add(open.rest, Head::symbol(cons, 2, NONE));
                let list = if index == 0 { cell } else { list };
                let rest = Step::Rest { list, index: index + 1 };
                (open.list, open.rest) = (list, Slot { step: rest, ..Slot::argument(cell, 1, 2) });
                Slot { step: Step::Item { list, index }, ..Slot::argument(cell, 0, 2) }
            }
        }
    }

    #[inline]
    pub fn close_list(&mut self, open: OpenList) {
        if self.lists == Lists::Cons {
            let nil = self.symbol(Sort::Name, NIL);
            self.add(open.rest, Head::constant(nil));
        }
    }

    pub fn end_record(&mut self) -> Result<(), Error> {
        self.forest.bounds.push(self.forest.cells.len());
        if self.lists == Lists::Unordered { self.forest.sort_last_record() } else { Ok(()) }
    }

    pub fn finish(self) -> Forest {
        self.forest
    }
}
