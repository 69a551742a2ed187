//! Files and folders of strings, read as the command reads them.

mod file;
mod find;
mod folder;
mod pairs;

use std::path::Path;

use pstring_core::{Pairing, Sequence, Setup, Side, Symbol};
use termdist_io::table::Table;
use termdist_io::{Error, Input, LabelOptions, Names, Result, Text, fasta, refuse, require};

use super::StringSpace;
use file::File;
pub use file::StringFormat;
pub use find::{Finder, Findings, Hit};
pub use folder::read_texts;
pub use pairs::{StringPairs, read_pairs};

/// How to find the strings of a collection: one a line, FASTA, a table's column, or a folder's
/// files. Notes go to the [`Input`].
///
/// ```no_run
/// use pstring_core::Setup;
/// use termdist_analysis::{StringLoader, matrix, unwatched};
/// use termdist_io::Input;
///
/// let loader = StringLoader::default().with_column("notes").with_id("title");
/// let tunes = loader.collection("tunes.csv".as_ref(), None, Setup::default(), &Input::new())?;
/// println!("{}: {:?}", tunes.names.get(0), matrix(&tunes.space, &unwatched)?.later(0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct StringLoader {
    /// Else by the file's extension, or FASTA by its look, or lines.
    pub format: Option<StringFormat>,
    /// A table's column of strings; else the only one that is left.
    pub column: Option<String>,
    /// The column, or the field of a FASTA header, that names each string.
    pub id: Option<String>,
    /// The same for each string's class. In a folder, `folder` is the one that holds the file.
    pub label: Option<String>,
    /// Which labels are classes.
    pub label_options: LabelOptions,
}

/// A collection's strings, and after them any queries.
#[non_exhaustive]
pub struct StringCollection {
    /// What messages call it.
    pub source: String,
    /// The strings and their distances.
    pub space: StringSpace,
    /// Knows the text of each symbol.
    pub setup: Setup,
    /// What results call each string.
    pub names: Names,
    /// Empty unless a label was asked for.
    pub labels: Vec<Option<String>>,
}

/// Strings as they were read: a collection and any queries, or one side of a
/// [fit](pstring_core::fit).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct NamedStrings {
    /// The strings.
    pub strings: Vec<Vec<Symbol>>,
    /// What results call each.
    pub names: Names,
    /// What messages call the first file.
    source: String,
    labels: Vec<Option<String>>,
    first_query: Option<usize>,
}

impl NamedStrings {
    /// Adds a string that has no id and no label.
    pub fn push(&mut self, string: Vec<Symbol>) {
        self.strings.push(string);
        self.labels.push(None);
        // Only an id can be refused.
        _ = self.names.push(None);
    }

    /// Makes all later strings queries.
    pub fn begin_queries(&mut self) {
        self.first_query = Some(self.strings.len());
        self.names.begin_queries();
    }

    /// Notes what could make a fit of these two sides mislead.
    pub fn note_pitfalls(sides: &[Self; 2], setup: &Setup, input: &Input) {
        let joined = sides.each_ref().map(|side| side.strings.concat());
        setup.pitfalls(joined.iter().map(Vec::as_slice)).iter().for_each(|it| input.note(it));
    }

    fn add(&mut self, file: File, side: Side, setup: &mut Setup) -> Result<()> {
        self.strings.extend(file.encode(setup, side, &mut self.names)?);
        self.labels.extend(file.entries.into_iter().map(|entry| entry.label));
        if self.source.is_empty() {
            self.source = file.name;
        }
        Ok(())
    }
}

impl StringLoader {
    /// Sets [`format`](Self::format).
    #[must_use]
    pub fn with_format(self, format: StringFormat) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Sets [`column`](Self::column).
    #[must_use]
    pub fn with_column(self, column: impl Into<String>) -> Self {
        Self { column: Some(column.into()), ..self }
    }

    /// Sets [`id`](Self::id).
    #[must_use]
    pub fn with_id(self, id: impl Into<String>) -> Self {
        Self { id: Some(id.into()), ..self }
    }

