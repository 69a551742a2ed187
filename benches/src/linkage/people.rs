//! Generated people. Their names and places come from lists of a fixed size, so the more people
//! there are, the more of them share a name or a date of birth. No field is unique to a person.

use fastrand::Rng;

use super::{Row, Sheet};

const HEADER: [&str; 7] = ["first_name", "surname", "born", "street", "town", "postcode", "gender"];
/// The share of people with duplicates, who have one to three.
const DUPLICATED: f64 = 0.2;

/// `count` records in random order.
pub fn generate(count: usize, rng: &mut Rng) -> Sheet {
    let mut rows = Vec::new();
    while rows.len() < count {
        let (thing, cells) = (rows.len(), person(rng));
        let copies = if rng.f64() < DUPLICATED { rng.usize(1..=3) } else { 0 };
        rows.extend((0..copies).map(|_| Row { thing, cells: spoiled(&cells, rng) }));
        rows.push(Row { thing, cells });
    }
    rows.truncate(count);
    rng.shuffle(&mut rows);
    Sheet { header: HEADER.map(String::from).to_vec(), rows }
}

fn person(rng: &mut Rng) -> Vec<String> {
    let (first_name, town) = (rank(3_000, rng), rank(2_000, rng));
    vec![
        word(first_name, 0),
        word(rank(50_000, rng), 1),
        format!("{}-{:02}-{:02}", rng.u16(1930..2010), rng.u8(1..=12), rng.u8(1..=28)),
        format!(
            "{} {} {}",
            rank(300, rng),
            word(rank(10_000, rng), 2),
            ["Road", "Street", "Lane"][rng.usize(..3)]
        ),
        word(town, 3),
        format!("{:05}", town * 40 + rng.u64(..40)),
        ["female", "male"][first_name as usize % 2].to_owned(),
    ]
}

/// One of `kinds` ranks, by the Zipf-Mandelbrot law.
fn rank(kinds: u32, rng: &mut Rng) -> u64 {
    (10.0 * (f64::from(kinds) / 10.0 + 1.0).powf(rng.f64()) - 9.0) as u64
}

/// The made-up word that has this rank in a list.
fn word(rank: u64, list: u64) -> String {
    let rng = &mut Rng::with_seed(rank * 4 + list);
    let sounds = [&b"bcdfghjklmnprstvwz"[..], b"aeiou"].into_iter().cycle().take(rng.usize(5..10));
    sounds.map(|letters| char::from(letters[rng.usize(..letters.len())])).collect()
}

/// Each value is mistyped, missing or someone else's in 15%, 10% and 3% of the copies.
fn spoiled(cells: &[String], rng: &mut Rng) -> Vec<String> {
    let stranger = person(rng);
    let spoil = |(cell, other): (&String, String)| match rng.u8(..100) {
        0..15 => mistyped(cell, rng),
        15..25 => String::new(),
        25..28 => other,
        _ => cell.clone(),
    };
    cells.iter().zip(stranger).map(spoil).collect()
}

fn mistyped(text: &str, rng: &mut Rng) -> String {
    let mut letters = Vec::from_iter(text.chars());
    let at = rng.usize(1..letters.len());
    match rng.u8(..3) {
        0 => drop(letters.remove(at)),
        1 => letters.swap(at - 1, at),
        _ => {
            letters[at] = if letters[at].is_ascii_digit() { rng.digit(10) } else { rng.lowercase() }
        }
    }
    letters.into_iter().collect()
}
