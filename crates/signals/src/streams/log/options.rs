//! What a user can say about a log's columns.

use termdist_io::numeral::Notation;
use termdist_io::time::DateOrder;

/// How to read a log. Columns go by their names.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LogOptions {
    /// The column of times, or one of dates and one of times of day. By default it is found.
    pub time: Vec<String>,
    /// The columns that together name the device, where several share the log.
    pub device: Vec<String>,
    /// Columns that are no sensors.
    pub ignore: Vec<String>,
    /// Columns of numbers that are codes, not quantities.
    pub categorical: Vec<String>,
    /// How to read dates such as 01/02/2024, if the log does not show it.
    pub date_order: Option<DateOrder>,
    /// The `strptime` format of the times, if they have none of the usual spellings.
    pub time_format: Option<String>,
    /// The decimal mark of numbers such as 1,234, if the log does not show it.
    pub decimal: Option<Notation>,
}

fn names(columns: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    columns.into_iter().map(Into::into).collect()
}

impl LogOptions {
    /// Sets [`time`](Self::time).
    pub fn with_time(self, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { time: names(columns), ..self }
    }

    /// Sets [`device`](Self::device).
    pub fn with_device(self, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { device: names(columns), ..self }
    }

    /// Sets [`ignore`](Self::ignore).
    pub fn with_ignore(self, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { ignore: names(columns), ..self }
    }

    /// Sets [`categorical`](Self::categorical).
    pub fn with_categorical(self, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { categorical: names(columns), ..self }
    }

    /// Sets [`date_order`](Self::date_order).
    pub fn with_date_order(self, order: DateOrder) -> Self {
        Self { date_order: Some(order), ..self }
    }

    /// Sets [`time_format`](Self::time_format).
    pub fn with_time_format(self, format: impl Into<String>) -> Self {
        Self { time_format: Some(format.into()), ..self }
    }

    /// Sets [`decimal`](Self::decimal).
    pub fn with_decimal(self, mark: Notation) -> Self {
        Self { decimal: Some(mark), ..self }
    }
}
