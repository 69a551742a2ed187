//! What to ask of a clustering.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Result, require};

/// Up to this many items are clustered in a matrix. It is also the size of a sample.
pub const TABULATED: usize = 4_000;
/// A tree of this many items takes 2 GiB.
const LARGEST_TREE: usize = 1 << 15;

/// How clusters are formed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// Merge the two clusters whose union adds least spread, by Ward's rule.
    #[default]
    Ward,
    /// Merge the two clusters with the least mean distance.
    Average,
    /// Merge the two clusters whose furthest members are nearest.
    Complete,
    /// Merge the two clusters whose nearest members are nearest.
    Single,
    /// k-medoids: choose the items that leave the least total distance to the nearest of them.
    Medoids,
}

impl Method {
    /// Every method, and its name in text.
    pub const NAMED: [(&str, Self); 5] = [
        ("ward", Self::Ward),
        ("average", Self::Average),
        ("complete", Self::Complete),
        ("single", Self::Single),
        ("medoids", Self::Medoids),
    ];
}

impl fmt::Display for Method {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(Self::NAMED[*self as usize].0)
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let named = Self::NAMED.iter().find(|named| named.0 == name).map(|named| named.1);
        named.ok_or_else(|| Error::Argument(format!("there is no clustering method `{name}`")))
    }
}

/// What to ask of [`cluster`](super::cluster).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ClusterOptions {
    /// How clusters are formed.
    pub method: Method,
    /// How many. `None` takes the count with the best mean silhouette, from 2 up to the square
    /// root of the number of items (at least 12, at most 50).
    pub clusters: Option<usize>,
}

impl ClusterOptions {
    /// Sets [`method`](Self::method).
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Sets [`clusters`](Self::clusters).
    #[must_use]
    pub fn with_clusters(self, clusters: usize) -> Self {
        Self { clusters: Some(clusters), ..self }
    }

    /// Whether `len` items can be clustered so, which is worth asking before computing a matrix.
    pub fn check(&self, len: usize) -> Result<()> {
        let most = if self.is_sampled(len) { TABULATED } else { len };
        let possible = self.clusters.is_none_or(|count| (1..=most).contains(&count));
        require(possible, || format!("the number of clusters has to be from 1 to {most}"))
    }

    pub(super) fn is_sampled(&self, len: usize) -> bool {
        len > if self.method == Method::Medoids { TABULATED } else { LARGEST_TREE }
    }
}
