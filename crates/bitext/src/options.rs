use crate::{Dictionary, Error};

/// How sentences are paired and scored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// Learns word matches from the texts. A score is the probability of a translation.
    #[default]
    Learned,
    /// Takes sentence `i` of one text with sentence `i` of the other, and scores those pairs as
    /// [`Method::Learned`] does, to filter a corpus that is already aligned.
    Paired,
    /// Equation 7 of the paper. A score is the Jaccard similarity under the schema.
    Paper {
        /// The most words in a block of the schema; at 0 only the dictionaries match.
        pi: usize,
    },
}

impl Method {
    /// The paper's method in the setting that the paper finds best.
    pub const PAPER: Method = Method::Paper { pi: 2 };

    /// The method with the settings that a user gave beside its name.
    pub fn with_settings(self, pi: Option<usize>, paired: bool) -> Result<Self, Error> {
        match (self, pi, paired) {
            (Method::Paper { .. }, _, true) => {
                Err(Error::Settings("--paired needs probabilities, so drop --method paper"))
            }
            (Method::Paper { .. }, Some(pi), _) => Ok(Method::Paper { pi }),
            (_, Some(_), _) => Err(Error::Settings("--pi belongs to --method paper")),
            (_, None, true) => Ok(Method::Paired),
            (_, None, false) => Ok(self),
        }
    }
}

/// The settings of [`align()`](crate::align). The defaults suit any two languages.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// How sentences are paired and scored.
    pub method: Method,
    /// Word pairs to start from. Each dictionary may be either way round.
    pub dictionaries: Vec<Dictionary>,
    /// Keeps the pairs that score at least this, in place of the automatic threshold.
    pub min_score: Option<f64>,
    /// Fills [`Pair::words`](crate::Pair::words), from which
    /// [`Alignment::lexicon`](crate::Alignment::lexicon) is made.
    pub match_words: bool,
}

impl Options {
    /// Sets [`Options::method`].
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        Options { method, ..self }
    }

    /// Sets [`Options::dictionaries`].
    #[must_use]
    pub fn with_dictionaries(self, dictionaries: impl IntoIterator<Item = Dictionary>) -> Self {
        Options { dictionaries: dictionaries.into_iter().collect(), ..self }
    }

    /// Sets [`Options::min_score`].
    #[must_use]
    pub fn with_min_score(self, min_score: f64) -> Self {
        Options { min_score: Some(min_score), ..self }
    }

    /// Sets [`Options::match_words`].
    #[must_use]
    pub fn with_match_words(self, match_words: bool) -> Self {
        Options { match_words, ..self }
    }
}
