//! Rousseeuw's silhouette: how much nearer each item is to its own cluster than to the next.

use super::Partition;
use crate::Matrix;

/// The total distance from each item to each cluster.
pub(super) struct Sums {
    partition: Partition,
    /// One row a cluster.
    totals: Vec<Vec<f64>>,
}

impl Sums {
    pub fn new(matrix: &Matrix, partition: Partition) -> Self {
        let labels = partition.labels();
        let mut totals = vec![vec![0.0; labels.len()]; partition.count()];
        let mut to_later = vec![0.0; partition.count()];
        for (item, &own) in labels.iter().enumerate() {
            let later = matrix.later(item).iter().zip(&labels[item + 1..]);
            for ((distance, label), total) in later.zip(&mut totals[own][item + 1..]) {
                *total += distance;
                to_later[*label] += distance;
            }
            for (row, total) in totals.iter_mut().zip(&mut to_later) {
                row[item] += std::mem::take(total);
            }
        }
        Self { partition, totals }
    }

    /// The sums of a partition whose clusters are unions of these, without reading the matrix.
    pub fn coarsen(&self, partition: Partition) -> Self {
        let mut totals = vec![vec![0.0; partition.labels().len()]; partition.count()];
        for (members, row) in self.partition.members().iter().zip(&self.totals) {
            let merged = &mut totals[partition.labels()[members[0]]];
            merged.iter_mut().zip(row).for_each(|(total, part)| *total += part);
        }
        Self { partition, totals }
    }

    pub fn mean_silhouette(&self) -> f64 {
        let sizes: Vec<f64> = self.partition.members().iter().map(|m| m.len() as f64).collect();
        let silhouette = |(item, &own): (usize, &usize)| {
            let inside = self.totals[own][item] / (sizes[own] - 1.0);
            let others = (0..sizes.len()).filter(|cluster| *cluster != own);
            let means = others.map(|cluster| self.totals[cluster][item] / sizes[cluster]);
            let outside = means.fold(f64::INFINITY, f64::min);
            // Alone in its cluster, or at no distance from anything, an item scores 0.
            let score = (outside - inside) / inside.max(outside);
            if score.is_nan() { 0.0 } else { score }
        };
        let labels = self.partition.labels();
        labels.iter().enumerate().map(silhouette).sum::<f64>() / labels.len() as f64
    }
}
