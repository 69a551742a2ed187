//! How time and memory grow when the input grows tenfold.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use fastrand::Rng;
use termdist_benches::samples::{disguised, order, word, write_log};
use termdist_benches::{Suite, Target, measure, termdist};

/// Writes inputs of a size into a folder, as files whose names start with `a` and `b`.
type Writer = fn(&Suite, &Path, usize) -> Result<()>;

/// A command, its input and usual size, and the power of the size that the job itself needs.
const JOBS: [(&str, Writer, usize, i32); 25] = [
    ("terms compare --files a.json b.json", documents, 2_000, 1),
    ("terms explain a.jsonl 1 2", orders, 20_000, 1),
    ("terms show a.jsonl", orders, 20_000, 1),
    ("terms fields a.jsonl", orders, 20_000, 1),
    ("terms matrix a.jsonl --condensed -o m.npy", orders, 1_000, 2),
    ("terms nearest a.jsonl --query b.jsonl", orders, 20_000, 1),
    ("terms nearest a.jsonl", orders, 5_000, 2),
    ("terms pairs a.jsonl --within 0.005", orders, 5_000, 2),
    ("terms classify a.jsonl --label segment", orders, 5_000, 2),
    ("terms classify a.jsonl --label segment --tune", orders, 200, 2),
    ("terms cluster a.jsonl", orders, 1_000, 2),
    ("terms cluster a.jsonl -o r.html", orders, 1_000, 2),
    ("strings compare --files a.txt b.txt", ciphers, 2_000, 2),
    ("strings fit a.txt b.txt", lines, 2_000, 1),
    ("strings find abcabdab a.txt --max-errors 1", ciphers, 100_000, 1),
    ("strings matrix a.csv --column word -o m.npy", words, 100, 2),
    ("strings nearest a.csv --column word", words, 100, 2),
    ("strings pairs a.csv --column word --within 0.2", words, 100, 2),
    ("strings classify a.csv --column word --label class", words, 100, 2),
    ("strings cluster a.csv --column word", words, 100, 2),
    ("align a.txt b.txt", sentences, 2_000, 1),
    ("streams mates a.csv", log, 50_000, 1),
    ("streams watch a.csv --train-steps 5000", log, 50_000, 1),
    ("fibers label --allow-mirror --atlas atlas a.trk", fibers, 10_000, 1),
    ("fibers cluster a.trk", fibers, 10_000, 1),
];

/// Caches and sorting may add this much to what the job needs.
const SLACK: f64 = 1.5;

pub fn run(suite: &Suite) -> Result<()> {
    for (arguments, write, usual, power) in JOBS {
        let run = |size| {
            let folder = tempfile::tempdir()?;
            write(suite, folder.path(), size)?;
            measure(termdist()?.arg("--quiet").args(arguments.split(' ')).current_dir(&folder))
        };
        let (small, large) = (run(usual)?, run(10 * usual)?);
        let allowed = Target::AtMost(SLACK * 10f64.powi(power));
        suite.report(format!("{arguments}, size {}: seconds", 10 * usual), large.seconds);
        suite.report("  megabytes", large.megabytes);
        suite.check("  times the time of a tenth", large.seconds / small.seconds, allowed);
        suite.check("  times the memory", large.megabytes / small.megabytes, allowed);
    }
    Ok(())
}

fn write_lines(path: &Path, mut lines: impl Iterator<Item = impl ToString>) -> Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    lines.try_for_each(|line| writeln!(file, "{}", line.to_string()))?;
    Ok(file.flush()?)
}

fn orders(suite: &Suite, folder: &Path, size: usize) -> Result<()> {
    let rng = &mut Rng::with_seed(suite.seed);
    write_lines(&folder.join("a.jsonl"), (0..size).map(|number| order(number, rng)))?;
    write_lines(&folder.join("b.jsonl"), (size..size + 1_000).map(|number| order(number, rng)))
}

fn documents(suite: &Suite, folder: &Path, size: usize) -> Result<()> {
    let rng = &mut Rng::with_seed(suite.seed);
    ["a.json", "b.json"].iter().try_for_each(|name| {
        let item =
            |number| format!("{}{}", if number == 0 { '[' } else { ',' }, order(number, rng));
        write_lines(&folder.join(name), (0..size).map(item).chain(["]".to_owned()]))
    })
}

fn write_disguised(suite: &Suite, folder: &Path, count: usize, length: usize) -> Result<()> {
    let rng = &mut Rng::with_seed(suite.seed);
    let plain: Vec<String> = (0..count).map(|_| word(length, 20, rng)).collect();
    write_lines(&folder.join("b.txt"), plain.iter().map(|line| disguised(line, rng)))?;
    write_lines(&folder.join("a.txt"), plain.iter())
}

fn ciphers(suite: &Suite, folder: &Path, size: usize) -> Result<()> {
    write_disguised(suite, folder, 1, size)
}

fn lines(suite: &Suite, folder: &Path, size: usize) -> Result<()> {
    write_disguised(suite, folder, size, 40)
}

fn words(suite: &Suite, folder: &Path, size: usize) -> Result<()> {
    let rng = &mut Rng::with_seed(suite.seed);
    let rows = (0..size).map(|row| format!("k{},{}", row % 3, word(rng.usize(8..20), 5, rng)));
    write_lines(&folder.join("a.csv"), ["class,word".to_owned()].into_iter().chain(rows))
}

fn sentences(suite: &Suite, folder: &Path, size: usize) -> Result<()> {
    let side = |language| suite.read(&format!("bitext/europarl-short.{language}"));
    write_lines(&folder.join("a.txt"), side("en")?.lines().take(size))?;
    write_lines(&folder.join("b.txt"), Vec::from_iter(side("it")?.lines().take(size)).iter().rev())
}

fn log(suite: &Suite, folder: &Path, size: usize) -> Result<()> {
    Ok(write_log(File::create(folder.join("a.csv"))?, 4, size, suite.seed)?)
}

/// One hemisphere as the atlas, and the other's fibres repeated as the subject.
fn fibers(suite: &Suite, folder: &Path, size: usize) -> Result<()> {
    const HEADER: usize = 1_000;
    const COUNT: std::ops::Range<usize> = 988..992;
    fs::create_dir(folder.join("atlas"))?;
    let (mut header, mut tracks, mut count) = (Vec::new(), Vec::new(), 0);
    for bundle in fs::read_dir(suite.path("fibers/left"))? {
        let (bundle, name) = bundle.map(|entry| (entry.path(), entry.file_name()))?;
        fs::copy(bundle, folder.join("atlas").join(&name))?;
        header = fs::read(suite.path("fibers/right").join(name))?;
        tracks.extend(header.drain(HEADER..));
        count += u32::from_le_bytes(header[COUNT].try_into()?) as usize;
    }
    // A count of 0 means "to the end of the file".
    header[COUNT].fill(0);
    let mut file = File::create(folder.join("a.trk"))?;
    file.write_all(&header)?;
    Ok((0..size / count).try_for_each(|_| file.write_all(&tracks))?)
}
