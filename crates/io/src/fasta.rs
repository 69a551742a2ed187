//! FASTA: a `>` header, then a sequence over any number of lines.

use std::path::Path;

use crate::{Result, Text, extension, refuse};

const EXTENSIONS: [&str; 7] = ["fasta", "fa", "faa", "fna", "ffn", "fas", "afa"];

/// One sequence.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record<'a> {
    /// The line of its header, from 1.
    pub line: usize,
    /// Without the `>`.
    pub header: &'a str,
    /// The lines of the sequence, with their numbers.
    pub lines: Vec<(usize, &'a str)>,
}

/// Whether a file's name says that it is FASTA.
pub fn has_extension(path: impl AsRef<Path>) -> bool {
    EXTENSIONS.contains(&extension(path).as_str())
}

/// Whether a text is FASTA by its look: each `>` line has letters below it, and those are not words
/// in lower case, as the answer to a quoted line is.
pub fn is_fasta(text: &Text) -> bool {
    let is_residues = |&(_, line): &(usize, &str)| {
        line.bytes().all(|byte| byte.is_ascii_alphabetic() || b"*-.".contains(&byte))
            || !line.contains(char::is_lowercase)
    };
    let is_sequence =
        |record: &Record| !record.lines.is_empty() && record.lines.iter().all(is_residues);
    text.text.trim_start().starts_with('>')
        && records(text).is_ok_and(|all| all.iter().all(is_sequence))
}

/// The sequences of a text.
pub fn records(text: &Text) -> Result<Vec<Record<'_>>> {
    let mut records: Vec<Record> = Vec::new();
    for (line, content) in text.lines().map(|(line, content)| (line, content.trim())) {
        if let Some(header) = content.strip_prefix('>') {
            records.push(Record { line, header: header.trim_start(), lines: Vec::new() });
        } else if content.is_empty() || content.starts_with(';') {
            continue;
        } else if let Some(record) = records.last_mut() {
            record.lines.push((line, content));
        } else {
            refuse!("{}, line {line}: in FASTA a header that starts with > comes first", text.name);
        }
    }
    Ok(records)
}

impl<'a> Record<'a> {
    /// The sequence, with one space wherever it has white space or a line end.
    pub fn words(&self) -> String {
        let words = self.lines.iter().flat_map(|(_, line)| line.split_whitespace());
        words.collect::<Vec<_>>().join(" ")
    }

    /// A part of the header: a word's number, `id` for the first word, `description` for the rest,
    /// or the key of a `KEY=value`.
    pub fn field(&self, name: &str) -> Option<&'a str> {
        let (id, rest) = self.header.split_once(char::is_whitespace).unwrap_or((self.header, ""));
        let found = match name.to_lowercase().as_str() {
            "id" => Some(id),
            "description" => Some(rest.trim_start()),
            number if let Ok(number) = number.parse::<usize>() => {
                self.header.split_whitespace().nth(number.checked_sub(1)?)
            }
            _ => value_of(self.header, name),
        };
        found.filter(|field| !field.is_empty())
    }
}

/// A value goes on up to the next key, as in UniProt's `OS=Homo sapiens OX=9606`.
fn value_of<'a>(header: &'a str, key: &str) -> Option<&'a str> {
    let mut parts = header.split('=').peekable();
    let is_break = |c: char| c.is_whitespace() || c == '[';
    parts.find(|before| {
        before.rsplit(is_break).next().is_some_and(|it| it.eq_ignore_ascii_case(key))
    })?;
    let value = parts.next()?;
    let before_key = parts.peek().and_then(|_| value.rsplit_once(is_break));
    Some(before_key.map_or(value, |(value, _)| value).trim().trim_end_matches(']'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_has_words_and_keys() {
        let header = "sp|P1 Some protein OS=Homo sapiens OX=9606 [gene=abc]";
        let field = |name| Record { line: 1, header, lines: Vec::new() }.field(name);
        assert_eq!([field("id"), field("1"), field("3")], ["sp|P1", "sp|P1", "protein"].map(Some));
        assert_eq!(
            [field("os"), field("OX"), field("gene")],
            ["Homo sapiens", "9606", "abc"].map(Some)
        );
        assert_eq!([field("0"), field("9"), field("protein"), field("abc]")], [None; 4]);
    }

    #[test]
    fn a_quoted_reply_is_no_header() {
        assert!(is_fasta(&Text::new("f", "> one\nACGT\nAC-T*\n\n>two\nmkv\n")));
        assert!(!is_fasta(&Text::new("f", "> are you in\nyes I am\n")));
        assert!(!is_fasta(&Text::new("f", ">one\n>two\n")));
    }

    #[test]
    fn mutated_files_are_read_or_refused() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for _ in 0..2_000 {
            let mut text: Vec<char> = ";note\n>a k=é [x=1]\r\nAC GT\n\nAC\n>b\n".chars().collect();
            for _ in 0..rng.usize(..6) {
                let at = rng.usize(..text.len());
                text[at] = text[rng.usize(..text.len())];
            }
            let text = Text::new("f", String::from_iter(text));
            let Ok(records) = records(&text) else { continue };
            let headers = text.lines().filter(|(_, line)| line.trim().starts_with('>'));
            assert_eq!(records.len(), headers.count());
            for record in records {
                let mut fields =
                    ["k", "x", "2", "description"].into_iter().filter_map(|it| record.field(it));
                assert!(fields.all(|field| record.header.contains(field)));
            }
        }
    }
}
