//! Equation 7 by turns: the best matching under the schema, then the best schema for the matching.

use hashbrown::HashMap;
use pstring_core::{Matches, Symbol, best_schema, overlap};
use rayon::prelude::*;

use super::Lemmatized;
use crate::index::{Index, Searcher};
use crate::matching::{Scored, best_matching};
use crate::{Error, Progress, report};

const ROUNDS: usize = 4;
/// How many targets are scored for each source, and how many occurrences are read to find them.
const CANDIDATES: usize = 8;
const BUDGET: usize = 4_000;
/// A match that serves one pair of sentences would only let that pair vouch for itself.
const MIN_PAIRS: usize = 2;
/// Nor is a match made between lemmas that meet less than this many times as often as chance has
/// it: it would raise the similarity of wrong pairs nearly as much as that of right ones.
const MIN_LIFT: f64 = 3.0;

/// The sentence pairs and the word matches that equation 7 leads to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// Each `[source, target]` with its Jaccard similarity, those below the threshold too.
    pub pairs: Vec<([usize; 2], f64)>,
    /// The similarity that a pair needs to be worth more than leaving its sentences unmatched.
    pub threshold: f64,
    /// The known matches and the schema's.
    pub matches: Matches,
}

impl Lemmatized {
    /// Searches for the best pairs under one schema with blocks of up to `pi` lemmas a side.
    pub fn solve(&self, pi: usize, progress: Progress) -> Result<Solution, Error> {
        let sets = self.sentences.clone().map(|mut side| {
            for lemmas in &mut side {
                lemmas.sort_unstable();
                lemmas.dedup();
            }
            side
        });
        let index = Index::new(self.alphabet.len(), sets[1].iter().map(|set| set.iter().copied()));
        let known = Matches::from_pairs(self.known.iter().copied());
        let rules = self.rules(pi);
        report(progress, 0, ROUNDS)?;
        let mut solution = match_sentences(&sets, &index, known.clone());
        for round in 1..if pi == 0 { 1 } else { ROUNDS } {
            report(progress, round, ROUNDS)?;
            let schema = best_schema(gains(&sets, &solution, &known), &rules);
            solution =
                match_sentences(&sets, &index, Matches::new(&schema, &rules, self.alphabet.len()));
        }
        Ok(solution)
    }
}

fn match_sentences(sets: &[Vec<Vec<Symbol>>; 2], index: &Index, matches: Matches) -> Solution {
    let score_row = |searcher: &mut Searcher, (source, lemmas): (usize, &Vec<Symbol>)| {
        let partners = lemmas.iter().flat_map(|lemma| matches.partners(*lemma));
        let terms: Vec<_> = partners.map(|partner| (*partner, 1.0)).collect();
        let size = |target: usize| (lemmas.len() + sets[1][target].len()) as f32;
        let score = |target: usize| 1.0 - overlap(lemmas, &sets[1][target], &matches).distance();
        let mut targets = searcher.search(terms, BUDGET, CANDIDATES, size);
        targets.sort_unstable();
        targets.into_iter().map(|target| ([source, target], score(target))).collect::<Vec<Scored>>()
    };
    let rows = sets[0].par_iter().enumerate().with_min_len(256);
    let rows: Vec<_> = rows.map_init(|| index.searcher(), score_row).collect();
    let threshold = threshold(&rows);
    let pairs = best_matching(&rows.concat(), [sets[0].len(), sets[1].len()], 0.0);
    Solution { pairs, threshold, matches }
}

/// The threshold with the best estimated F1. A second-best target is a wrong one, so it shows what
/// the best target of a sentence without a translation scores.
fn threshold(rows: &[Vec<Scored>]) -> f64 {
    let top_two = |row: &Vec<Scored>| {
        row.iter().fold((0.0_f64, 0.0_f64), |(best, second), c| {
            (best.max(c.1), second.max(best.min(c.1)))
        })
    };
    let (mut bests, mut seconds): (Vec<_>, Vec<_>) = rows.iter().map(top_two).unzip();
    bests.sort_by(f64::total_cmp);
    seconds.sort_by(f64::total_cmp);
    let share_above = |scores: &[f64], least: f64| {
        1.0 - scores.partition_point(|score| *score < least) as f64 / scores.len() as f64
    };
    // Half of the sentences without a translation score below the second-bests' median.
    let Some(&median) = seconds.get(seconds.len() / 2) else { return 0.0 };
    let untranslated = (2.0 * (1.0 - share_above(&bests, median))).min(1.0);
    let f1 = |least: f64| {
        let kept = share_above(&bests, least);
        (kept - untranslated * share_above(&seconds, least)) / (kept + 1.0 - untranslated)
    };
    let plausible = bests.iter().copied().filter(|score| *score > median);
    plausible.max_by(|a, b| f1(*a).total_cmp(&f1(*b))).unwrap_or(1.0)
}

/// By how much a match of two lemmas would raise the summed similarity of the pairs, weighted by
/// how seldom either lemma occurs without the other (Dice's coefficient).
fn gains(
    sets: &[Vec<Vec<Symbol>>; 2],
    solution: &Solution,
    known: &Matches,
) -> Vec<(Symbol, Symbol, f64)> {
    let mut votes = Vec::new();
    let mut pairs_with: [HashMap<Symbol, usize>; 2] = Default::default();
    for &([source, target], _) in solution.pairs.iter().filter(|pair| pair.1 >= solution.threshold)
    {
        let (source, target) = (&sets[0][source], &sets[1][target]);
        for (counts, lemmas) in pairs_with.iter_mut().zip([source, target]) {
            lemmas.iter().for_each(|lemma| *counts.entry(*lemma).or_default() += 1);
        }
        let union = overlap(source, target, known);
        let gain = 1.0 / (union.pairs + union.alone) as f64;
        let free_targets: Vec<_> =
            target.iter().filter(|b| !source.iter().any(|a| known.contains(*a, **b))).collect();
        for &a in source.iter().filter(|a| !target.iter().any(|b| known.contains(**a, *b))) {
            votes.extend(free_targets.iter().map(|&&b| (a, b, gain)));
        }
    }
    votes.sort_by_key(|&(a, b, _)| (a, b));
    let pairs = solution.pairs.iter().filter(|pair| pair.1 >= solution.threshold).count();
    let total = |votes: &[(Symbol, Symbol, f64)]| {
        let (a, b, _) = votes[0];
        let dice = 2.0 * votes.len() as f64 / (pairs_with[0][&a] + pairs_with[1][&b]) as f64;
        let chance = (pairs_with[0][&a] * pairs_with[1][&b]) as f64 / pairs as f64;
        (votes.len() as f64 >= MIN_LIFT * chance && votes.len() >= MIN_PAIRS)
            .then(|| (a, b, dice * votes.iter().map(|vote| vote.2).sum::<f64>()))
    };
    votes.chunk_by(|x, y| (x.0, x.1) == (y.0, y.1)).filter_map(total).collect()
}
