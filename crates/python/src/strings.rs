//! `termdist.strings`: its options, its symbols, and the calls on two strings.

use std::collections::HashMap;
use std::time::Duration;

use pstring_core::{
    Builtin, Comparison, Error, Options, Progress, Sequence, Setup, Side, Symbol, Unit,
    compare_watched, distance_watched, unwatched,
};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyString};

use crate::keywords::{Keywords, within};
use crate::value::{Strings, for_each_member};
use crate::workers::Workers;
use crate::{invalid, record};

/// Two strings this short take the default search about a millisecond at most.
const BRIEF_SYMBOLS: usize = 64;

const TOKENS: [(&str, [Unit; 2]); 3] = [
    ("left", [Unit::Tokens, Unit::Graphemes]),
    ("right", [Unit::Graphemes, Unit::Tokens]),
    ("both", [Unit::Tokens; 2]),
];

/// Numbers the symbols of a call: text, and any other hashable objects.
pub struct Symbols<'py> {
    setup: Setup,
    numbers: Bound<'py, PyDict>,
    objects: HashMap<Symbol, Bound<'py, PyAny>>,
}

impl<'py> Symbols<'py> {
    fn symbol(&mut self, token: &Bound<'py, PyAny>) -> PyResult<Symbol> {
        if let Ok(text) = token.cast::<PyString>() {
            return Ok(self.setup.token(text.to_str()?));
        } else if let Some(number) = self.numbers.get_item(token)? {
            return number.extract();
        } else if token.cast::<PyFloat>().is_ok_and(|number| number.value().is_nan()) {
            return Err(invalid("NaN equals nothing, so it cannot be a symbol"));
        }
        let number = self.setup.opaque_symbol(token.to_string());
        self.numbers.set_item(token, number)?;
        self.objects.insert(number, token.clone());
        Ok(number)
    }

    fn string(&mut self, string: &Bound<'py, PyAny>, side: Side) -> PyResult<Vec<Symbol>> {
        match string.cast::<PyString>() {
            Ok(text) => Ok(self.setup.encode(side, text.to_str()?)),
            Err(_) => string.try_iter()?.map(|token| self.symbol(&token?)).collect(),
        }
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
        let text = || PyString::new(self.numbers.py(), self.setup.name(symbol)).into_any();
        self.objects.get(&symbol).cloned().unwrap_or_else(text)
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
        let setup = setup(keywords)?;
        let mut symbols = Symbols { setup, numbers: PyDict::new(py), objects: HashMap::new() };
        let forbidden = keywords.with("forbid", |it| symbols.pairs(it))?.unwrap_or_default();
        let known = keywords.with("known", |it| symbols.pairs(it))?.unwrap_or_default();
        symbols.setup.restrict(&forbidden, &known).map_err(invalid)?;
        let side = symbols.setup.side_of_constants();
        let constants = keywords.with("constants", |it| symbols.string(it, side))?;
        symbols.setup.add_constants(&constants.unwrap_or_default());
        let (metric, options) = (symbols.setup.metric(), symbols.setup.options());
        Ok((Self { metric, options, sequences: Vec::new(), queries: 0 }, symbols))
    }

    pub fn load<'py>(
        &mut self,
        mut symbols: Symbols<'py>,
        strings: &Bound<'py, PyAny>,
        queries: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<()> {
        symbols.setup.check_collection(queries.is_some()).map_err(invalid)?;
        let mut read = |name, collection, side| {
            let mut sequences = Vec::new();
            for_each_member(name, collection, |string, kind| match kind {
                Strings::Text => {
                    symbols.string(string, side).map(|it| sequences.push(Sequence::new(&it)))
                }
                Strings::Cells => Err(PyTypeError::new_err("give one column, not a whole frame")),
            })?;
            PyResult::Ok(sequences)
        };
        self.sequences = read("strings", strings, Side::Right)?;
        let queries = queries
            .map(|queries| read("queries", queries, Side::Left))
            .transpose()?
            .unwrap_or_default();
        self.queries = queries.len();
        self.sequences.extend(queries);
        Ok(())
    }
}

/// The keywords that name no symbol.
fn setup(keywords: &mut Keywords) -> PyResult<Setup> {
    let bounds = |pi: &Bound<PyAny>| match pi.len() {
        Ok(_) => pi.extract::<[usize; 2]>(),
        Err(_) => pi.extract().map(|both| [both; 2]),
    };
    let seconds =
        |value: &Bound<PyAny>| Duration::try_from_secs_f64(value.extract()?).map_err(invalid);
    let mut setup = Setup::new(keywords.word("tokens", &TOKENS)?.unwrap_or_default())
        .with_metric(keywords.choice("metric")?.unwrap_or_default())
        .with_identity(keywords.flag("identity")?)
        .with_proof(keywords.flag("exact")?, keywords.with("time_limit", seconds)?);
    if let Some([left, right]) = keywords.with("pi", bounds)? {
        setup = setup.with_pi(left, right);
    }
    if let Some(effort) = keywords.get("effort")? {
        setup = setup.with_effort(effort);
    }
    Ok(setup)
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
        for (side, name) in [(Side::Left, "a"), (Side::Right, "b")] {
            let string =
                symbols.string(strings[side as usize], side).map_err(|it| within(name, it, py))?;
            texts.sequences.push(Sequence::new(&string));
        }
        Ok(Self { texts, symbols, workers })
    }

    /// Whether the work is so short that starting a thread for it would show.
    fn is_brief(&self) -> bool {
        let Texts { options, sequences, .. } = &self.texts;
        let is_short = sequences.iter().all(|string| string.len() <= BRIEF_SYMBOLS);
        is_short && options.effort <= 1.0 && !options.seeks_proof()
    }

    fn run<T: Send>(
        &self,
        py: Python,
        verb: impl Fn(Builtin, &Sequence, &Sequence, &Options, Progress) -> Result<T, Error> + Sync,
    ) -> PyResult<T> {
        let Texts { metric, options, sequences, .. } = &self.texts;
        let work = |progress: Progress| {
            verb(*metric, &sequences[0], &sequences[1], options, progress).map_err(invalid)
        };
        if self.is_brief() {
            return work(&unwatched);
        }
        self.workers.run(py, |keep_going| work(&|_, _| keep_going()))
    }
}

#[pyfunction]
pub fn strings_distance<'py>(
    a: &Bound<'py, PyAny>,
    b: &Bound<'py, PyAny>,
    normalized: bool,
    options: &Bound<'py, PyDict>,
) -> PyResult<f64> {
    let score = Pair::new([a, b], options)?.run(a.py(), distance_watched)?;
    Ok(if normalized { score.normalized } else { score.distance })
}

#[pyfunction]
pub fn strings_explain<'py>(
    a: &Bound<'py, PyAny>,
    b: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, pair) = (a.py(), Pair::new([a, b], options)?);
    let (found, symbols) = (pair.run(py, compare_watched)?, &pair.symbols);
    let strings = [0, 1].map(|side| Vec::from_iter(pair.texts.sequences[side].iter().copied()));
    let Comparison { distance, normalized, optimal, lower_bound, schema, alignment, .. } = found;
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
