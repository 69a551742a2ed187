//! What it counts for that two words or two values are alike without being the same.

use super::compare::{Found, Level};
use super::corpus::{Cell, Record, Span, Word};
use super::spelling::{Spelling, is_part, typo};

/// What remains of a code that differs by a character, which more often names another model.
const NEAR_CODE: f32 = 0.3;
/// The most information in one character of a code, and in one of a word.
const DIGIT: f32 = 2.3;
const LETTER: f32 = 1.2;

/// The share of each of two words that the other has, and their level, if they are alike at all.
pub(super) fn similar_words(records: [Record; 2], words: [&Word; 2]) -> Option<([f32; 2], Level)> {
    if words[0].key == words[1].key {
        return Some(([1.0; 2], Level::Near));
    }
    let (first, second) = (records[0].spelling(words[0].span), records[1].spelling(words[1].span));
    let is_plain = first.alphabet.is_letters() && second.alphabet.is_letters();
    let level = if is_plain { Level::Near } else { Level::Most };
    if is_part(first, second) || is_part(second, first) {
        let lengths = [first, second].map(|word| word.letters.len() as f32);
        let (shorter, longer) = (lengths[0].min(lengths[1]), lengths[0].max(lengths[1]));
        // An initial is found by chance too easily to count as found in full.
        let shares = lengths.map(|length| shorter / if shorter < 3.0 { longer } else { length });
        return Some((shares, level));
    }
    let share = typo(first, second)?;
    Some(([if is_plain { share } else { share * NEAR_CODE }; 2], level))
}

/// Short words are often a letter apart by chance, however rare each is.
pub(super) fn at_most_for_likeness(spans: [Span; 2]) -> f32 {
    let a_character =
        if spans.iter().any(|span| span.alphabet.has_digits()) { DIGIT } else { LETTER };
    a_character * spans[0].len().min(spans[1].len()) as f32
}

/// Its digits, with the marks that belong to them.
fn numbers(spelling: Spelling<'_>) -> impl Iterator<Item = &u8> {
    spelling.letters.iter().filter(|letter| !letter.is_ascii_alphabetic())
}

/// How two values match as a whole, without the breaks between their words, if they do.
pub(super) fn whole_value(records: [Record; 2], cells: [&Cell; 2]) -> Option<Found> {
    let information = cells[0].information.min(cells[1].information);
    if cells[0].key == cells[1].key {
        return Some(Found { share: 1.0, evidence: information, level: Level::Equal });
    }
    let (first, second) = (records[0].spelling(cells[0].span), records[1].spelling(cells[1].span));
    let share = typo(first, second)?;
    // `iPhone 12` is one character from `iPhone 13`, but its words have said that they differ.
    let is_slip = !first.alphabet.has_letters()
        || cells[0].words != cells[1].words && numbers(first).eq(numbers(second));
    let level = if is_slip { Level::Near } else { Level::Most };
    let evidence = (share * information).min(at_most_for_likeness([cells[0].span, cells[1].span]));
    Some(Found { share, evidence, level })
}
