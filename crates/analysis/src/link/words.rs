//! Text as words, in one spelling whatever its script, case, accents or punctuation.

use std::ops::Range;

/// The words of one value.
#[derive(Default)]
pub(super) struct Words {
    /// Their letters and digits, with nothing between them.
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
        for run in latin.split(|c: char| !c.is_alphanumeric() && !is_joiner(c)) {
            let run = run.trim_matches(is_joiner);
            let has = |kind: fn(&u8) -> bool| run.as_bytes().iter().any(kind);
            // A code such as `DSC-W150` is one word. A date or a double name is several.
            if has(u8::is_ascii_digit) && has(u8::is_ascii_alphabetic) || is_decimal(run) {
                self.push(run);
            } else {
                run.split(is_joiner).for_each(|word| self.push(word));
            }
        }
        self.latin = latin;
    }

    fn push(&mut self, word: &str) {
        let start = self.letters.len();
        self.letters.extend(word.bytes().filter(|&byte| !is_joiner(byte as char)));
        let key = match &self.letters[start..] {
            [] => return,
            _ if is_decimal(word) => hash(word.trim_matches('0').trim_end_matches('.').as_bytes()),
            _ if is_digits(word) => hash(word.trim_start_matches('0').as_bytes()),
            letters => hash(letters),
        };
        self.has_decimal |= is_decimal(word);
        self.spans.push((start..self.letters.len(), key));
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

fn is_decimal(text: &str) -> bool {
    text.split_once('.').is_some_and(|(whole, part)| is_digits(whole) && is_digits(part))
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
            ("東京都", "東 京 都"),
        ] {
            assert_eq!(keys(first), keys(second), "{first}");
        }
        for (first, second) in [("1.5", "15"), ("1.05", "1.5"), ("100.0", "1"), ("张伟", "章薇")]
        {
            assert_ne!(keys(first), keys(second), "{first}");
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
