//! A pair of strings as the search sees it.

use std::cmp::Ordering;

use crate::kernel::Edits;
use crate::limits::Limits;
use crate::sequence::Shape;
use crate::{Builtin, Metric, Rules, Sequence, work};

/// For a built-in metric the sides are put in a fixed order, the shorter string on the left, so
/// that the order of the arguments cannot change the answer.
#[derive(Clone)]
pub(crate) struct Problem<'a> {
    pub metric: &'a dyn Metric,
    pub builtin: Option<Builtin>,
    pub left: &'a Shape,
    pub right: &'a Shape,
    pub limits: Limits,
    /// Whether the sides are the other way round from the caller's.
    pub is_transposed: bool,
}

impl<'a> Problem<'a> {
    pub fn new<T: Ord>(
        metric: &'a dyn Metric,
        left: &'a Sequence<T>,
        right: &'a Sequence<T>,
        rules: &Rules<T>,
    ) -> Self {
        let limits = Limits::new(rules, left.alphabet(), right.alphabet());
        let (left, right, builtin) = (&left.shape, &right.shape, metric.builtin());
        let problem = Self { metric, builtin, left, right, limits, is_transposed: false };
        let order = (left.len(), &left.symbols).cmp(&(right.len(), &right.symbols));
        let order = order.then_with(|| problem.limits.cmp(&problem.limits.clone().transposed()));
        if builtin.is_some() && order == Ordering::Greater { problem.transposed() } else { problem }
    }

    fn transposed(self) -> Self {
        let (left, right, limits) = (self.right, self.left, self.limits.transposed());
        Self { left, right, limits, is_transposed: !self.is_transposed, ..self }
    }

    /// The same strings and limits under the edit distance.
    pub fn under_edit(&self) -> Self {
        Self { metric: &Builtin::Edit, builtin: Some(Builtin::Edit), ..self.clone() }
    }

    /// The kernel's recurrence, if it can compute this metric.
    pub fn edits(&self) -> Option<Edits> {
        self.builtin?.edits()
    }

    pub fn shapes(&self) -> [&'a Shape; 2] {
        [self.left, self.right]
    }

    /// Whether symbols occur only a few times each.
    pub fn is_sparse(&self) -> bool {
        self.left.len() < 4 * self.left.alphabet_len()
    }

    /// The work of one plain, unbanded computation of the metric: the unit of every budget.
    pub fn call(&self) -> u64 {
        let (rows, columns) = (self.left.len(), self.right.len());
        let symbols = self.limits.sizes[0] + self.limits.sizes[1];
        match self.builtin {
            Some(Builtin::Edit | Builtin::Lcs) => work::edit_distance(rows, columns),
            Some(Builtin::Hamming) => work::hamming_distance(rows),
            Some(Builtin::Jaccard) => work::jaccard_distance(symbols, self.limits.held.len()),
            None => work::custom_distance(symbols, rows, columns),
        }
    }

    /// The most matches that picking the best of all schemas adds to those of chance, by an
    /// extreme-value bound. Random strings get about 0.6 of it.
    pub fn most_matches_by_selection(&self) -> f64 {
        let length = self.left.len().min(self.right.len()) as f64;
        (0.7 + 0.5 * self.log_schemas().sqrt()) * length.sqrt()
    }

    /// About the work of trying every schema in the vector lanes.
    pub fn enumeration_work(&self) -> u64 {
        (libm::exp(self.log_schemas()) * work::whole_node(self.call()) as f64) as u64
    }

    /// About the natural logarithm of the number of schemas that cannot be extended.
    pub fn log_schemas(&self) -> f64 {
        let log_factorial = |count: f64| libm::lgamma(count + 1.0);
        let [free, pi] = [self.limits.free(), self.limits.pi].map(|it| it.map(|it| it as f64));
        let blocks = (free[0] / pi[0]).max(free[1] / pi[1]).ceil().min(free[0]).min(free[1]);
        let ways_to_deal = |side: usize| {
            let used = free[side].min(blocks * pi[side]);
            log_factorial(free[side])
                - log_factorial(free[side] - used)
                - blocks * log_factorial(used / blocks)
        };
        (ways_to_deal(0) + ways_to_deal(1) - log_factorial(blocks)).max(0.0)
    }
}
