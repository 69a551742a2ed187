//! Terms and documents as a space, and the settings that tuning tries on them.

use std::ops::Range;

use termdist_core::{Collection, Lists, Options, Records};

use crate::{
    Cancelled, Error, KeepGoing, Matrix, Neighbor, Progress, Result, Space, Tuner, Tuning, from_fn,
    matrix, unwatched,
};

/// Below these, building an index takes longer than the scans that it saves.
const INDEXED_RECORDS: usize = 4_000;
const INDEXED_SEARCHES: usize = 100;

/// Up to this many records, tuning keeps a matrix, so that each pair is compared once for both
/// orders and both normalisations.
const TABULATED_RECORDS: usize = 3_000;

const LISTS: [Lists; 3] = [Lists::Position, Lists::Unordered, Lists::Cons];
const DECAYS: [f64; 4] = [1.0, 0.5, 0.25, 0.0];

/// A collection builds its index when there is enough to search.
///
/// ```
/// use termdist_analysis::Analyze;
/// use termdist_core::{Options, Records, Terms};
///
/// let mut terms = Terms::new();
/// let roots = vec![terms.parse("f(a)")?, terms.parse("f(b)")?];
/// let collection = Records::from_terms(terms, roots).prepare(&Options::default())?;
/// assert_eq!(collection.matrix()?.condensed(), [0.125]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Space for Collection {
    fn len(&self) -> usize {
        Collection::len(self)
    }

    fn queries(&self) -> Range<usize> {
        self.len()..self.len() + self.query_count()
    }

    fn distance(&self, a: usize, b: usize) -> f64 {
        Collection::distance(self, a, b)
    }

    fn fill_row(
        &self,
        item: usize,
        start: usize,
        cutoff: f64,
        row: &mut [f64],
        _: KeepGoing,
    ) -> Result<(), Cancelled> {
        self.row_within(item, start..start + row.len(), cutoff, row);
        Ok(())
    }

    fn zero_means_same(&self) -> bool {
        !self.has_components()
    }

    fn grain(&self) -> usize {
        // A row has a fixed cost, so runs are long; but a small collection still has to be shared.
        (self.len() * 4).clamp(256, 8_192)
    }

    fn prepare_searches(&self, searches: usize) {
        if searches >= INDEXED_SEARCHES && self.len() >= INDEXED_RECORDS {
            self.index();
        }
    }

    fn search(&self, item: usize, k: usize, radius: f64) -> Option<Vec<Neighbor>> {
        let found = self.built_index()?.search(item, k, radius);
        Some(found.into_iter().map(|(item, distance)| Neighbor { item, distance }).collect())
    }
}

/// The settings that [`tune_records`] has to keep. It chooses those that are `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fixed {
    /// How fast depth stops counting.
    pub decay: Option<f64>,
    /// Whether distances are divided by the records' sizes.
    pub normalize: Option<bool>,
    /// How lists are read.
    pub lists: Option<Lists>,
    /// How many neighbours vote.
    pub k: Option<usize>,
}

/// The variant of `options`, and the k, that classify the labelled records best.
///
/// ```
/// use termdist_analysis::{Fixed, tune_records, unwatched};
/// use termdist_core::{Lists, Options, Records};
///
/// // Each class is one set of letters, in any order.
/// let mut records = Records::new();
/// for list in ["[a,b,c]", "[b,c,a]", "[c,a,b]", "[a,b,x]", "[b,x,a]", "[x,a,b]"] {
///     let term = records.terms_mut().parse(list)?;
///     records.push_term(term);
/// }
/// let labels = [0, 0, 0, 1, 1, 1].map(Some);
/// let tuned = tune_records(&records, &Options::default(), Fixed::default(), &labels, &unwatched)?;
/// assert_eq!(tuned.choice.lists, Some(Lists::Unordered));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn tune_records(
    records: &Records,
    options: &Options,
    fixed: Fixed,
    labels: &[Option<usize>],
    progress: Progress,
) -> Result<Tuning<Options>> {
    let (profile, all_lists, decays) = {
        let collection =
            records.prepare(&Options { lists: Some(Lists::Position), ..options.clone() })?;
        // A setting that cannot change the order of the neighbours is tried once.
        let lists = &LISTS[..if collection.has_lists() { LISTS.len() } else { 1 }];
        let decays = &DECAYS
            [..if collection.depth() > 1 || collection.has_lists() { DECAYS.len() } else { 1 }];
        (Some(collection.profile().clone()), lists, decays)
    };
    let (all_lists, decays) = (choices(fixed.lists, all_lists), choices(fixed.decay, decays));
    let normalizations = choices(fixed.normalize, &[false, true]);
    let settings =
        all_lists.iter().flat_map(|&lists| decays.iter().map(move |&decay| (lists, decay)));
    let (mut tuner, count) =
        (Tuner::new(labels, fixed.k)?, (all_lists.len() * decays.len()) as u64);
    for (stage, (lists, decay)) in (0..).zip(settings) {
        let (lists, profile) = (Some(lists), profile.clone());
        let plain = Options { decay, lists, profile, normalize: false, ..options.clone() };
        let staged = |done, total| progress(stage * total + done, count * total);
        let collection = match records.prepare(&plain) {
            Err(termdist_core::Error::ListTooLong { .. }) => continue,
            prepared => prepared?,
        };
        let table = (collection.len() <= TABULATED_RECORDS)
            .then(|| matrix(&collection, &staged))
            .transpose()?;
        for &normalize in &normalizations {
            let candidate = Options { normalize, ..plain.clone() };
            match (&table, normalize) {
                (Some(table), false) => tuner.offer(candidate, table, &unwatched)?,
                (Some(table), true) => {
                    tuner.offer(candidate, &normalized(table, &collection), &unwatched)?
                }
                (None, false) => tuner.offer(candidate, &collection, &staged)?,
                (None, true) => {
                    let collection = records.prepare(&candidate)?;
                    tuner.offer(candidate, &collection, &staged)?;
                }
            }
        }
    }
    tuner.finish()
}

/// The distances of `table` as [`Options::normalize`] would give them.
fn normalized<'a>(table: &'a Matrix, collection: &Collection) -> impl Space + use<'a> {
    let sizes: Vec<f64> = (0..collection.len()).map(|record| collection.size(record)).collect();
    from_fn(sizes.len(), move |a, b| table.distance(a, b) / (sizes[a] + sizes[b]))
}

fn choices<T: Copy>(fixed: Option<T>, all: &[T]) -> Vec<T> {
    fixed.map_or_else(|| all.to_vec(), |only| vec![only])
}

impl From<termdist_core::Error> for Error {
    fn from(error: termdist_core::Error) -> Self {
        Self::Argument(error.to_string())
    }
}
