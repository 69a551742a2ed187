//! Proofs that no schema costs less: branch and bound over schemas, and for short strings a search
//! over edit scripts.

mod parallel;
mod script;
mod tree;

use std::time::Instant;

pub(super) use parallel::in_parallel;
pub(super) use script::by_script;
use tree::{Node, Tree};

use super::watch::has_passed;
use super::{Evaluator, Solution};
use crate::kernel::{Band, LANES};
use crate::limits::RIGHT;
use crate::work;

/// Tries for a proof on this thread, and gives up after `work`.
pub(super) fn within(evaluator: &mut Evaluator, best: &mut Solution, work: u64) {
    if !best.is_proved() && work >= 8 * evaluator.problem.call() {
        let tree = Tree::new(evaluator.problem);
        let mut open = vec![tree.root(best.lower_bound)];
        dive(&tree, evaluator, best, &mut open, work, None);
        raise_bound(best, &open);
    }
}

/// Does the same if a proof looks likely within `work`.
///
/// A wrong branch is cut once its decided symbols occur about as often as the best schema errs.
/// The branches down to that depth, and those off the best schema's own path, are the work.
pub(super) fn if_cheap(evaluator: &mut Evaluator, best: &mut Solution, work: u64) {
    let problem = evaluator.problem;
    let [lefts, rights] = problem.limits.free().map(|free| free as f64);
    let errors = best.cost * problem.left.len() as f64
        / problem.metric.scale(problem.left.len(), problem.right.len());
    let (mut branches, mut decided) = (1.0, 0.0);
    for (depth, &(_, count)) in problem.left.by_frequency.iter().enumerate() {
        if decided >= errors {
            break;
        }
        branches *= (rights - depth as f64).max(1.0) * problem.limits.pi[RIGHT] as f64;
        decided += f64::from(count);
    }
    let pairs_a_block = problem.limits.pi.iter().product::<usize>() as f64;
    let nodes = branches + pairs_a_block * lefts * rights / 2.0;
    if nodes * work::pruned_node(problem.call()) as f64 <= work as f64 {
        within(evaluator, best, work);
    }
}

fn raise_bound(best: &mut Solution, open: &[Node]) {
    let least = open.iter().map(|node| node.bound).fold(best.cost, f64::min);
    best.lower_bound = best.lower_bound.max(least);
}

/// Searches depth first from the last of the `open` nodes, and leaves there what it has not done.
fn dive(
    tree: &Tree,
    evaluator: &mut Evaluator,
    best: &mut Solution,
    open: &mut Vec<Node>,
    work: u64,
    deadline: Option<Instant>,
) {
    let is_monotone = evaluator.problem.metric.is_monotone();
    let stop = evaluator.work.saturating_add(work);
    let mut batch: Vec<Node> = Vec::with_capacity(LANES);
    let mut checked = evaluator.work;
    while !open.is_empty() && evaluator.work < stop && !has_passed(deadline) {
        if evaluator.work >= checked + work::BETWEEN_REPORTS {
            checked = evaluator.work;
            let Ok(()) = evaluator.watch.check() else { return };
        }
        while batch.len() < LANES
            && let Some(parent) = open.last_mut()
        {
            evaluator.work += work::node(best.grouping.label_count());
            match (parent.bound < best.cost).then(|| tree.next_child(parent)).flatten() {
                Some(child) if is_monotone || child.is_leaf() => batch.push(child),
                Some(child) => open.push(child),
                None => drop(open.pop()),
            }
        }
        if batch.is_empty() {
            break;
        }
        let costs = evaluator.costs(&batch, Band::Within((best.cost - 1.0) as usize));
        if evaluator.watch.stopped().is_err() {
            // The sweep may have been cut short, so these nodes keep their parents' bounds.
            return open.append(&mut batch);
        }
        let first = open.len();
        for (mut node, cost) in batch.drain(..).zip(costs) {
            if node.is_leaf() {
                best.offer(&node.grouping, cost);
            } else if cost < best.cost {
                node.bound = node.bound.max(cost);
                open.push(node);
            }
        }
        open[first..].sort_by(|a, b| b.bound.total_cmp(&a.bound));
    }
}
