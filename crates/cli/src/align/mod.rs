//! `termdist align`: the sentences of two texts that translate each other.

mod write;

use std::io::Write as _;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use termdist_bitext::{
    Accuracy, Dictionary, Gold, Layout, Method, Note, Options, ReadOptions, Text,
    align_texts_watched,
};

use self::write::{Languages, Writer};
use crate::context::Context;
use crate::flags::named;
use crate::output::{Format, Output, Table};

const METHODS: [(&str, Method); 2] = [("learned", Method::Learned), ("paper", Method::PAPER)];

#[derive(Args)]
#[command(after_help = "\
Examples:
  termdist align english.txt italian.txt
  termdist align en.txt it.txt --dict en-it.tsv --langs en,it -o memory.tmx
  termdist align chapters/en chapters/it --split -o book.tsv
  termdist align corpus.en corpus.it --paired --langs en,it --moses clean")]
pub struct AlignArgs {
    /// A text with one sentence a line, subtitles, a web page, or a folder of those
    source: PathBuf,
    /// The same in another language, in any order. With --paired, SOURCE may be a table or TMX
    /// that holds both sides
    #[arg(required_unless_present = "paired")]
    target: Option<PathBuf>,
    /// Start from a dictionary: TSV, CSV, MUSE, hunalign, CC-CEDICT, Apertium .dix or a saved
    /// lexicon, either way round (repeatable)
    #[arg(long, value_name = "FILE")]
    dict: Vec<PathBuf>,
    /// `learned` learns word matches from the texts, and scores the probability of a translation;
    /// `paper` is the paper's Jaccard similarity under one schema
    #[arg(long, value_parser = named(METHODS), default_value = "learned")]
    method: Method,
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
    #[arg(long, help_heading = "Input")]
    split: bool,
    /// What the files hold [default: by their extensions and their content]
    #[arg(long, value_parser = named(Layout::NAMED), help_heading = "Input")]
    format: Option<Layout>,

    /// List the sentences that are in no pair, in place of the pairs
    #[arg(long, conflicts_with = "gold", help_heading = "Output")]
    unpaired: bool,
    /// Add a column with the words that matched
    #[arg(long, help_heading = "Output")]
    explain: bool,
    /// The two language codes, such as en,it, for TMX and --moses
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

pub fn run(args: &AlignArgs, context: &Context) -> Result<()> {
    let method = args.method.with_settings(args.pi, args.paired)?;
    let texts = args.texts(context)?;
    let dictionaries = args.dict.iter().map(|path| Dictionary::read(path, &context.input));
    let options = Options {
        method,
        dictionaries: dictionaries.collect::<Result<_, _>>()?,
        min_score: args.min_score,
        match_words: args.explain || args.save_lexicon.is_some(),
    };
    let gold =
        args.gold.as_ref().map(|path| Gold::read(path, &texts, &context.input)).transpose()?;
    let writer = Writer::open(args, context)?;
    let lexicon = args.save_lexicon.as_ref().map(|path| context.create(path)).transpose()?;

    let bar = context.progress("aligning");
    let alignment = align_texts_watched(&texts[0], &texts[1], &options, &bar.callback())?;
    drop(bar);

    alignment.notes.iter().for_each(|note| context.note(with_flag(note)));
    if let Some(mut output) = lexicon {
        write!(output, "{}", alignment.lexicon())?;
        output.finish()?;
    }
    writer.write(&alignment, &texts, context)?;
    gold.map_or(Ok(()), |gold| print_accuracy(gold.accuracy(&alignment.pairs, &texts), context))
}

impl AlignArgs {
    fn texts(&self, context: &Context) -> Result<[Text; 2]> {
        let (source, input) = (&self.source, &context.input);
        let options = &ReadOptions { layout: self.format, split: self.split };
        Ok(match &self.target {
            None => Text::read_pairs(source, self.langs.as_ref().map(Languages::codes), input)?,
            Some(target) if self.paired => Text::read_in_step([source, target], options, input)?,
            Some(target) => {
                [Text::read(source, options, input)?, Text::read(target, options, input)?]
            }
        })
    }

    fn has_folder(&self) -> bool {
        self.source.is_dir() || self.target.as_ref().is_some_and(|path| path.is_dir())
    }
}

/// Prints to standard output, which leaves `-o` to the pairs.
fn print_accuracy(accuracy: Accuracy, context: &Context) -> Result<()> {
    let format = if context.wants_json() { Format::JsonLines } else { Format::Plain };
    let columns = ["precision", "recall", "f1", "found", "gold", "right"];
    let mut table = Table::new(Output::stdout(), format, &columns);
    let shares = [accuracy.precision(), accuracy.recall(), accuracy.f1()]
        .map(|share| termdist_io::numeral::to_decimals(share, 4).into());
    table
        .row(&[shares, [accuracy.found, accuracy.gold, accuracy.right].map(Into::into)].concat())?;
    table.finish()
}

/// A note, with the flag that it calls for.
fn with_flag(note: &Note) -> String {
    match note {
        Note::NeedsDictionary | Note::ChanceMatches => format!("{note} with --dict"),
        Note::OutOfStep => format!("{note} (drop --paired)"),
        Note::NoPairs => format!("{note} (--dict, --min-score)"),
        _ => note.to_string(),
    }
}
