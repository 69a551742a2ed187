//! Strings as the input of the collection commands.

use std::path::Path;

use anyhow::Result;
use clap::Args;
use pstring_core::Side;
use termdist_analysis::{Progress, Space, StringSpace, Tuner};

use super::{Input, Items, Tuned};
use crate::context::Context;
use crate::input::strings::{Loaded, StringsArgs};
use crate::output::Cell;
use crate::strings::ProofArgs;

#[derive(Args)]
pub struct StringsInput {
    #[command(flatten)]
    strings: StringsArgs,
    #[command(flatten)]
    proof: ProofArgs,
}

struct StringItems {
    loaded: Loaded,
    space: StringSpace,
}

impl Input for StringsInput {
    fn load_items(&self, query: Option<&Path>, context: &Context) -> Result<Box<dyn Items>> {
        let mut loaded = self.strings.load(query, context)?;
        let sequences = std::mem::take(&mut loaded.sequences);
        loaded.setup = self.proof.add_to(loaded.setup);
        let (queries, setup) = (sequences.len() - loaded.count, &loaded.setup);
        let space = StringSpace::new(setup.metric(), sequences, queries, setup.options())?;
        Ok(Box::new(StringItems { loaded, space }))
    }
}

impl Items for StringItems {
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
        let side = if item < self.loaded.count { Side::Right } else { Side::Left };
        self.loaded.setup.text(side, self.space.sequences()[item].iter())
    }

    fn template(&self, _members: &[usize]) -> Option<String> {
        None
    }

    fn tune(
        &mut self,
        labels: &[Option<usize>],
        k: Option<usize>,
        progress: Progress,
    ) -> Result<Tuned> {
        let mut tuner = Tuner::new(labels, k)?;
        tuner.offer((), &self.space, progress)?;
        let tuning = tuner.finish()?;
        Ok(Tuned { flags: Vec::new(), k: tuning.k, validation: tuning.validation })
    }

    fn note_distances(&self, context: &Context) {
        context.note(match self.space.unproved() {
            0 => "every distance is proved optimal".into(),
            count => format!(
                "unproved distances: {count}; each is the cost of the best schema found, and \
                 --effort or --exact searches further"
            ),
        });
    }
}
