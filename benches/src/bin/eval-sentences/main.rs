//! The quality of sentence alignment, with the default settings on every corpus.

mod books;
mod mining;
mod paper;

use std::collections::HashSet;

use anyhow::Result;
use fastrand::Rng;
use termdist_benches::Suite;
use termdist_benches::Target::{AtLeast, AtMost};
use termdist_benches::sentences::{APERTIUM, Corpus, Parallel};
use termdist_bitext::{Accuracy, Dictionary, Method, Options, Pair, align_sentences};

fn main() -> Result<()> {
    Suite::run(&[
        ("documents", books::documents),
        ("folders", books::folders),
        ("mining", mining::mining),
        ("strangers", mining::strangers),
        ("noise", mining::noise),
        ("europarl", europarl),
        ("short", short),
        ("ntrex", ntrex),
        ("chinese", chinese),
        ("unrelated", unrelated),
        ("rare", rare),
        ("small", small),
        ("paired", paired),
        ("paper", paper::settings),
        ("metrics", paper::metrics),
    ])
}

/// The figures of one or more runs, pooled.
#[derive(Clone, Copy, Default)]
struct Outcome {
    all: Accuracy,
    /// Of the pairs that score 0.9 or more.
    sure: Accuracy,
}

impl Outcome {
    fn of(corpora: impl IntoIterator<Item = Corpus>, options: &Options) -> Result<Self> {
        let mut outcome = Outcome::default();
        for Corpus { source, target, gold } in corpora {
            let pairs = align_sentences(&source, &target, options)?.pairs;
            for (sum, least) in [(&mut outcome.all, 0.0), (&mut outcome.sure, 0.9)] {
                let kept = pairs.iter().filter(|pair| pair.score >= least);
                let run = Accuracy::new(
                    kept.map(|pair: &Pair| (pair.source, pair.target)),
                    gold.iter().copied(),
                );
                *sum = Accuracy {
                    found: sum.found + run.found,
                    gold: sum.gold + run.gold,
                    right: sum.right + run.right,
                };
            }
        }
        Ok(outcome)
    }

    /// Prints the F1, and how right the high scores are.
    fn print(self, suite: &Suite, what: &str, target: Option<f64>) {
        match target {
            Some(target) => suite.check(format!("{what}: F1"), self.all.f1(), AtLeast(target)),
            None => suite.report(format!("{what}: F1"), self.all.f1()),
        }
        suite.check(
            "  right among the pairs scored 0.9 or more",
            self.sure.precision(),
            AtLeast(0.9),
        );
    }
}

fn with(dictionary: Dictionary) -> Options {
    Options { dictionaries: vec![dictionary], ..Options::default() }
}

fn with_apertium(suite: &Suite) -> Result<Options> {
    Ok(with(Dictionary::read(suite.path(APERTIUM), &termdist_io::Input::new())?))
}

/// Each part draws from the start, so its figures do not depend on which parts run.
fn rng(suite: &Suite) -> Rng {
    Rng::with_seed(suite.seed)
}

fn europarl(suite: &Suite) -> Result<()> {
    let parallel = Parallel::read(suite, "europarl", "it")?.unique();
    for (setting, options, target) in
        [("Apertium", with_apertium(suite)?, 0.95), ("no dictionary", Options::default(), 0.92)]
    {
        let (rng, mut sum) = (&mut rng(suite), 0.0);
        for name in ["C1", "C4", "C6", "C8"] {
            let outcome = Outcome::of([parallel.table_2(name, 2000, rng)], &options)?;
            outcome.print(suite, &format!("{name}, {setting}"), None);
            sum += outcome.all.f1();
        }
        suite.check(format!("mean F1, {setting}"), sum / 4.0, AtLeast(target));
    }
    Ok(())
}

fn short(suite: &Suite) -> Result<()> {
    let (parallel, rng) =
        (Parallel::read(suite, "europarl-short", "it")?.unique(), &mut rng(suite));
    let corpora = (0..5).map(|_| parallel.table_2("C4", 2000, rng));
    Outcome::of(corpora, &with_apertium(suite)?)?.print(suite, "C4, Apertium, 5 draws", Some(0.9));
    Ok(())
}

fn ntrex(suite: &Suite) -> Result<()> {
    for (language, target) in [("it", 0.93), ("de", 0.93), ("fi", 0.85), ("ru", 0.85), ("sw", 0.85)]
    {
        let corpus =
            Parallel::read(suite, "ntrex", language)?.unique().table_2("C4", 1000, &mut rng(suite));
        let what = format!("C4, {language}, no dictionary");
        Outcome::of([corpus], &Options::default())?.print(suite, &what, Some(target));
    }
    Ok(())
}

