//! A schema that is decided one pair at a time, and can take its decisions back.

use crate::grouping::Members;
use crate::limits::{LEFT, Limits, RIGHT};
use crate::{Block, Matches, Schema, Symbol};

/// A left symbol, or a right symbol plus the size of the left alphabet.
type Node = usize;

/// The size given to a constant, which leaves no room for anything else in its block.
const FULL: [usize; 2] = [usize::MAX / 2; 2];

enum Decision {
    Joined { kept: Node, merged: Node },
    KeptApart(Symbol),
}

pub(super) struct Draft<'a> {
    limits: &'a Limits,
    held: &'a Matches,
    /// The node that stands for each node's block.
    block: Vec<Node>,
    /// The members of a block form a ring.
    next: Vec<Node>,
    /// How many left and right symbols the block of a standing node has.
    size: Vec<[usize; 2]>,
    /// For each left symbol, the right ones that may not share its block.
    apart: Vec<Members>,
    decisions: Vec<Decision>,
}

impl<'a> Draft<'a> {
    pub fn new(limits: &'a Limits, held: &'a Matches) -> Self {
        let [lefts, rights] = limits.sizes;
        let mut size = [vec![[1, 0]; lefts], vec![[0, 1]; rights]];
        for (size, constants) in size.iter_mut().zip(&limits.constants) {
            constants.iter().for_each(|symbol| size[*symbol as usize] = FULL);
        }
        let mut apart = vec![Members::new(); lefts];
        limits.forbidden.iter().for_each(|&(a, b)| apart[a as usize].push(b));
        let block: Vec<Node> = (0..lefts + rights).collect();
        let (next, size) = (block.clone(), size.concat());
        Self { limits, held, block, next, size, apart, decisions: Vec::new() }
    }

    /// The blocks that a left and a right symbol are in.
    #[inline]
    pub fn blocks(&self, a: Symbol, b: Symbol) -> [Node; 2] {
        [self.block[a as usize], self.block[self.apart.len() + b as usize]]
    }

    /// Whether the two match in every schema that completes the draft.
    #[inline]
    pub fn matches(&self, a: Symbol, b: Symbol) -> bool {
        let [first, second] = self.blocks(a, b);
        first == second || self.held.contains(a, b)
    }

    /// Whether the two match in some schema that completes the draft.
    #[inline]
    pub fn may_match(&self, a: Symbol, b: Symbol) -> bool {
        self.matches(a, b) || self.may_merge(self.blocks(a, b))
    }

    /// Makes the two match, if they can.
    pub fn join(&mut self, a: Symbol, b: Symbol) -> bool {
        if self.matches(a, b) {
            return true;
        }
        let [kept, merged] = self.blocks(a, b);
        if !self.may_merge([kept, merged]) {
            return false;
        }
        self.relabel(merged, kept);
        self.next.swap(kept, merged);
        self.size[kept] = [LEFT, RIGHT].map(|side| self.size[kept][side] + self.size[merged][side]);
        self.decisions.push(Decision::Joined { kept, merged });
        true
    }

    pub fn keep_apart(&mut self, a: Symbol, b: Symbol) {
        self.apart[a as usize].push(b);
        self.decisions.push(Decision::KeptApart(a));
    }

    /// A point that [`undo`](Self::undo) can go back to. The empty draft is 0.
    pub fn mark(&self) -> usize {
        self.decisions.len()
    }

    pub fn undo(&mut self, mark: usize) {
        while self.decisions.len() > mark {
            match self.decisions.pop() {
                Some(Decision::Joined { kept, merged }) => {
                    self.next.swap(kept, merged);
                    self.relabel(merged, merged);
                    let without = |side: usize| self.size[kept][side] - self.size[merged][side];
                    self.size[kept] = [LEFT, RIGHT].map(without);
                }
                Some(Decision::KeptApart(a)) => drop(self.apart[a as usize].pop()),
                None => {}
            }
        }
    }

    /// The blocks so far, in time and memory that do not depend on the alphabets.
    pub fn snapshot(&self) -> Snapshot {
        let joined = self.decisions.iter().filter_map(|decision| match decision {
            Decision::Joined { merged, .. } => Some((self.block[*merged] as u32, *merged as u32)),
            Decision::KeptApart(_) => None,
        });
        Snapshot(joined.collect())
    }

    #[inline]
    fn may_merge(&self, blocks @ [first, second]: [Node; 2]) -> bool {
        let fits =
            |side: usize| self.size[first][side] + self.size[second][side] <= self.limits.pi[side];
        fits(LEFT) && fits(RIGHT) && !self.is_kept_apart(blocks)
    }

    fn is_kept_apart(&self, [first, second]: [Node; 2]) -> bool {
        let lefts = self.apart.len();
        let objects = |own, other| {
            let mut rights = self.members(own).filter_map(|node| self.apart.get(node)).flatten();
            rights.any(|b| self.block[lefts + *b as usize] == other)
        };
        objects(first, second) || (self.size[second][LEFT] > 0 && objects(second, first))
    }

    fn members(&self, start: Node) -> impl Iterator<Item = Node> {
        std::iter::successors(Some(start), move |node| {
            Some(self.next[*node]).filter(|it| *it != start)
        })
    }

    fn relabel(&mut self, start: Node, block: Node) {
        let mut node = start;
        while self.block[node] != block {
            self.block[node] = block;
            node = self.next[node];
        }
    }
}

/// Each block as its standing node, which is a left symbol, paired with each other member.
#[derive(Clone, Debug)]
pub(super) struct Snapshot(Box<[(u32, u32)]>);

impl Snapshot {
    /// The schema in the symbols' own names, in the order of the alphabets.
    pub fn to_schema<T: Clone>(&self, left: &[T], right: &[T]) -> Schema<T> {
        let mut members = self.0.to_vec();
        members.sort_unstable();
        let nodes = |block: &[(u32, u32)]| {
            let mut nodes: Members =
                block.iter().map(|member| member.1).chain([block[0].0]).collect();
            nodes.sort_unstable();
            nodes
        };
        let mut blocks: Vec<_> = members.chunk_by(|a, b| a.0 == b.0).map(nodes).collect();
        blocks.sort_unstable();
        let named = |nodes: &Members| {
            let nodes = nodes.iter().map(|node| *node as Node);
            let rights = nodes.clone().filter_map(|node| node.checked_sub(left.len()));
            Block {
                left: nodes.filter_map(|node| left.get(node)).cloned().collect(),
                right: rights.map(|symbol| right[symbol].clone()).collect(),
            }
        };
        Schema::from_valid(blocks.iter().map(named).collect())
    }
}
