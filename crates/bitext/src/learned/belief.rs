//! From the evidence for each candidate to the probability that it is a translation.
//!
//! A sentence has one partner at most, so candidates compete; neighbours support each other if the
//! texts turn out to be in order; and the share of sentences that have a partner is estimated.

use std::ops::Range;

use super::evidence::Evidence;
use super::hmm::{JumpCounts, Jumps, Link};

#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub sentences: [usize; 2],
    pub evidence: Evidence,
    pub probability: f64,
}

/// How often the share of translations and the order are estimated anew in one update.
const PASSES: usize = 5;
/// How often sources and targets exchange their claims in one pass.
const EXCHANGES: usize = 6;
/// How much the scarcity of translations counts against each pair in the verdict.
const DOUBT: f64 = 0.8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    /// Hopeful, since wrong pairs teach nothing that recurs, while right ones start the lexicon.
    Learning,
    /// Strict. Texts on one subject hold look-alikes, which pass for translations where true ones
    /// are rare. So only sure pairs count towards the share, and names and numbers must agree.
    Verdict,
}

pub(super) struct Belief {
    sizes: [usize; 2],
    /// The estimated number of translations.
    pairs: f64,
    /// The least share of the shorter text that is taken to have a translation while learning. It
    /// lets a faint start grow, and fades so that unrelated texts do not grow a lexicon of their own.
    prior_share: f64,
    /// How the order of the targets follows that of the sources, if it may.
    order: Option<Jumps>,
}

impl Belief {
    pub fn new(sizes: [usize; 2]) -> Self {
        Belief {
            sizes,
            prior_share: 0.3,
            pairs: 0.3 * sizes[0].min(sizes[1]) as f64,
            order: Some(jump_counts().estimate()),
        }
    }

    pub fn in_order(&self) -> bool {
        self.order.is_some()
    }

    /// The log odds that a candidate could reach with its neighbours' support.
    pub fn prospect(&self, evidence: &Evidence) -> f64 {
        let support = if self.in_order() { libm::log(self.sizes[1] as f64) } else { 0.0 };
        evidence.log_odds(self.prior() + support)
    }

    /// The log odds that a random pair is a translation.
    fn prior(&self) -> f64 {
        libm::log(self.pairs / self.sizes[0] as f64 / self.sizes[1] as f64)
    }

    /// Sets the probabilities of the candidates, which are sorted by source.
    pub fn update(&mut self, candidates: &mut [Candidate], stage: Stage) {
        self.prior_share *= 0.7;
        let most = self.sizes[0].min(self.sizes[1]) as f64;
        let (counted_from, least) = match stage {
            Stage::Learning => (0.3, self.prior_share * most),
            Stage::Verdict => (0.95, 0.5),
        };
        for _ in 0..PASSES {
            let mut odds = self.odds(candidates, stage);
            let mut openings = compete(candidates, &odds, self.sizes[1]);
            if let Some(order) = &self.order {
                self.weigh_order(order, candidates, &mut odds, &openings);
                openings = compete(candidates, &odds, self.sizes[1]);
            }
            for row in rows(candidates) {
                let total = 1.0 + row.clone().map(|i| odds[i] * openings[i]).sum::<f64>();
                row.for_each(|i| candidates[i].probability = odds[i] * openings[i] / total);
            }
            let found: f64 =
                candidates.iter().map(|c| c.probability).filter(|p| *p > counted_from).sum();
            self.pairs = found.clamp(least, most);
            self.order = order(candidates, self.sizes);
        }
    }

    /// The odds of each candidate if nothing competed with it.
    fn odds(&self, candidates: &[Candidate], stage: Stage) -> Vec<f64> {
        // Two sentences that no other takes are the likelier a pair, the fewer such there are.
        let (prior, leftovers) = (self.prior(), -libm::log(self.free(0) * self.free(1)));
        let doubt = DOUBT * libm::log(self.pairs / self.sizes[0].min(self.sizes[1]) as f64);
        let odds = |Candidate { evidence, .. }: &Candidate| {
            let verdict = if stage == Stage::Verdict { doubt + evidence.constants() } else { 0.0 };
            bounded_exp(evidence.log_odds(prior) + leftovers + verdict)
        };
        candidates.iter().map(odds).collect()
    }

