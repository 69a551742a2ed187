//! One short aligned list against many, by a query profile.
//!
//! The edit distance of two lists is their sizes less the most that pairing items in order saves.
//! With each saving at hand, that is a weighted longest common subsequence, and has no branches.

/// The most items that the query may have.
pub(super) const LONGEST_QUERY: usize = 32;

pub(crate) struct ListProbe<'a> {
    /// For each item of the query, what pairing it with any item saves.
    pub(super) savings: Vec<&'a [i64]>,
}

impl ListProbe<'_> {
    /// The most that aligning the query with these items saves.
    #[inline]
    pub fn saving(&self, items: &[u32]) -> i64 {
        // A known length keeps the column in registers.
        match self.savings.len() {
            1 => self.fill(&mut [0; 1], items),
            2 => self.fill(&mut [0; 2], items),
            3 => self.fill(&mut [0; 3], items),
            4 => self.fill(&mut [0; 4], items),
            length => self.fill(&mut [0; LONGEST_QUERY][..length], items),
        }
    }

    #[inline(always)]
    fn fill(&self, column: &mut [i64], items: &[u32]) -> i64 {
        for &item in items {
            let (mut diagonal, mut above) = (0, 0);
            for (cell, savings) in column.iter_mut().zip(&self.savings) {
                above = (diagonal + savings[item as usize]).max(*cell).max(above);
                diagonal = std::mem::replace(cell, above);
            }
        }
        column.last().copied().unwrap_or(0)
    }
}
