//! Facts that share an argument, gathered into one record.

use hashbrown::HashMap;

use super::Clause;
use crate::MAX_DEPTH;
use crate::{Sort, SyntaxError, Term, Terms, Value};

/// The facts about one thing.
#[derive(Clone, Debug)]
pub struct Group {
    /// The argument that they share.
    pub key: Term,
    /// The facts, in the order of the text.
    pub facts: Vec<Clause>,
}

/// Gathers the facts that agree in the argument at `position`, counted from 0. Also returns the
/// clauses that fit no group: rules, and facts that lack that argument.
///
/// ```
/// use termdist_core::{Terms, prolog};
///
/// let mut terms = Terms::new();
/// let program = prolog::read("red(a). red(b). size(a, 3). done.", &mut terms)?;
/// let (groups, others) = prolog::group_by(&terms, &program.clauses, 0);
/// assert_eq!((terms.name(groups[0].key), groups[0].facts.len()), ("a", 2));
/// assert_eq!((groups.len(), others.len()), (2, 1));
/// # Ok::<_, termdist_core::SyntaxError>(())
/// ```
pub fn group_by(terms: &Terms, clauses: &[Clause], position: usize) -> (Vec<Group>, Vec<Clause>) {
    let (mut groups, mut others) = (Vec::new(), Vec::new());
    let mut numbers = HashMap::new();
    for &clause in clauses {
        let is_rule = matches!(terms.name(clause.term), ":-" | "-->" | "=>");
        let Some(&key) = terms.arguments(clause.term).get(position).filter(|_| !is_rule) else {
            others.push(clause);
            continue;
        };
        let number = *numbers.entry(key).or_insert_with(|| {
            groups.push(Group { key, facts: Vec::new() });
            groups.len() - 1
        });
        groups[number].facts.push(clause);
    }
    (groups, others)
}

/// Facts as a document with one key for each predicate, so that numbers are quantities and a late
/// fact counts as much as an early one.
///
/// Less its argument at position `without`, a fact is `true` if it has no other, that argument if
/// it has one, and else an object of its arguments by their numbers from 1.
///
/// ```
/// use termdist_core::{Terms, Value, prolog};
///
/// let mut terms = Terms::new();
/// let facts = prolog::read("size(a, 3).", &mut terms)?.clauses;
/// let size = ("size".into(), Value::Number("3".into()));
/// assert_eq!(prolog::document(&terms, &facts, Some(0))?, Value::Object(vec![size]));
/// # Ok::<_, termdist_core::SyntaxError>(())
/// ```
///
/// # Errors
/// If a fact nests too deeply for a document.
pub fn document<'a>(
    terms: &'a Terms,
    facts: &[Clause],
    without: Option<usize>,
) -> Result<Value<'a>, SyntaxError> {
    let mut by_predicate: Vec<(&str, Vec<Value<'a>>)> = Vec::new();
    let mut numbers = HashMap::new();
    for fact in facts {
        let name = terms.name(fact.term);
        let number = *numbers.entry(name).or_insert_with(|| {
            by_predicate.push((name, Vec::new()));
            by_predicate.len() - 1
        });
        let too_deep = || SyntaxError {
            line: fact.line,
            column: 1,
            message: format!("a fact among several may nest at most {MAX_NESTING} levels deep"),
        };
        let value = arguments(terms, fact.term, without, MAX_NESTING);
        by_predicate[number].1.push(value.ok_or_else(too_deep)?);
    }
    let entries = by_predicate.into_iter().map(|(name, mut facts)| match facts[..] {
        // A lone list stays wrapped, or it would pass for several facts.
        [Value::Array(_)] | [_, _, ..] => (name.into(), Value::Array(facts)),
        _ => (name.into(), facts.remove(0)),
    });
    Ok(Value::Object(entries.collect()))
}

/// A level of a term takes two of a document, and so do the group and its list of facts.
const MAX_NESTING: usize = MAX_DEPTH / 2 - 2;

fn arguments(
    terms: &Terms,
    term: Term,
    without: Option<usize>,
    levels: usize,
) -> Option<Value<'_>> {
    let kept = terms.arguments(term).iter().enumerate().filter(|&(at, _)| Some(at) != without);
    let entry = |(at, &argument): (usize, &Term)| {
        Some(((at + 1).to_string().into(), value(terms, argument, levels)?))
    };
    let mut entries = kept.map(entry).collect::<Option<Vec<_>>>()?;
    Some(match entries.len() {
        0 => Value::Bool(true),
        1 => entries.remove(0).1,
        _ => Value::Object(entries),
    })
}

fn value(terms: &Terms, term: Term, levels: usize) -> Option<Value<'_>> {
    let name = terms.name(term).into();
    Some(match (terms.sort(term), terms.list_items(term)) {
        (Sort::Number, _) => Value::Number(name),
        (Sort::Variable, _) => Value::Null,
        (_, (items, tail)) if tail != Some(term) => {
            let items = items.into_iter().chain(tail);
            Value::Array(
                items
                    .map(|item| value(terms, item, levels.checked_sub(1)?))
                    .collect::<Option<_>>()?,
            )
        }
        _ if terms.arguments(term).is_empty() => Value::Text(name),
        _ => Value::Object(vec![(name, arguments(terms, term, None, levels.checked_sub(1)?)?)]),
    })
}
