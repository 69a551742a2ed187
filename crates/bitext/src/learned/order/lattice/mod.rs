//! Forward-backward over the ways to walk through a band.
//!
//! The walk reads the source from start to end. Inside the band it takes beads and gaps, as in Gale
//! and Church's model. It may also step outside, leave any number of source sentences unpaired, and
//! come back at any target: that is a preface, a missing chapter or a part that was moved.

use super::band::Band;
use super::steps::{GAPS, LEAVE, Priors, SHAPES, STEPS};
use crate::learned::model::encoded::Runs;
use crate::learned::model::length::MAX_RUN;

/// The chance of coming in at some target, and at the start of some target document where a source
/// document starts.
const ANYWHERE: f64 = 0.05;
const AT_BORDERS: f64 = 0.1;
/// A less likely bead or point is not followed.
const NEGLIGIBLE: f64 = 1e-7;

/// A run of source sentences and the run of target sentences that translates it.
#[derive(Clone, Debug)]
pub(crate) struct Bead {
    pub runs: Runs,
    /// The probability of exactly this grouping.
    pub probability: f64,
    /// The log likelihood ratio of its words.
    pub words: f32,
}

/// A bead that ends at some point.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub from: u32,
    pub shape: u8,
    /// The part of the log odds that the words give, rounded.
    pub words: i16,
    /// The likelihood ratio of a translation against unrelated sentences.
    pub odds: f64,
}

/// The beads that end at each point.
#[derive(Default)]
pub(super) struct Edges {
    edges: Vec<Edge>,
    ends: Vec<usize>,
}

impl Edges {
    pub fn push(&mut self, edge: Edge) {
        self.edges.push(edge);
    }

    /// Turns to the next point.
    pub fn end_point(&mut self) {
        self.ends.push(self.edges.len());
    }

    pub fn concat(parts: Vec<Edges>) -> Self {
        let mut all = Edges::default();
        all.edges.reserve_exact(parts.iter().map(|part| part.edges.len()).sum());
        for part in parts {
            all.ends.extend(part.ends.iter().map(|end| end + all.edges.len()));
            all.edges.extend(part.edges);
        }
        all
    }

    fn at(&self, point: usize) -> &[Edge] {
        &self.edges[point.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[point]]
    }
}

pub(super) struct Lattice<'a> {
    pub band: &'a Band,
    pub edges: &'a Edges,
    /// For each side and position, whether a document starts or ends there.
    pub borders: &'a [Vec<bool>; 2],
    /// The number of target documents.
    pub documents: usize,
}

/// The result of one forward-backward pass.
pub(super) struct Posteriors {
    /// The beads that are not negligible, with their probabilities.
    pub beads: Vec<Bead>,
    /// The expected number of each kind of step.
    pub counts: [f64; STEPS],
    /// The log likelihood ratio of all walks against staying outside.
    pub log_odds: f64,
}

/// The sums over the walks that lead to each state. Each row has a scale of its own.
struct Forward {
    inside: Vec<f64>,
    /// By row: the walks that are outside after it.
    outside: Vec<f64>,
    /// By row: what its sums were divided by, beyond the row before.
    scales: Vec<f64>,
}

