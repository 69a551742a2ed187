//! Two strings laid side by side.

/// One column of an [`Alignment`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// A left and a right symbol that match.
    Match,
    /// A left and a right symbol that do not.
    Substitute,
    /// A left symbol alone.
    Delete,
    /// A right symbol alone.
    Insert,
}

impl Step {
    /// The variant's name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Match => "match",
            Self::Substitute => "substitute",
            Self::Delete => "delete",
            Self::Insert => "insert",
        }
    }
}

/// A cheapest way to turn the left string into the right one. Every step but a match costs 1.
///
/// ```
/// use pstring_core::{Edit, Matches, Step, align};
///
/// let matches = Matches::from_pairs([(0, 5), (1, 6)]);
/// let alignment = align(Edit, &[0, 2, 1], &[5, 6], &matches).unwrap();
/// assert_eq!(alignment.steps(), [Step::Match, Step::Delete, Step::Match]);
/// assert_eq!(alignment.pairs().collect::<Vec<_>>(), [(0, 0), (2, 1)]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Alignment {
    steps: Vec<Step>,
}

impl Alignment {
    pub(crate) fn new(steps: Vec<Step>) -> Self {
        Self { steps }
    }

    /// Hamming's alignment, from whether each position matches.
    pub(crate) fn without_gaps(matched: impl Iterator<Item = bool>) -> Self {
        Self::new(matched.map(|same| if same { Step::Match } else { Step::Substitute }).collect())
    }

    /// The steps, from the start of the strings.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The number of steps that are not matches.
    pub fn cost(&self) -> usize {
        self.steps.iter().filter(|step| **step != Step::Match).count()
    }

    /// Each step with the left and the right position that it uses, from 0.
    pub fn columns(&self) -> impl Iterator<Item = (Step, Option<usize>, Option<usize>)> {
        self.walk().map(|(step, left, right)| {
            (step, (step != Step::Insert).then_some(left), (step != Step::Delete).then_some(right))
        })
    }

    /// The left and right positions that share a column, whether or not they match.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.columns().filter_map(|(_, left, right)| left.zip(right))
    }

    /// Each step with the number of left and right symbols before it.
    pub(crate) fn walk(&self) -> impl Iterator<Item = (Step, usize, usize)> {
        self.steps.iter().scan((0, 0), |(left, right), &step| {
            let here = (step, *left, *right);
            *left += usize::from(step != Step::Insert);
            *right += usize::from(step != Step::Delete);
            Some(here)
        })
    }

    /// The same alignment with the strings exchanged.
    pub(crate) fn transposed(mut self) -> Self {
        for step in &mut self.steps {
            *step = match *step {
                Step::Delete => Step::Insert,
                Step::Insert => Step::Delete,
                paired => paired,
            };
        }
        self
    }
}
