//! Every schema once, as the leaves of a tree.
//!
//! Blocks are built one at a time around the most frequent left symbol that is still undecided:
//! first its right symbols are chosen, then its other left ones. At an inner node the undecided
//! symbols match wherever they still could, so for a monotone metric its cost is a lower bound.

use smallvec::SmallVec;

use crate::Symbol;
use crate::grouping::{Grouping, Label};
use crate::limits::{LEFT, Limits, RIGHT, ordered};
use crate::search::Problem;
use crate::search::evaluator::Relation;

pub(super) struct Tree<'a> {
    limits: &'a Limits,
    /// The symbols that a schema can use, the most frequent first.
    order: [Vec<Symbol>; 2],
    /// The label that all undecided symbols share.
    undecided: Label,
    /// Whether to skip the schemas that could take one more match, and so cannot be the only best.
    only_maximal: bool,
}

#[derive(Clone)]
pub(super) struct Node {
    pub grouping: Grouping,
    /// No leaf below costs less.
    pub bound: f64,
    links: [Option<(Label, Label)>; 2],
    /// How many symbols are undecided.
    pool: [usize; 2],
    /// The block being built; a leaf has none.
    block: Option<OpenBlock>,
    /// The sizes of the finished blocks that have room on both sides.
    roomy: SmallVec<[[usize; 2]; 1]>,
    /// Whether a finished block has room on this side, so none of its symbols may stay unmatched.
    has_room: [bool; 2],
    has_unmatched_left: bool,
    depth: u32,
    /// The share of the whole tree below each child, and the number of children still to come.
    child_share: f64,
    children_left: usize,
}

#[derive(Clone, Copy)]
struct OpenBlock {
    label: Label,
    size: [usize; 2],
    /// The side that is being chosen.
    side: usize,
    /// The rank of the next symbol to try. The last child, one past the end, adds none.
    next: usize,
}

impl Node {
    pub fn is_leaf(&self) -> bool {
        self.block.is_none()
    }

    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// Roughly the share of the whole tree that remains to be visited below this node.
    pub fn share(&self) -> f64 {
        self.child_share * self.children_left as f64
    }
}

impl Relation for Node {
    fn grouping(&self) -> &Grouping {
        &self.grouping
    }

    fn links(&self) -> [Option<(Label, Label)>; 2] {
        self.links
    }
}

