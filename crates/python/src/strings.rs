//! `termdist.strings`: its options, its symbols, and the calls on two strings.

use std::time::Duration;

use pstring_core::{
    Alphabet, Builtin, Comparison, Options, Rules, Sequence, Symbol, Unit, compare_prepared,
    distance,
};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyString};

use crate::keywords::{Keywords, within};
use crate::value::{Strings, for_each_member};
use crate::workers::{KeepGoing, Workers};
use crate::{invalid, record};

/// Two strings this short take the default search about a millisecond at most.
const BRIEF_SYMBOLS: usize = 64;

const TOKENS: [(&str, [Unit; 2]); 3] = [
    ("left", [Unit::Tokens, Unit::Graphemes]),
    ("right", [Unit::Graphemes, Unit::Tokens]),
    ("both", [Unit::Tokens; 2]),
];

/// Numbers the symbols of a call: even for text, and odd for other hashable objects.
pub struct Symbols<'py> {
    texts: Alphabet<String>,
    numbers: Bound<'py, PyDict>,
    objects: Vec<Bound<'py, PyAny>>,
    units: [Unit; 2],
}

impl<'py> Symbols<'py> {
    fn symbol(&mut self, token: &Bound<'py, PyAny>) -> PyResult<Symbol> {
        if let Ok(text) = token.cast::<PyString>() {
            return Ok(2 * self.texts.intern_composed(text.to_str()?));
        } else if let Some(number) = self.numbers.get_item(token)? {
            return number.extract();
        } else if token.cast::<PyFloat>().is_ok_and(|number| number.value().is_nan()) {
            return Err(invalid("NaN equals nothing, so it cannot be a symbol"));
        }
        let number = 2 * self.objects.len() as Symbol + 1;
        self.numbers.set_item(token, number)?;
        self.objects.push(token.clone());
        Ok(number)
    }

    fn string(&mut self, string: &Bound<'py, PyAny>, side: usize) -> PyResult<Vec<Symbol>> {
        let Ok(text) = string.cast::<PyString>() else {
            return string.try_iter()?.map(|token| self.symbol(&token?)).collect();
        };
        let symbols = self.texts.encode_text(text.to_str()?, self.units[side]);
        Ok(symbols.into_iter().map(|symbol| 2 * symbol).collect())
    }

    /// A mapping, or pairs, of a left and a right symbol.
    fn pairs(&mut self, given: &Bound<'py, PyAny>) -> PyResult<Vec<(Symbol, Symbol)>> {
        let pairs = given.cast::<PyDict>().map_or(given.clone(), |dict| dict.items().into_any());
        let pair = |pair: PyResult<Bound<'py, PyAny>>| {
            let [left, right]: [Bound<PyAny>; 2] = pair?.extract()?;
            Ok((self.symbol(&left)?, self.symbol(&right)?))
        };
        pairs.try_iter()?.map(pair).collect()
    }

    fn object(&self, symbol: Symbol) -> Bound<'py, PyAny> {
        match symbol % 2 {
            0 => PyString::new(self.numbers.py(), self.texts.symbol(symbol / 2)).into_any(),
            _ => self.objects[symbol as usize / 2].clone(),
        }
    }
}

/// Strings, and how to compare them.
pub struct Texts {
    pub metric: Builtin,
    pub options: Options,
    pub sequences: Vec<Sequence>,
    pub queries: usize,
}

impl Texts {
    pub fn new<'py>(
        py: Python<'py>,
        keywords: &mut Keywords<'py>,
    ) -> PyResult<(Self, Symbols<'py>)> {
        let units = keywords.word("tokens", &TOKENS)?.unwrap_or_default();
        let (texts, numbers) = (Alphabet::new(), PyDict::new(py));
        let mut symbols = Symbols { texts, numbers, objects: Vec::new(), units };
        let rules = rules(keywords, &mut symbols)?;
        let seconds =
            |value: &Bound<PyAny>| Duration::try_from_secs_f64(value.extract()?).map_err(invalid);
        let time_limit = keywords.with("time_limit", seconds)?;
        let exact = keywords.flag("exact")? || time_limit.is_some();
        let effort = keywords.get("effort")?.unwrap_or(Options::<Symbol>::default().effort);
        let metric = keywords.choice("metric")?.unwrap_or_default();
        let options = Options { rules, effort, exact, time_limit };
        Ok((Self { metric, options, sequences: Vec::new(), queries: 0 }, symbols))
    }

    pub fn load<'py>(
        &mut self,
        mut symbols: Symbols<'py>,
        strings: &Bound<'py, PyAny>,
        queries: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<()> {
        if symbols.units[0] != symbols.units[1] {
            return Err(invalid("tokens: a collection is split in one way; use \"both\""));
        }
        let mut read = |name, collection| {
            let mut sequences = Vec::new();
            for_each_member(name, collection, |string, kind| match kind {
                Strings::Text => {
                    symbols.string(string, 0).map(|it| sequences.push(Sequence::new(&it)))
                }
                Strings::Cells => Err(PyTypeError::new_err("give one column, not a whole frame")),
            })?;
            PyResult::Ok(sequences)
        };
        self.sequences = read("strings", strings)?;
        let queries =
            queries.map(|queries| read("queries", queries)).transpose()?.unwrap_or_default();
        self.queries = queries.len();
        self.sequences.extend(queries);
        Ok(())
    }
}

