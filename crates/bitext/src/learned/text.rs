//! One side of the corpus as numbers: every token is seen through several keys.

use std::ops::Range;

use hashbrown::HashMap;

use crate::tokens::{Kind, MAX_TOKENS, Token, bare_letters, tokenize};

/// A token has a key in each view, from the whole word to its shortest stem. Fine views are
/// precise and coarse ones are seen often, which stands in for a lemmatiser.
pub(super) const VIEWS: usize = 3;
pub(super) const COARSEST: usize = VIEWS - 1;

/// Keys of all views are numbered together.
pub(super) type Key = u32;
pub(super) type Keys = [Key; VIEWS];

/// A token that a translation seldom drops or changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Constant {
    Number,
    /// A word with a capital letter, inside a sentence, that is never written without one.
    Name,
}

pub(super) struct Text {
    tokens: Vec<Keys>,
    starts: Vec<usize>,
    /// For each token, whether it is a constant.
    constants: Vec<Option<Constant>>,
    numbers: [HashMap<String, Key>; VIEWS],
    /// How often each key occurs.
    pub counts: Vec<u32>,
    /// The coarsest key of the tokens that have each key.
    pub stems: Vec<Key>,
    /// The tokens that are spelled out, as opposed to glyphs.
    pub words: Vec<Word>,
    /// The logarithm of each sentence's length in characters.
    pub log_lengths: Vec<f32>,
    /// For each token, its chance alone over its chance after the token before it.
    pub novelties: Vec<f32>,
}

pub(super) struct Word {
    pub form: String,
    pub kind: Kind,
    pub keys: Keys,
    /// Never written with a small first letter, so it may be a name.
    pub maybe_name: bool,
}

impl Text {
    pub fn new(sentences: &[&str]) -> Self {
        let mut text = Text {
            tokens: Vec::new(),
            starts: vec![0],
            constants: Vec::new(),
            numbers: Default::default(),
            counts: Vec::new(),
            stems: Vec::new(),
            words: Vec::new(),
            log_lengths: Vec::new(),
            novelties: Vec::new(),
        };
        let mut word_numbers: HashMap<String, usize> = HashMap::new();
        for sentence in sentences {
            let tokens = read(sentence);
            for (at, token) in tokens.iter().enumerate() {
                let keys = if token.kind == Kind::Glyph {
                    text.intern(spell_keys(&tokens, at))
                } else {
                    let number = *word_numbers.entry_ref(&*token.form).or_insert_with(|| {
                        let (form, keys) = (token.form.to_string(), spell_keys(&tokens, at));
                        let keys = text.intern(keys);
                        text.words.push(Word { form, kind: token.kind, keys, maybe_name: true });
                        text.words.len() - 1
                    });
                    let word = &mut text.words[number];
                    word.maybe_name &=
                        !sentence[token.span.start..].starts_with(char::is_lowercase);
                    word.keys
                };
                keys.iter().for_each(|key| text.counts[*key as usize] += 1);
                text.tokens.push(keys);
                let capital =
                    at > 0 && sentence[token.span.start..].starts_with(char::is_uppercase);
                let number = (token.kind == Kind::Number).then_some(Constant::Number);
                text.constants.push(number.or(capital.then_some(Constant::Name)));
            }
            text.starts.push(text.tokens.len());
            let length: usize = tokens.iter().map(|token| token.form.chars().count() + 1).sum();
            let unread = tokens.last().map_or(0, |last| sentence[last.span.end..].trim().len());
            text.log_lengths.push(libm::logf((length + unread).max(1) as f32));
        }
        let mut common = vec![false; text.counts.len()];
        text.words.iter().for_each(|word| common[word.keys[0] as usize] = !word.maybe_name);
        for (keys, constant) in text.tokens.iter().zip(&mut text.constants) {
            constant.take_if(|_| common[keys[0] as usize]);
        }
        text.novelties = text.novelties();
        text
    }

