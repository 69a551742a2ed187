//! What the records of a cluster share, and what sets them apart.
//!
//! A trait is one condition on one field. It sets a cluster apart by Youden's J: the share of the
//! members that have it, less the share of the other records.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use rayon::prelude::*;
use termdist_core::{Collection, FieldValue};

use super::Partition;

/// The least J of a distinctive trait, and how many are given.
const LEAST_CONTRAST: f64 = 0.25;
const MOST_DISTINCTIVE: usize = 5;

/// One cluster in words. A cluster of one record has no traits.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Description {
    /// For each field, a value that at least half the members have, or else the middle 80% of their
    /// numbers.
    pub typical: Vec<Trait>,
    /// Up to five traits that tell the members from the other records, best first, one to a field.
    pub distinctive: Vec<Trait>,
}

/// A condition on a field, and how many records meet it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trait {
    /// As in [`FieldValue::field`].
    pub field: String,
    /// In a list, one item that meets it is enough.
    pub condition: Condition,
    /// How many members meet it.
    pub inside: usize,
    /// How many other records do.
    pub outside: usize,
}

/// What a field holds. It prints as the words that follow the field's name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Condition {
    /// This value.
    Is(String),
    /// A number or a time from the first to the second.
    Between(String, String),
    /// Free text with this word, in any letter case.
    HasWord(String),
    /// Any value.
    Present,
    /// The record has no such field.
    Absent,
}

impl fmt::Display for Condition {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Is(value) => write!(out, "is {value}"),
            Self::Between(low, high) => write!(out, "is from {low} to {high}"),
            Self::HasWord(word) => write!(out, "has the word {word}"),
            Self::Present => out.write_str("is present"),
            Self::Absent => out.write_str("is absent"),
        }
    }
}

/// Describes each cluster of a partition of `records`.
///
/// ```
/// use termdist_analysis::{describe, group_within, unwatched};
/// use termdist_core::{Options, Records, Terms};
///
/// let mut terms = Terms::new();
/// let cars = ["car(red,van,a)", "car(red,van,b)", "car(blue,bus,a)", "car(blue,bus,b)"];
/// let cars = cars.map(|car| terms.parse(car).unwrap()).to_vec();
/// let cars = Records::from_terms(terms, cars).prepare(&Options::default())?;
/// let groups = group_within(&cars, cars.distance(0, 1), &unwatched)?;
/// let best = &describe(&cars, &groups)[0].distinctive[0];
/// assert_eq!(format!("{} {}", best.field, best.condition), "car.1 is red");
/// assert_eq!((best.inside, best.outside), (2, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn describe(records: &Collection, partition: &Partition) -> Vec<Description> {
    let total = partition.labels().len();
    let all = tally(records, 0..total);
    // Only the absence of one of these can set a cluster apart.
    let is_common =
        |field: &Tally| field.count(&Condition::Present) as f64 >= LEAST_CONTRAST * total as f64;
    let common = Vec::from_iter(all.keys().filter(|field| is_common(&all[*field])));
    let describe_one = |members: &Vec<usize>| {
        if members.len() < 2 {
            return Description::default();
        }
        let mut own = tally(records, members.iter().copied());
        common.iter().for_each(|&field| _ = own.entry(field.clone()).or_default());
        let sizes = Sizes { inside: members.len(), outside: total - members.len() };
        let fields = own.iter().map(|(name, own)| Field { name, own, all: &all[name], sizes });
        let mut distinctive = Vec::from_iter(fields.clone().filter_map(Field::distinctive));
        distinctive.sort_by_key(|it| it.condition == Condition::Absent);
        distinctive.sort_by(|a, b| sizes.contrast(b).total_cmp(&sizes.contrast(a)));
        distinctive.truncate(MOST_DISTINCTIVE);
        Description { typical: fields.filter_map(Field::typical).collect(), distinctive }
    };
    partition.members().par_iter().map(describe_one).collect()
}

/// What some records hold in one field.
#[derive(Default)]
struct Tally<'a> {
    /// How many records meet each condition, ranges and absence aside.
    counts: BTreeMap<Condition, usize>,
    /// In rising order, each with its spelling.
    numbers: Vec<(f64, &'a str)>,
    /// Whether a record has several values, so that counting numbers does not count records.
    is_list: bool,
}

fn tally(
    records: &Collection,
    members: impl Iterator<Item = usize>,
) -> BTreeMap<String, Tally<'_>> {
    let mut tallies: BTreeMap<String, Tally> = BTreeMap::new();
    for member in members {
        let mut values = records.values(member);
        values.sort_by(|a, b| a.field.cmp(&b.field));
        for values in values.chunk_by(|a, b| a.field == b.field) {
            tallies.entry(values[0].field.clone()).or_default().add_record(values);
        }
    }
    tallies.values_mut().for_each(|tally| tally.numbers.sort_by(|a, b| a.0.total_cmp(&b.0)));
    tallies
}

