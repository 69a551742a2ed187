//! How an element becomes a value.

use std::borrow::Cow;

use hashbrown::HashMap;

use crate::Value;

type Entry = (Cow<'static, str>, Value<'static>);

/// An element of a record whose end tag is still to come.
#[derive(Default)]
pub(super) struct Element {
    pub entries: Vec<Entry>,
    /// Where its text starts in the text of the whole record.
    pub text_start: usize,
    pub has_own_text: bool,
    /// Whether it says `xsi:nil="true"`.
    pub is_nil: bool,
}

impl Element {
    /// In mixed content `#text` includes the children's text, so that `On <i>k</i>-means` stays
    /// close to `On k-means`.
    pub fn into_value(mut self, record_text: &str) -> Value<'static> {
        let text = || cell(&record_text[self.text_start..]);
        match (self.entries.is_empty(), self.has_own_text) {
            (true, true) => return text(),
            (true, false) if self.is_nil => return Value::Null,
            (true, false) => return cell(""),
            (false, true) => self.entries.push(("#text".into(), text())),
            (false, false) => {}
        }
        drop_prefixes(&mut self.entries);
        Value::Object(self.entries)
    }
}

/// Text with each run of white space as one space, so that indentation and wrapping never count.
pub(super) fn cell(text: &str) -> Value<'static> {
    let mut cell = String::with_capacity(text.len());
    for word in text.trim().split_ascii_whitespace() {
        if !cell.is_empty() {
            cell.push(' ');
        }
        cell.push_str(word);
    }
    Value::Cell(cell.into())
}

pub(super) fn local_name(name: &str) -> &str {
    name.split_once(':').map_or(name, |(_, local)| local)
}

/// A prefix is the writer's free choice, so it stays only to tell apart siblings of one local
/// name, such as `link` and `atom:link`.
fn drop_prefixes(entries: &mut [Entry]) {
    if !entries.iter().any(|(key, _)| key.contains(':')) {
        return;
    }
    let short = |key: &str| match key.strip_prefix('@') {
        Some(attribute) => format!("@{}", local_name(attribute)),
        None => local_name(key).to_owned(),
    };
    let mut clashes: HashMap<String, (&str, bool)> = HashMap::new();
    for (key, _) in &*entries {
        let (first, clash) = clashes.entry(short(key)).or_insert((key, false));
        *clash |= first != key;
    }
    let keys: Vec<_> =
        entries.iter().map(|(key, _)| Some(short(key)).filter(|k| !clashes[k].1)).collect();
    drop(clashes);
    for ((key, _), short) in entries.iter_mut().zip(keys) {
        if let Some(short) = short {
            *key = short.into();
        }
    }
}
