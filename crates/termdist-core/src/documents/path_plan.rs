//! What a field of the profile and the rules for it say about one path.

use termdist_io::time::DateOrder;

use super::profile::Field;
use super::summary::FieldSummary;
use crate::forest::{ID_WEIGHT, Measure};
use crate::numeral::Notation;
use crate::rules::{Comparer, Ruling};
use crate::{Error, Kind, Lists, Metric, Options};

/// The number of entries assumed of an object at a path where the collection has none.
pub(super) const UNKNOWN_ARITY: u32 = 4;

/// The range of time stamps counts as this many times wider, so that they only break ties.
const STAMP_STRETCH: f64 = 100.0;

/// How the values at one of the store's paths become terms.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PathPlan {
    /// The profile's field, if it has one.
    pub field: Option<usize>,
    /// Relative to the parent; 0 leaves the path out.
    pub weight: f64,
    /// How values differ by degree, or nothing for a category.
    pub measure: Option<Measure>,
    /// Set if the field holds quantities.
    pub spelling: Option<Spelling>,
    pub stamps: bool,
    pub only_blanks: bool,
    pub has_objects: bool,
    pub only_objects: bool,
    /// The usual number of entries of its objects.
    pub arity: u32,
    pub own_text: bool,
    /// The weight of the order of its elements' children; 0 if that does not count.
    pub order: f64,
    pub list_length: Option<u32>,
    pub pairing: Lists,
    /// Whether the brackets around a single value count.
    pub brackets: bool,
}

/// How a field's quantities are written.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Spelling {
    Number(Notation),
    Time(DateOrder),
}

fn kind(field: &Field, ruling: &Ruling) -> Kind {
    if let Some(Comparer::Kind(kind)) = ruling.comparer { kind } else { field.kind }
}

pub(super) fn discount(field: &Field, ruling: &Ruling) -> f64 {
    let is_stamp = field.stamps && ruling.comparer.is_none();
    if is_stamp || kind(field, ruling) == Kind::Id { ID_WEIGHT } else { 1.0 }
}

/// The spelling and the range of a field of numbers or times. A time may be a plain number.
fn quantities(field: &Field, kind: Kind) -> Option<(Spelling, (f64, f64))> {
    match (kind, field.times, &field.numbers) {
        (Kind::Time, Some(times), _) => Some((Spelling::Time(times.order), times.range)),
        (Kind::Number | Kind::Time, _, Some(numbers)) => {
            Some((Spelling::Number(numbers.notation), numbers.range))
        }
        _ => None,
    }
}

/// Two values always span their own range, which would make any difference the greatest. So numbers
/// are measured from 0, and times against a year more than they span.
fn widened((least, greatest): (f64, f64), kind: Kind) -> (f64, f64) {
    const YEAR: f64 = 365.25 * 86_400.0;
    if kind == Kind::Time { (least - YEAR, greatest) } else { (least.min(0.0), greatest.max(0.0)) }
}

pub(super) fn path_plan(
    field: &Field,
    ruling: &Ruling,
    options: &Options,
    lists: Lists,
) -> PathPlan {
    let kind = kind(field, ruling);
    let scaled =
        |(spelling, range)| (spelling, if field.two_values { widened(range, kind) } else { range });
    let (spelling, range) = quantities(field, kind).map(scaled).unzip();
    // For a field that only queries have.
    let assumed = match kind {
        Kind::Number => Some(Spelling::Number(options.decimal.unwrap_or_default())),
        _ => (kind == Kind::Time).then_some(Spelling::Time(DateOrder::Dmy)),
    };
    let stamps = field.stamps && ruling.comparer.is_none();
    let stretch = if stamps { STAMP_STRETCH } else { 1.0 };
    let range = range.map(|(least, greatest)| (least * stretch, greatest * stretch));
    let has_layout = options.metric != Metric::Ramon;
    PathPlan {
        field: None,
        weight: ruling.weight,
        measure: Measure::of(ruling.comparer.unwrap_or(Comparer::Kind(kind)), range),
        spelling: spelling.or(assumed),
        stamps,
        only_blanks: field.only_blanks,
        has_objects: field.objects > 0,
        only_objects: field.distinct == 0,
        arity: UNKNOWN_ARITY,
        own_text: field.own_text,
        order: if field.ordered && has_layout && lists != Lists::Unordered {
            options.order
        } else {
            0.0
        },
        list_length: field.list_length,
        pairing: if lists == Lists::Aligned && field.one_length { Lists::Position } else { lists },
        brackets: field.bare_and_listed && has_layout,
    }
}

pub(super) fn summary(
    field: &Field,
    ruling: &Ruling,
    path: String,
    weight: f64,
) -> Result<FieldSummary, Error> {
    let (kind, counts) = (kind(field, ruling), weight > 0.0);
    let range = quantities(field, kind).map(|(_, range)| range);
    let doubt = field.numbers.as_ref().and_then(|numbers| numbers.doubt.clone());
    if let (Some(cause), Kind::Number, true) = (doubt, kind, counts) {
        return Err(Error::AmbiguousNumber { path, cause });
    } else if counts
        && matches!(kind, Kind::Number | Kind::Time)
        && range.is_none()
        && !field.only_blanks
    {
        return Err(Error::NotOfKind { path, kind });
    }
    let is_inferred = counts && ruling.comparer.is_none();
    Ok(FieldSummary {
        path,
        kind,
        weight: weight * discount(field, ruling),
        present: field.present,
        distinct: field.distinct,
        range,
        remark: field.remark.clone().filter(|_| is_inferred),
        is_discounted: is_inferred && discount(field, ruling) < 1.0,
    })
}
