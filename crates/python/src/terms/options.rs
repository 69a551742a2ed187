//! The keywords that say how records are read and compared.

use pyo3::prelude::*;
use termdist_analysis::Fixed;
use termdist_core::load::{Format, LoadOptions};
use termdist_core::numeral::Notation;
use termdist_core::{FieldRule, Options};

use crate::call::Call;
use crate::keywords::parse;

pub fn reading(call: &mut Call) -> PyResult<LoadOptions> {
    Ok(LoadOptions {
        format: call.word("format", &Format::NAMED)?,
        // The command's `--records`, a name that the first argument has taken.
        records: call.get("record_path")?,
        group_by: call.get("group_by")?,
        id: call.get("id")?,
        label: call.get("label")?,
        labels: call.label_options()?,
    })
}

/// The options, and which of those that tuning could choose were given.
pub fn comparing(call: &mut Call) -> PyResult<(Options, Fixed)> {
    let defaults = Options::default();
    let fixed = Fixed {
        decay: call.get("decay")?,
        normalize: call.get("normalize")?,
        lists: call.parsed("lists")?,
        order: call.get("order")?,
        parts: call.get("parts")?,
        k: None,
    };
    let kinds = call.mapping("field", parse)?.into_iter();
    let kinds = kinds.map(|(path, kind)| FieldRule::kind(path, kind));
    let options = Options {
        metric: call.parsed("metric")?.unwrap_or(defaults.metric),
        decay: fixed.decay.unwrap_or(defaults.decay),
        normalize: fixed.normalize.unwrap_or(defaults.normalize),
        lists: fixed.lists,
        order: fixed.order.unwrap_or(defaults.order),
        parts: fixed.parts.unwrap_or(defaults.parts),
        fields: kinds.chain(weights(call)?).collect(),
        symbol_weights: call.mapping("symbol_weight", |weight| weight.extract())?,
        decimal: call.word("decimal", &Notation::NAMED)?,
        profile: call
            .saved("profile", |json| serde_json::from_str(json).map_err(anyhow::Error::from))?,
        ..defaults
    };
    Ok((options, fixed))
}

/// The rules of `weight` and `ignore`.
pub fn weights(call: &mut Call) -> PyResult<Vec<FieldRule>> {
    let weights = call.mapping("weight", |weight| weight.extract())?.into_iter();
    let ignored = call.list::<String>("ignore")?.into_iter().map(FieldRule::ignore);
    Ok(weights.map(|(path, weight)| FieldRule::weight(path, weight)).chain(ignored).collect())
}
