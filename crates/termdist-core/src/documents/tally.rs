//! Running counts of what was seen at one path.

use crate::Value;

#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    pub records: u64,
    last_record: usize,
    /// How often the path had a value or a list of them.
    pub occurrences: u64,
    pub objects: u64,
    pub own_texts: u64,
    /// Elements with children of several names.
    pub orders: u64,
    pub lists: u64,
    pub lists_of_one: u64,
    pub items: u64,
    /// The least and the greatest number of items, blanks and empty lists aside.
    pub lengths: Option<(usize, usize)>,
    /// Lists of numbers that sum to 1 or to 100.
    pub distributions: u64,
    /// Whether a query had the path. Queries count for nothing else.
    pub is_queried: bool,
}

impl Tally {
    pub fn count_value(&mut self, record: usize, value: &Value) {
        self.count_occurrence(record, 1, !matches!(value, Value::Null));
    }

    pub fn count_list<'a>(
        &mut self,
        record: usize,
        items: impl ExactSizeIterator<Item = &'a Value<'a>>,
    ) {
        self.count_occurrence(record, items.len(), items.len() > 0);
        self.lists += 1;
        self.lists_of_one += u64::from(items.len() == 1);
        self.distributions += u64::from(is_distribution(items));
    }

    fn count_occurrence(&mut self, record: usize, items: usize, has_length: bool) {
        self.records += u64::from(self.last_record != record);
        self.last_record = record;
        self.occurrences += 1;
        self.items += items as u64;
        if has_length {
            let (least, greatest) = self.lengths.unwrap_or((items, items));
            self.lengths = Some((least.min(items), greatest.max(items)));
        }
    }
}

/// Whether the items are shares of a whole. A single 1 among zeros is a category's code instead.
fn is_distribution<'a>(items: impl ExactSizeIterator<Item = &'a Value<'a>>) -> bool {
    let (bins, mut sum, mut filled) = (items.len(), 0.0, 0);
    for item in items {
        let Value::Number(digits) = item else { return false };
        match digits.parse::<f64>() {
            Ok(share) if share >= 0.0 => {
                (sum, filled) = (sum + share, filled + (share > 0.0) as u32)
            }
            _ => return false,
        }
    }
    bins >= 3
        && filled >= 2
        && [1.0, 100.0].iter().any(|whole| (sum / whole - 1.0_f64).abs() < 0.02)
}
