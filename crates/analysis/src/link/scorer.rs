//! Learns how the records of two files match, and scores their pairs.

use super::candidates::Index;
use super::compare::{Level, Outcome};
use super::counterparts::Counterparts;
use super::decoys::{Decoys, Margin, TopThree};
use super::fields::Role;
use super::matcher::{CANDIDATES, Candidate, Matcher, Side, drop_repeats, each_outcome, search};
use super::model::{Model, Verdict};
use crate::Result;
use crate::progress::Ticker;

/// The most pairs that show which fields correspond, or which of them part lookalikes.
const SAMPLED_PAIRS: usize = 2_000;
/// A name parts lookalikes if the links that only the decoys accept share nothing in it this many
/// times as often as they share something.
const PARTING: f32 = 8.0;

/// A pair of the best one-to-one pairing.
pub(super) struct Proposal {
    pub pair: Candidate,
    pub margin: Margin,
    /// How many of the records' identical rows it pairs.
    pub rows: usize,
}

pub(super) struct Scorer {
    pub sides: [Side; 2],
    pub model: Model,
    counterparts: Counterparts,
    /// The best candidates of each right record.
    pub right_top_three: TopThree,
    pub decoys: Decoys,
    /// For each side and field, whether a complete difference in it overrules the decoys.
    parts: [Vec<bool>; 2],
}

impl Scorer {
    /// Also returns the best one-to-one pairing, strongest first.
    pub fn fit(
        sides: [Side; 2],
        right_index: &Index,
        is_one_to_one: bool,
        ticker: &Ticker,
    ) -> Result<(Self, Vec<Proposal>)> {
        let [left, right] = [&sides[0].corpus, &sides[1].corpus];
        let mut pairs = search(right, &Index::new(left, ticker)?, CANDIDATES, ticker)?;
        pairs.iter_mut().for_each(|pair| pair.records.reverse());
        pairs.extend(search(left, right_index, CANDIDATES, ticker)?);
        drop_repeats(&mut pairs);
        let counterparts = learn_counterparts(&sides, &pairs);
        let matcher = Matcher { sides: [&sides[0], &sides[1]], counterparts: &counterparts };
        matcher.measure(&mut pairs, ticker, left.len() + right.len())?;

        let top_three = top_three(&sides, &pairs);
        pairs.sort_unstable_by(Candidate::strongest_first);
        let proposals = pair_off(&sides, &pairs, &top_three, is_one_to_one);
        if is_one_to_one {
            pairs = proposals.iter().map(|proposal| proposal.pair).collect();
        }
        let model = Model::fit(matcher, &pairs, 1, ticker)?;
        let decoys =
            Decoys::new(&top_three.each_ref(), proposals.iter().map(|proposal| proposal.margin));
        let parts = sides.each_ref().map(|side| vec![false; side.fields.len()]);
        let [_, right_top_three] = top_three;
        let mut scorer = Self { sides, model, counterparts, right_top_three, decoys, parts };
        scorer.find_parting_names(&proposals, ticker)?;
        Ok((scorer, proposals))
    }

