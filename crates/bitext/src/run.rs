//! The calls that align two texts, and the steps that all methods share.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use hashbrown::HashMap;
use termdist_io::numeral::to_decimals;

use crate::corpus::{Corpus, wording};
use crate::dictionary::{Entry, orient};
use crate::pair::{Found, Pair};
use crate::pairing::Pairing;
use crate::{Alignment, Error, Method, Note, Options, Progress, Text, learned, paper, unwatched};

/// Finds the sentences of `source` and `target` that translate each other, in any order.
///
/// Sentences without a word are never paired, so a file's lines can be passed as they are.
///
/// ```
/// use termdist_bitext::{Options, align_sentences};
///
/// let english = ["Dinner is ready.", "Marco Polo left Venice in 1271."];
/// let italian = ["Marco Polo lasciò Venezia nel 1271.", "Piove."];
/// let alignment = align_sentences(&english, &italian, &Options::default())?;
/// let pairs: Vec<_> = alignment.pairs.iter().map(|pair| (pair.source, pair.target)).collect();
/// assert_eq!(pairs, [(1, 0)]);
/// # Ok::<(), termdist_bitext::Error>(())
/// ```
pub fn align_sentences(
    source: &[impl AsRef<str>],
    target: &[impl AsRef<str>],
    options: &Options,
) -> Result<Alignment, Error> {
    align(source, target, options, &unwatched)
}

/// [`align_sentences`] for texts of one or more documents.
pub fn align_texts(source: &Text, target: &Text, options: &Options) -> Result<Alignment, Error> {
    align_texts_watched(source, target, options, &unwatched)
}

/// [`align_texts`], which reports its progress and can be cancelled.
pub fn align_texts_watched(
    source: &Text,
    target: &Text,
    options: &Options,
    progress: Progress,
) -> Result<Alignment, Error> {
    let texts = [source, target];
    let documents = texts
        .map(|text| text.documents().iter().map(|it| it.sentences.clone()).collect::<Vec<_>>());
    let sentences = texts.map(|text| as_strs(text.sentences()));
    let mut alignment = run(
        sentences.each_ref().map(Vec::as_slice),
        documents.each_ref().map(Vec::as_slice),
        options,
        progress,
    )?;
    for (side, text) in texts.into_iter().enumerate().filter(|_| !alignment.pairs.is_empty()) {
        let mut is_paired = vec![false; text.documents().len()];
        for pair in &alignment.pairs {
            is_paired[text.document_of(pair.sides()[side].start)] = true;
        }
        let left = text.documents().iter().zip(is_paired).filter(|(_, is_paired)| !is_paired);
        alignment.notes.extend(left.map(|(it, _)| Note::DocumentUnpaired(it.name.clone())));
    }
    Ok(alignment)
}

/// [`align_sentences`], which reports its progress and can be cancelled.
pub fn align(
    source: &[impl AsRef<str>],
    target: &[impl AsRef<str>],
    options: &Options,
    progress: Progress,
) -> Result<Alignment, Error> {
    let documents = [0..source.len(), 0..target.len()];
    let documents = documents.each_ref().map(std::slice::from_ref);
    run([&as_strs(source), &as_strs(target)], documents, options, progress)
}

fn as_strs(sentences: &[impl AsRef<str>]) -> Vec<&str> {
    sentences.iter().map(AsRef::as_ref).collect()
}

fn run(
    texts: [&[&str]; 2],
    documents: [&[Range<usize>]; 2],
    options: &Options,
    progress: Progress,
) -> Result<Alignment, Error> {
    if let Some(score) = options.min_score.filter(|score| !(0.0..=1.0).contains(score)) {
        return Err(Error::MinScore(score));
    }
    // A step that cannot tell how far it is reports a total of 0, and the last report stands.
    let last = Mutex::new((0, 1));
    let progress: Progress = &|done, total| {
        let mut last = last.lock().unwrap_or_else(PoisonError::into_inner);
        *last = if total == 0 { *last } else { (done, total) };
        progress(last.0, last.1)
    };
    let (entries, coverage) = orient(&options.dictionaries, texts);
    let found = match options.method {
        Method::Paired => score_lines(texts, &entries, options, progress)?,
        _ => match_lines(&Corpus::new(texts, documents), &entries, options, progress)?,
    };
    let Found { mut pairs, doubtful, threshold, in_order, by_chance } = found;
    let filled = texts.map(|text| text.iter().filter(|it| !it.trim().is_empty()).count());
    let translations = pairs.iter().filter(|pair| !pair.copy).count();
    let shares_little = translations < filled[0].min(filled[1]).div_ceil(10).min(100);

    pairs.extend(doubtful.into_iter().filter(|_| options.min_score.is_some()));
    pairs.iter_mut().for_each(|pair| pair.score = rounded(pair.score));
    pairs.retain(|pair| options.min_score.is_none_or(|least| pair.score >= least));
    pairs.sort_unstable_by_key(|pair| pair.source);

    let mut notes = Vec::new();
    for (dictionary, coverage) in options.dictionaries.iter().zip(&coverage) {
        if coverage.entries_seen == 0 {
            notes.push(Note::DictionaryUnused(dictionary.name().into()));
        } else if coverage.reversed {
            notes.push(Note::DictionaryReversed(dictionary.name().into()));
        }
    }
    notes.extend(match (shares_little, options.method) {
        (true, Method::Paired) => Some(Note::OutOfStep),
        _ if by_chance => Some(Note::ChanceMatches),
        (true, _) if options.dictionaries.is_empty() => Some(Note::NeedsDictionary),
        (true, _) => Some(Note::FewTranslations),
        (false, _) => pairs.is_empty().then_some(Note::NoPairs),
    });
    let unpaired = [0, 1].map(|side| unpaired(texts[side], &pairs, side));
    let threshold = options.min_score.unwrap_or(rounded(threshold));
    Ok(Alignment { pairs, unpaired, in_order, notes, threshold, coverage, shares_little })
}

