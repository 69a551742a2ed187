//! A mate's schema in words.

use std::iter;

use super::Mate;
use super::alphabet::Values;
use crate::streams::Stream;

impl Mate {
    /// A phrase for each block of the schema of `streams[stream]`, whose mate this is. The first
    /// names both, as in "light 0-80 goes with temperature 19-20.5", and the rest go on from it, as
    /// in "90-200 with 21-22".
    ///
    /// # Panics
    /// If `streams` lacks the stream or its mate.
    pub fn describe(&self, stream: usize, streams: &[Stream]) -> Vec<String> {
        let own = phrases(&streams[stream], self.schema.iter().map(|block| &block.0));
        let its = phrases(&streams[self.stream], self.schema.iter().map(|block| &block.1));
        let links = iter::once("goes with").chain(iter::repeat("with"));
        let blocks = own.iter().zip(its).zip(links);
        blocks.map(|((own, its), link)| format!("{own} {link} {its}")).collect()
    }
}

fn phrases<'a>(stream: &Stream, blocks: impl Iterator<Item = &'a Values> + Clone) -> Vec<String> {
    fn ranges(values: &Values) -> &[(f64, f64)] {
        match values {
            Values::Levels(ranges) | Values::Changes(ranges, _) => ranges,
            Values::Categories(_) => &[],
        }
    }
    let ends = blocks.clone().flat_map(ranges).flat_map(|&(low, high)| [low, high]);
    let number = number_writer(ends.collect());
    let range = |&(low, high): &(f64, f64)| match (number(low), number(high)) {
        (low, high) if low == high => low,
        (low, high) if low.contains('-') || high.contains('-') => format!("{low} to {high}"),
        (low, high) => format!("{low}-{high}"),
    };
    let phrase = |(block, values): (usize, &Values)| {
        let mut parts: Vec<String> = ranges(values).iter().map(range).collect();
        if let Values::Categories(categories) = values {
            parts.extend(categories.iter().map(|&category| stream.spell(category as f64)));
        }
        let (name, parts) = (&stream.name, parts.join(" or "));
        match values {
            _ if block > 0 => parts,
            Values::Changes(_, 1) => format!("{name} changing by {parts}"),
            Values::Changes(_, span) => format!("{name} changing over {span} steps by {parts}"),
            _ => format!("{name} {parts}"),
        }
    };
    blocks.enumerate().map(phrase).collect()
}

/// Writes a number with enough digits to tell these apart.
fn number_writer(mut numbers: Vec<f64>) -> impl Fn(f64) -> String {
    numbers.sort_by(f64::total_cmp);
    numbers.dedup();
    let spread = match numbers[..] {
        // The outermost may be a logger's code for a failure, such as -9999.
        [_, low, .., high, _] | [low, .., high] => high - low,
        _ => 1.0,
    };
    let decimals = (2.0 - spread.log10().floor()).clamp(0.0, 330.0) as usize;
    move |number| {
        let number = format!("{number:.decimals$}").parse().unwrap_or(number) + 0.0;
        let is_short = number == 0.0 || (1e-6..1e15).contains(&number.abs());
        if is_short { number.to_string() } else { format!("{number:.3e}") }
    }
}
