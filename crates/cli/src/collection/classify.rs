//! `classify`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use termdist_analysis::{Classes, Classifier, DEFAULT_VOTERS, Validation};
use termdist_core::Options;

use super::{Input, Items, name, parse_count};
use crate::context::Context;
use crate::output::Table;

#[derive(Args)]
pub struct ClassifyArgs {
    /// Label this file's records [default: print the cross-validated accuracy on FILE]
    #[arg(long, value_name = "QUERIES")]
    query: Option<PathBuf>,
    #[arg(short, value_parser = parse_count,
        help = format!("How many neighbours vote, with any that tie with the last [default: {DEFAULT_VOTERS}]"))]
    k: Option<usize>,
    /// Weigh each vote by how much nearer its neighbour is than the first that has none
    #[arg(long, conflicts_with = "tune")]
    weighted: bool,
    /// Choose the vote by cross-validation, and for records also --decay, --normalize, --lists,
    /// --order and --parts, unless they are given
    #[arg(long)]
    tune: bool,
}

const PREDICTIONS: &[&str] = &["query", "label", "share", "neighbor", "distance"];
const VALIDATION: &[&str] = &["accuracy", "correct", "tested", "k", "flags"];

pub fn run(args: &ClassifyArgs, input: &impl Input, context: &Context) -> Result<()> {
    let mut table = context.table(if args.query.is_some() { PREDICTIONS } else { VALIDATION })?;
    let items = &*input.load_items(args.query.as_deref(), context)?;
    ensure!(!items.labels().is_empty(), "say which field holds the labels, with --label FIELD");
    let classes = Classes::new(&items.labels()[..items.space().len()]);
    context.note_all(&classes.notes());
    let mut classifier = Classifier::new(items, &classes, args.k, args.weighted);
    if args.tune {
        let nested = classifier.tune(&context.progress("tuning").callback())?;
        let (flags, percent) = (flags(&classifier), 100.0 * nested.accuracy());
        context.note(format!("chose {flags}; nested cross-validation gets {percent:.1}% right"));
    }
    if args.query.is_some() {
        predict(items, &classes, &classifier, &mut table, context)?;
    } else {
        let found = classifier.validate(&context.progress("validating").callback())?;
        let (Validation { correct, tested, .. }, k) = (found, classifier.vote.k);
        let (accuracy, flags) = (found.accuracy(), flags(&classifier));
        table.row(&[accuracy.into(), correct.into(), tested.into(), k.into(), flags.into()])?;
    }
    table.finish()?;
    context.note_all(&items.notes());
    Ok(())
}

/// The flags that spell the vote, and any options that tuning chose.
fn flags(classifier: &Classifier) -> String {
    let mut flags = Vec::new();
    if let Some(options) = &classifier.options {
        flags.push(format!("--decay {}", options.decay));
        flags.extend(options.normalize.then(|| "--normalize".into()));
        flags.extend(options.lists.map(|lists| format!("--lists {lists}")));
        let has_own_order = options.order != Options::default().order;
        flags.extend(has_own_order.then(|| format!("--order {}", options.order)));
        flags.extend(options.parts.then(|| "--parts".into()));
    }
    flags.push(format!("-k {}", classifier.vote.k));
    flags.extend(classifier.vote.weighted.then(|| "--weighted".into()));
    flags.join(" ")
}

fn predict(
    items: &dyn Items,
    classes: &Classes,
    classifier: &Classifier,
    table: &mut Table,
    context: &Context,
) -> Result<()> {
    let predictions = classifier.predict(&context.progress("classifying").callback())?;
    let (mut correct, mut tested) = (0, 0);
    for (query, prediction) in items.space().queries().zip(predictions) {
        let (label, neighbor) = (classes.name(prediction.label), prediction.neighbor);
        if let Some(Some(own)) = items.labels().get(query) {
            tested += 1;
            correct += usize::from(classes.is_named(prediction.label, own));
        }
        let (query, voter) = (name(items, query), name(items, neighbor.item));
        let (share, distance) = (prediction.share.into(), neighbor.distance.into());
        table.row(&[query, label.into(), share, voter, distance])?;
    }
    if tested > 0 {
        context.note(format!("{correct} of the {tested} queries that have a label got that label"));
    }
    Ok(())
}
