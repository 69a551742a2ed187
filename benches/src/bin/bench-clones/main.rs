//! The time of `strings clones`: beside jscpd, as the input grows, and on repetitive input.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use pstring_core::code::Language;
use termdist_benches::trees::{folder_of, tree};
use termdist_benches::{Suite, Target, Usage, measure, termdist};
use termdist_io::Input;

const LINES: usize = 1_000_000;
const JSCPD: &str = "jscpd@5.4.3";
/// Our two kinds of result, and the flags that ask for them.
const RESULTS: [(&str, &[&str]); 2] = [("passages", &[]), ("summary", &["--summary"])];
/// What ten times the input may cost. Sorting and caches add to the linear part.
const TENFOLD: Target = Target::AtMost(20.0);

fn main() -> Result<()> {
    Suite::run(&[("peer", beside_jscpd), ("growth", growth), ("repetitive", repetitive)])
}

fn clones(folder: &Path, flags: &[&str]) -> Result<Usage> {
    measure(termdist()?.args(["strings", "clones", "--quiet", "--json"]).args(flags).arg(folder))
}

/// A random sample of a tree's files that has this many lines.
fn sample(suite: &Suite, lines: usize) -> Result<tempfile::TempDir> {
    let (extension, tree) = [("java", "java"), ("rust", "rs")]
        .into_iter()
        .find_map(|(language, extension)| Some((extension, tree(suite, language)?)))
        .context("there is no tree to measure on")?;
    let mut paths = Input::new().source_files(tree);
    paths.retain(|path| Language::of_path(path) == Language::named(extension));
    fastrand::Rng::with_seed(suite.seed).shuffle(&mut paths);
    let mut total = 0;
    let texts = paths.iter().filter_map(|path| std::fs::read_to_string(path).ok());
    let is_needed = |text: &String| {
        let before = total;
        total += text.lines().count();
        before < lines
    };
    let folder = folder_of(texts.take_while(is_needed), extension)?;
    anyhow::ensure!(total >= lines, "the tree has only {total} lines");
    Ok(folder)
}

fn beside_jscpd(suite: &Suite) -> Result<()> {
    let (folder, tools) = (sample(suite, LINES)?, tempfile::tempdir()?);
    measure(Command::new("npm").args(["install", JSCPD, "--prefix"]).arg(tools.path()))?;
    let ours = RESULTS.map(|(name, flags)| clones(folder.path(), flags).map(|used| (name, used)));
    let ours = ours.into_iter().collect::<Result<Vec<_>>>()?;
    let report = |name: &str, used: &Usage| {
        suite.report(format!("{name}: seconds"), used.seconds);
        suite.report("  processor seconds", used.cpu_seconds);
        suite.report("  megabytes", used.megabytes);
    };
    ours.iter().for_each(|(name, used)| report(name, used));
    let renamed = ["--ignore-identifiers", "--ignore-literals"];
    for (name, flags) in [("jscpd, verbatim copies", &[][..]), ("jscpd, renamed copies", &renamed)]
    {
        let mut jscpd = Command::new(tools.path().join("node_modules/.bin/jscpd"));
        let peer =
            measure(jscpd.arg(folder.path()).args(["--silent", "--skip-comments"]).args(flags))?;
        report(name, &peer);
        for (name, used) in &ours {
            let ratio = peer.seconds / used.seconds;
            suite.check(format!("  times the time of our {name}"), ratio, Target::AtLeast(2.0));
        }
    }
    Ok(())
}

fn compare_sizes(suite: &Suite, what: &str, [small, large]: [tempfile::TempDir; 2]) -> Result<()> {
    for (name, flags) in RESULTS {
        let (small, large) = (clones(small.path(), flags)?, clones(large.path(), flags)?);
        suite.report(format!("{what}, {name}: seconds"), large.seconds);
        suite.check("  times the time of a tenth", large.seconds / small.seconds, TENFOLD);
    }
    Ok(())
}

fn growth(suite: &Suite) -> Result<()> {
    compare_sizes(suite, "real code", [sample(suite, LINES / 10)?, sample(suite, LINES)?])
}

/// Writes a line from its number and a source of chance.
type Line = fn(usize, &mut fastrand::Rng) -> String;

/// Each kind of input, the lines in one of its files, and the lines themselves.
const REPETITIVE: [(&str, usize, Line); 5] = [
    ("one line over and over", LINES, |_, _| "total = total + step;".into()),
    ("random lines of one shape", LINES, |_, rng| {
        format!("v{} = v{} + v{};", rng.u8(..4), rng.u8(..4), rng.u8(..4))
    }),
    ("one function over and over", LINES, |line, _| statement(line % 20)),
    ("copies of one file", 100, |line, _| statement(line)),
    ("copies of one file, 2% of lines changed", 100, |line, rng| {
        statement(if rng.u8(..50) == 0 { rng.usize(..) } else { line })
    }),
];

/// A statement whose names and operators follow from a number.
fn statement(number: usize) -> String {
    let mut rng = fastrand::Rng::with_seed(number as u64);
    let mut term = || format!("v{} {}", rng.u8(..20), ["+", "-", "*", "&", "<"][rng.usize(..5)]);
    format!("x = {} {} {} 1;", term(), term(), term())
}

fn repetitive(suite: &Suite) -> Result<()> {
    let mut rng = fastrand::Rng::with_seed(suite.seed);
    for (what, file_lines, line) in REPETITIVE {
        let mut folder = |lines: usize| {
            let file = |_| {
                String::from_iter((0..file_lines.min(lines)).map(|at| line(at, &mut rng) + "\n"))
            };
            folder_of((0..lines.div_ceil(file_lines)).map(file), "c")
        };
        compare_sizes(suite, what, [folder(LINES / 10)?, folder(LINES)?])?;
    }
    Ok(())
}
