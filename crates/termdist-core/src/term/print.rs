//! Terms back into the paper's notation.

use std::fmt::{self, Write};

use super::parse::{ends_name, sort_of_bare};
use super::{Sort, TUPLE, Term, Terms};

enum Piece {
    Term(Term),
    Mark(&'static str),
}

impl Terms {
    /// The term in the notation that [`parse`](Terms::parse) reads. A document's objects, which
    /// that notation lacks, appear as `{key: value}`.
    pub fn display(&self, term: Term) -> impl fmt::Display + '_ {
        fmt::from_fn(move |out| {
            let mut pending = vec![Piece::Term(term)];
            while let Some(piece) = pending.pop() {
                match piece {
                    Piece::Term(term) => self.write_root(term, &mut pending, out)?,
                    Piece::Mark(mark) => out.write_str(mark)?,
                }
            }
            Ok(())
        })
    }

    /// Writes what comes before the term's arguments, and leaves the rest on `pending`.
    fn write_root(
        &self,
        term: Term,
        pending: &mut Vec<Piece>,
        out: &mut impl Write,
    ) -> fmt::Result {
        let (name, arguments) = (self.name(term), self.arguments(term));
        let (items, tail) = self.list_items(term);
        if tail != Some(term) {
            pending.push(Piece::Mark("]"));
            pending.extend(tail.into_iter().flat_map(|tail| [Piece::Term(tail), Piece::Mark("|")]));
            push_separated(&items, ",", pending);
            return out.write_char('[');
        }
        match self.sort(term) {
            Sort::Number => out.write_str(name),
            Sort::Text => write_quoted(name, '"', out),
            Sort::Variable if sort_of_bare(name) == Sort::Variable => out.write_str(name),
            Sort::Variable => write!(out, "_{name}"),
            Sort::Object => {
                pending.push(Piece::Mark("}"));
                push_separated(arguments, ", ", pending);
                out.write_char('{')
            }
            Sort::Key => {
                push_separated(arguments, "", pending);
                write_name(name, false, out)?;
                out.write_str(": ")
            }
            Sort::Name if arguments.is_empty() => {
                write_name(name, sort_of_bare(name) != Sort::Name, out)
            }
            Sort::Name => {
                pending.push(Piece::Mark(")"));
                push_separated(arguments, ",", pending);
                if name != TUPLE || arguments.len() == 1 {
                    write_name(name, false, out)?;
                }
                out.write_char('(')
            }
        }
    }
}

fn push_separated(terms: &[Term], separator: &'static str, pending: &mut Vec<Piece>) {
    for (index, &term) in terms.iter().enumerate().rev() {
        pending.push(Piece::Term(term));
        if index > 0 {
            pending.push(Piece::Mark(separator));
        }
    }
}

fn write_name(name: &str, ambiguous: bool, out: &mut impl Write) -> fmt::Result {
    let breaks = name.is_empty() || name.starts_with(['\'', '"']) || name.contains(ends_name);
    if ambiguous || breaks { write_quoted(name, '\'', out) } else { out.write_str(name) }
}

fn write_quoted(name: &str, quote: char, out: &mut impl Write) -> fmt::Result {
    out.write_char(quote)?;
    for character in name.chars() {
        match character {
            '\n' => out.write_str("\\n")?,
            '\r' => out.write_str("\\r")?,
            '\t' => out.write_str("\\t")?,
            _ if character == quote || character == '\\' => write!(out, "\\{character}")?,
            _ => out.write_char(character)?,
        }
    }
    out.write_char(quote)
}
