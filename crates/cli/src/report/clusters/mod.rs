//! The page of `cluster` and `matrix`: a map of the distances, and the clusters in words.
//!
//! The page knows a record by its *place*: its index in the order of the map.

mod maps;
mod pairs;

use std::ops::Range;

use anyhow::Result;
use serde::Serialize;
use termdist_analysis::{
    Dendrogram, Description, Items, Layout, Partition, Space, Trait, describe, medoid,
};

use super::kit::budget::MOST_BYTES;
use super::kit::page::{Page, Template};
use super::kit::pool::Pool;
use crate::context::Context;
use crate::output::Output;
use maps::Map;
use pairs::ClosePairs;

const TEMPLATE: Template = Template {
    heading: "Clusters of",
    style: include_str!("style.css"),
    scripts: &[
        include_str!("records.js"),
        include_str!("inspect.js"),
        include_str!("view.js"),
        include_str!("paint.js"),
        include_str!("map.js"),
        include_str!("cards.js"),
        include_str!("main.js"),
    ],
};

/// The size of the records is estimated from this many.
const MEASURED: usize = 1_000;

/// A clustering of `items`.
pub struct Clusters<'a> {
    pub items: &'a dyn Items,
    /// The quickest way to their distances.
    pub space: &'a dyn Space,
    pub partition: &'a Partition,
    /// The tree that the partition was cut from.
    pub tree: Option<&'a Dendrogram>,
}

/// Numbers that stand for texts are indices of `texts`.
#[derive(Serialize)]
struct Data {
    total: usize,
    records: Vec<Record>,
    clusters: Vec<Cluster>,
    /// The height at which the tree joins each place with the next.
    heights: Vec<f32>,
    maps: Vec<Map>,
    close: ClosePairs,
    texts: Pool<String>,
    /// Each a field and a position.
    slots: Pool<(String, String)>,
}

#[derive(Serialize)]
struct Record {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<String>,
    /// The whole of a string or a term, which has no fields to read it by.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    /// A slot and a text for each value in turn.
    values: Vec<usize>,
}

#[derive(Serialize)]
struct Cluster {
    size: usize,
    places: Range<usize>,
    medoid: Option<usize>,
    labels: Vec<(String, usize)>,
    typical: Vec<TraitRow>,
    distinctive: Vec<TraitRow>,
}

/// A field, a condition, and how many members and how many other records meet it.
type TraitRow = [usize; 4];

impl Clusters<'_> {
    pub fn write(&self, output: Output, context: &Context) -> Result<()> {
        let (items, total) = (self.items, self.space.len());
        let layout = Layout::new(self.space, self.partition, self.tree)?;
        let medoids = Vec::from_iter(
            self.partition.members().iter().filter_map(|members| medoid(self.space, members)),
        );
        let held = self.held(&layout, &medoids);
        let order = Vec::from_iter(held.iter().map(|at| layout.order[*at]));
        let mut places = vec![None; total];
        order.iter().enumerate().for_each(|(place, item)| places[*item] = Some(place));

        let (mut texts, mut slots) = (Pool::new(), Pool::new());
        let records = order.iter().map(|item| self.record(*item, &mut texts, &mut slots)).collect();
        let descriptions = items.records().map(|it| describe(&it.collection, self.partition));
        let (mut descriptions, mut clusters) = (descriptions.into_iter().flatten(), Vec::new());
        for (run, medoid) in layout.runs.iter().zip(medoids) {
            let Description { typical, distinctive, .. } = descriptions.next().unwrap_or_default();
            let place = |at: usize| held.partition_point(|held| *held < at);
            clusters.push(Cluster {
                size: run.len(),
                places: place(run.start)..place(run.end),
                medoid: places[medoid],
                labels: self.label_counts(&layout.order[run.clone()]),
                typical: trait_rows(typical, &mut texts),
                distinctive: trait_rows(distinctive, &mut texts),
            });
        }
        let highest =
            |pair: &[usize]| layout.heights.get(pair[0]..pair[1])?.iter().copied().reduce(f64::max);
        let heights = held.windows(2).filter_map(highest).map(|height| height as f32).collect();
        let runs = Vec::from_iter(clusters.iter().map(|cluster| cluster.places.clone()));
        let maps = maps::choose(self.space, &order, &runs, &mut texts, context)?;

        let (mut close, mut omissions) = (ClosePairs::default(), Vec::new());
        match Option::<Vec<usize>>::from_iter(places) {
            Some(places) => close = ClosePairs::find(self, &places, &mut texts, context)?,
            None => omissions.push(format!(
                "This page holds an even sample of {} of the {total} records, and no nearest \
                 neighbours. Sizes and descriptions count all records. Write a .tsv file to list them.",
                order.len()
            )),
        }
        context.note_all(&items.notes());
        let data = Data { total, records, clusters, heights, maps, close, texts, slots };
        TEMPLATE.write(Page { inputs: vec![items.source()], omissions, data }, output, context)
    }

    /// The indices in the layout of the records that fit on the page.
    fn held(&self, layout: &Layout, medoids: &[usize]) -> Vec<usize> {
        let total = layout.order.len();
        let step = total.div_ceil(MEASURED).max(1);
        let measured = layout.order.iter().step_by(step);
        let sizes = measured.map(|item| self.items.show(*item).len() + size_of::<Record>());
        let bytes = step * sizes.sum::<usize>();
        let stride = bytes.div_ceil(MOST_BYTES).max(1);
        let mut is_held = vec![false; total];
        layout.order.iter().step_by(stride).for_each(|item| is_held[*item] = true);
        let groups = layout.runs.iter().zip(medoids).filter(|(run, _)| run.len() >= stride);
        groups.for_each(|(_, medoid)| is_held[*medoid] = true);
        (0..total).filter(|at| is_held[layout.order[*at]]).collect()
    }

    fn record(
        &self,
        item: usize,
        texts: &mut Pool<String>,
        slots: &mut Pool<(String, String)>,
    ) -> Record {
        let records = self.items.records().map(|it| &it.collection);
        let values = records.into_iter().flat_map(|records| records.values(item));
        Record {
            name: self.items.names().get(item).to_string(),
            label: self.items.labels().get(item).cloned().flatten(),
            text: records
                .is_none_or(|records| records.fields().is_empty())
                .then(|| self.items.show(item)),
            values: values
                .flat_map(|it| [slots.index((it.field, it.position)), texts.index(it.text)])
                .collect(),
        }
    }

    fn label_counts(&self, members: &[usize]) -> Vec<(String, usize)> {
        let labels = members.iter().filter_map(|item| self.items.labels().get(*item)?.as_ref());
        let mut labels = Vec::from_iter(labels);
        labels.sort_unstable();
        labels.chunk_by(|a, b| a == b).map(|same| (same[0].clone(), same.len())).collect()
    }
}

fn trait_rows(traits: Vec<Trait>, texts: &mut Pool<String>) -> Vec<TraitRow> {
    let row = |it: Trait| {
        [texts.index(it.field), texts.index(it.condition.to_string()), it.inside, it.outside]
    };
    traits.into_iter().map(row).collect()
}
