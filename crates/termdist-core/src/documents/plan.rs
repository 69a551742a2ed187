//! What the profile and the user's rules together say about each path.

use hashbrown::HashMap;

use super::OWN_TEXT;
use super::profile::{Field, Profile, Step, usual};
use super::store::Store;
use crate::forest::{ID_WEIGHT, Measure};
use crate::numeral::Notation;
use crate::rules::{Comparer, Rulebook, Ruling};
use crate::{Error, FieldRule, Kind};

/// The number of entries assumed of an object at a path where the collection has none.
const UNKNOWN_ARITY: u32 = 4;

/// One field of a collection's documents, as it is compared.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FieldSummary {
    /// The dotted path, with `*` for the keys of a map, and `λ` for a record that is a single value.
    pub path: String,
    /// The kind, inferred or given.
    pub kind: Kind,
    /// The weight beside other fields at its depth: 0 if it is ignored, and small for an id.
    pub weight: f64,
    /// The number of records that have the field.
    pub present: u64,
    /// The number of its distinct values.
    pub distinct: u64,
    /// For numbers, the two values that are as far apart as values can be.
    pub range: Option<(f64, f64)>,
    /// What looks like a slip among its values, such as a word among numbers.
    pub remark: Option<String>,
}

/// How the values at one of the store's paths become terms.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PathPlan {
    /// Relative to the parent; 0 leaves the path out.
    pub weight: f64,
    /// How values differ by degree, or nothing for a category.
    pub measure: Option<Measure>,
    /// Set if the field is numeric.
    pub notation: Option<Notation>,
    /// The usual number of entries of its objects.
    pub arity: u32,
    pub list_length: Option<u32>,
    pub own_text: bool,
}

pub(crate) struct Plan {
    pub paths: Vec<PathPlan>,
    pub fields: Vec<FieldSummary>,
    pub unmatched_rules: Vec<String>,
}

impl Plan {
    pub fn new(store: &Store, profile: &Profile, rules: &[FieldRule]) -> Result<Plan, Error> {
        if profile.fields.is_empty() {
            return Err(Error::Profile("was made from terms, not documents".into()));
        }
        let names = profile.paths()?;
        let mut rulebook = Rulebook::new(rules, &names);
        let steps = profile.fields.iter().skip(1).map(|field| (field.parent, field.step.key()));
        let rulings = rule(&mut rulebook, steps);

        let (mut weights, mut entries) = (vec![1.0; names.len()], vec![0u64; names.len()]);
        let mut fields = Vec::new();
        for (index, (field, ruling)) in profile.fields.iter().zip(&rulings).enumerate() {
            let parent = if index == 0 { 0 } else { field.parent };
            weights[index] = weights[parent] * ruling.weight;
            if weights[index] > 0.0 && field.step.key().is_some() {
                entries[parent] = entries[parent].saturating_add(field.occurrences);
            }
            if field.distinct > 0 {
                let path = match names[index].dotted() {
                    path if !path.is_empty() => path,
                    _ => if field.own_text { OWN_TEXT } else { "λ" }.to_owned(),
                };
                fields.push(summary(field, ruling, path, weights[index])?);
            }
        }

        let steps = (1..store.tallies.len()).map(|path| store.step(path as u32));
        let rulings = rule(&mut rulebook, steps.map(|(parent, key)| (parent as usize, key)));
        let unknown = Field::default();
        let plan = |(index, ruling): (Option<usize>, &Ruling)| {
            let field = index.map_or(&unknown, |index| &profile.fields[index]);
            let arity = index
                .filter(|_| field.objects > 0)
                .map(|index| usual(entries[index], field.objects));
            path_plan(field, ruling, arity.unwrap_or(UNKNOWN_ARITY))
        };
        let paths = fields_of_paths(store, profile).into_iter().zip(&rulings).map(plan).collect();
        Ok(Plan { paths, fields, unmatched_rules: rulebook.unmatched() })
    }
}

/// The rulings of a root and of what `steps` lead to, each from an earlier one.
fn rule<'a>(
    rulebook: &mut Rulebook,
    steps: impl Iterator<Item = (usize, Option<&'a str>)>,
) -> Vec<Ruling> {
    let mut rulings = vec![Ruling::root()];
    for (parent, key) in steps {
        let parent = &rulings[parent];
        rulings.push(match key {
            Some(key) => rulebook.below(parent, key),
            None => Ruling { weight: 1.0, ..parent.clone() },
        });
    }
    rulings
}

/// The profile's field for each of the store's paths, if it has one.
fn fields_of_paths(store: &Store, profile: &Profile) -> Vec<Option<usize>> {
    let fields = profile.fields.iter().enumerate().skip(1);
    let index: HashMap<_, _> =
        fields.map(|(at, field)| ((field.parent, &field.step), at)).collect();
    let mut found = vec![Some(0)];
    for path in 1..store.tallies.len() {
        let (parent, key) = store.step(path as u32);
        let below = |step: Step| index.get(&(found[parent as usize]?, &step)).copied();
        found.push(match key {
            Some(key) => below(Step::Key(key.to_owned())).or_else(|| below(Step::AnyKey)),
            None => below(Step::NestedList),
        });
    }
    found
}

fn path_plan(field: &Field, ruling: &Ruling, arity: u32) -> PathPlan {
    let comparer = ruling.comparer.unwrap_or(Comparer::Kind(field.kind));
    let numeric = field.kind == Kind::Number || comparer == Comparer::Kind(Kind::Number);
    let numbers = field.numbers.as_ref();
    PathPlan {
        weight: ruling.weight,
        measure: Measure::of(comparer, numbers.map(|numbers| numbers.range)),
        notation: numeric.then(|| numbers.map(|numbers| numbers.notation).unwrap_or_default()),
        arity,
        list_length: field.list_length,
        own_text: field.own_text,
    }
}

fn summary(
    field: &Field,
    ruling: &Ruling,
    path: String,
    weight: f64,
) -> Result<FieldSummary, Error> {
    let kind = match ruling.comparer {
        Some(Comparer::Kind(kind)) => kind,
        _ => field.kind,
    };
    let numbers = field.numbers.as_ref().filter(|_| kind == Kind::Number);
    if let Some(cause) = numbers.and_then(|numbers| numbers.doubt.clone()).filter(|_| weight > 0.0)
    {
        return Err(Error::AmbiguousNumber { path, cause });
    }
    Ok(FieldSummary {
        path,
        kind,
        weight: weight * if kind == Kind::Id { ID_WEIGHT } else { 1.0 },
        present: field.present,
        distinct: field.distinct,
        range: numbers.map(|numbers| numbers.range),
        remark: field.remark.clone().filter(|_| weight > 0.0 && ruling.comparer.is_none()),
    })
}
