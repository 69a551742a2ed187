//! The options that say how two records are compared.

use std::fmt::Display;
use std::io::Write;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context as _, Result};
use clap::Args;
use termdist_analysis::Fixed;
use termdist_core::load::Loaded;
use termdist_core::numeral::Notation;
use termdist_core::{Collection, FieldRule, Kind, Lists, Metric, Options};

use crate::context::Context;
use crate::flags::{choice, named};

#[derive(Args)]
#[command(next_help_heading = "Comparing records")]
pub struct DistanceArgs {
    /// The distance between terms
    #[arg(long, default_value_t = Options::default().metric)]
    #[arg(value_parser = choice::<Metric, _>(Metric::ALL.map(Metric::name)))]
    pub metric: Metric,
    /// Leave a field out. A path is dotted, with * and @attribute, or a term's position such as 4.3
    #[arg(long, value_name = "PATH")]
    ignore: Vec<String>,
    /// Read a field as a category, number, time, text, id or histogram, whatever was inferred
    #[arg(long, value_name = "PATH=KIND", value_parser = assignment::<Kind>)]
    field: Vec<(String, Kind)>,
    /// Multiply the weight of a field, or of a position in a term
    #[arg(long, value_name = "PATH=W", value_parser = assignment::<f64>)]
    weight: Vec<(String, f64)>,
    /// Multiply the weight of a symbol, wherever it stands
    #[arg(long, value_name = "NAME=W", value_parser = assignment::<f64>)]
    symbol_weight: Vec<(String, f64)>,
    /// How fast depth stops counting: 1 is the paper's rate, and 0 counts all depths alike [default: 1]
    #[arg(long, value_name = "D")]
    decay: Option<f64>,
    /// Divide each distance by the sizes of its two records
    #[arg(long)]
    normalize: bool,
    /// How to pair the items of lists [default: cons in terms, aligned in documents]
    #[arg(long)]
    #[arg(value_parser = choice::<Lists, _>(Lists::ALL.map(Lists::name)))]
    lists: Option<Lists>,
    /// The weight of the order of an XML element's children, beside one field [default: 0.25]
    #[arg(long, value_name = "W")]
    order: Option<f64>,
    /// Also count labels, and labels with their parents, siblings and children, wherever they stand
    #[arg(long)]
    parts: bool,
    /// The decimal mark of numbers such as 1,234 in a file that does not show it
    #[arg(long, value_name = "MARK", value_parser = named(Notation::NAMED))]
    decimal: Option<Notation>,
    /// Use the keys, kinds and ranges that --save-profile wrote, so that distances carry over
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
    /// Save the keys, kinds and ranges of these records
    #[arg(long, value_name = "FILE")]
    save_profile: Option<PathBuf>,
}

impl DistanceArgs {
    /// The settings that were given, which tuning leaves alone.
    pub fn fixed(&self) -> Fixed {
        let normalize = self.normalize.then_some(true);
        Fixed {
            decay: self.decay,
            normalize,
            lists: self.lists,
            order: self.order,
            parts: self.parts.then_some(true),
            k: None,
        }
    }

    pub fn options(&self, context: &Context) -> Result<Options> {
        let kinds = self.field.iter().map(|(path, kind)| FieldRule::kind(path, *kind));
        let weights = self.weight.iter().map(|(path, weight)| FieldRule::weight(path, *weight));
        let ignored = self.ignore.iter().map(FieldRule::ignore);
        let profile = self.profile.as_ref().map(|path| {
            let saved = context.input.read_text(path)?;
            serde_json::from_str(&saved.text).with_context(|| {
                format!("{} is not a profile that --save-profile wrote", saved.name)
            })
        });
        Ok(Options {
            metric: self.metric,
            decay: self.decay.unwrap_or(Options::default().decay),
            normalize: self.normalize,
            lists: self.lists,
            order: self.order.unwrap_or(Options::default().order),
            parts: self.parts,
            fields: kinds.chain(weights).chain(ignored).collect(),
            symbol_weights: self.symbol_weight.clone(),
            decimal: self.decimal,
            text_distance: None,
            profile: profile.transpose()?,
        })
    }

    pub fn prepare(&self, loaded: &Loaded, context: &Context) -> Result<Collection> {
        let collection = loaded.prepare(&self.options(context)?, &context.input)?;
        self.save_profile(&collection, context)?;
        Ok(collection)
    }

    pub fn save_profile(&self, collection: &Collection, context: &Context) -> Result<()> {
        let Some(path) = &self.save_profile else { return Ok(()) };
        let mut file = context.create(path)?;
        writeln!(file, "{}", serde_json::to_string_pretty(collection.profile())?)?;
        file.finish()
    }
}

pub fn assignment<T: FromStr<Err: Display>>(text: &str) -> Result<(String, T), String> {
    let (name, value) = text.rsplit_once('=').ok_or("write a name, `=` and a value")?;
    Ok((name.to_owned(), value.trim().parse().map_err(|error| format!("{error}"))?))
}
