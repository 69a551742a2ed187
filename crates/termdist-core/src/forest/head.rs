//! Where a symbol goes, and what goes there.

use super::{ID_WEIGHT, Measure, NONE, Role, Step};

/// The size of what only holds values or stands for none: a list, an element with text of its own,
/// a blank. It is above 0 so that different records never are at 0.
pub(crate) const THIN: f64 = 1.0 / 16.0;

/// A place for a symbol.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub parent: u32,
    /// Tells siblings apart, and sorts them.
    pub order: u32,
    pub step: Step,
    /// The parent's arity, or its usual number of entries or items.
    pub arity: u32,
    /// Whether the siblings divide their parent's weight among them, as a list's items do.
    pub shares_parent: bool,
    /// The user's weight, relative to the parent.
    pub weight: f64,
}

impl Slot {
    pub const ROOT: Slot = Slot {
        parent: NONE,
        order: 0,
        step: Step::Root,
        arity: 1,
        shares_parent: false,
        weight: 1.0,
    };

    /// Equal for the same place in any record.
    #[inline]
    pub fn id(&self) -> u64 {
        u64::from(self.parent) << 32 | u64::from(self.order)
    }

    pub fn argument(parent: u32, index: u32, arity: u32) -> Slot {
        Slot { parent, order: index, step: Step::Argument(index), arity, ..Slot::ROOT }
    }

    pub fn key(parent: u32, path: u32, arity: u32) -> Slot {
        Slot { parent, order: path, step: Step::Key(path), arity, ..Slot::ROOT }
    }

    pub fn order(parent: u32, arity: u32, weight: f64) -> Slot {
        Slot { parent, order: u32::MAX, step: Step::Order, arity, weight, ..Slot::ROOT }
    }

    /// The slot of a child that weighs as much as its parent.
    pub fn own_text(parent: u32) -> Slot {
        Slot { parent, step: Step::OwnText, ..Slot::ROOT }
    }
}

/// A symbol to put in a slot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Head {
    pub(super) role: Role,
    /// Equal for two heads in one slot exactly if they are compatible.
    pub(super) label: u64,
    pub(super) value: u32,
    pub(super) size: f64,
}

impl Head {
    pub fn constant(symbol: u32) -> Head {
        Head::symbol(symbol, 0, symbol)
    }

    pub fn symbol(symbol: u32, arity: u32, value: u32) -> Head {
        let label = u64::from(symbol) << 32 | u64::from(arity);
        let role = if arity == 0 { Role::Constant(symbol) } else { Role::Function(symbol) };
        Head { role, label, value, size: 1.0 }
    }

    pub fn component(measure: Measure, symbol: u32) -> Head {
        let (label, size) = match measure {
            Measure::Number { .. } | Measure::Text | Measure::Order => (0, 1.0),
            Measure::Id => (0, ID_WEIGHT),
            Measure::Histogram | Measure::Custom(_) => (1, 1.0),
            Measure::Brackets => (4, THIN),
        };
        Head { value: symbol, ..Head::unnamed(Role::Component(measure), label, size) }
    }

    /// The same symbol at `factor` times the size.
    pub fn times(self, factor: f64) -> Head {
        Head { size: self.size * factor, ..self }
    }

    pub(super) fn list(role: Role) -> Head {
        Head::unnamed(role, 3, THIN)
    }

    /// The `occurrence`-th of equal parts, from 1.
    pub(super) fn part(occurrence: u32) -> Head {
        Head::unnamed(Role::Part, 5, 1.0 / f64::from(occurrence))
    }

    pub fn object(is_thin: bool) -> Head {
        Head::unnamed(Role::Object, 2, if is_thin { THIN } else { 1.0 })
    }

    fn unnamed(role: Role, label: u64, size: f64) -> Head {
        Head { role, label: u64::MAX - label, value: NONE, size }
    }
}
