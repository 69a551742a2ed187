//! The page of `fibers label` and `fibers cluster`: the bundles from three sides.

use anyhow::Result;
use serde::Serialize;
use termdist_io::numeral::to_decimals;
use termdist_signals::fibers::{Fiber, Summary, Transform};

use super::kit::page::{Page, Template};
use crate::context::Context;
use crate::output::Output;

const TEMPLATE: Template = Template {
    heading: "Fibre bundles in",
    style: include_str!("style.css"),
    scripts: &[include_str!("views.js"), include_str!("main.js")],
};

/// The fibres that a page draws. Small bundles are drawn whole, and large ones share the rest.
const MOST_DRAWN: usize = 6_000;

pub struct Bundle<'a> {
    pub name: String,
    /// False for the fibres that are in no bundle.
    pub is_labelled: bool,
    pub fibers: &'a [&'a Fiber],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Drawn {
    name: String,
    is_labelled: bool,
    count: usize,
    length: Option<f64>,
    string: Option<String>,
    /// The points of some of the fibres.
    fibers: Vec<Vec<[f64; 3]>>,
}

/// `upright` turns the subject so that its axes point to its own right, front and top.
pub fn write(
    bundles: Vec<Bundle>,
    upright: &Transform,
    inputs: Vec<&str>,
    output: Output,
    context: &Context,
) -> Result<()> {
    let drawn =
        |most: usize| bundles.iter().map(|bundle| bundle.fibers.len().min(most)).sum::<usize>();
    let most = (1..=MOST_DRAWN).take_while(|most| drawn(*most) <= MOST_DRAWN).last().unwrap_or(1);
    let omission = (drawn(most) < drawn(usize::MAX)).then(|| {
        format!("Of a bundle with more than {most} fibres, an even sample of {most} is drawn.")
    });
    let outline = |fiber: &Fiber| {
        fiber.outline().map(|point| upright.apply(point).map(|part| to_decimals(part, 1))).to_vec()
    };
    let draw = |Bundle { name, is_labelled, fibers }| {
        let (count, summary) = (fibers.len(), Summary::new(fibers, upright));
        let sample = (0..count.min(most)).map(|at| fibers[at * count / count.min(most)]);
        let (length, string) =
            summary.map(|summary| (to_decimals(summary.length, 1), summary.string)).unzip();
        Drawn { name, is_labelled, count, length, string, fibers: sample.map(outline).collect() }
    };
    let data = Vec::from_iter(bundles.into_iter().map(draw));
    TEMPLATE.write(
        Page { inputs, omissions: omission.into_iter().collect(), data },
        output,
        context,
    )
}
