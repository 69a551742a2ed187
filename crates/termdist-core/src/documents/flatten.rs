//! Stored documents into the forest.

use hashbrown::HashMap;

use super::filled::{Filled, Filler};
use super::heads::{Single, singles};
use super::leaf::bins;
use super::path_plan::PathPlan;
use super::plan::Plan;
use super::store::{ROOT, Store};
use super::tape::{Reader, Token};
use crate::forest::{Brackets, Builder, Head, Measure, Slot, Step};
use crate::{Error, Lists, Sort};

/// Adds all the documents, and returns how full each is unless that is the same for all.
pub(crate) fn flatten(
    store: &Store,
    plan: &Plan,
    builder: &mut Builder,
) -> Result<Option<Filled>, Error> {
    builder.reserve(store.tape.tokens);
    let mut flattener = Flattener {
        store,
        plans: &plan.paths,
        singles: singles(store, &plan.paths, builder),
        orders: HashMap::new(),
        filler: plan.field_weights.filler(),
        builder,
        reader: store.tape.read(),
    };
    while let Some(token) = flattener.reader.next() {
        flattener.field(token, ROOT, Slot::ROOT)?;
        flattener.builder.end_record();
        flattener.filler.end_record();
    }
    Ok(flattener.filler.finish())
}

struct Flattener<'a, 'b> {
    store: &'a Store,
    plans: &'a [PathPlan],
    singles: Vec<Single>,
    /// The symbol of each of the store's orders, and of none.
    orders: HashMap<Option<u32>, u32>,
    filler: Filler<'a>,
    builder: &'a mut Builder<'b>,
    reader: Reader<'a>,
}

impl Flattener<'_, '_> {
    /// Adds the value of a key. Where the key ever has a list, a single value is a list of one.
    fn field(&mut self, token: Token, path: u32, mut slot: Slot) -> Result<(), Error> {
        let (plan, is_list) = (&self.plans[path as usize], matches!(token, Token::List(_)));
        if matches!(plan.measure, Some(Measure::Histogram | Measure::Custom(_)))
            && let Some(head) = self.whole_value(token, plan)
        {
            self.fill(plan);
            self.builder.add(slot, head);
            return Ok(());
        }
        if plan.brackets {
            slot = self.brackets(token, slot);
        }
        if plan.list_length.is_none() && !is_list {
            return self.item(token, path, slot);
        }
        if plan.list_length.is_none() && self.holds_one_item() {
            while let Some(item) = self.reader.next() {
                self.item(item, path, slot)?;
            }
            return Ok(());
        }
        let mut list = self.builder.open_list(slot, plan.list_length.unwrap_or(1), plan.pairing);
        let mut next = if is_list { self.reader.next() } else { Some(token) };
        while let Some(item) = next {
            let slot = self.builder.next_item(&mut list);
            self.item(item, path, slot)?;
            next = if is_list { self.reader.next() } else { None };
        }
        self.builder.close_list(list)
    }

    #[inline]
    fn item(&mut self, token: Token, path: u32, slot: Slot) -> Result<(), Error> {
        let plan = &self.plans[path as usize];
        match token {
            Token::Leaf(leaf)
                if plan.own_text || matches!(self.singles[leaf as usize], Single::EmptyElement) =>
            {
                let element = self.add_object(slot, plan);
                self.single(leaf, plan, Slot::own_text(element));
                self.order(None, element, plan);
            }
            Token::Leaf(leaf) => self.single(leaf, plan, slot),
            Token::List(nested) => self.field(token, nested, slot)?,
            _ => self.object(path, slot)?,
        }
        Ok(())
    }

    #[inline]
    fn single(&mut self, leaf: u32, plan: &PathPlan, slot: Slot) {
        match self.singles[leaf as usize] {
            Single::Value(head) => {
                self.fill(plan);
                self.builder.add(slot, head);
            }
            Single::Blank(head) => _ = self.builder.add(slot, head),
            Single::EmptyElement => {}
        }
    }

