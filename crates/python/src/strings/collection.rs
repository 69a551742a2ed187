//! A collection of strings.

use std::sync::Arc;

use pstring_core::{Setup, Side};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use termdist_analysis::{NamedStrings, StringFormat, StringLoader};

use super::symbols::Symbols;
use crate::call::Call;
use crate::collection::{Forms, Opened, Prepared};
use crate::data::{Data, Given, for_each};
use crate::errors::invalid;
use crate::rows::Form;

/// The keywords that find the strings in a file or a frame.
pub fn loader(call: &mut Call) -> PyResult<StringLoader> {
    let (format, column) = (call.word("format", &StringFormat::NAMED)?, call.get("column")?);
    Ok(StringLoader { format, column, id: call.get("id")?, ..StringLoader::default() })
}

/// Adds the strings of the argument `name`. Returns the forms of their ids and labels.
pub fn read<'py>(
    (name, given, side): (&'static str, Given<'py>, Side),
    strings: &mut NamedStrings,
    loader: &StringLoader,
    symbols: &mut Symbols<'py>,
    call: &Call,
) -> PyResult<[Form; 2]> {
    let (mut read, loader) = (std::mem::take(strings), loader.clone());
    let mut forms = [Form::Text; 2];
    *strings = match given {
        Given::Members(members) => {
            let has_fields = [loader.column, loader.id, loader.label].iter().any(Option::is_some);
            if has_fields && !read.names.has_queries() {
                return Err(invalid("`column`, `id` and `label` are for a frame or a file"));
            }
            for_each(name, &members, |it| symbols.string(it, side).map(|it| read.push(it)))?;
            read
        }
        Given::Path(path) => symbols.read(call, move |setup, input| {
            Ok(loader.read(&path, side, &mut read, setup, input).map(|()| read)?)
        })?,
        frame => {
            let frame = Data::of(name, frame, &[])?;
            forms = [&loader.id, &loader.label].map(|field| frame.form(field));
            symbols.read(call, move |setup, input| {
                let table = frame.into_table(input)?;
                Ok(loader.read_table(table, side, &mut read, setup, input).map(|()| read)?)
            })?
        }
    };
    Ok(forms)
}

/// Strings as symbols, still without queries.
pub struct Strings {
    strings: NamedStrings,
    setup: Setup,
    objects: Py<PyDict>,
    loader: StringLoader,
    forms: Forms,
    is_exhaustive: bool,
}

impl Strings {
    pub fn new<'py>(given: &Bound<'py, PyAny>, call: &mut Call<'py>) -> PyResult<Self> {
        let (mut symbols, is_exhaustive) = (Symbols::new(call)?, call.flag("exhaustive")?);
        let (label, label_options) = (call.get("label")?, call.label_options()?);
        let loader = StringLoader { label, label_options, ..loader(call)? };
        call.finish()?;
        let mut strings = NamedStrings::default();
        let given = ("strings", Given::new("strings", given)?, Side::Right);
        let [id, label] = read(given, &mut strings, &loader, &mut symbols, call)?;
        let (setup, objects) = (symbols.setup, symbols.objects.unbind());
        let forms = Forms { id, label, ..Forms::default() };
        Ok(Self { strings, setup, objects, loader, forms, is_exhaustive })
    }

    pub fn len(&self) -> usize {
        self.strings.strings.len()
    }

    /// The strings, which may have been prepared, and after them any queries.
    pub fn open<'py>(
        given: &Bound<'py, PyAny>,
        queries: Option<&Bound<'py, PyAny>>,
        call: &mut Call<'py>,
    ) -> PyResult<Opened> {
        // The two sides of a Dask tile are parts of one collection.
        let is_tile = call.flag("_tile")?;
        let Self { mut strings, setup, objects, loader, mut forms, is_exhaustive } =
            match given.cast::<Prepared>() {
                Ok(prepared) => prepared.get().strings()?.copy(call.py)?,
                Err(_) => Self::new(given, call)?,
            };
        let mut symbols = Symbols { setup, objects: objects.into_bound(call.py) };
        if let Some(queries) = queries {
            strings.begin_queries();
            let given = ("query", Given::new("query", queries)?, Side::Left);
            [forms.query_id, _] = read(given, &mut strings, &loader, &mut symbols, call)?;
        }
        let setup = symbols.setup;
        call.run(move |input, _| {
            let mut collection = loader.finish(strings, setup, input)?;
            let space = collection.space.with_exhaustive(is_exhaustive);
            collection.space = if is_tile { space.with_peers_as_queries() } else { space };
            Ok(Opened { items: Arc::new(collection), forms })
        })
    }

    fn copy(&self, py: Python) -> PyResult<Self> {
        Ok(Self {
            strings: self.strings.clone(),
            setup: self.setup.clone(),
            objects: self.objects.bind(py).copy()?.unbind(),
            loader: self.loader.clone(),
            ..*self
        })
    }
}
