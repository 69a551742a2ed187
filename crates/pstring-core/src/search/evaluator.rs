//! Costs and alignments of candidate schemas, with a count of the work that they take.

use super::{Problem, Watch};
use crate::assign::{Vote, tally};
use crate::grouping::{Grouping, Label};
use crate::kernel::{Band, Edits, LANES, Lanes, Masks, STRIP, Sweep, Word, rows_by_symbol};
use crate::limits::{LEFT, RIGHT};
use crate::{Alignment, Builtin, Matches, Symbol, work};

/// A grouping, perhaps with more matches than a schema could have.
pub(super) trait Relation {
    fn grouping(&self) -> &Grouping;

    /// Pairs of labels: the left symbols of the first also match the right symbols of the second.
    fn links(&self) -> [Option<(Label, Label)>; 2] {
        [None, None]
    }
}

impl Relation for Grouping {
    fn grouping(&self) -> &Grouping {
        self
    }
}

#[derive(Clone)]
pub(super) struct Evaluator<'a> {
    pub problem: &'a Problem<'a>,
    pub watch: &'a Watch<'a>,
    pub work: u64,
    strips: Vec<Strip>,
    /// For Hamming, how often each pair of symbols shares a position.
    columns: Vec<Vote>,
    one: Kernel<'a, u64>,
    many: Kernel<'a, Lanes>,
}

/// Up to 64 left symbols.
#[derive(Clone)]
struct Strip {
    /// Each left symbol that occurs, with its rows.
    rows: Vec<(Symbol, u64)>,
    /// Right symbols with the rows that they match under every schema.
    held: Vec<(Symbol, u64)>,
}

#[derive(Clone)]
struct Kernel<'a, W> {
    watch: &'a Watch<'a>,
    sweep: Sweep<W>,
    table: Vec<W>,
    /// The rows of each label; all zeros between strips.
    groups: Vec<u64>,
}

impl<'a> Evaluator<'a> {
    pub fn new(problem: &'a Problem<'a>, watch: &'a Watch<'a>) -> Self {
        let edits = problem.edits().unwrap_or(Edits::All);
        let strips = if problem.edits().is_some() { strips(problem) } else { Vec::new() };
        let hamming = problem.builtin == Some(Builtin::Hamming);
        let columns = if hamming { column_votes(problem) } else { Vec::new() };
        Self {
            problem,
            watch,
            work: 0,
            strips,
            columns,
            one: Kernel::new(edits, watch),
            many: Kernel::new(edits, watch),
        }
    }

    /// The cost of one grouping.
    pub fn cost(&mut self, grouping: &Grouping, band: Band) -> f64 {
        if self.problem.edits().is_none() {
            return self.cost_without_kernel(grouping);
        }
        let (rows, right) = (self.problem.left.len(), &self.problem.right.symbols);
        self.one.with_masks(&self.strips, &[grouping], &mut self.work, |sweep, masks| match band {
            Band::Within(usize::MAX) => sweep.distance(masks, rows, right) as f64,
            _ => sweep.run(masks, rows as u64, right, band) as f64,
        })
    }

    /// The kernel's cost of one grouping with the right string read backwards.
    pub fn cost_reversed(&mut self, grouping: &Grouping, band: Band) -> f64 {
        let rows = self.problem.left.len() as u64;
        let right: Vec<_> = self.problem.right.symbols.iter().rev().copied().collect();
        self.one.with_masks(&self.strips, &[grouping], &mut self.work, |sweep, masks| {
            sweep.run(masks, rows, &right, band) as f64
        })
    }

    /// The costs of one to [`LANES`] relations. The other lanes hold no meaning.
    pub fn costs<R: Relation>(&mut self, relations: &[R], band: Band) -> [f64; LANES] {
        if self.problem.edits().is_none() {
            let mut cost = |relation| self.cost_without_kernel(relation);
            return std::array::from_fn(|lane| relations.get(lane).map_or(0.0, &mut cost));
        }
        let heights = Lanes::splat(self.problem.left.len() as u64);
        let right = &self.problem.right.symbols;
        let lanes: [&R; LANES] = std::array::from_fn(|lane| &relations[lane % relations.len()]);
        let costs = self.many.with_masks(&self.strips, &lanes, &mut self.work, |sweep, masks| {
            sweep.run(masks, heights, right, band)
        });
        costs.0.map(|cost| f64::from(cost as u32))
    }

    /// The alignment under one grouping, for the metrics that have one.
    pub fn align(&mut self, grouping: &Grouping, band: Band) -> Option<Alignment> {
        let Problem { left, right, limits, builtin, .. } = self.problem;
        self.work += work::traceback(right.len());
        if *builtin == Some(Builtin::Hamming) {
            let pairs = left.symbols.iter().zip(&right.symbols);
            let matched = pairs.map(|(&a, &b)| grouping.joins(a, b) || limits.holds(a, b));
            return Some(Alignment::without_gaps(matched));
        }
        self.problem.edits()?;
        Some(self.one.with_masks(&self.strips, &[grouping], &mut self.work, |sweep, masks| {
            sweep.align(masks, left.len(), &right.symbols, band)
        }))
    }

