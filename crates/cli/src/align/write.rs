//! Writes the pairs as a table, as TMX, or as two Moses files.

use std::io::Write as _;
use std::path::is_separator;
use std::str::FromStr;

use anyhow::{Result, ensure};
use serde_json::json;
use termdist_bitext::{Alignment, Pair, Text};

use super::AlignArgs;
use crate::context::Context;
use crate::output::{Cell, Format, Output, Table};
use crate::report::{self, escape};

#[derive(Clone)]
pub struct Languages([String; 2]);

impl Languages {
    pub fn codes(&self) -> [&str; 2] {
        self.0.each_ref().map(String::as_str)
    }
}

impl FromStr for Languages {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_code = |code: &str| {
            code.split('-').all(|part| {
                !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_alphanumeric())
            })
        };
        let codes = text
            .split_once(',')
            .map(|(source, target)| [source, target].map(|code| code.trim().replace('_', "-")));
        let valid = codes.filter(|[source, target]| {
            is_code(source) && is_code(target) && !source.eq_ignore_ascii_case(target)
        });
        valid.map(Languages).ok_or("give two different language codes, such as en,pt-BR")
    }
}

/// The outputs, opened before the work so that a bad name fails at once.
pub struct Writer {
    main: Option<(Output, Format)>,
    moses: Option<[Output; 2]>,
    languages: [String; 2],
    columns: Columns,
    lists_unpaired: bool,
    /// What a page calls the two texts.
    names: [String; 2],
}

impl Writer {
    pub fn open(args: &AlignArgs, context: &Context) -> Result<Self> {
        let format = context.format(&[Format::TABLES, &[Format::Tmx, Format::Html]].concat())?;
        ensure!(
            format != Format::Tmx || args.langs.is_some(),
            "TMX names its languages; add --langs, such as --langs en,it"
        );
        ensure!(
            format != Format::Tmx || !args.unpaired,
            "TMX holds pairs, so --unpaired needs a table"
        );
        let languages =
            args.langs.clone().map_or(["source", "target"].map(String::from), |langs| langs.0);
        let moses = args
            .moses
            .as_ref()
            .map(|prefix| languages.each_ref().map(|code| prefix.with_added_extension(code)));
        if let Some(prefix) = &args.moses {
            ensure!(
                prefix.file_name().is_some() && !prefix.to_string_lossy().ends_with(is_separator),
                "--moses takes the start of two file names, not a folder; try {}",
                prefix.join("corpus").display()
            );
        }
        // --gold and --moses take the place of the table on standard output.
        let has_main = context.output_path().is_some()
            || args.unpaired
            || args.gold.is_none() && moses.is_none();
        Ok(Writer {
            main: if has_main { Some((context.output()?, format)) } else { None },
            moses: match moses {
                Some([source, target]) => {
                    Some([context.create(&source)?, context.create(&target)?])
                }
                None => None,
            },
            languages,
            columns: Columns { words: args.explain, files: args.has_folder() },
            lists_unpaired: args.unpaired,
            names: [&args.source, args.target.as_ref().unwrap_or(&args.source)]
                .map(|path| path.display().to_string()),
        })
    }

    pub fn write(self, alignment: &Alignment, texts: &[Text; 2], context: &Context) -> Result<()> {
        let pairs = &alignment.pairs;
        let translations = || pairs.iter().filter(|pair| !pair.copy);
        let copies = pairs.len() - translations().count();
        if copies > 0 && (self.moses.is_some() || matches!(self.main, Some((_, Format::Tmx)))) {
            context.note(format!("untranslated copies left out: {copies}"));
        }
        if let Some(mut outputs) = self.moses {
            for pair in translations() {
                for (output, sentence) in outputs.iter_mut().zip(sentences(pair, texts)) {
                    // Some readers end a line at these, which would put the two files out of step.
                    let breaks = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
                    writeln!(output, "{}", sentence.replace(breaks, " "))?;
                }
            }
            Output::finish_together(outputs.map(Ok))?;
        }
        match self.main {
            Some((output, Format::Tmx)) => tmx(output, &self.languages, translations(), texts),
            Some((output, Format::Html)) => {
                let names = self.names.each_ref().map(String::as_str);
                report::align::write(alignment, texts, names, output, context)
            }
            Some((output, format)) if self.lists_unpaired => {
                unpaired_table(output, format, self.columns, &alignment.unpaired, texts)
            }
            Some((output, format)) => pairs_table(output, format, self.columns, pairs, texts),
            None => Ok(()),
        }
    }
}

