//! Pairs of strings that a known schema relates.

use std::hint::black_box;

use fastrand::Rng;
use pstring_core::{Builtin, Edit, Matches, Metric, Options, Symbol};
use rapidfuzz::distance::levenshtein;

/// English that no constant of the search was chosen on, in the folder of data.
pub const UNSEEN_TEXT: &str = "bitext/europarl.en";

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

/// What happens to the right string besides the edits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cut {
    /// Nothing is removed.
    None,
    /// The first fifth is removed.
    Start,
    /// The third fifth is removed.
    Middle,
    /// Half of it is left, from anywhere.
    Excerpt,
    /// The first quarter is removed, and as much new text follows the rest.
    Shift,
    /// The first quarter moves to the end.
    Rotation,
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
    /// What happens after the edits.
    pub cut: Cut,
    /// What the planted distance is measured in.
    pub metric: Builtin,
}

/// Two strings, and what they cost under the schema that made them.
pub struct Pair {
    /// The original.
    pub left: Vec<Symbol>,
    /// The renamed and edited copy.
    pub right: Vec<Symbol>,
    /// The distance under the planted schema. The best schema may do better.
    pub planted: f64,
}

/// The default options with both blocks of size `pi`.
pub fn options(pi: usize) -> Options {
    Options::default().with_pi(pi, pi)
}

impl<'a> Recipe<'a> {
    /// A recipe with one-to-one matching and nothing cut.
    pub fn new(source: Source<'a>, length: usize, edits: f64) -> Self {
        Self { source, length, edits, pi: 1, cut: Cut::None, metric: Edit }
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
        let length = right.len();
        match self.cut {
            Cut::None => {}
            Cut::Start => drop(right.drain(..length / 5)),
            Cut::Middle => drop(right.drain(2 * (length / 5)..3 * (length / 5))),
            Cut::Excerpt => right = right[rng.usize(..=length / 2)..][..length / 2].to_vec(),
            Cut::Shift => {
                let more =
                    Self { length: length / 4, cut: Cut::None, ..*self }.pair_under(schema, rng);
                right = [&right[length / 4..], &more.right].concat();
            }
            Cut::Rotation => right.rotate_left(length / 4),
        }
        Pair { planted: self.metric.cost(&left, &right, schema), left, right }
    }
}

/// 150 different passages of 300 letters, each followed by a copy under a schema of its own. The
/// copies have up to 50% edits, and two in five have lost their start or have it at their end.
pub fn passages_with_copies(text: &[Symbol], pi: usize, rng: &mut Rng) -> Vec<Vec<Symbol>> {
    const LENGTH: usize = 300;
    let mut passages: Vec<_> = text.chunks_exact(LENGTH).collect();
    rng.shuffle(&mut passages);
    let with_copy = |(index, passage): (usize, &[Symbol])| {
        let recipe = Recipe::new(Source::English(passage), LENGTH, 0.5 * rng.f64());
        let Pair { left, mut right, .. } = recipe.pair_under(&random_schema(26, pi, rng), rng);
        match index % 5 {
            0 => drop(right.drain(..LENGTH / 8)),
            1 => right.rotate_left(LENGTH / 12),
            _ => {}
        }
        [left, right]
    };
    passages.into_iter().take(150).enumerate().flat_map(with_copy).collect()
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
