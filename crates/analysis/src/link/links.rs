//! The records of two files that are the same thing.

use std::sync::Arc;

use super::candidates::Index;
use super::corpus::Corpus;
use super::explain::{Reason, explain};
use super::fields::{self, Rows};
use super::linker::Prepared;
use super::matcher::Side;
use super::model::Verdict;
use super::notes::{counted, on_refusals};
use super::scorer::Scorer;
use super::{DOUBTFUL, LinkOptions, Match, Table, shown};
use crate::progress::Ticker;
use crate::{Progress, Result, unwatched};

/// The matches between two files.
#[non_exhaustive]
pub struct Links<'a> {
    /// The pairs that reach the cut, in the order of their left records, and then best first.
    pub matches: Vec<Match>,
    /// The pairs that fall short of it but score at least [`DOUBTFUL`], in the same order.
    pub doubtful: Vec<Match>,
    /// The least score of a match.
    pub cut: f64,
    /// The result in one line.
    pub summary: String,
    /// Things to tell the user.
    pub notes: Vec<String>,
    rows: [Rows<'a>; 2],
    records: [Vec<Option<u32>>; 2],
    scorer: Arc<Scorer>,
    /// The left records, if they are not those that the scorer learned from.
    queries: Option<Corpus>,
}

/// Two rows and their score.
#[derive(Clone, Copy)]
pub(super) struct Judged {
    pub rows: [usize; 2],
    pub verdict: Verdict,
}

impl<'a> Links<'a> {
    pub(super) fn new(
        tables: [&'a Table; 2],
        scorer: Arc<Scorer>,
        queries: Option<Corpus>,
        judged: Vec<Judged>,
        cut: f64,
    ) -> Self {
        let as_match = |&Judged { rows: [left, right], verdict }: &Judged| Match {
            left,
            right,
            score: shown(verdict.score),
        };
        let mut pairs = Vec::from_iter(
            judged.iter().map(as_match).filter(|pair| pair.score >= cut.min(DOUBTFUL)),
        );
        pairs.sort_unstable_by(|a, b| {
            a.left.cmp(&b.left).then(b.score.total_cmp(&a.score)).then(a.right.cmp(&b.right))
        });
        let (matches, doubtful): (Vec<_>, _) =
            pairs.into_iter().partition(|pair| pair.score >= cut);
        let (links, [left, right]) = (counted(matches.len(), "link"), tables.map(Table::len));
        let summary =
            format!("{links} between {left} and {right} records, with the cut at a score of {cut}");
        let notes = on_refusals(scorer.matcher(), judged.iter().map(|pair| pair.verdict), cut);
        let corpora = corpora(&scorer, &queries);
        let records = [0, 1].map(|side| corpora[side].records_of_rows(tables[side].len()));
        let rows = [0, 1].map(|side| Rows::new(tables[side], &scorer.sides[side].fields));
        Self { matches, doubtful, cut, summary, notes, rows, records, scorer, queries }
    }

    /// The values of any left and right record side by side, strongest evidence first. A blank
    /// record has none.
    pub fn explain(&self, left: usize, right: usize) -> Vec<Reason> {
        let (rows, corpora) = ([left, right], corpora(&self.scorer, &self.queries));
        match [0, 1].map(|side| Some(corpora[side].record((*self.records[side].get(rows[side])?)?)))
        {
            [Some(first), Some(second)] => explain(
                self.scorer.matcher(),
                &self.scorer.model,
                [first, second],
                &self.rows,
                rows,
            ),
            _ => Vec::new(),
        }
    }
}

fn corpora<'a>(scorer: &'a Scorer, queries: &'a Option<Corpus>) -> [&'a Corpus; 2] {
    [queries.as_ref().unwrap_or(&scorer.sides[0].corpus), &scorer.sides[1].corpus]
}

/// Finds the records of `left` and `right` that are the same thing. Their fields need not have the
/// same names, nor be split alike.
///
/// # Errors
/// If an option is out of range, or a rule names no field of either table.
pub fn link<'a>(left: &'a Table, right: &'a Table, options: &LinkOptions) -> Result<Links<'a>> {
    link_watched(left, right, options, &unwatched)
}

/// [`link`], with progress.
pub fn link_watched<'a>(
    left: &'a Table,
    right: &'a Table,
    options: &LinkOptions,
    progress: Progress,
) -> Result<Links<'a>> {
    let tables = [left, right];
    if options.many {
        let ticker = Ticker::new(Prepared::work(tables) as u64, progress);
        return Prepared::new(tables, options, &ticker)?.link(tables, &ticker);
    }
    let (cut, ticker) =
        (options.cut()?, &Ticker::new(2 * (left.len() + right.len()) as u64, progress));
    let [left_fields, right_fields] = fields::of_tables(tables, &options.fields)?;
    let side =
        |table, fields| Side::new(table, fields, usize::MAX, 1, ticker).map(|(side, _)| side);
    let sides = [side(left, left_fields)?, side(right, right_fields)?];
    let index = Index::new(&sides[1].corpus, ticker)?;
    let (scorer, proposals) = Scorer::fit(sides, &index, true, ticker)?;

    let pairs = Vec::from_iter(proposals.iter().map(|proposal| proposal.pair));
    let verdicts = scorer.matcher().map(&pairs, ticker, 0, |at, outcomes| {
        scorer.judge(outcomes, scorer.decoys.score(proposals[at].margin))
    })?;
    // Identical rows are handed out in order.
    let mut taken = scorer.matcher().sizes().map(|records| vec![0; records]);
    let mut judged = Vec::new();
    for (proposal, verdict) in proposals.iter().zip(verdicts) {
        for _ in 0..proposal.rows {
            let rows = [0, 1].map(|side| {
                let record = proposal.pair.records[side];
                taken[side][record as usize] += 1;
                scorer.sides[side].corpus.rows(record)[taken[side][record as usize] - 1]
            });
            judged.push(Judged { rows, verdict });
        }
    }
    Ok(Links::new(tables, Arc::new(scorer), None, judged, cut))
}