impl Lattice<'_> {
    /// Each sentence in a bead adds `bonus` to the log odds of a walk.
    pub fn posteriors(&self, priors: &Priors, bonus: f64) -> Posteriors {
        let mut priors = priors.clone();
        for (prior, [down, across]) in priors.0.iter_mut().zip(SHAPES) {
            *prior *= libm::exp(bonus * (down + across) as f64);
        }
        let priors = &priors;
        let forward = self.forward(priors);
        let rows = self.band.rows();
        let mut found = Posteriors { beads: Vec::new(), counts: [0.0; STEPS], log_odds: 0.0 };
        found.log_odds = forward.scales.iter().map(|scale| libm::log(*scale)).sum::<f64>()
            + libm::log(forward.outside[rows - 1]);
        // Probability flows backwards, to each predecessor by its share of the forward sum.
        let (mut visits, mut outside) = (vec![0.0; self.band.len()], 1.0);
        for row in (0..rows).rev() {
            let factors = forward.factors(row, forward.scales[row]);
            let arriving = forward.arriving(row) * factors[1];
            let share = outside / forward.outside[row];
            outside = share * arriving;
            for (column, point) in self.band.row(row).rev() {
                let left = share * forward.inside[point] * self.leaving([row, column], priors);
                found.counts[LEAVE] += if self.is_border([row, column]) { 0.0 } else { left };
                let visit = visits[point] + left;
                if visit < NEGLIGIBLE {
                    continue;
                }
                let share = visit / forward.inside[point];
                outside += share * self.entering([row, column]) * arriving;
                self.each_step([row, column], point, |from, step, down, odds| {
                    let flow = share * forward.inside[from] * factors[down] * priors.0[step] * odds;
                    visits[from] += flow;
                    found.counts[step] += flow;
                    if let Some([down, across]) = SHAPES.get(step).filter(|_| flow > 1e-3) {
                        let edge =
                            self.edges.at(point).iter().find(|it| usize::from(it.shape) == step);
                        found.beads.push(Bead {
                            runs: [row - down..row, column - across..column],
                            probability: flow.min(1.0),
                            words: edge.map_or(0.0, |edge| edge.words.into()),
                        });
                    }
                });
            }
        }
        found
    }

    fn forward(&self, priors: &Priors) -> Forward {
        let mut sums =
            Forward { inside: vec![0.0; self.band.len()], outside: Vec::new(), scales: Vec::new() };
        for row in 0..self.band.rows() {
            let factors = sums.factors(row, 1.0);
            let waiting = sums.arriving(row);
            let (mut outside, mut scale) = (waiting, waiting);
            for (column, point) in self.band.row(row) {
                let mut sum = waiting * self.entering([row, column]);
                self.each_step([row, column], point, |from, step, down, odds| {
                    sum += sums.inside[from] * factors[down] * priors.0[step] * odds;
                });
                sums.inside[point] = sum;
                outside += sum * self.leaving([row, column], priors);
                scale += sum;
            }
            self.band.row(row).for_each(|(_, point)| sums.inside[point] /= scale);
            sums.outside.push(outside / scale);
            sums.scales.push(scale);
        }
        sums
    }

    /// Calls `visit` with the start, kind, number of rows and odds of each step to a point.
    fn each_step(
        &self,
        [row, column]: [usize; 2],
        point: usize,
        mut visit: impl FnMut(usize, usize, usize, f64),
    ) {
        for edge in self.edges.at(point) {
            let step = usize::from(edge.shape);
            visit(edge.from as usize, step, SHAPES[step][0], edge.odds);
        }
        for size in 1..=GAPS {
            if let Some(from) = row.checked_sub(size).and_then(|it| self.band.point([it, column])) {
                visit(from, SHAPES.len() + size - 1, size, 1.0);
            }
            if let Some(from) = column.checked_sub(size).and_then(|it| self.band.point([row, it])) {
                visit(from, SHAPES.len() + GAPS + size - 1, 0, 1.0);
            }
        }
    }

    fn is_border(&self, [row, column]: [usize; 2]) -> bool {
        self.borders[0][row] && self.borders[1][column]
    }

    fn entering(&self, point: [usize; 2]) -> f64 {
        let anywhere = ANYWHERE / self.borders[1].len() as f64;
        if self.is_border(point) { AT_BORDERS / self.documents as f64 + anywhere } else { anywhere }
    }

    fn leaving(&self, point: [usize; 2], priors: &Priors) -> f64 {
        if self.is_border(point) { 1.0 } else { priors.leaving() }
    }
}

impl Forward {
    /// What turns the sums of the row that lies so many rows back into the scale of this one.
    fn factors(&self, row: usize, own_scale: f64) -> [f64; MAX_RUN + 1] {
        let mut factors = [1.0; MAX_RUN + 1];
        factors[1] = 1.0 / own_scale;
        for down in 2..=MAX_RUN.min(row) {
            factors[down] = factors[down - 1] / self.scales[row + 1 - down];
        }
        factors
    }

    /// The walks that are outside before a row, in the scale of the row before.
    fn arriving(&self, row: usize) -> f64 {
        row.checked_sub(1).map_or(1.0, |before| self.outside[before])
    }
}

#[cfg(test)]
mod tests;
