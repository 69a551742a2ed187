//! How each field was understood, for the user.

use crate::Kind;

/// How many ids a note names, and how many fields get a note about a likely slip.
const MOST_NAMED: usize = 20;
const MOST_REMARKS: usize = 5;

/// One field of a collection's documents, as it is compared.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FieldSummary {
    /// The dotted path, with `*` for the keys of a map, and `λ` for a record that is a single value.
    pub path: String,
    /// The kind, inferred or given.
    pub kind: Kind,
    /// The weight beside other fields at its depth: 0 if it is ignored, and small for an id or a
    /// time stamp.
    pub weight: f64,
    /// The number of records that have the field.
    pub present: u64,
    /// The number of its distinct values.
    pub distinct: u64,
    /// For numbers, the two values that are as far apart as values can be. For times the same, in
    /// seconds since 1970.
    pub range: Option<(f64, f64)>,
    /// What looks like a slip among its values, such as a word among numbers.
    pub remark: Option<String>,
    /// Whether it has an id's weight without the user having asked for that.
    pub(crate) is_discounted: bool,
}

pub(crate) fn notes(fields: &[FieldSummary]) -> Vec<String> {
    let discounted = |kind: Kind, what: &str| {
        let paths = fields.iter().filter(|field| field.is_discounted && field.kind == kind);
        let paths: Vec<String> = paths.map(|field| format!("`{}`", field.path)).collect();
        let more = match paths.len().saturating_sub(MOST_NAMED) {
            0 => String::new(),
            more => format!(" and {more} more that `terms fields` lists"),
        };
        let named = paths[..paths.len().min(MOST_NAMED)].join(", ");
        (!paths.is_empty()).then(|| format!("taken for {what}, at a thousandth of the weight: {named}{more}; --field PATH=KIND overrides that"))
    };
    let remarks = fields
        .iter()
        .filter_map(|field| Some(format!("in field `{}`, {}", field.path, field.remark.as_ref()?)));
    let discounts = [discounted(Kind::Id, "ids"), discounted(Kind::Time, "time stamps")];
    discounts.into_iter().flatten().chain(remarks.take(MOST_REMARKS)).collect()
}
