//! `classify`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use termdist_analysis::{DEFAULT_VOTERS, Validation, Vote, classify, cross_validate};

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
    let labels = Labels::of(items, context)?;
    let mut vote = Vote { k: args.k.unwrap_or(DEFAULT_VOTERS), weighted: args.weighted };
    let (mut flags, mut validation) = (Vec::new(), None);
    if args.tune {
        let tuned = items.tune(&labels.numbers, args.k, &context.progress("tuning").callback())?;
        (vote, flags, validation) = (tuned.vote, tuned.flags, Some(tuned.validation));
    }
    flags.push(format!("-k {}{}", vote.k, if vote.weighted { " --weighted" } else { "" }));
    let flags = flags.join(" ");
    if let Some(percent) = validation.map(|validation| 100.0 * validation.accuracy()) {
        context.note(format!("chose {flags}; nested cross-validation gets {percent:.1}% right"));
    }
    if args.query.is_some() {
        predict(items, &labels, vote, &mut table, context)?;
    } else {
        let bar = context.progress("validating");
        let validate = || cross_validate(items.space(), &labels.numbers, vote, &bar.callback());
        write_validation(&mut table, validation.map_or_else(validate, Ok)?, vote.k, &flags)?;
    }
    table.finish()?;
    items.note_distances(context);
    Ok(())
}

/// The collection's labels as numbers, in the order of their names so that no tie between them
/// depends on the order of the rows.
struct Labels {
    names: Vec<String>,
    numbers: Vec<Option<usize>>,
}

impl Labels {
    fn of(items: &dyn Items, context: &Context) -> Result<Self> {
        let given = items.labels();
        ensure!(!given.is_empty(), "say which field holds the labels, with --label FIELD");
        let (own, mut classes) = (&given[..items.space().len()], BTreeMap::new());
        for label in own.iter().flatten() {
            let name: &mut &String = classes.entry(class_of(label)).or_insert(label);
            *name = label.min(name);
        }
        let (classes, names): (Vec<&str>, Vec<String>) =
            classes.into_iter().map(|(class, name)| (class, name.clone())).unzip();
        let numbers: Vec<_> = own
            .iter()
            .map(|label| classes.binary_search(&class_of(label.as_ref()?)).ok())
            .collect();
        let unlabelled = numbers.iter().filter(|number| number.is_none()).count();
        if unlabelled > 0 {
            context.note(format!("records without a label, which do not vote: {unlabelled}"));
        }
        Ok(Self { names, numbers })
    }
}

/// A label without the `.0` that pandas adds to the whole numbers of a column with gaps.
fn class_of(label: &str) -> &str {
    label.strip_suffix(".0").filter(|whole| whole.parse::<i64>().is_ok()).unwrap_or(label)
}

fn write_validation(table: &mut Table, found: Validation, k: usize, flags: &str) -> Result<()> {
    let Validation { correct, tested, .. } = found;
    table.row(&[found.accuracy().into(), correct.into(), tested.into(), k.into(), flags.into()])
}

fn predict(
    items: &dyn Items,
    labels: &Labels,
    vote: Vote,
    table: &mut Table,
    context: &Context,
) -> Result<()> {
    let (space, bar) = (items.space(), context.progress("classifying"));
    let predictions = classify(space, &labels.numbers, space.queries(), vote, &bar.callback())?;
    drop(bar);
    let (mut correct, mut tested) = (0, 0);
    for (query, prediction) in space.queries().zip(predictions) {
        let (label, neighbor) = (labels.names[prediction.label].as_str(), prediction.neighbor);
        if let Some(Some(own)) = items.labels().get(query) {
            tested += 1;
            correct += usize::from(class_of(own) == class_of(label));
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
