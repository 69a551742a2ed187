//! Terms of an arena into the forest.

use hashbrown::HashMap;

use super::builder::OpenList;
use super::{Builder, Head, Measure, NONE, Slot};
use crate::documents::leaf::bins;
use crate::documents::profile::usual;
use crate::rules::{Rulebook, Ruling};
use crate::term::CONS;
use crate::{Error, FieldRule, Lists, MAX_DEPTH, Profile, Sort, Term, Terms, Value};

pub(crate) fn survey_terms(terms: &Terms, records: &[Term]) -> Profile {
    let (mut symbols, mut lists, mut items) = (0, 0, 0);
    for term in terms.subterms(records) {
        symbols += 1;
        lists += u64::from(terms.is_nil(term));
        items += u64::from(terms.name(term) == CONS);
    }
    Profile::new(records.len(), symbols, usual(items, lists), Vec::new())
}

/// Adds `records`, and returns the paths of the rules that name no position in them.
pub(crate) fn add_terms(
    terms: &Terms,
    records: &[Term],
    list_length: u32,
    rules: &[FieldRule],
    builder: &mut Builder,
) -> Result<Vec<String>, Error> {
    let positions = Positions {
        rulebook: Rulebook::new(rules, &[]),
        rulings: vec![(Ruling::root(), if rules.is_empty() { MAX_DEPTH } else { 0 })],
        children: HashMap::new(),
    };
    let unordered =
        if builder.lists() == Lists::Unordered { terms.holding_lists() } else { Vec::new() };
    let mut adder =
        Adder { terms, builder, unordered, list_length, positions, pending: Vec::new() };
    for &term in records {
        adder.pending.push(Task::Term { term, slot: Slot::ROOT, position: 0, partial_list: false });
        while let Some(task) = adder.pending.pop() {
            adder.run(task)?;
        }
        adder.builder.end_record();
    }
    Ok(adder.positions.rulebook.unmatched())
}

/// The rulings of the positions met so far. Rules reach [`MAX_DEPTH`] levels down.
struct Positions<'a> {
    rulebook: Rulebook<'a>,
    /// Each with its depth.
    rulings: Vec<(Ruling, usize)>,
    children: HashMap<(usize, usize), usize>,
}

impl Positions<'_> {
    /// The position of a child, and its weight.
    fn child(&mut self, position: usize, index: usize) -> (usize, f64) {
        if self.rulings[position].1 >= MAX_DEPTH {
            return (position, 1.0);
        }
        let child = *self.children.entry((position, index)).or_insert_with(|| {
            let (parent, depth) = &self.rulings[position];
            let ruling = self.rulebook.below(parent, &(index + 1).to_string());
            self.rulings.push((ruling, depth + 1));
            self.rulings.len() - 1
        });
        (child, self.rulings[child].0.weight)
    }
}

enum Task {
    Term { term: Term, slot: Slot, position: usize, partial_list: bool },
    Items { rest: Term, list: OpenList, position: usize, index: usize },
}

struct Adder<'a, 'b> {
    terms: &'a Terms,
    builder: &'a mut Builder<'b>,
    /// The terms that hold an unordered list. Their identity depends on its order, so they are
    /// never repeats.
    unordered: Vec<bool>,
    list_length: u32,
    positions: Positions<'a>,
    pending: Vec<Task>,
}

impl Adder<'_, '_> {
    fn run(&mut self, task: Task) -> Result<(), Error> {
        match task {
            Task::Term { slot, .. } if slot.weight == 0.0 => {}
            Task::Term { term, slot, position, partial_list } => {
                if let Some(head) = self.component(term, position) {
                    self.builder.add(slot, head);
                } else if self.builder.lists() != Lists::Cons
                    && !partial_list
                    && self.terms.list_items(term).1.is_none()
                {
                    let list = self.builder.open_list(slot, self.list_length, self.builder.lists());
                    self.pending.push(Task::Items { rest: term, list, position, index: 0 });
                } else {
                    self.compound(term, slot, position);
                }
            }
            Task::Items { rest, mut list, position, index } => {
                let &[term, rest] = self.terms.arguments(rest) else {
                    return self.builder.close_list(list);
                };
                let slot = self.builder.next_item(&mut list);
                self.pending.push(Task::Items { rest, list, position, index: index + 1 });
                let (position, weight) = match self.builder.lists() {
                    Lists::Aligned | Lists::Unordered => (position, 1.0),
                    _ => self.positions.child(position, index),
                };
                let slot = Slot { weight, ..slot };
                self.pending.push(Task::Term { term, slot, position, partial_list: false });
            }
        }
        Ok(())
    }

    fn compound(&mut self, term: Term, slot: Slot, position: usize) {
        let arguments = self.terms.arguments(term);
        let arity = arguments.len() as u32;
        let identity =
            if self.unordered.get(term.0 as usize) == Some(&true) { NONE } else { term.0 };
        let node = self.builder.add(slot, Head::symbol(self.terms.symbol(term), arity, identity));
        let is_cell = arity == 2 && self.terms.name(term) == CONS;
        for (index, &term) in arguments.iter().enumerate().rev() {
            let (position, weight) = self.positions.child(position, index);
            let slot = Slot { weight, ..Slot::argument(node, index as u32, arity) };
            self.pending.push(Task::Term {
                term,
                slot,
                position,
                partial_list: is_cell && index == 1,
            });
        }
    }

    /// The head of a term that a rule compares by degree.
    fn component(&mut self, term: Term, position: usize) -> Option<Head> {
        let measure = Measure::of(self.positions.rulings[position].0.comparer?, None)?;
        let (terms, printed) =
            (self.terms, || Value::Text(self.terms.display(term).to_string().into()));
        let symbol = match measure {
            Measure::Custom(_) => self.builder.component_value(Sort::Number, printed()),
            Measure::Histogram => {
                let counts = terms.list_items(term).0.into_iter();
                let counts = counts.map(|count| Value::Number(terms.name(count).into()));
                self.builder.histogram(&bins(&Value::Array(counts.collect()))?)
            }
            _ if !terms.arguments(term).is_empty() || terms.sort(term) == Sort::Variable => {
                return None;
            }
            Measure::Order | Measure::Brackets => return None,
            Measure::Id => terms.symbol(term),
            Measure::Text => {
                self.builder.components().texts.insert(terms.symbol(term), terms.name(term));
                terms.symbol(term)
            }
            Measure::Number { .. } => {
                let number = terms.name(term).parse().ok().filter(|n: &f64| n.is_finite())?;
                self.builder.components().set_number(
                    terms.symbol(term),
                    number,
                    terms.symbol(term),
                );
                terms.symbol(term)
            }
        };
        Some(Head::component(measure, symbol))
    }
}
