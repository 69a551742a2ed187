//! Text as words, in one spelling whatever its script, case, accents or punctuation.

use std::ops::Range;

/// The words of one value.
#[derive(Default)]
pub(super) struct Words {
    /// Their letters and digits, with nothing between them but the [marks](is_mark) that count.
    pub letters: Vec<u8>,
    /// Where each word is in `letters`, and its hash.
    pub spans: Vec<(Range<usize>, u64)>,
    /// Whether one of them is a number with a decimal point.
    pub has_decimal: bool,
    latin: String,
}

impl Words {
    pub fn read(&mut self, text: &str) {
        self.letters.clear();
        self.spans.clear();
        self.has_decimal = false;
        let mut latin = std::mem::take(&mut self.latin);
        transliterate(text, &mut latin);
        let (bytes, mut start) = (latin.as_bytes(), 0);
        let breaks = latin.char_indices().filter(|&(at, character)| {
            !character.is_alphanumeric() && !is_joiner(character) && !is_mark(bytes, at)
        });
        for (end, character) in breaks.chain([(bytes.len(), ' ')]) {
            self.push_run(
                &latin[start..end],
                start == 0 && latin.starts_with('-') && is_mark(bytes, 0),
            );
            start = end + character.len_utf8();
        }
        self.latin = latin;
    }

    fn push_run(&mut self, run: &str, is_negative: bool) {
        let run = run.trim_matches(is_joiner);
        let has = |kind: fn(&u8) -> bool| run.as_bytes().iter().any(kind);
        let start = self.letters.len();
        self.letters.extend(is_negative.then_some(b'-'));
        if let Some((whole, part)) = as_decimal(run) {
            let (whole, part) = (whole.trim_start_matches('0'), part.trim_end_matches('0'));
            self.letters.extend(whole.bytes().chain((!part.is_empty()).then_some(b'.')));
            self.letters
                .extend(part.bytes().chain((whole == part && part.is_empty()).then_some(b'0')));
            self.has_decimal = true;
            self.end_word(start);
        } else if has(u8::is_ascii_digit) && has(u8::is_ascii_alphabetic) || is_fraction(run) {
            // A code such as `DSC-W150` is one word. A date or a double name is several.
            let bytes = run.as_bytes();
            let kept =
                (0..bytes.len()).filter(|&at| !is_joiner(bytes[at].into()) || is_mark(bytes, at));
            self.letters.extend(kept.map(|at| if bytes[at] == b',' { b'.' } else { bytes[at] }));
            self.end_word(start);
        } else {
            let is_date = run.matches(is_joiner).count() >= 2;
            run.split(is_joiner).fold(start, |start, word| {
                // Without their breaks, 1985-1-12 and 1985-11-2 still have to differ.
                let is_short = is_date && start > 0 && word.len() == 1 && is_digits(word);
                self.letters.extend(is_short.then_some(b'0'));
                self.letters.extend(word.bytes());
                self.end_word(start);
                self.letters.len()
            });
        }
    }

    fn end_word(&mut self, start: usize) {
        let word = &self.letters[start..];
        let is_number = word.iter().all(u8::is_ascii_digit);
        let zeros = word.iter().take_while(|&&letter| is_number && letter == b'0').count();
        if !word.is_empty() {
            self.spans.push((start..self.letters.len(), hash(&word[zeros..])));
        }
    }
}

/// Whether punctuation changes the meaning of its word: the minus of a value that is a number, the
/// point, comma or stroke of `1.5`, `1,5` and `1/2`, or the end of `C++` and `C#`.
fn is_mark(text: &[u8], at: usize) -> bool {
    let (before, after) = (&text[..at], &text[at + 1..]);
    let digits = after.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let follows_digit = before.last().is_some_and(u8::is_ascii_digit);
    match text[at] {
        b'-' => at == 0 && digits > 0 && !after.iter().any(u8::is_ascii_alphabetic),
        b'.' | b'/' => follows_digit && digits > 0,
        // Three digits are thousands, and further commas make a list.
        b',' => {
            let number = before.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
            let is_listed =
                before[..at - number].ends_with(b",") || after.get(digits) == Some(&b',');
            follows_digit && matches!(digits, 1 | 2 | 4..) && !is_listed
        }
        b'+' | b'#' => {
            let word = before.iter().rev().find(|byte| !b"+#".contains(byte));
            word.is_some_and(u8::is_ascii_alphanumeric)
                && !after.first().is_some_and(u8::is_ascii_alphanumeric)
        }
        _ => false,
    }
}

