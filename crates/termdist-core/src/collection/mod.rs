//! Records ready to compare.

mod columns;
mod components;
mod explain;
mod index;
mod repeats;
mod scan;
mod sieve;
mod weights;

use std::ops::Range;
use std::sync::OnceLock;

use hashbrown::HashMap;

use crate::documents::flatten::flatten;
use crate::documents::plan::Plan;
use crate::documents::survey::survey;
use crate::forest::{
    self, Amount, Builder, Costs, Forest, Node, Role, Units, add_terms, survey_terms,
};
use crate::interner::Interner;
use crate::term::CONS;
use crate::{Error, FieldSummary, Fraction, Lists, Metric, Options, Profile, Records};
pub use explain::{Difference, Explanation};
pub use index::Index;
use {columns::Columns, index::Layout, scan::Scan, weights::Weights};

/// An exact distance has about as many digits as its terms have levels.
const MAX_EXACT_DEPTH: usize = 10_000;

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
    /// The documents' keys, by path.
    keys: Interner,
    forest: Forest,
    weights: Weights,
    /// The size of each record, if distances are divided by it.
    sizes: Option<Vec<f64>>,
    decay: f64,
    lists: Lists,
    profile: Profile,
    fields: Vec<FieldSummary>,
    unmatched_rules: Vec<String>,
    has_components: bool,
    scan: OnceLock<Option<(Scan, Columns)>>,
    index: OnceLock<Layout>,
}

impl Collection {
    pub(crate) fn new(records: &Records, options: &Options) -> Result<Self, Error> {
        options.check()?;
        let (store, has_terms) = (&records.documents, !records.roots.is_empty());
        if has_terms && store.records > 0 {
            return Err(Error::Mixed);
        }
        let is_ramon = options.metric == Metric::Ramon;
        let usual_lists = if has_terms { Lists::Cons } else { Lists::Position };
        let lists = if is_ramon { Lists::Cons } else { options.lists.unwrap_or(usual_lists) };
        let profile = options.profile.clone().unwrap_or_else(|| match has_terms {
            true => survey_terms(&records.terms, &records.roots[..records.len()]),
            false => survey(store, options.decimal),
        });

        let mut builder = Builder::new(records.terms.symbols().clone(), options, lists);
        let (fields, unmatched_rules) = if has_terms {
            let (terms, roots) = (&records.terms, &records.roots);
            (
                Vec::new(),
                add_terms(terms, roots, profile.list_length, &options.fields, &mut builder)?,
            )
        } else {
            let plan = Plan::new(store, &profile, &options.fields)?;
            flatten(store, &plan.paths, &mut builder)?;
            (plan.fields, plan.unmatched_rules)
        };
        let forest = builder.finish();

        let decay = if is_ramon { 0.0 } else { options.decay };
        let weights = match forest.weights(decay) {
            weights if is_ramon || has_terms && lists == Lists::Cons => Weights::Float(weights),
            weights => Weights::fixed(&weights, &profile, options, lists),
        };
        let size = |record| weights.size(&forest, forest.record(record));
        let sizes = (options.normalize && !is_ramon).then(|| (0..forest.len()).map(size).collect());
        Ok(Self {
            len: records.len(),
            has_terms,
            keys: store.keys().clone(),
            forest,
            weights,
            sizes,
            decay,
            lists,
            profile,
            fields,
            unmatched_rules,
            has_components: options.fields.iter().any(|rule| rule.distance().is_some()),
            scan: OnceLock::new(),
            index: OnceLock::new(),
        })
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

    /// Whether a distance of the caller's own takes part. It may put unlike values at 0.
    pub fn has_components(&self) -> bool {
        self.has_components
    }

    /// Whether any record has a list, without which [`Options::lists`] changes nothing.
    pub fn has_lists(&self) -> bool {
        let is_list = |node: &Node| match node.role {
            Role::Function(symbol) => self.forest.symbols.text(symbol) == CONS,
            role => matches!(role, Role::List | Role::Unordered),
        };
        self.forest.nodes.iter().any(is_list)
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
        let mut walker = self.weights.walker(&self.forest).totalling();
        walker.walk(self.forest.record(left), self.forest.record(right), false);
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

    /// The distance as a fraction. A weight, or the distance of two numbers or texts, enters as the
    /// simplest fraction that rounds to it.
    ///
    /// # Errors
    /// If the decay is not whole, or a record is more than 10,000 levels deep.
    pub fn exact(&self, left: usize, right: usize) -> Result<Fraction, Error> {
        if self.decay.fract() != 0.0 || self.decay > 8.0 {
            return Err(Error::InexactDecay(self.decay));
        }
        let (forest, one) = (&self.forest, Fraction::from_integer(1.into()));
        let cells = || forest.record(left).iter().chain(forest.record(right));
        if cells().any(|&cell| forest.node(cell).depth as usize > MAX_EXACT_DEPTH) {
            return Err(Error::ExactTooDeep(MAX_EXACT_DEPTH));
        }
        let mut contexts: HashMap<u32, Fraction> = HashMap::new();
        for &cell in cells() {
            let node = forest.node(cell);
            let parent = contexts.get(&node.slot.parent).unwrap_or(&one);
            contexts.insert(cell.node, node.context(parent, forest.metric, self.decay));
        }
        let weight =
            |node: u32| forest.nodes[node as usize].weight(&contexts[&node], forest.metric);
        let costs = Costs { forest, weight };
        let total =
            Fraction::sum(costs.shares(&self.differences(left, right)).into_iter()).reduced();
        let sizes = || [left, right].into_iter().map(|record| costs.size(forest.record(record)));
        Ok(if self.sizes.is_some() { total / Fraction::sum(sizes()) } else { total })
    }

    /// The units of each node and the unit, if distances are sums over shared nodes.
    fn scan_weights(&self) -> Option<(&[Units], f64)> {
        let Weights::Fixed { units, unit } = &self.weights else { return None };
        let is_overlap = matches!(self.forest.metric, Metric::Estruch | Metric::Strict);
        (is_overlap && self.lists != Lists::Unordered && !self.has_terms).then_some((units, *unit))
    }

    fn scan(&self) -> Option<&(Scan, Columns)> {
        let build = || {
            self.scan_weights()?;
            let columns = Columns::new(&self.forest, (0..self.forest.len() as u32).collect());
            Some((Scan::new(self, &columns)?, columns))
        };
        self.scan.get_or_init(build).as_ref()
    }

    fn differences(&self, left: usize, right: usize) -> Vec<forest::Difference<'_>> {
        let mut walker = self.weights.walker(&self.forest);
        walker.walk(self.forest.record(left), self.forest.record(right), false);
        walker.differences
    }

    #[inline]
    fn scaled(&self, cost: f64, left: usize, right: usize) -> f64 {
        self.sizes.as_ref().map_or(cost, |sizes| cost / (sizes[left] + sizes[right]))
    }
}
