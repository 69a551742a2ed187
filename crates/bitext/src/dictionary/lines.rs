//! Dictionaries with one entry a line.

use super::{Dictionary, DictionaryError, Entry, LEXICON_HEADER, LEXICON_VERSION, cedict};
use crate::rows::{Row, Rows};

/// How many lines decide the format and the columns.
const SAMPLE: usize = 200;

pub(super) fn parse(text: &str) -> Result<Dictionary, DictionaryError> {
    let all = || (1..).zip(termdist_io::lines(text));
    let mut lines: Vec<(usize, &str)> = all().filter(|(_, line)| !line.trim().is_empty()).collect();
    if let Some(version) = lines.first().and_then(|(_, line)| line.strip_prefix(LEXICON_HEADER)) {
        return parse_lexicon(version.trim(), &lines[1..]);
    }
    lines.retain(|(_, line)| !is_comment(line));
    let sample = &lines[..lines.len().min(SAMPLE)];
    let is_usual =
        |has: fn(&str) -> bool| 2 * sample.iter().filter(|it| has(it.1)).count() >= sample.len();
    if is_usual(cedict::is_entry) {
        let entries = lines.iter().map(|(line, text)| (*line, cedict::pairs(text)));
        collect(entries, "expected `TRADITIONAL SIMPLIFIED [pinyin] /gloss/`")
    } else if is_usual(|line| line.contains(" @ ")) {
        let pair = |text: &str| {
            text.split_once(" @ ").map(|(target, source)| [[source.into(), target.into()]])
        };
        collect(lines.iter().map(|(line, text)| (*line, pair(text))), "expected `target @ source`")
    } else {
        let lines: Vec<&str> =
            all().map(|(_, line)| if is_comment(line) { "" } else { line }).collect();
        let rows = Rows::of_text(&termdist_io::Text::new("the table", lines.join("\n")));
        of_rows(rows.map_err(|error| DictionaryError { line: 1, message: error.to_string() })?)
    }
}

fn is_comment(line: &str) -> bool {
    line.trim_end() == "#" || line.starts_with("# ") || line.starts_with("#!")
}

pub(super) fn of_rows(Rows { rows, is_spaced }: Rows) -> Result<Dictionary, DictionaryError> {
    let columns = word_columns(&rows[..rows.len().min(SAMPLE)]);
    let pair = |cells: &[String]| {
        // Among three words with spaces between them, nothing tells where the translation starts.
        let is_clear = !is_spaced || cells.iter().filter(|cell| is_word(cell)).count() <= 2;
        let [source, target] =
            columns.map(|column| cells.get(column).filter(|it| !it.is_empty()).cloned());
        Some([[source?, target?]]).filter(|_| is_clear)
    };
    let advice =
        "expected a word and its translation; to give phrases, put a tab between the sides";
    collect(rows.iter().map(|(line, cells)| (*line, pair(cells))), advice)
}

/// Skips the lines that hold no pairs, unless most do not.
fn collect(
    lines: impl Iterator<Item = (usize, Option<impl IntoIterator<Item = [String; 2]>>)>,
    advice: &str,
) -> Result<Dictionary, DictionaryError> {
    let mut dictionary = Dictionary::default();
    for (line, pairs) in lines {
        dictionary.skipped_lines.extend(pairs.is_none().then_some(line));
        let entries = pairs.into_iter().flatten().filter_map(|[a, b]| Entry::new(&a, &b, 1.0));
        dictionary.entries.extend(entries);
    }
    if dictionary.skipped_lines.len() > dictionary.len().max(2) {
        return Err(DictionaryError { line: dictionary.skipped_lines[0], message: advice.into() });
    }
    Ok(dictionary)
}

fn is_word(cell: &str) -> bool {
    cell.chars().any(char::is_alphabetic)
}

/// The first two columns that hold words: others may number the rows or give frequencies.
fn word_columns(rows: &[Row]) -> [usize; 2] {
    let words = |column: usize| {
        rows.iter().filter(|row| row.1.get(column).is_some_and(|cell| is_word(cell))).count()
    };
    let mut columns = (0..8).filter(|column| 2 * words(*column) > rows.len());
    columns.next().zip(columns.next()).map_or([0, 1], Into::into)
}

fn parse_lexicon(version: &str, lines: &[(usize, &str)]) -> Result<Dictionary, DictionaryError> {
    if version != LEXICON_VERSION {
        let message = format!("this lexicon has format {version:?}; update termdist to read it");
        return Err(DictionaryError { line: 1, message });
    }
    let entry = |text: &str| {
        let mut fields = text.trim_end().split('\t');
        let (source, target) = (fields.next()?, fields.next()?);
        // A line added by hand needs no count.
        let weight =
            fields.next().map_or(Some(1.0), |field| field.trim().replace(',', ".").parse().ok())?;
        Entry::new(source, target, weight).filter(|_| (0.0..1e9).contains(&weight))
    };
    let message = "expected a word, a tab, its translation, a tab and a count";
    let entries = lines.iter().map(|&(line, text)| {
        entry(text).ok_or_else(|| DictionaryError { line, message: message.into() })
    });
    entries.collect::<Result<_, _>>().map(Dictionary::from_entries)
}