    fn cost_without_kernel(&mut self, relation: &impl Relation) -> f64 {
        let Problem { metric, builtin, left, right, limits, .. } = self.problem;
        let (grouping, links) = (relation.grouping(), relation.links());
        if *builtin == Some(Builtin::Hamming) {
            self.work += work::hamming_from_counts(self.columns.len());
            let is_matched = |vote: &&Vote| {
                let a = grouping.side(LEFT)[vote.left as usize];
                let b = grouping.side(RIGHT)[vote.right as usize];
                a == b || links.contains(&Some((a, b)))
            };
            let missed = self.columns.iter().filter(|vote| !is_matched(vote));
            return f64::from(missed.map(|vote| vote.weight).sum::<i32>());
        }
        let groups = grouping.groups();
        let mut pairs = limits.held.clone();
        let own = (0..groups.len() as Label).map(|label| (label, label));
        for (from, to) in own.chain(links.into_iter().flatten()) {
            for &a in &groups[from as usize][LEFT] {
                pairs.extend(groups[to as usize][RIGHT].iter().map(|&b| (a, b)));
            }
        }
        self.work += work::call_with_pairs(self.problem.call(), pairs.len());
        let matches = Matches::from_pairs(pairs);
        if *builtin == Some(Builtin::Jaccard) {
            let [left, right] = limits.sizes.map(|size| Vec::from_iter(0..size as Symbol));
            return crate::overlap(&left, &right, &matches).distance();
        }
        metric.cost(&left.symbols, &right.symbols, &matches)
    }
}

/// How often each pair that the rules do not match shares a position.
pub(super) fn column_votes(problem: &Problem) -> Vec<Vote> {
    let pairs = problem.left.symbols.iter().zip(&problem.right.symbols);
    let votes = pairs.map(|(&a, &b)| Vote::one(a, b));
    let mut votes = tally(problem.limits.sizes, problem.left.len(), votes);
    votes.retain(|vote| !problem.limits.holds(vote.left, vote.right));
    votes
}

fn strips(problem: &Problem) -> Vec<Strip> {
    let held = &problem.limits.held;
    let strip = |symbols: &[Symbol]| {
        let rows = rows_by_symbol(symbols);
        let partners = |&(a, mask): &(Symbol, u64)| {
            let from = held[held.partition_point(|pair| pair.0 < a)..].iter();
            from.take_while(move |pair| pair.0 == a).map(move |pair| (pair.1, mask))
        };
        Strip { held: rows.iter().flat_map(partners).collect(), rows }
    };
    problem.left.symbols.chunks(STRIP).map(strip).collect()
}

impl<'a, W: Word> Kernel<'a, W> {
    fn new(edits: Edits, watch: &'a Watch<'a>) -> Self {
        Self { watch, sweep: Sweep::new(edits), table: Vec::new(), groups: Vec::new() }
    }

    /// Runs `job` with the masks of one relation a lane, and adds what it took to `work`.
    fn with_masks<R: Relation, T>(
        &mut self,
        strips: &[Strip],
        lanes: &[&R],
        work: &mut u64,
        job: impl FnOnce(&mut Sweep<W>, &mut dyn Masks<W>) -> T,
    ) -> T {
        let Self { watch, sweep, table, groups } = self;
        table.resize(lanes[0].grouping().side(RIGHT).len(), W::default());
        groups.resize(lanes[0].grouping().label_count(), 0);
        sweep.steps = 0;
        let result = job(sweep, &mut GroupMasks { watch, strips, lanes, table, groups, work });
        let column = if lanes.len() == 1 { work::COLUMN } else { work::COLUMN_IN_LANES };
        *work += work::SWEEP + sweep.steps * column;
        result
    }
}

struct GroupMasks<'a, W, R> {
    watch: &'a Watch<'a>,
    strips: &'a [Strip],
    lanes: &'a [&'a R],
    table: &'a mut [W],
    groups: &'a mut [u64],
    work: &'a mut u64,
}

impl<W: Word, R: Relation> Masks<W> for GroupMasks<'_, W, R> {
    fn strip(&mut self, index: usize) -> &[W] {
        let (Strip { rows, held }, groups) = (&self.strips[index], &mut *self.groups);
        for (lane, relation) in self.lanes.iter().enumerate() {
            let (left, right) = (relation.grouping().side(LEFT), relation.grouping().side(RIGHT));
            for &(a, mask) in rows {
                groups[left[a as usize] as usize] |= mask;
            }
            let linked =
                relation.links().map(|it| it.map(|(from, to)| (groups[from as usize], to)));
            linked.iter().flatten().for_each(|&(mask, to)| groups[to as usize] |= mask);
            for (masks, &label) in self.table.iter_mut().zip(right) {
                masks.lanes_mut()[lane] = groups[label as usize];
            }
            if groups.len() <= 4 * STRIP {
                groups.fill(0);
            } else {
                rows.iter().for_each(|&(a, _)| groups[left[a as usize] as usize] = 0);
                linked.iter().flatten().for_each(|&(_, to)| groups[to as usize] = 0);
            }
        }
        for &(b, mask) in held {
            let masks = &mut self.table[b as usize];
            *masks = masks.zip(W::splat(mask), |own, held| own | held);
        }
        *self.work += work::masks(self.lanes.len(), rows.len() + self.table.len(), held.len());
        self.table
    }

    fn is_wanted(&self) -> bool {
        self.watch.check().is_ok()
    }
}
