//! The symbol that each of the store's single values becomes.

use termdist_io::time::TimeParser;

use super::leaf::{Form, Leaf, MISSING, canonical};
use super::path_plan::{PathPlan, Spelling};
use super::store::Store;
use super::tape::Token;
use crate::Sort;
use crate::forest::{Builder, Head, ID_WEIGHT, Measure, THIN};

/// A single value, ready to be added.
#[derive(Clone, Copy)]
pub(super) enum Single {
    Value(Head),
    Blank(Head),
    /// `<a/>` at a path whose other elements have children and no text.
    EmptyElement,
}

/// One for each of the store's leaves.
pub(super) fn singles(store: &Store, plans: &[PathPlan], builder: &mut Builder) -> Vec<Single> {
    let single = |number| {
        let (leaf, path) = (store.leaf(number), store.path(Token::Leaf(number)));
        let plan = &plans[path as usize];
        let factor = if plan.stamps { ID_WEIGHT } else { 1.0 };
        if !leaf.is_missing(plan.spelling.is_some()) {
            Single::Value(value(leaf, path, plan, builder).times(factor))
        } else if plan.only_blanks
            && plan.has_objects
            && leaf == (Leaf { form: Form::Cell, text: "" })
        {
            Single::EmptyElement
        } else {
            Single::Blank(blank(leaf, plan, builder).times(factor))
        }
    };
    (0..store.leaf_counts.len() as u32).map(single).collect()
}

/// A blank costs little more than a missing key, unless it is all that its field ever holds.
fn blank(leaf: Leaf, plan: &PathPlan, builder: &mut Builder) -> Head {
    let (sort, name) =
        if leaf.form == Form::Text { leaf.symbol() } else { (Sort::Number, MISSING) };
    Head::constant(builder.symbol(sort, name)).times(match plan.measure {
        _ if plan.only_blanks => 1.0,
        Some(Measure::Id) => ID_WEIGHT * THIN,
        _ => THIN,
    })
}

fn value(leaf: Leaf, path: u32, plan: &PathPlan, builder: &mut Builder) -> Head {
    let (sort, name) = leaf.symbol();
    match plan.measure {
        Some(Measure::Text) => {
            let symbol = builder.symbol(sort, name);
            builder.components().texts.insert(symbol, name);
            Head::component(Measure::Text, symbol)
        }
        Some(measure @ Measure::Number { .. })
            if let Some((number, identity)) = quantity(leaf, plan, builder) =>
        {
            let symbol = builder.symbol_at(path, sort, name);
            builder.components().set_number(symbol, number, identity);
            Head::component(measure, symbol)
        }
        measure => {
            // In JSON, 1 and 1.0 are one number whatever their field is.
            let name = if leaf.form == Form::Number { canonical(name.into()) } else { name.into() };
            let symbol = builder.symbol(sort, &name);
            if measure == Some(Measure::Id) {
                Head::component(Measure::Id, symbol)
            } else {
                Head::constant(symbol)
            }
        }
    }
}

/// A value as a number, and what tells it from other values that give the same float: more digits,
/// or the spelling of a JSON string, since `"1.10"` is not `"1.1"`.
fn quantity(leaf: Leaf, plan: &PathPlan, builder: &mut Builder) -> Option<(f64, u32)> {
    match plan.spelling? {
        Spelling::Time(order) => {
            Some((TimeParser::new(order).parse(leaf.text.trim())?.unix_time(), 0))
        }
        Spelling::Number(notation) => {
            let digits = leaf.long_digits(notation).map(|digits| (Sort::Number, digits));
            let spelling =
                if leaf.form == Form::Text { Some((Sort::Text, leaf.text.into())) } else { digits };
            let identity = spelling.map_or(0, |(sort, name)| 1 + builder.symbol(sort, &name));
            Some((leaf.number(notation)?, identity))
        }
    }
}
