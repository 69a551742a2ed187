//! A loaded collection of records or strings, with its names and labels.

use termdist_core::load::Loaded;
use termdist_core::{Collection, Metric, Options};
use termdist_io::{Input, Names};

use crate::{Error, Fixed, Progress, Result, Space, Tuning, tune_records};

/// Records or strings, as results name and describe them. Queries are numbered after the items.
pub trait Items: Send + Sync {
    /// What messages call the collection.
    fn source(&self) -> &str;

    /// The distances.
    fn space(&self) -> &dyn Space;

    /// What results call each item and query.
    fn names(&self) -> &Names;

    /// Empty unless a label was asked for.
    fn labels(&self) -> &[Option<String>];

    /// An item or a query as text.
    fn show(&self, item: usize) -> String;

    /// The items, if they are records.
    fn records(&self) -> Option<&RecordCollection> {
        None
    }

    /// What the members of a cluster have in common or, of strings, their medoid.
    fn template(&self, members: &[usize], medoid: usize) -> String {
        self.records().map_or_else(|| self.show(medoid), |it| it.collection.template(members))
    }

    /// What a user should know about the distances computed so far, with the doubts.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }

    /// What a longer search could change about the distances computed so far.
    fn doubts(&self) -> Vec<String> {
        Vec::new()
    }
}

/// Loaded records that are ready to compare.
pub struct RecordCollection {
    /// The records as they were read.
    pub loaded: Loaded,
    /// Their distances.
    pub collection: Collection,
    options: Options,
    fixed: Fixed,
}

impl RecordCollection {
    /// Prepares the records under `options`, of which tuning will keep the `fixed` ones.
    pub fn new(loaded: Loaded, options: Options, fixed: Fixed, input: &Input) -> Result<Self> {
        if options.metric == Metric::Ramon {
            return Err(Error::Ramon);
        }
        let collection =
            loaded.prepare(&options, input).map_err(|error| Error::Argument(error.to_string()))?;
        Ok(Self { loaded, collection, options, fixed })
    }

    /// The same distances for `loaded`, which holds these records and after them queries.
    pub fn with_queries(&self, loaded: Loaded) -> Result<Self> {
        let options = loaded.respell(&self.options).with_profile(self.collection.profile().clone());
        let collection = loaded.records.prepare(&options)?;
        Ok(Self { loaded, collection, options: self.options.clone(), fixed: self.fixed })
    }

    pub(crate) fn tune(
        &self,
        labels: &[Option<usize>],
        k: Option<usize>,
        progress: Progress,
    ) -> Result<Tuning<Options>> {
        let (options, fixed) = (self.loaded.respell(&self.options), Fixed { k, ..self.fixed });
        tune_records(&self.loaded.records, &options, fixed, labels, progress)
    }
}

impl Items for RecordCollection {
    fn source(&self) -> &str {
        &self.loaded.source
    }

    fn space(&self) -> &dyn Space {
        &self.collection
    }

    fn names(&self) -> &Names {
        &self.loaded.names
    }

    fn labels(&self) -> &[Option<String>] {
        &self.loaded.labels
    }

    fn show(&self, item: usize) -> String {
        self.collection.show(item)
    }

    fn records(&self) -> Option<&RecordCollection> {
        Some(self)
    }
}

#[cfg(feature = "sources")]
impl Items for crate::StringCollection {
    fn source(&self) -> &str {
        &self.source
    }

    fn space(&self) -> &dyn Space {
        &self.space
    }

    fn names(&self) -> &Names {
        &self.names
    }

    fn labels(&self) -> &[Option<String>] {
        &self.labels
    }

    fn show(&self, item: usize) -> String {
        use pstring_core::Side;
        let side = if item < self.space.len() { Side::Right } else { Side::Left };
        self.setup.text(side, self.space.sequences()[item].iter())
    }

    fn notes(&self) -> Vec<String> {
        self.space.notes()
    }

    fn doubts(&self) -> Vec<String> {
        self.space.doubts()
    }
}
