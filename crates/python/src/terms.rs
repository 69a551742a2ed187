//! `termdist.terms`: its options, its records, and the calls on two of them.

use bumpalo::Bump;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use termdist_core::numeral::Notation;
use termdist_core::{
    Collection, Difference, Explanation, FieldRule, Metric, Options, Records, prolog, read,
};

use crate::invalid;
use crate::keywords::{Keywords, parse, within};
use crate::value::{Converter, Strings, for_each_member};
use crate::workers::Workers;

/// How to read a record that is given as a string.
#[derive(Clone, Copy)]
enum Format {
    Plain,
    Prolog,
    Json,
    Xml,
}

const FORMATS: [(&str, Format); 4] = [
    ("plain", Format::Plain),
    ("prolog", Format::Prolog),
    ("json", Format::Json),
    ("xml", Format::Xml),
];

pub struct Terms {
    records: Records,
    options: Options,
    format: Option<Format>,
    /// The fields that `id` and `label` keep out of the distance, and whether a record had them.
    set_aside: Vec<(String, bool)>,
}

impl Terms {
    pub fn new(keywords: &mut Keywords) -> PyResult<Self> {
        let set_aside = [keywords.get("id")?, keywords.get("label")?].into_iter().flatten();
        let set_aside = set_aside.map(|field| (field, false)).collect();
        let format = keywords.word("format", &FORMATS)?;
        Ok(Self { records: Records::new(), options: options(keywords)?, format, set_aside })
    }

    pub fn load(&mut self, records: &Bound<PyAny>, queries: Option<&Bound<PyAny>>) -> PyResult<()> {
        for_each_member("records", records, |record, strings| self.push(record, strings))?;
        self.records.begin_queries();
        let mut push = |record: &Bound<PyAny>, strings| self.push(record, strings);
        queries.map_or(Ok(()), |queries| for_each_member("queries", queries, &mut push))
    }

    fn push(&mut self, record: &Bound<PyAny>, strings: Strings) -> PyResult<()> {
        let texts = &Bump::new();
        let mut document = if let Ok(text) = record.cast::<PyString>() {
            let text = text.to_str()?;
            let shown = match text.trim_start().chars().next() {
                Some('{') => Format::Json,
                Some('<') => Format::Xml,
                _ => Format::Plain,
            };
            match self.format.unwrap_or(shown) {
                Format::Json => read::json_document(text).map_err(invalid)?,
                Format::Xml => read::xml_document(text, &read::no_dtd).map_err(invalid)?,
                notation => {
                    let terms = self.records.terms_mut();
                    let is_prolog = matches!(notation, Format::Prolog);
                    let term =
                        if is_prolog { prolog::term(text, terms) } else { terms.parse(text) };
                    self.records.push_term(term.map_err(invalid)?);
                    return Ok(());
                }
            }
        } else {
            Converter { strings, texts }.document(record)?
        };
        for (field, seen) in &mut self.set_aside {
            *seen |= document.take(field).is_some();
        }
        self.records.push(&document).map_err(invalid)
    }

    /// The collection, for a call that needs each distance as one number.
    pub fn prepare(&self) -> PyResult<Collection> {
        if self.options.metric == Metric::Ramon {
            return Err(invalid("ramon is a pair of numbers; use `distance` or `explain`"));
        }
        self.prepare_any_metric()
    }

    fn prepare_any_metric(&self) -> PyResult<Collection> {
        let collection = self.records.prepare(&self.options).map_err(invalid)?;
        // Under a profile these may be a few of many records, and lack a field that others have.
        let absent = self.set_aside.iter().filter(|field| !field.1).map(|field| field.0.as_str());
        let is_set_aside = |path: &&str| self.set_aside.iter().any(|field| field.0 == *path);
        let unmatched = collection.unmatched_rules().into_iter().filter(|path| !is_set_aside(path));
        let misspelled = unmatched.chain(absent).next().filter(|_| self.options.profile.is_none());
        match misspelled.filter(|_| !collection.is_empty()) {
            Some(path) => Err(invalid(format!("no field has the path `{path}`"))),
            None => Ok(collection),
        }
    }

    fn of_pair(a: &Bound<PyAny>, b: &Bound<PyAny>, mut keywords: Keywords) -> PyResult<Self> {
        let mut terms = Self::new(&mut keywords)?;
        keywords.finish()?;
        for (name, record) in [("a", a), ("b", b)] {
            terms.push(record, Strings::Text).map_err(|error| within(name, error, a.py()))?;
        }
        Ok(terms)
    }

