//! The page with a collection's dendrogram, heat map and clusters.

use anyhow::Result;
use serde_json::{Value, json};
use termdist_analysis::{Dendrogram, Matrix, Quantiles, Space};

use super::page::Page;
use crate::collection::Items;
use crate::output::{Output, shorten};

/// Beyond this many records a side, a cell of the heat map is the mean of several.
const MOST_CELLS: usize = 1_500;

/// A cell is one character from `?` on, which stands for a quantile of the distances.
const FIRST_LEVEL: u8 = b'?';
const LEVELS: usize = 64;

const RECORD_LENGTH: usize = 400;
const TEMPLATE_LENGTH: usize = 2_000;

pub struct Cluster {
    pub members: Vec<usize>,
    pub medoid: usize,
}

pub struct Clusters<'a> {
    pub items: &'a dyn Items,
    pub matrix: &'a Matrix,
    pub tree: &'a Dendrogram,
    pub clusters: Vec<Cluster>,
    pub summary: &'a str,
}

impl Clusters<'_> {
    pub fn write(&self, output: Output) -> Result<()> {
        let (items, all, order) = (self.items, 0..self.matrix.len(), self.tree.leaves());
        let step = order.len().div_ceil(MOST_CELLS).max(1);
        let (cells, levels) = quantize(&cell_means(self.matrix, &order, step));
        let merges = self.tree.merges().iter();
        let data = json!({
            "names": Value::from_iter(all.clone().map(|item| items.name(item).to_string())),
            "texts": Value::from_iter(all.map(|item| shorten(&items.show(item), RECORD_LENGTH))),
            "labels": items.labels(),
            "order": order,
            "merges": Value::from_iter(merges.map(|m| json!([m.left, m.right, m.height]))),
            "clusters": Value::from_iter(self.clusters.iter().map(|c| self.describe(c))),
            "heat": { "step": step, "cells": cells, "levels": levels[..], "first": FIRST_LEVEL },
        });
        let (body, script) = (include_str!("clusters.html"), include_str!("clusters.js"));
        Page { title: items.source(), summary: self.summary, body, data, script }.write(output)
    }

    fn describe(&self, Cluster { members, medoid }: &Cluster) -> Value {
        let template = (members.len() > 1).then(|| self.items.template(members)).flatten();
        let template = template.map(|template| shorten(&template, TEMPLATE_LENGTH));
        json!({ "members": members, "medoid": medoid, "template": template })
    }
}

/// The mean distance between each two runs of `step` records in `order`: a lower triangle.
fn cell_means(matrix: &Matrix, order: &[usize], step: usize) -> Vec<f64> {
    let mut run_of = vec![0; order.len()];
    order.iter().enumerate().for_each(|(place, item)| run_of[*item] = place / step);
    let runs = order.len().div_ceil(step);
    let mut cells = vec![(0.0, 0.0_f64); runs * (runs + 1) / 2];
    for (item, &run) in run_of.iter().enumerate() {
        for (distance, &other) in matrix.later(item).iter().zip(&run_of[item + 1..]) {
            let (row, column) = (run.max(other), run.min(other));
            let (total, count) = &mut cells[row * (row + 1) / 2 + column];
            (*total, *count) = (*total + distance, *count + 1.0);
        }
    }
    cells.into_iter().map(|(total, count)| total / count.max(1.0)).collect()
}

/// Each value as the character of the nearest level, and the levels. Levels are quantiles, so the
/// colours show structure however narrow the range of the distances is.
fn quantize(values: &[f64]) -> (String, [f64; LEVELS]) {
    let mut spread = Quantiles::default();
    values.iter().for_each(|value| spread.push(*value));
    let shares = std::array::from_fn(|level| level as f64 / (LEVELS - 1) as f64);
    let mut levels = spread.at(shares).unwrap_or([0.0; LEVELS]);
    levels[0] = 0.0;
    let bounds: Vec<f64> = levels.windows(2).map(|pair| pair[0].midpoint(pair[1])).collect();
    let level = |value: &f64| bounds.partition_point(|bound| bound < value) as u8;
    (values.iter().map(|value| char::from(FIRST_LEVEL + level(value))).collect(), levels)
}
