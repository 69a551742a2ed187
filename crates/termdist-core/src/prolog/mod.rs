//! ISO Prolog text as terms, of any depth.
//!
//! Variables are named `A`, `B`, ... by their first occurrence in the clause, and each number has
//! one spelling, so `p(X, 0x10)` and `p(Y, 16)` are the same term. Double quotes make a string.

mod group;
mod lexer;
mod operators;
mod parser;
#[cfg(test)]
mod tests;

use termdist_io::Position;

use crate::{SyntaxError, Term, Terms};
pub use group::{Group, document, group_by};
use lexer::Kind;
use parser::Parser;

/// A term that a full stop ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clause {
    /// The whole clause.
    pub term: Term,
    /// The line on which it starts, from 1.
    pub line: usize,
    /// Its first byte in the text, and the one after its full stop.
    pub bytes: (usize, usize),
}

/// What a Prolog text holds.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// The facts and rules.
    pub clauses: Vec<Clause>,
    /// The clauses that start with `:-` or `?-`. None is run, but `op/3` takes effect.
    pub directives: Vec<Clause>,
}

/// Reads the clauses of a text into `terms`, up to any `end_of_file`.
///
/// ```
/// use termdist_core::{Terms, prolog};
///
/// let mut terms = Terms::new();
/// let program = prolog::read(":- op(700, xfx, likes).\nWho likes 'Ann'.", &mut terms)?;
/// assert_eq!(terms.display(program.clauses[0].term).to_string(), "likes(A,Ann)");
/// # Ok::<_, termdist_core::SyntaxError>(())
/// ```
///
/// # Errors
/// At the first place where the text is not Prolog.
pub fn read(text: &str, terms: &mut Terms) -> Result<Program, SyntaxError> {
    let (mut parser, mut program) = (Parser::new(text)?, Program::default());
    let (mut start, mut position) = (0, Position::START);
    while parser.next.kind != Kind::End {
        position = position.after(&text.as_bytes()[start..parser.next.start]);
        start = parser.next.start;
        let term = parser.term(terms)?;
        if terms.name(term) == "end_of_file" && terms.arguments(term).is_empty() {
            break;
        }
        let bytes = (start, parser.next.start + 1);
        let clause = Clause { term, line: position.line as usize, bytes };
        if !parser.eat(&Kind::FullStop)? {
            return Err(parser.expected("the full stop that ends a clause"));
        }
        if let (":-" | "?-", &[goal]) = (terms.name(clause.term), terms.arguments(clause.term)) {
            let usage = "op/3 takes a priority up to 1200, a type such as xfx, and names";
            parser
                .operators
                .obey(terms, goal)
                .ok_or_else(|| SyntaxError::at(text, start, usage))?;
            program.directives.push(clause);
        } else {
            program.clauses.push(clause);
        }
    }
    Ok(program)
}

/// Reads one term, with or without a full stop.
///
/// ```
/// use termdist_core::{Terms, prolog};
///
/// let mut terms = Terms::new();
/// assert_eq!(prolog::term("X + 1", &mut terms)?, prolog::term("+(Y, 1).", &mut terms)?);
/// # Ok::<_, termdist_core::SyntaxError>(())
/// ```
///
/// # Errors
/// If the text is not exactly one Prolog term.
pub fn term(text: &str, terms: &mut Terms) -> Result<Term, SyntaxError> {
    let mut parser = Parser::new(text)?;
    let term = parser.term(terms)?;
    parser.eat(&Kind::FullStop)?;
    if parser.next.kind == Kind::End {
        Ok(term)
    } else {
        Err(parser.expected("the end of the term"))
    }
}
