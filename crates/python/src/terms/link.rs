//! `link` and `dedupe`.

use std::sync::Arc;

use anyhow::Result;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use termdist_analysis::link::{
    self as linkage, LinkOptions, Links, Match, Reason, Table, dedupe_watched, link_watched,
};
use termdist_core::load::{Format, LoadOptions, Loader};
use termdist_io::numeral::to_decimals;
use termdist_io::{Input, Names, Value};

use super::options::{reading, weights};
use crate::call::Call;
use crate::data::{Data, push};
use crate::rows::{Form, Row, Rows, row, rows};

/// What results call the records of a table.
struct Naming(Names, Form);

impl Naming {
    fn get<'py>(&self, py: Python<'py>, record: usize) -> PyResult<Bound<'py, PyAny>> {
        self.1.name(py, &self.0, record)
    }
}

#[derive(Clone)]
struct Settings {
    /// For the left records and for the right.
    readings: [LoadOptions; 2],
    options: LinkOptions,
    explain: bool,
}

impl Settings {
    fn new(call: &mut Call) -> PyResult<Self> {
        let reading = reading(call)?;
        let options = LinkOptions::default().with_fields(weights(call)?).except(&reading);
        let options = LinkOptions { min_score: call.get("min_score")?, ..options };
        Ok(Self { readings: [reading.clone(), reading], options, explain: call.flag("explain")? })
    }

    fn of_link(call: &mut Call) -> PyResult<Self> {
        let mut settings = Self::new(call)?;
        let right = &mut settings.readings[1];
        right.id = call.get("right_id")?.or(right.id.take());
        settings.options = settings.options.except(right).with_many(call.flag("many")?);
        Ok(settings)
    }

    fn load(&self, side: usize, data: Data, input: &Input) -> Result<(Table, Naming)> {
        let reading = &self.readings[side];
        // Here a string is likelier a name or an address than a term.
        let is_name = |text: &str| {
            reading.format.is_none() && Format::of_term(text.as_bytes()) == Format::Plain
        };
        let add = |loader: &mut Loader, record: Value| match &record {
            Value::Text(text) if is_name(text) => loader.push(record),
            _ => push(loader, record),
        };
        let (table, loaded) =
            Table::load_with(reading, input, |loader| data.load_with(loader, add))?;
        Ok((table, Naming(loaded.names, data.form(&reading.id))))
    }

    fn matches(&self, links: &Links, input: &Input) -> Vec<Explained> {
        links.notes.iter().for_each(|note| input.note(note));
        let reasons = |pair: &Match| self.explain.then(|| links.explain(pair.left, pair.right));
        links.matches.iter().map(|pair| (*pair, reasons(pair))).collect()
    }
}

type Explained = (Match, Option<Vec<Reason>>);

#[pyfunction]
pub fn link<'py>(
    left: &Bound<'py, PyAny>,
    right: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> PyResult<Rows<'py>> {
    let call = &mut Call::new(options)?;
    let settings = Settings::of_link(call)?;
    let (left, right) = (Data::new("left", left)?, Data::new("right", right)?);
    let (matches, left, right) = call.run(move |input, progress| {
        let (left, right) = (settings.load(0, left, input)?, settings.load(1, right, input)?);
        let links = link_watched(&left.0, &right.0, &settings.options, progress)?;
        Ok((settings.matches(&links, input), left.1, right.1))
    })?;
    match_rows(call.py, matches, [&left, &right])
}

