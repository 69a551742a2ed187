//! Tells duplicates from things that only look alike: a household, the variants of a product.
//!
//! Duplicates usually agree on any one field, and lookalikes have a field on which they never do.
//! So take the pairs that agree about equally well on the rest. If 10 of them agree on the first
//! name and 1,000 conflict, the duplicates that those 10 stand for explain only a few of the
//! conflicts, and a pair with that conflict is most likely two people.

use std::ops::Range;

use super::compare::{Level, Outcome};
use super::fields::{Field, Role};

/// Pairs are binned by the log odds of their other fields, from this value up, one bin to a nat.
const LOWEST: f32 = -20.0;
const BINS: usize = 200;
/// Once this many identifying fields agree, only a name can part two records. A date or a phone
/// number parts only namesakes, which agree in one.
const AGREEING_FIELDS: f32 = 3.0;
/// How many lookalikes only add to a name, as `Editor upgrade` does, for each that varies it.
const EXTENSION_RATE: f32 = 0.15;

/// How a value fits the other record's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Agrees,
    /// One of them says more than the other, but nothing else.
    Extends,
    /// They share most, but each has something of its own.
    Varies,
    Differs,
    /// The other record has no such value.
    Unknown,
}

impl Fit {
    fn of(role: Role, outcome: &Outcome) -> Fit {
        let (least, most) =
            (outcome.level.min(outcome.opposite), outcome.level.max(outcome.opposite));
        match role {
            _ if outcome.level == Level::Blank => Fit::Unknown,
            Role::Count | Role::Measure if outcome.level == Level::Equal => Fit::Agrees,
            // Sources word their categories differently.
            Role::Category if outcome.level > Level::Different => Fit::Agrees,
            Role::Count | Role::Measure | Role::Category => Fit::Differs,
            _ if least >= Level::Near => Fit::Agrees,
            _ if most >= Level::Near => Fit::Extends,
            _ if most == Level::Most => Fit::Varies,
            _ => Fit::Differs,
        }
    }

    pub fn conflicts(self) -> bool {
        matches!(self, Fit::Varies | Fit::Differs)
    }
}

/// How the fields of a pair stand, taken together.
#[derive(Clone, Copy, Debug)]
pub(super) struct Support {
    /// How many identifying fields agree.
    agreeing: f32,
    /// How many fields conflict, categories aside.
    conflicting: f32,
}

impl Support {
    pub fn of<'a>(outcomes: impl Iterator<Item = (&'a Field, &'a Outcome)>) -> Self {
        let mut support = Support { agreeing: 0.0, conflicting: 0.0 };
        for (field, outcome) in outcomes.filter(|(field, _)| field.role != Role::Category) {
            // Each field is met twice, once in each record.
            let (fit, half) = (Fit::of(field.role, outcome), field.weight.min(1.0) / 2.0);
            support.agreeing += if fit == Fit::Agrees && field.identifies { half } else { 0.0 };
            support.conflicting += if fit.conflicts() { half } else { 0.0 };
        }
        support
    }

    fn ratio(self) -> f32 {
        self.agreeing / self.conflicting.max(1.0)
    }
}

/// A value that could part two records.
#[derive(Clone, Copy, Debug)]
pub(super) struct FieldTest {
    pub fit: Fit,
    role: Role,
    support: Support,
}

impl FieldTest {
    pub fn of(
        field: &Field,
        outcome: &Outcome,
        support: Support,
        is_one_file: bool,
    ) -> Option<Self> {
        let may_part = match field.role {
            Role::Name => true,
            Role::Count | Role::Measure => support.agreeing < AGREEING_FIELDS,
            Role::Category => support.agreeing < AGREEING_FIELDS && is_one_file,
            Role::Code => support.agreeing < 2.0,
            Role::Id => false,
        };
        may_part.then(|| FieldTest { fit: Fit::of(field.role, outcome), role: field.role, support })
    }

