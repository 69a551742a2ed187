//! What a user should know about a result.

use std::fmt;

/// A remark on an [`Alignment`](crate::Alignment). It prints as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// No entry of the dictionary with this name occurs in the texts.
    DictionaryUnused(String),
    /// The dictionary with this name was the wrong way round.
    DictionaryReversed(String),
    /// Too few pairs were found to learn from, and there is no dictionary.
    NeedsDictionary,
    /// Too few pairs were found to learn from, in spite of a dictionary.
    FewTranslations,
    /// The pairs that were found rest on word matches that only they support, so none is given.
    ChanceMatches,
    /// The document with this name has no sentence in any pair.
    DocumentUnpaired(String),
    /// Few of the lines that were given as pairs are translations.
    OutOfStep,
    /// No pair reaches the least score.
    NoPairs,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Note::DictionaryUnused(name) => {
                write!(f, "no entry of {name} occurs in the texts; is it for these languages?")
            }
            Note::DictionaryReversed(name) => write!(
                f,
                "{name} goes from the target's language to the source's, so it was reversed"
            ),
            Note::NeedsDictionary => f.write_str(
                "the texts share too little to learn from; if they do hold translations, give a \
                 dictionary",
            ),
            Note::FewTranslations => f.write_str(
                "few translations were found; if there are more, a larger dictionary may find them",
            ),
            Note::ChanceMatches => f.write_str(
                "no pairs, since the best ones agree no better than chance; if the texts do hold \
                 translations, give a dictionary",
            ),
            Note::DocumentUnpaired(name) => write!(f, "no translation of {name} was found"),
            Note::OutOfStep => f.write_str(
                "few lines translate each other; if they may be out of step, do not take them as \
                 paired",
            ),
            Note::NoPairs => {
                f.write_str("no pair was found; a dictionary or a lower least score may find some")
            }
        }
    }
}
