//! From lines to pairs of lines: the part that all methods share.

use std::collections::BTreeMap;
use std::ops::Range;

use hashbrown::{HashMap, HashSet};

use crate::corpus::{Corpus, pair_lines, wording};
use crate::dictionary::{Entry, orient};
use crate::pair::{Found, Pair};
use crate::{
    Coverage, Dictionary, Error, Method, Note, Options, Progress, Text, learned, paper, unwatched,
};

/// What [`align()`] finds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Alignment {
    /// The pairs, by source. No sentence is in two of them. Copies are among them unless
    /// [`Options::min_score`] is above 0.
    pub pairs: Vec<Pair>,
    /// The source's sentences that are in no pair, and the target's. Blank ones are left out.
    pub unpaired: [Vec<usize>; 2],
    /// What the user should know.
    pub notes: Vec<Note>,
    /// The least score that was kept.
    pub threshold: f64,
    /// How each of [`Options::dictionaries`] fits the texts.
    pub coverage: Vec<Coverage>,
    /// Whether too few pairs were found to learn from. The texts then hold few translations, or
    /// share too few names, numbers and spellings to start without a dictionary.
    pub shares_little: bool,
}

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
    align(source.sentences(), target.sentences(), options, progress)
}

/// [`align_sentences`], which reports its progress and can be cancelled.
pub fn align(
    source: &[impl AsRef<str>],
    target: &[impl AsRef<str>],
    options: &Options,
    progress: Progress,
) -> Result<Alignment, Error> {
    if let Some(score) = options.min_score.filter(|score| !(0.0..=1.0).contains(score)) {
        return Err(Error::MinScore(score));
    }
    let source: Vec<&str> = source.iter().map(AsRef::as_ref).collect();
    let target: Vec<&str> = target.iter().map(AsRef::as_ref).collect();
    let texts = [&*source, &*target];
    let (entries, coverage) = orient(&options.dictionaries, texts);
    let (found, shares_little) = match options.method {
        Method::Paired => score_lines(texts, &entries, options, progress)?,
        _ => match_lines(texts, &entries, options, progress)?,
    };
    let threshold = options.min_score.unwrap_or(rounded(found.threshold));
    let mut pairs = found.pairs;
    pairs.iter_mut().for_each(|pair| pair.score = rounded(pair.score));
    pairs.retain(|pair| pair.score >= threshold || pair.copy && options.min_score.is_none());
    let unpaired =
        [0, 1].map(|side| unpaired(texts[side], pairs.iter().map(|it| it.sides()[side].clone())));
    let mut alignment =
        Alignment { pairs, unpaired, notes: Vec::new(), threshold, coverage, shares_little };
    alignment.notes = alignment.notes(options);
    Ok(alignment)
}

fn unpaired(sentences: &[&str], paired: impl Iterator<Item = Range<usize>>) -> Vec<usize> {
    let mut is_left: Vec<bool> = sentences.iter().map(|it| !it.trim().is_empty()).collect();
    paired.for_each(|range| is_left[range].fill(false));
    (0..sentences.len()).filter(|sentence| is_left[*sentence]).collect()
}

/// Scores are cut off as they are printed, so a score equal to the threshold is kept.
fn rounded(score: f64) -> f64 {
    (score * 1e4).round() / 1e4
}

fn match_lines(
    texts: [&[&str]; 2],
    entries: &[Entry<&str>],
    options: &Options,
    progress: Progress,
) -> Result<(Found, bool), Error> {
    let corpus = Corpus::new(texts);
    let sentences = corpus.sentences();
    let fewest = sentences[0].len().min(sentences[1].len());
    let mut found = match options.method {
        _ if fewest == 0 => Found::default(),
        Method::Paper { pi } => {
            paper::align(sentences, entries, pi, options.match_words, progress)?
        }
        _ => learned::align(sentences, entries, options.match_words, progress)?,
    };
    let shares_little = found.shares_little(fewest);
    let lines_of =
        |pair: &Pair| [&*corpus.sides[0].lines[pair.source], &*corpus.sides[1].lines[pair.target]];
    let mut copies: Vec<_> =
        corpus.copies.iter().map(|[source, target]| [&**source, &**target]).collect();
    // A sentence with a copy goes with its translation if it has one, and else with the copy.
    let copied = Taken::by(copies.iter().copied());
    found.pairs.retain(|pair| pair.score >= found.threshold || !copied.holds_any(lines_of(pair)));
    let translated = Taken::by(found.pairs.iter().map(lines_of));
    copies.retain(|lines| !translated.holds_any(*lines));
    let matches: Vec<_> = found.pairs.iter().map(lines_of).chain(copies).collect();
    let lines = pair_lines(&matches, texts.map(<[_]>::len));
    let pair = |(source, target, number): (usize, usize, usize)| match found.pairs.get(number) {
        Some(pair) => Pair { words: pair.words.clone(), ..Pair::new([source, target], pair.score) },
        None => Pair::untranslated(source, target, true),
    };
    Ok((Found { pairs: lines.into_iter().map(pair).collect(), ..found }, shares_little))
}

