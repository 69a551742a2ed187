//! The distinct sentences of two texts. The methods see each once, however often it is repeated.

use hashbrown::HashMap;

use crate::tokens::{Kind, tokenize};

/// The distinct sentences of one text, in the order of their first lines.
pub(crate) struct Distinct<'a> {
    pub sentences: Vec<&'a str>,
    /// The lines that hold each sentence.
    pub lines: Vec<Vec<usize>>,
}

pub(crate) struct Corpus<'a> {
    pub sides: [Distinct<'a>; 2],
    /// The source and target lines of each sentence that both texts hold. Such an untranslated
    /// copy would teach that every word translates itself, so it is in `sides` once at most: in
    /// the text whose language it has, where it may still find a translation.
    pub copies: Vec<[Vec<usize>; 2]>,
}

impl<'a> Corpus<'a> {
    pub fn new(texts: [&[&'a str]; 2]) -> Self {
        let mut lines_by_wording: HashMap<String, [Vec<usize>; 2]> = HashMap::new();
        for (side, text) in texts.iter().enumerate() {
            for (line, sentence) in text.iter().enumerate() {
                if let Some(wording) = wording(sentence) {
                    lines_by_wording.entry(wording).or_default()[side].push(line);
                }
            }
        }
        let is_copy = |lines: &[Vec<usize>; 2]| !lines.iter().any(Vec::is_empty);
        let (copied, alone): (Vec<_>, Vec<_>) =
            lines_by_wording.into_iter().partition(|(_, lines)| is_copy(lines));
        let mut kept = [Vec::new(), Vec::new()];
        if !copied.is_empty() {
            let languages =
                Languages::new(alone.iter().map(|(wording, lines)| (&**wording, side_of(lines))));
            for (wording, lines) in &copied {
                if let Some(side) = languages.side(wording) {
                    kept[side].push(lines[side].clone());
                }
            }
        }
        for (_, mut lines) in alone {
            let side = side_of(&lines);
            kept[side].push(std::mem::take(&mut lines[side]));
        }
        let sides = [0, 1].map(|side| {
            let mut lines = std::mem::take(&mut kept[side]);
            lines.sort_unstable();
            Distinct { sentences: lines.iter().map(|lines| texts[side][lines[0]]).collect(), lines }
        });
        let mut copies: Vec<_> = copied.into_iter().map(|(_, lines)| lines).collect();
        copies.sort_unstable();
        Corpus { sides, copies }
    }

    pub fn sentences(&self) -> [&[&'a str]; 2] {
        [&self.sides[0].sentences, &self.sides[1].sentences]
    }
}

fn side_of([source, _]: &[Vec<usize>; 2]) -> usize {
    usize::from(source.is_empty())
}

/// How often each word occurs in either text.
struct Languages<'a>(HashMap<&'a str, [usize; 2]>);

impl<'a> Languages<'a> {
    fn new(wordings: impl Iterator<Item = (&'a str, usize)>) -> Self {
        let mut counts: HashMap<_, [usize; 2]> = HashMap::new();
        for (wording, side) in wordings {
            wording.split_whitespace().for_each(|word| counts.entry(word).or_default()[side] += 1);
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

/// Pairs the lines of matched sentences, one to one: `(source line, target line, match)`.
///
/// A repeated sentence goes where its neighbour's partner points, and else in order.
pub(crate) fn pair_lines(
    matches: &[[&[usize]; 2]],
    sizes: [usize; 2],
) -> Vec<(usize, usize, usize)> {
    let mut owners = sizes.map(|size| vec![None; size]);
    let mut partners = vec![None; sizes[0]];
    for (number, lines) in matches.iter().enumerate() {
        if let [[source], [target]] = lines {
            partners[*source] = Some((*target, number));
        } else {
            (0..2).for_each(|side| {
                lines[side].iter().for_each(|line| owners[side][*line] = Some(number))
            });
        }
    }
    for source in 1..sizes[0] {
        if let (Some(number), Some((before, _))) = (owners[0][source], partners[source - 1])
            && owners[1].get(before + 1) == Some(&Some(number))
        {
            partners[source] = Some((before + 1, number));
            (owners[0][source], owners[1][before + 1]) = (None, None);
        }
    }
    for (number, lines) in matches.iter().enumerate() {
        let [sources, targets] = [0, 1].map(|side| {
            let owners = &owners[side];
            lines[side].iter().filter(move |line| owners[**line].is_some())
        });
        sources
            .zip(targets)
            .for_each(|(source, target)| partners[*source] = Some((*target, number)));
    }
    let pair = |(source, partner): (usize, Option<_>)| {
        partner.map(|(target, number)| (source, target, number))
    };
    partners.into_iter().enumerate().filter_map(pair).collect()
}
