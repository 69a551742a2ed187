//! The profile of the documents in a store.

use hashbrown::HashMap;

use super::describe::{Values, describe, gather};
use super::keys::names_histogram;
use super::profile::{Field, Profile, Step, usual};
use super::store::{ROOT, Store};
use super::tally::Tally;
use super::tape::Token;
use crate::Kind;
use crate::numeral::{Evidence, Notation};

/// An object is a map, and its keys share one field, if it has this many keys and each is rare.
const MAP_KEYS: usize = 256;

pub(crate) fn survey(store: &Store, decimal: Option<Notation>) -> Profile {
    let (mut fields, field_of_path) = fields(store);
    let mut values = vec![Vec::new(); fields.len()];
    for (leaf, &count) in (0..).zip(&store.leaf_counts).filter(|(_, count)| **count > 0) {
        let field = field_of_path[store.path(Token::Leaf(leaf)) as usize];
        values[field].push((store.leaf(leaf), u64::from(count)));
    }
    let mut pooled = vec![false; fields.len()];
    for (index, field) in fields.iter().enumerate() {
        pooled[index] = field.step == Step::AnyKey || pooled[field.parent];
        if pooled[index] {
            merge_equal(&mut values[index]);
        }
    }
    let evidence: Vec<Evidence> =
        values.iter().map(|values| gather(store.evidence.clone(), values)).collect();
    let hint = decimal.or_else(|| Evidence::shared_notation(&evidence));
    let described = fields.iter_mut().zip(values).zip(&evidence);
    let kinds: Vec<Kind> = described
        .map(|((field, values), evidence)| describe(field, values, evidence, hint))
        .collect();
    // Ids stand back for the other fields; where nothing else tells records apart, they are the data.
    let varies = |field: &Field| field.distinct > 1 || field.present < fields[0].present;
    let is_data =
        fields.iter().all(|field| field.kind == Kind::Id || field.stamps || !varies(field));
    for (field, kind) in fields.iter_mut().zip(kinds) {
        if is_data {
            (field.kind, field.stamps) = (kind, false);
        }
        // Two lists of one length are a coincidence, unless they hold numbers as coordinates do.
        field.one_length &= field.occurrences > 2 || field.kind == Kind::Number;
    }
    let symbols = store.tallies.iter().map(|tally| tally.items + tally.lists).sum::<u64>();
    Profile::new(fields[0].present as usize, symbols as usize, 1, fields)
}

/// The fields with their counts, and the field of each of the store's paths.
fn fields(store: &Store) -> (Vec<Field>, Vec<usize>) {
    let mut children = vec![Vec::new(); store.tallies.len()];
    for (path, _) in (0..).zip(&store.tallies).skip(1).filter(|(_, tally)| tally.occurrences > 0) {
        children[store.step(path).0 as usize].push(path);
    }
    let (mut fields, mut field_of_path) = (Vec::new(), vec![0; store.tallies.len()]);
    let mut pending = vec![(0, Step::Root, vec![ROOT])];
    while let Some((parent, step, paths)) = pending.pop() {
        let index = fields.len();
        paths.iter().for_each(|&path| field_of_path[path as usize] = index);
        let field = counted(store, parent, step, &paths);
        let below: Vec<u32> =
            paths.iter().flat_map(|&path| &children[path as usize]).copied().collect();
        let groups = by_step(store, &below, field.objects);
        pending.extend(groups.into_iter().rev().map(|(step, paths)| (index, step, paths)));
        fields.push(field);
    }
    (fields, field_of_path)
}

fn counted(store: &Store, parent: usize, step: Step, paths: &[u32]) -> Field {
    let sum = |count: fn(&Tally) -> u64| -> u64 {
        paths.iter().map(|&path| count(&store.tallies[path as usize])).sum()
    };
    let (occurrences, lists) = (sum(|tally| tally.occurrences), sum(|tally| tally.lists));
    let list_length = (lists > 0).then(|| usual(sum(|tally| tally.items), occurrences));
    let histogram = sum(|tally| tally.distributions) * 10 > lists * 9
        || lists > 0 && step.key().is_some_and(names_histogram);
    let lengths = paths.iter().filter_map(|&path| store.tallies[path as usize].lengths);
    let lengths = lengths.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    Field {
        parent,
        step,
        kind: if histogram { Kind::Histogram } else { Kind::Category },
        present: sum(|tally| tally.records).min(store.tallies[ROOT as usize].records),
        occurrences,
        objects: sum(|tally| tally.objects),
        own_text: sum(|tally| tally.own_texts) > 0,
        ordered: sum(|tally| tally.orders) > 0,
        list_length,
        one_length: lists > 0 && lengths.is_none_or(|(least, greatest)| least == greatest),
        bare_and_listed: lists < occurrences && sum(|tally| tally.lists_of_one) > 0,
        ..Field::default()
    }
}

/// Groups the paths below one field, which held `objects` objects, in order of first appearance.
fn by_step(store: &Store, paths: &[u32], objects: u64) -> Vec<(Step, Vec<u32>)> {
    let group = |step_of: &dyn Fn(&str) -> Step| {
        let (mut groups, mut index) = (Vec::<(Step, Vec<u32>)>::new(), HashMap::new());
        for &path in paths {
            let step = store.step(path).1.map_or(Step::NestedList, step_of);
            let at = *index.entry(step).or_insert_with_key(|step| {
                groups.push((step.clone(), Vec::new()));
                groups.len() - 1
            });
            groups[at].1.push(path);
        }
        groups
    };
    let keyed = group(&|key| Step::Key(key.to_owned()));
    let uses = |paths: &[u32]| -> u64 {
        paths.iter().map(|&path| store.tallies[path as usize].occurrences).sum()
    };
    let is_rare = |paths: &[u32]| uses(paths) <= (objects / 20).max(2);
    if keyed.len() < MAP_KEYS || keyed.iter().filter(|(_, paths)| is_rare(paths)).count() < MAP_KEYS
    {
        return keyed;
    }
    // A few regular keys may stand among the ids.
    let regular: hashbrown::HashSet<&str> = keyed
        .iter()
        .filter(|(_, paths)| !is_rare(paths))
        .filter_map(|(step, _)| step.key())
        .collect();
    group(&|key| if regular.contains(key) { Step::Key(key.to_owned()) } else { Step::AnyKey })
}

fn merge_equal(values: &mut Values) {
    values.sort_unstable();
    values.dedup_by(|next, kept| {
        let equal = next.0 == kept.0;
        kept.1 += if equal { next.1 } else { 0 };
        equal
    });
}