/// Sentences that are in some pair, each as its side and its first line.
struct Taken(HashSet<(usize, usize)>);

impl Taken {
    fn by<'a>(pairs: impl Iterator<Item = [&'a [usize]; 2]>) -> Self {
        Taken(pairs.flat_map(|[source, target]| [(0, source[0]), (1, target[0])]).collect())
    }

    fn holds_any(&self, [source, target]: [&[usize]; 2]) -> bool {
        self.0.contains(&(0, source[0])) || self.0.contains(&(1, target[0]))
    }
}

fn score_lines(
    [source, target]: [&[&str]; 2],
    entries: &[Entry<&str>],
    options: &Options,
    progress: Progress,
) -> Result<(Found, bool), Error> {
    if source.len() != target.len() {
        return Err(Error::UnequalLengths(source.len(), target.len()));
    }
    let (mut numbers, mut distinct) = (HashMap::new(), [Vec::new(), Vec::new()]);
    let mut lines = Vec::new();
    for (line, (source, target)) in source.iter().zip(target).enumerate() {
        match (wording(source), wording(target)) {
            (None, None) => {}
            (Some(a), Some(b)) if a != b => {
                let number = *numbers.entry([a, b]).or_insert_with(|| {
                    distinct[0].push(*source);
                    distinct[1].push(*target);
                    distinct[0].len() - 1
                });
                lines.push((Pair::untranslated(line, line, false), Some(number)));
            }
            (a, b) => lines.push((Pair::untranslated(line, line, a == b), None)),
        }
    }
    drop(numbers);
    let found =
        learned::score([&distinct[0], &distinct[1]], entries, options.match_words, progress)?;
    let shares_little = found.shares_little(distinct[0].len());
    let scored = |(line, number): (Pair, Option<usize>)| match number {
        Some(number) => {
            let Pair { score, words, .. } = found.pairs[number].clone();
            Pair { score, words, ..line }
        }
        None => line,
    };
    Ok((Found { pairs: lines.into_iter().map(scored).collect(), ..found }, shares_little))
}

impl Found {
    fn shares_little(&self, sentences: usize) -> bool {
        let kept = self.pairs.iter().filter(|pair| pair.score >= self.threshold).count();
        kept < sentences.div_ceil(10).min(100)
    }
}

impl Pair {
    fn untranslated(source: usize, target: usize, copy: bool) -> Self {
        Pair { copy, ..Pair::new([source, target], 0.0) }
    }
}

impl Alignment {
    fn notes(&self, options: &Options) -> Vec<Note> {
        let mut notes = Vec::new();
        for (dictionary, coverage) in options.dictionaries.iter().zip(&self.coverage) {
            if coverage.entries_seen == 0 {
                notes.push(Note::DictionaryUnused(dictionary.name().into()));
            } else if coverage.reversed {
                notes.push(Note::DictionaryReversed(dictionary.name().into()));
            }
        }
        notes.extend(match (self.shares_little, options.method) {
            (true, Method::Paired) => Some(Note::OutOfStep),
            (true, _) if options.dictionaries.is_empty() => Some(Note::NeedsDictionary),
            (true, _) => Some(Note::FewTranslations),
            (false, _) => self.pairs.is_empty().then_some(Note::NoPairs),
        });
        notes
    }

    /// The word matches of all pairs, most frequent first, as a dictionary for other texts. It is
    /// empty unless [`Options::match_words`] was set.
    pub fn lexicon(&self) -> Dictionary {
        // A repeated pair is no new evidence.
        let mut seen = HashSet::new();
        let fresh = self.pairs.iter().filter(|pair| {
            seen.insert((
                pair.score.to_bits(),
                pair.words.iter().map(|word| &word.source).collect::<Vec<_>>(),
            ))
        });
        let mut counts: BTreeMap<(&str, &str), f32> = BTreeMap::new();
        for word in fresh.flat_map(|pair| &pair.words) {
            *counts.entry((&word.source, &word.target)).or_default() += word.probability;
        }
        let entry = |((source, target), weight): ((&str, &str), f32)| Entry {
            source: source.into(),
            target: target.into(),
            weight,
        };
        let mut entries: Vec<Entry> = counts.into_iter().map(entry).collect();
        entries.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        Dictionary::from_entries(entries)
    }
}
