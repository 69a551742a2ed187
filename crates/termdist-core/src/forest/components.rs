//! The components of section 5: how far apart, from 0 to 1, two values of one field are.

use hashbrown::HashMap;

use super::Texts;
use super::siblings::{brackets_distance, order_distance};
use crate::interner::Interner;
use crate::rules::{Comparer, Component};
use crate::{FieldRule, Kind, Options, Value};

/// How two values differ by degree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Measure {
    /// `span` is the difference that counts in full, or 0 if the field has no range.
    Number {
        span: f64,
    },
    Text,
    Id,
    Histogram,
    /// The component of the rule with this index.
    Custom(u32),
    /// The order of an element's children.
    Order,
    /// Whether a single value stands in a list.
    Brackets,
}

impl Measure {
    /// Nothing for a category.
    pub fn of(comparer: Comparer, range: Option<(f64, f64)>) -> Option<Measure> {
        let span = range.map_or(0.0, |(least, greatest)| (greatest - least).min(f64::MAX));
        match comparer {
            Comparer::Kind(Kind::Category) => None,
            Comparer::Kind(Kind::Number | Kind::Time) => Some(Measure::Number { span }),
            Comparer::Kind(Kind::Text) => Some(Measure::Text),
            Comparer::Kind(Kind::Id) => Some(Measure::Id),
            Comparer::Kind(Kind::Histogram) => Some(Measure::Histogram),
            Comparer::Custom(rule) => Some(Measure::Custom(rule)),
        }
    }
}

/// What the symbols of such fields stand for, and the distances between those.
pub(crate) struct Components {
    /// Each number, and what tells it from others that round to the same float.
    numbers: Vec<(f64, u32)>,
    /// The paths of an element's children, in order.
    orders: HashMap<u32, Vec<u32>>,
    /// The share of the whole that lies in each bin or before it.
    histograms: HashMap<u32, Vec<f64>>,
    values: HashMap<u32, Value<'static>>,
    pub texts: Texts,
    custom: Vec<Option<Component>>,
}

impl Components {
    pub fn new(options: &Options) -> Self {
        Components {
            numbers: Vec::new(),
            orders: HashMap::new(),
            histograms: HashMap::new(),
            values: HashMap::new(),
            texts: Texts::new(options.text_distance.clone()),
            custom: options.fields.iter().map(FieldRule::distance).collect(),
        }
    }

    /// Two symbols are spellings of one value if they have the same `number` and `identity`.
    pub fn set_number(&mut self, symbol: u32, number: f64, identity: u32) {
        self.numbers.resize(self.numbers.len().max(symbol as usize + 1), (0.0, 0));
        self.numbers[symbol as usize] = (number + 0.0, identity);
    }

    #[inline]
    pub fn number(&self, symbol: u32) -> (f64, u32) {
        self.numbers[symbol as usize]
    }

    pub fn set_order(&mut self, symbol: u32, paths: Vec<u32>) {
        self.orders.insert(symbol, paths);
    }

    pub fn order(&self, symbol: u32) -> &[u32] {
        &self.orders[&symbol]
    }

    pub fn set_histogram(&mut self, symbol: u32, bins: &[f64]) {
        let (total, mut so_far) = (bins.iter().sum::<f64>(), 0.0);
        let cumulative = bins.iter().map(|count| {
            so_far += if total > 0.0 { count / total } else { 1.0 / bins.len() as f64 };
            so_far
        });
        self.histograms.entry(symbol).or_insert_with(|| cumulative.collect());
    }

    pub fn set_value(&mut self, symbol: u32, value: Value) {
        self.values.entry(symbol).or_insert_with(|| value.into_owned());
    }

    /// The distance of two different symbols, the same in either order. Nothing if they are the
    /// same for all that.
    #[inline]
    pub fn distance(
        &self,
        measure: Measure,
        left: u32,
        right: u32,
        symbols: &Interner,
    ) -> Option<f64> {
        Some(match measure {
            Measure::Number { span } => {
                let (left, right) = (self.number(left), self.number(right));
                (left != right).then(|| number_distance(left.0, right.0, span))?
            }
            Measure::Order => order_distance(self.order(left), self.order(right))?,
            Measure::Brackets => {
                brackets_distance([left, right].map(|symbol| symbols.text(symbol)))?
            }
            Measure::Id => 1.0,
            Measure::Text => self.texts.distance(left, right),
            Measure::Histogram => {
                capped(earth_movers(&self.histograms[&left], &self.histograms[&right]))
            }
            Measure::Custom(rule) => {
                let mut pair = [left, right];
                pair.sort_by_key(|&symbol| (symbols.text(symbol), symbols.scope(symbol)));
                let [left, right] = pair.map(|symbol| &self.values[&symbol]);
                self.custom[rule as usize]
                    .as_ref()
                    .map_or(1.0, |distance| capped(distance(left, right)))
            }
        })
    }
}

/// Not a number counts in full.
#[inline(always)]
pub(super) fn capped(distance: f64) -> f64 {
    if distance < 1.0 { distance.max(0.0) } else { 1.0 }
}

/// Without a range, two numbers are measured against the larger.
#[inline(always)]
pub(crate) fn number_distance(left: f64, right: f64, span: f64) -> f64 {
    let span = if span > 0.0 { span } else { left.abs().max(right.abs()).max(f64::MIN_POSITIVE) };
    let distance = (left - right).abs() / span;
    if distance < 1.0 { distance } else { 1.0 }
}

/// The earth moved between two cumulative histograms, where moving all of it from end to end is 1.
fn earth_movers(left: &[f64], right: &[f64]) -> f64 {
    let gaps = left.len().max(right.len()) - 1;
    let share = |bins: &[f64], bin: usize| bins.get(bin).copied().unwrap_or(1.0);
    let moved: f64 = (0..gaps).map(|bin| (share(left, bin) - share(right, bin)).abs()).sum();
    moved / gaps.max(1) as f64
}
