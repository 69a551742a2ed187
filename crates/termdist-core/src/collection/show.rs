//! Records, and what they have in common, as terms.

use hashbrown::{HashMap, HashSet};

use super::Collection;
use crate::documents::OWN_TEXT;
use crate::forest::{Cell, Measure, Role, Step};
use crate::{Metric, Sort, Term, Terms};

/// Names an item of a matched list: the node of each list that leads to it, and the index there.
pub(super) type Trail = Vec<(u32, usize)>;

/// Builds terms in one arena.
pub(super) struct Printer<'a> {
    collection: &'a Collection,
    pub terms: Terms,
    /// Where records are generalised, the first spelling of each number at each node.
    spellings: Option<HashMap<(u32, u64, u32), u32>>,
}

impl Collection {
    /// The record as the term that is compared: without ignored fields, and with single values
    /// lifted to lists.
    pub fn show(&self, record: usize) -> String {
        Printer::new(self).print(self.forest.record(record)).unwrap_or_default()
    }

    /// The least general generalisation of some records, with variables where they differ. Keys
    /// that only some of them have are left out.
    pub fn template(&self, records: &[usize]) -> String {
        let nothing = HashSet::new();
        self.generalise(records.iter().map(|record| (*record, &nothing)))
    }

    /// Ramon's distance between two records: see [`Terms::ramon`].
    pub fn ramon(&self, left: usize, right: usize) -> (i64, i64) {
        let nothing = HashSet::new();
        let (mut terms, pair) = self.terms([(left, &nothing), (right, &nothing)]);
        terms.ramon(pair[0], pair[1])
    }

    /// The generalisation of records, each without some of its items.
    pub(super) fn generalise<'a>(
        &self,
        records: impl IntoIterator<Item = (usize, &'a HashSet<Trail>)>,
    ) -> String {
        let (mut terms, roots) = self.terms(records);
        terms.lgg(&roots).map(|lgg| terms.display(lgg).to_string()).unwrap_or_default()
    }

    fn terms<'a>(
        &self,
        records: impl IntoIterator<Item = (usize, &'a HashSet<Trail>)>,
    ) -> (Terms, Vec<Term>) {
        let mut printer = Printer { spellings: Some(HashMap::new()), ..Printer::new(self) };
        let term = |(record, without)| printer.term(self.forest.record(record), without);
        let roots = records.into_iter().filter_map(term).collect();
        (printer.terms, roots)
    }

    pub(super) fn key(&self, step: Step) -> &str {
        match step {
            Step::Key(path) => self.forest.keys.text(path),
            Step::Order => "#order",
            _ => OWN_TEXT,
        }
    }
}

impl<'a> Printer<'a> {
    pub fn new(collection: &'a Collection) -> Self {
        Printer { collection, terms: Terms::new(), spellings: None }
    }

    /// A subterm as text, unless it is empty.
    pub fn print(&mut self, cells: &[Cell]) -> Option<String> {
        let term = self.term(cells, &HashSet::new())?;
        Some(self.terms.display(term).to_string())
    }

    /// Appends the cells that are shown, with the items of matched lists in place.
    fn spell_out(
        &self,
        cells: &[Cell],
        without: &HashSet<Trail>,
        trail: &mut Trail,
        shown: &mut Vec<Cell>,
    ) {
        let forest = &self.collection.forest;
        for &cell in cells {
            let is_aside =
                matches!(forest.node(cell).role, Role::Part | Role::Component(Measure::Order));
            shown.extend((shown.is_empty() || !is_aside).then_some(cell));
            for (index, item) in forest.items(cell).enumerate() {
                trail.push((cell.node, index));
                if !without.contains(trail) {
                    self.spell_out(item, without, trail, shown);
                }
                trail.pop();
            }
        }
    }

    /// Builds a subterm from its last cell to its first, so that children come before parents.
    fn term(&mut self, cells: &[Cell], without: &HashSet<Trail>) -> Option<Term> {
        let (forest, mut shown) = (&self.collection.forest, Vec::new());
        self.spell_out(cells, without, &mut Vec::new(), &mut shown);
        let mut built: Vec<(u32, Step, Term)> = Vec::new();
        for cell in shown.into_iter().rev() {
            let node = forest.node(cell);
            let below = built.iter().rev().take_while(|child| child.0 > node.depth).count();
            let children: Vec<_> = built.drain(built.len() - below..).rev().collect();
            let mut arguments: Vec<Term> = children.iter().map(|child| child.2).collect();
            let term = match (node.role, children.as_slice()) {
                (Role::Constant(symbol) | Role::Function(symbol), _) => {
                    self.named(symbol, &arguments)
                }
                (Role::Component(Measure::Brackets), [(_, _, value)]) => *value,
                (Role::Component(Measure::Number { .. }), _) => self.number(cell),
                (Role::Component(_), _) => self.named(cell.value, &[]),
                (Role::List | Role::Matched(_), _) => self.terms.list(&arguments, None),
                (Role::Object, [(_, Step::OwnText, text)]) if forest.metric != Metric::Ramon => {
                    *text
                }
                (Role::Object | Role::Part, _) => {
                    for (argument, (_, step, value)) in arguments.iter_mut().zip(&children) {
                        *argument =
                            self.terms.make(Sort::Key, self.collection.key(*step), &[*value]);
                    }
                    self.terms.make(Sort::Object, "", &arguments)
                }
            };
            built.push((node.depth, node.slot.step, term));
        }
        built.pop().map(|root| root.2)
    }

    fn number(&mut self, cell: Cell) -> Term {
        let (number, identity) = self.collection.forest.components.number(cell.value);
        let symbol = match &mut self.spellings {
            Some(first) => {
                *first.entry((cell.node, number.to_bits(), identity)).or_insert(cell.value)
            }
            None => cell.value,
        };
        self.named(symbol, &[])
    }

    fn named(&mut self, symbol: u32, arguments: &[Term]) -> Term {
        let forest = &self.collection.forest;
        self.terms.make(forest.sort(symbol), forest.symbols.text(symbol), arguments)
    }
}
