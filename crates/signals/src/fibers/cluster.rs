//! Finds bundles without an atlas.

use rayon::prelude::*;
use termdist_analysis as analysis;

use super::fiber::SHAPE_WEIGHT;
use super::index::{Index, Leaders};
use super::streamline::{Probe, Streamline};
use super::summary::medoid;
use super::{Error, Fiber, Membership, Transform, check_within, direction, in_batches};
use crate::Progress;

/// Only this many fibres are compared in pairs. Each of the rest follows the nearest of them.
const MOST_LEADERS: usize = 3000;

/// Fibres that run this many millimetres apart count as unlike, without comparing their strings.
const FAR: f32 = 40.0;

/// How to [`cluster`].
#[derive(Clone, Debug, PartialEq)]
pub struct ClusterOptions {
    /// Two clusters merge while the mean [distance](Membership::distance) between their fibres is
    /// at most this.
    pub within: f32,
    /// Merge until this many are left instead.
    pub clusters: Option<usize>,
}

impl Default for ClusterOptions {
    fn default() -> Self {
        Self { within: 24.0, clusters: None }
    }
}

impl ClusterOptions {
    /// Sets [`within`](Self::within).
    pub fn with_within(self, within: f32) -> Self {
        Self { within, ..self }
    }

    /// Sets [`clusters`](Self::clusters).
    pub fn with_clusters(self, clusters: usize) -> Self {
        Self { clusters: Some(clusters), ..self }
    }
}

/// What [`cluster`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clustering {
    /// For each fibre, its cluster and its distance to that cluster's most central fibre. Larger
    /// clusters come first.
    pub fibers: Vec<Membership>,
    /// The number of clusters.
    pub clusters: usize,
    /// Fibres that run closer than this many millimetres may not have been told apart.
    pub resolution: f32,
}

impl Clustering {
    /// What a user who gave these `options` should know.
    pub fn notes(&self, options: &ClusterOptions) -> Vec<String> {
        let note = format!(
            "with so many different fibres, those within {:.0} mm of each other may share a cluster",
            self.resolution
        );
        Vec::from_iter((self.resolution > options.within / 2.0).then_some(note))
    }
}

/// Groups fibres by average linkage, in time and memory that grow in step with their number.
///
/// ```
/// use termdist_signals::fibers::{ClusterOptions, Fiber, cluster};
///
/// let post = |x| Fiber::new(&[[x, 0.0, 0.0], [x, 0.0, 80.0]]).unwrap();
/// let found = cluster(&[50.0, 0.0, 3.0].map(post), &ClusterOptions::default())?;
/// let clusters: Vec<_> = found.fibers.iter().map(|fiber| fiber.bundle).collect();
/// assert_eq!(clusters, [Some(1), Some(0), Some(0)]);
/// # Ok::<(), termdist_signals::fibers::Error>(())
/// ```
pub fn cluster(fibers: &[Fiber], options: &ClusterOptions) -> Result<Clustering, Error> {
    cluster_watched(fibers, options, &crate::unwatched)
}

/// [`cluster`], with progress and a way to cancel.
pub fn cluster_watched(
    fibers: &[Fiber],
    options: &ClusterOptions,
    progress: Progress,
) -> Result<Clustering, Error> {
    check_within(options.within)?;
    let streamlines: Vec<&Streamline> = fibers.iter().map(|fiber| &fiber.streamline).collect();
    let radius = if options.clusters.is_some() && fibers.len() <= MOST_LEADERS {
        0.0
    } else {
        options.within / 8.0
    };
    let Leaders { chosen, radius: resolution } = Leaders::new(&streamlines, radius, MOST_LEADERS);
    if let Some(count) = options.clusters.filter(|count| !(1..=chosen.len()).contains(count)) {
        return Err(Error::Clusters { count, most: chosen.len() });
    }
    let schema = direction::schema(&Transform::IDENTITY);
    let distance = |probe: &Probe, fiber: &Fiber, other: &Fiber| match probe.mdf(&other.streamline)
    {
        mdf if mdf.millimetres >= FAR => mdf.millimetres + SHAPE_WEIGHT,
        mdf => fiber.distance(other, mdf, &schema),
    };

    let probes: Vec<Probe> = chosen.iter().map(|&at| Probe::new(streamlines[at].clone())).collect();
    let between =
        |a: usize, b: usize| distance(&probes[a], &fibers[chosen[a]], &fibers[chosen[b]]).into();
    let matrix = analysis::matrix(&analysis::from_fn(chosen.len(), between), progress)?;
    let tree = analysis::Dendrogram::new(&matrix, analysis::Method::Average)?;
    let too_far = tree.merges().iter().filter(|merge| merge.height > options.within.into()).count();
    let clusters = options.clusters.unwrap_or(too_far + 1).min(chosen.len());
    let partition = tree.cut(clusters);

    let index = Index::new(chosen.iter().map(|&at| streamlines[at]));
    let follow = |fiber: &Fiber| {
        let nearest = index.nearest(&Probe::new(fiber.streamline.clone()), f32::INFINITY);
        nearest.map_or(0, |(leader, _)| partition.labels()[leader])
    };
    let mut members = vec![Vec::new(); clusters];
    for (fiber, cluster) in in_batches(fibers, follow, progress)?.into_iter().enumerate() {
        members[cluster].push(fiber);
    }
    members.retain(|members| !members.is_empty());
    members.sort_by_key(|members| (std::cmp::Reverse(members.len()), members[0]));

    let mut found = vec![Membership { bundle: None, distance: 0.0 }; fibers.len()];
    for (cluster, places) in members.iter().enumerate() {
        let members: Vec<&Fiber> = places.iter().map(|&at| &fibers[at]).collect();
        let centre = members[medoid(&members)];
        let probe = Probe::new(centre.streamline.clone());
        let from_centre = |member: &&Fiber| distance(&probe, centre, member);
        let distances: Vec<f32> = members.par_iter().with_min_len(256).map(from_centre).collect();
        for (&at, distance) in places.iter().zip(distances) {
            found[at] = Membership { bundle: Some(cluster), distance };
        }
    }
    Ok(Clustering { fibers: found, clusters: members.len(), resolution })
}
