//! Whether a record's nearest record is the same thing, in files of the linkage sets.

use std::collections::HashSet;

use anyhow::Result;
use termdist_analysis::{Space, nearest, unwatched};
use termdist_benches::Suite;
use termdist_benches::records::load;
use termdist_core::load::LoadOptions;

const SETS: [&str; 7] =
    ["fodors-zagats", "dblp-acm", "abt-buy", "amazon-google", "fake1000", "febrl3", "cora"];

pub fn run(suite: &Suite) -> Result<()> {
    for set in SETS {
        let [a, b, gold] = ["a", "b", "gold"].map(|name| format!("linkage/{set}/{name}.csv"));
        let options = LoadOptions::default().with_id("id");
        let has_two = suite.path(&b).exists();
        let loaded = if has_two {
            load(suite, &b, Some(&a), &options)?
        } else {
            load(suite, &a, None, &options)?
        };
        let gold = suite.read(&gold)?;
        let mut pairs: HashSet<(&str, &str)> =
            gold.lines().skip(1).filter_map(|line| line.split_once(',')).collect();
        pairs.extend(pairs.clone().into_iter().filter(|_| !has_two).map(|(a, b)| (b, a)));
        let matched: HashSet<&str> = pairs.iter().map(|pair| pair.0).collect();

        let (collection, mut right) = (loaded.records.prepare(&Default::default())?, 0);
        for found in nearest(&collection, collection.subjects(), 1, &unwatched) {
            let (query, neighbors) = found?;
            let [query, neighbor] =
                [query, neighbors[0].item].map(|item| loaded.names.get(item).to_string());
            right += usize::from(pairs.contains(&(&query, &neighbor)));
        }
        let share = 100.0 * right as f64 / matched.len() as f64;
        suite.report(format!("{set}: records with a match whose nearest record is one, %"), share);
    }
    Ok(())
}
