//! The settings that tuning tries on terms and documents.

use termdist_core::{Collection, Lists, Options, Records};

use crate::{Progress, Result, Tuner, Tuning, matrix, unwatched};

/// Up to this many records, tuning keeps a matrix, so that each pair is compared once.
const TABULATED_RECORDS: usize = 3_000;

const LISTS: [Lists; 4] = [Lists::Aligned, Lists::Position, Lists::Unordered, Lists::Cons];
const DECAYS: [f64; 4] = [1.0, 0.5, 0.25, 0.0];
/// The weights of sibling order beside the default, which is small.
const ORDERS: [f64; 2] = [0.0, 4.0];

/// The settings that [`tune_records`] has to keep. It chooses those that are `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fixed {
    /// How fast depth stops counting.
    pub decay: Option<f64>,
    /// Whether distances are divided by the records' sizes.
    pub normalize: Option<bool>,
    /// How lists are read.
    pub lists: Option<Lists>,
    /// The weight of the order of XML siblings.
    pub order: Option<f64>,
    /// Whether parts count wherever they stand.
    pub parts: Option<bool>,
    /// How many neighbours vote.
    pub k: Option<usize>,
}

/// The variant of `options`, and the vote, that classify the labelled records best.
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
    let candidates = {
        let collection = records
            .prepare(&Options { parts: false, ..options.clone() }.with_lists(Lists::Position))?;
        candidates(&collection, &options.clone().with_profile(collection.profile().clone()), fixed)
    };
    let count =
        candidates.iter().map(|(_, normalizations)| normalizations.len() as u64).sum::<u64>();
    let (mut tuner, mut stage) = (Tuner::new(labels, fixed.k)?, 0);
    for (options, normalizations) in candidates {
        let mut collection = match records.prepare(&options) {
            Err(termdist_core::Error::ListTooLong { .. }) => continue,
            prepared => prepared?,
        };
        for normalize in normalizations {
            let staged = |done, total| progress(stage * total + done, count * total);
            let candidate = options.clone().with_normalize(normalize);
            collection = collection.with_normalize(normalize);
            match collection.len() <= TABULATED_RECORDS {
                true => tuner.offer(candidate, &matrix(&collection, &staged)?, &unwatched)?,
                false => tuner.offer(candidate, &collection, &staged)?,
            }
            stage += 1;
        }
    }
    tuner.finish()
}

/// Options, each with the values of `normalize` to try, the simplest first. A setting that cannot
/// change the order of the neighbours is tried once.
fn candidates(
    collection: &Collection,
    options: &Options,
    fixed: Fixed,
) -> Vec<(Options, Vec<bool>)> {
    let is_nested = collection.depth() > 1 || collection.has_lists();
    let lists =
        choices(fixed.lists, &LISTS[..if collection.has_lists() { LISTS.len() } else { 1 }]);
    let decays = choices(fixed.decay, &DECAYS[..if is_nested { DECAYS.len() } else { 1 }]);
    let normalizations = choices(fixed.normalize, &[false, true]);
    let base = Options {
        order: fixed.order.unwrap_or(options.order),
        parts: fixed.parts.unwrap_or(false),
        ..options.clone()
    };
    let mut all = Vec::new();
    for (&lists, &decay) in
        lists.iter().flat_map(|lists| decays.iter().map(move |decay| (lists, decay)))
    {
        all.push((base.clone().with_lists(lists).with_decay(decay), normalizations.clone()));
    }
    // Order and parts are tried at the two ends of the decay, to keep the candidates few.
    let normalized = choices(fixed.normalize, &[true]);
    for decay in choices(fixed.decay, &[1.0, 0.0][..if is_nested { 2 } else { 1 }]) {
        let options = base.clone().with_lists(lists[0]).with_decay(decay);
        if fixed.order.is_none() && collection.has_order() {
            all.extend(ORDERS.map(|order| (options.clone().with_order(order), normalized.clone())));
        }
        if fixed.parts.is_none() && (is_nested || collection.has_order()) {
            all.push((options.with_parts(true), normalized.clone()));
        }
    }
    all
}

fn choices<T: Copy>(fixed: Option<T>, all: &[T]) -> Vec<T> {
    fixed.map_or_else(|| all.to_vec(), |only| vec![only])
}
