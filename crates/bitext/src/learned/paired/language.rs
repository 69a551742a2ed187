//! Finds the lines that are not in their file's language, with no model of any language.
//!
//! Two naive Bayes models of letter trigrams compete for each line: that of the file, and that of
//! its strays. The strays' model starts as a flattened copy of the file's, which wins on any line
//! of unusual trigrams, and then learns from the lines that it wins.

use rayon::prelude::*;

use crate::learned::model::encoded::read;
use crate::tokens::{Kind, Token};

const BUCKETS: usize = 1 << 16;
const ROUNDS: usize = 5;
/// How many trigrams the flattened model is worth to the strays.
const IMAGINED: f32 = 3_000.0;
/// What a trigram that was never seen counts.
const UNSEEN: f32 = 0.03;
/// A change of subject gains less than this for each trigram, and a change of language more.
const MARGIN: f32 = 0.3;
/// The trigrams of a word overlap, so each counts at a discount.
const WEIGHT: f32 = 0.4;
/// The log odds of a stray before its trigrams are seen.
const PRIOR: f32 = -4.0;

/// For each pair, the probability that both sides are in their files' languages.
pub(super) fn in_language(sentences: [&[&str]; 2]) -> Vec<f64> {
    let of_pair = |(source, target): (&&str, &&str)| {
        let (source, target) = (read(source), read(target));
        (trigrams(&source, &target), trigrams(&target, &source))
    };
    let (sources, targets): (Vec<_>, Vec<_>) =
        sentences[0].par_iter().zip(sentences[1]).map(of_pair).unzip();
    let (sources, targets) = rayon::join(|| strays(&sources), || strays(&targets));
    sources
        .iter()
        .zip(targets)
        .map(|(source, target)| f64::from((1.0 - source) * (1.0 - target)))
        .collect()
}

/// The sorted hashes of a line's trigrams and glyphs. A word that the other side has too, such as
/// a name, is in no language.
fn trigrams(tokens: &[Token], others: &[Token]) -> Vec<u16> {
    let hash = |letters: &[char]| {
        let mixed =
            letters.iter().fold(0, |sum: u32, it| (sum ^ u32::from(*it)).wrapping_mul(0x9E37_79B1));
        (mixed >> 16) as u16
    };
    let mut hashes = Vec::new();
    for token in tokens.iter().filter(|token| others.iter().all(|other| other.form != token.form)) {
        let letters: Vec<char> = [' '].into_iter().chain(token.form.chars()).chain([' ']).collect();
        if !matches!(token.kind, Kind::Number | Kind::Mark) {
            hashes.extend(letters.windows(3).map(hash));
        }
    }
    hashes.sort_unstable();
    hashes
}

/// The probability that each line is a stray.
fn strays(lines: &[Vec<u16>]) -> Vec<f32> {
    let mut strays = vec![0.0; lines.len()];
    for round in 0..ROUNDS {
        let mut counts = [vec![0.0; BUCKETS], vec![0.0; BUCKETS]];
        for (line, stray) in lines.iter().zip(&strays) {
            for hash in line.iter().map(|hash| usize::from(*hash)) {
                counts[0][hash] += 1.0 - stray;
                counts[1][hash] += stray;
            }
        }
        let flat = |count: f32| (count + UNSEEN).sqrt();
        let flat_total: f32 = counts[0].iter().map(|count| flat(*count)).sum();
        let totals = counts.each_ref().map(|counts| counts.iter().sum::<f32>());
        let mut oddities = Vec::new();
        for (line, stray) in lines.iter().zip(&mut strays) {
            let mut log_ratio = -MARGIN * line.len() as f32;
            for repeats in line.chunk_by(|a, b| a == b) {
                // The line's own counts are left out.
                let (hash, times) = (usize::from(repeats[0]), repeats.len() as f32);
                let usual = (counts[0][hash] - times * (1.0 - *stray)).max(0.0);
                let odd = (counts[1][hash] - times * *stray).max(0.0);
                let chances = [
                    (usual + UNSEEN) / (totals[0] + UNSEEN * BUCKETS as f32),
                    (odd + IMAGINED * flat(usual) / flat_total) / (totals[1] + IMAGINED),
                ];
                log_ratio += times * libm::logf(chances[1] / chances[0]);
            }
            *stray = 1.0 / (1.0 + libm::expf(-PRIOR - WEIGHT * log_ratio));
            oddities.push(log_ratio / (line.len() + 20) as f32);
        }
        if round == 0 {
            // Many strays make each other look usual, so the oddest lines start as strays anyway.
            let mut ranked: Vec<usize> =
                (0..lines.len()).filter(|it| lines[*it].len() > 20).collect();
            ranked.sort_by(|a, b| oddities[*b].total_cmp(&oddities[*a]));
            ranked.iter().take(lines.len() / 20).for_each(|line| strays[*line] = 1.0);
        }
    }
    strays
}
