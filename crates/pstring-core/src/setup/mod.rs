//! Comparing text: how it is split into symbols, and the rules in those symbols.

mod code;
mod decode;
mod pairs;
mod passage;

pub use decode::Decoded;
pub use passage::{LineEnds, Passage, Place};

use std::fmt;
use std::time::Duration;

use crate::{
    Alphabet, Builtin, Comparison, Error, Fit, Options, Pairing, Progress, Rules, Schema, Symbol,
    Unit, apply, compare_watched, fit_watched, hardly_repeats,
};

/// One of the two strings of a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The first string, the pattern or the query.
    Left,
    /// The second string, the text or the collection.
    Right,
}

/// Something about the strings that could make their distances mislead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pitfall {
    /// Most strings have so few repeated symbols that almost any schema fits.
    HardlyRepeats,
    /// There are both spaces and no-break spaces.
    NoBreakSpaces,
}

impl fmt::Display for Pitfall {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::HardlyRepeats => {
                "the symbols hardly repeat, so almost any schema fits; --pi 0 --identity compares \
                 the symbols themselves"
            }
            Self::NoBreakSpaces => {
                "the text has no-break spaces, which are not the same symbol as a space"
            }
        })
    }
}

/// Turns text into numbered symbols and back, and holds the options in those numbers. The command
/// and the Python package both go through it.
///
/// ```
/// use pstring_core::{Setup, Side, Unit, unwatched};
///
/// let mut setup = Setup::new([Unit::Tokens, Unit::Graphemes]).with_pi(2, 1);
/// let cipher = setup.encode(Side::Left, "12 40 7 31 7 40");
/// let plain = setup.encode(Side::Right, "banana");
/// let found = setup.job().compare(&cipher, &plain, &unwatched)?;
/// assert_eq!(setup.text(Side::Left, &found.schema.blocks()[1].left), "40 31");
/// # Ok::<(), pstring_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Setup {
    metric: Builtin,
    units: [Unit; 2],
    alphabet: Alphabet<String>,
    options: Options,
    /// The schema to apply, if there is to be no search.
    given: Option<Schema>,
    code: code::Code,
}

impl Setup {
    /// The default options, for a left and a right text that are split into these units.
    pub fn new(units: [Unit; 2]) -> Self {
        Self { units, ..Self::default() }
    }

    /// Applies a saved schema and its rules in place of a search.
    #[cfg(feature = "serde")]
    pub fn from_saved(saved: &crate::SavedSchema) -> Self {
        let mut setup = Self::new(saved.units);
        let mut intern = |name: &String| setup.alphabet.intern(name.clone());
        let (schema, rules) = (saved.schema.map(&mut intern), saved.rules.map(intern));
        Self { given: Some(schema), options: setup.options.with_rules(rules), ..setup }
    }

    /// A schema of this setup's symbols, with all that is needed to apply it again.
    #[cfg(feature = "serde")]
    pub fn saved(&self, schema: &Schema) -> crate::SavedSchema {
        let name = |symbol: &Symbol| self.name(*symbol).to_owned();
        let (schema, rules) = (schema.map(name), self.rules().map(name));
        crate::SavedSchema { schema, rules, units: self.units }
    }

    /// Sets the metric.
    #[must_use]
    pub fn with_metric(self, metric: Builtin) -> Self {
        Self { metric, ..self }
    }

    /// Sets the largest left and right blocks.
    #[must_use]
    pub fn with_pi(self, pi1: usize, pi2: usize) -> Self {
        Self { options: self.options.with_pi(pi1, pi2), ..self }
    }

    /// Sets whether equal symbols match besides the schema.
    #[must_use]
    pub fn with_identity(self, identity: bool) -> Self {
        Self { options: self.options.with_identity(identity), ..self }
    }

    /// Sets [`Options::effort`].
    #[must_use]
    pub fn with_effort(self, effort: f64) -> Self {
        Self { options: self.options.with_effort(effort), ..self }
    }

    /// Sets [`Options::exact`] and [`Options::time_limit`].
    #[must_use]
    pub fn with_proof(self, exact: bool, time_limit: Option<Duration>) -> Self {
        Self { options: self.options.with_exact(exact).with_time_limit(time_limit), ..self }
    }

    /// The metric.
    pub fn metric(&self) -> Builtin {
        self.metric
    }

    /// What a symbol is on one side.
    pub fn unit(&self, side: Side) -> Unit {
        self.units[side as usize]
    }

    /// Whether a side's symbols are written with spaces between them.
    pub fn is_tokens(&self, side: Side) -> bool {
        self.unit(side) != Unit::Graphemes
    }

    /// The schema that is applied in place of a search.
    pub fn given(&self) -> Option<&Schema> {
        self.given.as_ref()
    }

