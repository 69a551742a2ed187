//! `fit`: one schema for two collections.

use pstring_core::{Fit, Pairing, Side};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use termdist_analysis::NamedStrings;

use super::collection::{loader, read};
use super::symbols::Symbols;
use crate::call::Call;
use crate::data::Given;
use crate::rows::{Form, Row, row, rows};

#[pyfunction]
pub fn fit<'py>(
    source: &Bound<'py, PyAny>,
    target: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> PyResult<Row<'py>> {
    let (py, call) = (options.py(), &mut Call::new(options)?);
    let output = call.output("save_schema")?;
    let (mut symbols, loader) = (Symbols::new(call)?, loader(call)?);
    let pairing = if call.flag("unordered")? { Pairing::Unordered } else { Pairing::InOrder };
    let (sides, forms) = match (Given::new("source", source)?, Given::new("target", target)?) {
        // Two files are read together, since their blank lines may have to be lined up.
        (Given::Path(left), Given::Path(right)) => {
            let sides = symbols.read(call, move |setup, input| {
                Ok(loader.both_sides([&left, &right], pairing, setup, input)?)
            })?;
            (sides, [Form::Text; 2])
        }
        (left, right) => {
            let mut sides = <[NamedStrings; 2]>::default();
            let given = [("source", left, Side::Left), ("target", right, Side::Right)];
            let [left, right] = given.map(|given| {
                let side = &mut sides[given.2 as usize];
                read(given, side, &loader, &mut symbols, call)
            });
            let forms = [left?[0], right?[0]];
            NamedStrings::note_pitfalls(&sides, &symbols.setup, &call.input);
            (sides, forms)
        }
    };
    let job = symbols.setup.job();
    let (found, sides) = call.run(move |_, progress| {
        Ok((job.fit([&sides[0].strings, &sides[1].strings], pairing, progress)?, sides))
    })?;
    let Fit { distance, total, normalized, optimal, lower_bound, schema, pairs, .. } = found;
    symbols.save(&schema, output, call)?;
    let name = |side: usize, string| forms[side].name(py, &sides[side].names, string);
    let pairs = rows(py, pairs, |pair| {
        Ok(
            row!(py, { left: name(0, pair.left)?, right: name(1, pair.right)?, distance: pair.distance }),
        )
    })?;
    let schema = symbols.tokens()?.schema(&schema)?;
    Ok(row!(py, { distance, total, normalized, optimal, lower_bound, schema, pairs }))
}
