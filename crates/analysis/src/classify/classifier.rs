//! Classifying a loaded collection: tune if asked, and then predict or validate.

use termdist_core::{Collection, Options};

use super::{Classes, DEFAULT_VOTERS, Prediction, Tuner, Validation, Vote};
use crate::{Items, Progress, Result, Space, classify, cross_validate};

/// The vote of the nearest labelled [`Items`].
pub struct Classifier<'a> {
    /// The vote that was asked for, or that tuning chose.
    pub vote: Vote,
    /// The options that tuning chose for records.
    pub options: Option<Options>,
    items: &'a dyn Items,
    labels: &'a [Option<usize>],
    k: Option<usize>,
    /// The records under `options`.
    tuned: Option<Collection>,
    nested: Option<Validation>,
}

impl<'a> Classifier<'a> {
    /// Tuning keeps a `k` that is given.
    pub fn new(
        items: &'a dyn Items,
        classes: &'a Classes,
        k: Option<usize>,
        weighted: bool,
    ) -> Self {
        let (vote, labels) = (Vote { k: k.unwrap_or(DEFAULT_VOTERS), weighted }, classes.numbers());
        Self { vote, options: None, items, labels, k, tuned: None, nested: None }
    }

    /// Switches to the settings that classify best, and returns their nested cross-validation.
    pub fn tune(&mut self, progress: Progress) -> Result<Validation> {
        let (vote, nested) = if let Some(records) = self.items.records() {
            let tuning = records.tune(self.labels, self.k, progress)?;
            self.tuned = Some(records.loaded.records.prepare(&tuning.choice)?);
            self.options = Some(tuning.choice.clone());
            (tuning.vote(), tuning.validation)
        } else {
            let mut tuner = Tuner::new(self.labels, self.k)?;
            tuner.offer((), self.items.space(), progress)?;
            tuner.finish().map(|tuning| (tuning.vote(), tuning.validation))?
        };
        (self.vote, self.nested) = (vote, Some(nested));
        Ok(nested)
    }

    /// The label of each query.
    pub fn predict(&self, progress: Progress) -> Result<Vec<Prediction>> {
        classify(self.space(), self.labels, self.space().queries(), self.vote, progress)
    }

    /// The leave-one-out accuracy or, after tuning, the nested one.
    pub fn validate(&self, progress: Progress) -> Result<Validation> {
        let validate = || cross_validate(self.space(), self.labels, self.vote, progress);
        self.nested.map_or_else(validate, Ok)
    }

    fn space(&self) -> &dyn Space {
        self.tuned.as_ref().map_or(self.items.space(), |tuned| tuned)
    }
}
