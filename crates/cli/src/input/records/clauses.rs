//! Records that are terms: plain ones, Prolog clauses, and groups of facts.

use anyhow::Result;
use termdist_core::prolog::{self, Clause};
use termdist_core::{Sort, SyntaxError, Term, Terms};

use super::loader::Loader;
use crate::input::Text;

impl Loader<'_> {
    pub(super) fn read_plain(&mut self, text: &Text) -> Result<()> {
        self.read_clauses(|terms| {
            let lines = text.lines().filter(|(_, text)| !text.trim().is_empty());
            let clause = |(line, text)| match terms.parse(text) {
                Ok(term) => Ok(Clause { term, line }),
                Err(error) => Err(SyntaxError { line, ..error }),
            };
            lines.map(clause).collect()
        })
    }

    pub(super) fn read_prolog(&mut self, text: &Text) -> Result<()> {
        let context = self.context;
        self.read_clauses(|terms| {
            let program = prolog::read(&text.text, terms)?;
            if let [Clause { line, .. }, ..] = program.directives[..] {
                context.note(format!("{}, line {line}: directives are not records", text.name));
            }
            Ok(program.clauses)
        })
    }

    fn read_clauses(
        &mut self,
        parse: impl FnOnce(&mut Terms) -> Result<Vec<Clause>, SyntaxError>,
    ) -> Result<()> {
        if self.args.group_by.is_none() && self.name_in_folder.is_none() {
            let clauses = parse(self.records.terms_mut())?;
            return clauses.into_iter().try_for_each(|clause| self.push_term(clause));
        }
        let mut terms = Terms::new();
        let clauses = parse(&mut terms)?;
        let Some(argument) = self.args.group_by else {
            return self.push_document(prolog::document(&terms, &clauses, None)?, 1, None);
        };
        let position = argument.get() - 1;
        let (groups, others) = prolog::group_by(&terms, &clauses, position);
        if let [Clause { line, .. }, ..] = others[..] {
            self.context.note(format!(
                "{}, line {line}: left out rules, and facts with no argument {argument}: {} in all",
                self.file,
                others.len()
            ));
        }
        groups.iter().try_for_each(|group| {
            let document = prolog::document(&terms, &group.facts, Some(position))?;
            let name = self.name_in_folder.iter().cloned().chain([text_of(&terms, group.key)]);
            let name = name.collect::<Vec<_>>().join(":");
            self.push_document(document, group.facts[0].line as u64, Some(name))
        })
    }

    /// In a term, `--id` is an argument's number, and `--label` that or the predicates' names.
    fn push_term(&mut self, Clause { mut term, line }: Clause) -> Result<()> {
        let terms = self.records.terms_mut();
        let position =
            |field: &Option<String>| field.as_ref()?.parse::<usize>().ok()?.checked_sub(1);
        let taken = [position(&self.args.id), position(&self.args.label)];
        let [id, mut label] =
            taken.map(|at| Some(text_of(terms, *terms.arguments(term).get(at?)?)));
        let mut predicates = self.args.label.iter().flat_map(|names| names.split(','));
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
        self.records.push_term(term);
        self.push_names(id, label, line as u64)
    }
}

fn text_of(terms: &Terms, term: Term) -> String {
    match (terms.sort(term), terms.arguments(term)) {
        (Sort::Name | Sort::Text, []) => terms.name(term).to_owned(),
        _ => terms.display(term).to_string(),
    }
}
