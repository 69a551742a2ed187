//! Single cases with a known answer.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Context, Result, bail};
use fastrand::Rng;
use pstring_core::{Alphabet, Edit, Options, Rules, Symbol, Unit, compare};
use termdist_benches::planted::{Recipe, Source, options};
use termdist_benches::{Suite, Target, json_lines, measure, termdist};

/// Pairs with their planted distance and the answer of the authors' own program.
pub fn authors(suite: &Suite) -> Result<()> {
    let (mut above, mut theirs_above, mut unrelated, mut theirs_unrelated) = (0, 0, 0.0, 0.0);
    for line in suite.read("strings/cases.tsv")?.lines().skip(1) {
        let [_, _, pi, planted, theirs, _, left, right] = line.split('\t').collect::<Vec<_>>()[..]
        else {
            bail!("a line of cases.tsv does not have 8 fields");
        };
        let [left, right] = [left, right].map(|it| Vec::from_iter(it.bytes().map(Symbol::from)));
        let ours = compare(Edit, &left, &right, &options(pi.parse()?))?.distance;
        let theirs: f64 = theirs.parse()?;
        if planted.is_empty() {
            unrelated += ours;
            theirs_unrelated += theirs;
        } else {
            above += i32::from(ours > planted.parse()?);
            theirs_above += i32::from(theirs > planted.parse()?);
        }
    }
    suite.check("rows above the planted distance", above.into(), Target::AtMost(0.0));
    suite.report("    the authors' program", theirs_above.into());
    suite.check(
        "total of the unrelated rows, against the authors'",
        unrelated,
        Target::AtMost(theirs_unrelated),
    );
    Ok(())
}

/// A homophonic cipher: up to seven signs for a letter.
pub fn zodiac(suite: &Suite) -> Result<()> {
    let mut alphabet = Alphabet::new();
    let cipher = alphabet.encode_text(&suite.read("strings/zodiac408.cipher.txt")?, Unit::Tokens);
    let plain = suite.read("strings/zodiac408.decoded.txt")?;
    let plain = alphabet.encode_text(plain.trim_end(), Unit::Graphemes);
    let options = Options { rules: Rules::new(7, 1), ..Options::default() };
    let found = compare(Edit, &cipher, &plain, &options)?;
    suite.check("Zodiac 408 against its decoding, pi 7,1", found.distance, Target::AtMost(0.0));
    let key: BTreeSet<_> = cipher.iter().zip(&plain).collect();
    let wrong = key.symmetric_difference(&found.schema.pairs().collect()).count();
    suite.check("    pairs that differ from the key", wrong as f64, Target::AtMost(0.0));
    Ok(())
}

/// Through the command, so that its memory can be measured.
pub fn long(suite: &Suite) -> Result<()> {
    let pair = Recipe::new(Source::Uniform(26), 100_000, 0.1).pair(&mut Rng::with_seed(suite.seed));
    let folder = tempfile::tempdir()?;
    let mut files = Vec::new();
    for (string, first) in [(&pair.left, b'a'), (&pair.right, b'A')] {
        let path = folder.path().join(format!("{first}.txt"));
        fs::write(&path, Vec::from_iter(string.iter().map(|symbol| first + *symbol as u8)))?;
        files.push(path);
    }
    let command = || -> Result<_> {
        let mut command = termdist()?;
        command.args(["strings", "compare", "--json", "--files"]).args(&files);
        Ok(command)
    };
    let megabytes = measure(&mut command()?)?.megabytes;
    let found = json_lines(&mut command()?)?;
    let distance = found.first().and_then(|it| it["distance"].as_f64()).context("no distance")?;
    suite.check(
        "length 100,000, 10% edits, against planted",
        distance,
        Target::AtMost(pair.planted),
    );
    suite.check("    megabytes, with the alignment", megabytes, Target::AtMost(500.0));
    Ok(())
}
