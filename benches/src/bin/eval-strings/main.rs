//! The quality of the search for the best schema.

mod bulk;
mod cases;
mod chance;
mod proofs;
mod recovery;
mod shortlist;

use termdist_benches::Suite;

fn main() -> anyhow::Result<()> {
    Suite::run(&[
        ("long", cases::long),
        ("planted", recovery::planted),
        ("cut", recovery::cut),
        ("blocks", recovery::blocks),
        ("overlaps", recovery::overlaps),
        ("shortlist", shortlist::copies),
        ("exhaustive", shortlist::exhaustive),
        ("proteins", shortlist::proteins),
        ("words", recovery::words),
        ("cases", cases::authors),
        ("zodiac", cases::zodiac),
        ("proofs", proofs::against_enumeration),
        ("optimum", proofs::default_against_exact),
        ("significance", chance::p_values),
        ("fit", bulk::collections),
        ("find", bulk::patterns),
    ])
}
