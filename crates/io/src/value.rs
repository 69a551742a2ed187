//! A record as a reader hands it over, before it becomes a term.

use std::borrow::Cow;

/// How deep a document may nest.
pub const MAX_DEPTH: usize = 256;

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

impl<'a> Value<'a> {
    /// Removes the field at a dotted `path`, such as a label, and returns it. A key in another
    /// letter case counts if there is no exact one, and a repeated key gives an array.
    ///
    /// ```
    /// use termdist_io::Value;
    ///
    /// let about = Value::Object(vec![("@id".into(), Value::Cell("r7".into()))]);
    /// let mut record = Value::Object(vec![("about".into(), about)]);
    /// assert_eq!(record.take("about.@id"), Some(Value::Cell("r7".into())));
    /// assert_eq!(record.to_text(), r#"{"about":{}}"#);
    /// ```
    pub fn take(&mut self, path: &str) -> Option<Value<'a>> {
        self.take_where(path, |key, wanted| key == wanted).or_else(|| {
            self.take_where(path, |key, wanted| key.to_lowercase() == wanted.to_lowercase())
        })
    }

    fn take_where(&mut self, path: &str, same: fn(&str, &str) -> bool) -> Option<Value<'a>> {
        let mut taken: Vec<Value<'a>> = Vec::new();
        match self {
            Value::Array(items) => {
                taken.extend(items.iter_mut().filter_map(|item| item.take_where(path, same)));
            }
            Value::Object(entries) => {
                taken.extend(
                    entries.extract_if(.., |(key, _)| same(key, path)).map(|entry| entry.1),
                );
                for (dot, _) in path.match_indices('.') {
                    let within = entries.iter_mut().filter(|(key, _)| same(key, &path[..dot]));
                    taken.extend(
                        within.filter_map(|entry| entry.1.take_where(&path[dot + 1..], same)),
                    );
                }
            }
            _ => {}
        }
        if taken.len() > 1 { Some(Value::Array(taken)) } else { taken.pop() }
    }

    /// A single value's own text, and for anything else a form like JSON's with the keys sorted.
    pub fn to_text(&self) -> Cow<'_, str> {
        let inner = |value: &Value| match value {
            Value::Text(text) | Value::Cell(text) => format!("{text:?}"),
            other => other.to_text().into_owned(),
        };
        match self {
            Value::Null => "null".into(),
            Value::Bool(truth) => if *truth { "true" } else { "false" }.into(),
            Value::Number(text) | Value::Text(text) | Value::Cell(text) => text.as_ref().into(),
            Value::Array(items) => {
                format!("[{}]", items.iter().map(inner).collect::<Vec<_>>().join(",")).into()
            }
            Value::Object(entries) => {
                let mut entries: Vec<_> = entries.iter().collect();
                entries.sort_by_key(|entry| &entry.0);
                let entries =
                    entries.iter().map(|(key, value)| format!("{key:?}:{}", inner(value)));
                format!("{{{}}}", entries.collect::<Vec<_>>().join(",")).into()
            }
        }
    }

    /// The value with its own copy of every text.
    pub fn into_owned(self) -> Value<'static> {
        let own = |text: Cow<str>| Cow::Owned(text.into_owned());
        match self {
            Value::Null => Value::Null,
            Value::Bool(truth) => Value::Bool(truth),
            Value::Number(text) => Value::Number(own(text)),
            Value::Text(text) => Value::Text(own(text)),
            Value::Cell(text) => Value::Cell(own(text)),
            Value::Array(items) => Value::Array(items.into_iter().map(Value::into_owned).collect()),
            Value::Object(entries) => Value::Object(
                entries.into_iter().map(|(key, value)| (own(key), value.into_owned())).collect(),
            ),
        }
    }

    /// Whether no part lies inside more than `levels` lists and objects.
    pub fn nests_within(&self, levels: usize) -> bool {
        match self {
            Value::Array(items) => {
                levels > 0 && items.iter().all(|item| item.nests_within(levels - 1))
            }
            Value::Object(entries) => {
                levels > 0 && entries.iter().all(|(_, value)| value.nests_within(levels - 1))
            }
            _ => true,
        }
    }
}
