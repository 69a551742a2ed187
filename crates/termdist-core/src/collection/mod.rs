//! Records ready to compare.

mod bounds;
mod columns;
mod components;
mod exact;
mod explain;
mod fingerprint;
mod index;
mod nearest;
mod repeats;
mod scan;
mod show;
mod sieve;
mod sort_key;
mod values;
mod weights;

use std::ops::Range;
use std::sync::OnceLock;

use crate::documents::filled::Filled;
use crate::documents::flatten::flatten;
use crate::documents::plan::Plan;
use crate::documents::summary;
use crate::documents::survey::survey;
use crate::forest::{Builder, Forest, Node, Role, Step, UnitWeights, add_terms, survey_terms};
use crate::term::CONS;
use crate::{Error, FieldSummary, Lists, Metric, Options, Profile, Records};
pub use explain::{Difference, Explanation};
pub use index::Index;
pub use values::FieldValue;
use {columns::Columns, index::Layout, scan::Scan, weights::Weights};

/// [`Records`] under one set of [`Options`]. It holds all that it needs, so they can be dropped.
///
/// Records are named by their number, and queries follow them; a number past those panics, as it
/// does on a slice. Every method gives the same bits for a pair, in either order.
///
/// ```
/// use termdist_core::{Options, Records, Terms};
///
/// let mut terms = Terms::new();
/// let roots = ["p(a,a)", "p(b,b)", "p(c,d)"].map(|text| terms.parse(text).unwrap());
/// let records = Records::from_terms(terms, roots.to_vec());
/// let collection = records.prepare(&Options::default())?;
///
/// // The second a-for-b costs less than the first.
/// assert_eq!(collection.exact(0, 1)?.to_string(), "5/32");
/// let mut row = [0.0; 3];
/// collection.row(0, 0..3, &mut row);
/// assert_eq!(row, [0.0, 5.0 / 32.0, 1.0 / 6.0]);
/// # Ok::<(), termdist_core::Error>(())
/// ```
pub struct Collection {
    len: usize,
    has_terms: bool,
    forest: Forest,
    weights: Weights,
    /// A distance is divided by the sum of two of these: the records' sizes if it is normalised,
    /// and else how much of a usual record they fill.
    divisors: Option<Vec<f64>>,
    is_normalized: bool,
    filled: Option<Filled>,
    decay: f64,
    profile: Profile,
    fields: Vec<FieldSummary>,
    unmatched_rules: Vec<String>,
    has_components: bool,
    longest_list: usize,
    scan: OnceLock<Option<(Scan, Columns)>>,
    index: OnceLock<Layout>,
    fingerprints: OnceLock<Vec<u64>>,
}

impl Collection {
    pub(crate) fn new(records: &Records, options: &Options) -> Result<Self, Error> {
        options.check()?;
        let (store, has_terms) = (&records.documents, !records.roots.is_empty());
        if has_terms && store.records > 0 {
            return Err(Error::Mixed);
        }
        let is_ramon = options.metric == Metric::Ramon;
        let usual_lists = if has_terms { Lists::Cons } else { Lists::Aligned };
        let lists = if is_ramon { Lists::Cons } else { options.lists.unwrap_or(usual_lists) };
        let profile = options.profile.clone().unwrap_or_else(|| match has_terms {
            true => survey_terms(&records.terms, &records.roots[..records.len()]),
            false => survey(store, options.decimal),
        });

        let mut builder = Builder::new(records, options, lists);
        let (fields, unmatched_rules, filled) = if has_terms {
            let (terms, roots, length) = (&records.terms, &records.roots, profile.list_length);
            (Vec::new(), add_terms(terms, roots, length, &options.fields, &mut builder)?, None)
        } else {
            let plan = Plan::new(store, &profile, options, lists)?;
            let filled = flatten(store, &plan, &mut builder)?;
            (
                plan.fields,
                plan.unmatched_rules,
                filled.filter(|_| options.metric == Metric::Estruch),
            )
        };
        let forest = builder.finish();

        let decay = if is_ramon { 0.0 } else { options.decay };
        let weights = match forest.weights(decay) {
            weights if is_ramon || has_terms && lists == Lists::Cons => Weights::Float(weights),
            weights => Weights::fixed(&forest, &weights, &profile, options),
        };
        let items = forest.nodes.iter().filter(|node| node.slot.step == Step::AnyItem);
        let collection = Self {
            longest_list: items.map(|node| node.slot.arity as usize).max().unwrap_or(0),
            len: records.len(),
            has_terms,
            divisors: None,
            is_normalized: false,
            filled,
            forest,
            weights,
            decay,
            profile,
            fields,
            unmatched_rules,
            has_components: options.fields.iter().any(|rule| rule.distance().is_some()),
            scan: OnceLock::new(),
            index: OnceLock::new(),
            fingerprints: OnceLock::new(),
        };
        Ok(collection.with_normalize(options.normalize))
    }

    /// The same collection under another value of [`Options::normalize`]. It keeps what it has
    /// learned of the costs of lists.
    #[must_use]
    pub fn with_normalize(self, normalize: bool) -> Self {
        let is_normalized = normalize && self.forest.metric != Metric::Ramon;
        let divisors = match is_normalized {
            true => Some((0..self.forest.len()).map(|record| self.size(record)).collect()),
            false => self.filled.as_ref().map(Filled::divisors),
        };
        Self { divisors, is_normalized, scan: OnceLock::new(), index: OnceLock::new(), ..self }
    }

