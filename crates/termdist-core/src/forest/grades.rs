//! The components of section 5: how far apart, from 0 to 1, two values of one field are.

use hashbrown::HashMap;

use crate::interner::Interner;
use crate::rules::{Comparer, Component};
use crate::{FieldRule, Kind, Options, TextDistance, Value};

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
    Component(u32),
}

impl Measure {
    /// Nothing for a category.
    pub fn of(comparer: Comparer, range: Option<(f64, f64)>) -> Option<Measure> {
        let span = range.map_or(0.0, |(least, greatest)| (greatest - least).min(f64::MAX));
        match comparer {
            Comparer::Kind(Kind::Category) => None,
            Comparer::Kind(Kind::Number) => Some(Measure::Number { span }),
            Comparer::Kind(Kind::Text) => Some(Measure::Text),
            Comparer::Kind(Kind::Id) => Some(Measure::Id),
            Comparer::Kind(Kind::Histogram) => Some(Measure::Histogram),
            Comparer::Component(rule) => Some(Measure::Component(rule)),
        }
    }
}

/// What the symbols of graded fields stand for, and the distances between those.
pub(crate) struct Grades {
    numbers: Vec<f64>,
    /// The share of the whole that lies in each bin or before it.
    histograms: HashMap<u32, Vec<f64>>,
    values: HashMap<u32, Value<'static>>,
    text_distance: Option<TextDistance>,
    components: Vec<Option<Component>>,
}

impl Grades {
    pub fn new(options: &Options) -> Self {
        Grades {
            numbers: Vec::new(),
            histograms: HashMap::new(),
            values: HashMap::new(),
            text_distance: options.text_distance.clone(),
            components: options.fields.iter().map(FieldRule::distance).collect(),
        }
    }

    pub fn set_number(&mut self, symbol: u32, number: f64) {
        self.numbers.resize(self.numbers.len().max(symbol as usize + 1), 0.0);
        self.numbers[symbol as usize] = number;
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

    /// The grade of two different symbols, the same in either order.
    #[inline]
    pub fn grade(&self, measure: Measure, left: u32, right: u32, symbols: &Interner) -> f64 {
        let grade = match measure {
            Measure::Number { span } => {
                let (left, right) = (self.numbers[left as usize], self.numbers[right as usize]);
                let span = if span > 0.0 { span } else { left.abs().max(right.abs()) };
                if left == right { 0.0 } else { (left - right).abs() / span }
            }
            Measure::Id => 1.0,
            Measure::Histogram => earth_movers(&self.histograms[&left], &self.histograms[&right]),
            Measure::Text | Measure::Component(_) => {
                self.callers_grade(measure, left, right, symbols)
            }
        };
        // Not a number counts in full.
        if grade < 1.0 { grade.max(0.0) } else { 1.0 }
    }

    fn callers_grade(&self, measure: Measure, left: u32, right: u32, symbols: &Interner) -> f64 {
        let mut pair = [left, right];
        pair.sort_by_key(|&symbol| (symbols.text(symbol), symbols.scope(symbol)));
        let [left, right] = pair;
        let grade = match measure {
            Measure::Component(rule) => self.components[rule as usize]
                .as_ref()
                .map(|distance| distance(&self.values[&left], &self.values[&right])),
            _ => (self.text_distance.as_ref())
                .map(|distance| distance(symbols.text(left), symbols.text(right))),
        };
        grade.unwrap_or(1.0)
    }
}

/// The earth moved between two cumulative histograms, where moving all of it from end to end is 1.
fn earth_movers(left: &[f64], right: &[f64]) -> f64 {
    let gaps = left.len().max(right.len()) - 1;
    let share = |bins: &[f64], bin: usize| bins.get(bin).copied().unwrap_or(1.0);
    let moved: f64 = (0..gaps).map(|bin| (share(left, bin) - share(right, bin)).abs()).sum();
    moved / gaps.max(1) as f64
}
