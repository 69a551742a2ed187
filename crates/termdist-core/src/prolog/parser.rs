//! Operator-precedence parsing, on a stack of its own so that no nesting can overflow the real one.

use std::borrow::Cow;
use std::mem;

use hashbrown::HashMap;

use super::lexer::{Kind, Lexer, Token};
use super::operators::{Fixity, Operators, TOP};
use crate::{SyntaxError, Term, Terms};

/// What the term being read may hold.
#[derive(Clone, Copy)]
struct Slot {
    priority: u16,
    /// In arguments and lists, commas and bars are no operators.
    is_argument: bool,
}

const CLAUSE: Slot = Slot { priority: TOP, is_argument: false };
const ARGUMENT: Slot = Slot { priority: TOP, is_argument: true };

/// A term that waits for a part. Its earlier parts are on the parser's stack, from `first_part`.
struct Frame<'a> {
    shape: Shape<'a>,
    first_part: usize,
    outer: Slot,
}

enum Shape<'a> {
    Operator(Cow<'a, str>, u16),
    Compound(Cow<'a, str>),
    List,
    ListWithTail,
    Parentheses,
    Braces,
}

/// A finished term and its priority, or `None` where a frame waits for its next part.
type Step = Result<Option<(Term, u16)>, SyntaxError>;

pub(super) struct Parser<'a> {
    lexer: Lexer<'a>,
    pub next: Token<'a>,
    pub operators: Operators,
    slot: Slot,
    frames: Vec<Frame<'a>>,
    parts: Vec<Term>,
    variables: HashMap<&'a str, Term>,
    variable_count: usize,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Result<Self, SyntaxError> {
        let mut lexer = Lexer::new(text);
        let (next, operators) = (lexer.token()?, Operators::standard());
        let (frames, parts, variables) = Default::default();
        Ok(Self {
            lexer,
            next,
            operators,
            slot: CLAUSE,
            frames,
            parts,
            variables,
            variable_count: 0,
        })
    }

    /// Reads one term, up to the first token that cannot continue it.
    pub fn term(&mut self, terms: &mut Terms) -> Result<Term, SyntaxError> {
        (self.variables, self.variable_count) = (HashMap::new(), 0);
        loop {
            let mut finished = self.operand(terms)?;
            while let Some((term, priority)) = finished {
                finished = if let Some(step) = self.operator_after(term, priority, terms) {
                    step?
                } else if let Some(frame) = self.frames.pop() {
                    self.parts.push(term);
                    self.resume(frame, terms)?
                } else {
                    return Ok(term);
                };
            }
        }
    }

    fn operand(&mut self, terms: &mut Terms) -> Step {
        if !self.starts_term() {
            return Err(self.expected("a term"));
        }
        let token = self.advance()?;
        let touches = token.end == self.next.start;
        let term = match token.kind {
            Kind::Number(digits) => terms.number(&digits),
            Kind::Text(text) => terms.text(&text),
            Kind::Variable(name) => self.variable(name, terms),
            Kind::Codes(text) => {
                let code = |c: char| terms.number(&u32::from(c).to_string());
                let codes: Vec<Term> = text.chars().map(code).collect();
                terms.list(&codes, None)
            }
            Kind::Name(name) => return self.after_name(name, touches, terms),
            Kind::Mark('[') if self.eat(&Kind::Mark(']'))? => terms.list(&[], None),
            Kind::Mark('{') if self.next.kind == Kind::Mark('}') => {
                let touches = self.advance()?.end == self.next.start;
                return self.after_name("{}".into(), touches, terms);
            }
            Kind::Mark('[') => return self.open(Shape::List, ARGUMENT),
            Kind::Mark('{') => return self.open(Shape::Braces, CLAUSE),
            _ => return self.open(Shape::Parentheses, CLAUSE),
        };
        Ok(Some((term, 0)))
    }

    /// `touches` says that no space parts the name from the next token.
    fn after_name(&mut self, name: Cow<'a, str>, touches: bool, terms: &mut Terms) -> Step {
        if touches && self.eat(&Kind::Mark('('))? {
            return self.open(Shape::Compound(name), ARGUMENT);
        }
        if let (true, "-", Kind::Number(digits)) = (touches, &*name, &self.next.kind) {
            let number =
                terms.number(&if digits == "0" { "0".into() } else { format!("-{digits}") });
            self.advance()?;
            return Ok(Some((number, 0)));
        }
        match self.operators.get(&name, Fixity::Prefix) {
            Some(operator) if self.starts_operand() => {
                // Systems read `X = \+ a`, although the priorities clash.
                let within = |priority: u16| priority.min(self.slot.priority);
                let slot = Slot { priority: within(operator.right), ..self.slot };
                self.open(Shape::Operator(name, within(operator.priority)), slot)
            }
            _ => Ok(Some((terms.constant(&name), 0))),
        }
    }

    /// Takes the next token if it is an infix or postfix operator that may follow `left`.
    fn operator_after(&mut self, left: Term, priority: u16, terms: &mut Terms) -> Option<Step> {
        let name = match &self.next.kind {
            Kind::Name(name) => name.clone(),
            Kind::Mark(',') if !self.slot.is_argument => ",".into(),
            Kind::Mark('|') if !self.slot.is_argument => "|".into(),
            _ => return None,
        };
        let [infix, postfix] = [Fixity::Infix, Fixity::Postfix].map(|fixity| {
            let operator = self.operators.get(&name, fixity)?;
            (operator.priority <= self.slot.priority && priority <= operator.left)
                .then_some(operator)
        });
        let either = infix.or(postfix)?;
        Some(self.advance().and_then(|_| match postfix {
            Some(postfix) if infix.is_none() || !self.starts_operand() => {
                Ok(Some((terms.compound(&name, &[left]), postfix.priority)))
            }
            _ => {
                let slot = Slot { priority: either.right, ..self.slot };
                let waiting = self.open(Shape::Operator(name, either.priority), slot);
                self.parts.push(left);
                waiting
            }
        }))
    }

    /// Continues a frame whose latest part has just been read.
    fn resume(&mut self, mut frame: Frame<'a>, terms: &mut Terms) -> Step {
        let (closer, due) = match frame.shape {
            Shape::Operator(..) => (None, ""),
            Shape::Compound(_) => (Some(')'), "`,` or `)`"),
            Shape::List => (Some(']'), "`,`, `|` or `]`"),
            Shape::ListWithTail => (Some(']'), "`]`"),
            Shape::Parentheses => (Some(')'), "`)`"),
            Shape::Braces => (Some('}'), "`}`"),
        };
        if let Some(closer) = closer
            && !self.eat(&Kind::Mark(closer))?
        {
            match frame.shape {
                Shape::Compound(_) | Shape::List if self.eat(&Kind::Mark(','))? => {}
                Shape::List if self.eat(&Kind::Mark('|'))? => frame.shape = Shape::ListWithTail,
                _ => return Err(self.expected(due)),
            }
            self.frames.push(frame);
            return Ok(None);
        }
        let finished = match (&frame.shape, &self.parts[frame.first_part..]) {
            (Shape::Operator(name, priority), parts) => (terms.compound(name, parts), *priority),
            (Shape::Compound(name), parts) => (terms.compound(name, parts), 0),
            (Shape::Braces, parts) => (terms.compound("{}", parts), 0),
            (Shape::Parentheses, &[inner]) => (inner, 0),
            (Shape::ListWithTail, [items @ .., tail]) => (terms.list(items, Some(*tail)), 0),
            (_, items) => (terms.list(items, None), 0),
        };
        self.parts.truncate(frame.first_part);
        self.slot = frame.outer;
        Ok(Some(finished))
    }

    fn open(&mut self, shape: Shape<'a>, slot: Slot) -> Step {
        let outer = mem::replace(&mut self.slot, slot);
        self.frames.push(Frame { shape, first_part: self.parts.len(), outer });
        Ok(None)
    }

    /// Names variables `A`, `B`, ... by first occurrence. Each `_` is a new one.
    fn variable(&mut self, name: &'a str, terms: &mut Terms) -> Term {
        if let Some(&known) = self.variables.get(name).filter(|_| name != "_") {
            return known;
        }
        let variable = terms.variable(&match self.variable_count {
            letter @ 0..26 => char::from(b'A' + letter as u8).to_string(),
            later => format!("_{}", later + 1),
        });
        self.variable_count += 1;
        self.variables.insert(name, variable);
        variable
    }

    fn starts_term(&self) -> bool {
        !matches!(
            self.next.kind,
            Kind::Mark(')' | ']' | '}' | ',' | '|') | Kind::FullStop | Kind::End
        )
    }

    /// Whether an operator before the next token applies to it. In `- = x` it is a mere name.
    fn starts_operand(&self) -> bool {
        let Kind::Name(name) = &self.next.kind else { return self.starts_term() };
        let is = |fixity| self.operators.get(name, fixity).is_some();
        !is(Fixity::Infix)
            || is(Fixity::Prefix)
            || self.lexer.text[self.next.end..].starts_with('(')
    }

    fn advance(&mut self) -> Result<Token<'a>, SyntaxError> {
        Ok(mem::replace(&mut self.next, self.lexer.token()?))
    }

    pub fn eat(&mut self, kind: &Kind<'_>) -> Result<bool, SyntaxError> {
        if self.next.kind == *kind { self.advance().map(|_| true) } else { Ok(false) }
    }

    pub fn expected(&self, due: &str) -> SyntaxError {
        let Token { kind, start, end } = &self.next;
        let found: String = self.lexer.text[*start..*end].chars().take(30).collect();
        let message = match kind {
            Kind::End => format!("expected {due}, but the text ends"),
            Kind::Name(name) if self.operators.get(name, Fixity::Infix).is_some() => {
                format!("the priority of `{found}` clashes with what precedes it; add parentheses")
            }
            Kind::Name(_) => format!(
                "expected {due}, found `{found}`; if that is an operator, declare it with op/3"
            ),
            _ => format!("expected {due}, found `{found}`"),
        };
        self.lexer.error(*start, message)
    }
}