fn sentences(pair: &Pair, [source, target]: &[Text; 2]) -> [String; 2] {
    [source.passage(pair.sources()), target.passage(pair.targets())]
}

/// Which optional columns a table has.
#[derive(Clone, Copy)]
struct Columns {
    words: bool,
    files: bool,
}

fn file(text: &Text, sentence: usize) -> Cell<'_> {
    text.documents()[text.document_of(sentence)].name.as_str().into()
}

fn pairs_table(
    output: Output,
    format: Format,
    with: Columns,
    pairs: &[Pair],
    texts: &[Text; 2],
) -> Result<()> {
    let [source, target] = texts;
    let mut columns = vec!["source_line", "target_line", "score", "source", "target"];
    columns.extend(source.has_ids().then_some("source_id"));
    columns.extend(target.has_ids().then_some("target_id"));
    columns.push("copy");
    columns.extend(with.words.then_some("words"));
    columns.extend(["source_last_line", "target_last_line"]);
    columns.extend(["source_file", "target_file"].into_iter().filter(|_| with.files));
    let mut table = Table::new(output, format, &columns);
    for pair in pairs {
        let mut row: Vec<Cell> = vec![
            source.line(pair.source).into(),
            target.line(pair.target).into(),
            pair.score.into(),
        ];
        row.extend(sentences(pair, texts).map(Cell::from));
        for (text, sentences) in texts.iter().zip(pair.sides()).filter(|it| it.0.has_ids()) {
            row.push(sentences.filter_map(|it| text.id(it)).collect::<Vec<_>>().join(" ").into());
        }
        row.push(pair.copy.into());
        row.extend(with.words.then(|| words(pair, format)));
        row.extend([source.line(pair.source_last), target.line(pair.target_last)].map(Cell::from));
        if with.files {
            row.extend([file(source, pair.source), file(target, pair.target)]);
        }
        table.row(&row)?;
    }
    table.finish()
}

fn unpaired_table(
    output: Output,
    format: Format,
    with: Columns,
    unpaired: &[Vec<usize>; 2],
    texts: &[Text; 2],
) -> Result<()> {
    let has_ids = texts.iter().any(Text::has_ids);
    let mut columns = vec!["side", "line", "text"];
    columns.extend(has_ids.then_some("id"));
    columns.extend(with.files.then_some("file"));
    let mut table = Table::new(output, format, &columns);
    for ((side, text), sentences) in ["source", "target"].into_iter().zip(texts).zip(unpaired) {
        for &sentence in sentences {
            let mut row: Vec<Cell> = vec![
                side.into(),
                text.line(sentence).into(),
                text.sentences()[sentence].as_str().into(),
            ];
            row.extend(has_ids.then(|| text.id(sentence).unwrap_or_default().into()));
            row.extend(with.files.then(|| file(text, sentence)));
            table.row(&row)?;
        }
    }
    table.finish()
}

fn words(pair: &Pair, format: Format) -> Cell<'static> {
    let words = pair.words.iter().filter(|word| word.is_telling());
    if format.is_json() {
        Cell::Json(
            words.map(|word| json!({ "source": word.source, "target": word.target })).collect(),
        )
    } else {
        words
            .map(|word| format!("{}={}", word.source, word.target))
            .collect::<Vec<_>>()
            .join(" ")
            .into()
    }
}

fn tmx<'a>(
    mut output: Output,
    languages: &[String; 2],
    pairs: impl Iterator<Item = &'a Pair>,
    texts: &[Text; 2],
) -> Result<()> {
    let (version, source) = (env!("CARGO_PKG_VERSION"), &languages[0]);
    writeln!(
        output,
        r#"<?xml version="1.0" encoding="UTF-8"?>
<tmx version="1.4">
  <header creationtool="termdist" creationtoolversion="{version}" segtype="sentence"
    o-tmf="termdist" adminlang="en" srclang="{source}" datatype="plaintext"/>
  <body>"#
    )?;
    for pair in pairs {
        writeln!(output, "    <tu>\n      <prop type=\"x-score\">{}</prop>", pair.score)?;
        for (language, sentence) in languages.iter().zip(sentences(pair, texts)) {
            writeln!(
                output,
                r#"      <tuv xml:lang="{language}"><seg>{}</seg></tuv>"#,
                escape(&sentence)
            )?;
        }
        writeln!(output, "    </tu>")?;
    }
    writeln!(output, "  </body>\n</tmx>")?;
    output.finish()
}
