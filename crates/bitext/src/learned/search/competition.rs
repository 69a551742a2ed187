//! Loopy belief propagation on the constraint that a sentence has one partner at most.

use std::ops::Range;

use crate::learned::model::evidence::Evidence;
use crate::pairing::Open;

/// How often sources and targets exchange their claims.
const EXCHANGES: usize = 7;

#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub sentences: [usize; 2],
    pub evidence: Evidence,
    /// What its two sentences add to the printed log odds, once it has been judged.
    pub verdict: f32,
    pub probability: f64,
}

impl Candidate {
    pub fn new(sentences: [usize; 2], evidence: Evidence) -> Self {
        Candidate { sentences, evidence, verdict: 0.0, probability: 0.0 }
    }
}

/// Sets the probabilities of the candidates, which are sorted by source, from the log odds that
/// each would have without rivals.
pub(super) fn compete(
    candidates: &mut [Candidate],
    open: &Open,
    log_odds: impl Fn(&Candidate) -> f64,
) {
    // The bounds keep sums and products finite.
    let odds = |it: &Candidate| libm::exp(log_odds(it).clamp(-200.0, 200.0));
    let odds: Vec<f64> = candidates.iter().map(odds).collect();
    // A repeated sentence has room for several partners, so its rivals hardly count.
    let room = |side: usize, it: &Candidate| {
        1.0 / f64::from(open.occurrences(side, it.sentences[side])).powi(4)
    };
    let rivalries: Vec<[f64; 2]> = candidates.iter().map(|it| [room(0, it), room(1, it)]).collect();
    let rows = rows(candidates);
    // Each candidate's chance that no other source takes its target, and its odds beside the
    // other targets of its source.
    let (mut openings, mut bids) = (vec![1.0; odds.len()], vec![0.0; odds.len()]);
    for _ in 0..EXCHANGES {
        let mut columns = vec![Sum::default(); open.sizes()[1]];
        for row in rows.iter().cloned() {
            let mut claims = Sum::default();
            row.clone().for_each(|i| claims.add(odds[i] * openings[i]));
            for i in row {
                bids[i] = odds[i] / (1.0 + rivalries[i][0] * claims.without(odds[i] * openings[i]));
                columns[candidates[i].sentences[1]].add(bids[i]);
                candidates[i].probability = bids[i] * openings[i] / (1.0 + bids[i] * openings[i]);
            }
        }
        for (i, candidate) in candidates.iter().enumerate() {
            openings[i] =
                1.0 / (1.0 + rivalries[i][1] * columns[candidate.sentences[1]].without(bids[i]));
        }
    }
}

/// Where the candidates of each source lie.
fn rows(candidates: &[Candidate]) -> Vec<Range<usize>> {
    let rows = candidates.chunk_by(|a, b| a.sentences[0] == b.sentences[0]);
    rows.scan(0, |end, row| Some(std::mem::replace(end, *end + row.len())..*end)).collect()
}

/// A sum that can give up its largest term without losing the small ones to rounding.
#[derive(Clone, Copy, Default)]
struct Sum {
    largest: f64,
    rest: f64,
}

impl Sum {
    fn add(&mut self, term: f64) {
        self.rest += term.min(self.largest);
        self.largest = term.max(self.largest);
    }

    fn without(self, term: f64) -> f64 {
        if term == self.largest { self.rest } else { self.largest + (self.rest - term) }
    }
}
