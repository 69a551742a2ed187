//! Descriptions and layouts of clusters, against counting them one by one.

#![cfg(feature = "terms")]

use termdist_analysis::{
    ClusterOptions, Condition, Layout, Method, Trait, cluster, describe, unwatched,
};
use termdist_core::{Collection, Options, Records, Value};

/// Plants of three kinds that overlap, with a number, a list, and a field that some lack.
fn plants(seed: u64) -> Collection {
    let (mut rng, mut records) = (fastrand::Rng::with_seed(seed), Records::new());
    for _ in 0..60 {
        let kind = rng.usize(..3);
        let colour = |rng: &mut fastrand::Rng| {
            Value::Text(["red", "blue", "white", "pink"][kind + rng.usize(..2)].into())
        };
        let mut fields = vec![
            ("height".into(), Value::Number((10 * kind + rng.usize(..14)).to_string().into())),
            ("colours".into(), Value::Array(vec![colour(&mut rng), colour(&mut rng)])),
        ];
        fields.extend((kind > 0).then(|| ("thorns".into(), Value::Bool(rng.bool()))));
        records.push(&Value::Object(fields)).unwrap();
    }
    records.prepare(&Options::default()).unwrap()
}

fn meets(plants: &Collection, plant: usize, field: &str, condition: &Condition) -> bool {
    let values = plants.values(plant);
    let mut values = values.iter().filter(|value| value.field == field);
    match condition {
        Condition::Is(text) => values.any(|value| value.text == text),
        Condition::Between(low, high) => {
            let range = low.parse::<f64>().unwrap()..=high.parse().unwrap();
            values.any(|value| range.contains(&value.number.unwrap()))
        }
        Condition::Present => values.next().is_some(),
        Condition::Absent => values.next().is_none(),
        other => panic!("plants have no free text, but one {other}"),
    }
}

#[test]
fn traits_count_their_records_and_no_range_tells_a_cluster_better() {
    for seed in 0..10 {
        let plants = plants(seed);
        let options = ClusterOptions { clusters: Some(3), ..ClusterOptions::default() };
        let partition = cluster(&plants, &options, &unwatched).unwrap().partition;
        for (members, found) in partition.members().iter().zip(describe(&plants, &partition)) {
            let counts = |field: &str, condition: &Condition| {
                let meeting = (0..60).filter(|plant| meets(&plants, *plant, field, condition));
                let (inside, outside): (Vec<_>, Vec<_>) =
                    meeting.partition(|it| members.contains(it));
                (inside.len(), outside.len())
            };
            for Trait { field, condition, inside, outside, .. } in
                found.typical.iter().chain(&found.distinctive)
            {
                assert_eq!(counts(field, condition), (*inside, *outside), "{field} {condition}");
            }
            let size = members.len() as f64;
            let contrast =
                |(inside, outside)| inside as f64 / size - outside as f64 / (60.0 - size);
            let ranges = (0..34).flat_map(|low| {
                (low..34).map(move |high| Condition::Between(low.to_string(), high.to_string()))
            });
            let best = ranges.map(|range| contrast(counts("height", &range))).fold(0.0, f64::max);
            let given = found.distinctive.iter().find(|it| it.field == "height");
            assert!(
                given.map_or(best < 0.25, |it| (contrast((it.inside, it.outside)) - best).abs()
                    < 1e-9)
            );
        }
    }
}

#[test]
fn a_layout_has_each_cluster_as_one_run_under_any_method() {
    for (_, method) in Method::NAMED {
        let plants = plants(1);
        let found =
            cluster(&plants, &ClusterOptions { method, clusters: Some(5) }, &unwatched).unwrap();
        let layout = Layout::new(&plants, &found.partition, found.dendrogram.as_ref()).unwrap();
        for (run, members) in layout.runs.iter().zip(found.partition.members()) {
            let mut items = layout.order[run.clone()].to_vec();
            items.sort_unstable();
            assert_eq!(items, members);
        }
        let Some(tree) = found.dendrogram else { continue };
        let between = layout.runs.iter().filter_map(|run| layout.heights.get(run.end - 1).copied());
        let mut between = Vec::from_iter(between);
        between.sort_by(f64::total_cmp);
        assert_eq!(between, Vec::from_iter(tree.merges()[55..].iter().map(|merge| merge.height)));
    }
}
