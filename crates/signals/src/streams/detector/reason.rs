//! Why a stream is blamed.

use crate::streams::Stream;

/// What is wrong with an incident's culprit. Streams are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// It is above its usual level or, if it drifts, its recent one.
    High,
    /// It is below that level.
    Low,
    /// Its value is one that training saw, but not beside those of the other streams.
    Disagrees {
        /// The stream that predicts it best.
        with: usize,
    },
    /// Its learned relation with a mate has broken.
    Unrelated {
        /// The mate.
        mate: usize,
    },
    /// It has held one value for much longer than it ever did.
    Stuck {
        /// That value.
        value: f64,
    },
    /// It has stopped reporting.
    Dead,
    /// It was constant or has categories, and now has a value that training never showed.
    NewValue {
        /// That value.
        value: f64,
    },
    /// It changes much more from step to step.
    Noisy,
    /// It changes much less from step to step.
    Quiet,
}

impl Reason {
    /// One word for scripts: `high`, `low`, `disagrees`, `unrelated`, `stuck`, `dead`, `new`,
    /// `noisy` or `quiet`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::High => "high",
            Self::Low => "low",
            Self::Disagrees { .. } => "disagrees",
            Self::Unrelated { .. } => "unrelated",
            Self::Stuck { .. } => "stuck",
            Self::Dead => "dead",
            Self::NewValue { .. } => "new",
            Self::Noisy => "noisy",
            Self::Quiet => "quiet",
        }
    }

    pub(super) fn describe(&self, culprit: usize, streams: &[Stream]) -> String {
        let culprit = &streams[culprit];
        let what = match *self {
            Self::High => "is higher than usual".to_owned(),
            Self::Low => "is lower than usual".to_owned(),
            Self::Disagrees { with } => format!("does not agree with {}", streams[with].name),
            Self::Unrelated { mate } => format!("no longer follows {}", streams[mate].name),
            Self::Stuck { value } => format!("is stuck at {}", culprit.spell(value)),
            Self::Dead => "has stopped reporting".to_owned(),
            Self::NewValue { value } => {
                format!("reads {}, which it never did in training", culprit.spell(value))
            }
            Self::Noisy => "is much noisier than usual".to_owned(),
            Self::Quiet => "moves much less than usual".to_owned(),
        };
        format!("{} {what}", culprit.name)
    }

    pub(super) fn is_of_level(&self) -> bool {
        matches!(self, Self::High | Self::Low | Self::Disagrees { .. })
    }

    /// Whether it is one that other faults bring about too.
    pub(super) fn is_symptom(&self) -> bool {
        matches!(self, Self::Noisy | Self::Quiet | Self::Unrelated { .. })
    }

    /// Of several reasons for one incident, the most specific is given: a stuck sensor also breaks
    /// its relations, and a noisy one also leaves its level.
    pub(super) fn specificity(&self) -> u8 {
        match self {
            Self::Dead | Self::Stuck { .. } | Self::NewValue { .. } => 3,
            Self::Noisy | Self::Quiet => 1,
            Self::High | Self::Low | Self::Disagrees { .. } => 2,
            Self::Unrelated { .. } => 0,
        }
    }
}
