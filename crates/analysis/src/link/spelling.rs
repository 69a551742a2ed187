//! Whether one word is another misspelt or cut short.

/// A word or a whole value, with the set of its characters for a quick refusal.
#[derive(Clone, Copy)]
pub(super) struct Spelling<'a> {
    pub letters: &'a [u8],
    pub alphabet: Alphabet,
}

/// One bit for each letter, and six for the digits.
#[derive(Clone, Copy, Default)]
pub(super) struct Alphabet(u32);

impl Alphabet {
    pub fn of(letters: &[u8]) -> Alphabet {
        let bit = |&byte: &u8| match byte {
            b'a'..=b'z' => 1 << (byte - b'a'),
            b'0'..=b'9' => 1 << (26 + byte % 6),
            b'.' | b'/' | b'-' => 0,
            _ => 1 << (byte % 26),
        };
        Alphabet(letters.iter().map(bit).fold(0, |set, bit| set | bit))
    }

    pub fn is_letters(self) -> bool {
        !self.has_digits()
    }

    pub fn has_letters(self) -> bool {
        self.0 & ((1 << 26) - 1) != 0
    }

    pub fn has_digits(self) -> bool {
        self.0 >> 26 != 0
    }

    /// Whether `other` has all of these characters but `spare` at most.
    fn is_within(self, other: Alphabet, spare: usize) -> bool {
        // Each step clears one bit.
        (0..spare).fold(self.0 & !other.0, |lacking, _| lacking & lacking.wrapping_sub(1)) == 0
    }

    /// Whether words of these characters can be a [`typo`] or a [part](is_part) of each other.
    pub fn may_resemble(self, other: Alphabet) -> bool {
        self.is_within(other, 0)
            | other.is_within(self, 0)
            | self.is_within(other, 2) & other.is_within(self, 2)
    }
}

/// The share of their information that two spellings have in common, if a typing error or two
/// turns one into the other.
pub(super) fn typo(first: Spelling, second: Spelling) -> Option<f32> {
    let length = first.letters.len().max(second.letters.len());
    let is_text = first.alphabet.has_letters() && second.alphabet.has_letters();
    let allowed = match length {
        0..4 => return None,
        7.. if is_text => 2,
        _ => 1,
    };
    if first.letters.len().abs_diff(second.letters.len()) > allowed
        || !first.alphabet.is_within(second.alphabet, allowed)
        || !second.alphabet.is_within(first.alphabet, allowed)
        || !first.letters.is_ascii()
    {
        return None;
    }
    let edits = (1..allowed + 1).find(|&edits| within(first.letters, second.letters, edits))?;
    // A misspelt word points back to few others, and a mistyped number to many.
    let loss = if is_text { 0.75 } else { 1.5 };
    Some(1.0 - loss * edits as f32 / length as f32)
}

/// Whether `part` begins `whole`, as an initial or an abbreviation does, is a long piece of it, or
/// is a contraction such as `rd` or `ltd`.
pub(super) fn is_part(part: Spelling, whole: Spelling) -> bool {
    let length = part.letters.len();
    length < whole.letters.len()
        && !matches!(whole.letters.last(), Some(b'+' | b'#'))
        && part.alphabet.is_within(whole.alphabet, 0)
        && (is_contraction(part, whole)
            || match length {
                0..4 => {
                    !part.alphabet.has_digits() && whole.letters[..length].iter().eq(part.letters)
                }
                _ => whole.letters.windows(length).any(|window| window.iter().eq(part.letters)),
            })
}

/// Whether `part` is a few letters of `whole`: its first, some consonants, and perhaps its last.
fn is_contraction(part: Spelling, whole: Spelling) -> bool {
    let ([first, kept @ ..], [start, rest @ .., end]) = (part.letters, whole.letters) else {
        return false;
    };
    let (kept, mut rest) = (kept.strip_suffix(&[*end]).unwrap_or(kept), rest.iter());
    let is_kept = |letter| !b"aeiou".contains(letter) && rest.any(|other| other == letter);
    first == start
        && part.letters.len() <= 5
        && !part.alphabet.has_digits()
        && kept.iter().all(is_kept)
}

/// Whether the optimal string alignment distance is at most `edits`, which is small.
fn within(first: &[u8], second: &[u8], edits: usize) -> bool {
    let shared = first.iter().zip(second).take_while(|(a, b)| a == b).count();
    match (&first[shared..], &second[shared..]) {
        ([], rest) | (rest, []) => rest.len() <= edits,
        _ if edits == 0 => false,
        (first @ [a, first_rest @ ..], second @ [b, second_rest @ ..]) => {
            let swapped = first_rest.first() == Some(b) && second_rest.first() == Some(a);
            within(first_rest, second_rest, edits - 1)
                || within(first_rest, second, edits - 1)
                || within(first, second_rest, edits - 1)
                || swapped && within(&first[2..], &second[2..], edits - 1)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The optimal string alignment distance, from its recurrence.
    fn distance(first: &[u8], second: &[u8]) -> usize {
        let ([first_rest @ .., a], [second_rest @ .., b]) = (first, second) else {
            return first.len().max(second.len());
        };
        let mut least = distance(first_rest, second_rest) + usize::from(a != b);
        least = least.min(1 + distance(first_rest, second).min(distance(first, second_rest)));
        match (first_rest, second_rest) {
            ([first @ .., c], [second @ .., d]) if c == b && d == a => {
                least.min(1 + distance(first, second))
            }
            _ => least,
        }
    }

    fn spelling(letters: &[u8]) -> Spelling<'_> {
        Spelling { letters, alphabet: Alphabet::of(letters) }
    }

    #[test]
    fn parts_are_beginnings_long_pieces_and_contractions() {
        for (part, whole, expected) in [
            ("j", "john", true),
            ("corp", "corporation", true),
            ("w150", "dscw150n", true),
            ("rd", "road", true),
            ("ste", "suite", true),
            ("intl", "international", true),
            ("son", "jackson", false),
            ("12", "123", false),
            ("jon", "jordan", false),
            ("road", "rd", false),
        ] {
            assert_eq!(
                is_part(spelling(part.as_bytes()), spelling(whole.as_bytes())),
                expected,
                "{part}"
            );
        }
    }

    #[test]
    fn typos_are_those_of_the_edit_distance() {
        let rng = &mut fastrand::Rng::with_seed(1);
        let mut typos = 0;
        for _ in 0..400 {
            let first = Vec::from_iter((0..rng.usize(4..8)).map(|_| rng.u8(b'a'..b'f')));
            let mut second = first.clone();
            for _ in 0..rng.usize(1..4) {
                let at = rng.usize(1..second.len().max(2)).min(second.len() - 1);
                match rng.u8(..3) {
                    0 => second[at] = rng.u8(b'a'..b'h'),
                    1 => second.swap(at, at.saturating_sub(1)),
                    _ => drop(second.remove(at)),
                }
            }
            let (left, right) = (spelling(&first), spelling(&second));
            let is_typo = distance(&first, &second) <= if first.len() < 7 { 1 } else { 2 };
            assert_eq!(typo(left, right).is_some(), is_typo, "{first:?} {second:?}");
            assert_eq!(typo(left, right), typo(right, left));
            assert!(!is_typo || left.alphabet.may_resemble(right.alphabet));
            typos += usize::from(is_typo);
        }
        assert!((100..350).contains(&typos));
    }
}
