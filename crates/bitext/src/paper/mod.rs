//! The paper's method: equation 7 on the lemmas of the sentences.
//!
//! [`align()`](crate::align) runs it under [`Method::Paper`](crate::Method::Paper). This module
//! shows its sentences and matches as [`pstring_core`] symbols, to try other metrics on them.

mod lemmas;
mod solve;

use pstring_core::{Alphabet, Matches, Rules, Symbol};

use self::lemmas::Lemmatizer;
pub use self::solve::Solution;
use crate::dictionary::{Entry, orient};
use crate::pair::Found;
use crate::tokens::{Kind, MAX_TOKENS, tokenize};
use crate::{Dictionary, Error, Pair, Progress, WordMatch};

/// Two texts as lemmas, with the matches that the dictionaries give.
///
/// ```
/// use termdist_bitext::{Dictionary, paper::Lemmatized};
///
/// let dictionary = Dictionary::parse("cat gatto")?;
/// let texts = Lemmatized::new(&["Two cats."], &["Due gatti."], &[dictionary]);
/// let lemmas = texts.sentences[1][0].iter().map(|symbol| texts.alphabet.symbol(*symbol));
/// assert!(lemmas.eq(["due", "gatto"]));
/// assert_eq!(texts.known.len(), 1);
/// # Ok::<(), termdist_bitext::DictionaryError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lemmatized {
    /// The lemmas of both languages.
    pub alphabet: Alphabet<String>,
    /// The source's sentences and the target's, each with its lemmas in order.
    pub sentences: [Vec<Vec<Symbol>>; 2],
    /// The dictionaries' single words that the texts hold. With no dictionary, equal words match.
    pub known: Vec<(Symbol, Symbol)>,
}

impl Lemmatized {
    /// Reads two texts.
    pub fn new(source: &[&str], target: &[&str], dictionaries: &[Dictionary]) -> Self {
        Self::from_entries([source, target], &orient(dictionaries, [source, target]).0)
    }

    fn from_entries(texts: [&[&str]; 2], entries: &[Entry<&str>]) -> Self {
        let single = |phrase| {
            let mut words = words(phrase);
            words.next().filter(|_| words.next().is_none())
        };
        let headwords: Vec<[String; 2]> = entries
            .iter()
            .filter_map(|entry| Some([single(entry.source)?, single(entry.target)?]))
            .collect();
        let mut alphabet = Alphabet::new();
        let sentences = [0, 1].map(|side| {
            let lemmatizer = Lemmatizer::new(headwords.iter().map(|pair| &*pair[side]));
            let lemmas = |sentence| words(sentence).map(|word| lemmatizer.lemma(&word).to_owned());
            texts[side].iter().map(|sentence| alphabet.encode(lemmas(sentence))).collect()
        });
        let mut known: Vec<(Symbol, Symbol)> = if entries.is_empty() {
            (0..alphabet.len() as Symbol).map(|symbol| (symbol, symbol)).collect()
        } else {
            headwords.iter().filter_map(|[a, b]| alphabet.get(a).zip(alphabet.get(b))).collect()
        };
        known.sort_unstable();
        known.dedup();
        Lemmatized { alphabet, sentences, known }
    }

    /// Blocks of up to `pi` lemmas a side, besides the known matches.
    pub fn rules(&self, pi: usize) -> Rules {
        self.known
            .iter()
            .fold(Rules::new(pi, pi), |rules, &(source, target)| rules.know(source, target))
    }

    fn word_matches(&self, [source, target]: [usize; 2], matches: &Matches) -> Vec<WordMatch> {
        let spell = |symbol: &Symbol| self.alphabet.symbol(*symbol).clone();
        let lemmas = &self.sentences[0][source];
        let distinct =
            lemmas.iter().enumerate().filter(|(at, lemma)| !lemmas[..*at].contains(lemma));
        let partners = distinct.flat_map(|(_, lemma)| {
            let present = matches
                .partners(*lemma)
                .iter()
                .filter(|partner| self.sentences[1][target].contains(partner));
            present.map(move |partner| WordMatch {
                source: spell(lemma),
                target: spell(partner),
                probability: 1.0,
            })
        });
        partners.collect()
    }
}

fn words(sentence: &str) -> impl Iterator<Item = String> {
    tokenize(sentence)
        .take(MAX_TOKENS)
        .filter(|token| token.kind != Kind::Mark)
        .map(|token| token.form.into_owned())
}

pub(crate) fn align(
    sentences: [&[&str]; 2],
    entries: &[Entry<&str>],
    pi: usize,
    match_words: bool,
    progress: Progress,
) -> Result<Found, Error> {
    let texts = Lemmatized::from_entries(sentences, entries);
    let Solution { pairs, threshold, matches } = texts.solve(pi, progress)?;
    let pair = |([source, target], score): ([usize; 2], f64)| {
        let words =
            if match_words { texts.word_matches([source, target], &matches) } else { Vec::new() };
        Pair { words, ..Pair::new([source, target], score) }
    };
    Ok(Found { pairs: pairs.into_iter().map(pair).collect(), threshold, ..Found::default() })
}
