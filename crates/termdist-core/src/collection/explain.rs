//! Records and their differences in the user's own words.

use super::Collection;
use crate::documents::OWN_TEXT;
use crate::forest::{self, Cell, Role, Step};
use crate::{Metric, Sort, Term, Terms};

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
    /// The least general generalisation: what the two records have in common.
    pub lgg: String,
}

/// A place where two records differ.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// In terms an occurrence such as `4.3.1`, in documents a path such as `authors[2].name`, and
    /// `λ` for the root. `[*]` is an item of an unordered list, and `[3..]` a list from its third on.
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
        let found = self.differences(left, right);
        let shares = self.weights.shares(&self.forest, &found);
        let mut terms = Terms::new();
        let steps = (POSITION_STEPS / found.len().max(1)).max(16);
        let mut difference = |(place, share): (&forest::Difference, f64)| {
            let mut show = |cells: &[Cell]| {
                let term = self.term(cells, &mut terms)?;
                Some(terms.display(term).to_string())
            };
            Difference {
                position: self
                    .position(place.left.first().unwrap_or_else(|| &place.right[0]).node, steps),
                left: show(place.left),
                right: show(place.right),
                share: self.scaled(share, left, right),
            }
        };
        let mut differences: Vec<Difference> =
            found.iter().zip(shares).map(&mut difference).collect();
        let distance = self.distance(left, right);
        if differences.iter().all(|difference| difference.share < f64::MIN_POSITIVE) {
            // Too deep for a float: the distance is the least one, and the first difference bears it.
            differences.iter_mut().for_each(|difference| difference.share = 0.0);
            differences.iter_mut().take(1).for_each(|difference| difference.share = distance);
        }
        Explanation { distance, differences, lgg: self.template(&[left, right]) }
    }

    /// The record as the term that is compared: without ignored fields, and with single values
    /// lifted to lists.
    pub fn show(&self, record: usize) -> String {
        self.template(&[record])
    }

    /// The least general generalisation of some records, with variables where they differ. Keys
    /// that only some of them have are left out.
    pub fn template(&self, records: &[usize]) -> String {
        let (mut terms, roots) = self.terms(records);
        terms.lgg(&roots).map(|lgg| terms.display(lgg).to_string()).unwrap_or_default()
    }

    /// Ramon's distance between two records: see [`Terms::ramon`].
    pub fn ramon(&self, left: usize, right: usize) -> (i64, i64) {
        let (mut terms, pair) = self.terms(&[left, right]);
        terms.ramon(pair[0], pair[1])
    }

    fn terms(&self, records: &[usize]) -> (Terms, Vec<Term>) {
        let mut terms = Terms::new();
        let term = |&record: &usize| self.term(self.forest.record(record), &mut terms);
        let roots = records.iter().filter_map(term).collect();
        (terms, roots)
    }

    /// Builds a subterm from its last cell to its first, so that children come before parents.
    fn term(&self, cells: &[Cell], terms: &mut Terms) -> Option<Term> {
        let (forest, symbols) = (&self.forest, &self.forest.symbols);
        let mut built: Vec<(u32, Step, Term)> = Vec::new();
        for &cell in cells.iter().rev() {
            let node = forest.node(cell);
            let below = built.iter().rev().take_while(|child| child.0 > node.depth).count();
            let children: Vec<_> = built.drain(built.len() - below..).rev().collect();
            let mut arguments: Vec<Term> = children.iter().map(|child| child.2).collect();
            let mut named = |symbol: u32, arguments: &[Term]| {
                terms.make(
                    Sort::ALL[symbols.scope(symbol) as usize],
                    symbols.text(symbol),
                    arguments,
                )
            };
            let term = match (node.role, children.as_slice()) {
                (Role::Constant(symbol) | Role::Function(symbol), _) => named(symbol, &arguments),
                (Role::Component(_), _) => named(cell.value, &[]),
                (Role::List | Role::Unordered, _) => terms.list(&arguments, None),
                (Role::Object, [(_, Step::OwnText, text)]) if forest.metric != Metric::Ramon => {
                    *text
                }
                (Role::Object, _) => {
                    for (argument, (_, step, value)) in arguments.iter_mut().zip(&children) {
                        *argument = terms.make(Sort::Key, self.key(*step), &[*value]);
                    }
                    terms.make(Sort::Object, "", &arguments)
                }
            };
            built.push((node.depth, node.slot.step, term));
        }
        built.pop().map(|root| root.2)
    }

    fn key(&self, step: Step) -> &str {
        let Step::Key(path) = step else { return OWN_TEXT };
        self.keys.text(path)
    }

    /// Names a node by at most `limit` steps.
    fn position(&self, mut node: u32, limit: usize) -> String {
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
                Step::Key(_) => format!(".{}", self.key(slot.step)),
                Step::AnyItem => "[*]".to_owned(),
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
