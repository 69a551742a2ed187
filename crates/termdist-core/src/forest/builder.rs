//! Adding records to a forest, one symbol at a time in preorder.

use hashbrown::HashMap;

use super::parts::Parts;
use super::unordered::MAX_ITEMS;
use super::{Cell, Components, Forest, Head, ListStore, Measure, NONE, Node, Role, Slot, Step};
use crate::term::{CONS, NIL};
use crate::{Error, Lists, MAX_DEPTH, Metric, Options, Records, Sort, Value};

/// A list whose items are being added.
pub(crate) struct OpenList {
    pairing: Lists,
    /// Where its cells start.
    start: usize,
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
    parts: Option<Parts>,
    /// How many matched lists are open, and the numbers of the items of the last one.
    nesting: usize,
    items: Vec<u32>,
}

impl<'a> Builder<'a> {
    pub fn new(records: &Records, options: &'a Options, lists: Lists) -> Self {
        let forest = Forest {
            nodes: Vec::new(),
            cells: Vec::new(),
            bounds: vec![0],
            stores: Vec::new(),
            keys: records.documents.keys().clone(),
            symbols: records.terms.symbols().clone(),
            components: Components::new(options),
            metric: options.metric,
            lists,
        };
        let weights = options.symbol_weights.iter().map(|(name, weight)| (name.as_str(), *weight));
        let parts = (options.parts && options.metric != Metric::Ramon).then(Parts::default);
        Builder {
            forest,
            ids: HashMap::new(),
            symbol_weights: weights.collect(),
            parts,
            nesting: 0,
            items: Vec::new(),
        }
    }

    pub fn lists(&self) -> Lists {
        self.forest.lists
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

    /// A symbol whose meaning holds only at one path, as that of `1,234` does.
    pub fn symbol_at(&mut self, path: u32, sort: Sort, name: &str) -> u32 {
        self.forest.symbols.intern((path + 1) << 3 | sort as u32, name)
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
    fn new_node(&mut self, key: (u64, u64), mut slot: Slot, mut head: Head) -> u32 {
        let size = self.size(head);
        let Forest { nodes, stores, metric, .. } = &mut self.forest;
        if let Role::Matched(store) = &mut head.role {
            *store = stores.len() as u32;
            stores.push(ListStore::default());
        }
        if *metric == Metric::Ramon {
            slot.weight = 1.0;
        }
        let depth = nodes.get(slot.parent as usize).map_or(0, |parent| parent.depth + 1);
        nodes.push(Node { slot, role: head.role, depth, in_item: self.nesting > 0, size });
        *self.ids.entry(key).or_insert(nodes.len() as u32 - 1)
    }

    fn size(&self, head: Head) -> f64 {
        let symbols = &self.forest.symbols;
        let (is_variable, weight) = match head.role {
            Role::Constant(symbol) | Role::Function(symbol) => (
                self.forest.sort(symbol) == Sort::Variable,
                self.symbol_weights.get(symbols.text(symbol)).copied().unwrap_or(1.0),
            ),
            _ => (false, 1.0),
        };
        match (self.forest.metric, head.role) {
            (Metric::Ramon, _) => f64::from(!is_variable),
            // Here a difference costs only its topmost symbols, so those stand for their contents.
            (
                Metric::NienhuysCheng,
                Role::List | Role::Matched(_) | Role::Object | Role::Component(Measure::Brackets),
            ) => 1.0,
            (Metric::Estruch | Metric::Strict, _) if is_variable => weight / 2.0,
            _ => weight * head.size,
        }
    }

    #[inline]
    pub fn open_list(&mut self, slot: Slot, usual_length: u32, pairing: Lists) -> OpenList {
        let start = self.forest.cells.len();
        let list = match pairing {
            Lists::Cons => NONE,
            Lists::Position => self.add(slot, Head::list(Role::List)),
            Lists::Aligned | Lists::Unordered => {
                let list = self.add(slot, Head::list(Role::Matched(NONE)));
                self.nesting += 1;
                list
            }
        };
        OpenList { pairing, start, rest: slot, list, length: 0, usual_length: usual_length.max(1) }
    }

    /// The slot of the list's next item, which must be added before this is called again.
    #[inline]
    pub fn next_item(&mut self, open: &mut OpenList) -> Slot {
        let (list, index) = (open.list, open.length);
        open.length += 1;
        let shared =
            Slot { parent: list, arity: open.usual_length, shares_parent: true, ..Slot::ROOT };
        match open.pairing {
            Lists::Position => Slot { order: index, step: Step::Item { list, index }, ..shared },
            Lists::Aligned | Lists::Unordered => Slot { step: Step::AnyItem, ..shared },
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
    pub fn close_list(&mut self, open: OpenList) -> Result<(), Error> {
        match open.pairing {
            Lists::Cons => {
                let nil = self.symbol(Sort::Name, NIL);
                self.add(open.rest, Head::constant(nil));
            }
            Lists::Position => {}
            Lists::Aligned | Lists::Unordered => return self.store_list(open.start),
        }
        Ok(())
    }

    /// Moves the items of the matched list at `start` from the record to the list's store.
    fn store_list(&mut self, start: usize) -> Result<(), Error> {
        if self.nesting > MAX_DEPTH {
            return Err(Error::TooDeep);
        }
        self.nesting -= 1;
        let (forest, items) = (&mut self.forest, &mut self.items);
        let Role::Matched(at) = forest.node(forest.cells[start]).role else { return Ok(()) };
        let (nodes, store) = (&forest.nodes, &mut forest.stores[at as usize]);
        let is_below = |_: &Cell, cell: &Cell| nodes[cell.node as usize].slot.step != Step::AnyItem;
        items.clear();
        items.extend(
            forest.cells[start + 1..].chunk_by(is_below).map(|item| store.items.intern(item)),
        );
        if forest.lists == Lists::Unordered {
            let cells = |item: &u32| forest.stores[at as usize].items.get(*item);
            if items.iter().filter(|item| forest.can_nearly_match(cells(item))).count() > MAX_ITEMS
            {
                let (record, length) = (forest.len() + 1, items.len());
                return Err(Error::ListTooLong { record, length, limit: MAX_ITEMS });
            }
            items.sort_unstable_by_key(|item| (cells(item)[0].node, *item));
        }
        forest.cells.truncate(start + 1);
        forest.cells[start].value = forest.stores[at as usize].lists.intern(items);
        Ok(())
    }

    pub fn end_record(&mut self) {
        let (forest, start) = (&self.forest, self.forest.bounds[self.forest.len()]);
        let parts = self.parts.as_mut().map(|parts| parts.of(forest, &forest.cells[start..]));
        for (number, occurrence) in parts.into_iter().flatten() {
            self.add(Slot { order: 1 + number, ..Slot::ROOT }, Head::part(occurrence));
        }
        self.forest.bounds.push(self.forest.cells.len());
    }

    pub fn finish(self) -> Forest {
        self.forest
    }
}
