//! The costs of numbers, ids, texts and matched lists, for a whole tile of documents.

use std::ops::Range;

use super::columns::{Column, TILE, WORDS, count, ones, span};
use crate::forest::{Forest, ListProbe, Matcher, Measure, Scaler, TextProbe, number_distance};

/// One component's value of a query.
pub(super) struct ComponentColumn<'a> {
    pub column: &'a Column,
    pub scaler: Scaler,
    pub measure: Measure,
    pub symbol: u32,
    pub text: Option<TextProbe<'a>>,
}

impl ComponentColumn<'_> {
    /// Whether a distance takes so long that it pays to ask first if it is needed.
    pub fn is_slow(&self) -> bool {
        !matches!(self.measure, Measure::Number { .. } | Measure::Id)
    }

    /// Adds the costs of numbers or ids to a run of lanes, several at a time.
    #[inline(always)]
    pub fn add_all(
        &self,
        forest: &Forest,
        tile: usize,
        lanes: &Range<usize>,
        costs: &mut [i64; TILE],
        totals: &mut [i64; TILE],
    ) {
        let (bits, (symbols, numbers)) = (self.column.bits(tile), self.column.values(tile));
        let within = span(lanes);
        let (skipped, count) = (count(bits, span(&(0..lanes.start))), count(bits, within));
        // Short loops over copies of the constants are what the compiler vectorises.
        let (scaler, costs) = (self.scaler, &mut costs[..count]);
        if let Measure::Number { span } = self.measure {
            let own = forest.components.number(self.symbol);
            for ((cost, &number), &identity) in
                costs.iter_mut().zip(&numbers[skipped..]).zip(&symbols[skipped..])
            {
                let differs = (number != own.0) | (identity != own.1);
                *cost = scaler.cost(number_distance(own.0, number, span)) & -i64::from(differs);
            }
        } else {
            let (own, full) = (self.symbol, scaler.cost(1.0));
            for (cost, &symbol) in costs.iter_mut().zip(&symbols[skipped..]) {
                *cost = full & -i64::from(symbol != own);
            }
        }
        if count == lanes.len() {
            for (total, cost) in totals[lanes.clone()].iter_mut().zip(&*costs) {
                *total = total.wrapping_add(*cost);
            }
            return;
        }
        let mut costs = costs.iter();
        for word in 0..WORDS {
            for (lane, cost) in ones(bits[word] & within[word], word).zip(&mut costs) {
                totals[lane] = totals[lane].wrapping_add(*cost);
            }
        }
    }

    /// Adds the cost to each lane that, given its total so far, is still `needed`.
    pub fn add_where(
        &self,
        forest: &Forest,
        tile: usize,
        lanes: &Range<usize>,
        needed: impl Fn(usize, i64) -> bool,
        totals: &mut [i64; TILE],
    ) {
        // A field often has a few values over and over.
        let mut recent = [(self.symbol, 0); 64];
        self.column.for_each(tile, lanes, |lane, symbol| {
            if symbol == self.symbol || !needed(lane, totals[lane]) {
                return;
            }
            let known = &mut recent[symbol as usize % 64];
            if known.0 != symbol {
                let distance = match &self.text {
                    Some(text) => Some(text.distance(symbol)),
                    None => forest.components.distance(
                        self.measure,
                        self.symbol,
                        symbol,
                        &forest.symbols,
                    ),
                };
                *known = (symbol, distance.map_or(0, |distance| self.scaler.cost(distance)));
            }
            totals[lane] = totals[lane].wrapping_add(known.1);
        });
    }
}

/// One matched list of a query. A record that has a list there too starts with the sizes of both
/// lists' items in its total.
pub(super) struct ListColumn<'a> {
    column: &'a Column,
    matcher: Matcher<'a>,
    list: u32,
    size: i64,
    probe: Option<ListProbe<'a>>,
}

impl<'a> ListColumn<'a> {
    pub fn new(column: &'a Column, matcher: Matcher<'a>, list: u32) -> Self {
        let probe = (!matcher.remembers()).then(|| matcher.probe(list)).flatten();
        Self { column, matcher, list, size: matcher.list_size(list) as i64, probe }
    }

    /// Whether its costs are quicker to look up than to bound.
    pub fn remembers(&self) -> bool {
        self.matcher.remembers()
    }

    /// The sizes of this list and another, less their cost.
    #[inline(always)]
    fn saving(&self, list: u32) -> i64 {
        let Some(probe) = &self.probe else {
            let [size, cost] =
                [self.matcher.list_size(list), self.matcher.list_cost(self.list, list)];
            return self.size.wrapping_add(size as i64).wrapping_sub(cost as i64);
        };
        probe.saving(self.matcher.list(list))
    }

    /// The saving if the shorter list fitted wholly into the longer.
    #[inline(always)]
    fn greatest_saving(&self, list: u32) -> i64 {
        2 * self.matcher.list_size(list).min(self.size.into()) as i64
    }

    /// Puts the cost in place of the sizes, or unless `is_exact` a lower bound.
    #[inline(always)]
    pub fn add_all(
        &self,
        tile: usize,
        lanes: &Range<usize>,
        is_exact: bool,
        totals: &mut [i64; TILE],
    ) {
        let mut subtract = |lane: usize, saving| totals[lane] = totals[lane].wrapping_sub(saving);
        match is_exact {
            true => self.column.for_each(tile, lanes, |at, list| subtract(at, self.saving(list))),
            false => self
                .column
                .for_each(tile, lanes, |at, list| subtract(at, self.greatest_saving(list))),
        }
    }

    /// Puts the cost in place of that lower bound, in each lane that is still `needed`.
    pub fn add_where(
        &self,
        tile: usize,
        lanes: &Range<usize>,
        needed: impl Fn(usize, i64) -> bool,
        totals: &mut [i64; TILE],
    ) {
        self.column.for_each(tile, lanes, |lane, list| {
            if needed(lane, totals[lane]) {
                totals[lane] =
                    totals[lane].wrapping_add(self.greatest_saving(list) - self.saving(list));
            }
        });
    }
}
