//! Records as the input of the collection commands.

use std::path::Path;

use anyhow::Result;
use termdist_analysis::{Fixed, Progress, Space, tune_records};
use termdist_core::{Collection, Options};

use super::Input;
use crate::context::Context;
use crate::input::records::{Loaded, RecordsArgs};
use crate::items::{Items, Tuned};
use crate::output::Cell;

struct RecordItems {
    loaded: Loaded,
    collection: Collection,
    fixed: Fixed,
}

impl Input for RecordsArgs {
    fn load_items(&self, query: Option<&Path>, context: &Context) -> Result<Box<dyn Items>> {
        let loaded = self.load(query, context)?;
        let collection = loaded.prepare(context)?;
        Ok(Box::new(RecordItems { loaded, collection, fixed: self.distance.fixed() }))
    }
}

impl Items for RecordItems {
    fn source(&self) -> &str {
        &self.loaded.source
    }

    fn space(&self) -> &dyn Space {
        &self.collection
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

    fn records(&self) -> Option<&Collection> {
        Some(&self.collection)
    }

    fn template(&self, members: &[usize]) -> Option<String> {
        Some(self.collection.template(members))
    }

    fn tune(
        &mut self,
        labels: &[Option<usize>],
        k: Option<usize>,
        progress: Progress,
    ) -> Result<Tuned> {
        let (records, options) = (&self.loaded.records, &self.loaded.options);
        let tuning = tune_records(records, options, Fixed { k, ..self.fixed }, labels, progress)?;
        self.collection = records.prepare(&tuning.choice)?;
        Ok(Tuned::new(&tuning, flags(&tuning.choice)))
    }
}

fn flags(options: &Options) -> Vec<String> {
    let mut flags = vec![format!("--decay {}", options.decay)];
    flags.extend(options.normalize.then(|| "--normalize".into()));
    flags.extend(options.lists.map(|lists| format!("--lists {lists}")));
    let has_own_order = options.order != Options::default().order;
    flags.extend(has_own_order.then(|| format!("--order {}", options.order)));
    flags.extend(options.parts.then(|| "--parts".into()));
    flags
}