    fn object(&mut self, path: u32, slot: Slot) -> Result<(), Error> {
        let (plan, mut order) = (&self.plans[path as usize], None);
        let object = self.add_object(slot, plan);
        self.fill(plan);
        while let Some(token) = self.reader.next() {
            let key = self.store.path(token);
            let weight = self.plans[key as usize].weight;
            match token {
                Token::Order(number) => order = Some(number),
                Token::Leaf(leaf) if key == path => self.single(leaf, plan, Slot::own_text(object)),
                _ if weight == 0.0 => self.reader.skip(token),
                _ => {
                    self.field(token, key, Slot { weight, ..Slot::key(object, key, plan.arity) })?
                }
            }
        }
        self.order(order, object, plan);
        Ok(())
    }

    /// In an aligned list of objects an item's size is what it holds, or pairing unlike objects
    /// would beat a gap.
    #[inline]
    fn add_object(&mut self, slot: Slot, plan: &PathPlan) -> u32 {
        let is_aligned = slot.step == Step::AnyItem && plan.pairing == Lists::Aligned;
        self.builder.add(slot, Head::object(plan.own_text || is_aligned && plan.only_objects))
    }

    #[inline]
    fn fill(&mut self, plan: &PathPlan) {
        plan.field.into_iter().for_each(|field| self.filler.fill(field));
    }

    /// Where order counts, every object has one, though it may be empty and so fit any other.
    #[inline]
    fn order(&mut self, order: Option<u32>, object: u32, plan: &PathPlan) {
        if plan.order == 0.0 {
            return;
        }
        let Flattener { store, plans, orders, builder, .. } = self;
        let symbol = *orders.entry(order).or_insert_with(|| {
            let paths = order.map_or(&[][..], |order| store.orders.get(order)).iter().copied();
            let paths: Vec<u32> = paths.filter(|path| plans[*path as usize].weight > 0.0).collect();
            let tags: Vec<&str> = paths.iter().map(|path| store.keys().text(*path)).collect();
            let parent = paths.first().map_or(ROOT, |path| store.step(*path).0);
            let symbol = builder.symbol_at(parent, Sort::Number, &format!("[{}]", tags.join(",")));
            builder.components().set_order(symbol, paths);
            symbol
        });
        builder.add(
            Slot::order(object, plan.arity, plan.order),
            Head::component(Measure::Order, symbol),
        );
    }

    /// Adds how the value that starts with `token` is written, and returns the value's own slot.
    fn brackets(&mut self, token: Token, slot: Slot) -> Slot {
        let brackets = match token {
            Token::List(_) if self.holds_one_item() => Brackets::AroundOne,
            Token::List(_) => Brackets::AroundOthers,
            _ => Brackets::None,
        };
        let symbol = self.builder.symbol(Sort::Number, brackets.name());
        Slot::own_text(self.builder.add(slot, Head::component(Measure::Brackets, symbol)))
    }

    /// Whether the list just opened has one item, which is not itself a list.
    fn holds_one_item(&self) -> bool {
        let mut ahead = self.reader.clone();
        let first = ahead.next().filter(|first| !matches!(first, Token::List(_)));
        first.inspect(|first| ahead.skip(*first)).is_some() && ahead.next().is_none()
    }

    /// Reads a histogram or the value for a user's component, if that is what comes next.
    fn whole_value(&mut self, token: Token, plan: &PathPlan) -> Option<Head> {
        if matches!(token, Token::Leaf(leaf) if self.store.leaf(leaf).is_missing(false)) {
            return None;
        }
        let (measure, mut ahead) = (plan.measure?, self.reader.clone());
        let value = self.store.value(token, &mut ahead);
        let symbol = if measure == Measure::Histogram {
            let bins = bins(&value)?;
            self.builder.histogram(&bins)
        } else {
            let sort = if matches!(token, Token::Leaf(_)) { Sort::Name } else { Sort::Number };
            self.builder.component_value(sort, value)
        };
        self.reader = ahead;
        Some(Head::component(measure, symbol))
    }
}
