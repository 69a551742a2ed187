//! Clones: what they are by definition, and what they are in the cases that users meet.

mod naive;
mod properties;

use pstring_core::clones::{
    CloneOptions, MAX_COPIES, Source, find_clones, find_clones_watched, summarize,
    summarize_watched,
};
use pstring_core::{Cancelled, Error};

const MEDIAN: &str = "
def median(values):
    ordered = sorted(values)
    middle = len(ordered) // 2
    if len(ordered) % 2 == 1:
        return ordered[middle]
    return (ordered[middle - 1] + ordered[middle]) / 2
";

const TALLY: &str = "
class Tally:
    def add(self, words, weight=1):
        self.weight = weight
        for word in words:
            try:
                self.counts[word] += weight
            except KeyError:
                self.counts[word] = weight
        del words[:]
";

fn python<T: AsRef<str>>(texts: impl IntoIterator<Item = T>) -> Vec<Source> {
    texts.into_iter().map(|text| Source::new("file.py", text.as_ref()).unwrap()).collect()
}

fn count(sources: &[Source], options: &CloneOptions) -> usize {
    find_clones(sources, options).unwrap().pairs.len()
}

fn shares(sources: &[Source], options: &CloneOptions) -> Vec<f64> {
    summarize(sources, options).unwrap().pairs.iter().map(|pair| pair.share).collect()
}

#[test]
fn a_clone_has_lines_and_a_renaming_whatever_the_line_ends() {
    for end in ["\n", "\r\n", "\r"] {
        let copy = format!("# A copy.\n{}", MEDIAN.replace("ordered", "xs")).replace('\n', end);
        let sources = python([MEDIAN, &copy]);
        let [pair] = &find_clones(&sources, &CloneOptions::default()).unwrap().pairs[..] else {
            panic!("there is one clone");
        };
        let lines = [&pair.left, &pair.right].map(|side| (side.line, side.end_line));
        assert_eq!((lines, pair.length()), ([(2, 7), (3, 8)], 53));
        assert_eq!(pair.renaming(&sources), [("ordered", "xs")]);
        assert_eq!(sources[0].text()[pair.left.bytes.clone()], *MEDIAN.trim());
    }
}

#[test]
fn the_users_constants_cannot_be_renamed() {
    let sources = python([MEDIAN, &MEDIAN.replace("len", "max")]);
    assert_eq!(count(&sources, &CloneOptions::default()), 1);
    assert_eq!(count(&sources, &CloneOptions::default().with_constants(["len"])), 0);
}

#[test]
fn moved_functions_and_renamed_variables_leave_the_share_whole() {
    let renamed = TALLY.replace("weight", "w").replace("self.w", "self.weight");
    let sources = python([format!("{MEDIAN}{TALLY}"), format!("{renamed}{MEDIAN}")]);
    assert_eq!(shares(&sources, &CloneOptions::default()), [1.0]);
}

#[test]
fn starter_code_counts_neither_for_nor_against_a_share() {
    let copy = format!("{MEDIAN}{TALLY}");
    let sources = python([&copy, TALLY, MEDIAN]);
    let options = CloneOptions::default().with_ignore_like(python([MEDIAN]));
    assert_eq!(shares(&sources, &options), [1.0]);
    assert_eq!(count(&sources, &options), 1);
}

#[test]
fn near_empty_files_are_not_copies() {
    let stub = "from .cli import main\nif __name__ == '__main__':\n    raise SystemExit(main())";
    let sources = python(["", "", "# a", "# a", stub, stub]);
    assert!(shares(&sources, &CloneOptions::default()).is_empty());
    assert_eq!(count(&sources, &CloneOptions::default()), 0);
}

#[test]
fn many_copies_form_a_chain() {
    let options = CloneOptions::default();
    let few = python([MEDIAN; MAX_COPIES]);
    assert_eq!(count(&few, &options), MAX_COPIES * (MAX_COPIES - 1) / 2);
    let many = python([MEDIAN, TALLY].repeat(500));
    assert_eq!(count(&many, &options), 2 * 499);
    assert_eq!(shares(&many, &options), [1.0; 2 * 499]);
    assert_eq!(count(&python([MEDIAN.repeat(500)]), &options), 499);
}

#[test]
fn a_repeated_line_matches_once_and_not_at_every_offset() {
    let lines = "total = total + step\n".repeat(20_000);
    let (sources, options) = (python([&lines, &lines, &lines[..21 * 20]]), CloneOptions::default());
    // Each file with each other, and the halves of each.
    assert_eq!(count(&sources, &options), 3 + 3);
    let halves = &find_clones(&sources[..1], &options).unwrap().pairs[0];
    assert_eq!((halves.left.end_line, halves.right.line), (10_000, 10_001));
    let shares = shares(&sources, &options);
    assert!(shares[0] == 1.0 && shares[1] < 0.01, "{shares:?}");
}

#[test]
fn a_match_that_can_slide_is_not_listed_at_every_step() {
    let calls = |prefix: &str| String::from_iter((0..2_000).map(|n| format!("{prefix}{n}()\n")));
    let sources = python([calls("a") + &calls("a"), calls("b") + &calls("c")]);
    assert!((1..20).contains(&count(&sources, &CloneOptions::default())));
}

#[test]
fn a_table_is_a_copy_only_with_the_same_values() {
    let table = |from: u32| format!("t = {:?}", Vec::from_iter(from..from + 100));
    let sources = python([table(0), table(1_000), table(0).replace('t', "u")]);
    let pairs = find_clones(&sources, &CloneOptions::default()).unwrap().pairs;
    assert_eq!(Vec::from_iter(pairs.iter().map(|it| (it.left.file, it.right.file))), [(0, 2)]);
    assert_eq!(shares(&sources, &CloneOptions::default()), [1.0]);
}

#[test]
fn odd_lengths_and_cancelling_are_answered() {
    let (sources, options) = (python([MEDIAN; 2]), CloneOptions::default());
    assert_eq!(count(&sources, &options.clone().with_min_length(usize::MAX)), 0);
    assert_eq!(count(&[], &options), 0);
    assert_eq!(find_clones(&sources, &options.clone().with_min_length(0)), Err(Error::MinLength));
    assert_eq!(find_clones_watched(&sources, &options, &|_, _| false), Err(Cancelled.into()));
    assert_eq!(summarize_watched(&sources, &options, &|_, _| false), Err(Cancelled.into()));
}