impl<'a> Tally<'a> {
    fn add_record(&mut self, values: &[FieldValue<'a>]) {
        let mut met = BTreeSet::from([Condition::Present]);
        for value in values {
            met.insert(Condition::Is(value.text.to_owned()));
            if value.is_free_text {
                let words = value
                    .text
                    .split(|c: char| !c.is_alphanumeric())
                    .filter(|word| !word.is_empty());
                met.extend(words.map(|word| Condition::HasWord(word.to_lowercase())));
            }
            self.numbers.extend(value.number.map(|number| (number, value.text)));
        }
        met.into_iter().for_each(|condition| *self.counts.entry(condition).or_default() += 1);
        self.is_list |= values.len() > 1;
    }

    fn count(&self, condition: &Condition) -> usize {
        self.counts.get(condition).copied().unwrap_or(0)
    }

    /// How many numbers lie below `value`, and how many lie at it or below.
    fn ranks(&self, value: f64) -> [usize; 2] {
        let numbers = &self.numbers;
        [numbers.partition_point(|it| it.0 < value), numbers.partition_point(|it| it.0 <= value)]
    }
}

/// How many records a cluster has, and how many others there are.
#[derive(Clone, Copy)]
struct Sizes {
    inside: usize,
    outside: usize,
}

impl Sizes {
    fn youden(self, inside: usize, outside: usize) -> f64 {
        inside as f64 / self.inside as f64 - outside as f64 / self.outside.max(1) as f64
    }

    fn contrast(self, of: &Trait) -> f64 {
        self.youden(of.inside, of.outside)
    }
}

/// One field, in a cluster and in all records.
#[derive(Clone, Copy)]
struct Field<'a> {
    name: &'a str,
    own: &'a Tally<'a>,
    all: &'a Tally<'a>,
    sizes: Sizes,
}

impl Field<'_> {
    fn distinctive(self) -> Option<Trait> {
        let [own, all] = [self.own, self.all].map(|tally| tally.count(&Condition::Present));
        let Sizes { inside, outside } = self.sizes;
        let absence = self.with(Condition::Absent, inside - own, inside + outside - all);
        let best = self.best(self.shared(2).chain(self.best_range()).chain([absence]))?;
        let is_telling = best.inside >= 2 && self.sizes.contrast(&best) >= LEAST_CONTRAST;
        (outside > 0 && is_telling).then_some(best)
    }

    fn typical(self) -> Option<Trait> {
        let half = self.sizes.inside.div_ceil(2).max(2);
        let (numbers, tenth) = (&self.own.numbers, self.own.numbers.len() / 10);
        let value = self.shared(half).filter(|it| matches!(it.condition, Condition::Is(_)));
        let word = self.shared(half).filter(|it| matches!(it.condition, Condition::HasWord(_)));
        let has_range = numbers.len() >= half && !self.all.is_list;
        let range =
            || has_range.then(|| self.range(numbers[tenth], numbers[numbers.len() - 1 - tenth]));
        value.max_by_key(|it| it.inside).or_else(range).or_else(|| self.best(word))
    }

    /// The first of the traits with the highest contrast.
    fn best(self, traits: impl Iterator<Item = Trait>) -> Option<Trait> {
        traits.min_by(|a, b| self.sizes.contrast(b).total_cmp(&self.sizes.contrast(a)))
    }

    /// The counted conditions that at least so many members meet.
    fn shared(self, least: usize) -> impl Iterator<Item = Trait> {
        let shared = self.own.counts.iter().filter(move |(_, count)| **count >= least);
        shared.map(move |(condition, count)| {
            self.with(condition.clone(), *count, self.all.count(condition))
        })
    }

    /// The range with the highest contrast, by Kadane's scan: the contrast of a range is the
    /// difference of those of the two prefixes at its ends.
    fn best_range(self) -> Option<Trait> {
        let first = *self.own.numbers.first().filter(|_| !self.all.is_list)?;
        let (mut start, mut best) = ((f64::INFINITY, first), (f64::NEG_INFINITY, first, first));
        for &number in &self.own.numbers {
            let (own, all) = (self.own.ranks(number.0), self.all.ranks(number.0));
            let [below, through] =
                [0, 1].map(|end| self.sizes.youden(own[end], all[end] - own[end]));
            if below < start.0 {
                start = (below, number);
            }
            if through - start.0 > best.0 {
                best = (through - start.0, start.1, number);
            }
        }
        Some(self.range(best.1, best.2))
    }

    fn range(self, low: (f64, &str), high: (f64, &str)) -> Trait {
        let count = |tally: &Tally| tally.ranks(high.0)[1] - tally.ranks(low.0)[0];
        let condition = match low.0 < high.0 {
            true => Condition::Between(low.1.to_owned(), high.1.to_owned()),
            false => Condition::Is(low.1.to_owned()),
        };
        self.with(condition, count(self.own), count(self.all))
    }

    fn with(self, condition: Condition, inside: usize, overall: usize) -> Trait {
        Trait { field: self.name.to_owned(), condition, inside, outside: overall - inside }
    }
}
