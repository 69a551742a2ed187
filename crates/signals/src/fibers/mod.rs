//! White-matter fibres as strings of directions.
//!
//! Read a [`Subject`], or make [`Fiber`]s from points, then [`label`] them from an [`Atlas`] or
//! [`cluster`] them without one.

mod atlas;
mod cluster;
mod direction;
mod extent;
mod fiber;
mod geometry;
mod icp;
mod index;
mod label;
mod orientation;
mod streamline;
mod subject;
mod summary;
mod tractogram;
mod vote;
mod whole_brain;

use rayon::prelude::*;

pub use atlas::Atlas;
pub use cluster::{ClusterOptions, Clustering, cluster, cluster_watched};
pub use fiber::Fiber;
pub use geometry::{Point, Transform};
pub use label::{LabelOptions, Labelling, label, label_watched};
pub use orientation::{Doubt, Orientation};
pub use subject::Subject;
pub use summary::Summary;
pub use tractogram::{Format, Tractogram};

/// Where one fibre belongs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Membership {
    /// Its bundle, from 0, or `None` if no bundle is near enough.
    pub bundle: Option<usize>,
    /// How far it lies from the nearest bundle: the MDF distance in millimetres,
    /// plus up to 10 for the edit distance of their directions.
    pub distance: f32,
}

/// The atlas bundle that a fibre is nearest.
#[derive(Clone, Copy)]
struct Nearest {
    bundle: usize,
    distance: f32,
    /// The fibre's length over that of the bundle's nearest fibre.
    relative_length: f32,
}

/// Why fibres could not be read or compared.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The bytes are of no known format.
    #[error(
        "this is neither a TrackVis (.trk), an MRtrix (.tck) nor a TRX (.trx) file; convert it to one"
    )]
    Format,
    /// A TRX file cannot be unzipped.
    #[error("the archive is damaged: {0}; copy or export it again")]
    Archive(String),
    /// The header cannot be right.
    #[error("the header is damaged: {0}; export the file again")]
    Header(&'static str),
    /// The file ends too early.
    #[error("the file is cut short at fibre {fiber}; copy or export it again")]
    Truncated {
        /// The first fibre that is not whole, from 1.
        fiber: usize,
    },
    /// The header's count is not the number of fibres.
    #[error(
        "the header counts {stated} fibres but the file holds {found}; copy or export it again"
    )]
    Count {
        /// The header's count.
        stated: usize,
        /// The fibres in the file.
        found: usize,
    },
    /// A fibre cannot lie in a brain.
    #[error(
        "fibre {fiber} has no points, a coordinate that is not a number, or a length above 3 \
         metres; coordinates must be in millimetres"
    )]
    Coordinates {
        /// The fibre, from 1.
        fiber: usize,
    },
    /// There is nothing to compare with.
    #[error("the atlas holds no fibres")]
    EmptyAtlas,
    /// That many clusters cannot be made.
    #[error("cannot make {count} clusters of these fibres; ask for 1 to {most}")]
    Clusters {
        /// The number asked for.
        count: usize,
        /// The most that can be made.
        most: usize,
    },
    /// The clustering itself failed.
    #[error(transparent)]
    Analysis(termdist_analysis::Error),
    /// An option is out of range.
    #[error("{0}")]
    Option(&'static str),
    /// The progress callback asked to stop.
    #[error(transparent)]
    Cancelled(#[from] crate::Cancelled),
}

impl From<termdist_analysis::Error> for Error {
    fn from(error: termdist_analysis::Error) -> Self {
        match error {
            termdist_analysis::Error::Cancelled(cancelled) => cancelled.into(),
            other => Self::Analysis(other),
        }
    }
}

/// Does `work` on every fibre in parallel, and reports progress as it goes.
fn in_batches<T: Send>(
    fibers: &[Fiber],
    work: impl Fn(&Fiber) -> T + Sync,
    progress: crate::Progress,
) -> Result<Vec<T>, Error> {
    let mut results = Vec::with_capacity(fibers.len());
    for batch in fibers.chunks(8192) {
        crate::Cancelled::check(progress, results.len() as u64, fibers.len() as u64)?;
        results.par_extend(batch.par_iter().map(&work));
    }
    Ok(results)
}

fn check_within(within: f32) -> Result<(), Error> {
    let valid = within.is_finite() && within >= 0.0;
    valid.then_some(()).ok_or(Error::Option("the distance `within` must be zero or more"))
}
