//! Distances, schemas and alignments as cells: nested in JSON, and compact in TSV and CSV.

use pstring_core::{Alignment, Builtin, Schema, Setup, Step, Symbol};
use serde::Serialize;

use super::show;
use crate::output::{Cell, Format};

#[derive(Serialize)]
struct Column<'a> {
    op: &'static str,
    left: Option<&'a str>,
    right: Option<&'a str>,
}

#[derive(Clone, Copy)]
pub struct Fields<'a> {
    pub setup: &'a Setup,
    pub format: Format,
}

impl Fields<'_> {
    /// A whole number for the metrics that count.
    pub fn distance(self, distance: f64) -> Cell<'static> {
        if self.setup.metric() == Builtin::Jaccard {
            distance.into()
        } else {
            (distance as u64).into()
        }
    }

    pub fn schema(self, schema: &Schema) -> Cell<'static> {
        if self.format.is_json() {
            Cell::nested(schema.map(|symbol| self.setup.name(*symbol)).blocks())
        } else {
            show::blocks(schema, self.setup).join(" ").into()
        }
    }

    /// In JSON an object for each column, and elsewhere the lengths of the runs, as in `3=1X2=1D`.
    pub fn alignment(self, alignment: &Alignment, [left, right]: [&[Symbol]; 2]) -> Cell<'static> {
        if !self.format.is_json() {
            let runs = alignment.steps().chunk_by(Step::eq);
            return runs
                .map(|run| format!("{}{}", run.len(), letter(run[0])))
                .collect::<String>()
                .into();
        }
        let column = |(step, i, j): (Step, Option<usize>, Option<usize>)| Column {
            op: step.name(),
            left: i.map(|i| self.setup.name(left[i])),
            right: j.map(|j| self.setup.name(right[j])),
        };
        Cell::nested(&alignment.columns().map(column).collect::<Vec<_>>())
    }
}

fn letter(step: Step) -> char {
    match step {
        Step::Match => '=',
        Step::Substitute => 'X',
        Step::Delete => 'D',
        Step::Insert => 'I',
    }
}
