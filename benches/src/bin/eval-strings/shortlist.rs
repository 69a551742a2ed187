//! What a shortlist misses of the pairs and neighbours that searching every pair finds.

use anyhow::Result;
use fastrand::Rng;
use pstring_core::{Edit, Sequence, Setup};
use termdist_analysis::{Space, StringLoader, StringSpace, nearest, pairs, unwatched};
use termdist_benches::planted::{UNSEEN_TEXT, letters, options, passages_with_copies};
use termdist_benches::{Suite, Target};
use termdist_io::Input;

const RADIUS: f64 = 0.35;
const COLLECTIONS: usize = 4;

/// Unrelated passages are further than 0.5 apart, so the planted pairs are the only close ones,
/// and comparing them tells what an exhaustive search would find.
pub fn copies(suite: &Suite) -> Result<()> {
    let (english, rng) = (letters(&suite.read(UNSEEN_TEXT)?), &mut Rng::with_seed(suite.seed));
    for (pi, target) in [(1, 99.5), (2, 98.0)] {
        let (mut close, mut paired, mut neighbours) = (0, 0, 0);
        for _ in 0..COLLECTIONS {
            let strings = passages_with_copies(&english, pi, rng);
            let space = StringSpace::new(
                Edit,
                strings.iter().map(Sequence::new).collect(),
                0,
                options(pi),
            )?;
            let within: Vec<_> =
                pairs(&space, 0..space.len(), RADIUS, &unwatched).collect::<Result<_, _>>()?;
            for copy in
                (1..space.len()).step_by(2).filter(|it| space.distance(it - 1, *it) <= RADIUS)
            {
                close += 1;
                paired += usize::from(within[copy - 1].1.iter().any(|it| it.item == copy));
                for found in nearest(&space, copy..copy + 1, 1, &unwatched) {
                    neighbours += usize::from(found?.1[0].item == copy - 1);
                }
            }
        }
        let percent = |count: usize| 100.0 * count as f64 / f64::from(close);
        let what = format!("% found of {close} pairs within {RADIUS}, pi {pi}");
        suite.check(what, percent(paired), Target::AtLeast(target));
        suite.check(
            "    % of those copies whose nearest is the original",
            percent(neighbours),
            Target::AtLeast(98.0),
        );
    }
    Ok(())
}

/// The same against a search of every pair, in one collection.
pub fn exhaustive(suite: &Suite) -> Result<()> {
    let (english, rng) = (letters(&suite.read(UNSEEN_TEXT)?), &mut Rng::with_seed(suite.seed));
    let strings = passages_with_copies(&english, 1, rng);
    let space = StringSpace::new(Edit, strings.iter().map(Sequence::new).collect(), 0, options(1))?;
    let count = |space: &StringSpace| -> Result<usize> {
        pairs(space, 0..space.len(), RADIUS, &unwatched).map(|row| Ok(row?.1.len())).sum()
    };
    let (found, all) = (count(&space)?, count(&space.with_exhaustive(true))?);
    let what = format!("% found of the {all} pairs that an exhaustive search finds");
    suite.check(what, 100.0 * found as f64 / all as f64, Target::AtLeast(99.5));
    Ok(())
}

/// Real families, whose members are often hardly closer than chance.
pub fn proteins(suite: &Suite) -> Result<()> {
    const STEP: usize = 16;
    let (path, input) = (suite.path("strings/proteins.fasta"), Input::new());
    let proteins = StringLoader::default().with_label("2").collection(
        &path,
        None,
        Setup::default(),
        &input,
    )?;
    let neighbours = |space: &StringSpace| -> Result<Vec<_>> {
        let found =
            (0..space.len()).step_by(STEP).flat_map(|it| nearest(space, it..it + 1, 1, &unwatched));
        found.map(|found| Ok(found.map(|(item, neighbours)| (item, neighbours[0]))?)).collect()
    };
    let shortlisted = neighbours(&proteins.space)?;
    let exhaustive = neighbours(&proteins.space.with_exhaustive(true))?;
    let equal = shortlisted.iter().zip(&exhaustive).filter(|(a, b)| a.1.distance == b.1.distance);
    let what = format!("of {} proteins, those whose nearest the shortlist finds", exhaustive.len());
    suite.report(what, equal.count() as f64);
    for (name, found) in [("shortlist", shortlisted), ("exhaustive", exhaustive)] {
        let same =
            found.iter().filter(|(item, it)| proteins.labels[*item] == proteins.labels[it.item]);
        suite.report(format!("    whose nearest is of their family: {name}"), same.count() as f64);
    }
    Ok(())
}
