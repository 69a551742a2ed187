//! Shuffled texts with known pairs, unrelated texts, and aligned texts with noise.

use anyhow::Result;
use termdist_benches::Suite;
use termdist_benches::Target::{AtLeast, AtMost};
use termdist_benches::sentences::Parallel;
use termdist_bitext::{Gold, Method, Options, ReadOptions, Text, align_sentences, align_texts};
use termdist_io::Input;

const TATOEBA: [&str; 7] = ["ara", "cmn", "deu", "jpn", "kab", "rus", "tur"];

fn read(suite: &Suite, path: &str) -> Result<Text> {
    Ok(Text::read(suite.path(path), &ReadOptions::default(), &Input::new())?)
}

pub fn mining(suite: &Suite) -> Result<()> {
    let f1 = |name: &str| -> Result<f64> {
        let path = |file: &str| format!("mining/{name}/{file}");
        let texts = [read(suite, &path("source.txt"))?, read(suite, &path("target.txt"))?];
        let gold = Gold::read(suite.path(&path("gold.tsv")), &texts, &Input::new())?;
        let mut pairs = align_texts(&texts[0], &texts[1], &Options::default())?.pairs;
        let all = gold.accuracy(&pairs, &texts);
        suite.report(format!("{name}: F1"), all.f1());
        suite.report("  pairs", all.found as f64);
        pairs.retain(|pair| pair.score >= 0.9);
        if !pairs.is_empty() {
            let sure = gold.accuracy(&pairs, &texts);
            suite.check(
                "  right among the pairs scored 0.9 or more",
                sure.precision(),
                AtLeast(0.9),
            );
            suite.report("  their share of the right pairs", sure.right as f64 / all.right as f64);
        }
        Ok(all.f1())
    };
    let sum = TATOEBA.iter().map(|it| f1(&format!("tatoeba-{it}"))).sum::<Result<f64>>()?;
    suite.check("tatoeba: mean F1", sum / TATOEBA.len() as f64, AtLeast(0.48));
    ["bucc-chv-ru", "bucc-zh-en"].iter().try_for_each(|name| f1(name).map(drop))
}

/// Texts of two different collections, in one language or two.
pub fn strangers(suite: &Suite) -> Result<()> {
    for paths in [
        ["documents/mac-dev/source", "documents/textberg/target"],
        ["documents/mac-dev/source/003.txt", "documents/textberg/target/test1.txt"],
        ["documents/mac-dev/source/005.txt", "documents/mac-dev/target/006.txt"],
        ["documents/textberg/source", "documents/1984hu/target"],
        ["bitext/europarl.en", "documents/1984hu/target"],
        ["bitext/ntrex.zh", "documents/mac-dev/target"],
        ["bitext/ntrex.en", "documents/mac-dev/target"],
        ["mining/tatoeba-deu/source.txt", "mining/tatoeba-rus/target.txt"],
        ["mining/tatoeba-deu/target.txt", "mining/tatoeba-rus/target.txt"],
    ] {
        let (source, target) = (read(suite, paths[0])?, read(suite, paths[1])?);
        let pairs = align_texts(&source, &target, &Options::default())?.pairs;
        let lines = source.sentences().len().min(target.sentences().len());
        let share = pairs.iter().filter(|pair| !pair.copy).count() as f64 / lines as f64;
        suite.check(format!("{}: share paired", paths.join(" with ")), share, AtMost(0.005));
    }
    Ok(())
}

/// A quarter of the lines get one of three kinds of noise.
pub fn noise(suite: &Suite) -> Result<()> {
    const KINDS: [&str; 4] = ["wrong language", "half translation", "added sentence", "good"];
    let kind = |line: usize| if line % 4 == 3 { line / 4 % 3 } else { 3 };
    for (language, wrong) in [("de", "it"), ("fi", "de"), ("ru", "sw"), ("zh", "it")] {
        let (pairs, others) =
            (Parallel::read(suite, "ntrex", language)?.0, Parallel::read(suite, "ntrex", wrong)?.0);
        let noisy = |(line, [_, target]): (usize, &[String; 2])| match kind(line) {
            0 => others[line][1].clone(),
            1 => target.chars().take(target.chars().count() / 2).collect(),
            2 => format!("{target} {}", pairs[(7 * line + 500) % pairs.len()][1]),
            _ => target.clone(),
        };
        let source: Vec<&String> = pairs.iter().map(|pair| &pair[0]).collect();
        let target: Vec<String> = pairs.iter().enumerate().map(noisy).collect();
        let kept =
            align_sentences(&source, &target, &Options::default().with_method(Method::Paired))?
                .pairs;
        for (number, name) in KINDS.into_iter().enumerate() {
            let all = (0..pairs.len()).filter(|line| kind(*line) == number).count();
            let share =
                kept.iter().filter(|it| kind(it.source) == number).count() as f64 / all as f64;
            let bound = if name == "good" { AtLeast(0.95) } else { AtMost(0.15) };
            suite.check(format!("{language}, {name}: share kept"), share, bound);
        }
    }
    Ok(())
}