    pub fn matcher(&self) -> Matcher<'_> {
        Matcher { sides: [&self.sides[0], &self.sides[1]], counterparts: &self.counterparts }
    }

    /// The better of the model's score and the one that a pair has `by_decoys`.
    pub fn judge(&self, outcomes: [&[Outcome]; 2], by_decoys: f32) -> Verdict {
        let verdict = self.model.judge(&self.model.pattern(self.matcher(), outcomes));
        let is_parted = |(side, outcome): (usize, &Outcome)| {
            outcome.level == Level::Different && self.parts[side][outcome.field as usize]
        };
        let is_better = by_decoys > verdict.score
            && !each_outcome(outcomes).any(is_parted)
            && !self.conflicts_in_codes(outcomes);
        if is_better { Verdict { score: by_decoys, vetoed_by: None } } else { verdict }
    }

    /// Titles may be worded differently, but codes are not. Two that conflict, such as a phone
    /// number and a birthday, show a namesake; and one is enough if there is nothing else.
    fn conflicts_in_codes(&self, outcomes: [&[Outcome]; 2]) -> bool {
        let compared = outcomes[0].iter().filter(|outcome| outcome.level != Level::Blank);
        let conflicts = compared.clone().filter(|outcome| {
            self.matcher().field(0, outcome).role == Role::Code
                && outcome.level.max(outcome.opposite) < Level::Near
        });
        conflicts.count() >= compared.count().clamp(1, 2)
    }

    /// A husband in one file and his wife in the other stand out as a match does. But where titles
    /// that are worded differently still share words, their first names never do.
    fn find_parting_names(&mut self, proposals: &[Proposal], ticker: &Ticker) -> Result<()> {
        let accepted = Vec::from_iter(
            proposals.iter().filter(|proposal| self.decoys.score(proposal.margin) > 0.5),
        );
        let stride = accepted.len().div_ceil(SAMPLED_PAIRS).max(1);
        let sample = Vec::from_iter(accepted.iter().step_by(stride).map(|proposal| proposal.pair));
        let matcher = self.matcher();
        let names = matcher.map(&sample, ticker, 0, |_, outcomes| {
            let is_name = |&(side, outcome): &(usize, &Outcome)| {
                matcher.field(side, outcome).role == Role::Name
            };
            let names =
                each_outcome(outcomes).filter(is_name).map(|(side, outcome)| (side, *outcome));
            (1.0 - self.judge(outcomes, 0.0).score, Vec::from_iter(names))
        })?;
        // Sure matches that differ in a name speak against it too.
        let mut balances = self.parts.each_ref().map(|parts| vec![-0.5; parts.len()]);
        for (doubt, names) in names {
            for (side, outcome) in names {
                balances[side][outcome.field as usize] += match outcome.level {
                    Level::Blank => 0.0,
                    Level::Different if doubt > 0.5 => doubt,
                    Level::Different => -1.0,
                    _ => -PARTING * doubt,
                };
            }
        }
        self.parts =
            balances.map(|balances| balances.into_iter().map(|balance| balance > 0.0).collect());
        Ok(())
    }
}

fn top_three(sides: &[Side; 2], pairs: &[Candidate]) -> [TopThree; 2] {
    [0, 1].map(|side| TopThree::new(pairs, side, sides[side].corpus.len()))
}

fn margin(top_three: &[TopThree; 2], Candidate { records, strength }: Candidate) -> Margin {
    let [left, right] = [0, 1].map(|side| top_three[side].rival(records[side], strength));
    Margin { strength, rival: left.max(right) }
}

/// From the stronger half of the pairs that are the best of both their records.
fn learn_counterparts(sides: &[Side; 2], pairs: &[Candidate]) -> Counterparts {
    let top_three = top_three(sides, pairs);
    let mut likely = Vec::from_iter(
        pairs.iter().copied().filter(|&pair| pair.strength >= margin(&top_three, pair).rival),
    );
    likely.sort_unstable_by(Candidate::strongest_first);
    likely.truncate(likely.len().div_ceil(2).min(SAMPLED_PAIRS));
    let records =
        |pair: &Candidate| [0, 1].map(|side| sides[side].corpus.record(pair.records[side]));
    Counterparts::learn(
        [&sides[0].fields, &sides[1].fields],
        &Vec::from_iter(likely.iter().map(records)),
    )
}

/// The greedy one-to-one pairing of `pairs`, which are strongest first. `by_rows` lets a record be
/// paired once for each of its identical rows.
fn pair_off(
    sides: &[Side; 2],
    pairs: &[Candidate],
    top_three: &[TopThree; 2],
    by_rows: bool,
) -> Vec<Proposal> {
    let rows = |side: &Side| {
        let rows = |record| if by_rows { side.corpus.rows(record).len() } else { 1 };
        Vec::from_iter((0..side.corpus.len() as u32).map(rows))
    };
    let [mut left_free, mut right_free] = sides.each_ref().map(rows);
    let take = |&pair: &Candidate| {
        let (left, right) =
            (&mut left_free[pair.records[0] as usize], &mut right_free[pair.records[1] as usize]);
        let rows = (*left).min(*right);
        (*left, *right) = (*left - rows, *right - rows);
        (rows > 0).then(|| Proposal { pair, margin: margin(top_three, pair), rows })
    };
    pairs.iter().filter_map(take).collect()
}
