//! The paper's notation: `car(Ford, cert([E3, RAC]), X)`.

use super::{Sort, TUPLE, Term, Terms};
use crate::SyntaxError;

impl Terms {
    /// Reads one term in the paper's notation, of any depth. A full stop may follow it.
    ///
    /// A variable is a lone capital letter or a name that starts with `_`, and quotes make anything
    /// a constant. Lists are `[a, b]` or `[a | T]`, and tuples `(a, b)` or `⟨a, b⟩`.
    ///
    /// ```
    /// use termdist_core::{Sort, Terms};
    ///
    /// let mut terms = Terms::new();
    /// let car = terms.parse("car(Ford, X, 'X')")?;
    /// let sorts: Vec<_> = terms.arguments(car).iter().map(|&term| terms.sort(term)).collect();
    /// assert_eq!(sorts, [Sort::Name, Sort::Variable, Sort::Name]);
    /// assert_eq!(terms.parse("car(Ford,,Ka)").unwrap_err().column, 10);
    /// # Ok::<(), termdist_core::SyntaxError>(())
    /// ```
    pub fn parse(&mut self, text: &str) -> Result<Term, SyntaxError> {
        Parser { terms: self, text, offset: 0, open: Vec::new(), arguments: Vec::new() }.run()
    }
}

/// Whether `character` ends a name that has no quotes.
pub(super) fn ends_name(character: char) -> bool {
    character.is_whitespace() || matches!(character, '(' | ')' | '[' | ']' | ',' | '|' | '⟨' | '⟩')
}

/// The sort of a name that has no quotes and no arguments.
pub(super) fn sort_of_bare(name: &str) -> Sort {
    let unsigned = name.strip_prefix('-').unwrap_or(name);
    if name.starts_with('_') || matches!(name.as_bytes(), [b'A'..=b'Z']) {
        Sort::Variable
    } else if unsigned.starts_with(|c: char| c.is_ascii_digit()) && name.parse::<f64>().is_ok() {
        Sort::Number
    } else {
        Sort::Name
    }
}

struct Parser<'a> {
    terms: &'a mut Terms,
    text: &'a str,
    offset: usize,
    open: Vec<Bracket>,
    /// The finished arguments of all the open brackets.
    arguments: Vec<Term>,
}

struct Bracket {
    shape: Shape,
    closer: char,
    first_argument: usize,
}

enum Shape {
    Compound(u32),
    Tuple,
    List,
    ListWithTail,
}

impl Parser<'_> {
    fn run(mut self) -> Result<Term, SyntaxError> {
        loop {
            let mut finished = self.start_term()?;
            while let Some(term) = finished {
                let Some(bracket) = self.open.pop() else { return self.end(term) };
                self.arguments.push(term);
                finished = self.after_argument(bracket)?;
            }
        }
    }

    /// Reads a whole term if it has no arguments, and otherwise opens its bracket.
    fn start_term(&mut self) -> Result<Option<Term>, SyntaxError> {
        let (shape, closer) = if self.eat('[') {
            if self.eat(']') {
                return Ok(Some(self.terms.list(&[], None)));
            }
            (Shape::List, ']')
        } else if self.eat('(') {
            (Shape::Tuple, ')')
        } else if self.eat('⟨') {
            (Shape::Tuple, '⟩')
        } else {
            let (quoted, rest) = (self.quoted()?, &self.text[self.offset..]);
            let (sort, name) = match &quoted {
                Some(name) => (Sort::Name, name.as_str()),
                None => {
                    let name = &rest[..rest.find(ends_name).unwrap_or(rest.len())];
                    if name.is_empty() {
                        return Err(self.expected("a term"));
                    }
                    self.offset += name.len();
                    (sort_of_bare(name), name)
                }
            };
            if !self.eat('(') {
                return Ok(Some(self.terms.make(sort, name, &[])));
            }
            (Shape::Compound(self.terms.symbols.intern(Sort::Name as u32, name)), ')')
        };
        self.open.push(Bracket { shape, closer, first_argument: self.arguments.len() });
        Ok(None)
    }

    /// Closes `bracket` and gives its term, or leaves it open for another argument.
    fn after_argument(&mut self, mut bracket: Bracket) -> Result<Option<Term>, SyntaxError> {
        if self.eat(bracket.closer) {
            return Ok(Some(self.close(&bracket)));
        }
        match bracket.shape {
            Shape::ListWithTail => return Err(self.expected("`]` after the list's tail")),
            Shape::List if self.eat('|') => bracket.shape = Shape::ListWithTail,
            _ if self.eat(',') => {}
            _ => return Err(self.expected(&format!("`,` or `{}`", bracket.closer))),
        }
        self.open.push(bracket);
        Ok(None)
    }

    fn close(&mut self, bracket: &Bracket) -> Term {
        let term = match (&bracket.shape, &self.arguments[bracket.first_argument..]) {
            (Shape::Compound(symbol), arguments) => self.terms.apply(*symbol, arguments),
            (Shape::Tuple, &[only]) => only,
            (Shape::Tuple, items) => self.terms.compound(TUPLE, items),
            (Shape::ListWithTail, [items @ .., tail]) => self.terms.list(items, Some(*tail)),
            (_, items) => self.terms.list(items, None),
        };
        self.arguments.truncate(bracket.first_argument);
        term
    }

    fn end(mut self, term: Term) -> Result<Term, SyntaxError> {
        self.eat('.');
        if self.peek().is_some() { Err(self.expected("the end of the term")) } else { Ok(term) }
    }

    fn quoted(&mut self) -> Result<Option<String>, SyntaxError> {
        let Some(quote @ ('\'' | '"')) = self.peek() else { return Ok(None) };
        let mut name = String::new();
        let mut characters = self.text[self.offset + 1..].chars();
        while let Some(character) = characters.next() {
            let meant = match character {
                '\\' => match characters.next() {
                    Some('n') => '\n',
                    Some('r') => '\r',
                    Some('t') => '\t',
                    Some(plain @ ('\\' | '\'' | '"')) => plain,
                    Some(other) => {
                        name.push('\\');
                        other
                    }
                    None => break,
                },
                _ if character != quote => character,
                _ if characters.as_str().starts_with(quote) => characters.next().unwrap_or(quote),
                _ => {
                    self.offset = self.text.len() - characters.as_str().len();
                    return Ok(Some(name));
                }
            };
            name.push(meant);
        }
        Err(SyntaxError::at(self.text, self.offset, format!("this {quote} is never closed")))
    }

    /// The next character that is not white space.
    fn peek(&mut self) -> Option<char> {
        let rest = self.text[self.offset..].trim_start();
        self.offset = self.text.len() - rest.len();
        rest.chars().next()
    }

    fn eat(&mut self, character: char) -> bool {
        let found = self.peek() == Some(character);
        if found {
            self.offset += character.len_utf8();
        }
        found
    }

    fn expected(&mut self, what: &str) -> SyntaxError {
        let message = match self.peek() {
            None => format!("expected {what}, but the text ends"),
            Some(found) if ends_name(found) => format!("expected {what}, found `{found}`"),
            Some(found) => format!(
                "expected {what}, found `{}`; put quotes around a name that holds spaces",
                found.escape_debug()
            ),
        };
        SyntaxError::at(self.text, self.offset, message)
    }
}
