//! Documents kept compactly and without interpretation, with running counts for each path.

use smallvec::SmallVec;

use super::OWN_TEXT;
use super::leaf::{Form, Leaf};
use super::tally::Tally;
use super::tape::{Reader, Tape, Token};
use crate::Value;
use crate::interner::Interner;
use crate::numeral::Evidence;
use crate::runs::Runs;

/// The path of a whole record.
pub(crate) const ROOT: u32 = 0;
/// In a path's scope, marks the lists that are items of the parent's lists.
const NESTED: u32 = 1 << 31;

#[derive(Clone, Debug)]
pub(crate) struct Store {
    /// Keys, each scoped by its parent's path. A list's items share the path of the list.
    paths: Interner,
    /// The distinct single values, each scoped by its path and its form.
    leaves: Interner,
    /// The distinct orders of elements' children, as paths.
    pub orders: Runs<u32>,
    /// Whether the order of the current record's keys counts.
    is_ordered: bool,
    pub tape: Tape,
    pub records: usize,
    /// Whether records still count towards the profile, which queries do not.
    pub counting: bool,
    pub tallies: Vec<Tally>,
    pub leaf_counts: Vec<u32>,
    /// What their file's layout says of the decimal mark.
    pub evidence: Evidence,
}

impl Default for Store {
    fn default() -> Self {
        let mut paths = Interner::default();
        paths.intern(u32::MAX, "");
        Store {
            paths,
            leaves: Interner::default(),
            orders: Runs::default(),
            is_ordered: false,
            tape: Tape::default(),
            records: 0,
            counting: true,
            tallies: vec![Tally::default()],
            leaf_counts: Vec::new(),
            evidence: Evidence::default(),
        }
    }
}

impl Store {
    pub fn push(&mut self, record: &Value, is_ordered: bool) {
        self.is_ordered = is_ordered;
        self.records += 1;
        self.write_field(ROOT, record);
    }

    /// The parent of a path other than the root, and its key unless it is a list within a list.
    pub fn step(&self, path: u32) -> (u32, Option<&str>) {
        let scope = self.paths.scope(path);
        (scope & !NESTED, (scope & NESTED == 0).then(|| self.paths.text(path)))
    }

    /// The last key of each path.
    pub fn keys(&self) -> &Interner {
        &self.paths
    }

    pub fn leaf(&self, leaf: u32) -> Leaf<'_> {
        const FORMS: [Form; 5] = [Form::Null, Form::Bool, Form::Number, Form::Text, Form::Cell];
        Leaf { form: FORMS[self.leaves.scope(leaf) as usize & 7], text: self.leaves.text(leaf) }
    }

    #[inline]
    pub fn path(&self, token: Token) -> u32 {
        match token {
            Token::Leaf(leaf) => self.leaves.scope(leaf) >> 3,
            Token::Object(path) | Token::List(path) => path,
            Token::Order(_) | Token::End => ROOT,
        }
    }

    /// Reads back the value that starts with `token`.
    pub fn value(&self, token: Token, reader: &mut Reader) -> Value<'_> {
        let mut next = || {
            let inner = std::iter::from_fn(|| reader.next())
                .find(|inner| !matches!(inner, Token::Order(_)))?;
            Some((self.path(inner), self.value(inner, reader)))
        };
        match token {
            Token::Leaf(leaf) => self.leaf(leaf).value(),
            Token::Object(own) => {
                let key = |path| if path == own { OWN_TEXT } else { self.paths.text(path) };
                let entry = || next().map(|(path, value)| (key(path).into(), value));
                Value::Object(std::iter::from_fn(entry).collect())
            }
            _ => Value::Array(std::iter::from_fn(next).map(|(_, item)| item).collect()),
        }
    }

    fn child(&mut self, scope: u32, key: &str) -> u32 {
        let path = self.paths.intern(scope, key);
        if path as usize == self.tallies.len() {
            self.tallies.push(Tally::default());
        }
        path
    }

    fn count(&mut self, path: u32, update: impl FnOnce(&mut Tally)) {
        let tally = &mut self.tallies[path as usize];
        if self.counting { update(tally) } else { tally.is_queried = true }
    }

    fn write_field(&mut self, path: u32, value: &Value) {
        if let Value::Array(items) = value {
            return self.write_list(path, items.iter());
        }
        let record = self.records;
        self.count(path, |tally| tally.count_value(record, value));
        self.write_item(path, value);
    }

    fn write_list<'a>(
        &mut self,
        path: u32,
        items: impl ExactSizeIterator<Item = &'a Value<'a>> + Clone,
    ) {
        let record = self.records;
        self.count(path, |tally| tally.count_list(record, items.clone()));
        self.tape.push(Token::List(path));
        items.for_each(|item| self.write_item(path, item));
        self.tape.push(Token::End);
    }

    fn write_item(&mut self, path: u32, item: &Value) {
        if let Some(leaf) = Leaf::of(item) {
            self.write_leaf(path, leaf);
        } else if let Value::Object(entries) = item {
            self.write_object(path, entries);
        } else {
            let nested = self.child(path | NESTED, "");
            self.write_field(nested, item);
        }
    }

    fn write_leaf(&mut self, path: u32, leaf: Leaf) {
        let id = self.leaves.intern(path << 3 | leaf.form as u32, leaf.text);
        if id as usize == self.leaf_counts.len() {
            self.leaf_counts.push(0);
        }
        self.leaf_counts[id as usize] += u32::from(self.counting);
        self.tape.push(Token::Leaf(id));
    }

    /// Writes the entries in the order of their paths, so that key order cannot matter, and
    /// after them an element's order. Its own text is filed under the element's path, with that of elements that are all text.
    fn write_object(&mut self, path: u32, entries: &[(std::borrow::Cow<str>, Value)]) {
        let mut own_text: SmallVec<[Leaf; 2]> = SmallVec::new();
        let mut fields: SmallVec<[(u32, &Value); 24]> = SmallVec::new();
        for (key, value) in entries {
            match (key == OWN_TEXT).then(|| Leaf::of(value)).flatten() {
                Some(leaf) => own_text.push(leaf),
                None => fields.push((self.child(path, key), value)),
            }
        }
        let order = self.is_ordered.then(|| self.order(&fields)).flatten();
        fields.sort_by_key(|field| field.0);
        self.count(path, |tally| {
            tally.objects += 1;
            tally.orders += u64::from(order.is_some());
            tally.own_texts += u64::from(!own_text.is_empty());
        });
        self.tape.push(Token::Object(path));
        match own_text.as_slice() {
            [] => {}
            [only] => self.write_leaf(path, *only),
            pieces => {
                let text = pieces.iter().map(|piece| piece.text).collect::<Vec<_>>().join(" ");
                self.write_leaf(path, Leaf { form: Form::Text, text: &text });
            }
        }
        for repeats in fields.chunk_by(|first, second| first.0 == second.0) {
            match repeats {
                [(path, value)] => self.write_field(*path, value),
                _ => self.write_list(repeats[0].0, repeats.iter().map(|field| field.1)),
            }
        }
        order.into_iter().for_each(|order| self.tape.push(Token::Order(order)));
        self.tape.push(Token::End);
    }

    /// The number of the order of an element's children, if they have several names.
    fn order(&mut self, fields: &[(u32, &Value)]) -> Option<u32> {
        let is_child = |path: &u32| !self.paths.text(*path).starts_with(['@', '#']);
        let children: SmallVec<[u32; 24]> =
            fields.iter().map(|field| field.0).filter(is_child).collect();
        children.iter().any(|child| *child != children[0]).then(|| self.orders.intern(&children))
    }
}