    /// A bigram model: the words of a set phrase predict each other, so they are not separate
    /// evidence.
    fn novelties(&self) -> Vec<f32> {
        let bigrams = || {
            (0..self.len()).flat_map(|sentence| {
                let stems = self.sentence(sentence).iter().map(|keys| keys[COARSEST]);
                std::iter::once(None).chain(stems.clone().map(Some)).zip(stems)
            })
        };
        let mut counts: HashMap<_, u32> = HashMap::new();
        bigrams().for_each(|bigram| *counts.entry(bigram).or_default() += 1);
        let novelty = |bigram @ (before, stem): (Option<Key>, Key)| {
            let chances = before.map_or(self.len() as f32, |key| self.counts[key as usize] as f32);
            let conditional = (counts[&bigram] - 1) as f32 / (chances + 2.0);
            // Half of the time a token follows from the one before it, and half of the time not.
            1.0 / (conditional * self.rarity(stem)).midpoint(1.0).max(1.0)
        };
        bigrams().map(novelty).collect()
    }

    fn intern(&mut self, spellings: [String; VIEWS]) -> Keys {
        let mut keys = [0; VIEWS];
        for (view, spelling) in spellings.into_iter().enumerate().rev() {
            let fresh = self.counts.len() as Key;
            keys[view] = *self.numbers[view].entry(spelling).or_insert(fresh);
            if keys[view] == fresh {
                self.counts.push(0);
                self.stems.push(keys[COARSEST]);
            }
        }
        keys
    }

    /// The keys that a token from elsewhere shares with this text.
    pub fn look_up(&self, tokens: &[Token], at: usize) -> [Option<Key>; VIEWS] {
        let spellings = spell_keys(tokens, at);
        std::array::from_fn(|view| self.numbers[view].get(&spellings[view]).copied())
    }

    pub fn len(&self) -> usize {
        self.log_lengths.len()
    }

    pub fn token_count(&self) -> usize {
        self.tokens.len()
    }

    /// Where a sentence lies among all the tokens.
    pub fn span(&self, sentence: usize) -> Range<usize> {
        self.starts[sentence]..self.starts[sentence + 1]
    }

    pub fn sentence(&self, sentence: usize) -> &[Keys] {
        &self.tokens[self.span(sentence)]
    }

    /// The constants of a sentence, with their positions.
    pub fn constants(&self, sentence: usize) -> impl Iterator<Item = (u32, Constant)> {
        let tokens = (0..).zip(&self.constants[self.span(sentence)]);
        tokens.filter_map(|(token, constant)| Some((token, (*constant)?)))
    }

    /// One over the chance that a token has this key.
    pub fn rarity(&self, key: Key) -> f32 {
        self.tokens.len() as f32 / self.counts[key as usize] as f32
    }
}

/// The tokens of a sentence, as [`Text`] numbers them.
pub(super) fn read(sentence: &str) -> Vec<Token<'_>> {
    tokenize(sentence).take(MAX_TOKENS).collect()
}

/// A word is seen whole and by two prefixes; a glyph with either neighbour and alone.
fn spell_keys(tokens: &[Token], at: usize) -> [String; VIEWS] {
    let form = &*tokens[at].form;
    let glyph = |at: Option<usize>| match at.and_then(|at| tokens.get(at)) {
        Some(token) if token.kind == Kind::Glyph => &*token.form,
        _ => " ",
    };
    let prefix = |letters| bare_letters(form).take(letters).collect();
    match tokens[at].kind {
        Kind::Word | Kind::Loanword => [form.into(), prefix(6), prefix(4)],
        Kind::Number | Kind::Mark => [form.into(), form.into(), form.into()],
        Kind::Glyph => [
            [glyph(at.checked_sub(1)), form].concat(),
            [form, glyph(Some(at + 1))].concat(),
            form.into(),
        ],
    }
}
