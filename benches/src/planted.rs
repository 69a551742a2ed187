//! Pairs of strings that a known schema relates.

use std::hint::black_box;

use fastrand::Rng;
use pstring_core::{Edit, Matches, Metric, Options, Rules, Symbol};
use rapidfuzz::distance::levenshtein;

/// Where a left string comes from.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    /// Independent draws from this many symbols.
    Uniform(Symbol),
    /// A passage of a text, in letters or in words.
    English(&'a [Symbol]),
}

/// The letters of a text, numbered from 0 to 25.
pub fn letters(text: &str) -> Vec<Symbol> {
    let letters = text.bytes().filter(u8::is_ascii_alphabetic);
    letters.map(|letter| Symbol::from(letter.to_ascii_lowercase() - b'a')).collect()
}

impl Source<'_> {
    /// The size of the alphabet.
    pub fn symbols(self) -> Symbol {
        match self {
            Self::Uniform(symbols) => symbols,
            Self::English(text) => text.iter().max().map_or(0, |last| last + 1),
        }
    }

    /// A fresh string.
    pub fn draw(self, length: usize, rng: &mut Rng) -> Vec<Symbol> {
        match self {
            Self::Uniform(symbols) => (0..length).map(|_| rng.u32(..symbols)).collect(),
            Self::English(text) => text[rng.usize(..=text.len() - length)..][..length].to_vec(),
        }
    }
}

/// The place from which a fifth of the right string is removed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cut {
    /// Nothing is removed.
    None,
    /// The first fifth.
    Start,
    /// The third fifth.
    Middle,
}

/// How to make a pair.
#[derive(Clone, Copy)]
pub struct Recipe<'a> {
    /// The left string's source.
    pub source: Source<'a>,
    /// The left string's length.
    pub length: usize,
    /// The chance of an edit at each position: a substitution, an insertion or a deletion alike.
    pub edits: f64,
    /// The size of the schema's blocks on both sides.
    pub pi: usize,
    /// What is removed after the edits.
    pub cut: Cut,
}

/// Two strings, and what they cost under the schema that made them.
pub struct Pair {
    /// The original.
    pub left: Vec<Symbol>,
    /// The renamed and edited copy.
    pub right: Vec<Symbol>,
    /// The edit distance under the planted schema. The best schema may do better.
    pub planted: f64,
}

/// The default options with both blocks of size `pi`.
pub fn options(pi: usize) -> Options {
    Options { rules: Rules::new(pi, pi), ..Options::default() }
}

impl<'a> Recipe<'a> {
    /// A recipe with one-to-one matching and nothing cut.
    pub fn new(source: Source<'a>, length: usize, edits: f64) -> Self {
        Self { source, length, edits, pi: 1, cut: Cut::None }
    }

    /// Two independent strings.
    pub fn unrelated(&self, rng: &mut Rng) -> [Vec<Symbol>; 2] {
        [(); 2].map(|()| self.source.draw(self.length, rng))
    }

    /// A fresh pair.
    pub fn pair(&self, rng: &mut Rng) -> Pair {
        self.pair_under(&random_schema(self.source.symbols(), self.pi, rng), rng)
    }

    /// A fresh pair that this schema relates.
    pub fn pair_under(&self, schema: &Matches, rng: &mut Rng) -> Pair {
        let symbols = self.source.symbols();
        let left = self.source.draw(self.length, rng);
        let mut right = Vec::new();
        for &symbol in &left {
            let partners = schema.partners(symbol);
            let (renamed, any) = (partners[rng.usize(..partners.len())], rng.u32(..symbols));
            match (rng.f64() < self.edits).then(|| rng.u8(..3)) {
                None => right.push(renamed),
                Some(0) => right.push(any),
                Some(1) => right.extend([any, renamed]),
                Some(_) => {}
            }
        }
        let fifth = right.len() / 5;
        right.drain(match self.cut {
            Cut::None => 0..0,
            Cut::Start => 0..fifth,
            Cut::Middle => 2 * fifth..3 * fifth,
        });
        Pair { planted: Edit.cost(&left, &right, schema), left, right }
    }
}

/// The sources that the figures cover, with their names.
pub fn sources(english: &[Symbol]) -> [(&'static str, Source<'_>); 4] {
    let uniform = Source::Uniform;
    [
        ("8 symbols", uniform(8)),
        ("14 symbols", uniform(14)),
        ("26 symbols", uniform(26)),
        ("English", Source::English(english)),
    ]
}

/// One plain Levenshtein call of rapidfuzz on two strings over different alphabets of up to 128
/// symbols. They are given as bytes, which it is quickest on.
pub fn rapidfuzz_call(left: &[Symbol], right: &[Symbol]) -> impl Fn() -> usize + use<> {
    let bytes =
        |string: &[Symbol], first| Vec::from_iter(string.iter().map(|it| first + *it as u8));
    let (left, right) = (bytes(left, 0), bytes(right, 128));
    move || levenshtein::distance(black_box(&left).iter().copied(), right.iter().copied())
}

/// A schema that puts all the symbols of two equal alphabets in blocks of `pi`.
pub fn random_schema(symbols: Symbol, pi: usize, rng: &mut Rng) -> Matches {
    let [left, right] = [(); 2].map(|()| {
        let mut order = Vec::from_iter(0..symbols);
        rng.shuffle(&mut order);
        order
    });
    Matches::from_pairs(left.chunks(pi).zip(right.chunks(pi)).flat_map(|(lefts, rights)| {
        lefts.iter().flat_map(|&a| rights.iter().map(move |&b| (a, b)))
    }))
}
