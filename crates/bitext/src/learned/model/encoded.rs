//! One side of the corpus as numbers: every token is seen through several keys.

use std::ops::Range;

use hashbrown::HashMap;

use crate::tokens::{Kind, MAX_TOKENS, Token, bare_letters, tokenize};

/// A token has a key in each view, from the whole word to its shortest stem. Fine views are
/// precise and coarse ones are seen often, which stands in for a lemmatiser.
pub(crate) const VIEWS: usize = 3;
pub(crate) const COARSEST: usize = VIEWS - 1;

/// The least overlap of the word frequencies of two texts in one language.
const ONE_LANGUAGE: f32 = 0.45;

/// Keys of all views are numbered together.
pub(crate) type Key = u32;
pub(crate) type Keys = [Key; VIEWS];

/// A run of source sentences and a run of target sentences.
pub(crate) type Runs = [Range<usize>; 2];

/// One sentence of each side, as runs.
pub(crate) fn single(sentences: [usize; 2]) -> Runs {
    sentences.map(|sentence| sentence..sentence + 1)
}

/// A token that a translation seldom drops or changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Constant {
    Number,
    /// A word with a capital letter, inside a sentence, that is never written without one.
    Name,
}

pub(crate) struct Encoded {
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
    /// For each sentence, the first one that it repeats, or itself. Only those are counted.
    pub originals: Vec<usize>,
    /// The number of characters before each sentence, and in all.
    pub offsets: Vec<usize>,
    /// The number of tokens in the originals.
    total: f32,
    /// For each token, the fourth root of its chance alone over its chance after the token before it.
    pub novelties: Vec<f32>,
    /// For each key, the mean novelty of its tokens.
    pub mean_novelties: Vec<f32>,
}

pub(crate) struct Word {
    pub form: String,
    pub kind: Kind,
    pub keys: Keys,
    /// Never written with a small first letter, so it may be a name.
    pub maybe_name: bool,
}

impl Encoded {
    /// Sentences that are all taken as distinct.
    pub fn new(sentences: &[&str]) -> Self {
        Self::with_repeats(sentences, (0..sentences.len()).collect())
    }

    pub fn with_repeats(sentences: &[&str], originals: Vec<usize>) -> Self {
        let mut text = Encoded {
            tokens: Vec::new(),
            starts: vec![0],
            constants: Vec::new(),
            numbers: Default::default(),
            counts: Vec::new(),
            stems: Vec::new(),
            words: Vec::new(),
            originals,
            offsets: vec![0],
            total: 0.0,
            novelties: Vec::new(),
            mean_novelties: Vec::new(),
        };
        let mut word_numbers: HashMap<String, usize> = HashMap::new();
        for (number, sentence) in sentences.iter().enumerate() {
            if text.originals[number] != number {
                text.repeat(text.originals[number]);
                continue;
            }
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
            text.offsets.push(text.offsets[number] + (length + unread).max(1));
        }
        let mut common = vec![false; text.counts.len()];
        text.words.iter().for_each(|word| common[word.keys[0] as usize] = !word.maybe_name);
        for (keys, constant) in text.tokens.iter().zip(&mut text.constants) {
            constant.take_if(|_| common[keys[0] as usize]);
        }
        text.total = (text.counts.iter().map(|it| *it as usize).sum::<usize>() / VIEWS) as f32;
        text.novelties = text.novelties();
        text.mean_novelties = text.mean_novelties();
        text
    }

    fn repeat(&mut self, original: usize) {
        self.offsets.push(self.offsets[self.len()] + self.length(original..original + 1));
        self.constants.extend_from_within(self.span(original));
        self.tokens.extend_from_within(self.span(original));
        self.starts.push(self.tokens.len());
    }

    /// A bigram model: the words of a set phrase predict each other, so they are not separate
    /// evidence.
    fn novelties(&self) -> Vec<f32> {
        let bigrams = |sentence| {
            let stems = self.sentence(sentence).iter().map(|keys| keys[COARSEST]);
            std::iter::once(None).chain(stems.clone().map(Some)).zip(stems)
        };
        let sentences = self.distinct().count() as f32;
        let mut counts: HashMap<_, u32> = HashMap::new();
        self.distinct()
            .flat_map(bigrams)
            .for_each(|bigram| *counts.entry(bigram).or_default() += 1);
        let novelty = |bigram @ (before, stem): (Option<Key>, Key)| {
            let chances = before.map_or(sentences, |key| self.counts[key as usize] as f32);
            let conditional = (counts[&bigram] - 1) as f32 / (chances + 2.0);
            // Half of the time a token follows from the one before it. The root leaves most
            // evidence to the rest of a phrase, which a translation may well change.
            1.0 / (conditional * self.rarity(stem)).midpoint(1.0).max(1.0).sqrt().sqrt()
        };
        (0..self.len()).flat_map(bigrams).map(novelty).collect()
    }

    fn mean_novelties(&self) -> Vec<f32> {
        let mut means = vec![0.0; self.counts.len()];
        for token in self.distinct().flat_map(|sentence| self.span(sentence)) {
            for key in self.tokens[token].map(|key| key as usize) {
                means[key] += self.novelties[token] / self.counts[key] as f32;
            }
        }
        means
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

    /// Whether the texts use the same words about equally often.
    pub fn shares_language_with(&self, other: &Encoded) -> bool {
        let shared = self.words.iter().filter(|word| word.kind == Kind::Word).filter_map(|word| {
            let key = other.numbers[0].get(&word.form)?;
            Some(1.0 / self.rarity(word.keys[0]).max(other.rarity(*key)))
        });
        shared.sum::<f32>() > ONE_LANGUAGE
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The sentences that repeat no earlier one.
    pub fn distinct(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.len()).filter(|sentence| self.originals[*sentence] == *sentence)
    }

    /// The number of characters in a run of sentences.
    pub fn length(&self, run: Range<usize>) -> usize {
        self.offsets[run.end] - self.offsets[run.start]
    }

    /// Where a run of sentences lies among all the tokens.
    pub fn run_span(&self, run: &Range<usize>) -> Range<usize> {
        self.starts[run.start]..self.starts[run.end]
    }

    pub fn run(&self, run: &Range<usize>) -> &[Keys] {
        &self.tokens[self.run_span(run)]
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

    /// The constants among some tokens, with their positions there.
    pub fn constants(&self, span: Range<usize>) -> impl Iterator<Item = (u32, Constant)> {
        let tokens = (0..).zip(&self.constants[span]);
        tokens.filter_map(|(token, constant)| Some((token, (*constant)?)))
    }

    /// One over the chance that a token has this key.
    pub fn rarity(&self, key: Key) -> f32 {
        self.total / self.counts[key as usize] as f32
    }
}

/// The tokens of a sentence, as [`Encoded`] numbers them.
pub(crate) fn read(sentence: &str) -> Vec<Token<'_>> {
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
