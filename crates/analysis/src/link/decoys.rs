//! Scores the links between two files by target-decoy analysis, with runners-up as the decoys.
//!
//! Two shops never word a title alike, so no pair of their products is free of conflicts. What
//! shows the matches is that best candidates stand further above the rest than chance would put
//! them. By chance, the gap from a record's first candidate to its second is twice that from its
//! second to its third (Rényi's representation of order statistics). The runners-up so tell how
//! many false links to expect at each prominence.

use libm::{expf, logf};

use super::matcher::Candidate;
use super::model::logistic;

/// Added to strengths before their log is taken, so that the ratios of weak ones count for little.
const SOFTENING: f32 = 3.0;
/// The weight of a pair's lead over its best rival, beside its own strength.
const LEAD: f32 = 0.4;
/// What a decoy counts for. They overstate the false links, since a lead is not bounded as a real
/// pair's is, and a link also has to be the best of its other record.
const DECOY_WEIGHT: f32 = 0.75;
/// The width of a bin of prominence.
const STEP: f32 = 0.02;

/// The three greatest strengths of each record of one side.
pub(super) struct TopThree(Vec<[f32; 3]>);

impl TopThree {
    pub fn new(pairs: &[Candidate], side: usize, records: usize) -> Self {
        let mut top_three = vec![[0.0f32; 3]; records];
        for pair in pairs {
            let mut strength = pair.strength;
            for place in &mut top_three[pair.records[side] as usize] {
                (*place, strength) = (place.max(strength), place.min(strength));
            }
        }
        Self(top_three)
    }

    /// The greatest strength of `record`, apart from one pair of this `strength`.
    pub fn rival(&self, record: u32, strength: f32) -> f32 {
        let [first, second, _] = self.0[record as usize];
        if strength < first { first } else { second }
    }

    /// How each record's best pair stands.
    pub fn leaders(&self) -> impl Iterator<Item = Margin> {
        self.0.iter().map(|&[strength, rival, _]| Margin { strength, rival })
    }

    /// For each bin, how many records without a match are expected to have a pair that prominent,
    /// judging by the records whose best pair is less prominent than `limit`.
    fn false_links(&self, limit: f32) -> Vec<f32> {
        let is_below =
            |&&[strength, rival, _]: &&[f32; 3]| Margin { strength, rival }.prominence() < limit;
        let top_three = Vec::from_iter(self.0.iter().filter(is_below));
        let histogram = |value: fn(&[f32; 3]) -> f32| {
            let mut shares = Vec::new();
            for bin in top_three.iter().map(|top| bin(value(top))) {
                shares.resize(shares.len().max(bin + 1), 0.0f32);
                shares[bin] += 1.0 / top_three.len() as f32;
            }
            shares
        };
        let seconds = histogram(|top| scaled(top[1]));
        let leads = histogram(|top| (1.0 + LEAD) * 2.0 * (scaled(top[1]) - scaled(top[2])));
        // A decoy is any record's second strength with any record's lead.
        let mut decoys = vec![0.0; seconds.len() + leads.len() + 1];
        for (second, seconds) in seconds.iter().enumerate() {
            for (lead, leads) in leads.iter().enumerate() {
                decoys[second + lead] += seconds * leads * self.0.len() as f32;
            }
        }
        let (unmatched, mut above) = (self.unmatched_share(), 1.0);
        for count in decoys.iter_mut().rev() {
            above += *count;
            *count = unmatched * above;
        }
        decoys
    }

    /// An upper bound on the share of records that have no match.
    ///
    /// Say that chance gives a record Poisson(λ) candidates above some low strength. With a share
    /// u unmatched, `u e^-λ` of the records have none above it, and `e^-λ (1 + u λ)` at most one.
    fn unmatched_share(&self) -> f32 {
        let records = self.0.len() as f32;
        let mut seconds = Vec::from_iter(self.0.iter().map(|top| top[1]));
        seconds.sort_unstable_by(f32::total_cmp);
        let estimate = |quantile: usize| {
            let low = seconds.get(seconds.len() * quantile / 100)?.max(1.0);
            let below = |place: usize| self.0.iter().filter(|top| top[place] <= low).count() as f32;
            let error = ((below(0) + 1.0) * (1.0 - below(0) / records)).sqrt();
            let (none, at_most_one) = ((below(0) + 2.0 * error) / records, below(1) / records);
            let mut rates = (0..1000).map(|step| step as f32 / 100.0);
            rates
                .find(|rate| expf(-rate) + none * rate <= at_most_one)
                .map(|rate| none * expf(rate))
        };
        [25, 50].into_iter().filter_map(estimate).fold(1.0, f32::min)
    }
}

