//! Proofs against enumeration, and the default search against proofs.

#[path = "../../../../crates/pstring-core/tests/properties/case.rs"]
mod case;

use anyhow::Result;
use fastrand::Rng;
use pstring_core::{Builtin, Edit, Options, compare};
use termdist_benches::planted::{Recipe, Source, letters, options};
use termdist_benches::{Suite, Target};

pub fn against_enumeration(suite: &Suite) -> Result<()> {
    const CASES: usize = 8000;
    let mut rng = Rng::with_seed(suite.seed);
    let (mut wrong, mut proved, mut best) = (0, 0, 0);
    for index in 0..CASES {
        let case = case::Case::small(Builtin::ALL[index % 4], &mut rng);
        let truth = case.minimum();
        // With no effort, the proof has to find the best schema by itself.
        for (effort, exact) in [(1.0, false), (0.0, true)] {
            let options = Options { rules: case.rules.clone(), effort, exact, time_limit: None };
            let found = compare(case.metric, &case.left, &case.right, &options)?;
            let is_false = (exact || found.optimal) && found.distance != truth;
            wrong += i32::from(
                is_false || found.lower_bound > truth || case.cost(&found.schema) != found.distance,
            );
            proved += i32::from(!exact && found.optimal);
            best += i32::from(!exact && found.distance == truth);
        }
    }
    let what = format!("proofs that enumeration contradicts, in {CASES} small cases");
    suite.check(what, wrong.into(), Target::AtMost(0.0));
    suite.report("    % that the default search gets right", f64::from(100 * best) / CASES as f64);
    suite.report("    % that it proves", f64::from(100 * proved) / CASES as f64);
    Ok(())
}

/// Unrelated strings are where the default search can miss, so this measures by how much.
pub fn default_against_exact(suite: &Suite) -> Result<()> {
    let english = letters(&suite.read("strings/frankenstein.txt")?);
    let mut rng = Rng::with_seed(suite.seed);
    let rows = [
        ("English", Source::English(&english), 20, 200),
        ("8 symbols", Source::Uniform(8), 200, 100),
    ];
    for (name, source, length, pairs) in rows {
        let (mut best, mut excess) = (0, 0.0);
        for _ in 0..pairs {
            let [left, right] = Recipe::new(source, length, 0.0).unrelated(&mut rng);
            let default = compare(Edit, &left, &right, &options(1))?.distance;
            let exact = compare(Edit, &left, &right, &Options { exact: true, ..options(1) })?;
            best += i32::from(default == exact.distance);
            excess += default - exact.distance;
        }
        let what = format!("% at the optimum: unrelated, {name}, length {length}");
        suite.report(what, f64::from(100 * best) / f64::from(pairs));
        suite.report("    mean edits above it", excess / f64::from(pairs));
    }
    Ok(())
}
