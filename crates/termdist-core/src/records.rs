//! Records stored once, to be compared under any options.

use crate::documents::store::Store;
use crate::{Collection, Error, MAX_DEPTH, Options, Term, Terms, Value};

/// Documents or terms, numbered from 0 in the order added.
///
/// A document takes about two bytes a value, beside one copy of each distinct value of a field.
///
/// ```
/// use termdist_core::{Options, Records, Value};
///
/// let car = |fuel: &'static str| Value::Object(vec![("fuel".into(), Value::Text(fuel.into()))]);
/// let mut records = Records::new();
/// records.push(&car("gas"))?;
/// records.push(&car("diesel"))?;
/// records.begin_queries();
/// records.push(&car("diesel"))?;
///
/// let cars = records.prepare(&Options::default())?;
/// assert_eq!((cars.len(), cars.query_count()), (2, 1));
/// assert_eq!((cars.distance(2, 0), cars.distance(2, 1)), (0.125, 0.0));
/// # Ok::<(), termdist_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Records {
    pub(crate) documents: Store,
    pub(crate) terms: Terms,
    pub(crate) roots: Vec<Term>,
    first_query: Option<usize>,
}

impl Records {
    /// No records.
    pub fn new() -> Self {
        Self::default()
    }

    /// The terms `records` of the arena `terms`.
    pub fn from_terms(terms: Terms, records: Vec<Term>) -> Self {
        Records { terms, roots: records, ..Self::default() }
    }

    /// Adds a document.
    ///
    /// # Errors
    /// If it nests more than [`MAX_DEPTH`] levels deep.
    pub fn push(&mut self, document: &Value) -> Result<(), Error> {
        self.push_document(document, false)
    }

    /// Adds a document in which the order of the keys counts, as that of XML's elements does. The
    /// order of attributes never counts.
    ///
    /// # Errors
    /// As for [`push`](Self::push).
    pub fn push_ordered(&mut self, document: &Value) -> Result<(), Error> {
        self.push_document(document, true)
    }

    fn push_document(&mut self, document: &Value, is_ordered: bool) -> Result<(), Error> {
        if !document.nests_within(MAX_DEPTH) {
            return Err(Error::TooDeep);
        }
        self.documents.push(document, is_ordered);
        Ok(())
    }

    /// The arena in which to build the terms for [`push_term`](Self::push_term).
    pub fn terms_mut(&mut self) -> &mut Terms {
        &mut self.terms
    }

    /// Adds a term of [`terms_mut`](Self::terms_mut).
    pub fn push_term(&mut self, term: Term) {
        self.roots.push(term);
    }

    /// Makes all later records queries: they are read with the keys and ranges of the earlier ones,
    /// and are not searched.
    pub fn begin_queries(&mut self) {
        self.first_query = Some(self.len());
        self.documents.counting = false;
    }

    /// The number of records, without the queries.
    pub fn len(&self) -> usize {
        self.first_query.unwrap_or(self.documents.records + self.roots.len())
    }

    /// Whether there are no records, other than queries.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Makes the records ready to compare, in time linear in their size.
    ///
    /// # Errors
    /// If an option is out of range, a field's numbers are ambiguous, an unordered list is too long,
    /// or there are both documents and terms.
    pub fn prepare(&self, options: &Options) -> Result<Collection, Error> {
        Collection::new(self, options)
    }
}
