//! Coverage-guided fuzzing with libFuzzer, on stable Rust. The targets are in `xtask/fuzz`.

use std::fs;

use anyhow::{Result, ensure};
use clap::Args;

use crate::shell::{self, cargo, command, root, stdout, target};

/// Each parser, and the examples that it starts from.
const SEEDS: [(&str, &[&str]); 14] = [
    ("table", &["customers.csv", "english-italian.tsv"]),
    ("json", &["new-products.jsonl"]),
    ("xml", &["library.xml"]),
    ("prolog", &["trains.pl"]),
    ("term", &["trains.pl"]),
    ("cell", &["customers.csv"]),
    ("fasta", &["strings/plain.txt"]),
    ("code", &["strings/snippet.c", "code/starter/grades.py"]),
    ("sentences", &["english.txt", "library.xml"]),
    ("dictionary", &["english-italian.tsv", "library.xml"]),
    ("pairs", &["english-italian.tsv", "museum.tmx"]),
    ("gold", &["english-italian.tsv"]),
    ("log", &["greenhouse.csv"]),
    ("tractogram", &["subject.trk", "atlas/hook.tck"]),
];
const INSTRUMENTED: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares";

#[derive(Args)]
pub struct Fuzzing {
    /// The parsers to fuzz [default: all]
    #[arg(value_parser = SEEDS.map(|(parser, _)| parser))]
    parsers: Vec<String>,
    /// How long to fuzz each
    #[arg(long, default_value_t = 60)]
    seconds: u32,
}

/// The corpora, and any input that fails, stay in the build folder under `fuzz`.
pub fn run(fuzzing: &Fuzzing) -> Result<()> {
    // With a named target, the flags do not reach build scripts, which have no fuzzer to link with.
    let host = stdout(&mut command("rustc", "--print host-tuple"))?.trim().to_owned();
    let mut build = cargo("build --package termdist-fuzz --target");
    shell::run(build.arg(&host).env("RUSTFLAGS", INSTRUMENTED))?;

    let is_chosen =
        |parser: &str| fuzzing.parsers.is_empty() || fuzzing.parsers.iter().any(|it| it == parser);
    let mut failed = Vec::new();
    for (parser, seeds) in SEEDS.into_iter().filter(|(parser, _)| is_chosen(parser)) {
        let corpus = target()?.join("fuzz").join(parser);
        fs::create_dir_all(&corpus)?;
        for (number, seed) in seeds.iter().enumerate() {
            fs::copy(root().join("examples").join(seed), corpus.join(number.to_string()))?;
        }
        let limits = format!(
            "-max_len=2048 -timeout=10 -verbosity=0 -print_final_stats=1 -max_total_time={}",
            fuzzing.seconds
        );
        let mut fuzzer = command(target()?.join(&host).join("debug/termdist-fuzz"), &limits);
        fuzzer.arg(format!("-artifact_prefix={}-", corpus.display())).arg(&corpus);
        failed.extend(shell::run(fuzzer.env("PARSER", parser)).err().map(|_| parser));
    }
    ensure!(failed.is_empty(), "these parsers failed: {}", failed.join(", "));
    Ok(())
}