    /// The greatest share of duplicates among pairs that fit like this one, given how many similar
    /// pairs have each fit.
    fn share_of_matches(self, [agree, extend, vary, differ]: [f32; 4]) -> f32 {
        let (fitting, conflicts) = (agree + extend, vary + differ);
        // With no agreement to go by, a lone conflict is forgiven if it is well outnumbered.
        let explained = self.allowance() * fitting + 0.1 + 0.2 * self.support.ratio();
        match self.fit {
            Fit::Agrees => 1.0,
            Fit::Extends => {
                (1.0 - EXTENSION_RATE * (vary - explained) / (extend + 1.0)).clamp(0.05, 1.0)
            }
            // The next invoice number is no slip, if nothing else says so.
            Fit::Varies
                if self.role == Role::Code
                    && self.support.agreeing == 0.0
                    && self.is_only_conflict() =>
            {
                0.1
            }
            Fit::Varies | Fit::Differs => {
                // This pair is one at least, and each further conflict makes it a rarer duplicate.
                (explained / conflicts.max(libm::expf(self.other_conflicts()))).min(1.0)
            }
            Fit::Unknown => 1.0 - (conflicts - explained).max(0.0) / (fitting + conflicts + 1.0),
        }
    }

    /// The most conflicts that duplicates have in such a field, for each agreement.
    fn allowance(self) -> f32 {
        match self.role {
            Role::Name | Role::Code | Role::Id => 0.35 + 0.3 * self.support.ratio(),
            Role::Count | Role::Measure => 0.25,
            Role::Category => 8.0,
        }
    }

    pub fn is_only_conflict(self) -> bool {
        self.other_conflicts() < 1.0
    }

    fn other_conflicts(self) -> f32 {
        let own = f32::from(self.fit.conflicts() && self.role != Role::Category);
        (self.support.conflicting - own).max(0.0)
    }

    /// The rows of [`Lookalikes`] that its pair belongs to.
    fn rows(self, slot: usize) -> Range<usize> {
        2 * slot..2 * slot + if self.is_only_conflict() { 1 } else { 2 }
    }
}

/// Each slot has two rows of bins, with the pairs of each known [`Fit`] up to that bin. One counts
/// all pairs. The other counts those with a conflict elsewhere, since lookalikes that are too rare
/// to show among all pairs differ in several fields at once.
pub(super) struct Lookalikes(Vec<Vec<[f32; 4]>>);

impl Lookalikes {
    pub fn new(slots: usize) -> Self {
        Self(vec![Vec::new(); 2 * slots])
    }

    pub fn count(&mut self, slot: usize, rest: f32, test: FieldTest, weight: f32) {
        for bins in self.0[test.rows(slot)].iter_mut().filter(|_| test.fit != Fit::Unknown) {
            bins.resize(BINS + 1, [0.0; 4]);
            bins[bin(rest) + 1][test.fit as usize] += weight;
        }
    }

    /// Ends the counting.
    pub fn accumulate(mut self) -> Self {
        for bins in &mut self.0 {
            for bin in 1..bins.len() {
                bins[bin] = std::array::from_fn(|fit| bins[bin][fit] + bins[bin - 1][fit]);
            }
        }
        self
    }

    /// The greatest share of duplicates among the pairs like this one.
    pub fn share_of_matches(&self, slot: usize, rest: f32, test: FieldTest) -> f32 {
        let reach = (rest.abs() / 4.0).max(3.0);
        let (low, high) = (bin(rest - reach), bin(rest + reach) + 1);
        let near = |bins: &Vec<[f32; 4]>| {
            std::array::from_fn(|fit| {
                bins.get(high).map_or(0.0, |up_to| up_to[fit] - bins[low][fit])
            })
        };
        self.0[test.rows(slot)]
            .iter()
            .map(|bins| test.share_of_matches(near(bins)))
            .fold(1.0, f32::min)
    }
}

fn bin(log_odds: f32) -> usize {
    ((log_odds - LOWEST) as usize).min(BINS - 1)
}