fn chinese(suite: &Suite) -> Result<()> {
    let parallel = Parallel::read(suite, "ntrex", "zh")?.unique();
    let draw = || parallel.table_2("C4", 1000, &mut rng(suite));
    let Corpus { source, target, .. } = draw();
    let used: HashSet<&String> = source.iter().chain(&target).collect();
    let left_out = parallel.0.iter().filter(|pair| !pair.iter().any(|side| used.contains(side)));
    let (english, chinese): (Vec<_>, Vec<_>) =
        left_out.map(|[english, chinese]| (english, chinese)).unzip();
    let options = Options { method: Method::Paired, match_words: true, ..Options::default() };
    let saved = align_sentences(&english, &chinese, &options)?.lexicon().to_string();
    let what = format!("C4, zh, lexicon from the {} pairs left out", english.len());
    Outcome::of([draw()], &with(Dictionary::parse(&saved)?))?.print(suite, &what, Some(0.8));
    Outcome::of([draw()], &Options::default())?.print(suite, "C4, zh, no dictionary", None);
    Ok(())
}

fn unrelated(suite: &Suite) -> Result<()> {
    for (name, language, size, setting, options) in [
        ("europarl", "it", 2000, "Apertium", with_apertium(suite)?),
        ("europarl", "it", 2000, "no dictionary", Options::default()),
        ("europarl-short", "it", 2000, "no dictionary", Options::default()),
        ("ntrex", "de", 990, "no dictionary", Options::default()),
    ] {
        let corpus =
            Parallel::read(suite, name, language)?.unique().draw(size, 0, size, &mut rng(suite));
        let printed = Outcome::of([corpus], &options)?.all.found;
        suite.check(
            format!("{name}, {size} a side, {setting}: pairs printed"),
            printed as f64,
            AtMost(20.0),
        );
    }
    Ok(())
}

fn rare(suite: &Suite) -> Result<()> {
    let (parallel, rng) = (Parallel::read(suite, "europarl", "it")?.unique(), &mut rng(suite));
    let corpora = (0..8).map(|_| parallel.draw(2000, 67, 1933, rng));
    let outcome = Outcome::of(corpora, &with_apertium(suite)?)?;
    outcome.print(suite, "one pair in 30 sentences, Apertium, 8 draws", None);
    suite.check("  precision", outcome.all.precision(), AtLeast(0.9));
    suite.check("  recall", outcome.all.recall(), AtLeast(0.5));
    Ok(())
}

fn small(suite: &Suite) -> Result<()> {
    for language in ["de", "ru", "zh"] {
        let (parallel, rng) = (Parallel::read(suite, "ntrex", language)?.unique(), &mut rng(suite));
        for (size, draws) in [(12, 40), (120, 5)] {
            let (translated, noise) = (size * 5 / 6, size / 6);
            let shuffled: Vec<_> =
                (0..draws).map(|_| parallel.draw(size, translated, noise, rng)).collect();
            let in_order: Vec<_> =
                (0..draws).map(|_| parallel.passage(size, translated, noise, rng)).collect();
            for (order, corpora) in [("shuffled", shuffled), ("in order", in_order)] {
                let what = format!("{language}, {size} sentences {order}, 5 in 6 translated");
                Outcome::of(corpora, &Options::default())?.print(suite, &what, None);
            }
        }
    }
    Ok(())
}

fn paired(suite: &Suite) -> Result<()> {
    for language in ["de", "zh"] {
        let pairs = Parallel::read(suite, "ntrex", language)?.unique().0;
        // Every fifth line takes the translation of the line before it: a near miss on one subject.
        let partner = |line: usize| if line % 5 == 4 { line - 1 } else { line };
        let lines = 0..pairs.len();
        let corpus = Corpus {
            source: lines.clone().map(|line| pairs[line][0].clone()).collect(),
            target: lines.clone().map(|line| pairs[partner(line)][1].clone()).collect(),
            gold: lines.filter(|line| partner(*line) == *line).map(|line| (line, line)).collect(),
        };
        let options = Options { method: Method::Paired, ..Options::default() };
        Outcome::of([corpus], &options)?.print(
            suite,
            &format!("{language}, every fifth pair wrong"),
            None,
        );
    }
    Ok(())
}
