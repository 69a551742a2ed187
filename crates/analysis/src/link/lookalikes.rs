//! Tells duplicates from things that only look alike: a household, the variants of a product.
//!
//! Duplicates usually agree on any one field, and lookalikes have a field on which they never do.
//! So take the pairs that agree about equally well on the rest. If 10 of them agree on the first
//! name and 1,000 conflict, the duplicates that those 10 stand for explain only a few of the
//! conflicts, and a pair with that conflict is most likely two people.

use super::compare::{Level, Outcome};
use super::fields::{Field, Role};

/// Pairs are binned by the log odds of their other fields, from this value up, one bin to a nat.
const LOWEST: f32 = -20.0;
const BINS: usize = 200;
/// Once this many identifying fields agree, only a name can part two records.
const CONVINCING: f32 = 3.0;

/// How the fields of a pair stand, taken together.
#[derive(Clone, Copy, Debug)]
pub(super) struct Support {
    /// How many identifying fields agree in full.
    agreeing: f32,
    /// How many fields conflict, categories aside.
    conflicting: f32,
}

impl Support {
    pub fn of<'a>(outcomes: impl Iterator<Item = (&'a Field, &'a Outcome)>) -> Self {
        let mut support = Support { agreeing: 0.0, conflicting: 0.0 };
        for (field, outcome) in outcomes.filter(|(field, _)| field.role != Role::Category) {
            match agrees(field.role, outcome) {
                Some(false) => support.conflicting += 0.5,
                Some(true)
                    if field.identifies && outcome.level.min(outcome.opposite) >= Level::Near =>
                {
                    support.agreeing += 0.5;
                }
                _ => {}
            }
        }
        support
    }

    fn ratio(self) -> f32 {
        self.agreeing / self.conflicting.max(1.0)
    }
}

/// Whether a value fits the other record's, unless that has none.
fn agrees(role: Role, outcome: &Outcome) -> Option<bool> {
    (outcome.level != Level::Blank).then(|| match role {
        Role::Count | Role::Measure => outcome.level == Level::Equal,
        // Sources word their categories differently.
        Role::Category => outcome.level > Level::Different,
        // One value may say more than the other, but not something else.
        Role::Name | Role::Code => outcome.level.max(outcome.opposite) >= Level::Near,
    })
}

/// How a value that could part two records stands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stance {
    pub agrees: Option<bool>,
    /// The most conflicts that duplicates have in such a field, for each agreement.
    allowance: f32,
}

impl Stance {
    pub fn of(
        field: &Field,
        outcome: &Outcome,
        support: Support,
        is_one_file: bool,
    ) -> Option<Self> {
        let allowance = match field.role {
            Role::Name => 0.35 + 0.3 * support.ratio(),
            _ if support.agreeing >= CONVINCING => return None,
            Role::Count | Role::Measure => 0.25,
            Role::Category if is_one_file => 8.0,
            Role::Category | Role::Code => return None,
        };
        Some(Stance { agrees: agrees(field.role, outcome), allowance })
    }
}

/// For each slot and bin, the pairs that conflict and that agree, up to that bin.
pub(super) struct Lookalikes(Vec<Vec<[f32; 2]>>);

impl Lookalikes {
    pub fn new(slots: usize) -> Self {
        Self(vec![Vec::new(); slots])
    }

    pub fn count(&mut self, slot: usize, rest: f32, stance: Stance, weight: f32) {
        if let Some(agrees) = stance.agrees {
            self.0[slot].resize(BINS + 1, [0.0; 2]);
            self.0[slot][bin(rest) + 1][usize::from(agrees)] += weight;
        }
    }

    /// Ends the counting.
    pub fn accumulate(mut self) -> Self {
        for bins in &mut self.0 {
            for bin in 1..bins.len() {
                bins[bin] = [0, 1].map(|kind| bins[bin][kind] + bins[bin - 1][kind]);
            }
        }
        self
    }

    /// The greatest share of duplicates among the pairs like this one.
    pub fn share_of_matches(
        &self,
        slot: usize,
        rest: f32,
        stance: Stance,
        support: Support,
    ) -> f32 {
        if stance.agrees == Some(true) {
            return 1.0;
        }
        let (bins, reach) = (&self.0[slot], (rest.abs() / 4.0).max(3.0));
        let near = |kind: usize| match bins.get(bin(rest + reach) + 1) {
            Some(upper) => upper[kind] - bins[bin(rest - reach)][kind],
            None => 0.0,
        };
        let (conflicts, agreements) = (near(0), near(1));
        // With no agreement to go by, a lone conflict is forgiven if it is well outnumbered.
        let unseen = 0.1 + 0.2 * support.ratio();
        let explained = stance.allowance * agreements + unseen;
        match stance.agrees {
            Some(_) => {
                // This pair is one at least, and each further conflict makes it a rarer duplicate.
                let alone = libm::expf((support.conflicting - 1.0).max(0.0) * 1.1);
                (explained / conflicts.max(alone)).min(1.0)
            }
            None => (agreements + explained.min(conflicts) + 1.0) / (agreements + conflicts + 1.0),
        }
    }
}

fn bin(log_odds: f32) -> usize {
    ((log_odds - LOWEST) as usize).min(BINS - 1)
}
