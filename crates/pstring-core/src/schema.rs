//! Matching schemas.

use std::collections::BTreeSet;

use crate::{Error, Rules, Symbol};

/// Left symbols and right symbols that all match each other.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Block<T = Symbol> {
    /// Symbols of the left string.
    pub left: Vec<T>,
    /// Symbols of the right string.
    pub right: Vec<T>,
}

impl<T> Block<T> {
    fn pairs(&self) -> impl Iterator<Item = (&T, &T)> {
        self.left.iter().flat_map(|left| self.right.iter().map(move |right| (left, right)))
    }
}

/// Disjoint blocks of matching symbols. A symbol in no block has only the matches that the
/// [`Rules`] give it.
///
/// ```
/// use pstring_core::{Block, Rules, Schema};
///
/// let blocks = vec![Block { left: vec!['K', 'g'], right: vec!['0', '1'] }];
/// assert_eq!(Schema::new(blocks.clone(), &Rules::new(2, 2))?.pairs().count(), 4);
/// assert!(Schema::new(blocks, &Rules::new(2, 2).forbid('g', '1')).is_err());
/// # Ok::<(), pstring_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schema<T = Symbol> {
    blocks: Vec<Block<T>>,
}

impl<T> Default for Schema<T> {
    fn default() -> Self {
        Self { blocks: Vec::new() }
    }
}

impl<T> Schema<T> {
    /// A schema from blocks that the caller has built within the rules.
    pub(crate) fn from_valid(blocks: Vec<Block<T>>) -> Self {
        Self { blocks }
    }

    /// The blocks.
    pub fn blocks(&self) -> &[Block<T>] {
        &self.blocks
    }

    /// Every left and right symbol that share a block.
    pub fn pairs(&self) -> impl Iterator<Item = (&T, &T)> {
        self.blocks.iter().flat_map(Block::pairs)
    }

    /// The same schema with other names for its symbols. Different symbols need different names.
    pub fn map<U>(&self, mut rename: impl FnMut(&T) -> U) -> Schema<U> {
        let block = |Block { left, right }: &Block<T>| Block {
            left: left.iter().map(&mut rename).collect(),
            right: right.iter().map(&mut rename).collect(),
        };
        Schema { blocks: self.blocks.iter().map(block).collect() }
    }
}

impl<T: Ord> Schema<T> {
    /// A schema of these blocks, if they keep to the rules and no symbol is used twice on a side.
    pub fn new(blocks: Vec<Block<T>>, rules: &Rules<T>) -> Result<Self, Error> {
        let schema = Self { blocks };
        schema.check(rules)?;
        Ok(schema)
    }

    pub(crate) fn check(&self, rules: &Rules<T>) -> Result<(), Error> {
        let (mut lefts, mut rights) = (BTreeSet::new(), BTreeSet::new());
        for (index, block @ Block { left, right }) in self.blocks.iter().enumerate() {
            let fault = if left.is_empty() || right.is_empty() {
                "has an empty side"
            } else if left.len() > rules.pi().0 || right.len() > rules.pi().1 {
                "has more symbols than pi allows"
            } else if !left.iter().all(|symbol| lefts.insert(symbol))
                || !right.iter().all(|symbol| rights.insert(symbol))
            {
                "uses a symbol a second time"
            } else if !block.pairs().all(|(left, right)| rules.allows(left, right)) {
                "holds a forbidden pair or a constant"
            } else {
                continue;
            };
            return Err(Error::InvalidSchema { block: index, fault });
        }
        Ok(())
    }
}
