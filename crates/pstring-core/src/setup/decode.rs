//! Rewrites a text in the other side's alphabet, under a given schema.

use hashbrown::HashMap;
use unicode_segmentation::UnicodeSegmentation;

use super::{Setup, Side};
use crate::alphabet::composed;
use crate::{Rules, Unit};

/// A text in the other alphabet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decoded {
    /// The text, with its line ends where they were.
    pub text: String,
    /// The side whose alphabet the original was taken to be in.
    pub from: Side,
    /// How many of its symbols match nothing.
    pub unknown: usize,
    /// How many match several symbols, and are written as the first of them.
    pub ambiguous: usize,
}

impl Setup {
    /// Replaces each symbol by the one that it matches under the given schema and the rules.
    ///
    /// Without `from`, the text is on the side that knows more of its symbols, or on a tie the
    /// left. A symbol that matches nothing becomes `unknown`, but white space and code stay.
    pub fn decode(&self, text: &str, from: Option<Side>, unknown: &str) -> Decoded {
        let text = composed(text);
        let decode = |side| self.decode_from(&text, side, unknown);
        let Some(from) = from else {
            let [(left, left_share), (right, right_share)] = [Side::Left, Side::Right].map(decode);
            return if right_share > left_share { right } else { left };
        };
        decode(from).0
    }

    /// Also returns the share of the symbols that are known.
    fn decode_from(&self, text: &str, from: Side, unknown: &str) -> (Decoded, f64) {
        let to = if from == Side::Left { Side::Right } else { Side::Left };
        let (rules, mut decoded) =
            (self.rules(), Decoded { text: String::new(), from, unknown: 0, ambiguous: 0 });
        let partners = self.partners(&rules, from);
        let (mut known, mut done) = (0, 0);
        for (start, symbol) in self.symbols_in(text, from) {
            let between = &text[done..start];
            done = start + symbol.len();
            let written = match partners.get(symbol).map(Vec::as_slice) {
                Some([first, others @ ..]) => {
                    (known, decoded.ambiguous) =
                        (known + 1, decoded.ambiguous + usize::from(!others.is_empty()));
                    *first
                }
                _ if rules.identity() || symbol.trim().is_empty() => symbol,
                _ => {
                    decoded.unknown += 1;
                    if self.unit(from) == Unit::Code { symbol } else { unknown }
                }
            };
            match (self.is_tokens(from), self.is_tokens(to)) {
                (true, false) => decoded.text.extend(between.matches('\n')),
                (false, true) if ends_in_token(&decoded.text) && ends_in_token(written) => {
                    decoded.text.push(' ')
                }
                _ => decoded.text.push_str(between),
            }
            decoded.text.push_str(written);
        }
        if self.is_tokens(to) {
            decoded.text.push_str(&text[done..]);
        }
        let share = known as f64 / (known + decoded.unknown).max(1) as f64;
        (decoded, share)
    }

    /// What each symbol of one side matches: by the schema first, and then by the rules.
    fn partners(&self, rules: &Rules, from: Side) -> HashMap<&str, Vec<&str>> {
        let held = rules.known().chain(rules.constants().map(|symbol| (symbol, symbol)));
        let pairs = self.given.iter().flat_map(|schema| schema.pairs());
        let mut partners: HashMap<_, Vec<_>> = HashMap::new();
        for (left, right) in pairs.chain(held.filter(|(a, b)| rules.holds(a, b))) {
            let (own, other) = if from == Side::Left { (left, right) } else { (right, left) };
            let others = partners.entry(self.name(*own)).or_default();
            others.extend(Some(self.name(*other)).filter(|name| !others.contains(name)));
        }
        partners
    }

    /// Each symbol of a text, with the byte at which it starts.
    fn symbols_in<'a>(
        &self,
        text: &'a str,
        side: Side,
    ) -> Box<dyn Iterator<Item = (usize, &'a str)> + 'a> {
        match self.unit(side) {
            Unit::Graphemes => Box::new(text.grapheme_indices(true)),
            Unit::Tokens => {
                let start = |token: &str| token.as_ptr().addr() - text.as_ptr().addr();
                Box::new(text.split_whitespace().map(move |token| (start(token), token)))
            }
            Unit::Code => Box::new(self.language(side).tokens(text).map(|it| (it.start, it.text))),
        }
    }
}

fn ends_in_token(text: &str) -> bool {
    text.ends_with(|last: char| !last.is_whitespace())
}
