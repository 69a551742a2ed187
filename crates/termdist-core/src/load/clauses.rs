//! Records that are terms: plain ones, Prolog clauses, and groups of facts.

use termdist_io::{Place, Result, Text, Value};

use super::Loader;
use crate::prolog::{self, Clause};
use crate::{Sort, SyntaxError, Term, Terms};

impl Loader<'_> {
    pub(super) fn read_plain(&mut self, text: &Text) -> Result<()> {
        let lines = || text.lines().filter(|(_, text)| !text.trim().is_empty());
        let bytes = |written: &str| {
            let start = written.as_ptr().addr() - text.text.as_ptr().addr();
            (start, start + written.len())
        };
        // As a document, a bare name would be a field with no value.
        if self.visitor.is_some() && !is_mostly_compounds(lines()) {
            return lines().try_for_each(|(line, written)| {
                let (start, end) = bytes(written);
                let value = vec![("value".into(), Value::Cell(written.trim().into()))];
                let place = Place { line: line as u64, bytes: start..end };
                self.add_document(Value::Object(value), place, None)
            });
        }
        self.read_clauses(|terms| {
            let clause = |(line, written): (usize, &str)| match terms.parse(written) {
                Ok(term) => Ok(Clause { term, line, bytes: bytes(written) }),
                Err(error) => Err(SyntaxError { line, ..error }),
            };
            lines().map(clause).collect()
        })
    }

    pub(super) fn read_prolog(&mut self, text: &Text) -> Result<()> {
        let input = self.input;
        self.read_clauses(|terms| {
            let program = prolog::read(&text.text, terms)?;
            if let [Clause { line, .. }, ..] = program.directives[..] {
                input.note(format!("{}, line {line}: directives are not records", text.name));
            }
            Ok(program.clauses)
        })
    }

    pub(super) fn read_clauses(
        &mut self,
        parse: impl FnOnce(&mut Terms) -> Result<Vec<Clause>, SyntaxError>,
    ) -> Result<()> {
        if self.options.group_by.is_none() && self.name_in_folder.is_none() {
            let clauses = parse(self.loaded.records.terms_mut())?;
            return clauses.into_iter().try_for_each(|clause| self.add_term(clause));
        }
        let mut terms = Terms::new();
        let clauses = parse(&mut terms)?;
        let Some(argument) = self.options.group_by else {
            return self.add_document(
                prolog::document(&terms, &clauses, None)?,
                Place { line: 1, bytes: 0..0 },
                None,
            );
        };
        let position = argument.get() - 1;
        let (groups, others) = prolog::group_by(&terms, &clauses, position);
        if let [Clause { line, .. }, ..] = others[..] {
            self.input.note(format!(
                "{}, line {line}: left out rules, and facts with no argument {argument}: {} in all",
                self.file,
                others.len()
            ));
        }
        groups.iter().try_for_each(|group| {
            let document = prolog::document(&terms, &group.facts, Some(position))?;
            let name = self.name_in_folder.iter().cloned().chain([text_of(&terms, group.key)]);
            let name = name.collect::<Vec<_>>().join(":");
            group.facts[1..].iter().for_each(|&fact| self.add_span(place(fact).bytes));
            self.add_document(document, place(group.facts[0]), Some(name))
        })
    }

    /// In a term, `--id` is an argument's number, and `--label` that or the predicates' names.
    fn add_term(&mut self, clause: Clause) -> Result<()> {
        let mut term = clause.term;
        let terms = self.loaded.records.terms_mut();
        let position =
            |field: &Option<String>| field.as_ref()?.parse::<usize>().ok()?.checked_sub(1);
        let taken = [position(&self.options.id), position(&self.options.label)];
        let [id, mut label] =
            taken.map(|at| Some(text_of(terms, *terms.arguments(term).get(at?)?)));
        let mut predicates = self.options.label.iter().flat_map(|names| names.split(','));
        let names_label = label.is_none() && predicates.any(|name| name.trim() == terms.name(term));
        if id.is_some() || label.is_some() || names_label {
            let name = terms.name(term).to_owned();
            let kept =
                terms.arguments(term).iter().zip(0..).filter(|&(_, at)| !taken.contains(&Some(at)));
            let kept: Vec<Term> = kept.map(|(&argument, _)| argument).collect();
            term = match (names_label, &kept[..]) {
                (false, _) => terms.compound(&name, &kept),
                (true, &[example]) => example,
                // The nameless compound is a tuple.
                (true, _) => terms.compound("", &kept),
            };
            label = label.or(names_label.then_some(name));
        }
        match &mut self.visitor {
            Some(visit) => visit(&prolog::document(terms, &[Clause { term, ..clause }], None)?),
            None => self.loaded.records.push_term(term),
        }
        self.add_names(id, label, place(clause))
    }
}

fn is_mostly_compounds<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> bool {
    let mut terms = Terms::new();
    let vote = |(_, line)| match terms.parse(line) {
        Ok(term) if !terms.arguments(term).is_empty() => 1,
        _ => -1,
    };
    lines.take(100).map(vote).sum::<i32>() > 0
}

fn place(Clause { line, bytes: (start, end), .. }: Clause) -> Place {
    Place { line: line as u64, bytes: start..end }
}

fn text_of(terms: &Terms, term: Term) -> String {
    match (terms.sort(term), terms.arguments(term)) {
        (Sort::Name | Sort::Text, []) => terms.name(term).to_owned(),
        _ => terms.display(term).to_string(),
    }
}
