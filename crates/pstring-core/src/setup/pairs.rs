//! The rules that name symbols, and how people write them.

use super::{Setup, Side};
use crate::{Error, Rules, Symbol};

type Pair = (Symbol, Symbol);

impl Setup {
    /// Adds the pairs that never match, and those that match besides the schema.
    ///
    /// # Errors
    /// If a pair is both.
    pub fn restrict(&mut self, forbidden: &[Pair], known: &[Pair]) -> Result<(), Error> {
        let mut rules = self.options.rules.clone();
        rules = forbidden.iter().fold(rules, |rules, &(a, b)| rules.forbid(a, b));
        rules = known.iter().fold(rules, |rules, &(a, b)| rules.know(a, b));
        if let Some((&a, &b)) = rules.known().find(|(a, b)| rules.forbids(a, b)) {
            return Err(Error::KnownAndForbidden(self.name(a).into(), self.name(b).into()));
        }
        self.options.rules = rules;
        Ok(())
    }

    /// Makes these symbols match only themselves.
    pub fn add_constants(&mut self, symbols: &[Symbol]) {
        let rules = std::mem::take(&mut self.options.rules);
        self.options.rules = symbols.iter().copied().fold(rules, Rules::constant);
    }

    /// The side that a list of constants is split like: the one with tokens, if there is one.
    pub fn side_of_constants(&self) -> Side {
        if self.is_tokens(Side::Left) { Side::Left } else { Side::Right }
    }

    /// Reads one pair such as `Q:K`, or else pairs between commas.
    pub fn parse_pairs(&mut self, list: &str) -> Option<Vec<Pair>> {
        if let Some(pair) = self.around_colon(list) {
            return Some(vec![pair]);
        }
        list.split(',')
            .map(|item| self.around_colon(item).or_else(|| self.around_colon(item.trim())))
            .collect()
    }

    /// Reads a left and a right symbol with white space between them.
    pub fn parse_pair_line(&mut self, line: &str) -> Option<Pair> {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [left, right] => self.pair(left, right),
            // One of the symbols may be a space.
            _ => line.split_once('\t').and_then(|(left, right)| self.pair(left, right)),
        }
    }

    /// The pair, if exactly one of the colons has a single symbol on each side.
    fn around_colon(&mut self, text: &str) -> Option<Pair> {
        let colons = text.match_indices(':');
        let mut pairs = colons.filter_map(|(at, _)| self.pair(&text[..at], &text[at + 1..]));
        pairs.next().filter(|_| pairs.next().is_none())
    }

    fn pair(&mut self, left: &str, right: &str) -> Option<Pair> {
        let mut only = |side, text| match self.encode(side, text)[..] {
            [symbol] => Some(symbol),
            _ => None,
        };
        only(Side::Left, left).zip(only(Side::Right, right))
    }
}
