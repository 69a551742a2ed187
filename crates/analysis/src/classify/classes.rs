//! Labels in words, as the numbers that a vote counts.

use std::collections::BTreeMap;

/// The classes of a collection. They are numbered in the order of their names, so that no tie
/// between them depends on the order of the rows.
///
/// ```
/// use termdist_analysis::Classes;
///
/// let classes = Classes::new(&[Some("2.0".into()), None, Some("1".into()), Some("2".into())]);
/// assert_eq!(classes.numbers(), [Some(1), None, Some(0), Some(1)]);
/// assert_eq!(classes.name(1), "2");
/// ```
#[derive(Clone, Debug)]
pub struct Classes {
    names: Vec<String>,
    numbers: Vec<Option<usize>>,
}

impl Classes {
    /// From the label of each item that has one.
    pub fn new(labels: &[Option<String>]) -> Self {
        let mut classes = BTreeMap::new();
        for label in labels.iter().flatten() {
            let name: &mut &String = classes.entry(class_of(label)).or_insert(label);
            *name = label.min(name);
        }
        let (classes, names): (Vec<&str>, Vec<String>) =
            classes.into_iter().map(|(class, name)| (class, name.clone())).unzip();
        let number =
            |label: &Option<String>| classes.binary_search(&class_of(label.as_ref()?)).ok();
        Self { names, numbers: labels.iter().map(number).collect() }
    }

    /// Each item's class, for [`classify`](crate::classify).
    pub fn numbers(&self) -> &[Option<usize>] {
        &self.numbers
    }

    /// What a class is called.
    ///
    /// # Panics
    /// If there is no such class.
    pub fn name(&self, class: usize) -> &str {
        &self.names[class]
    }

    /// Whether a label, such as a query's own, stands for this class.
    pub fn is_named(&self, class: usize, label: &str) -> bool {
        self.names.get(class).is_some_and(|name| class_of(name) == class_of(label))
    }

    /// Things to tell the user.
    pub fn notes(&self) -> Vec<String> {
        let count = self.numbers.iter().filter(|number| number.is_none()).count();
        let note = || format!("records without a label, which do not vote: {count}");
        Vec::from_iter((count > 0).then(note))
    }
}

/// A label without the `.0` that pandas adds to the whole numbers of a column with gaps.
fn class_of(label: &str) -> &str {
    label.strip_suffix(".0").filter(|whole| whole.parse::<i64>().is_ok()).unwrap_or(label)
}