    /// Sets [`label`](Self::label).
    #[must_use]
    pub fn with_label(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    /// Sets [`label_options`](Self::label_options).
    #[must_use]
    pub fn with_label_options(self, label_options: LabelOptions) -> Self {
        Self { label_options, ..self }
    }

    /// Reads a collection as the right strings, and any queries as the left ones. The queries may
    /// lack the id and the label.
    pub fn collection(
        &self,
        path: &Path,
        query: Option<&Path>,
        mut setup: Setup,
        input: &Input,
    ) -> Result<StringCollection> {
        setup.check_collection(query.is_some()).map_err(invalid)?;
        let mut strings = NamedStrings::default();
        self.read(path, Side::Right, &mut strings, &mut setup, input)?;
        if let Some(query) = query {
            strings.begin_queries();
            self.read(query, Side::Left, &mut strings, &mut setup, input)?;
        }
        self.finish(strings, setup, input)
    }

    /// Adds the strings of a file or a folder to `strings`.
    pub fn read(
        &self,
        path: &Path,
        side: Side,
        strings: &mut NamedStrings,
        setup: &mut Setup,
        input: &Input,
    ) -> Result<()> {
        strings.add(File::read(path, self, strings.names.has_queries(), setup, input)?, side, setup)
    }

    /// The same for a table that is already open.
    pub fn read_table(
        &self,
        table: Table,
        side: Side,
        strings: &mut NamedStrings,
        setup: &mut Setup,
        input: &Input,
    ) -> Result<()> {
        strings.add(File::of_table(table, self, strings.names.has_queries(), input)?, side, setup)
    }

    /// Makes a collection of right strings, and any left ones that are its queries.
    pub fn finish(
        &self,
        read: NamedStrings,
        setup: Setup,
        input: &Input,
    ) -> Result<StringCollection> {
        let NamedStrings { strings, names, source, mut labels, first_query } = read;
        setup.check_collection(first_query.is_some()).map_err(invalid)?;
        setup.pitfalls(strings.iter().map(Vec::as_slice)).iter().for_each(|it| input.note(it));
        labels.retain(|_| self.label.is_some());
        self.label_options.apply(&mut labels, input);
        let queries = first_query.map_or(0, |first| strings.len() - first);
        let sequences = strings.into_iter().map(|string| Sequence::new(&string)).collect();
        let space = StringSpace::new(setup.metric(), sequences, queries, setup.options());
        Ok(StringCollection { source, space: space.map_err(invalid)?, setup, names, labels })
    }

    /// Reads a left and a right collection, to be paired in this way.
    pub fn both_sides(
        &self,
        [left, right]: [&Path; 2],
        pairing: Pairing,
        setup: &mut Setup,
        input: &Input,
    ) -> Result<[NamedStrings; 2]> {
        let read = |path| File::read(path, self, false, setup, input);
        let [mut left, mut right] = [read(left)?, read(right)?];
        if pairing == Pairing::InOrder {
            File::line_up([&mut left, &mut right]);
            require!(
                left.entries.len() == right.entries.len(),
                "{} has {} strings and {} has {}, so they cannot be paired by line; --unordered \
                 finds the pairs",
                left.name,
                left.entries.len(),
                right.name,
                right.entries.len()
            );
        }
        let mut sides = <[NamedStrings; 2]>::default();
        sides[0].add(left, Side::Left, setup)?;
        sides[1].add(right, Side::Right, setup)?;
        NamedStrings::note_pitfalls(&sides, setup, input);
        Ok(sides)
    }
}

/// A file as one string: its text with LF for each line end but the last, or its one FASTA sequence.
pub fn read_string(path: &Path, side: Side, setup: &mut Setup, input: &Input) -> Result<String> {
    let text = input.read_text(path)?;
    if fasta::has_extension(path) {
        return match &fasta::records(&text)?[..] {
            [record] => Ok(record.words().replace(' ', "")),
            records => refuse!(
                "{} holds {} sequences and not one; `strings matrix` compares a collection",
                text.name,
                records.len()
            ),
        };
    }
    setup.expect_file(side, path, &text.text);
    let content = joined_lines(&text);
    if !setup.is_tokens(side) && content.ends_with(char::is_whitespace) {
        let name = &text.name;
        input.note(format!("{name} ends with spaces or blank lines, which count as symbols"));
    }
    Ok(content)
}

fn joined_lines(text: &Text) -> String {
    text.lines().map(|(_, line)| line).collect::<Vec<_>>().join("\n")
}

fn invalid(error: pstring_core::Error) -> Error {
    Error::Invalid(error.to_string())
}

/// Drops the white space around strings, each given with its line, unless some string has white
/// space inside it too. It is then a symbol like any other, except as padding on every string.
pub(super) fn trim_stray_spaces(file: &str, strings: &mut [(usize, &str)], input: &Input) {
    let padded = strings.iter().find(|(_, string)| string.trim() != *string);
    let Some(&(line, _)) = padded else { return };
    let has_inner = strings.iter().any(|(_, string)| string.trim().contains(char::is_whitespace));
    let all_padded =
        strings.len() > 2 && strings.iter().all(|(_, it)| it.ends_with(char::is_whitespace));
    if has_inner && !all_padded {
        input.note(format!(
            "{file}, line {line}: a string starts or ends with white space, which is kept because \
             the strings hold white space elsewhere too"
        ));
    } else {
        input.note(format!("{file}, line {line}: dropped the white space around a string"));
        strings.iter_mut().for_each(|(_, string)| *string = string.trim());
    }
}
