//! Cuts running text into sentences: by Unicode's rules, but not after an abbreviation.
//!
//! Abbreviations are told by their shape, and are learned from the text as in Kiss and Strunk's
//! Punkt: they hardly occur without their full stop.

use hashbrown::HashMap;
use unicode_segmentation::UnicodeSegmentation;

use crate::tokens::bare_letters;

/// Titles that come before a name. They are too rare in a short text to be learned.
const TITLES: &[&str] = &[
    "capt", "col", "dott", "dra", "gen", "gov", "ing", "mlle", "mme", "prof", "rep", "rev", "sen",
    "sig", "sra", "srta", "ул",
];
/// German words before a day of the month, which is written with a full stop.
const BEFORE_DAYS: &[&str] = &["am", "vom", "zum", "den", "dem", "im"];
/// The most letters in an abbreviation.
const MAX_LETTERS: usize = 6;

/// Text that no sentence runs out of, with single spaces.
#[derive(Default)]
pub(crate) struct Paragraph {
    pub text: String,
    /// Where each piece starts in the text, and its line.
    pieces: Vec<(usize, usize)>,
}

impl Paragraph {
    pub fn push(&mut self, line: usize, piece: &str) {
        self.pieces.push((self.text.len(), line));
        for c in piece.chars() {
            if !c.is_whitespace() {
                self.text.push(c);
            } else if self.text.ends_with(|last: char| !last.is_whitespace()) {
                self.text.push(if c.is_ascii() { ' ' } else { c });
            }
        }
    }

    fn line_at(&self, offset: usize) -> usize {
        self.pieces[self.pieces.partition_point(|piece| piece.0 <= offset) - 1].1
    }
}

/// The sentences of running text, each with the line where it starts, counted from 1.
///
/// Sentences end by Unicode's rules (UAX 29), but not after an abbreviation, an initial or a day of
/// the month. An empty line ends a paragraph; other line ends are spaces.
///
/// ```
/// let sentences = termdist_bitext::split_sentences("Mr. Evans spoke\nfirst. We left.");
/// assert_eq!(sentences, [(1, "Mr. Evans spoke first.".into()), (2, "We left.".into())]);
/// ```
pub fn split_sentences(text: &str) -> Vec<(usize, String)> {
    split_paragraphs(&paragraphs((1..).zip(termdist_io::lines(text))))
}

/// Joins numbered lines, up to each empty one.
pub(crate) fn paragraphs(
    lines: impl IntoIterator<Item = (usize, impl AsRef<str>)>,
) -> Vec<Paragraph> {
    let (mut paragraphs, mut paragraph) = (Vec::new(), Paragraph::default());
    for (number, line) in lines {
        match line.as_ref().trim() {
            "" => paragraphs.push(std::mem::take(&mut paragraph)),
            line => [line, " "].into_iter().for_each(|piece| paragraph.push(number, piece)),
        }
    }
    paragraphs.push(paragraph);
    paragraphs
}

pub(crate) fn split_paragraphs(paragraphs: &[Paragraph]) -> Vec<(usize, String)> {
    let words = Words::new(paragraphs);
    let mut sentences = Vec::new();
    for paragraph in paragraphs {
        let (text, mut start) = (&paragraph.text, 0);
        for (offset, piece) in text.split_sentence_bound_indices() {
            let end = offset + piece.len();
            if end == text.len() || !words.goes_on(&text[start..end], &text[end..]) {
                sentences.push((paragraph.line_at(start), text[start..end].trim().to_owned()));
                start = end;
            }
        }
    }
    sentences.retain(|(_, sentence)| !sentence.is_empty());
    sentences
}

/// How a word is used in the text, as it is spelled.
#[derive(Clone, Copy, Default)]
struct Usage {
    bare: usize,
    stopped: usize,
    /// With a full stop, and then a small letter or a comma, so that the sentence goes on.
    inside: usize,
}

struct Words<'a>(HashMap<&'a str, Usage>);

