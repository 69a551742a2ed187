//! The paper's definitions, one function each and in exact fractions. A [`Collection`] gives the
//! same distances much faster, and is tested against these.
//!
//! [`Collection`]: crate::Collection

use std::fmt;

use hashbrown::HashMap;
use num_bigint::{BigInt, BigUint};

use super::{Term, Terms};
use crate::Fraction;
use crate::forest::{Amount, Real};

/// The arguments that lead from a term's root to a subterm, each counted from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Occurrence(pub Vec<usize>);

impl fmt::Display for Occurrence {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps: Vec<String> = self.0.iter().map(usize::to_string).collect();
        out.pad(&if steps.is_empty() { "λ".to_owned() } else { steps.join(".") })
    }
}

/// The occurrences at which two terms have the same two incompatible subterms.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DifferenceClass {
    /// The left term's subterm.
    pub left: Term,
    /// The right term's subterm.
    pub right: Term,
    /// Where they occur, from the least context to the greatest.
    pub occurrences: Vec<Occurrence>,
}

impl Terms {
    /// Whether two terms have the same root symbol and arity.
    pub fn compatible(&self, left: Term, right: Term) -> bool {
        self.symbol(left) == self.symbol(right)
            && self.arguments(left).len() == self.arguments(right).len()
    }

    /// O(t): every occurrence with its subterm, in reading order.
    pub fn occurrences(&self, term: Term) -> impl Iterator<Item = (Occurrence, Term)> {
        self.aligned(term, term, |_, _| true).map(|(occurrence, term, _)| (occurrence, term))
    }

    /// C(o; t) of Definition 3, if the term has that occurrence.
    pub fn context(&self, mut term: Term, occurrence: &Occurrence) -> Option<BigUint> {
        let mut context = BigUint::from(1u8);
        for step in &occurrence.0 {
            context *= 2 * (self.arguments(term).len() + 1);
            term = *self.arguments(term).get(step.checked_sub(1)?)?;
        }
        Some(context)
    }

    /// Size'(t) of Definition 2, in which a variable is half a constant.
    pub fn size(&self, term: Term) -> Fraction {
        let mut pending = vec![(term, ratio(1, 4))];
        let weights = std::iter::from_fn(|| {
            let (term, weight) = pending.pop()?;
            let arguments = self.arguments(term);
            let below = weight.decayed(2 * (arguments.len() as u64 + 1), 1.0);
            pending.extend(arguments.iter().rev().map(|&argument| (argument, below.clone())));
            Some(if self.sort(term) == super::Sort::Variable { weight.times(0.5) } else { weight })
        });
        Fraction::sum(weights).reduced()
    }

    /// O*(s, t) of Definition 1, in its classes of repeated differences.
    ///
    /// ```
    /// use termdist_core::Terms;
    ///
    /// let mut terms = Terms::new();
    /// let (s, t) = (terms.parse("p(f(a),h(b),b)")?, terms.parse("p(g(c),h(d),d)")?);
    /// let repeated = &terms.differences(s, t)[1];
    /// let places: Vec<String> = repeated.occurrences.iter().map(|o| o.to_string()).collect();
    /// assert_eq!(places, ["3", "2.1"]);
    /// assert_eq!(terms.context(s, &repeated.occurrences[1]), Some(32u8.into()));
    /// assert_eq!(terms.size(repeated.left).to_string(), "1/4");
    /// # Ok::<(), termdist_core::SyntaxError>(())
    /// ```
    pub fn differences(&self, left: Term, right: Term) -> Vec<DifferenceClass> {
        let (mut classes, mut index) = (Vec::<DifferenceClass>::new(), HashMap::new());
        let pairs = self.aligned(left, right, |left, right| left != right);
        for (occurrence, left, right) in pairs.filter(|pair| !self.compatible(pair.1, pair.2)) {
            let at = *index.entry((left, right)).or_insert_with(|| {
                classes.push(DifferenceClass { left, right, occurrences: Vec::new() });
                classes.len() - 1
            });
            classes[at].occurrences.push(occurrence);
        }
        for class in &mut classes {
            class.occurrences.sort_by_cached_key(|occurrence| self.context(left, occurrence));
        }
        classes
    }

    /// d(s, t) of Definition 4, where w(o) = (3f + 1) / 4f for the f-th occurrence of a class.
    ///
    /// ```
    /// use termdist_core::Terms;
    ///
    /// let mut terms = Terms::new();
    /// let (s, t) = (terms.parse("p(a,a,f(c))")?, terms.parse("p(b,b,f(b))")?);
    /// assert_eq!(terms.estruch(s, t).to_string(), "17/128");
    /// # Ok::<(), termdist_core::SyntaxError>(())
    /// ```
    pub fn estruch(&self, s: Term, t: Term) -> Fraction {
        self.weighted_differences(s, t, |f| ratio(3 * f + 1, 4 * f))
    }

    /// Definition 4 with every w(o) = 1.
    pub fn strict(&self, s: Term, t: Term) -> Fraction {
        self.weighted_differences(s, t, |_| ratio(1, 1))
    }

    /// The sum over O*(s, t) of w(o) / C(o) × (Size'(s|o) + Size'(t|o)).
    fn weighted_differences(&self, s: Term, t: Term, w: fn(usize) -> Fraction) -> Fraction {
        let mut distance = ratio(0, 1);
        for DifferenceClass { left, right, occurrences } in self.differences(s, t) {
            let sizes = self.size(left) + self.size(right);
            for (f, context) in (1..).zip(occurrences.iter().filter_map(|o| self.context(s, o))) {
                distance += w(f) / BigInt::from(context) * &sizes;
            }
        }
        distance
    }

    /// Nienhuys-Cheng's distance: each difference counts 1, divided by 2n for each symbol of arity
    /// n above it.
    pub fn nienhuys_cheng(&self, s: Term, t: Term) -> Fraction {
        let descend = |(share, above): (Fraction, Term), step: &usize| {
            let arguments = self.arguments(above);
            (share * ratio(1, 2 * arguments.len()), arguments[step - 1])
        };
        let occurrences = self.differences(s, t).into_iter().flat_map(|class| class.occurrences);
        occurrences.map(|o| o.0.iter().fold((ratio(1, 1), s), descend).0).sum()
    }

    /// The pairs of subterms at equal occurrences, going below those that are compatible and `open`.
    fn aligned(
        &self,
        left: Term,
        right: Term,
        open: fn(Term, Term) -> bool,
    ) -> impl Iterator<Item = (Occurrence, Term, Term)> {
        let mut pending = vec![(Occurrence::default(), left, right)];
        std::iter::from_fn(move || {
            let (occurrence, left, right) = pending.pop()?;
            if open(left, right) && self.compatible(left, right) {
                let pairs = self.arguments(left).iter().zip(self.arguments(right));
                for (index, (&left, &right)) in pairs.enumerate().rev() {
                    pending.push((
                        Occurrence([&occurrence.0[..], &[index + 1]].concat()),
                        left,
                        right,
                    ));
                }
            }
            Some((occurrence, left, right))
        })
    }
}

fn ratio(above: usize, below: usize) -> Fraction {
    Fraction::new(above.into(), below.into())
}