#[pyfunction]
pub fn dedupe<'py>(records: &Bound<PyAny>, options: &Bound<'py, PyDict>) -> PyResult<Rows<'py>> {
    let (py, call) = (options.py(), &mut Call::new(options)?);
    let (settings, shows_kept) = (Settings::new(call)?, call.flag("keep")?);
    let records = Data::new("records", records)?;
    let (members, names) = call.run(move |input, progress| {
        let (table, names) = settings.load(0, records, input)?;
        let found = dedupe_watched(&table, &settings.options, progress)?;
        found.notes.iter().for_each(|note| input.note(note));
        let members = found.members.iter().enumerate().map(|(record, member)| {
            let reasons = || member.partner.map(|it| found.explain(record, it)).unwrap_or_default();
            (*member, settings.explain.then(reasons))
        });
        Ok((Vec::from_iter(members), names))
    })?;
    rows(py, members.into_iter().enumerate(), |(record, (member, reasons))| {
        let (record, group, score) = (names.get(py, record)?, member.group, member.score);
        let row = row!(py, { record, group, score });
        if shows_kept {
            row!(py, { keep: member.is_kept } in &row);
        }
        let Some(reasons) = reasons else { return Ok(row) };
        let partner = member.partner.map(|partner| names.get(py, partner)).transpose()?;
        with_reasons(row!(py, { partner } in row), &reasons)
    })
}

/// The places of the left records that a [`Linker`] would learn from.
#[pyfunction]
pub fn link_sample(left: &Bound<PyAny>, options: &Bound<PyDict>) -> PyResult<Vec<usize>> {
    let call = &mut Call::new(options)?;
    let (settings, left) = (Settings::of_link(call)?, Data::new("left", left)?);
    call.run(move |input, _| {
        Ok(linkage::Linker::sample(&settings.load(0, left, input)?.0, &settings.options)?)
    })
}

/// The right side of a link, for left records that come in parts.
#[pyclass(frozen, module = "termdist._native")]
pub struct Linker(Arc<(linkage::Linker, Settings, Naming)>);

#[pymethods]
impl Linker {
    #[new]
    fn new(sample: &Bound<PyAny>, right: &Bound<PyAny>, options: &Bound<PyDict>) -> PyResult<Self> {
        let call = &mut Call::new(options)?;
        let settings = Settings::of_link(call)?;
        let (sample, right) = (Data::new("left", sample)?, Data::new("right", right)?);
        call.run(move |input, _| {
            let (sample, right) =
                (settings.load(0, sample, input)?, settings.load(1, right, input)?);
            let linker = linkage::Linker::new(&sample.0, right.0, &settings.options)?;
            Ok(Self(Arc::new((linker, settings, right.1))))
        })
    }

    fn link<'py>(&self, left: &Bound<PyAny>, options: &Bound<'py, PyDict>) -> PyResult<Rows<'py>> {
        let (call, left, shared) = (Call::new(options)?, Data::new("left", left)?, self.0.clone());
        let (matches, left) = call.run(move |input, progress| {
            let (linker, settings, _) = &*shared;
            let (table, names) = settings.load(0, left, input)?;
            Ok((settings.matches(&linker.link(&table, progress)?, input), names))
        })?;
        match_rows(call.py, matches, [&left, &self.0.2])
    }
}

fn match_rows<'py>(
    py: Python<'py>,
    matches: Vec<Explained>,
    names: [&Naming; 2],
) -> PyResult<Rows<'py>> {
    rows(py, matches, |(Match { left, right, score, .. }, reasons)| {
        let row =
            row!(py, { left: names[0].get(py, left)?, right: names[1].get(py, right)?, score });
        let Some(reasons) = reasons else { return Ok(row) };
        with_reasons(row, &reasons)
    })
}

fn with_reasons<'py>(row: Row<'py>, reasons: &[Reason]) -> PyResult<Row<'py>> {
    let py = row.py();
    let describe = |reason: &Reason| {
        let [left, right] = [&reason.left, &reason.right].map(Option::as_ref);
        Ok(row!(py, {
            left_field: left.map(|entry| &entry.field),
            left: left.map(|entry| &entry.text),
            right_field: right.map(|entry| &entry.field),
            right: right.map(|entry| &entry.text),
            agreement: reason.agreement.to_string(),
            bits: to_decimals(reason.bits, 2),
        }))
    };
    let [agree, disagree] = Reason::for_and_against(reasons).map(|side| rows(py, side, describe));
    Ok(row!(py, { agree: agree?, disagree: disagree? } in row))
}
