//! The discount for repeated differences, for a whole tile of documents.
//!
//! A difference repeats only where the query has one constant in several slots, and a record has
//! one other constant in several of those. So the candidates are listed once for the query, and the
//! columns show which records have them.

use std::cmp::Reverse;

use hashbrown::HashMap;

use super::columns::{Bits, Column, Columns, TILE, WORDS, ones};
use crate::Metric;
use crate::forest::{Cell, Forest, NONE, Node, Role, Units, saving};

/// The constants that occur in more than one slot of a forest.
#[derive(Default)]
pub(super) struct Repeatable {
    /// For each node that is such a constant, its slot's place in `by_slot`.
    slots: Vec<u32>,
    /// Each slot's constants, as a symbol and a node.
    by_slot: Vec<Vec<(u32, u32)>>,
}

/// The differences that can repeat between one query and any record.
pub(super) struct Repeats<'a>(Vec<Place<'a>>);

/// One place of such a difference. Each difference lists its places by falling cost.
struct Place<'a> {
    column: &'a Column,
    cost: i64,
    is_first: bool,
}

impl Repeatable {
    pub fn new(forest: &Forest) -> Repeatable {
        let constant = |node: &Node| match node.role {
            Role::Constant(symbol) if forest.metric == Metric::Estruch => Some(symbol),
            _ => None,
        };
        let mut uses = vec![0u8; forest.symbols.len()];
        for symbol in forest.nodes.iter().filter_map(constant) {
            uses[symbol as usize] = uses[symbol as usize].saturating_add(1);
        }
        let (mut by_slot, mut places) = (Vec::new(), HashMap::new());
        let slot = |(id, node): (u32, &Node)| {
            let Some(symbol) = constant(node).filter(|&symbol| uses[symbol as usize] > 1) else {
                return NONE;
            };
            let place = *places.entry(node.slot.id()).or_insert_with(|| {
                by_slot.push(Vec::new());
                by_slot.len() - 1
            });
            by_slot[place].push((symbol, id));
            place as u32
        };
        let slots = (0..).zip(&forest.nodes).map(slot).collect();
        Repeatable { slots, by_slot }
    }

    pub fn against<'a>(
        &self,
        query: &[Cell],
        units: &[Units],
        columns: &'a Columns,
    ) -> Repeats<'a> {
        let repeatable = query.iter().filter(|cell| self.slots[cell.node as usize] != NONE);
        let mut constants: Vec<Cell> = repeatable.copied().collect();
        constants.sort_unstable_by_key(|cell| cell.value);
        let (mut places, mut rivals) = (Vec::with_capacity(2 * constants.len()), Vec::new());
        for equal in constants.chunk_by(|a, b| a.value == b.value).filter(|equal| equal.len() > 1) {
            rivals.clear();
            for cell in equal {
                let others = &self.by_slot[self.slots[cell.node as usize] as usize];
                for &(symbol, node) in others.iter().filter(|other| other.0 != cell.value) {
                    let cost = (units[cell.node as usize] + units[node as usize]) as i64;
                    rivals.push((symbol, Reverse(cost), node));
                }
            }
            rivals.sort_unstable();
            for class in rivals.chunk_by(|a, b| a.0 == b.0).filter(|class| class.len() > 1) {
                places.extend(class.iter().enumerate().map(
                    |(index, &(_, Reverse(cost), node))| Place {
                        column: columns.of(node),
                        cost,
                        is_first: index == 0,
                    },
                ));
            }
        }
        Repeats(places)
    }
}

impl Repeats<'_> {
    #[inline(always)]
    pub fn subtract_savings(&self, tile: usize, wanted: Bits, totals: &mut [i64; TILE]) {
        // The lanes that have had the current difference once, and more than once; and how often.
        let (mut once, mut more) = ([0; WORDS], [0; WORDS]);
        let mut ranks = [0u32; TILE];
        for place in &self.0 {
            if place.is_first {
                (once, more) = ([0; WORDS], [0; WORDS]);
            }
            let bits = place.column.bits(tile);
            for word in 0..WORDS {
                let again = bits[word] & once[word] & wanted[word];
                for lane in ones(again, word) {
                    let is_counted = more[word] >> (lane % 64) & 1 == 1;
                    ranks[lane] = std::hint::select_unpredictable(is_counted, ranks[lane] + 1, 2);
                    totals[lane] = totals[lane].wrapping_sub(saving(place.cost, ranks[lane]));
                }
                once[word] |= bits[word];
                more[word] |= again;
            }
        }
    }
}
