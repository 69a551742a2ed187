//! The duplicates within one file.

use std::cmp::Reverse;

use super::candidates::Index;
use super::counterparts::Counterparts;
use super::explain::{Reason, explain};
use super::fields::{self, Rows};
use super::groups::{Placement, group};
use super::matcher::{CANDIDATES, Matcher, Side, drop_repeats, search};
use super::model::{Model, Verdict};
use super::notes::{counted, on_refusals};
use super::{DOUBTFUL, LinkOptions, Match, SCORE_STEPS, Table, shown};
use crate::progress::Ticker;
use crate::{Progress, Result, unwatched};

/// A score of 1 is kept for identical records.
const BELOW_IDENTICAL: f64 = (SCORE_STEPS - 1.0) / SCORE_STEPS;

/// How many candidate pairs are compared to fit the model.
const SAMPLED_PAIRS: usize = 100_000;

type Judged = ([u32; 2], Verdict);

/// A record's place among the [`Duplicates`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Member {
    /// Its group. Groups count from 0, in the order of their first records.
    pub group: usize,
    /// The score at which it joined. For a record that stays alone, the best that fell short.
    pub score: f64,
    /// The record of its group that it matches best. For one that stays alone, its best candidate.
    pub partner: Option<usize>,
    /// Whether it is the one to keep of its group: the first of those that fill the most fields.
    pub is_kept: bool,
}

/// The records of one file, in groups that are each one thing.
#[non_exhaustive]
pub struct Duplicates<'a> {
    /// One for each record.
    pub members: Vec<Member>,
    /// How many groups there are, lone records included.
    pub groups: usize,
    /// The pairs that score at least [`DOUBTFUL`], joined or not, in the order of their records.
    /// Of identical records, the first stands for all, and is paired with each of the others.
    pub candidates: Vec<Match>,
    /// The least score at which records were joined.
    pub cut: f64,
    /// The result in one line.
    pub summary: String,
    /// Things to tell the user.
    pub notes: Vec<String>,
    rows: [Rows<'a>; 2],
    records: Vec<Option<u32>>,
    side: Side,
    counterparts: Counterparts,
    model: Model,
}

impl Duplicates<'_> {
    /// The values of any two records side by side, strongest evidence first. A blank record has none.
    pub fn explain(&self, left: usize, right: usize) -> Vec<Reason> {
        let matcher = Matcher { sides: [&self.side; 2], counterparts: &self.counterparts };
        match [left, right].map(|row| self.records.get(row).copied().flatten()) {
            [Some(first), Some(second)] => explain(
                matcher,
                &self.model,
                matcher.records([first, second]),
                &self.rows,
                [left, right],
            ),
            _ => Vec::new(),
        }
    }
}

/// Groups the records that are the same thing.
///
/// # Errors
/// If an option is out of range, or a rule names no field.
pub fn dedupe<'a>(table: &'a Table, options: &LinkOptions) -> Result<Duplicates<'a>> {
    dedupe_watched(table, options, &unwatched)
}

/// [`dedupe`], with progress.
pub fn dedupe_watched<'a>(
    table: &'a Table,
    options: &LinkOptions,
    progress: Progress,
) -> Result<Duplicates<'a>> {
    let cut = options.cut()?;
    let ticker = &Ticker::new(2 * table.len() as u64, progress);
    let [fields] = fields::of_tables([table], &options.fields)?;
    let (side, _) = Side::new(table, fields, usize::MAX, 2, ticker)?;
    let counterparts = Counterparts::identity(side.fields.len());
    let matcher = Matcher { sides: [&side; 2], counterparts: &counterparts };

    let (model, judged) = judge_pairs(matcher, ticker)?;
    let scored =
        judged.iter().map(|(pair, verdict)| (*pair, shown(verdict.score).min(BELOW_IDENTICAL)));
    let scored = Vec::from_iter(scored.filter(|pair| pair.1 >= 0.01));
    let placements = group(side.corpus.len(), &scored, cut);
    let records = side.corpus.records_of_rows(table.len());
    let members = members(&side, &records, &placements, &scored);
    let groups = members.iter().filter(|member| member.is_kept).count();

    let is_apart =
        |pair: [u32; 2]| placements[pair[0] as usize].root != placements[pair[1] as usize].root;
    let refused = judged.into_iter().filter(|(pair, _)| is_apart(*pair));
    let (duplicates, all) =
        (counted(table.len() - groups, "duplicate"), counted(table.len(), "record"));
    let summary = format!("{duplicates} among {all}, with the cut at a score of {cut}");
    let notes = on_refusals(matcher, refused.map(|(_, verdict)| verdict), cut);

    let candidates = candidates(&side, &scored);
    let rows = [(); 2].map(|()| Rows::new(table, &side.fields));
    Ok(Duplicates {
        members,
        groups,
        candidates,
        cut,
        summary,
        notes,
        rows,
        records,
        side,
        counterparts,
        model,
    })
}

