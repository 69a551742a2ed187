//! Single records that are very long or very wide.

use anyhow::{Result, ensure};
use serde_json::json;
use termdist_benches::{Suite, Target, json_lines, measure, termdist};

/// A record of some size, whose last entry has the given value.
type Shape = fn(usize, &str) -> String;

pub fn run(suite: &Suite) -> Result<()> {
    let list: Shape =
        |size, last| format!("{{\"items\": [{}\"{last}\"]}}", "\"a\",\"b\",".repeat(size / 2));
    let map: Shape = |size, last| {
        let entries =
            (0..size).map(|id| format!("\"u{id}\": {}, ", json!({"age": id % 80, "plan": "a"})));
        format!(
            "{{{}\"u{size}\": {}}}",
            entries.collect::<String>(),
            json!({"age": 1, "plan": last})
        )
    };
    let file = tempfile::Builder::new().suffix(".jsonl").tempfile()?;
    for (name, shape, size) in [("a list of", list, 1_000_000), ("a map of", map, 100_000)] {
        let run = |size| {
            std::fs::write(&file, format!("{}\n{}\n", shape(size, "a"), shape(size, "b")))?;
            let mut command = termdist()?;
            command.args(["terms", "pairs", "--within", "1", "--json"]).arg(file.path());
            let distance = json_lines(&mut command)?[0]["distance"].as_f64().unwrap_or_default();
            ensure!(distance * size as f64 > 0.001, "the last entry hardly counts: {distance}");
            measure(&mut command)
        };
        let (quarter, whole) = (run(size / 4)?, run(size)?);
        suite.report(format!("{name} {size}, twice: seconds"), whole.cpu_seconds);
        suite.report(format!("{name} {size}, twice: megabytes"), whole.megabytes);
        // Linear is 4 and quadratic 16; caches add a little.
        let (time, memory) =
            (whole.cpu_seconds / quarter.cpu_seconds, whole.megabytes / quarter.megabytes);
        suite.check("  time against a quarter of the size", time, Target::AtMost(6.0));
        suite.check("  memory against a quarter of the size", memory, Target::AtMost(5.0));
    }
    Ok(())
}
