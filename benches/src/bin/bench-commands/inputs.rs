//! Inputs of any size, written into a folder as files whose names start with `a` and `b`.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use fastrand::Rng;
use termdist_benches::linkage::people;
use termdist_benches::samples::{disguised, order, word, write_log};
use termdist_benches::{Suite, measure, termdist};

fn write_lines(path: &Path, mut lines: impl Iterator<Item = impl ToString>) -> Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    lines.try_for_each(|line| writeln!(file, "{}", line.to_string()))?;
    Ok(file.flush()?)
}

pub fn orders(suite: &Suite, folder: &Path, size: usize) -> Result<()> {
    let rng = &mut Rng::with_seed(suite.seed);
    write_lines(&folder.join("a.jsonl"), (0..size).map(|number| order(number, rng)))?;
    write_lines(&folder.join("b.jsonl"), (size..size + 1_000).map(|number| order(number, rng)))
}

pub fn documents(suite: &Suite, folder: &Path, size: usize) -> Result<()> {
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

pub fn ciphers(suite: &Suite, folder: &Path, size: usize) -> Result<()> {
    write_disguised(suite, folder, 1, size)
}

pub fn lines(suite: &Suite, folder: &Path, size: usize) -> Result<()> {
    write_disguised(suite, folder, size, 40)
}

pub fn words(suite: &Suite, folder: &Path, size: usize) -> Result<()> {
    let rng = &mut Rng::with_seed(suite.seed);
    let rows = (0..size).map(|row| format!("k{},{}", row % 3, word(rng.usize(8..20), 5, rng)));
    write_lines(&folder.join("a.csv"), ["class,word".to_owned()].into_iter().chain(rows))
}

pub fn sentences(suite: &Suite, folder: &Path, size: usize) -> Result<()> {
    let side = |language| suite.read(&format!("bitext/europarl-short.{language}"));
    write_lines(&folder.join("a.txt"), side("en")?.lines().take(size))?;
    write_lines(&folder.join("b.txt"), Vec::from_iter(side("it")?.lines().take(size)).iter().rev())
}

pub fn log(suite: &Suite, folder: &Path, size: usize) -> Result<()> {
    Ok(write_log(File::create(folder.join("a.csv"))?, 4, size, suite.seed)?)
}

/// One hemisphere as the atlas, and the other's fibres repeated as the subject.
pub fn fibers(suite: &Suite, folder: &Path, size: usize) -> Result<()> {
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

/// People with duplicates, and their two halves.
pub fn people(suite: &Suite, folder: &Path, size: usize) -> Result<()> {
    let sheet = people::generate(size, &mut Rng::with_seed(suite.seed));
    let (first, second) = sheet.rows.split_at(size / 2);
    for (name, rows) in [("all.csv", &sheet.rows[..]), ("a.csv", first), ("b.csv", second)] {
        fs::copy(sheet.with(rows.to_vec()).save()?, folder.join(name))?;
    }
    Ok(())
}

/// Files of 100 lines of code, of which one in ten is a renamed copy of the one before.
pub fn code(suite: &Suite, folder: &Path, size: usize) -> Result<()> {
    fs::create_dir(folder.join("a"))?;
    (0..size / 100).try_for_each(|file| {
        let rng = &mut Rng::with_seed(suite.seed + (file - usize::from(file % 10 == 9)) as u64);
        let mut line = |_| {
            let [a, b, c] = [(); 3].map(|()| format!("v{file}_{}", rng.u8(..12)));
            let sign = ["+", "*", "-", "<", "==", "and"][rng.usize(..6)];
            match rng.u8(..3) {
                0 => format!("{a} = {b}({c}) {sign} 1"),
                1 => format!("if {a} {sign} {b}: return {c}"),
                _ => format!("{a}.append({b} {sign} {c})"),
            }
        };
        write_lines(&folder.join(format!("a/{file}.py")), (0..100).map(&mut line))
    })
}

/// Passages of 300 letters, and the same in disguise.
pub fn passages(suite: &Suite, folder: &Path, size: usize) -> Result<()> {
    write_disguised(suite, folder, size, 300)
}

/// A text, and the schema that disguises it.
pub fn schema(suite: &Suite, folder: &Path, size: usize) -> Result<()> {
    ciphers(suite, folder, 2_000)?;
    let save = "strings compare --files a.txt b.txt --save-schema key.json";
    measure(termdist()?.args(save.split(' ')).current_dir(folder))?;
    ciphers(suite, folder, size)
}

/// Translations in order: as two files, and as two folders of 200 lines a file.
pub fn book(suite: &Suite, folder: &Path, size: usize) -> Result<()> {
    for (name, language) in [("a", "en"), ("b", "it")] {
        let text = suite.read(&format!("bitext/europarl-short.{language}"))?;
        let lines = Vec::from_iter(text.lines().take(size));
        write_lines(&folder.join(format!("{name}.txt")), lines.iter())?;
        fs::create_dir(folder.join(name))?;
        for (number, chapter) in lines.chunks(200).enumerate() {
            write_lines(&folder.join(format!("{name}/{number}.txt")), chapter.iter())?;
        }
    }
    Ok(())
}