fn bin(prominence: f32) -> usize {
    (prominence / STEP).round() as usize
}

fn scaled(strength: f32) -> f32 {
    logf(1.0 + strength / SOFTENING)
}

/// A pair's strength and that of its best rival.
#[derive(Clone, Copy, Debug)]
pub(super) struct Margin {
    pub strength: f32,
    pub rival: f32,
}

impl Margin {
    fn prominence(self) -> f32 {
        scaled(self.strength) + LEAD * (scaled(self.strength) - scaled(self.rival))
    }
}

/// The share of true links as prominence falls.
pub(super) struct Decoys {
    /// Each step's least prominence, and its share.
    steps: Vec<(f32, f32)>,
    /// No weaker pair is a link, however many of the records have one.
    weakest: f32,
}

impl Decoys {
    /// `links` are the pairs that would be linked if all were true.
    pub fn new(top_three: &[&TopThree], links: impl Iterator<Item = Margin>) -> Self {
        let mut prominences = Vec::from_iter(links.map(Margin::prominence));
        prominences.sort_unstable_by(|first, second| second.total_cmp(first));
        let mut steps = regress(top_three, &prominences, f32::MAX);
        // A match pushes its record's chance candidates up the ranks of decoys, so the records
        // that are then matched are left out of a second estimate.
        if let Some(&(limit, _)) = steps.iter().rfind(|step| step.1 > 0.5) {
            steps = regress(top_three, &prominences, limit);
        }
        let records = top_three.iter().map(|side| side.0.len()).max().unwrap_or(0);
        Self { steps, weakest: 0.3 * logf(records as f32 + 10.0) }
    }

    pub fn score(&self, margin: Margin) -> f32 {
        // That a record's best pair is likely true says nothing for a far worse one.
        if margin.strength < self.weakest.max(margin.rival / 2.0) {
            return 0.0;
        }
        let prominence = margin.prominence();
        let share = self
            .steps
            .get(self.steps.partition_point(|step| step.0 > prominence))
            .map_or(0.0, |step| step.1);
        // That a record has a match does not say that this is the one, if a rival is as strong.
        let clarity = logistic((margin.strength - margin.rival) / SOFTENING - 1.0);
        if share > 0.5 { 0.5 + (share - 0.5) * clarity } else { share }
    }
}

/// The steps for links of these falling `prominences`, by isotonic regression: the slopes of the
/// lower convex hull of false links against links.
fn regress(top_three: &[&TopThree], prominences: &[f32], limit: f32) -> Vec<(f32, f32)> {
    let sides = Vec::from_iter(top_three.iter().map(|side| side.false_links(limit)));
    let false_links = |prominence: f32| {
        // Duplicates in one file pose as runners-up, so the side with fewer decoys is believed.
        let of_side = |side: &Vec<f32>| side[bin(prominence).min(side.len() - 1)];
        let expected = sides.iter().map(of_side).fold(f32::MAX, f32::min);
        DECOY_WEIGHT * (expected + expected.sqrt())
    };
    let mut hull = vec![(0, 0.0)];
    let slope = |from: (usize, f32), to: (usize, f32)| (to.1 - from.1) / (to.0 - from.0) as f32;
    for (at, &prominence) in prominences.iter().enumerate() {
        let point = (at + 1, false_links(prominence));
        while matches!(hull[..], [.., before, last] if slope(before, last) >= slope(last, point)) {
            hull.pop();
        }
        hull.push(point);
    }
    let step = |ends: &[(usize, f32)]| {
        (prominences[ends[1].0 - 1], (1.0 - slope(ends[0], ends[1])).max(0.0))
    };
    hull.windows(2).map(step).collect()
}