    fn ramon(&self, pair: &Collection) -> Option<(i64, i64)> {
        (self.options.metric == Metric::Ramon).then(|| pair.ramon(0, 1))
    }
}

fn options(keywords: &mut Keywords) -> PyResult<Options> {
    let defaults = Options::default();
    let number = |value: &Bound<PyAny>| value.extract::<f64>();
    let paths =
        |value: &Bound<PyAny>| value.extract().map(|one| vec![one]).or_else(|_| value.extract());
    let kinds = keywords.mapping("field", parse)?.into_iter();
    let weights = keywords.mapping("weight", number)?.into_iter();
    let ignored: Vec<String> = keywords.with("ignore", paths)?.unwrap_or_default();
    let fields = (kinds.map(|(path, kind)| FieldRule::kind(path, kind)))
        .chain(weights.map(|(path, weight)| FieldRule::weight(path, weight)))
        .chain(ignored.into_iter().map(FieldRule::ignore));
    let marks = [("point", Notation::DecimalPoint), ("comma", Notation::DecimalComma)];
    let profile = |saved: &Bound<PyAny>| {
        serde_json::from_str(saved.cast::<PyString>()?.to_str()?).map_err(invalid)
    };
    Ok(Options {
        metric: keywords.choice("metric")?.unwrap_or(defaults.metric),
        decay: keywords.get("decay")?.unwrap_or(defaults.decay),
        normalize: keywords.get("normalize")?.unwrap_or(defaults.normalize),
        lists: keywords.choice("lists")?,
        order: keywords.get("order")?.unwrap_or(defaults.order),
        parts: keywords.get("parts")?.unwrap_or(defaults.parts),
        fields: fields.collect(),
        symbol_weights: keywords.mapping("symbol_weight", number)?,
        decimal: keywords.word("decimal", &marks)?,
        text_distance: None,
        profile: keywords.with("profile", profile)?,
    })
}

fn fraction<'py>(py: Python<'py>, pair: &Collection) -> PyResult<Bound<'py, PyAny>> {
    let exact = py.detach(|| pair.exact(0, 1)).map_err(invalid)?;
    // Python limits the length of decimal integers, but not of hexadecimal ones.
    let int = py.get_type::<pyo3::types::PyInt>();
    let [top, bottom] = [exact.numer(), exact.denom()].map(|it| int.call1((format!("{it:x}"), 16)));
    py.import("fractions")?.call_method1("Fraction", (top?, bottom?))
}

#[pyfunction]
pub fn terms_distance<'py>(
    a: &Bound<'py, PyAny>,
    b: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, terms) = (a.py(), Terms::of_pair(a, b, Keywords::new(options)?)?);
    let (ramon, distance) = py.detach(|| {
        terms.prepare_any_metric().map(|pair| (terms.ramon(&pair), pair.distance(0, 1)))
    })?;
    ramon.map_or_else(|| distance.into_bound_py_any(py), |pair| pair.into_bound_py_any(py))
}

#[pyfunction]
pub fn terms_explain<'py>(
    a: &Bound<'py, PyAny>,
    b: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> PyResult<Bound<'py, PyDict>> {
    let mut keywords = Keywords::new(options)?;
    let (py, exact) = (a.py(), keywords.flag("exact")?);
    let terms = Terms::of_pair(a, b, keywords)?;
    let pair = py.detach(|| terms.prepare_any_metric())?;
    let Explanation { distance, differences, lgg, .. } = py.detach(|| pair.explain(0, 1));
    let describe = |Difference { position, left, right, share, .. }| {
        crate::record!(py, position, left, right, share)
    };
    let differences = differences.into_iter().map(describe).collect::<PyResult<Vec<_>>>()?;
    let explanation = crate::record!(py, distance, differences, lgg)?;
    match terms.ramon(&pair) {
        Some(ramon) => explanation.set_item("distance", ramon)?,
        None if exact => explanation.set_item("fraction", fraction(py, &pair)?)?,
        None => {}
    }
    Ok(explanation)
}

#[pyfunction]
pub fn terms_profile(records: &Bound<PyAny>, options: &Bound<PyDict>) -> PyResult<String> {
    let mut keywords = Keywords::new(options)?;
    let (mut terms, workers) = (Terms::new(&mut keywords)?, Workers::take(&mut keywords)?);
    keywords.finish()?;
    terms.load(records, None)?;
    let save = |pair: Collection| serde_json::to_string_pretty(pair.profile()).map_err(invalid);
    workers.run(records.py(), |_| save(terms.prepare_any_metric()?))
}