impl<'a> Words<'a> {
    fn new(paragraphs: &'a [Paragraph]) -> Self {
        let mut usages: HashMap<_, Usage> = HashMap::new();
        for paragraph in paragraphs {
            let mut rest = &*paragraph.text;
            while let Some(start) = rest.find(char::is_alphabetic) {
                let word =
                    rest[start..].split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
                rest = &rest[start + word.len()..];
                let usage = usages.entry(word).or_default();
                match rest.strip_prefix('.') {
                    Some(after) => {
                        let next = after
                            .strip_prefix(' ')
                            .is_some_and(|it| it.starts_with(char::is_lowercase));
                        usage.inside += usize::from(next || after.starts_with(','));
                        usage.stopped += 1;
                    }
                    None => usage.bare += 1,
                }
            }
        }
        Words(usages)
    }

    fn usage(&self, word: &str) -> Usage {
        self.0.get(word).copied().unwrap_or_default()
    }

    /// Whether the full stop that ends `before` belongs to an abbreviation.
    fn goes_on(&self, before: &str, after: &str) -> bool {
        let Some(before) = before.trim_end().strip_suffix('.') else { return false };
        let word = last_word(before);
        let ahead = &before[..before.len() - word.len()];
        let (letters, small) = (word.chars().count(), word.to_lowercase());
        if word.parse::<u8>().is_ok() {
            // "1. Introduction", and "am 3. Oktober".
            return letters <= 2
                && (ahead.is_empty()
                    || BEFORE_DAYS.contains(&&*last_word(ahead.trim_end()).to_lowercase()));
        } else if !(1..=MAX_LETTERS).contains(&letters)
            || !word.chars().all(|c| c.is_lowercase() || c.is_uppercase())
            || ahead.ends_with(['\'', '’'])
        {
            return false;
        } else if TITLES.contains(&&*small) {
            return true;
        }
        let Usage { bare, stopped, inside } = self.usage(word);
        let is_rarely_bare = 4 * bare <= stopped;
        if after.starts_with(char::is_numeric) {
            // Few sentences start with a number.
            return is_rarely_bare || small == "no";
        }
        // After "etc." or "U.S.", a capital on a common word starts a sentence.
        let next = after.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        let is_common = next != next.to_lowercase()
            && self.usage(&next.to_lowercase()).bare > 2 * self.usage(next).bare;
        let is_initial = letters == 1 && (word != small || is_rarely_bare || ahead.ends_with('.'));
        let is_acronym = word.chars().skip(1).any(char::is_uppercase);
        let is_learned = inside > 0 || stopped >= 4 && letters <= 4;
        !is_common
            && (is_initial || is_rarely_bare && !is_acronym && (is_learned || lacks_vowels(&small)))
    }
}

fn last_word(text: &str) -> &str {
    text.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default()
}

/// As `bzw`, `Mr` and `гг` do.
fn lacks_vowels(word: &str) -> bool {
    bare_letters(word).all(|letter| "bcdfghjklmnpqrstvwxzбвгджзклмнпрстфхцчшщ".contains(letter))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_stays_whole(whole: &[&str]) {
        let found = split_sentences(&whole.join(" "));
        assert_eq!(found.iter().map(|(_, sentence)| sentence).collect::<Vec<_>>(), whole);
    }

    #[test]
    fn abbreviations_are_told_by_their_shape() {
        assert_stays_whole(&[
            "Dr. J. Watson has No. 7.",
            "He said no.",
            "Am 3. Mai kam er.",
            "We are 12.",
            "So?",
        ]);
        assert_stays_whole(&[
            "Take a tool, e.g. Git.",
            "It cost approx. 9 euros on Feb. 2 in St. Ives.",
            "It isn't.",
            "Ask the BBC.",
            "Go.",
        ]);
        assert_stays_whole(&[
            "Nimm z. B. Git bzw. Mercurial.",
            "Vgl. Tab. 2 und ca. 30 Seiten.",
            "Ende.",
        ]);
    }

    #[test]
    fn other_abbreviations_are_learned_from_the_text() {
        assert_stays_whole(&[
            "Es gibt Obst, inkl. der Birnen.",
            "Der Preis gilt inkl. Steuer.",
            "Gut.",
        ]);
        assert_stays_whole(&["We left the hall, the park etc. and the town etc.", "The men left."]);
    }

    #[test]
    fn paragraphs_and_full_width_stops_end_a_sentence() {
        let found = split_sentences("Title\r\n\r\n\r\n下雨了。我们回家！");
        assert_eq!(found, [(1, "Title".into()), (4, "下雨了。".into()), (4, "我们回家！".into())]);
    }
}