fn unpaired(sentences: &[&str], pairs: &[Pair], side: usize) -> Vec<usize> {
    let mut is_left: Vec<bool> = sentences.iter().map(|it| !it.trim().is_empty()).collect();
    pairs.iter().for_each(|pair| is_left[pair.sides()[side].clone()].fill(false));
    (0..sentences.len()).filter(|sentence| is_left[*sentence]).collect()
}

/// Scores are cut off as they are printed, so a score equal to the threshold is kept.
fn rounded(score: f64) -> f64 {
    to_decimals(score, 4)
}

fn match_lines(
    corpus: &Corpus,
    entries: &[Entry<&str>],
    options: &Options,
    progress: Progress,
) -> Result<Found, Error> {
    let mut pairing = Pairing::new(corpus);
    let open = pairing.open();
    let open = [0, 1].map(|side| open.sentences(side).collect::<Vec<_>>());
    if open.iter().any(Vec::is_empty) {
        return Ok(pairing.finish(&[], 0.0));
    }
    let Method::Paper { pi } = options.method else {
        return learned::align(corpus, entries, options.match_words, progress);
    };
    let sentences: [Vec<&str>; 2] =
        [0, 1].map(|side| open[side].iter().map(|it| corpus.sides[side].sentences[*it]).collect());
    let Found { pairs, threshold, .. } =
        paper::align([&sentences[0], &sentences[1]], entries, pi, options.match_words, progress)?;
    let original = |Pair { source, target, score, words, .. }| Pair {
        words,
        ..Pair::new([open[0][source], open[1][target]], score)
    };
    let (kept, doubtful): (Vec<_>, Vec<_>) =
        pairs.into_iter().map(original).partition(|it| rounded(it.score) >= rounded(threshold));
    pairing.spread(&kept);
    Ok(pairing.finish(&doubtful, threshold))
}

/// Scores each distinct pair of lines once.
fn score_lines(
    [source, target]: [&[&str]; 2],
    entries: &[Entry<&str>],
    options: &Options,
    progress: Progress,
) -> Result<Found, Error> {
    if source.len() != target.len() {
        return Err(Error::UnequalLengths(source.len(), target.len()));
    }
    let (mut numbers, mut distinct) = (HashMap::new(), [Vec::new(), Vec::new()]);
    let mut lines = Vec::new();
    for (line, (source, target)) in source.iter().zip(target).enumerate() {
        let blank = Pair::new([line; 2], 0.0);
        match (wording(source), wording(target)) {
            (None, None) => {}
            (Some(a), Some(b)) if a != b => {
                let number = *numbers.entry([a, b]).or_insert_with(|| {
                    distinct[0].push(*source);
                    distinct[1].push(*target);
                    distinct[0].len() - 1
                });
                lines.push((blank, Some(number)));
            }
            (a, b) => lines.push((Pair { copy: a == b, ..blank }, None)),
        }
    }
    drop(numbers);
    let scored =
        learned::score([&distinct[0], &distinct[1]], entries, options.match_words, progress)?;
    let score = |(line, number): (Pair, Option<usize>)| match number.map(|it| &scored[it]) {
        Some(found) => Pair { score: found.score, words: found.words.clone(), ..line },
        None => line,
    };
    let threshold = learned::THRESHOLD;
    let (pairs, doubtful) =
        lines.into_iter().map(score).partition(|it| it.copy || rounded(it.score) >= threshold);
    Ok(Found { pairs, doubtful, threshold, in_order: true, by_chance: false })
}
