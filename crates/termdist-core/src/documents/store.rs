//! Documents kept compactly and without interpretation, with running counts for each path.

use smallvec::SmallVec;

use super::OWN_TEXT;
use super::tape::{Reader, Tape, Token};
use crate::Value;
use crate::interner::Interner;
use crate::numeral::Evidence;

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
    pub tape: Tape,
    pub records: usize,
    /// Whether records still count towards the profile, which queries do not.
    pub counting: bool,
    pub tallies: Vec<Tally>,
    pub leaf_counts: Vec<u32>,
    /// What their file's layout says of the decimal mark.
    pub evidence: Evidence,
}

/// What was seen at one path.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    pub records: u64,
    last_record: usize,
    /// How often the path had a value or a list of them.
    pub occurrences: u64,
    pub objects: u64,
    pub own_texts: u64,
    pub lists: u64,
    pub items: u64,
    /// Lists of numbers that sum to 1 or to 100.
    pub distributions: u64,
}

/// The variant of [`Value`] that a leaf came as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Form {
    Null,
    Bool,
    Number,
    Text,
    Cell,
}

/// A single value as it was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Leaf<'a> {
    pub form: Form,
    pub text: &'a str,
}

impl<'a> Leaf<'a> {
    fn of(value: &'a Value) -> Option<Self> {
        let (form, text) = match value {
            Value::Null => (Form::Null, ""),
            Value::Bool(truth) => (Form::Bool, if *truth { "true" } else { "false" }),
            Value::Number(text) => (Form::Number, &**text),
            Value::Text(text) => (Form::Text, &**text),
            Value::Cell(text) => (Form::Cell, &**text),
            Value::Array(_) | Value::Object(_) => return None,
        };
        Some(Leaf { form, text })
    }

    fn value(self) -> Value<'a> {
        match self.form {
            Form::Null => Value::Null,
            Form::Bool => Value::Bool(self.text == "true"),
            Form::Number => Value::Number(self.text.into()),
            Form::Text => Value::Text(self.text.into()),
            Form::Cell => Value::Cell(self.text.into()),
        }
    }
}

impl Default for Store {
    fn default() -> Self {
        let mut paths = Interner::default();
        paths.intern(u32::MAX, "");
        Store {
            paths,
            leaves: Interner::default(),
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
    pub fn push(&mut self, record: &Value) {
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
            Token::End => ROOT,
        }
    }

    /// Reads back the value that starts with `token`.
    pub fn value(&self, token: Token, reader: &mut Reader) -> Value<'_> {
        let mut next = || reader.next().map(|inner| (self.path(inner), self.value(inner, reader)));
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
        if self.counting {
            update(&mut self.tallies[path as usize]);
        }
    }

    fn count_occurrence(&mut self, path: u32, items: usize) {
        let record = self.records;
        self.count(path, |tally| {
            tally.records += u64::from(tally.last_record != record);
            tally.last_record = record;
            tally.occurrences += 1;
            tally.items += items as u64;
        });
    }

    fn write_field(&mut self, path: u32, value: &Value) {
        if let Value::Array(items) = value {
            return self.write_list(path, items.iter());
        }
        self.count_occurrence(path, 1);
        self.write_item(path, value);
    }

    fn write_list<'a>(
        &mut self,
        path: u32,
        items: impl ExactSizeIterator<Item = &'a Value<'a>> + Clone,
    ) {
        self.count_occurrence(path, items.len());
        self.count(path, |tally| {
            tally.lists += 1;
            tally.distributions += u64::from(is_distribution(items.clone()));
        });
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

    /// Writes the entries in the order of their paths, so that key order cannot matter. An
    /// element's own text is filed under the element's path, with that of elements that are all text.
    fn write_object(&mut self, path: u32, entries: &[(std::borrow::Cow<str>, Value)]) {
        let mut own_text: SmallVec<[Leaf; 2]> = SmallVec::new();
        let mut fields: SmallVec<[(u32, &Value); 24]> = SmallVec::new();
        for (key, value) in entries {
            match (key == OWN_TEXT).then(|| Leaf::of(value)).flatten() {
                Some(leaf) => own_text.push(leaf),
                None => fields.push((self.child(path, key), value)),
            }
        }
        fields.sort_by_key(|field| field.0);
        self.count(path, |tally| {
            tally.objects += 1;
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
        self.tape.push(Token::End);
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
