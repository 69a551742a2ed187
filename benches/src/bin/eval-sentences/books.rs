//! Texts in order, by strict F1 as Thompson and Koehn count it for Vecalign.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result};
use termdist_benches::Suite;
use termdist_benches::Target::AtLeast;
use termdist_bitext::{Layout, Options, Pair, ReadOptions, Text, align_texts};
use termdist_io::Input;

/// Sentences of the source and of the target, numbered through all documents.
type Bead = [Vec<usize>; 2];

pub fn documents(suite: &Suite) -> Result<()> {
    for (name, target) in [
        ("textberg", 0.92),
        ("textberg-dev", 0.92),
        ("mac-dev", 0.89),
        ("1984hu", 0.99),
        ("bible", 0.98),
    ] {
        let mut counts = Counts::default();
        for gold in Input::new().files(suite.path(&format!("documents/{name}/gold")))? {
            counts.add(
                suite,
                name,
                Path::new(gold.file_name().context("a gold file has a name")?),
            )?;
        }
        suite.check(format!("{name}, each document alone: F1"), counts.f1(), AtLeast(target));
        let [found, right] = counts.sure.map(|count| count as f64);
        suite.check("  right among the pairs scored 0.9 or more", right / found, AtLeast(0.9));
        suite.report("  their share of the right pairs", right / counts.recalled as f64);
    }
    Ok(())
}

pub fn folders(suite: &Suite) -> Result<()> {
    let mut counts = Counts::default();
    counts.add(suite, "mac-dev", Path::new(""))?;
    suite.check("mac-dev, as two folders: F1", counts.f1(), AtLeast(0.92));
    Ok(())
}

/// A sentence in no pair is a bead too, which counts towards precision only.
#[derive(Default)]
struct Counts {
    found: usize,
    right: usize,
    wanted: usize,
    recalled: usize,
    /// How many beads score 0.9 or more, and how many of those are right.
    sure: [usize; 2],
}

impl Counts {
    /// Aligns one file of a set, or with an empty path all of them at once.
    fn add(&mut self, suite: &Suite, set: &str, file: &Path) -> Result<()> {
        let (folder, input) = (suite.path(&format!("documents/{set}")), Input::new());
        let lines = ReadOptions::default().with_layout(Some(Layout::Lines));
        let read = |part: &str| Text::read(folder.join(part).join(file), &lines, &input);
        let texts = [read("source")?, read("target")?];
        let gold = gold_beads(&read("gold")?, &texts);
        let alignment = align_texts(&texts[0], &texts[1], &Options::default())?;
        let scored = |pair: &Pair| (pair.sides().map(Vec::from_iter), pair.score);
        let mut beads: Vec<(Bead, f64)> = alignment.pairs.iter().map(scored).collect();
        if folder.join("verses").is_dir() {
            let verses = |side: &str| Text::read(folder.join("verses").join(side), &lines, &input);
            join_by_verse(&mut beads, &[verses("source.txt")?, verses("target.txt")?]);
        }
        for (bead, _) in beads.iter().filter(|(_, score)| *score >= 0.9) {
            self.sure = [self.sure[0] + 1, self.sure[1] + usize::from(gold.contains(bead))];
        }
        let mut beads: Vec<Bead> = beads.into_iter().map(|(bead, _)| bead).collect();
        self.recalled += beads.iter().filter(|bead| gold.contains(*bead)).count();
        self.wanted += gold.iter().filter(|bead| !bead.iter().any(Vec::is_empty)).count();
        beads.extend(alignment.unpaired[0].iter().map(|it| [vec![*it], vec![]]));
        beads.extend(alignment.unpaired[1].iter().map(|it| [vec![], vec![*it]]));
        self.right += beads.iter().filter(|bead| gold.contains(*bead)).count();
        self.found += beads.len();
        Ok(())
    }

    fn f1(&self) -> f64 {
        2.0 / (self.found as f64 / self.right as f64 + self.wanted as f64 / self.recalled as f64)
    }
}

/// A gold line reads `[0, 1]:[0]`, and numbers the sentences of its own document from 0.
fn gold_beads(gold: &Text, texts: &[Text; 2]) -> HashSet<Bead> {
    let bead = |(at, line): (usize, &String)| {
        let sides = line.split_once(':')?;
        Some([(0, sides.0), (1, sides.1)].map(|(side, list)| {
            let start = texts[side].documents()[gold.document_of(at)].sentences.start;
            let list =
                list.split(']').next().unwrap_or_default().split(|c: char| !c.is_ascii_digit());
            list.filter_map(|number| Some(start + number.parse::<usize>().ok()?)).collect()
        }))
    };
    gold.sentences().iter().enumerate().filter_map(bead).collect()
}

/// The Bible's gold is by verse, so neighbouring beads of one verse are joined.
fn join_by_verse(beads: &mut Vec<(Bead, f64)>, verses: &[Text; 2]) {
    beads.dedup_by(|(bead, _), (last, _)| {
        let names = |side: usize| {
            bead[side].iter().chain(&last[side]).map(move |it| &verses[side].sentences()[*it])
        };
        let is_one_verse = names(0).chain(names(1)).collect::<HashSet<_>>().len() == 1;
        if is_one_verse {
            last.iter_mut().zip(bead).for_each(|(last, bead)| last.append(bead));
        }
        is_one_verse
    });
}
