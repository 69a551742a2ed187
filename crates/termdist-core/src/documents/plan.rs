//! What the profile and the user's rules together say about each path.

use hashbrown::HashMap;

use super::OWN_TEXT;
use super::filled::FieldWeights;
use super::path_plan::{PathPlan, UNKNOWN_ARITY, discount, path_plan, summary};
use super::profile::{Field, Profile, Step, usual};
use super::store::{ROOT, Store};
use super::summary::FieldSummary;
use super::tally::Tally;
use crate::rules::{Rulebook, Ruling};
use crate::{Error, Lists, Options};

pub(crate) struct Plan {
    pub paths: Vec<PathPlan>,
    pub fields: Vec<FieldSummary>,
    pub field_weights: FieldWeights,
    pub unmatched_rules: Vec<String>,
}

impl Plan {
    pub fn new(
        store: &Store,
        profile: &Profile,
        options: &Options,
        lists: Lists,
    ) -> Result<Plan, Error> {
        if profile.fields.is_empty() {
            return Err(Error::Profile("was made from terms, not documents".into()));
        }
        let names = profile.paths()?;
        let mut rulebook = Rulebook::new(&options.fields, &names);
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
        let arity = |(field, entries): (&Field, u64)| {
            if field.objects > 0 { usual(entries, field.objects) } else { UNKNOWN_ARITY }
        };
        let arities: Vec<u32> = profile.fields.iter().zip(entries).map(arity).collect();
        let field_weights = field_weights(profile, &rulings, &arities, options.decay);

        let steps = (1..store.tallies.len()).map(|path| store.step(path as u32));
        let rulings = rule(&mut rulebook, steps.map(|(parent, key)| (parent as usize, key)));
        let unknown = Field::default();
        let plan = |(index, ruling): (Option<usize>, &Ruling)| {
            let (field, arity) =
                index.map_or((&unknown, UNKNOWN_ARITY), |at| (&profile.fields[at], arities[at]));
            PathPlan { field: index, arity, ..path_plan(field, ruling, options, lists) }
        };
        let paths: Vec<PathPlan> =
            fields_of_paths(store, profile).into_iter().zip(&rulings).map(plan).collect();
        if has_only_unknown_keys(store, &paths, |tally| tally.occurrences > 0) {
            return Err(Error::Profile("has none of these records' fields".into()));
        } else if profile.records > 0
            && has_only_unknown_keys(store, &paths, |tally| tally.is_queried)
        {
            return Err(Error::NoSharedField);
        }
        Ok(Plan { paths, fields, field_weights, unmatched_rules: rulebook.unmatched() })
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

/// The profile's field for each of the store's paths, if it has one. A key in another letter case
/// will do.
fn fields_of_paths(store: &Store, profile: &Profile) -> Vec<Option<usize>> {
    let fields = || profile.fields.iter().enumerate().skip(1);
    let exact: HashMap<_, _> =
        fields().map(|(at, field)| ((field.parent, &field.step), at)).collect();
    let folded: HashMap<_, _> = fields()
        .filter_map(|(at, field)| Some(((field.parent, field.step.key()?.to_lowercase()), at)))
        .collect();
    let mut found = vec![Some(0)];
    for path in 1..store.tallies.len() {
        let (parent, key) = store.step(path as u32);
        let parent = found[parent as usize];
        let below = |step: Step| exact.get(&(parent?, &step)).copied();
        found.push(match key {
            Some(key) => (below(Step::Key(key.to_owned())).or_else(|| below(Step::AnyKey)))
                .or_else(|| folded.get(&(parent?, key.to_lowercase())).copied()),
            None => below(Step::NestedList),
        });
    }
    found
}

/// Whether some records have keys at their top, none of which the profile knows.
fn has_only_unknown_keys(store: &Store, plans: &[PathPlan], is_theirs: fn(&Tally) -> bool) -> bool {
    let is_top_key = |path: &usize| matches!(store.step(*path as u32), (ROOT, Some(_)));
    let keys = (1..plans.len()).filter(is_top_key).filter(|&path| is_theirs(&store.tallies[path]));
    let mut keys = keys.map(|path| plans[path]).filter(|plan| plan.weight > 0.0).peekable();
    keys.peek().is_some() && keys.all(|plan| plan.field.is_none())
}

/// What a value of each field weighs, as the forest will weigh it.
fn field_weights(
    profile: &Profile,
    rulings: &[Ruling],
    arities: &[u32],
    decay: f64,
) -> FieldWeights {
    let (mut contexts, mut weights) = (vec![1.0], Vec::new());
    for (index, (field, ruling)) in profile.fields.iter().zip(rulings).enumerate() {
        if index > 0 {
            let divisor = if field.step.key().is_some() {
                2.0 * (f64::from(arities[field.parent]) + 1.0)
            } else {
                1.0
            };
            contexts.push(
                (contexts[field.parent] * ruling.weight / libm::pow(divisor, decay)).min(1e100),
            );
        }
        let has_values = field.distinct > 0 && !field.only_blanks;
        weights.push((
            if has_values { contexts[index] * discount(field, ruling) } else { 0.0 },
            field.present,
        ));
    }
    FieldWeights::new(&weights, profile.fields[0].present)
}
