//! Dictionaries with one entry a line.

use super::{Dictionary, DictionaryError, Entry, LEXICON_HEADER, LEXICON_VERSION};

/// How many lines decide the separator and the columns.
const SAMPLE: usize = 200;

#[derive(Clone, Copy, PartialEq)]
enum Separator {
    /// Delimits fields that may be quoted, as in CSV.
    Byte(u8),
    Hunalign,
    Space,
}

impl Separator {
    /// The separator of most lines. Spaces come last, since phrases hold them too.
    fn of(lines: &[(usize, &str)]) -> Self {
        let count = |mark: &str| lines.iter().filter(|(_, line)| line.contains(mark)).count();
        let likelier_last = [
            (",", Self::Byte(b',')),
            (";", Self::Byte(b';')),
            (" @ ", Self::Hunalign),
            ("\t", Self::Byte(b'\t')),
        ];
        let best = likelier_last.into_iter().max_by_key(|(mark, _)| count(mark));
        best.filter(|(mark, _)| 2 * count(mark) >= lines.len()).map_or(Self::Space, |best| best.1)
    }

    fn split(self, line: &str) -> Vec<String> {
        match self {
            // A quotation mark that opens and closes no field is an entry of its own.
            Self::Byte(byte) if line.contains('"') && !line.starts_with("\"\t") => {
                let mut builder = csv::ReaderBuilder::new();
                let mut reader = builder
                    .has_headers(false)
                    .delimiter(byte)
                    .buffer_capacity(line.len())
                    .from_reader(line.as_bytes());
                let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
                record.iter().map(String::from).collect()
            }
            Self::Byte(byte) => line.split(char::from(byte)).map(String::from).collect(),
            Self::Hunalign => line.rsplit(" @ ").map(String::from).collect(),
            Self::Space => line.split_whitespace().map(String::from).collect(),
        }
    }

    fn expectation(self) -> &'static str {
        match self {
            Self::Byte(b'\t') => "expected a tab between a word and its translation",
            Self::Byte(b';') => "expected a semicolon between a word and its translation",
            Self::Byte(_) => "expected a comma between a word and its translation",
            Self::Hunalign => "expected `target @ source`",
            Self::Space => {
                "expected two words; to give phrases, separate all entries' sides by tabs"
            }
        }
    }
}

pub(super) fn parse(text: &str) -> Result<Dictionary, DictionaryError> {
    // A lone carriage return ends a line too, as in old spreadsheets' exports.
    let lines = (1..).zip(text.lines().flat_map(|line| line.split('\r')));
    let mut lines: Vec<(usize, &str)> = lines.filter(|(_, line)| !line.trim().is_empty()).collect();
    if let Some(version) = lines.first().and_then(|(_, line)| line.strip_prefix(LEXICON_HEADER)) {
        return parse_lexicon(version.trim(), &lines[1..]);
    }
    lines.retain(|(_, line)| !line.starts_with("# "));
    let sample = &lines[..lines.len().min(SAMPLE)];
    let separator = Separator::of(sample);
    let columns = word_columns(sample, separator);
    let mut dictionary = Dictionary::default();
    for &(line, text) in &lines {
        let fields = separator.split(text);
        let [source, target] = columns.map(|column| fields.get(column).map_or("", String::as_str));
        let more_words = separator == Separator::Space
            && fields.iter().filter(|field| is_word(field)).count() > 2;
        if fields.len() < 2 || more_words {
            // Lines above the first entry are a title.
            if !dictionary.is_empty() {
                return Err(DictionaryError { line, message: separator.expectation().into() });
            }
            dictionary.skipped_lines.push(line);
        } else if let Some(entry) = Entry::new(source, target, 1.0) {
            dictionary.entries.push(entry);
        } else if fields.iter().any(|field| !field.trim().is_empty()) {
            dictionary.skipped_lines.push(line);
        }
    }
    if dictionary.skipped_lines.len() > dictionary.len().max(2) {
        let (line, message) = (dictionary.skipped_lines[0], separator.expectation().into());
        return Err(DictionaryError { line, message });
    }
    Ok(dictionary)
}

fn is_word(field: &str) -> bool {
    field.chars().any(char::is_alphabetic)
}

/// The first two columns that hold words: others may number the rows or give frequencies.
fn word_columns(sample: &[(usize, &str)], separator: Separator) -> [usize; 2] {
    let rows: Vec<Vec<String>> = sample.iter().map(|(_, line)| separator.split(line)).collect();
    let words = |column: usize| {
        rows.iter().filter(|row| row.get(column).is_some_and(|field| is_word(field))).count()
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
