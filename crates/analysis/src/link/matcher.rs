//! Two sides made ready to compare, and the candidate pairs between them.

use rayon::prelude::*;

use super::candidates::{Index, Search};
use super::compare::{Comparer, Outcome};
use super::corpus::{Corpus, Record};
use super::counterparts::Counterparts;
use super::fields::{Field, Rows, assign_roles};
use super::frequencies::Frequencies;
use super::table::Table;
use crate::Result;
use crate::progress::Ticker;

/// How many candidates each record gets.
pub(super) const CANDIDATES: usize = 10;
/// Threads take this many records or pairs at a time.
const BATCH: usize = 256;

/// One file, ready to compare.
pub(super) struct Side {
    pub fields: Vec<Field>,
    pub corpus: Corpus,
}

impl Side {
    /// The first `limit` distinct records. See [`Frequencies`] for `own`.
    pub fn new(
        table: &Table,
        mut fields: Vec<Field>,
        limit: usize,
        own: u32,
        ticker: &Ticker,
    ) -> Result<(Side, Frequencies)> {
        let mut corpus = Corpus::new(&Rows::new(table, &fields), limit, ticker)?;
        let frequencies = Frequencies::new(&corpus, fields.len(), own);
        frequencies.weigh(&mut corpus);
        assign_roles(&mut fields, &corpus);
        Ok((Side { fields, corpus }, frequencies))
    }
}

/// Two records that may match.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub records: [u32; 2],
    /// The index's similarity at first, and then [`Matcher::strength`].
    pub strength: f32,
}

impl Candidate {
    pub fn strongest_first(first: &Self, second: &Self) -> std::cmp::Ordering {
        second.strength.total_cmp(&first.strength).then(first.records.cmp(&second.records))
    }
}

/// The candidates of each of `queries`, which is the left record of its pairs.
pub(super) fn search(
    queries: &Corpus,
    index: &Index,
    count: usize,
    ticker: &Ticker,
) -> Result<Vec<Candidate>> {
    let queries_by_number = Vec::from_iter(0..queries.len() as u32);
    // A search holds a score for every record, so each thread makes only a few.
    let share = queries.len().div_ceil(8 * rayon::current_num_threads()).max(BATCH);
    let found = queries_by_number.par_chunks(share).map(|share| {
        let (mut search, mut pairs) = (Search::default(), Vec::new());
        for batch in share.chunks(BATCH) {
            for &query in batch {
                let found = index.search(queries.record(query), count, &mut search);
                pairs.extend(
                    found
                        .iter()
                        .map(|&(other, strength)| Candidate { records: [query, other], strength }),
                );
            }
            ticker.advance(batch.len())?;
        }
        Ok(pairs)
    });
    Ok(found.collect::<Result<Vec<_>>>()?.concat())
}

/// Keeps one of each pair that was found from both of its records.
pub(super) fn drop_repeats(pairs: &mut Vec<Candidate>) {
    pairs.par_sort_unstable_by(|a, b| {
        a.records.cmp(&b.records).then(b.strength.total_cmp(&a.strength))
    });
    pairs.dedup_by_key(|pair| pair.records);
}

/// Compares the records of two sides, which are the same side when one file is deduplicated.
#[derive(Clone, Copy)]
pub(super) struct Matcher<'a> {
    pub sides: [&'a Side; 2],
    pub counterparts: &'a Counterparts,
}

impl<'a> Matcher<'a> {
    pub fn is_one_file(&self) -> bool {
        std::ptr::eq(self.sides[0], self.sides[1])
    }

    pub fn sizes(&self) -> [usize; 2] {
        self.sides.map(|side| side.corpus.len())
    }

    pub fn field(&self, side: usize, outcome: &Outcome) -> &'a Field {
        &self.sides[side].fields[outcome.field as usize]
    }

    pub fn records(&self, pair: [u32; 2]) -> [Record<'a>; 2] {
        [0, 1].map(|side| self.sides[side].corpus.record(pair[side]))
    }

    /// The evidence that two records share, as the mean of what each finds in the other.
    pub fn strength(&self, outcomes: [&[Outcome]; 2]) -> f32 {
        let weighed = |(side, outcome)| self.field(side, outcome).weight * outcome.evidence;
        each_outcome(outcomes).map(weighed).sum::<f32>() / 2.0
    }

    /// Compares each of `pairs`, and gives what `judge` makes of its place and its outcomes. That
    /// counts as `work` in all.
    pub fn map<T: Send>(
        &self,
        pairs: &[Candidate],
        ticker: &Ticker,
        work: usize,
        judge: impl Fn(usize, [&[Outcome]; 2]) -> T + Sync,
    ) -> Result<Vec<T>> {
        let batches = pairs.len().div_ceil(BATCH);
        let judged = pairs.par_chunks(BATCH).enumerate().map_init(
            Comparer::default,
            |comparer, (at, batch)| {
                ticker.advance((at + 1) * work / batches - at * work / batches)?;
                let judge = |(pair, place): (&Candidate, usize)| {
                    judge(place, comparer.compare(self.records(pair.records), self.counterparts))
                };
                Ok(Vec::from_iter(batch.iter().zip(at * BATCH..).map(judge)))
            },
        );
        Ok(judged.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    }

    /// Sets the strength of each of `pairs`.
    pub fn measure(&self, pairs: &mut [Candidate], ticker: &Ticker, work: usize) -> Result<()> {
        let strengths = self.map(pairs, ticker, work, |_, outcomes| self.strength(outcomes))?;
        pairs.iter_mut().zip(strengths).for_each(|(pair, strength)| pair.strength = strength);
        Ok(())
    }
}

/// The outcomes of both records, each with its side.
pub(super) fn each_outcome(outcomes: [&[Outcome]; 2]) -> impl Iterator<Item = (usize, &Outcome)> {
    outcomes
        .into_iter()
        .enumerate()
        .flat_map(|(side, outcomes)| outcomes.iter().map(move |outcome| (side, outcome)))
}
