//! Cuts a sentence of any language into tokens.

use std::borrow::Cow;
use std::ops::Range;

use any_ascii::any_ascii_char;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Tokens past this many are not read, which bounds the cost of a line that is not a sentence.
pub(crate) const MAX_TOKENS: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Word,
    /// A run of katakana: a word, though no space sets it off.
    Loanword,
    Number,
    /// Punctuation or a symbol.
    Mark,
    /// One character, with its accents, of a script that is written without spaces.
    Glyph,
}

#[derive(Clone, Debug)]
pub(crate) struct Token<'a> {
    pub kind: Kind,
    /// Where the token lies in its sentence, in bytes.
    pub span: Range<usize>,
    /// In lower case and NFKC, with ASCII for digits and punctuation.
    pub form: Cow<'a, str>,
}

pub(crate) fn tokenize(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let mut rest = text[at..].char_indices();
        let kind = |i: usize, c: char| {
            // An apostrophe follows a letter; elsewhere the same character is a quotation mark.
            let is_quote =
                matches!(c, '\'' | '’' | '‘') && !text[..at + i].ends_with(char::is_alphanumeric);
            if is_quote { Some(Kind::Mark) } else { kind_of(c) }
        };
        let (offset, first, kind) = rest.find_map(|(i, c)| Some((i, c, kind(i, c)?)))?;
        let start = at + offset;
        at = start + first.len_utf8();
        at += continuation(kind, &text[at..]);
        Some(Token { kind, span: start..at, form: normalize(kind, &text[start..at]) })
    })
}

/// The kind of token that a character starts. Hyphens and apostrophes only separate.
fn kind_of(c: char) -> Option<Kind> {
    match c {
        'a'..='z' | 'A'..='Z' => Some(Kind::Word),
        '-' | '\'' | '’' | '‘' | '`' | '‐' | '‑' | '·' | '・' | '་' | '¿' | '¡' => {
            None
        }
        _ if c.is_whitespace() || c.is_control() || is_invisible(c) => None,
        _ if c.is_numeric() && !c.is_alphabetic() => Some(Kind::Number),
        _ if !c.is_alphabetic() => (!is_combining_mark(c)).then_some(Kind::Mark),
        '\u{30A0}'..='\u{30FF}' | '\u{FF66}'..='\u{FF9F}' => Some(Kind::Loanword),
        // Thai and Lao, Tibetan, Myanmar, Khmer, then hiragana and the Han blocks.
        '\u{0E00}'..='\u{109F}' | '\u{1780}'..='\u{17FF}' | '\u{3000}'..='\u{9FFF}' => {
            Some(Kind::Glyph)
        }
        '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{3FFFF}' => Some(Kind::Glyph),
        _ => Some(Kind::Word),
    }
}

/// Soft hyphens, joiners, direction marks and the Arabic filler: they do not change a word.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{AD}' | '\u{640}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{FEFF}')
}

/// How many bytes of `rest` still belong to a token of this kind.
fn continuation(kind: Kind, rest: &str) -> usize {
    let same = |c: char| kind_of(c) == Some(kind);
    let goes_on = |i: usize, c: char| match kind {
        Kind::Word | Kind::Loanword => {
            same(c) || !c.is_ascii() && (is_combining_mark(c) || is_invisible(c) && c != '\u{200B}')
        }
        // 60,000 and 60 000 are one number, whichever way a language groups its digits.
        Kind::Number if matches!(c, ',' | '.' | ' ' | '\u{A0}' | '\u{202F}' | '\u{66C}') => {
            rest[i + c.len_utf8()..].chars().take(4).take_while(|c| same(*c)).count() == 3
        }
        Kind::Number => same(c),
        Kind::Glyph | Kind::Mark => is_combining_mark(c),
    };
    rest.char_indices().find(|&(i, c)| !goes_on(i, c)).map_or(rest.len(), |(i, _)| i)
}

fn normalize(kind: Kind, text: &str) -> Cow<'_, str> {
    match kind {
        Kind::Number => text.chars().filter(|c| c.is_numeric()).map(any_ascii_char).collect(),
        Kind::Mark => match any_ascii_char(text.chars().next().unwrap_or_default()) {
            _ if text.starts_with(['「', '」', '『', '』']) => "\"".into(),
            "\"" | "'" | "`" | "<<" | ">>" | ",," => "\"".into(),
            ascii if ascii.len() == 1 => ascii.into(),
            _ => text.into(),
        },
        _ if text.bytes().all(|byte| byte.is_ascii_lowercase()) => text.into(),
        _ if text.is_ascii() => text.to_ascii_lowercase().into(),
        _ => text.nfkc().filter(|c| !is_invisible(*c)).collect::<String>().to_lowercase().into(),
    }
}

/// The letters of a word without their accents. Hangul falls into its letters too.
pub(crate) fn bare_letters(form: &str) -> impl Iterator<Item = char> {
    // The vowel signs of Indic scripts are letters; those of Hebrew and Arabic are optional.
    let is_accent = |c| matches!(c, '\u{300}'..='\u{6FF}') && is_combining_mark(c);
    form.nfd().filter(move |c| !is_accent(*c))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn forms(text: &str) -> String {
        tokenize(text).map(|token| token.form).collect::<Vec<_>>().join("|")
    }

    #[test]
    fn splits_at_apostrophes_and_hyphens() {
        assert_eq!(
            forms("L’Assemblea è d'accordo: anti-UE?"),
            "l|assemblea|è|d|accordo|:|anti|ue|?"
        );
    }

    #[test]
    fn numbers_and_punctuation_look_the_same_in_every_script() {
        assert_eq!(forms("60,000 or 60\u{A0}000 or ٦٠٠٠٠; 3.5"), "60000|or|60000|or|60000|;|3|.|5");
        assert_eq!(forms("«a» „b“ c？"), "\"|a|\"|\"|b|\"|c|?");
    }

    #[test]
    fn text_without_spaces_is_read_by_character() {
        assert_eq!(forms("周四BST，コンピューターが"), "周|四|bst|,|コンピューター|が");
        assert_eq!(forms("ที่นี่"), "ที่|นี่");
    }

    #[test]
    fn invisible_differences_vanish() {
        assert_eq!(forms("Cafe\u{301} Ｂar Sil\u{AD}be हिन्दी"), "café|bar|silbe|हिन्दी");
    }
}
