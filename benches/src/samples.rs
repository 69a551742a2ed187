//! Generated inputs of any size, of a kind that no method was tuned to.

use std::io::{self, BufWriter, Write};

use fastrand::Rng;
use serde_json::{Value, json};

/// A shop's order: an id, categories, numbers, an optional part and a list of objects.
pub fn order(number: usize, rng: &mut Rng) -> Value {
    let segment = rng.usize(..8);
    let mut pick = |prefix: &str, count: usize| {
        let choice = if rng.f64() < 0.8 { segment * 5 % count } else { rng.usize(..count) };
        format!("{prefix}{choice}")
    };
    let mut order = json!({
        "order": format!("A-{number:07}"),
        "segment": format!("s{segment}"),
        "channel": pick("web", 3),
        "customer": { "country": pick("c", 40), "tier": pick("t", 4) },
        "payment": { "method": pick("m", 6), "currency": pick("x", 9) },
    });
    let line = |rng: &mut Rng| json!({ "product": format!("p{}", segment * 4 + rng.usize(..12)), "count": rng.u32(1..6) });
    order["lines"] = (0..rng.usize(1..5)).map(|_| line(rng)).collect();
    order["total"] = json!(f64::from(rng.u32(100..50_000)) / 100.0);
    if rng.bool() {
        order["gift"] = json!({ "wrapped": rng.bool() });
    }
    order
}

/// Letters from an alphabet of `symbols`, the early ones more often.
pub fn word(length: usize, symbols: u8, rng: &mut Rng) -> String {
    (0..length).map(|_| char::from(b'a' + rng.u8(..symbols).min(rng.u8(..symbols)))).collect()
}

/// `word` in capitals, with about a tenth of its letters dropped.
pub fn disguised(word: &str, rng: &mut Rng) -> String {
    word.chars().filter(|_| rng.f64() > 0.1).map(|letter| letter.to_ascii_uppercase()).collect()
}

/// Pairs of streams in which the second is the square of the first, five steps later.
pub fn write_log(output: impl Write, pairs: usize, steps: usize, seed: u64) -> io::Result<()> {
    let (mut output, mut rng) = (BufWriter::new(output), Rng::with_seed(seed));
    write!(output, "time")?;
    (0..pairs).try_for_each(|pair| write!(output, ",x{pair},y{pair}"))?;
    let mut histories = vec![[0.0; 6]; pairs];
    for step in 0..steps {
        write!(output, "\n{step}")?;
        for history in &mut histories {
            history.rotate_right(1);
            history[0] = 0.9 * history[1] + rng.f64() - 0.5;
            write!(output, ",{:.2},{:.2}", history[0], history[5] * history[5] + 0.1 * rng.f64())?;
        }
    }
    output.flush()
}