    /// The share of one side's sentences that have no partner. A few such are always assumed, or
    /// the last two sentences of short texts would be paired whatever they said.
    fn free(&self, side: usize) -> f64 {
        1.0 - self.pairs / (self.sizes[side] + 3) as f64
    }

    /// Multiplies the odds of each candidate by what its neighbours' partners say of it.
    fn weigh_order(
        &self,
        order: &Jumps,
        candidates: &[Candidate],
        odds: &mut [f64],
        openings: &[f64],
    ) {
        let link = |((c, odds), opening): ((&Candidate, &f64), &f64)| Link {
            step: c.sentences[0] as u32,
            place: c.sentences[1] as u32,
            // The bounds keep the chance of no link at all within the precision of a float.
            odds: (odds * opening).clamp(1e-20, 1e4) as f32,
            // One over the prior of this place, tempered as the prior was.
            rarity: (libm::pow(self.sizes[1] as f64, c.evidence.temper()) * self.free(1)) as f32,
        };
        let links: Vec<Link> = candidates.iter().zip(&*odds).zip(openings).map(link).collect();
        let posteriors = order.posteriors(&links);
        for row in rows(candidates) {
            let unlinked = (1.0 - posteriors[row.clone()].iter().sum::<f64>()).max(1e-12);
            row.for_each(|i| odds[i] *= posteriors[i] / f64::from(links[i].odds) / unlinked);
        }
    }
}

/// The probabilities of pairs that are given, not chosen, from their log likelihood ratios. The
/// share of translations among them is estimated too.
pub(super) fn mixture(log_ratios: &[f64]) -> Vec<f64> {
    let ratios: Vec<f64> = log_ratios.iter().map(|log| bounded_exp(*log)).collect();
    let probabilities =
        |share: f64| ratios.iter().map(move |ratio| share * ratio / (share * ratio + 1.0 - share));
    let estimate = |share| (probabilities(share).sum::<f64>() + 1.0) / (ratios.len() + 2) as f64;
    probabilities((0..30).fold(0.5, |share, _| estimate(share))).collect()
}

/// Sums and products of the results stay finite.
fn bounded_exp(log: f64) -> f64 {
    libm::exp(log.clamp(-200.0, 200.0))
}

/// Where the candidates of each source lie.
fn rows(candidates: &[Candidate]) -> Vec<Range<usize>> {
    let rows = candidates.chunk_by(|a, b| a.sentences[0] == b.sentences[0]);
    rows.scan(0, |end, row| Some(std::mem::replace(end, *end + row.len())..*end)).collect()
}

/// Before any pair is found, texts are as likely to be in order as not.
fn jump_counts() -> JumpCounts {
    JumpCounts::new(2.0, 0.5)
}

/// The order that the likely pairs show. A long text has to show some; a short one keeps the
/// benefit of the doubt.
fn order(candidates: &[Candidate], sizes: [usize; 2]) -> Option<Jumps> {
    let likely = candidates.iter().filter(|c| c.probability > 0.5);
    let links: Vec<_> = likely.map(|c| (c.sentences[0] as u32, c.sentences[1] as u32)).collect();
    let mut counts = jump_counts();
    counts.add(&links, sizes[1]);
    let jumps = counts.estimate();
    let straight = links.array_windows().filter(|[a, b]| (a.0 + 1, a.1 + 1) == *b).count();
    (sizes[0] < 100 || straight >= 2.max(links.len() / 50)).then_some(jumps)
}

/// For each candidate, the chance that no other source takes its target: belief propagation on
/// the constraint that a sentence has one partner at most.
fn compete(candidates: &[Candidate], odds: &[f64], targets: usize) -> Vec<f64> {
    let mut openings = vec![1.0; odds.len()];
    let rows = rows(candidates);
    let mut bids = vec![0.0; odds.len()];
    for _ in 0..EXCHANGES {
        let mut columns = vec![Sum::default(); targets];
        for row in rows.iter().cloned() {
            let mut claims = Sum::default();
            row.clone().for_each(|i| claims.add(odds[i] * openings[i]));
            for i in row {
                bids[i] = odds[i] / (1.0 + claims.without(odds[i] * openings[i]));
                columns[candidates[i].sentences[1]].add(bids[i]);
            }
        }
        for ((opening, candidate), bid) in openings.iter_mut().zip(candidates).zip(&bids) {
            *opening = 1.0 / (1.0 + columns[candidate.sentences[1]].without(*bid));
        }
    }
    openings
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
