//! Short strings have far fewer cheap edit scripts than schemas. This tries the scripts of each
//! cost in turn, and builds the schema from the matches that a script needs.

use crate::grouping::Grouping;
use crate::kernel::Edits;
use crate::limits::{LEFT, RIGHT};
use crate::search::{Problem, Solution, Watch};
use crate::work::{BETWEEN_REPORTS, SCRIPT_VISIT};
use crate::{Step, Symbol};

/// A set of symbols: a bit for each left one, then a bit for each right one.
type Set = u64;
/// The longest string to try this on. Two such alphabets fit in a [`Set`].
const LONGEST: usize = 32;

/// Solves `problem` if `work` is enough, and else raises the lower bound as far as it got.
/// Returns the work that it took.
pub(in crate::search) fn by_script(
    problem: &Problem,
    best: &mut Solution,
    work: u64,
    watch: &Watch,
) -> u64 {
    let Some(edits) = problem.edits() else { return 0 };
    if problem.left.len().max(problem.right.len()) > LONGEST {
        return 0;
    }
    // Few symbols that often repeat leave few schemas, and many scripts.
    let work = work.min(20 << (problem.limits.sizes[LEFT] + problem.limits.sizes[RIGHT]).min(32));
    let mut search = Scripts::new(problem, edits, work / SCRIPT_VISIT);
    while !search.finishes(0, 0, best.lower_bound as usize, Step::Match) {
        if search.visits_left == 0 || work > BETWEEN_REPORTS && watch.check().is_err() {
            return work;
        }
        // Gaps alone change the length, so their number keeps its parity.
        best.lower_bound += if edits == Edits::GapsOnly { 2.0 } else { 1.0 };
    }
    let groups = &search.groups;
    let labels = |symbols: std::ops::Range<usize>| symbols.map(|it| groups[it].trailing_zeros());
    let [lefts, rights] = problem.limits.sizes;
    best.grouping = Grouping::from_labels(labels(0..lefts + rights).collect(), lefts);
    best.cost = best.lower_bound;
    work - SCRIPT_VISIT * search.visits_left
}

struct Scripts<'a> {
    left: &'a [Symbol],
    right: &'a [Symbol],
    edits: Edits,
    pi: [usize; 2],
    /// The bit of the first right symbol.
    lefts: usize,
    /// For each symbol, the members of its group.
    groups: [Set; 2 * LONGEST],
    /// For each left symbol, the right ones that it always matches, and those that it never does.
    held: [Set; LONGEST],
    barred: [Set; LONGEST],
    has_bars: bool,
    /// For each position of each side, the symbols from there on.
    to_come: [[Set; LONGEST + 1]; 2],
    visits_left: u64,
}

impl<'a> Scripts<'a> {
    fn new(problem: &'a Problem, edits: Edits, visits_left: u64) -> Self {
        let limits = &problem.limits;
        let lefts = limits.sizes[LEFT];
        let bit = |b: Symbol| 1 << (lefts + b as usize);
        let mut held = [0; LONGEST];
        let mut barred = [limits.constants[RIGHT].iter().map(|&b| bit(b)).sum(); LONGEST];
        limits.held.iter().for_each(|&(a, b)| held[a as usize] |= bit(b));
        limits.forbidden.iter().for_each(|&(a, b)| barred[a as usize] |= bit(b));
        limits.constants[LEFT].iter().for_each(|&a| barred[a as usize] = !0 << lefts);
        let (left, right) = (&problem.left.symbols, &problem.right.symbols);
        let to_come = [(left, 0), (right, lefts)].map(|(symbols, first_bit)| {
            let mut sets = [0; LONGEST + 1];
            for (index, &symbol) in symbols.iter().enumerate().rev() {
                sets[index] = sets[index + 1] | 1 << (first_bit + symbol as usize);
            }
            sets
        });
        let (groups, has_bars) = (std::array::from_fn(|symbol| 1 << symbol), !limits.is_plain());
        Self {
            left,
            right,
            edits,
            pi: limits.pi,
            lefts,
            groups,
            held,
            barred,
            has_bars,
            to_come,
            visits_left,
        }
    }

    /// Whether the strings from these positions on can be aligned for `cost` or less.
    /// If so, `groups` is left as the schema that does it.
    fn finishes(&mut self, i: usize, j: usize, cost: usize, last: Step) -> bool {
        if (self.left.len() - i).abs_diff(self.right.len() - j) > cost || self.visits_left == 0 {
            return false;
        }
        let (Some(&a), Some(&b)) = (self.left.get(i), self.right.get(j)) else { return true };
        self.visits_left -= 1;
        let (a, b) = (a as usize, self.lefts + b as usize);
        if (self.groups[a] | self.held[a]) >> b & 1 == 1 {
            // A match that is there already is never worse than an edit.
            return self.finishes(i + 1, j + 1, cost, Step::Match);
        }
        let apart = [self.groups[a], self.groups[b]];
        if self.is_valid(apart[0] | apart[1]) {
            self.set_group(apart[0] | apart[1]);
            if self.finishes(i + 1, j + 1, cost, Step::Match) {
                return true;
            }
            apart.into_iter().for_each(|group| self.set_group(group));
            if (apart[0] | apart[1]) & (self.to_come[LEFT][i + 1] | self.to_come[RIGHT][j + 1]) == 0
            {
                // That match bound nothing that is still to come, so no edit can do better.
                return false;
            }
        }
        // Edits between two matches cost the same in any order, so only one order is tried.
        let in_gap = last == Step::Insert || last == Step::Delete;
        let substitutes = self.edits == Edits::All;
        cost > 0
            && (substitutes && !in_gap && self.finishes(i + 1, j + 1, cost - 1, Step::Substitute)
                || last != Step::Delete && self.finishes(i, j + 1, cost - 1, Step::Insert)
                || !(substitutes && last == Step::Insert)
                    && self.finishes(i + 1, j, cost - 1, Step::Delete))
    }

    fn is_valid(&self, group: Set) -> bool {
        let lefts = group & !(!0 << self.lefts);
        members(lefts).nth(self.pi[LEFT]).is_none()
            && members(group & !lefts).nth(self.pi[RIGHT]).is_none()
            && !(self.has_bars && members(lefts).any(|a| self.barred[a] & group != 0))
    }

    fn set_group(&mut self, group: Set) {
        members(group).for_each(|symbol| self.groups[symbol] = group);
    }
}

fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}
