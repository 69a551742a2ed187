//! Strings as the input of the collection commands.

use std::path::Path;

use anyhow::Result;
use clap::Args;
use termdist_analysis::{Space, StringSpace, Tuner};

use super::{Input, Items, TunedWork};
use crate::context::Context;
use crate::input::strings::{Loaded, Side, StringsArgs};
use crate::output::Cell;
use crate::progress::Progress;
use crate::strings::ProofArgs;

#[derive(Args)]
pub struct StringsInput {
    #[command(flatten)]
    strings: StringsArgs,
    #[command(flatten)]
    proof: ProofArgs,
}

struct StringItems<'a> {
    loaded: &'a Loaded,
    space: &'a StringSpace<'a>,
}

impl Input for StringsInput {
    fn with_items(
        &self,
        query: Option<&Path>,
        context: &Context,
        work: impl FnOnce(&dyn Items) -> Result<()>,
    ) -> Result<()> {
        let loaded @ Loaded { setup, sequences, count, .. } = &self.strings.load(query, context)?;
        let options = self.proof.options(setup);
        let space = &StringSpace::new(&setup.metric, sequences, sequences.len() - count, &options)?;
        work(&StringItems { loaded, space })?;
        context.note(match space.unproved() {
            0 => "every distance is proved optimal".into(),
            count => format!(
                "unproved distances: {count}; each is the cost of the best schema found, and \
                 --effort or --exact searches further"
            ),
        });
        Ok(())
    }
}

impl Items for StringItems<'_> {
    fn source(&self) -> &str {
        &self.loaded.source
    }

    fn space(&self) -> &dyn Space {
        self.space
    }

    fn name(&self, item: usize) -> Cell<'_> {
        self.loaded.name(item)
    }

    fn labels(&self) -> &[Option<String>] {
        &self.loaded.labels
    }

    fn show(&self, item: usize) -> String {
        let Loaded { setup, sequences, .. } = self.loaded;
        let symbols: Vec<&str> = sequences[item].iter().map(|symbol| setup.name(*symbol)).collect();
        symbols.join(if setup.is_tokens(Side::Left) { " " } else { "" })
    }

    fn template(&self, _members: &[usize]) -> Option<String> {
        None
    }

    fn with_tuned(
        &self,
        labels: &[Option<usize>],
        k: Option<usize>,
        progress: Progress,
        work: TunedWork,
    ) -> Result<()> {
        let mut tuner = Tuner::new(labels, k)?;
        tuner.offer(Vec::new(), self.space, &progress.callback())?;
        drop(progress);
        work(tuner.finish()?, self.space)
    }
}
