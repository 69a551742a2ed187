//! `termdist.align`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use termdist_bitext::{Dictionary, Method, Options, Pair, Text, split_sentences};

use crate::invalid;
use crate::keywords::{Keywords, within};
use crate::value::for_each_member;
use crate::workers::Workers;

type Words = Vec<(String, String, f32)>;
type Row = (usize, usize, f64, String, String, bool, Words);

/// The pairs, whether the texts share too little, and the lexicon if `lexicon` asks for it.
#[pyfunction]
pub fn align(
    source: &Bound<PyAny>,
    target: &Bound<PyAny>,
    dictionaries: Vec<Bound<PyAny>>,
    lexicon: bool,
    options: &Bound<PyDict>,
) -> PyResult<(Vec<Row>, bool, Option<String>)> {
    let (py, mut keywords) = (source.py(), Keywords::new(options)?);
    let (workers, split) = (Workers::take(&mut keywords)?, keywords.flag("split")?);
    let explain = keywords.flag("explain")?;
    let dictionaries = dictionaries.iter().map(dictionary).collect::<PyResult<_>>();
    let options = Options {
        method: method(&mut keywords)?,
        dictionaries: dictionaries.map_err(|error| within("dict", error, py))?,
        min_score: keywords.get("min_score")?,
        match_words: explain || lexicon,
    };
    keywords.finish()?;
    let (source, target) =
        (sentences("source", source, split)?, sentences("target", target, split)?);
    let found = workers.run(py, |keep_going| {
        termdist_bitext::align(&source, &target, &options, &|_, _| keep_going()).map_err(invalid)
    })?;
    let lexicon = lexicon.then(|| found.lexicon().to_string());
    let (source, target) = (Text::new(source), Text::new(target));
    let row = |pair: Pair| {
        let passages = (source.passage(pair.sources()), target.passage(pair.targets()));
        let words = pair.words.into_iter().filter(|_| explain);
        let words = words.map(|word| (word.source, word.target, word.probability)).collect();
        (pair.source, pair.target, pair.score, passages.0, passages.1, pair.copy, words)
    };
    Ok((found.pairs.into_iter().map(row).collect(), found.shares_little, lexicon))
}

fn method(keywords: &mut Keywords) -> PyResult<Method> {
    let named =
        keywords.word("method", &[("learned", Method::Learned), ("paper", Method::PAPER)])?;
    match (named.unwrap_or_default(), keywords.get("pi")?, keywords.flag("paired")?) {
        (Method::Learned, None, true) => Ok(Method::Paired),
        (Method::Paper { .. }, Some(pi), false) => Ok(Method::Paper { pi }),
        (method, None, false) => Ok(method),
        _ => Err(invalid("pi goes with method=\"paper\", and paired with the learned method")),
    }
}

/// A dictionary file's text, or pairs of words.
fn dictionary(given: &Bound<PyAny>) -> PyResult<Dictionary> {
    match given.cast::<PyString>() {
        Ok(text) => Dictionary::parse(text.to_str()?).map_err(invalid),
        Err(_) => {
            let entry = |entry: PyResult<Bound<PyAny>>| entry?.extract::<[String; 2]>();
            given.try_iter()?.map(|it| entry(it).map(<(String, String)>::from)).collect()
        }
    }
}

fn sentences(name: &str, text: &Bound<PyAny>, split: bool) -> PyResult<Vec<String>> {
    if split {
        let running: String = text.extract().map_err(|error| within(name, error, text.py()))?;
        return Ok(split_sentences(&running).into_iter().map(|(_, sentence)| sentence).collect());
    }
    let mut sentences = Vec::new();
    for_each_member(name, text, |sentence, _| sentence.extract().map(|it| sentences.push(it)))?;
    Ok(sentences)
}
