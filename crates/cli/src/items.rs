//! A loaded collection of records or strings, as the commands and the pages see it.

use anyhow::Result;
use termdist_analysis::{Progress, Space, Tuning, Validation, Vote};
use termdist_core::Collection;

use crate::context::Context;
use crate::output::Cell;

/// The queries are numbered after the records.
pub trait Items {
    /// What messages call the file.
    fn source(&self) -> &str;

    fn space(&self) -> &dyn Space;

    /// The id of a record or a query, or its number in its own file.
    fn name(&self, item: usize) -> Cell<'_>;

    /// Empty without `--label`.
    fn labels(&self) -> &[Option<String>];

    fn show(&self, item: usize) -> String;

    /// The items, if they are records.
    fn records(&self) -> Option<&Collection> {
        None
    }

    /// What the members have in common, if that can be written down.
    fn template(&self, members: &[usize]) -> Option<String>;

    /// Switches to the settings that classify best.
    fn tune(
        &mut self,
        labels: &[Option<usize>],
        k: Option<usize>,
        progress: Progress,
    ) -> Result<Tuned>;

    /// Says what there is to say of the distances that a command has computed.
    fn note_distances(&self, _context: &Context) {}
}

/// What [`Items::tune`] chose.
pub struct Tuned {
    /// The flags that spell the choice, without the vote.
    pub flags: Vec<String>,
    pub vote: Vote,
    pub validation: Validation,
}

impl Tuned {
    pub fn new<T>(tuning: &Tuning<T>, flags: Vec<String>) -> Self {
        Tuned { flags, vote: tuning.vote(), validation: tuning.validation }
    }
}
