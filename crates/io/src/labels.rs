//! Which labels are classes, and which of them are one class.

use std::collections::{BTreeMap, BTreeSet};

use crate::Input;
use crate::numeral::is_missing;

/// How labels are read. A file cannot show that `NA` is North America, or that `Aa` is not `AA`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LabelOptions {
    /// Read `NA`, `N/A` and `?` as classes, and not as missing labels.
    pub keep_na: bool,
    /// Join labels that differ only in letter case.
    pub fold_case: bool,
}

impl LabelOptions {
    /// Turns labels as written into classes, with a note for each choice that the options change.
    pub fn apply(self, labels: &mut [Option<String>], input: &Input) {
        let is_absent = |label: &mut String| label.is_empty() || !self.keep_na && is_missing(label);
        let absent: BTreeSet<String> =
            labels.iter_mut().filter_map(|label| label.take_if(is_absent)).collect();
        if let Some(word) = absent.iter().rfind(|word| !word.is_empty()) {
            input
                .note(format!("the label `{word}` is read as missing; --keep-na makes it a class"));
        }

        let mut spellings = BTreeMap::<String, Vec<String>>::new();
        for label in BTreeSet::from_iter(labels.iter().flatten()) {
            spellings.entry(label.to_lowercase()).or_default().push(label.clone());
        }
        if self.fold_case {
            for label in labels.iter_mut().flatten() {
                label.clone_from(&spellings[&label.to_lowercase()][0]);
            }
            return;
        }
        let clashes = spellings.values().filter(|all| all.len() > 1).take(5);
        let clashes = Vec::from_iter(clashes.map(|all| format!("`{}`", all.join("` and `"))));
        if !clashes.is_empty() {
            input.note(format!(
                "labels that differ only in letter case are different classes: {}; --fold-labels \
                 joins them",
                clashes.join(", ")
            ));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_doubt_has_a_note_and_an_option() {
        let read = |options: LabelOptions| {
            let mut labels = ["yes", "NA", "Yes", ""].map(|label| Some(label.to_owned()));
            let input = Input::new();
            options.apply(&mut labels, &input);
            (labels.map(Option::unwrap_or_default).join("/"), input.take_notes().join("\n"))
        };
        let (classes, notes) = read(LabelOptions::default());
        assert_eq!(classes, "yes//Yes/");
        assert!(["`NA`", "--keep-na", "`Yes` and `yes`"].iter().all(|part| notes.contains(part)));
        let both = LabelOptions { keep_na: true, fold_case: true };
        assert_eq!(read(both), ("Yes/NA/Yes/".into(), String::new()));
    }
}
