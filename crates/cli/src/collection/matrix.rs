//! `matrix`.

use anyhow::{Result, ensure};
use clap::Args;
use termdist_analysis::{ClusterOptions, Matrix, Space};

use super::{Input, Items, cluster, name, summary};
use crate::context::Context;
use crate::output::{Cell, Format, Output, Table, npy};

#[derive(Args)]
pub struct MatrixArgs {
    /// Give each pair once, in the order of SciPy's pdist
    #[arg(long)]
    condensed: bool,
}

pub fn run(args: &MatrixArgs, input: &impl Input, context: &Context) -> Result<()> {
    let format = context.format(&[Format::TABLES, &[Format::Npy, Format::Html]].concat())?;
    ensure!(!args.condensed || format != Format::Html, "a report cannot be --condensed");
    let items = &*input.load_items(None, context)?;
    let output = context.output()?;
    if format == Format::Html {
        let found = cluster::Found::by_method(items, &ClusterOptions::default(), context)?;
        return found.write_report(items, output, context);
    }
    let matrix = compute(items, context)?;
    match (format, args.condensed) {
        (Format::Npy, condensed) => write_npy(&matrix, condensed, output)?,
        (_, true) => write_pairs(&matrix, items, output, format)?,
        (_, false) => write_square(&matrix, items, output, format)?,
    }
    context.note_all(&items.notes());
    Ok(())
}

pub fn compute(items: &dyn Items, context: &Context) -> Result<Matrix> {
    let matrix =
        termdist_analysis::matrix(items.space(), &context.progress("comparing").callback())?;
    summary::note_all_pairs(&matrix, context);
    Ok(matrix)
}

fn write_npy(matrix: &Matrix, condensed: bool, mut output: Output) -> Result<()> {
    if condensed {
        npy::write_header(&mut output, &[matrix.condensed().len()])?;
        npy::write_values(&mut output, matrix.condensed())?;
    } else {
        npy::write_header(&mut output, &[matrix.len(); 2])?;
        matrix.try_for_each_row(|_, row| npy::write_values(&mut output, row))?;
    }
    output.finish()
}

fn write_pairs(matrix: &Matrix, items: &dyn Items, output: Output, format: Format) -> Result<()> {
    let mut table = Table::new(output, format, &["left", "right", "distance"]);
    for left in 0..matrix.len() {
        for (right, distance) in (left + 1..).zip(matrix.later(left)) {
            table.row(&[name(items, left), name(items, right), (*distance).into()])?;
        }
    }
    table.finish()
}

fn write_square(matrix: &Matrix, items: &dyn Items, output: Output, format: Format) -> Result<()> {
    let mut columns = vec!["record".to_owned()];
    if format.is_json() {
        columns.push("distances".into());
    } else {
        columns.extend((0..matrix.len()).map(|item| name(items, item).to_string()));
    }
    let mut table = Table::new(output, format, &columns);
    matrix.try_for_each_row(|item, row| {
        let mut cells = vec![name(items, item)];
        if format.is_json() {
            cells.push(Cell::Json(row.into()));
        } else {
            cells.extend(row.iter().copied().map(Cell::Float));
        }
        table.row(&cells)
    })?;
    table.finish()
}
