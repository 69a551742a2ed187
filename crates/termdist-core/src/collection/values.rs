//! A record as a flat list of its values.

use super::Collection;
use super::show::Trail;
use crate::forest::{Cell, Measure, Node, Role, Step};
use crate::term::CONS;

/// A deeper position shows only its end.
const MOST_STEPS: usize = 64;

/// One value of a record, or one symbol of a term.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FieldValue<'a> {
    /// Its dotted path, which the items of a list share. In a term it is the function around it
    /// and the argument's number, such as `car.2`.
    pub field: String,
    /// Its place in this record, spelled as in a [`Difference`](crate::Difference).
    pub position: String,
    /// As it was written, without quotes or escapes.
    pub text: &'a str,
    /// Its quantity, in a field of numbers or times.
    pub number: Option<f64>,
    /// Whether its field holds free text.
    pub is_free_text: bool,
}

impl Collection {
    /// The values of a record that are compared, in the order of [`show`](Self::show).
    ///
    /// ```
    /// use termdist_core::{Options, Records, Terms};
    ///
    /// let mut terms = Terms::new();
    /// let car = terms.parse("car(short, ['O\\'Brien', ash])")?;
    /// let cars = Records::from_terms(terms, vec![car]).prepare(&Options::default())?;
    /// let values = Vec::from_iter(cars.values(0).into_iter().map(|value| (value.field, value.text)));
    /// assert_eq!(values[1], ("car.1".into(), "short"));
    /// assert_eq!(values[2..], [("car.2".into(), "O'Brien"), ("car.2".into(), "ash")]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn values(&self, record: usize) -> Vec<FieldValue<'_>> {
        let mut values = Vec::new();
        self.push_values(self.forest.record(record), "", &mut Trail::new(), &mut values);
        values
    }

    /// Adds the values of a subterm that lies in the field `outermost`.
    fn push_values<'a>(
        &'a self,
        cells: &[Cell],
        outermost: &str,
        trail: &mut Trail,
        values: &mut Vec<FieldValue<'a>>,
    ) {
        let forest = &self.forest;
        // The depth and field of each cell around the present one.
        let mut around: Vec<(u32, String)> = Vec::new();
        for (at, &cell) in cells.iter().enumerate() {
            let node = forest.node(cell);
            around.truncate(around.partition_point(|(depth, _)| *depth < node.depth));
            let field = self.field(node, around.last().map_or(outermost, |(_, field)| field));
            let is_child = |next: &Cell| forest.node(*next).depth > node.depth;
            let has_children =
                cells.get(at + 1).is_some_and(is_child) || forest.items(cell).next().is_some();
            values.extend(self.own_text(cell, has_children).map(|text| {
                FieldValue {
                    field: if field.is_empty() { "λ".to_owned() } else { field.clone() },
                    position: self.position(cell.node, trail.clone(), MOST_STEPS),
                    text,
                    number: matches!(node.role, Role::Component(Measure::Number { .. }))
                        .then(|| forest.components.number(cell.value).0),
                    is_free_text: node.role == Role::Component(Measure::Text),
                }
            }));
            for (index, item) in forest.items(cell).enumerate() {
                trail.push((cell.node, index));
                self.push_values(item, &field, trail, values);
                trail.pop();
            }
            around.push((node.depth, field));
        }
    }

    /// Nothing for what only holds or links other values.
    fn own_text(&self, cell: Cell, has_children: bool) -> Option<&str> {
        let (node, symbols) = (self.forest.node(cell), &self.forest.symbols);
        match node.role {
            Role::Part | Role::Component(Measure::Order | Measure::Brackets) => None,
            Role::Constant(symbol) => {
                let is_tail = matches!(node.slot.step, Step::Rest { .. } | Step::Argument(1))
                    && self.function_around(node) == Some(CONS);
                Some(symbols.text(symbol)).filter(|text| !is_tail || *text != "[]")
            }
            Role::Function(symbol) => Some(symbols.text(symbol)).filter(|name| *name != CONS),
            Role::Component(_) => Some(symbols.text(cell.value)),
            Role::List | Role::Matched(_) => (!has_children).then_some("[]"),
            Role::Object => (!has_children).then_some("{}"),
        }
    }

    fn field(&self, node: &Node, outer: &str) -> String {
        match (node.slot.step, self.function_around(node)) {
            (Step::Argument(index), Some(name)) if name != CONS => format!("{name}.{}", index + 1),
            (step @ Step::Key(_), _) if outer.is_empty() => self.key(step).to_owned(),
            (step @ Step::Key(_), _) => format!("{outer}.{}", self.key(step)),
            _ => outer.to_owned(),
        }
    }

    fn function_around(&self, node: &Node) -> Option<&str> {
        match self.forest.nodes.get(node.slot.parent as usize)?.role {
            Role::Function(symbol) => Some(self.forest.symbols.text(symbol)),
            _ => None,
        }
    }
}
