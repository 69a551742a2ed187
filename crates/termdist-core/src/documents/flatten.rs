//! Stored documents into the forest.

use super::leaf::{MISSING, bins};
use super::plan::PathPlan;
use super::store::{ROOT, Store};
use super::tape::{Reader, Token};
use crate::forest::{Builder, Head, Measure, Slot};
use crate::{Error, Sort};

pub(crate) fn flatten(
    store: &Store,
    plans: &[PathPlan],
    builder: &mut Builder,
) -> Result<(), Error> {
    builder.reserve(store.tape.tokens);
    let leaf = |leaf| leaf_head(store, leaf, plans, builder);
    let leaves = (0..store.leaf_counts.len() as u32).map(leaf).collect();
    let mut flattener = Flattener { store, plans, leaves, builder, reader: store.tape.read() };
    while let Some(token) = flattener.reader.next() {
        flattener.field(token, ROOT, Slot::ROOT);
        flattener.builder.end_record()?;
    }
    Ok(())
}

fn leaf_head(store: &Store, leaf: u32, plans: &[PathPlan], builder: &mut Builder) -> Head {
    let plan = plans[store.path(Token::Leaf(leaf)) as usize];
    let leaf = store.leaf(leaf);
    if leaf.is_missing(plan.notation.is_some()) {
        return builder.missing(MISSING, plan.measure);
    }
    let (sort, name) = leaf.symbol(plan.notation);
    let symbol = builder.symbol(sort, &name);
    let number = || match sort {
        Sort::Number => name.parse().ok().filter(|number: &f64| number.is_finite()),
        _ => leaf.number(plan.notation.unwrap_or_default()),
    };
    match plan.measure {
        Some(Measure::Id) => Head::component(Measure::Id, symbol),
        Some(Measure::Text) => {
            builder.components().texts.insert(symbol, &name);
            Head::component(Measure::Text, symbol)
        }
        Some(measure @ Measure::Number { .. }) if let Some(number) = number() => {
            builder.components().set_number(symbol, number);
            Head::component(measure, symbol)
        }
        _ => Head::constant(symbol),
    }
}

struct Flattener<'a, 'b> {
    store: &'a Store,
    plans: &'a [PathPlan],
    leaves: Vec<Head>,
    builder: &'a mut Builder<'b>,
    reader: Reader<'a>,
}

impl Flattener<'_, '_> {
    /// Adds the value of a key. Where the key ever has a list, a single value is a list of one.
    fn field(&mut self, token: Token, path: u32, slot: Slot) {
        let plan = &self.plans[path as usize];
        if matches!(plan.measure, Some(Measure::Histogram | Measure::Custom(_)))
            && let Some(head) = self.whole_value(token, plan)
        {
            self.builder.add(slot, head);
            return;
        }
        match (token, plan.list_length) {
            (Token::List(_), None) if self.holds_one_item() => {
                while let Some(item) = self.reader.next() {
                    self.item(item, path, slot);
                }
            }
            (Token::List(_), length) => {
                let mut list = self.builder.open_list(slot, length.unwrap_or(1));
                while let Some(item) = self.reader.next() {
                    let slot = self.builder.next_item(&mut list);
                    self.item(item, path, slot);
                }
                self.builder.close_list(list);
            }
            (_, Some(length)) => {
                let mut list = self.builder.open_list(slot, length);
                let slot = self.builder.next_item(&mut list);
                self.item(token, path, slot);
                self.builder.close_list(list);
            }
            (_, None) => self.item(token, path, slot),
        }
    }

    fn item(&mut self, token: Token, path: u32, slot: Slot) {
        let plan = &self.plans[path as usize];
        match token {
            Token::Leaf(leaf) if plan.own_text => {
                let element = self.builder.add(slot, Head::object(true));
                self.builder.add(Slot::own_text(element), self.leaves[leaf as usize]);
            }
            Token::Leaf(leaf) => {
                self.builder.add(slot, self.leaves[leaf as usize]);
            }
            Token::List(nested) => self.field(token, nested, slot),
            _ => {
                let object = self.builder.add(slot, Head::object(plan.own_text));
                while let Some(entry) = self.reader.next() {
                    self.entry(entry, object, path);
                }
            }
        }
    }

    fn entry(&mut self, token: Token, object: u32, object_path: u32) {
        let path = self.store.path(token);
        let (weight, arity) =
            (self.plans[path as usize].weight, self.plans[object_path as usize].arity);
        match token {
            Token::Leaf(leaf) if path == object_path => {
                self.builder.add(Slot::own_text(object), self.leaves[leaf as usize]);
            }
            _ if weight == 0.0 => self.reader.skip(token),
            _ => self.field(token, path, Slot { weight, ..Slot::key(object, path, arity) }),
        }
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
