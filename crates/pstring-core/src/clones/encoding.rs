//! Baker's `prev` encoding: a parameter becomes the distance back to its previous occurrence.
//!
//! Two passages match exactly if their codes are equal, once each distance that reaches out of the
//! passage is read as 0.

use hashbrown::HashMap;

use super::Source;
use crate::code::{Language, Token, TokenKind};

/// A constant's number with this bit set, or else a distance, which is 0 for a first occurrence.
pub type Code = u32;

const CONSTANT: Code = 1 << 31;

/// What a code is in a passage that starts `offset` tokens before it.
pub fn within(code: Code, offset: usize) -> Code {
    if code < CONSTANT && code as usize > offset { 0 } else { code }
}

/// The distance to the previous occurrence, if the code is of a parameter that has one.
pub fn distance(code: Code) -> Option<usize> {
    (1..CONSTANT).contains(&code).then_some(code as usize)
}

pub fn is_constant(code: Code) -> bool {
    code >= CONSTANT
}

/// Whether `x` and the `x` of `a.x` are one parameter.
#[derive(Clone, Copy, PartialEq)]
pub enum Members {
    LikeOtherNames,
    /// An editor renames a variable and leaves the field of that name alone.
    Apart,
}

pub struct Encoder<'a> {
    /// The keywords of all languages and the user's constants. Punctuation is its own number.
    words: HashMap<&'a str, Code>,
    constants: &'a [String],
    members: Members,
}

impl<'a> Encoder<'a> {
    pub fn new(constants: &'a [String], members: Members) -> Self {
        let keywords = Language::all().flat_map(Language::keywords).map(|word| -> &'a str { word });
        let words = keywords.chain(constants.iter().map(String::as_str));
        Self { words: words.zip(CONSTANT + char::MAX as Code + 1..).collect(), constants, members }
    }

    pub fn encode<'s>(&'s self, source: &'s Source) -> Vec<Code> {
        // Where each parameter was last seen, or else the code of one of the user's constants.
        let mut last: HashMap<(&str, bool), Code> = HashMap::with_capacity(source.len() / 16);
        for word in self.constants {
            last.extend([false, true].map(|is_member| ((&**word, is_member), self.words[&**word])));
        }
        let mut previous = ["", ""];
        let code = |(token, at): (Token<'s>, Code)| {
            let is_member = self.members == Members::Apart
                && matches!(previous, [_, "."] | ["-", ">"] | [":", ":"]);
            previous = [previous[1], token.text];
            match token.kind {
                TokenKind::Punctuation => {
                    CONSTANT + token.text.chars().next().map_or(0, Code::from)
                }
                TokenKind::Keyword if source.language().ignores_case() => {
                    self.words[&*token.text.to_ascii_lowercase()]
                }
                TokenKind::Keyword => self.words[token.text],
                TokenKind::Name | TokenKind::Literal => {
                    match last.entry((token.text, is_member)).or_insert(at) {
                        constant if is_constant(*constant) => *constant,
                        seen => at - std::mem::replace(seen, at),
                    }
                }
            }
        };
        source.tokens(0..source.len()).zip(0..).map(code).collect()
    }
}
