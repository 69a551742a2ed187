//! A record as a reader hands it over, before it becomes a term.

use std::borrow::Cow;

/// One JSON, XML or table record, or a part of one.
#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    /// JSON's `null`, or a missing value.
    Null,
    /// A truth value.
    Bool(bool),
    /// A number in JSON's spelling, kept as text so that long integers stay exact.
    Number(Cow<'a, str>),
    /// Text that its format marks as text, such as a JSON string.
    Text(Cow<'a, str>),
    /// Trimmed text from a format without types (a table's cell, XML text). Its field decides
    /// whether it is a number, and whether `?` or `NA` is a missing value.
    Cell(Cow<'a, str>),
    /// Items in order.
    Array(Vec<Value<'a>>),
    /// Entries in the order read. A key may repeat, and its values then form a list. XML
    /// attributes have keys that start with `@`, and text beside elements has the key `#text`.
    Object(Vec<(Cow<'a, str>, Value<'a>)>),
}
