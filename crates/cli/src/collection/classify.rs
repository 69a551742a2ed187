//! `classify`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use termdist_analysis::{Classes, DEFAULT_VOTERS, Validation, Vote, classify, cross_validate};

use super::{Input, Items, parse_count};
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
    let items = &mut *input.load_items(args.query.as_deref(), context)?;
    ensure!(!items.labels().is_empty(), "say which field holds the labels, with --label FIELD");
    let classes = Classes::new(&items.labels()[..items.space().len()]);
    classes.notes().iter().for_each(|note| context.note(note));
    let mut vote = Vote { k: args.k.unwrap_or(DEFAULT_VOTERS), weighted: args.weighted };
    let (mut flags, mut validation) = (Vec::new(), None);
    if args.tune {
        let tuned =
            items.tune(classes.numbers(), args.k, &context.progress("tuning").callback())?;
        (vote, flags, validation) = (tuned.vote, tuned.flags, Some(tuned.validation));
    }
    flags.push(format!("-k {}{}", vote.k, if vote.weighted { " --weighted" } else { "" }));
    let flags = flags.join(" ");
    if let Some(percent) = validation.map(|validation| 100.0 * validation.accuracy()) {
        context.note(format!("chose {flags}; nested cross-validation gets {percent:.1}% right"));
    }
    if args.query.is_some() {
        predict(items, &classes, vote, &mut table, context)?;
    } else {
        let bar = context.progress("validating");
        let validate = || cross_validate(items.space(), classes.numbers(), vote, &bar.callback());
        write_validation(&mut table, validation.map_or_else(validate, Ok)?, vote.k, &flags)?;
    }
    table.finish()?;
    items.note_distances(context);
    Ok(())
}

fn write_validation(table: &mut Table, found: Validation, k: usize, flags: &str) -> Result<()> {
    let Validation { correct, tested, .. } = found;
    table.row(&[found.accuracy().into(), correct.into(), tested.into(), k.into(), flags.into()])
}

fn predict(
    items: &dyn Items,
    classes: &Classes,
    vote: Vote,
    table: &mut Table,
    context: &Context,
) -> Result<()> {
    let (space, bar) = (items.space(), context.progress("classifying"));
    let predictions = classify(space, classes.numbers(), space.queries(), vote, &bar.callback())?;
    drop(bar);
    let (mut correct, mut tested) = (0, 0);
    for (query, prediction) in space.queries().zip(predictions) {
        let (label, neighbor) = (classes.name(prediction.label), prediction.neighbor);
        if let Some(Some(own)) = items.labels().get(query) {
            tested += 1;
            correct += usize::from(classes.is_named(prediction.label, own));
        }
        let (query, voter) = (items.name(query), items.name(neighbor.item));
        table.row(&[
            query,
            label.into(),
            prediction.share.into(),
            voter,
            neighbor.distance.into(),
        ])?;
    }
    if tested > 0 {
        context.note(format!("{correct} of the {tested} queries that have a label got that label"));
    }
    Ok(())
}
