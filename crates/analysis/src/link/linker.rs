//! Links in which a record may match several, so that each query is answered by itself.

use std::sync::Arc;

use rayon::prelude::*;

use super::candidates::{Index, Search};
use super::compare::Comparer;
use super::corpus::{Corpus, Record, distinct};
use super::decoys::{Decoys, Margin};
use super::fields::{self, Rows};
use super::frequencies::Frequencies;
use super::links::{Judged, Links};
use super::matcher::{CANDIDATES, Side};
use super::model::Verdict;
use super::scorer::Scorer;
use super::{DOUBTFUL, LinkOptions, Table, shown};
use crate::progress::Ticker;
use crate::{Progress, Result, unwatched};

/// How many distinct queries a [`Linker`] learns from.
const SAMPLE: usize = 20_000;
/// The most candidates of one query.
const MOST_CANDIDATES: usize = 1_000;
/// A candidate this close to a query's best is as good as the best.
const TIED: f32 = 0.9;

/// A right side that is prepared once, for queries that come in chunks.
///
/// It gives the matches of [`link`](super::link) with [`many`](LinkOptions::many), however the
/// queries are split, if it learns from all of them or from the [`sample`](Self::sample) of each
/// chunk.
pub struct Linker {
    right: Arc<Table>,
    prepared: Prepared,
}

impl Linker {
    /// The rows of `queries` that a linker would learn from. The sample of the chunks' samples
    /// together is the sample of all the queries.
    ///
    /// # Errors
    /// If a rule's weight is out of range.
    pub fn sample(queries: &Table, options: &LinkOptions) -> Result<Vec<usize>> {
        let (fields, _) = fields::of_table(queries, &options.fields)?;
        let (order, starts) = distinct(&Rows::new(queries, &fields), SAMPLE);
        let mut rows = Vec::from_iter(starts[..starts.len() - 1].iter().map(|&start| order[start]));
        rows.sort_unstable();
        Ok(rows)
    }

    /// Learns how `queries` match the records of `right`.
    ///
    /// # Errors
    /// If an option is out of range, or a rule names no field.
    pub fn new(
        queries: &Table,
        right: impl Into<Arc<Table>>,
        options: &LinkOptions,
    ) -> Result<Self> {
        let right = right.into();
        let prepared = Prepared::new([queries, &right], options, &Ticker::new(0, &unwatched))?;
        Ok(Self { right, prepared })
    }

    /// The matches of one chunk of queries, which are the left records.
    ///
    /// # Errors
    /// If `progress` cancels.
    pub fn link<'a>(&'a self, queries: &'a Table, progress: Progress) -> Result<Links<'a>> {
        self.prepared.link([queries, &self.right], &Ticker::new(queries.len() as u64, progress))
    }
}

pub(super) struct Prepared {
    scorer: Arc<Scorer>,
    index: Index,
    /// Of the sampled queries.
    frequencies: Frequencies,
    /// For the best query of each right record, which is known only if all queries were sampled.
    right_decoys: Option<Decoys>,
    cut: f64,
}

impl Prepared {
    /// The work that [`new`](Self::new) and [`link`](Self::link) report together.
    pub fn work([queries, right]: [&Table; 2]) -> usize {
        2 * (queries.len().min(SAMPLE) + right.len()) + queries.len()
    }

    pub fn new(tables: [&Table; 2], options: &LinkOptions, ticker: &Ticker) -> Result<Self> {
        let cut = options.cut()?;
        let [left_fields, right_fields] = fields::of_tables(tables, &options.fields)?;
        let (left, frequencies) = Side::new(tables[0], left_fields, SAMPLE, 1, ticker)?;
        let (right, _) = Side::new(tables[1], right_fields, usize::MAX, 1, ticker)?;
        let index = Index::new(&right.corpus, ticker)?;
        let (scorer, _) = Scorer::fit([left, right], &index, false, ticker)?;
        let (top_three, is_whole) =
            (&scorer.right_top_three, scorer.sides[0].corpus.len() < SAMPLE);
        let right_decoys = is_whole.then(|| Decoys::new(&[top_three], top_three.leaders()));
        Ok(Self { scorer: Arc::new(scorer), index, frequencies, right_decoys, cut })
    }

    pub fn link<'a>(&self, tables: [&'a Table; 2], ticker: &Ticker) -> Result<Links<'a>> {
        let rows = Rows::new(tables[0], &self.scorer.sides[0].fields);
        let mut queries = Corpus::new(&rows, usize::MAX, ticker)?;
        self.frequencies.weigh(&mut queries);
        let numbers = (0..queries.len() as u32).into_par_iter().with_min_len(256);
        let answers =
            numbers.map_init(<(Search, Comparer)>::default, |(search, comparer), query| {
                ticker.advance(1)?;
                let mut judged = Vec::new();
                for (record, verdict) in self.answer(queries.record(query), search, comparer) {
                    let rights = self.scorer.sides[1].corpus.rows(record);
                    for &left in queries.rows(query) {
                        judged.extend(
                            rights.iter().map(|&right| Judged { rows: [left, right], verdict }),
                        );
                    }
                }
                Ok(judged)
            });
        let judged = answers.collect::<Result<Vec<_>>>()?.concat();
        Ok(Links::new(tables, self.scorer.clone(), Some(queries), judged, self.cut))
    }

    /// The right records that `query` may match. The more of its candidates do, the more it gets.
    fn answer(
        &self,
        query: Record,
        search: &mut Search,
        comparer: &mut Comparer,
    ) -> Vec<(u32, Verdict)> {
        let mut count = CANDIDATES;
        loop {
            let mut verdicts = self.judge(query, self.index.search(query, count, search), comparer);
            let matches = verdicts.iter().filter(|(_, verdict)| verdict.score >= 0.5).count();
            if 2 * matches <= count || count >= MOST_CANDIDATES {
                verdicts.retain(|(_, verdict)| {
                    shown(verdict.score) >= DOUBTFUL.min(self.cut) || verdict.vetoed_by.is_some()
                });
                return verdicts;
            }
            count *= 10;
        }
    }

    /// The decoys speak only for a pair that is the best of one of its records.
    fn judge(
        &self,
        query: Record,
        candidates: &[(u32, f32)],
        comparer: &mut Comparer,
    ) -> Vec<(u32, Verdict)> {
        let (scorer, matcher) = (&self.scorer, self.scorer.matcher());
        let compared = Vec::from_iter(candidates.iter().map(|&(record, _)| {
            let outcomes = comparer
                .compare([query, matcher.sides[1].corpus.record(record)], matcher.counterparts);
            (record, matcher.strength(outcomes), outcomes.map(<[_]>::to_vec))
        }));
        let strengths = || compared.iter().map(|candidate| candidate.1);
        let tied = TIED * strengths().fold(0.0, f32::max);
        let runner_up = strengths().filter(|&strength| strength < tied).fold(0.0, f32::max);
        let judge = |&(record, strength, [ref left, ref right]): &(u32, f32, [Vec<_>; 2])| {
            let rival = scorer.right_top_three.rival(record, strength);
            let for_query = (strength >= tied)
                .then(|| scorer.decoys.score(Margin { strength, rival: rival.max(runner_up) }));
            let for_record = self
                .right_decoys
                .as_ref()
                .filter(|_| strength > rival)
                .map(|decoys| decoys.score(Margin { strength, rival }));
            let by_decoys = for_query.into_iter().chain(for_record).fold(0.0, f32::max);
            (record, scorer.judge([left, right], by_decoys))
        };
        compared.iter().map(judge).collect()
    }
}