    /// The symbols of a text.
    pub fn encode(&mut self, side: Side, text: &str) -> Vec<Symbol> {
        match self.unit(side) {
            Unit::Code => self.encode_code_lines(side, text).concat(),
            unit => self.alphabet.encode_text(text, unit),
        }
    }

    /// The symbols of a text whose white space is only layout. It still ends a token.
    pub fn encode_without_spaces(&mut self, side: Side, text: &str) -> Vec<Symbol> {
        let words = text.split_whitespace().map(|word| self.encode(side, word));
        words
            .reduce(|mut all, word| {
                all.extend(word);
                all
            })
            .unwrap_or_default()
    }

    /// The symbol for a whole token, whatever the unit.
    pub fn token(&mut self, token: &str) -> Symbol {
        self.alphabet.intern_composed(token)
    }

    /// A symbol for something that is not text. It differs from every other, even of this name.
    pub fn opaque_symbol(&mut self, name: String) -> Symbol {
        self.alphabet.add_unlisted(name)
    }

    /// The text of a symbol that this setup gave out.
    pub fn name(&self, symbol: Symbol) -> &str {
        self.alphabet.symbol(symbol)
    }

    /// Symbols as one text, with spaces between tokens.
    pub fn text<'a>(&self, side: Side, symbols: impl IntoIterator<Item = &'a Symbol>) -> String {
        let names: Vec<_> = symbols.into_iter().map(|symbol| self.name(*symbol)).collect();
        names.join(if self.is_tokens(side) { " " } else { "" })
    }

    /// The rules for the text that has been encoded so far.
    pub fn rules(&self) -> Rules {
        self.with_code_constants(self.options.rules.clone())
    }

    /// The options for the text that has been encoded so far. They leave a given schema no rival.
    pub fn options(&self) -> Options {
        Options { rules: self.given.iter().fold(self.rules(), Rules::fixed_to), ..self.options }
    }

    /// Fixes the options once all the text is encoded, for any number of comparisons.
    pub fn job(&self) -> Job {
        let given = self.given.clone().map(|schema| (schema, self.rules()));
        Job { metric: self.metric, options: self.options(), given }
    }

    /// Whether a collection can be searched under this setup.
    ///
    /// # Errors
    /// If it is to be compared with itself, and the two sides are split in different ways.
    pub fn check_collection(&self, has_queries: bool) -> Result<(), Error> {
        if has_queries || self.units[0] == self.units[1] { Ok(()) } else { Err(Error::MixedUnits) }
    }

    /// What about these strings could make their distances mislead.
    pub fn pitfalls<'a>(&self, strings: impl IntoIterator<Item = &'a [Symbol]>) -> Vec<Pitfall> {
        const SAMPLE: usize = 1_000;
        let rules = self.options().rules;
        let sample = strings.into_iter().take(SAMPLE);
        let votes: i32 = sample.map(|it| if hardly_repeats(it, &rules) { 1 } else { -1 }).sum();
        let mixes_spaces = ["\u{a0}", " "].iter().all(|space| self.alphabet.get(*space).is_some());
        let pitfalls =
            [(votes > 0, Pitfall::HardlyRepeats), (mixes_spaces, Pitfall::NoBreakSpaces)];
        pitfalls.into_iter().filter_map(|(applies, pitfall)| applies.then_some(pitfall)).collect()
    }
}

/// A [`Setup`]'s metric and options. It applies the given schema if there is one, and else searches.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Job {
    /// The metric.
    pub metric: Builtin,
    /// The options, under which a given schema is the only one.
    pub options: Options,
    /// With the rules that it was found under.
    given: Option<(Schema, Rules)>,
}

impl Job {
    /// [`compare`](crate::compare), or [`apply`] for a given schema.
    pub fn compare(
        &self,
        left: &[Symbol],
        right: &[Symbol],
        progress: Progress,
    ) -> Result<Comparison, Error> {
        match &self.given {
            Some((schema, rules)) => apply(self.metric, left, right, schema, rules),
            None => compare_watched(self.metric, left, right, &self.options, progress),
        }
    }

    /// [`fit`](crate::fit). A given schema only has the strings paired under it.
    pub fn fit(
        &self,
        [left, right]: [&[Vec<Symbol>]; 2],
        pairing: Pairing,
        progress: Progress,
    ) -> Result<Fit, Error> {
        let found = fit_watched(self.metric, left, right, pairing, &self.options, progress)?;
        let Some((schema, _)) = &self.given else { return Ok(found) };
        Ok(Fit { schema: schema.clone(), optimal: found.total == 0.0, lower_bound: 0.0, ..found })
    }
}
