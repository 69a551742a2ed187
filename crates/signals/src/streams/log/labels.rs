//! The names of devices or categories, numbered in the order in which they first came.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

/// Spellings that differ only in letter case, spacing or Unicode form are one label.
#[derive(Default)]
pub struct Labels {
    /// As each was first spelled.
    names: Vec<String>,
    /// By first spelling, which is nearly always how a label comes again.
    exact: HashMap<String, usize>,
    folded: HashMap<String, usize>,
}

impl Labels {
    pub fn of(names: &[String]) -> Self {
        let mut labels = Self::default();
        for name in names {
            labels.number(name, usize::MAX);
        }
        labels
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Once there are `most` labels, every new one gets the number after the last.
    pub fn number(&mut self, name: &str, most: usize) -> usize {
        if let Some(&number) = self.exact.get(name) {
            return number;
        }
        let letters = name.nfkc().filter(|letter| !letter.is_whitespace());
        let folded: String = letters.flat_map(char::to_lowercase).collect();
        let number = self.folded.get(&folded).copied().unwrap_or(self.names.len());
        if number == self.names.len() && number < most {
            self.names.push(name.to_owned());
            self.exact.insert(name.to_owned(), number);
            self.folded.insert(folded, number);
        }
        number
    }
}
