//! Python's strings and tokens as numbered symbols, under the keywords that say how they compare.

use std::collections::HashMap;
use std::mem;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use pstring_core::code::Language;
use pstring_core::{SavedSchema, Schema, Setup, Side, Symbol, Unit};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyList, PyString, PyTuple};
use termdist_analysis::read_string;
use termdist_io::Input;

use crate::call::Call;
use crate::data::path;
use crate::errors::{invalid, within};
use crate::rows::{Rows, row, rows};

const TOKENS: [(&str, [Unit; 2]); 3] = [
    ("left", [Unit::Tokens, Unit::Graphemes]),
    ("right", [Unit::Graphemes, Unit::Tokens]),
    ("both", [Unit::Tokens; 2]),
];
const ONLY_TEXT: &str = "a saved schema holds only text; make the tokens `str`";

pub struct Symbols<'py> {
    pub setup: Setup,
    /// The symbol of each token that is not text.
    pub objects: Bound<'py, PyDict>,
}

impl<'py> Symbols<'py> {
    pub fn new(call: &mut Call<'py>) -> PyResult<Self> {
        let language: Option<Language> = call.parsed("language")?;
        let is_code = call.flag("code")? || language.is_some();
        let units = if is_code { Some([Unit::Code; 2]) } else { call.word("tokens", &TOKENS)? };
        let objects = PyDict::new(call.py);
        let mut symbols = Self { setup: Setup::new(units.unwrap_or_default()), objects };
        let setup = match call.saved("schema", |json| Ok(SavedSchema::from_json(json)?))? {
            Some(it) => Setup::from_saved(&SavedSchema { units: units.unwrap_or(it.units), ..it }),
            None => symbols.search(call)?,
        };
        let setup = setup.with_metric(call.parsed("metric")?.unwrap_or_default());
        Ok(Self { setup: setup.with_language(language), ..symbols })
    }

    /// The set-up of a search, whose keywords a saved schema leaves no room for.
    fn search(&mut self, call: &mut Call<'py>) -> PyResult<Setup> {
        let forbidden = call.with("forbid", |it| self.pairs(it))?.unwrap_or_default();
        let known = call.with("known", |it| self.pairs(it))?.unwrap_or_default();
        self.setup.restrict(&forbidden, &known).map_err(invalid)?;
        let side = self.setup.side_of_constants();
        let constants = call.with("constants", |it| self.string(it, side))?;
        self.setup.add_constants(&constants.unwrap_or_default());

        let seconds =
            |it: &Bound<PyAny>| Duration::try_from_secs_f64(it.extract()?).map_err(invalid);
        let mut setup = mem::take(&mut self.setup)
            .with_identity(call.flag("identity")?)
            .with_proof(call.flag("exact")?, call.with("time_limit", seconds)?);
        let bounds =
            |pi: &Bound<PyAny>| match pi.cast::<PyTuple>().is_ok() || pi.cast::<PyList>().is_ok() {
                true => pi.extract::<[usize; 2]>(),
                false => pi.extract().map(|both| [both; 2]),
            };
        if let Some([left, right]) = call.with("pi", bounds)? {
            setup = setup.with_pi(left, right);
        }
        if let Some(effort) = call.get("effort")? {
            setup = setup.with_effort(effort);
        }
        Ok(setup)
    }

    /// A `str`, or any iterable of hashable tokens.
    pub fn string(&mut self, string: &Bound<'py, PyAny>, side: Side) -> PyResult<Vec<Symbol>> {
        match string.cast::<PyString>() {
            Ok(text) => Ok(self.setup.encode(side, text.to_str()?)),
            Err(_) => string.try_iter()?.map(|token| self.symbol(&token?)).collect(),
        }
    }

    /// The argument `name`: a [`string`](Self::string), or the path of one.
    pub fn operand(
        &mut self,
        name: &str,
        given: &Bound<'py, PyAny>,
        side: Side,
        call: &Call,
    ) -> PyResult<Vec<Symbol>> {
        let Some(path) = path(given)? else {
            return self.string(given, side).map_err(|error| within(name, error, call.py));
        };
        self.read(call, move |setup, input| {
            let text = read_string(&path, side, setup, input)?;
            Ok(setup.encode(side, &text))
        })
    }

    /// Has the call run `work`, which may add symbols.
    pub fn read<T: Send + 'static>(
        &mut self,
        call: &Call,
        work: impl FnOnce(&mut Setup, &Input) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let mut setup = mem::take(&mut self.setup);
        let (result, setup) = call.run(move |input, _| Ok((work(&mut setup, input)?, setup)))?;
        self.setup = setup;
        Ok(result)
    }

    fn symbol(&mut self, token: &Bound<'py, PyAny>) -> PyResult<Symbol> {
        if let Ok(text) = token.cast::<PyString>() {
            return Ok(self.setup.token(text.to_str()?));
        } else if let Some(number) = self.objects.get_item(token)? {
            return number.extract();
        } else if token.cast::<PyFloat>().is_ok_and(|number| number.value().is_nan()) {
            return Err(invalid("NaN equals nothing, so it cannot be a symbol"));
        } else if self.setup.given().is_some() {
            return Err(invalid(ONLY_TEXT));
        }
        let number = self.setup.opaque_symbol(token.to_string());
        self.objects.set_item(token, number)?;
        Ok(number)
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

    pub fn save(&self, schema: &Schema, path: Option<PathBuf>, call: &Call) -> PyResult<()> {
        if path.is_some() && !self.objects.is_empty() {
            return Err(invalid(ONLY_TEXT));
        }
        call.save(path, || self.setup.saved(schema).to_json())
    }

    /// The way back from symbols to the tokens that were given.
    pub fn tokens(&self) -> PyResult<Tokens<'_, 'py>> {
        let objects = self.objects.iter().map(|(token, symbol)| Ok((symbol.extract()?, token)));
        Ok(Tokens { symbols: self, objects: objects.collect::<PyResult<_>>()? })
    }
}

pub struct Tokens<'a, 'py> {
    symbols: &'a Symbols<'py>,
    objects: HashMap<Symbol, Bound<'py, PyAny>>,
}

impl<'py> Tokens<'_, 'py> {
    pub fn get(&self, symbol: Symbol) -> Bound<'py, PyAny> {
        let Symbols { setup, objects } = self.symbols;
        let text = || PyString::new(objects.py(), setup.name(symbol)).into_any();
        self.objects.get(&symbol).cloned().unwrap_or_else(text)
    }

    pub fn list(&self, symbols: &[Symbol]) -> Vec<Bound<'py, PyAny>> {
        symbols.iter().map(|symbol| self.get(*symbol)).collect()
    }

    pub fn schema(&self, schema: &Schema) -> PyResult<Rows<'py>> {
        let py = self.symbols.objects.py();
        rows(py, schema.blocks(), |block| {
            Ok(row!(py, { left: self.list(&block.left), right: self.list(&block.right) }))
        })
    }
}
