//! Records as the input of the collection commands.

use std::path::Path;

use anyhow::Result;
use termdist_analysis::{Fixed, RecordSpace, Space, Tuning, tune_records};
use termdist_core::{Collection, Options};

use super::{Input, Items, TunedWork};
use crate::context::Context;
use crate::input::records::{Loaded, RecordsArgs};
use crate::output::Cell;
use crate::progress::Progress;

struct RecordItems<'a> {
    loaded: &'a Loaded,
    collection: &'a Collection<'a>,
    space: RecordSpace<'a>,
    fixed: Fixed,
}

impl Input for RecordsArgs {
    fn with_items(
        &self,
        query: Option<&Path>,
        context: &Context,
        work: impl FnOnce(&dyn Items) -> Result<()>,
    ) -> Result<()> {
        let loaded = &self.load(query, context)?;
        let collection = &loaded.prepare(context)?;
        let (space, fixed) = (RecordSpace::new(collection), self.distance.fixed());
        work(&RecordItems { loaded, collection, space, fixed })
    }
}

impl Items for RecordItems<'_> {
    fn source(&self) -> &str {
        &self.loaded.source
    }

    fn space(&self) -> &dyn Space {
        &self.space
    }

    fn name(&self, item: usize) -> Cell<'_> {
        self.loaded.name(item)
    }

    fn labels(&self) -> &[Option<String>] {
        &self.loaded.labels
    }

    fn show(&self, item: usize) -> String {
        self.collection.show(item)
    }

    fn template(&self, members: &[usize]) -> Option<String> {
        Some(self.collection.template(members))
    }

    fn with_tuned(
        &self,
        labels: &[Option<usize>],
        k: Option<usize>,
        progress: Progress,
        work: TunedWork,
    ) -> Result<()> {
        let Loaded { records, options, .. } = self.loaded;
        let fixed = Fixed { k, ..self.fixed };
        let Tuning { choice, k, validation } =
            tune_records(records, options, fixed, labels, &progress.callback())?;
        drop(progress);
        let collection = records.prepare(&choice)?;
        work(Tuning { choice: flags(&choice), k, validation }, &RecordSpace::new(&collection))
    }
}

fn flags(options: &Options) -> Vec<String> {
    let mut flags = vec![format!("--decay {}", options.decay)];
    flags.extend(options.normalize.then(|| "--normalize".into()));
    flags.extend(options.lists.map(|lists| format!("--lists {lists}")));
    flags
}
