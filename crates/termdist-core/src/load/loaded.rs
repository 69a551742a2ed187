//! Records as they were read, with their names and labels.

use std::ops::Range;

use termdist_io::{Input, Names, Result, Text, refuse, same_name, without_spans};

use super::loader::spelling;
use crate::{Collection, Error, Options, Records};

/// The records, and after them any queries.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Loaded {
    /// What messages call the collection.
    pub source: String,
    /// Without their ids and labels.
    pub records: Records,
    /// What results call each.
    pub names: Names,
    /// The class of each; empty unless [`LoadOptions::label`](super::LoadOptions::label) is set.
    pub labels: Vec<Option<String>>,
    /// The file's own text, if it is one text file and
    /// [`Loader::with_original`](super::Loader::with_original) asked for it.
    pub original: Option<Original>,
    /// The keys at the top of the records, in the order first met.
    pub(super) keys: Vec<String>,
    /// The columns of the first table, which a later one without a header takes on.
    pub(super) columns: Vec<String>,
    /// The fields of the id and the label.
    pub(super) set_aside: Vec<String>,
}

impl Loaded {
    /// `options` with their paths as the records spell them. The id and the label are out of the
    /// distance already, so a rule for one is dropped, and is not taken for a misspelling.
    pub fn respell(&self, options: &Options) -> Options {
        let is_set_aside = |path: &str| self.set_aside.iter().any(|field| same_name(field, path));
        let rules = options.fields.iter().filter(|rule| !is_set_aside(rule.path()));
        let fields = rules.map(|rule| rule.at(spelling(&self.keys, rule.path()))).collect();
        Options { fields, ..options.clone() }
    }

    /// Makes the records ready to compare, and notes what is doubtful about their fields.
    pub fn prepare(&self, options: &Options, input: &Input) -> Result<Collection> {
        let collection = match self.records.prepare(&self.respell(options)) {
            Ok(collection) => collection,
            Err(error @ Error::AmbiguousNumber { .. }) => {
                refuse!("{error}: --decimal point or --decimal comma")
            }
            Err(error) => refuse!("{error}"),
        };
        // Under a profile these may be a few of many records, and lack a field that others have.
        if let [path, ..] = collection.unmatched_rules()[..]
            && options.profile.is_none()
            && !collection.is_empty()
        {
            refuse!("no field has the path `{path}`; `termdist terms fields` lists the paths");
        }
        collection.notes().into_iter().for_each(|note| input.note(note));
        Ok(collection)
    }
}

/// A file's text, and where each record lies in it.
#[derive(Clone, Debug)]
pub struct Original {
    pub(super) text: Text,
    /// A record that gathers facts has several.
    pub(super) spans: Vec<(usize, Range<usize>)>,
    pub(super) has_commas: bool,
}

impl Original {
    /// The file as it was saved, less the records that `keep` refuses.
    pub fn keeping(&self, keep: impl Fn(usize) -> bool) -> Vec<u8> {
        let dropped = self.spans.iter().filter(|(record, _)| !keep(*record));
        let mut spans = Vec::from_iter(dropped.map(|(_, span)| span.clone()));
        spans.sort_by_key(|span| span.start);
        // The records that one XML entity expands to share its span.
        spans.dedup();
        self.text.encode(&without_spans(&self.text.text, spans, self.has_commas))
    }
}
