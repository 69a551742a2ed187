//! The evidence for each bead of a band: a run of source sentences with a run of target sentences.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::band::Band;
use super::lattice::{Edge, Edges};
use super::steps::SHAPES;
use crate::corpus::Corpus;
use crate::learned::model::Model;
use crate::learned::model::diagonal::{Diagonal, WORD_WEIGHT};
use crate::learned::model::encoded::Runs;
use crate::learned::model::length::{MAX_RUN, Ratio};
use crate::learned::model::query::{Query, TokenPair};
use crate::{Error, Progress, report};

/// Rows are scored in batches, between which the work can be cancelled.
const BATCH: usize = 128;
/// A bead of four sentences or more is not scored if its lengths are this surprising.
const MAX_SURPRISE: f32 = 16.0;
/// The evidence of an untranslated copy, on top of any that its words give.
const COPY: f64 = 12.0;

pub(super) struct Scorer<'a> {
    pub corpus: &'a Corpus<'a>,
    pub model: &'a Model<'a>,
    /// By source sentence.
    pub ratios: &'a [Ratio],
    pub band: &'a Band,
    /// For each side and sentence, how many sentences of its document end with it.
    pub depths: &'a [Vec<usize>; 2],
}

/// The token pairs of the sentences after each point of some rows.
#[derive(Default)]
struct Cells {
    first: usize,
    starts: Vec<usize>,
    pairs: Vec<TokenPair>,
}

impl Scorer<'_> {
    /// The beads that end at each point.
    pub fn edges(&self, progress: Progress) -> Result<Edges, Error> {
        let (done, total) = (AtomicUsize::new(0), self.band.rows());
        let batch = |query: &mut Query, number: usize| {
            let edges = self.batch(number * BATCH..total.min((number + 1) * BATCH), query);
            report(progress, done.fetch_add(BATCH, Ordering::Relaxed).min(total), total)?;
            Ok(edges)
        };
        let batches = (0..total.div_ceil(BATCH)).into_par_iter();
        let batches = batches.map_init(|| Query::new(self.model), batch);
        Ok(Edges::concat(batches.collect::<Result<Vec<_>, Error>>()?))
    }

    fn batch(&self, rows: Range<usize>, query: &mut Query) -> Edges {
        let cells = self.cells(rows.start.saturating_sub(MAX_RUN)..rows.end - 1, query);
        let (mut edges, mut diagonal) = (Edges::default(), Diagonal::default());
        for row in rows {
            for (column, _) in self.band.row(row) {
                let depth = |side: usize, end: usize| self.depths[side][end];
                for (shape, &[down, across]) in (0..).zip(&SHAPES) {
                    if down > depth(0, row) || across > depth(1, column) {
                        continue;
                    }
                    let runs = [row - down..row, column - across..column];
                    if let Some(from) = self.band.point([row - down, column - across])
                        && let Some((words, odds)) = self.odds(&runs, &cells, &mut diagonal)
                    {
                        edges.push(Edge { from: from as u32, shape, words: words as i16, odds });
                    }
                }
                edges.end_point();
            }
        }
        edges
    }

    fn cells(&self, rows: Range<usize>, query: &mut Query) -> Cells {
        let mut cells =
            Cells { first: self.band.before(rows.start), starts: vec![0], pairs: Vec::new() };
        for row in rows {
            for (column, _) in self.band.row(row) {
                if column < self.model.texts[1].len() {
                    query.novel_pairs([row, column], &mut cells.pairs);
                }
                cells.starts.push(cells.pairs.len());
            }
        }
        cells
    }

    /// The log likelihood ratio of a bead's words and its odds in all, unless it is hopeless or reaches out of the band.
    fn odds(&self, runs: &Runs, cells: &Cells, diagonal: &mut Diagonal) -> Option<(f64, f64)> {
        let lengths = self.model.lengths.of(runs);
        if runs[0].len() + runs[1].len() > 3
            && self.ratios[runs[0].start].surprise(lengths) > MAX_SURPRISE
        {
            return None;
        }
        let words = self.words(runs, cells, diagonal)?;
        let odds = |words: f64| libm::exp((WORD_WEIGHT * words).clamp(-200.0, 200.0));
        let length = f64::from(self.ratios[runs[0].start].odds(lengths));
        Some(if self.corpus.is_copy(runs) {
            (words.max(0.0) + COPY, odds(words.max(0.0) + COPY) * length.max(1.0))
        } else {
            (words, odds(words) * length)
        })
    }

    /// The log likelihood ratio of the words, if the band holds all their sentence pairs.
    fn words(&self, runs: &Runs, cells: &Cells, diagonal: &mut Diagonal) -> Option<f64> {
        let [sources, targets] = self.model.texts;
        diagonal.start([sources.run_span(&runs[0]), targets.run_span(&runs[1])]);
        for source in runs[0].clone() {
            let first = self.band.find(source, runs[1].clone())? - cells.first;
            for (cell, target) in (first..).zip(runs[1].clone()) {
                let pairs = &cells.pairs[cells.starts[cell]..cells.starts[cell + 1]];
                diagonal.add([sources.span(source).start, targets.span(target).start], pairs);
            }
        }
        Some(diagonal.log_ratio(self.model))
    }
}