impl<'a> Tree<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let limits = &problem.limits;
        let order = [LEFT, RIGHT].map(|side| {
            let symbols = problem.shapes()[side].by_frequency.iter().map(|it| it.0);
            symbols.filter(|symbol| !limits.is_constant(side, *symbol)).collect::<Vec<_>>()
        });
        let undecided = limits.sizes[LEFT] as Label + order[RIGHT][0];
        let only_maximal = problem.metric.is_monotone() && limits.forbidden.is_empty();
        Self { limits, order, undecided, only_maximal }
    }

    pub fn root(&self, bound: f64) -> Node {
        let mut grouping = Grouping::apart(self.limits.sizes);
        for side in [LEFT, RIGHT] {
            for &symbol in &self.order[side] {
                grouping.side_mut(side)[symbol as usize] = self.undecided;
            }
        }
        let mut root = Node {
            grouping,
            bound,
            links: [None, None],
            pool: self.limits.free(),
            block: None,
            roomy: SmallVec::new(),
            has_room: [false; 2],
            has_unmatched_left: false,
            depth: 0,
            child_share: 1.0,
            children_left: 1,
        };
        self.open_block(&mut root);
        self.prepare(&mut root);
        root
    }

    /// The next child of an inner node, which remembers how far it has got.
    pub fn next_child(&self, parent: &mut Node) -> Option<Node> {
        loop {
            let block = parent.block.as_mut()?;
            let OpenBlock { label, side, next: rank, .. } = *block;
            if rank > self.order[side].len() {
                return None;
            }
            block.next += 1;
            let symbol = self.order[side].get(rank).copied();
            if symbol.is_some_and(|symbol| !self.is_undecided(parent, side, symbol)) {
                continue;
            }
            parent.children_left = parent.children_left.saturating_sub(1);
            if symbol.is_some_and(|symbol| self.clashes(parent, side, symbol, label)) {
                continue;
            }
            let mut child = parent.clone();
            if self.grow(&mut child, symbol).is_some() {
                self.prepare(&mut child);
                return Some(child);
            }
        }
    }

    fn is_undecided(&self, node: &Node, side: usize, symbol: Symbol) -> bool {
        node.grouping.side(side)[symbol as usize] == self.undecided
    }

    fn clashes(&self, node: &Node, side: usize, symbol: Symbol, label: Label) -> bool {
        !self.limits.forbidden.is_empty()
            && node.grouping.members(1 - side, label).any(|partner| {
                let (a, b) = ordered(side, symbol, partner);
                self.limits.forbids(a, b)
            })
    }

    /// Adds a symbol to the open block or, given none, ends the choice on this side.
    /// `None` if no wanted schema lies that way.
    fn grow(&self, node: &mut Node, symbol: Option<Symbol>) -> Option<()> {
        let mut block = node.block?;
        let is_done = |block: &OpenBlock, pool: [usize; 2]| {
            block.size[block.side] == self.limits.pi[block.side] || pool[block.side] == 0
        };
        if let Some(symbol) = symbol {
            node.grouping.side_mut(block.side)[symbol as usize] = block.label;
            node.pool[block.side] -= 1;
            block.size[block.side] += 1;
        }
        let mut ends = symbol.is_none() || is_done(&block, node.pool);
        if ends && block.side == RIGHT && block.size[RIGHT] > 0 {
            (block.side, block.next) = (LEFT, 0);
            ends = is_done(&block, node.pool);
        }
        node.block = (!ends).then_some(block);
        if ends {
            if self.only_maximal && !self.stays_maximal(node, block.size) {
                return None;
            }
            // A pool that fits in one block is best kept as one, which its shared label does.
            let fits = (0..2).all(|side| node.pool[side] <= self.limits.pi[side]);
            if !(node.pool.contains(&0) || self.only_maximal && fits) {
                self.open_block(node);
            }
        }
        Some(())
    }

    /// Notes a finished block, and tells whether the rest can leave no match to be added.
    fn stays_maximal(&self, node: &mut Node, size: [usize; 2]) -> bool {
        let pi = self.limits.pi;
        let room = [LEFT, RIGHT].map(|side| size[side] < pi[side]);
        if size[RIGHT] == 0 {
            node.has_unmatched_left = true;
        } else {
            node.has_room = [LEFT, RIGHT].map(|side| node.has_room[side] || room[side]);
            if room == [true, true] {
                let merges = |other: &[usize; 2]| (0..2).all(|it| size[it] + other[it] <= pi[it]);
                if node.roomy.iter().any(merges) {
                    return false;
                }
                node.roomy.push(size);
            }
        }
        let can_cover = |side: usize| node.pool[side] <= pi[side] * node.pool[1 - side];
        let covers_left = !node.has_unmatched_left && can_cover(LEFT);
        (covers_left || !node.has_room[LEFT])
            && (can_cover(RIGHT) || !(node.has_room[RIGHT] || node.has_unmatched_left))
    }

    fn open_block(&self, node: &mut Node) {
        let mut lefts = self.order[LEFT].iter().copied();
        if let Some(first) = lefts.find(|symbol| self.is_undecided(node, LEFT, *symbol)) {
            node.grouping.side_mut(LEFT)[first as usize] = first;
            node.pool[LEFT] -= 1;
            node.block = Some(OpenBlock { label: first, size: [1, 0], side: RIGHT, next: 0 });
        }
    }

    /// Links the open block to the undecided symbols that it has room for, and counts the children.
    fn prepare(&self, node: &mut Node) {
        node.depth += 1;
        node.links = [None, None];
        let Some(OpenBlock { label, size, side, next }) = node.block else { return };
        node.links = [
            (size[LEFT] < self.limits.pi[LEFT]).then_some((self.undecided, label)),
            (side == RIGHT).then_some((label, self.undecided)),
        ];
        let to_try = self.order[side][next..].iter();
        node.children_left = 1 + to_try.filter(|it| self.is_undecided(node, side, **it)).count();
        node.child_share /= node.children_left as f64;
    }
}
