//! Patterns sorted into classes of similar length, so that those in one vector finish together.

use std::collections::BTreeMap;

use super::batch::{Batch, LaneMasks, RightSymbols};
use crate::kernel::{Band, Edits, Lanes, Layout, STRIP, Sweep, Twin};
use crate::{Matches, Symbol};

/// Each right string clears a table of this many symbols at most.
const MOST_SYMBOLS: Symbol = 1 << 20;
/// Dense tables may take this many bytes in all, or this many for each symbol of the patterns.
const DENSE_BYTES: usize = 1 << 24;
const DENSE_BYTES_A_SYMBOL: usize = 32;
/// Below this normalised cut-off and above this length, a band saves more than the lanes do.
const NARROW_CUTOFF: f64 = 0.25;
const LONG: usize = 8 * STRIP;

#[derive(Clone, Debug)]
pub(super) struct Packed {
    edits: Edits,
    /// Stands for every right symbol from this one on, none of which matches anything.
    unmatched: Symbol,
    is_dense: bool,
    classes: Vec<Class>,
}

#[derive(Clone, Debug)]
struct Class {
    layout: Layout,
    /// The patterns in their order, and so lane by lane through the batches.
    members: Vec<usize>,
    batches: Vec<Batch>,
}

/// The layout for a length, and its pairs of strips on a scale with four steps to a doubling.
fn class_of(length: usize) -> (Layout, usize) {
    let twins = length.div_ceil(2 * STRIP).max(1);
    (Layout::holding(length), twins.next_multiple_of(1 << twins.ilog2().saturating_sub(2)))
}

impl Packed {
    pub fn new(edits: Edits, patterns: &[(&[Symbol], &Matches)]) -> Option<Self> {
        let unmatched = patterns.iter().map(|(_, matches)| matches.right_bound()).max()?;
        if unmatched > MOST_SYMBOLS {
            return None;
        }
        let mut classes: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (index, (string, _)) in patterns.iter().enumerate() {
            classes.entry(class_of(string.len())).or_default().push(index);
        }
        let symbols = unmatched as usize + 1;
        let twins =
            classes.iter().map(|((layout, twins), it)| it.len().div_ceil(layout.lanes()) * twins);
        let length: usize = patterns.iter().map(|(string, _)| string.len()).sum();
        let is_dense = twins.sum::<usize>().saturating_mul(symbols * size_of::<Twin>())
            <= DENSE_BYTES.max(DENSE_BYTES_A_SYMBOL * length);
        let class = |((layout, _), members): ((Layout, _), Vec<usize>)| {
            let batch = |lanes: &[usize]| {
                Batch::new(
                    lanes.iter().map(|it| patterns[*it]),
                    layout,
                    is_dense.then_some(symbols),
                )
            };
            Class { layout, batches: members.chunks(layout.lanes()).map(batch).collect(), members }
        };
        Some(Self { edits, unmatched, is_dense, classes: classes.into_iter().map(class).collect() })
    }

    /// The costs of the patterns from `start` on. Those whose normalised cost is above `cutoff`
    /// may come as any cost of which that is true.
    pub fn fill(&self, right: &[Symbol], start: usize, cutoff: f64, costs: &mut [f64]) {
        let (mut symbols, columns) = RightSymbols::new(right, self.unmatched, self.is_dense);
        let (mut many, mut one) = (Sweep::<Lanes>::new(self.edits), Sweep::new(self.edits));
        let (mut found, mut table) = ([0; _], Vec::new());
        // One edit of slack keeps rounding from rejecting a distance equal to the cut-off.
        let allowed =
            |length: usize| (cutoff.min(1.0) * self.scale(length, right.len())) as usize + 1;
        for Class { layout, members, batches } in &self.classes {
            let [first, end] =
                [start, start + costs.len()].map(|at| members.partition_point(|it| *it < at));
            let lanes = layout.lanes();
            for index in (first / lanes..end.div_ceil(lanes)).filter(|_| first < end) {
                let batch = &batches[index];
                let wanted = first.saturating_sub(index * lanes)..lanes.min(end - index * lanes);
                let nearest = right.len().clamp(batch.shortest, batch.longest);
                if cutoff < 1.0 && nearest.abs_diff(right.len()) > allowed(nearest) {
                    found.fill((batch.longest + right.len()) as u32);
                } else if self.is_dense && cutoff < NARROW_CUTOFF && batch.shortest > LONG {
                    for lane in wanted.clone() {
                        let (all, height) = (batch.masks(&mut symbols), batch.heights[0].0[lane]);
                        let masks = &mut LaneMasks { all, lane, table: &mut table };
                        let band = Band::Within(allowed(height as usize));
                        found[lane] = one.run(masks, height, &columns, band) as u32;
                    }
                } else {
                    let masks = &mut batch.masks(&mut symbols);
                    many.run_unbanded(*layout, masks, &batch.heights, &columns, &mut found);
                }
                for (member, cost) in
                    members[index * lanes..][wanted.clone()].iter().zip(&found[wanted])
                {
                    costs[member - start] = f64::from(*cost);
                }
            }
        }
    }

    fn scale(&self, left: usize, right: usize) -> f64 {
        (if self.edits == Edits::All { left.max(right) } else { left + right }) as f64
    }
}
