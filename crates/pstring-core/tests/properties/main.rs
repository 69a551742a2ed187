//! The public functions against the definitions.

mod case;
mod fixed;
mod planted;
mod search;

use pstring_core::{Comparison, Jaccard, Options, Schema, Step, compare};

impl case::Case {
    fn options(&self) -> Options {
        Options { rules: self.rules.clone(), ..Options::default() }
    }

    /// Compares, and checks that the schema is valid and that it and the alignment cost as told.
    fn compare(&self, options: &Options) -> Comparison {
        let found = compare(self.metric, &self.left, &self.right, options).unwrap();
        self.check(&found);
        found
    }

    fn check(&self, found: &Comparison) {
        Schema::new(found.schema.blocks().to_vec(), &self.rules).unwrap();
        assert_eq!(found.distance, self.cost(&found.schema), "{self:?}");
        assert_eq!(found.optimal, found.lower_bound == found.distance);
        assert_eq!(found.alignment.is_none(), self.metric == Jaccard);
        let Some(alignment) = &found.alignment else { return };
        assert_eq!(alignment.cost() as f64, found.distance);
        assert!(alignment.columns().filter_map(|it| it.1).eq(0..self.left.len()));
        assert!(alignment.columns().filter_map(|it| it.2).eq(0..self.right.len()));
        for (step, i, j) in alignment.columns() {
            let pair = i.zip(j).map(|(i, j)| (&self.left[i], &self.right[j]));
            let matches =
                |(a, b)| self.rules.holds(a, b) || found.schema.pairs().any(|it| it == (a, b));
            assert_eq!(step == Step::Match, pair.is_some_and(matches));
        }
    }
}