fn rules<'py>(keywords: &mut Keywords<'py>, symbols: &mut Symbols<'py>) -> PyResult<Rules> {
    let bounds = |pi: &Bound<PyAny>| match pi.len() {
        Ok(_) => pi.extract::<[usize; 2]>().map(Into::into),
        Err(_) => pi.extract().map(|both| (both, both)),
    };
    let (left, right) = keywords.with("pi", bounds)?.unwrap_or(Rules::<Symbol>::default().pi());
    let mut rules = Rules::new(left, right).with_identity(keywords.flag("identity")?);
    for (a, b) in keywords.with("forbid", |pairs| symbols.pairs(pairs))?.unwrap_or_default() {
        rules = rules.forbid(a, b);
    }
    for (a, b) in keywords.with("known", |pairs| symbols.pairs(pairs))?.unwrap_or_default() {
        rules = rules.know(a, b);
    }
    let side = usize::from(symbols.units[0] == Unit::Graphemes);
    let constants = keywords.with("constants", |constants| symbols.string(constants, side))?;
    Ok(constants.into_iter().flatten().fold(rules, Rules::constant))
}

/// Two strings, ready to compare.
struct Pair<'py> {
    texts: Texts,
    symbols: Symbols<'py>,
    workers: Workers,
}

impl<'py> Pair<'py> {
    fn new(strings: [&Bound<'py, PyAny>; 2], options: &Bound<'py, PyDict>) -> PyResult<Self> {
        let (py, mut keywords) = (options.py(), Keywords::new(options)?);
        let (mut texts, mut symbols) = Texts::new(py, &mut keywords)?;
        let workers = Workers::take(&mut keywords)?;
        keywords.finish()?;
        for (side, name) in ["a", "b"].into_iter().enumerate() {
            let string = symbols.string(strings[side], side).map_err(|it| within(name, it, py))?;
            texts.sequences.push(Sequence::new(&string));
        }
        Ok(Self { texts, symbols, workers })
    }

    /// Whether the work is so short that starting a thread for it would show.
    fn is_brief(&self) -> bool {
        let Texts { options, sequences, .. } = &self.texts;
        let is_short = sequences.iter().all(|string| string.len() <= BRIEF_SYMBOLS);
        is_short && options.effort <= 1.0 && !options.exact
    }

    fn compare(&self, py: Python) -> PyResult<Comparison> {
        let Texts { metric, options, sequences, .. } = &self.texts;
        let work = |keep_going: KeepGoing| {
            compare_prepared(metric, &sequences[0], &sequences[1], options, &|_, _| keep_going())
                .map_err(invalid)
        };
        if self.is_brief() { work(&|| true) } else { self.workers.run(py, work) }
    }
}

#[pyfunction]
pub fn strings_distance<'py>(
    a: &Bound<'py, PyAny>,
    b: &Bound<'py, PyAny>,
    normalized: bool,
    options: &Bound<'py, PyDict>,
) -> PyResult<f64> {
    let pair = Pair::new([a, b], options)?;
    let Texts { metric, options, sequences, .. } = &pair.texts;
    let both = if pair.is_brief() {
        let score = distance(metric, &sequences[0], &sequences[1], options).map_err(invalid)?;
        [score.distance, score.normalized]
    } else {
        pair.compare(a.py()).map(|found| [found.distance, found.normalized])?
    };
    Ok(both[usize::from(normalized)])
}

#[pyfunction]
pub fn strings_explain<'py>(
    a: &Bound<'py, PyAny>,
    b: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, pair) = (a.py(), Pair::new([a, b], options)?);
    let (found, symbols) = (pair.compare(py)?, &pair.symbols);
    let strings = [0, 1].map(|side| Vec::from_iter(pair.texts.sequences[side].iter().copied()));
    let Comparison { distance, normalized, optimal, lower_bound, schema, alignment } = found;
    let objects = |block: &[Symbol]| Vec::from_iter(block.iter().map(|it| symbols.object(*it)));
    let blocks = schema.blocks().iter().map(|block| {
        let (left, right) = (objects(&block.left), objects(&block.right));
        record!(py, left, right)
    });
    let schema = blocks.collect::<PyResult<Vec<_>>>()?;
    let at = |side: usize, place: Option<usize>| place.map(|it| symbols.object(strings[side][it]));
    let alignment = match alignment {
        None => py.None().into_bound(py),
        Some(alignment) => {
            let columns = alignment.columns().map(|(step, i, j)| {
                let (op, left, right) = (step.name(), at(0, i), at(1, j));
                record!(py, op, left, right)
            });
            columns.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)?
        }
    };
    record!(py, distance, normalized, optimal, lower_bound, schema, alignment)
}
