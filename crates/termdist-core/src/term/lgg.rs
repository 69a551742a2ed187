//! Least general generalisations, and Ramon's distance, which is built on them.

use hashbrown::HashMap;

use super::{Sort, Term, Terms};

enum Task {
    Generalise(Vec<Term>),
    /// Applies the symbol to the last results.
    Build {
        symbol: u32,
        arity: usize,
    },
}

impl Terms {
    /// Plotkin's least general generalisation of any number of terms but none. Where the same
    /// subterms differ twice, one variable stands for both places. Objects keep the keys that all have.
    ///
    /// ```
    /// use termdist_core::Terms;
    ///
    /// let mut terms = Terms::new();
    /// let pair = [terms.parse("p(a,a,f(c))")?, terms.parse("p(b,b,f(b))")?];
    /// let lgg = terms.lgg(&pair).unwrap();
    /// assert_eq!(terms.display(lgg).to_string(), "p(X,X,f(Y))");
    /// # Ok::<(), termdist_core::SyntaxError>(())
    /// ```
    pub fn lgg(&mut self, terms: &[Term]) -> Option<Term> {
        let mut taken = self.variable_counts(terms);
        let mut names = variable_names();
        let mut variables: HashMap<Vec<Term>, Term> = HashMap::new();
        let (mut pending, mut results) = (vec![Task::Generalise(terms.to_vec())], Vec::new());
        while let Some(task) = pending.pop() {
            let result = match task {
                Task::Build { symbol, arity } => {
                    let arguments = results.split_off(results.len() - arity);
                    self.apply(symbol, &arguments)
                }
                Task::Generalise(group) if group.iter().all(|&term| term == group[0]) => {
                    *group.first()?
                }
                Task::Generalise(group) => match self.argument_groups(&group) {
                    Some(groups) => {
                        pending.push(Task::Build {
                            symbol: self.symbol(group[0]),
                            arity: groups.len(),
                        });
                        pending.extend(groups.into_iter().rev().map(Task::Generalise));
                        continue;
                    }
                    None if let Some(&variable) = variables.get(&group) => variable,
                    None => {
                        let mut fresh = names.by_ref().map(|name| self.variable(&name));
                        let variable = fresh.find(|variable| taken.remove(variable).is_none())?;
                        *variables.entry(group).or_insert(variable)
                    }
                },
            };
            results.push(result);
        }
        results.pop()
    }

    /// The arguments of compatible terms, place by place.
    fn argument_groups(&self, terms: &[Term]) -> Option<Vec<Vec<Term>>> {
        let (first, model) = (terms[0], self.arguments(terms[0]));
        if terms.iter().all(|&term| self.sort(term) == Sort::Object) {
            let mut by_key: HashMap<u32, Vec<Term>> = HashMap::new();
            for &entry in terms.iter().flat_map(|&term| self.arguments(term)) {
                by_key.entry(self.symbol(entry)).or_default().push(entry);
            }
            let groups = model.iter().filter_map(|&entry| by_key.remove(&self.symbol(entry)));
            return Some(groups.filter(|group| group.len() == terms.len()).collect());
        }
        let place = |index| terms.iter().map(|&term| self.arguments(term)[index]).collect();
        let compatible = terms.iter().all(|&term| self.compatible(first, term));
        compatible.then(|| (0..model.len()).map(place).collect())
    }

    /// Ramon's distance (F, V), which is ordered by F and then by V: what the two terms lose in
    /// their generalisation, F counting symbols and V the squares of the variables' counts.
    /// Terms that differ only in the names of their variables are at (0, 0).
    ///
    /// ```
    /// use termdist_core::Terms;
    ///
    /// let mut terms = Terms::new();
    /// let (left, right) = (terms.parse("p(a,b)")?, terms.parse("p(c,d)")?);
    /// assert_eq!(terms.ramon(left, right), (4, -4));
    /// # Ok::<(), termdist_core::SyntaxError>(())
    /// ```
    pub fn ramon(&mut self, left: Term, right: Term) -> (i64, i64) {
        let lgg = self.lgg(&[left, right]).unwrap_or(left);
        let [left, right, lgg] = [left, right, lgg].map(|term| self.ramon_size(term));
        (left.0 + right.0 - 2 * lgg.0, left.1 + right.1 - 2 * lgg.1)
    }

    fn ramon_size(&self, term: Term) -> (i64, i64) {
        let is_symbol = |term: &Term| !matches!(self.sort(*term), Sort::Variable | Sort::Key);
        let squares = self.variable_counts(&[term]).into_values().map(|count| count * count);
        (self.subterms(&[term]).filter(is_symbol).count() as i64, squares.sum())
    }

    fn variable_counts(&self, terms: &[Term]) -> HashMap<Term, i64> {
        let mut counts = HashMap::new();
        for variable in self.subterms(terms).filter(|&term| self.sort(term) == Sort::Variable) {
            *counts.entry(variable).or_default() += 1;
        }
        counts
    }
}

/// The paper's X, Y and Z, the other letters, and then numbers.
fn variable_names() -> impl Iterator<Item = String> {
    ('X'..='Z')
        .chain('A'..='W')
        .map(String::from)
        .chain((1u64..).map(|number| format!("_{number}")))
}
