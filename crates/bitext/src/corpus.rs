//! The sentences of two texts that have a word, and which of them repeat each other.

use std::ops::Range;

use hashbrown::HashMap;
use rayon::prelude::*;

use crate::tokens::{Kind, tokenize};

/// One text. Its sentences are numbered without those that have no word.
#[derive(Default)]
pub(crate) struct Side<'a> {
    pub sentences: Vec<&'a str>,
    /// The index of each sentence in the caller's text.
    pub indices: Vec<usize>,
    /// Sentences with the same [`wording`], in either text, have the same number.
    pub wordings: Vec<usize>,
    /// For each sentence, the first one with its wording.
    pub originals: Vec<usize>,
    /// Whether the other text holds the sentence too, and this one is not clearly its language.
    /// Such a copy has no translation to look for.
    pub foreign: Vec<bool>,
    /// The documents that hold a sentence.
    pub documents: Vec<Range<usize>>,
}

impl Side<'_> {
    pub fn len(&self) -> usize {
        self.sentences.len()
    }
}

pub(crate) struct Corpus<'a> {
    pub sides: [Side<'a>; 2],
    /// The first source and target sentence of each wording that both texts hold.
    pub copies: Vec<[usize; 2]>,
}

impl<'a> Corpus<'a> {
    /// `documents` are ranges that cover each text in order.
    pub fn new(texts: [&[&'a str]; 2], documents: [&[Range<usize>]; 2]) -> Self {
        let spelled: [Vec<_>; 2] =
            texts.map(|text| text.par_iter().map(|it| wording(it)).collect());
        let mut numbers = HashMap::new();
        let mut firsts: Vec<(&str, [Option<usize>; 2])> = Vec::new();
        let mut sides = [0, 1].map(|at| {
            let mut side = Side::default();
            for (index, wording) in spelled[at].iter().enumerate() {
                let Some(wording) = wording else { continue };
                let number = *numbers.entry(wording).or_insert_with(|| {
                    firsts.push((wording, [None; 2]));
                    firsts.len() - 1
                });
                side.originals.push(*firsts[number].1[at].get_or_insert(side.len()));
                side.sentences.push(texts[at][index]);
                side.indices.push(index);
                side.wordings.push(number);
            }
            let place = |index| side.indices.partition_point(|other| *other < index);
            let ranges = documents[at].iter().map(|range| place(range.start)..place(range.end));
            side.documents = ranges.filter(|range| !range.is_empty()).collect();
            side
        });
        let copies: Vec<_> = firsts
            .iter()
            .filter_map(|(_, [source, target])| Some([(*source)?, (*target)?]))
            .collect();
        let languages = Languages::new(if copies.is_empty() { &[] } else { &firsts });
        for (at, side) in sides.iter_mut().enumerate() {
            let is_foreign = |number: &usize| {
                let (wording, firsts) = firsts[*number];
                firsts[1 - at].is_some() && languages.side(wording) != Some(at)
            };
            side.foreign = side.wordings.iter().map(is_foreign).collect();
        }
        Corpus { sides, copies }
    }

    /// Whether two runs are one sentence and its untranslated copy.
    pub fn is_copy(&self, [sources, targets]: &[Range<usize>; 2]) -> bool {
        sources.len() + targets.len() == 2
            && self.sides[0].wordings[sources.start] == self.sides[1].wordings[targets.start]
    }
}

/// How often each word occurs in the sentences that only one text holds.
struct Languages<'a>(HashMap<&'a str, [usize; 2]>);

impl<'a> Languages<'a> {
    fn new(wordings: &[(&'a str, [Option<usize>; 2])]) -> Self {
        let mut counts: HashMap<_, [usize; 2]> = HashMap::new();
        for (wording, firsts) in wordings {
            if let Some(absent) = firsts.iter().position(Option::is_none) {
                let words = wording.split_whitespace();
                words.for_each(|word| counts.entry(word).or_default()[1 - absent] += 1);
            }
        }
        Languages(counts)
    }

    /// The text that the words of a sentence clearly belong to.
    fn side(&self, wording: &str) -> Option<usize> {
        let counts = || wording.split_whitespace().filter_map(|word| self.0.get(word));
        let votes =
            [0, 1].map(|side| counts().filter(|count| count[side] > 3 * count[1 - side]).count());
        (0..2).find(|&side| votes[side] >= 2 + 2 * votes[1 - side])
    }
}

/// What tells a sentence from others: its words, and whether it asks. `None` if it has no word.
pub(crate) fn wording(sentence: &str) -> Option<String> {
    let mut wording = String::with_capacity(sentence.len());
    let mut has_word = false;
    for token in tokenize(sentence).filter(|token| token.kind != Kind::Mark || token.form == "?") {
        has_word |= token.kind != Kind::Mark;
        wording.extend([&token.form, " "]);
    }
    has_word.then_some(wording)
}
