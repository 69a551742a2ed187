//! The operator table, and the `op/3` directives that change it.

use hashbrown::HashMap;

use crate::{Term, Terms};

/// The priority of a whole clause.
pub(super) const TOP: u16 = 1200;

/// ISO's operators, those that most systems add, and the `#` of ILP mode declarations.
const STANDARD: [(u16, &str, &str); 18] = [
    (1200, "xfx", ":- --> =>"),
    (1200, "fx", ":- ?-"),
    (
        1150,
        "fx",
        "dynamic discontiguous initialization meta_predicate module_transparent multifile public table \
         thread_initialization thread_local volatile",
    ),
    (1105, "xfy", "|"),
    (1100, "xfy", ";"),
    (1050, "xfy", "-> *->"),
    (1000, "xfy", ","),
    (900, "fy", "\\+"),
    (800, "xfx", ":="),
    (700, "xfx", "= \\= == \\== @< @=< @> @>= =.. is =:= =\\= < =< > >= =@= \\=@= as >:< :<"),
    (600, "xfy", ":"),
    (500, "yfx", "+ - /\\ \\/"),
    (500, "fy", "#"),
    (400, "yfx", "* / // mod rem div rdiv xor << >>"),
    (200, "xfx", "**"),
    (200, "xfy", "^"),
    (200, "fy", "- + \\"),
    (1, "fx", "$"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fixity {
    Prefix,
    Infix,
    Postfix,
}

/// An operator's priority, and the highest that its operands may have.
#[derive(Clone, Copy)]
pub(super) struct Operator {
    pub priority: u16,
    pub left: u16,
    pub right: u16,
}

pub(super) struct Operators(HashMap<String, [Option<Operator>; 3]>);

impl Operators {
    pub fn standard() -> Self {
        let mut operators = Self(HashMap::new());
        for (priority, specifier, names) in STANDARD {
            for name in names.split(' ') {
                operators.define(priority, specifier, name);
            }
        }
        operators
    }

    pub fn get(&self, name: &str, fixity: Fixity) -> Option<Operator> {
        self.0.get(name)?[fixity as usize]
    }

    /// Obeys each `op/3` among a directive's goals or a module's exports. `None` if one is faulty.
    pub fn obey(&mut self, terms: &Terms, directive: Term) -> Option<()> {
        let mut goals = vec![directive];
        while let Some(goal) = goals.pop() {
            match (terms.name(goal), terms.arguments(goal)) {
                ("," | "." | "module", &[first, second]) => goals.extend([second, first]),
                ("op", &[priority, specifier, names]) => {
                    let priority = terms.name(priority).parse().ok().filter(|&p| p <= TOP)?;
                    let (names, lone_name) = terms.list_items(names);
                    for name in names.into_iter().chain(lone_name) {
                        let name = match (terms.name(name), terms.arguments(name)) {
                            (":", &[_module, name]) => name,
                            _ => name,
                        };
                        self.define(priority, terms.name(specifier), terms.name(name))?;
                    }
                }
                _ => {}
            }
        }
        Some(())
    }

    /// A priority of 0 removes the operator.
    fn define(&mut self, priority: u16, specifier: &str, name: &str) -> Option<()> {
        let fixity = match specifier {
            "fx" | "fy" => Fixity::Prefix,
            "xfx" | "xfy" | "yfx" => Fixity::Infix,
            "xf" | "yf" => Fixity::Postfix,
            _ => return None,
        };
        self.0.entry_ref(name).or_default()[fixity as usize] = (priority > 0).then(|| Operator {
            priority,
            left: priority - u16::from(specifier.starts_with('x')),
            right: priority - u16::from(specifier.ends_with('x')),
        });
        Some(())
    }
}