/// The model of one file, and its verdict on each pair that may match.
fn judge_pairs(matcher: Matcher, ticker: &Ticker) -> Result<(Model, Vec<Judged>)> {
    let corpus = &matcher.sides[0].corpus;
    let mut pairs = search(corpus, &Index::new(corpus, ticker)?, CANDIDATES + 1, ticker)?;
    pairs.retain(|pair| pair.records[0] != pair.records[1]);
    pairs.iter_mut().for_each(|pair| pair.records.sort_unstable());
    drop_repeats(&mut pairs);

    let stride = pairs.len().div_ceil(SAMPLED_PAIRS).max(1);
    let mut sample = Vec::from_iter(pairs.iter().step_by(stride).copied());
    matcher.measure(&mut sample, ticker, 0)?;
    let model = Model::fit(matcher, &sample, stride, ticker)?;
    if stride == 1 {
        pairs = sample.into_iter().filter(|pair| model.may_match(pair.strength)).collect();
    }
    let verdicts = matcher.map(&pairs, ticker, corpus.len(), |_, outcomes| {
        model
            .may_match(matcher.strength(outcomes))
            .then(|| model.judge(&model.pattern(matcher, outcomes)))
    })?;
    let judged =
        pairs.iter().zip(verdicts).filter_map(|(pair, verdict)| Some((pair.records, verdict?)));
    Ok((model, judged.collect()))
}

fn members(
    side: &Side,
    records: &[Option<u32>],
    placements: &[Placement],
    scored: &[([u32; 2], f64)],
) -> Vec<Member> {
    // For each record, its best pair: one within its group if there is any.
    let mut partners = vec![None; placements.len()];
    for &([first, second], score) in scored {
        let is_joined = placements[first as usize].root == placements[second as usize].root;
        for (record, other) in [(first, second), (second, first)] {
            let offer = Some((is_joined, score.to_bits(), Reverse(side.corpus.rows(other)[0])));
            partners[record as usize] = offer.max(partners[record as usize]);
        }
    }
    let mut numbers = vec![None; placements.len()];
    // For each group, the most fields that a row fills, and that row.
    let mut fullest = Vec::new();
    let mut members = Vec::with_capacity(records.len());
    for (row, &record) in records.iter().enumerate() {
        let mut member = Member { group: fullest.len(), score: 0.0, partner: None, is_kept: false };
        let mut filled = 0;
        if let Some(record) = record {
            let Placement { root, score } = placements[record as usize];
            member.group = *numbers[root as usize].get_or_insert(member.group);
            (member.score, member.partner) =
                match side.corpus.rows(record).iter().find(|&&copy| copy != row) {
                    Some(&copy) => (1.0, Some(copy)),
                    None => (
                        score.min(BELOW_IDENTICAL),
                        partners[record as usize].map(|(_, _, Reverse(row))| row),
                    ),
                };
            filled = side.corpus.record(record).cells.len();
        }
        fullest.resize(fullest.len().max(member.group + 1), (filled, Reverse(row)));
        fullest[member.group] = fullest[member.group].max((filled, Reverse(row)));
        members.push(member);
    }
    fullest.into_iter().for_each(|(_, Reverse(row))| members[row].is_kept = true);
    members
}

fn candidates(side: &Side, scored: &[([u32; 2], f64)]) -> Vec<Match> {
    let similar = scored.iter().filter(|pair| pair.1 >= DOUBTFUL).map(|&(records, score)| {
        let [first, second] = records.map(|record| side.corpus.rows(record)[0]);
        Match { left: first.min(second), right: first.max(second), score }
    });
    let identical = (0..side.corpus.len() as u32)
        .map(|record| side.corpus.rows(record))
        .flat_map(|rows| rows[1..].iter().map(|&right| Match { left: rows[0], right, score: 1.0 }));
    let mut candidates = Vec::from_iter(similar.chain(identical));
    candidates.sort_unstable_by_key(|pair| (pair.left, pair.right));
    candidates
}
