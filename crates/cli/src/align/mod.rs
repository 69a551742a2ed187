//! `termdist align`: the sentences of two texts that translate each other.

mod gold;
mod read;
mod write;

use std::io::Write as _;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail, ensure};
use clap::{Args, ValueEnum};
use termdist_bitext::{Dictionary, Method, Note, Options};

use self::gold::Gold;
use self::read::{Layout, Sentences};
use self::write::{Languages, Writer};
use crate::context::Context;

#[derive(Args)]
#[command(after_help = "\
Examples:
  termdist align english.txt italian.txt
  termdist align en.txt it.txt --dict en-it.tsv --langs en,it -o memory.tmx
  termdist align corpus.en corpus.it --paired --langs en,it --moses clean")]
pub struct AlignArgs {
    /// A text with one sentence a line
    source: PathBuf,
    /// A text in another language, in any order
    target: PathBuf,
    /// Start from a dictionary: TSV, CSV, MUSE, hunalign, Apertium .dix or a saved lexicon, either
    /// way round (repeatable)
    #[arg(long, value_name = "FILE")]
    dict: Vec<PathBuf>,
    /// How to pair and score the sentences
    #[arg(long, value_enum, default_value = "learned")]
    method: MethodName,
    /// With --method paper, the most words in a block of the schema; 0 uses the dictionary alone
    /// [default: 2]
    #[arg(long, value_name = "N")]
    pi: Option<usize>,
    /// Keep the pairs that score at least this, from 0 to 1 [default: automatic]
    #[arg(long, value_name = "SCORE")]
    min_score: Option<f64>,
    /// Score each line with the same line of the other text, to filter an aligned corpus
    #[arg(long, conflicts_with = "split")]
    paired: bool,

    /// Read running text, and cut it into sentences
    #[arg(long, conflicts_with = "format", help_heading = "Input")]
    split: bool,
    /// What a line holds [default: bucc if the lines start with an id and a tab]
    #[arg(long, value_enum, help_heading = "Input")]
    format: Option<Layout>,

    /// Add a column with the words that matched
    #[arg(long, help_heading = "Output")]
    explain: bool,
    /// The two language codes, such as en,it, for -o FILE.tmx and --moses
    #[arg(long, value_name = "SOURCE,TARGET", help_heading = "Output")]
    langs: Option<Languages>,
    /// Write the pairs as two line-aligned files, PREFIX.en and PREFIX.it under --langs en,it
    #[arg(long, value_name = "PREFIX", help_heading = "Output")]
    moses: Option<PathBuf>,
    /// Write the word matches that were learned, for --dict
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    save_lexicon: Option<PathBuf>,
    /// Print precision, recall and F1 against these true pairs: two line numbers or ids a line
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    gold: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum MethodName {
    /// Learn word matches from the texts; a score is the probability of a translation
    Learned,
    /// The paper's Jaccard distance under one schema; a score is a similarity
    Paper,
}

pub fn run(args: &AlignArgs, context: &Context) -> Result<()> {
    let method = args.method()?;
    let read = |path| Sentences::read(&context.input.read_text(path)?, args.split, args.format);
    let mut texts = [read(&args.source)?, read(&args.target)?];
    if args.paired {
        read::check_paired(&mut texts)?;
    }
    let options = Options {
        method,
        dictionaries: args
            .dict
            .iter()
            .map(|path| dictionary(path, context))
            .collect::<Result<_>>()?,
        min_score: args.min_score,
        match_words: args.explain || args.save_lexicon.is_some(),
    };
    let gold = args
        .gold
        .as_ref()
        .map(|path| Gold::read(&context.input.read_text(path)?, &texts))
        .transpose()?;
    let writer = Writer::open(args, context)?;
    let lexicon = args.save_lexicon.as_ref().map(|path| context.create(path)).transpose()?;

    let bar = context.progress("aligning");
    let alignment =
        termdist_bitext::align(&texts[0].texts, &texts[1].texts, &options, &bar.callback())?;
    drop(bar);

    alignment.notes.iter().for_each(|note| context.note(with_flag(note)));
    if let Some(mut output) = lexicon {
        write!(output, "{}", alignment.lexicon())?;
        output.finish()?;
    }
    writer.write(&alignment, &texts, context)?;
    gold.map_or(Ok(()), |gold| gold.report(&alignment.pairs, &texts, context))
}

impl AlignArgs {
    fn method(&self) -> Result<Method> {
        Ok(match (self.method, self.pi, self.paired) {
            (MethodName::Learned, Some(_), _) => bail!("--pi belongs to --method paper"),
            (MethodName::Learned, None, false) => Method::Learned,
            (MethodName::Learned, None, true) => Method::Paired,
            (MethodName::Paper, pi, paired) => {
                ensure!(!paired, "--paired needs probabilities, so drop --method paper");
                pi.map_or(Method::PAPER, |pi| Method::Paper { pi })
            }
        })
    }
}

fn dictionary(path: &Path, context: &Context) -> Result<Dictionary> {
    let file = context.input.read_text(path)?;
    let dictionary = Dictionary::parse(&file.text).with_context(|| file.name.clone())?;
    if let skipped @ [first, ..] = dictionary.skipped_lines() {
        let (name, count) = (&file.name, skipped.len());
        context.note(format!(
            "{name}: skipped lines that hold no word pair: {count}, from line {first}"
        ));
    }
    Ok(dictionary.with_name(file.name))
}

/// A note, with the flag that it calls for.
fn with_flag(note: &Note) -> String {
    match note {
        Note::NeedsDictionary => format!("{note} with --dict"),
        Note::OutOfStep => format!("{note} (drop --paired)"),
        Note::NoPairs => format!("{note} (--dict, --min-score)"),
        _ => note.to_string(),
    }
}