/// Writes `text` in lower-case ASCII, without apostrophes. An ideograph stays, as a word of its
/// own, because many share one pronunciation.
fn transliterate(text: &str, latin: &mut String) {
    latin.clear();
    for character in text.chars() {
        match character {
            '\'' | '’' => {}
            _ if character.is_ascii() => latin.push(character),
            '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{323af}' => {
                latin.extend([' ', character, ' ']);
            }
            _ => latin.extend(any_ascii::any_ascii_char(character).split(['\'', '`'])),
        }
    }
    latin.make_ascii_lowercase();
}

fn is_joiner(character: char) -> bool {
    matches!(character, '-' | '.' | '/' | '_')
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The digits before and after a decimal point or comma.
fn as_decimal(text: &str) -> Option<(&str, &str)> {
    text.split_once(['.', ',']).filter(|(whole, part)| is_digits(whole) && is_digits(part))
}

fn is_fraction(text: &str) -> bool {
    text.split_once('/').is_some_and(|(above, below)| {
        above.len() == 1 && below.len() <= 2 && is_digits(above) && is_digits(below)
    })
}

/// FNV-1a. Words are summed in the order of their hashes, so these must not vary by machine or run.
pub(super) fn hash(bytes: &[u8]) -> u64 {
    extend(0xcbf2_9ce4_8422_2325, bytes)
}

/// The hash of a text that goes on with `bytes`.
pub(super) fn extend(hash: u64, bytes: &[u8]) -> u64 {
    bytes.iter().fold(hash, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// Extends `hash` by `text`, less what never changes a meaning: case, spacing, and the full stops
/// and commas after words.
pub(super) fn fingerprint(hash: u64, text: &str) -> u64 {
    let words = text.split_whitespace().map(|word| word.trim_end_matches(['.', ',']));
    let characters = words.flat_map(|word| word.chars().flat_map(char::to_lowercase).chain([' ']));
    let hash = characters
        .fold(hash, |hash, character| extend(hash, character.encode_utf8(&mut [0; 4]).as_bytes()));
    (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(text: &str) -> Vec<u64> {
        let mut words = Words::default();
        words.read(text);
        words.spans.iter().map(|word| word.1).collect()
    }

    #[test]
    fn spellings_of_one_thing_give_the_same_words() {
        for (first, second) in [
            ("José O'Brien-Núñez", "JOSE OBRIEN NUNEZ"),
            ("Jose\u{301}", "Ｊｏｓｅ"),
            ("Москва", "Moskva"),
            ("DSC-W150", "dscw150"),
            ("2021-03-04", "2021/3/4"),
            ("12.50", "$12.5"),
            ("7.0", "007"),
            ("2,50 €", "2.5 EUR"),
            ("1,5mm", "1.5MM"),
            ("0.0", "0"),
            ("1,2,3", "1 2 3"),
            ("#12 + 3", "12 3"),
            ("東京都", "東 京 都"),
        ] {
            assert_eq!(keys(first), keys(second), "{first}");
        }
        for (first, second) in [
            ("1.5", "15"),
            ("1.05", "1.5"),
            ("100.0", "1"),
            ("1.5mm", "15mm"),
            ("1/2", "1 2"),
            ("-10.00", "10.00"),
            ("-7", "7"),
            ("C++", "C#"),
            ("S8+", "S8"),
            ("张伟", "章薇"),
        ] {
            assert_ne!(keys(first), keys(second), "{first}");
        }
    }

    #[test]
    fn the_words_of_any_text_lie_end_to_end() {
        let (mut rng, mut words) = (fastrand::Rng::with_seed(1), Words::default());
        let pool = Vec::from_iter("0019a ,.-/+#_'é東".chars());
        for _ in 0..20_000 {
            words.read(&String::from_iter(
                (0..rng.usize(..9)).map(|_| pool[rng.usize(..pool.len())]),
            ));
            let end =
                words.spans.iter().try_fold(0, |end, (it, _)| (it.start == end).then_some(it.end));
            assert_eq!(end, Some(words.letters.len()));
        }
    }

    #[test]
    fn fingerprints_ignore_only_case_spacing_and_stops() {
        assert_eq!(fingerprint(0, "Acme,  Inc."), fingerprint(0, "ACME inc"));
        for (first, second) in [("C++", "C#"), ("-5", "5"), ("1.5", "15"), ("a b", "ab")] {
            assert_ne!(fingerprint(0, first), fingerprint(0, second));
        }
    }
}
