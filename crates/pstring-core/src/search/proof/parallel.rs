//! Branch and bound on all threads, with an answer that does not depend on their number.

use std::time::Instant;

use rayon::prelude::*;

use super::tree::{Node, Tree};
use super::{dive, has_passed, raise_bound};
use crate::search::{Evaluator, Solution, Stop, Watch};

/// Workers in a round. It is not the number of threads, so that the answer cannot depend on that.
const WORKERS: usize = 64;
/// The most work that a worker does before all share their best schema and their open nodes.
const SLICE: u64 = 4_000_000;
/// With more open nodes than this, or more labels in them, the deepest go first to save memory.
const MOST_NODES: usize = 1 << 14;
const MOST_LABELS: usize = 1 << 24;

/// Goes on until `best` is proved or the deadline has passed. A proof that is far from done with a
/// quarter of its time left spends that on the lower bound instead.
pub(in crate::search) fn in_parallel(
    evaluator: &Evaluator,
    best: &mut Solution,
) -> Result<(), Stop> {
    const WHOLE: u64 = 1_000_000;
    let Watch { deadline, .. } = *evaluator.watch;
    let report = |done: f64| evaluator.watch.report((done * WHOLE as f64) as u64, WHOLE);
    let tree = Tree::new(evaluator.problem);
    let mut open = vec![tree.root(best.lower_bound)];
    let last_quarter = deadline.map(|end| end - end.saturating_duration_since(Instant::now()) / 4);
    rounds(&tree, evaluator, best, &mut open, last_quarter, &report)?;
    let done = 1.0 - share_to_do(&open);
    if done > 0.25 || evaluator.problem.edits().is_none() {
        return rounds(&tree, evaluator, best, &mut open, deadline, &report);
    }
    while !best.is_proved() && !has_passed(deadline) {
        // To rule out the costs below a low ceiling takes only the top of the tree.
        let ceiling = (best.lower_bound + (best.cost - best.lower_bound) / 32.0).ceil();
        let mut below = Solution { cost: ceiling, ..best.clone() };
        let mut open = vec![tree.root(best.lower_bound)];
        let outcome = rounds(&tree, evaluator, &mut below, &mut open, deadline, &|_| report(done));
        best.lower_bound = below.lower_bound;
        if below.cost < ceiling {
            best.offer(&below.grouping, below.cost);
        }
        outcome?;
    }
    Ok(())
}

fn share_to_do(open: &[Node]) -> f64 {
    open.iter().map(Node::share).sum()
}

/// Deals the open nodes out to the workers again and again. `go_on` gets the share that is done.
fn rounds(
    tree: &Tree,
    evaluator: &Evaluator,
    best: &mut Solution,
    open: &mut Vec<Node>,
    deadline: Option<Instant>,
    go_on: &dyn Fn(f64) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let most_nodes = MOST_NODES.min(MOST_LABELS / best.grouping.label_count());
    let mut slice = SLICE >> 8;
    while !best.is_proved() && !has_passed(deadline) {
        // Working on the lowest bounds first raises the bound on the whole.
        if open.len() < most_nodes {
            open.sort_by(|a, b| b.bound.total_cmp(&a.bound));
        } else {
            open.sort_by_key(Node::depth);
        }
        let mut hands = vec![Vec::new(); WORKERS.min(open.len())];
        for (index, node) in open.drain(..).enumerate() {
            hands[index % WORKERS].push(node);
        }
        let work = |evaluator: &mut Evaluator, hand: &mut Vec<Node>| {
            let mut found = best.clone();
            dive(tree, evaluator, &mut found, hand, slice, deadline);
            found
        };
        let found: Vec<_> = hands.par_iter_mut().map_init(|| evaluator.clone(), work).collect();
        for found in found {
            best.offer(&found.grouping, found.cost);
        }
        open.extend(hands.into_iter().flatten().filter(|node| node.bound < best.cost));
        raise_bound(best, open);
        slice = SLICE.min(2 * slice);
        go_on(1.0 - share_to_do(open))?;
    }
    Ok(())
}
