//! The sentences of a file, and where each lies in it.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use termdist_bitext::split_sentences;

use termdist_io::Text;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Layout {
    /// A sentence
    Lines,
    /// An id, a tab and a sentence
    Bucc,
}

pub struct Sentences {
    pub name: String,
    pub texts: Vec<String>,
    /// The line where each sentence starts, from 1.
    pub lines: Vec<usize>,
    /// Each sentence's id, if the file has ids.
    pub ids: Option<Vec<String>>,
}

impl Sentences {
    pub fn read(file: &Text, split: bool, layout: Option<Layout>) -> Result<Self> {
        let (lines, texts, ids);
        if split {
            let text = file.lines().map(|(_, line)| line).collect::<Vec<_>>().join("\n");
            ((lines, texts), ids) = (split_sentences(&text).into_iter().unzip(), None);
        } else if layout.unwrap_or_else(|| detect(file)) == Layout::Bucc {
            let (names, sentences) = identified(file)?.into_iter().unzip();
            (lines, texts, ids) =
                (file.lines().map(|(line, _)| line).collect(), sentences, Some(names));
        } else {
            ((lines, texts), ids) =
                (file.lines().map(|(line, text)| (line, text.trim().to_owned())).unzip(), None);
        }
        let sentences = Sentences { name: file.name.clone(), texts, lines, ids };
        ensure!(sentences.last_line() > 0, "{} has no sentences", file.name);
        Ok(sentences)
    }

    /// The last line that is not empty.
    fn last_line(&self) -> usize {
        self.texts.iter().rposition(|text| !text.is_empty()).map_or(0, |last| self.lines[last])
    }
}

fn split_id(line: &str) -> Option<(&str, &str)> {
    let (id, sentence) = line.split_once('\t')?;
    (id.split_whitespace().count() == 1).then(|| (id.trim(), sentence.trim()))
}

fn detect(file: &Text) -> Layout {
    let lines = || file.lines().map(|(_, line)| line).filter(|line| !line.trim().is_empty());
    let with_id = lines().filter_map(split_id).filter(|(_, sentence)| !sentence.is_empty()).count();
    if 2 * with_id > lines().count() { Layout::Bucc } else { Layout::Lines }
}

/// The id and the sentence of each line.
fn identified(file: &Text) -> Result<Vec<(String, String)>> {
    const ADVICE: &str = "if the file has no ids, use --format lines";
    let mut first_lines = HashMap::new();
    let read = |(line, text): (usize, _)| match split_id(text) {
        None if text.trim().is_empty() => Ok(Default::default()),
        None => bail!("{}: line {line}: expected an id, a tab and a sentence; {ADVICE}", file.name),
        Some((id, sentence)) => match first_lines.insert(id, line) {
            Some(first) => {
                bail!("{}: line {line}: the id {id} is on line {first} too; {ADVICE}", file.name)
            }
            None => Ok((id.to_owned(), sentence.to_owned())),
        },
    };
    file.lines().map(read).collect()
}

/// Makes the texts equally long, if they differ only by empty lines at the end.
pub fn check_paired(texts: &mut [Sentences; 2]) -> Result<()> {
    let length = texts[0].texts.len().min(texts[1].texts.len());
    let [source, target] = &*texts;
    ensure!(
        source.last_line().max(target.last_line()) <= length,
        "--paired needs texts of equal length, but {} has {} lines and {} has {}; drop it to search for the pairs",
        source.name,
        source.last_line(),
        target.name,
        target.last_line()
    );
    texts.iter_mut().for_each(|text| text.texts.truncate(length));
    Ok(())
}
