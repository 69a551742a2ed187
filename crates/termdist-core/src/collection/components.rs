//! The costs of numbers, ids, texts and components, for a whole tile of documents.

use std::ops::Range;

use super::columns::{Bits, Column, TILE, WORDS, ones, span};
use crate::forest::{Forest, Measure, Scaler, TextProbe, number_distance};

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
        let count = |lanes: Bits| {
            (0..WORDS).map(|word| (bits[word] & lanes[word]).count_ones() as usize).sum()
        };
        let within = span(lanes);
        let (skipped, count): (usize, usize) = (count(span(&(0..lanes.start))), count(within));
        // Short loops over copies of the constants are what the compiler vectorises.
        let (scaler, own, costs) = (self.scaler, self.symbol, &mut costs[..count]);
        if let Measure::Number { span } = self.measure {
            let own = forest.components.number(own);
            for (cost, &number) in costs.iter_mut().zip(&numbers[skipped..]) {
                *cost = scaler.cost(number_distance(own, number, span));
            }
        } else {
            costs.fill(scaler.cost(1.0));
        }
        for (cost, &symbol) in costs.iter_mut().zip(&symbols[skipped..]) {
            *cost &= -i64::from(symbol != own);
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
        needed: impl Fn(usize, i64) -> bool,
        totals: &mut [i64; TILE],
    ) {
        // A field often has a few values over and over.
        let mut recent = [(self.symbol, 0); 64];
        let lanes = self
            .column
            .bits(tile)
            .into_iter()
            .enumerate()
            .flat_map(|(word, bits)| ones(bits, word));
        for (lane, &symbol) in lanes.zip(self.column.values(tile).0) {
            if symbol == self.symbol || !needed(lane, totals[lane]) {
                continue;
            }
            let known = &mut recent[symbol as usize % 64];
            if known.0 != symbol {
                let distance = match &self.text {
                    Some(text) => text.distance(symbol),
                    None => forest.components.distance(
                        self.measure,
                        self.symbol,
                        symbol,
                        &forest.symbols,
                    ),
                };
                *known = (symbol, self.scaler.cost(distance));
            }
            totals[lane] = totals[lane].wrapping_add(known.1);
        }
    }
}
