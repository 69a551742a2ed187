//! `termdist.align`.

use std::path::PathBuf;

use anyhow::Result;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use termdist_bitext::{
    Dictionary, Layout, Method, Options, Pair, ReadOptions, Text, align_texts_watched,
    split_sentences,
};
use termdist_io::Input;

use crate::call::Call;
use crate::data::{Given, for_each, path};
use crate::errors::{invalid, within};
use crate::rows::{Row, Rows, row, rows};

/// A text or a dictionary, or where to read it.
enum Source<T> {
    Path(PathBuf),
    Given(T),
}

/// What a `termdist.Pair` has beside its row: the bounds of each side's sentences, and all words.
type Details = ((usize, usize), (usize, usize), Vec<(String, String, f32)>);

#[pyfunction]
pub fn align<'py>(
    source: &Bound<PyAny>,
    target: &Bound<PyAny>,
    options: &Bound<'py, PyDict>,
) -> PyResult<(Rows<'py>, Vec<Details>)> {
    let (py, call) = (options.py(), &mut Call::new(options)?);
    let (output, explain) = (call.output("save_lexicon")?, call.flag("explain")?);
    let reading = ReadOptions::default()
        .with_layout(call.word("format", &Layout::NAMED)?)
        .with_split(call.flag("split")?);
    let mut options = Options {
        method: method(call)?,
        min_score: call.get("min_score")?,
        match_words: explain || output.is_some(),
        ..Options::default()
    };
    let dictionaries = call.get::<Vec<Bound<PyAny>>>("dict")?.unwrap_or_default();
    let dictionaries =
        dictionaries.iter().map(|it| dictionary(it).map_err(|it| within("dict", it, py)));
    let dictionaries = dictionaries.collect::<PyResult<Vec<_>>>()?;
    let texts = [text("source", source, reading.split)?, text("target", target, reading.split)?];
    let is_folder = texts.iter().any(|it| matches!(it, Source::Path(path) if path.is_dir()));

    let (found, texts) = call.run(move |input, progress| {
        for dictionary in dictionaries {
            options.dictionaries.push(dictionary.read(|path| Dictionary::read(path, input))?);
        }
        let texts = read_both(texts, options.method, &reading, input)?;
        let found = align_texts_watched(&texts[0], &texts[1], &options, progress)?;
        found.notes.iter().for_each(|note| input.note(note));
        Ok((found, texts))
    })?;
    call.save(output, || found.lexicon().to_string())?;
    let details = |pair: &Pair| {
        let [sources, targets] = pair.sides().map(|side| (side.start, side.end));
        let words = pair.words.iter().filter(|_| explain).cloned();
        (sources, targets, words.map(|it| (it.source, it.target, it.probability)).collect())
    };
    let table = rows(py, &found.pairs, |pair| pair_row(py, pair, &texts, explain, is_folder))?;
    Ok((table, found.pairs.iter().map(details).collect()))
}

impl<T> Source<T> {
    fn read(self, read: impl FnOnce(PathBuf) -> termdist_io::Result<T>) -> Result<T> {
        Ok(match self {
            Self::Path(path) => read(path)?,
            Self::Given(given) => given,
        })
    }
}

fn read_both(
    texts: [Source<Text>; 2],
    method: Method,
    reading: &ReadOptions,
    input: &Input,
) -> Result<[Text; 2]> {
    if let ([Source::Path(source), Source::Path(target)], Method::Paired) = (&texts, method) {
        return Ok(Text::read_in_step([source, target], reading, input)?);
    }
    let [source, target] = texts.map(|text| text.read(|path| Text::read(path, reading, input)));
    Ok([source?, target?])
}

fn method(call: &mut Call) -> PyResult<Method> {
    let named = call.word("method", &[("learned", Method::Learned), ("paper", Method::PAPER)])?;
    named.unwrap_or_default().with_settings(call.get("pi")?, call.flag("paired")?).map_err(invalid)
}

/// A path, or pairs of words.
fn dictionary(given: &Bound<PyAny>) -> PyResult<Source<Dictionary>> {
    if let Ok(path) = given.extract() {
        return Ok(Source::Path(path));
    }
    let entry = |entry: PyResult<Bound<PyAny>>| entry?.extract::<[String; 2]>();
    let entries = given.try_iter()?.map(|it| entry(it).map(<(String, String)>::from));
    entries.collect::<PyResult<_>>().map(Source::Given)
}

fn text(name: &str, given: &Bound<PyAny>, split: bool) -> PyResult<Source<Text>> {
    if split && path(given)?.is_none() {
        let running: String = given.extract().map_err(|error| within(name, error, given.py()))?;
        return Ok(Source::Given(Text::from_lines(split_sentences(&running))));
    }
    match Given::new(name, given)? {
        Given::Path(path) => Ok(Source::Path(path)),
        Given::Frame(_) => {
            Err(PyTypeError::new_err(format!("{name}: give one column, not a frame")))
        }
        Given::Members(members) => {
            let mut sentences = Vec::<String>::new();
            for_each(name, &members, |sentence| sentence.extract().map(|it| sentences.push(it)))?;
            Ok(Source::Given(Text::new(sentences)))
        }
    }
}

fn pair_row<'py>(
    py: Python<'py>,
    pair: &Pair,
    [source, target]: &[Text; 2],
    explain: bool,
    is_folder: bool,
) -> PyResult<Row<'py>> {
    let row = row!(py, {
        source_line: source.line(pair.source),
        target_line: target.line(pair.target),
        score: pair.score,
        source: source.passage(pair.sources()),
        target: target.passage(pair.targets()),
    });
    let sides = [("source_id", source), ("target_id", target)].into_iter().zip(pair.sides());
    for ((name, text), sentences) in sides.filter(|((_, text), _)| text.has_ids()) {
        row.set_item(name, Vec::from_iter(sentences.filter_map(|it| text.id(it))).join(" "))?;
    }
    row!(py, { copy: pair.copy } in &row);
    if explain {
        let words = rows(py, pair.words.iter().filter(|word| word.is_telling()), |word| {
            Ok(row!(py, { source: &word.source, target: &word.target }))
        })?;
        row!(py, { words } in &row);
    }
    row!(py, {
        source_last_line: source.line(pair.source_last),
        target_last_line: target.line(pair.target_last),
    } in &row);
    if is_folder {
        let file = |text: &Text, first| text.documents()[text.document_of(first)].name.clone();
        row!(py, { source_file: file(source, pair.source), target_file: file(target, pair.target) } in &row);
    }
    Ok(row)
}
