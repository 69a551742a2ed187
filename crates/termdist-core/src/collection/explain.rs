//! The differences between two records, in the user's own words.

use hashbrown::HashSet;

use super::Collection;
use super::show::{Printer, Trail};
use crate::Lists;
use crate::forest::{self, Cell, Place, Role, Step};

/// All the positions of one explanation have at most about this many steps; beyond it, a position
/// shows only its end. A list of n items that all differ would otherwise take n² steps to name.
const POSITION_STEPS: usize = 10_000_000;

/// A distance, and the reasons for it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The distance.
    pub distance: f64,
    /// The differences in reading order. Their shares sum to the distance.
    pub differences: Vec<Difference>,
    /// The least general generalisation: what the two records have in common. Keys and items of
    /// aligned lists that only one of them has are left out.
    pub lgg: String,
}

/// A place where two records differ.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// In terms an occurrence such as `4.3.1`, in documents a path such as `authors[2].name`, and
    /// `λ` for the root. `[*]` is an item of an unordered list, and `[3..]` a list from its third on.
    /// In aligned lists the index is the left record's, unless only the right has a value there.
    /// `#order` is the order of an element's children, and `#parts` stands for all
    /// [parts](crate::Options::parts) that differ.
    pub position: String,
    /// What the left record has there, if anything.
    pub left: Option<String>,
    /// What the right record has there, if anything.
    pub right: Option<String>,
    /// What this adds to the distance.
    pub share: f64,
}

impl Collection {
    /// Why two records are as far apart as they are.
    ///
    /// ```
    /// use termdist_core::{Options, Records, Terms};
    ///
    /// let mut terms = Terms::new();
    /// let pair = vec![terms.parse("p(a,f(c))")?, terms.parse("p(a,f(b))")?];
    /// let explanation = Records::from_terms(terms, pair).prepare(&Options::default())?.explain(0, 1);
    /// assert_eq!(explanation.lgg, "p(a,f(X))");
    /// assert_eq!(explanation.differences[0].position, "2.1");
    /// assert_eq!(explanation.differences[0].share, explanation.distance);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain(&self, left: usize, right: usize) -> Explanation {
        let walker = self.weights.walker(&self.forest).between(left, right);
        let shares = self.weights.shares(&self.forest, &walker.differences);
        let shares = shares.into_iter().map(|share| self.scaled(share, left, right));
        let (parts, found): (Vec<_>, Vec<_>) =
            (walker.differences.iter().zip(shares)).partition(|(difference, _)| {
                self.forest.node(first_cell(difference)).role == Role::Part
            });
        let (mut printer, steps) =
            (Printer::new(self), (POSITION_STEPS / found.len().max(1)).max(16));
        let describe = |(difference, share): (&forest::Difference, f64)| {
            let trail =
                trail(&walker.places, difference.place, usize::from(difference.left.is_empty()));
            Difference {
                position: self.position(first_cell(difference).node, trail, steps),
                left: printer.print(difference.left),
                right: printer.print(difference.right),
                share,
            }
        };
        let mut differences: Vec<Difference> = found.into_iter().map(describe).collect();
        differences.extend(sum_of_parts(&parts));
        let distance = self.distance(left, right);
        if differences.iter().all(|difference| difference.share < f64::MIN_POSITIVE) {
            // Too deep for a float: the distance is the least one, and the first difference bears it.
            differences.iter_mut().for_each(|difference| difference.share = 0.0);
            differences.iter_mut().take(1).for_each(|difference| difference.share = distance);
        }
        let unpaired = [0, 1].map(|side| self.unpaired(&walker.places, side));
        Explanation {
            distance,
            differences,
            lgg: self.generalise([left, right].into_iter().zip(&unpaired)),
        }
    }

    /// The items of aligned lists that one side has and the other has nothing for.
    fn unpaired(&self, places: &[Place], side: usize) -> HashSet<Trail> {
        let is_alone = |place: &Place| {
            self.forest.lists == Lists::Aligned && place.indices[1 - side].is_none()
        };
        (0..)
            .zip(places)
            .filter(|(_, place)| is_alone(place))
            .map(|(at, _)| trail(places, at, side))
            .collect()
    }

    /// Names a node by at most `limit` steps.
    pub(super) fn position(&self, mut node: u32, mut trail: Trail, limit: usize) -> String {
        let mut steps = Vec::new();
        loop {
            let slot = self.forest.nodes[node as usize].slot;
            node = slot.parent;
            steps.push(match slot.step {
                Step::Root => break,
                _ if steps.len() > limit => {
                    steps.push("…".to_owned());
                    break;
                }
                Step::OwnText => continue,
                Step::Argument(index) => format!(".{}", index + 1),
                Step::Key(_) | Step::Order => format!(".{}", self.key(slot.step)),
                Step::AnyItem => match trail.pop() {
                    Some((_, index)) if self.forest.lists == Lists::Aligned => {
                        format!("[{}]", index + 1)
                    }
                    _ => "[*]".to_owned(),
                },
                Step::Item { list, index } | Step::Rest { list, index } => {
                    node = list;
                    let onward = if matches!(slot.step, Step::Rest { .. }) { ".." } else { "" };
                    format!("[{}{onward}]", index + 1)
                }
            });
        }
        steps.reverse();
        match steps.concat() {
            position if position.is_empty() => "λ".to_owned(),
            position => position.strip_prefix('.').unwrap_or(&position).to_owned(),
        }
    }
}

fn first_cell(difference: &forest::Difference) -> Cell {
    *difference.left.first().unwrap_or_else(|| &difference.right[0])
}

/// The way to a place in the left record (side 0) or the right.
fn trail(places: &[Place], place: u32, side: usize) -> Trail {
    let outwards =
        std::iter::successors(places.get(place as usize), |place| places.get(place.outer as usize));
    let mut trail: Trail =
        outwards.filter_map(|place| Some((place.list, place.indices[side]?))).collect();
    trail.reverse();
    trail
}

/// Parts are known only by their digests, so they make one difference.
fn sum_of_parts(parts: &[(&forest::Difference, f64)]) -> Option<Difference> {
    let lefts = parts.iter().filter(|(part, _)| part.right.is_empty()).count();
    let own = |count: usize| (count > 0).then(|| format!("({count} of its own)"));
    (!parts.is_empty()).then(|| Difference {
        position: "#parts".to_owned(),
        left: own(lefts),
        right: own(parts.len() - lefts),
        share: parts.iter().map(|(_, share)| share).sum(),
    })
}
