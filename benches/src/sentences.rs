//! Comparable corpora with known pairs, drawn from line-aligned files as the string paper does.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use fastrand::Rng;

use crate::Suite;

/// The paper's Table 2: for 2,000 source sentences, the targets that translate one and the rest.
pub const TABLE_2: [(&str, usize, usize); 8] = [
    ("C1", 600, 600),
    ("C2", 858, 342),
    ("C3", 1091, 109),
    ("C4", 1000, 1000),
    ("C5", 1429, 571),
    ("C6", 1819, 181),
    ("C7", 1400, 1400),
    ("C8", 2000, 800),
];

/// The English-Italian dictionary, in the data folder.
pub const APERTIUM: &str = "bitext/apertium-en-it.tsv";

/// Sentences and their translations.
pub struct Parallel(pub Vec<[String; 2]>);

/// Two texts, and which of their sentences translate each other.
pub struct Corpus {
    /// The source's sentences.
    pub source: Vec<String>,
    /// The target's sentences.
    pub target: Vec<String>,
    /// Indices of the true pairs.
    pub gold: Vec<(usize, usize)>,
}

impl Parallel {
    /// Reads `bitext/NAME.en` and `bitext/NAME.LANGUAGE`.
    pub fn read(suite: &Suite, name: &str, language: &str) -> Result<Self> {
        let lines = |language: &str| -> Result<Vec<String>> {
            let text = suite.read(&format!("bitext/{name}.{language}"))?;
            Ok(text.lines().map(|line| line.trim().to_owned()).collect())
        };
        let (source, target) = (lines("en")?, lines(language)?);
        ensure!(source.len() == target.len(), "{name} is not line-aligned");
        Ok(Parallel(source.into_iter().zip(target).map(Into::into).collect()))
    }

    /// Without the pairs in which a side is empty or repeats an earlier one.
    pub fn unique(mut self) -> Self {
        let mut seen = [HashSet::new(), HashSet::new()];
        self.0.retain(|pair| {
            let fresh = [0, 1].map(|side| seen[side].insert(pair[side].to_lowercase()));
            fresh == [true; 2] && !pair.contains(&String::new())
        });
        self
    }

    /// A corpus of Table 2, scaled to `size` source sentences.
    pub fn table_2(&self, name: &str, size: usize, rng: &mut Rng) -> Corpus {
        let (_, translated, noise) = TABLE_2.iter().find(|row| row.0 == name).expect("C1 to C8");
        self.draw(size, translated * size / 2000, noise * size / 2000, rng)
    }

    /// `size` source sentences, and a target with `translated` of them and `noise` other sentences,
    /// each in random order.
    pub fn draw(&self, size: usize, translated: usize, noise: usize, rng: &mut Rng) -> Corpus {
        let [mut sources, mut targets] = select(self.0.len(), [size, translated, noise], rng);
        rng.shuffle(&mut sources);
        rng.shuffle(&mut targets);
        self.corpus(&sources, &targets)
    }

    /// The same from one passage of the files, with both texts in the files' order.
    pub fn passage(&self, size: usize, translated: usize, noise: usize, rng: &mut Rng) -> Corpus {
        let start = rng.usize(..=self.0.len() - size - noise);
        let [sources, targets] =
            select(size + noise, [size, translated, noise], rng).map(|mut side| {
                side.iter_mut().for_each(|pair| *pair += start);
                side.sort_unstable();
                side
            });
        self.corpus(&sources, &targets)
    }

    fn corpus(&self, sources: &[usize], targets: &[usize]) -> Corpus {
        let mut places = vec![None; self.0.len()];
        targets.iter().enumerate().for_each(|(place, pair)| places[*pair] = Some(place));
        let gold =
            sources.iter().enumerate().filter_map(|(line, pair)| Some((line, places[*pair]?)));
        Corpus {
            source: sources.iter().map(|pair| self.0[*pair][0].clone()).collect(),
            target: targets.iter().map(|pair| self.0[*pair][1].clone()).collect(),
            gold: gold.collect(),
        }
    }
}

/// The pairs that give the source's sentences, and those that give the target's.
fn select(pairs: usize, [size, translated, noise]: [usize; 3], rng: &mut Rng) -> [Vec<usize>; 2] {
    let mut order: Vec<usize> = (0..pairs).collect();
    rng.shuffle(&mut order);
    [order[..size].to_vec(), order[size - translated..size + noise].to_vec()]
}