    /// The number of records, without the queries.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no records, other than queries.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The number of queries, the first of which has the number [`len`](Self::len).
    pub fn query_count(&self) -> usize {
        self.forest.len() - self.len()
    }

    /// The keys, kinds and ranges in use.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// The fields of the documents, in order of first appearance. Terms have none.
    pub fn fields(&self) -> &[FieldSummary] {
        &self.fields
    }

    /// What a user should know of how the fields were understood: which weigh as little as ids, and
    /// what looks like a slip among the values.
    pub fn notes(&self) -> Vec<String> {
        summary::notes(&self.fields)
    }

    /// Whether a distance of the caller's own takes part. It may put unlike values at 0.
    pub fn has_components(&self) -> bool {
        self.has_components
    }

    /// Whether any record has a list, without which [`Options::lists`] changes nothing.
    pub fn has_lists(&self) -> bool {
        let is_list = |node: &Node| match node.role {
            Role::Function(symbol) => self.forest.symbols.text(symbol) == CONS,
            role => matches!(role, Role::List | Role::Matched(_)),
        };
        self.forest.nodes.iter().any(is_list)
    }

    /// The usual length of the lists of the field whose aligned or unordered lists are longest.
    pub fn longest_list(&self) -> usize {
        self.longest_list
    }

    /// Whether any element has children whose order counts, without which [`Options::order`]
    /// changes nothing.
    pub fn has_order(&self) -> bool {
        self.forest.nodes.iter().any(|node| node.slot.step == Step::Order)
    }

    /// The greatest depth of any symbol. It is 1 for a table, whose fields all decay alike.
    pub fn depth(&self) -> usize {
        self.forest.nodes.iter().map(|node| node.depth as usize).max().unwrap_or(0)
    }

    /// The paths of the rules that name no field, which are likely to be misspelled.
    pub fn unmatched_rules(&self) -> Vec<&str> {
        self.unmatched_rules.iter().map(String::as_str).collect()
    }

    /// A record's size, Size'(t) in the paper. Normalising divides by the sum of two of these.
    pub fn size(&self, record: usize) -> f64 {
        self.weights.size(&self.forest, self.forest.record(record))
    }

    /// The distance between two records, which is 0 only if they are the same term.
    pub fn distance(&self, left: usize, right: usize) -> f64 {
        let walker = self.weights.walker(&self.forest).totalling().between(left, right);
        let distance = self.scaled(self.weights.total(&self.forest, &walker), left, right);
        // A difference can lie deeper than a float reaches. Only Ramon's distance overlooks any.
        let differ = !walker.differences.is_empty() && self.forest.metric != Metric::Ramon;
        if differ { distance.max(f64::MIN_POSITIVE) } else { distance }
    }

    /// The [`distance`](Self::distance), if it is `cutoff` or less.
    pub fn distance_within(&self, left: usize, right: usize, cutoff: f64) -> Option<f64> {
        Some(self.distance(left, right)).filter(|distance| *distance <= cutoff)
    }

    /// The distances from one record to a run of them. On documents this is many times faster than
    /// asking for each.
    ///
    /// # Panics
    /// If `out` is not as long as `others`.
    pub fn row(&self, record: usize, others: Range<usize>, out: &mut [f64]) {
        self.row_within(record, others, f64::INFINITY, out);
    }

    /// A [`row`](Self::row) in which a distance above `cutoff` may be given as any value above it,
    /// which spares comparing the texts of records that are already too far apart.
    pub fn row_within(&self, record: usize, others: Range<usize>, cutoff: f64, out: &mut [f64]) {
        assert_eq!(others.len(), out.len(), "a row has one distance for each record");
        let scan = (others.len() >= scan::SHORTEST_RUN).then(|| self.scan()).flatten();
        match scan.and_then(|(scan, columns)| scan.probe(self, columns, record)) {
            Some(probe) => probe.distances(others, cutoff, out),
            None => others.zip(out).for_each(|(other, out)| *out = self.distance(record, other)),
        }
    }

    /// The units of each node and the unit, if distances are sums over shared nodes.
    fn scan_weights(&self) -> Option<(&UnitWeights, f64)> {
        let Weights::Fixed { units, unit } = &self.weights else { return None };
        let is_overlap = matches!(self.forest.metric, Metric::Estruch | Metric::Strict);
        (is_overlap && !self.has_terms).then_some((units, *unit))
    }

    fn scan(&self) -> Option<&(Scan, Columns)> {
        let build = || {
            self.scan_weights()?;
            let columns =
                Columns::new(&self.forest, (0..self.forest.len() as u32).collect(), false);
            Some((Scan::new(self, &columns)?, columns))
        };
        self.scan.get_or_init(build).as_ref()
    }

    #[inline]
    fn scaled(&self, cost: f64, left: usize, right: usize) -> f64 {
        self.divisors.as_ref().map_or(cost, |divisors| cost / (divisors[left] + divisors[right]))
    }
}
