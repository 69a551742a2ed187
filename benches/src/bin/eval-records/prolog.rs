//! Our Prolog reader beside SWI-Prolog's: on the data, on SWI-Prolog's own library, and on
//! generated expressions.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use fastrand::Rng;
use termdist_benches::{Suite, Target, json_lines};
use termdist_core::{Sort, Term, Terms, prolog};

/// A clause as the sort, arity and spelling of its symbols, in preorder.
type Symbols = Vec<(String, usize, String)>;

const OPERATORS: &str = ":- op(700, xfx, likes), op(150, yf, kg), op(900, fy, not).\n";

pub fn run(suite: &Suite) -> Result<()> {
    let data = ["records/mutagenesis.pl", "records/sorted-examples.pl"].map(|f| suite.path(f));
    let [clauses, differing, refused] = compare_files(&data)?;
    suite.report("Prolog: clauses in the data", clauses);
    suite.check("  read otherwise than by SWI-Prolog", differing + refused, Target::AtMost(0.0));

    let [clauses, differing, refused] = compare_files(&library()?)?;
    suite.report("Prolog: clauses in the files of SWI-Prolog's library that both read", clauses);
    suite.check("  read otherwise than by SWI-Prolog", differing, Target::AtMost(0.0));
    suite.report("  files refused for SWI-Prolog's own syntax", refused);

    let mut random = Rng::with_seed(suite.seed);
    let lines: Vec<String> =
        (0..20_000).map(|_| format!("t({}).\n", expression(&mut random, 3))).collect();
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, OPERATORS.to_owned() + &lines.concat())?;
    let theirs = read_by_swipl(&[file.path().to_owned()])?.concat();
    let valid: Vec<_> =
        lines.iter().zip(theirs).filter_map(|(line, read)| Some((line, read?))).collect();
    let differs = |(line, theirs): &&(&String, Symbols)| {
        read_by_us(&format!("{OPERATORS}{line}")).is_none_or(|ours| ours != [theirs.clone()])
    };
    suite.report("Prolog: generated expressions that SWI-Prolog reads", valid.len() as f64);
    let differing = valid.iter().filter(differs).inspect(|(line, _)| eprint!("differs: {line}"));
    suite.check(
        "  read otherwise than by SWI-Prolog",
        differing.count() as f64,
        Target::AtMost(0.0),
    );
    Ok(())
}

/// Of the files that SWI-Prolog reads whole: the clauses that both read, those that differ, and
/// the files that only we refuse.
fn compare_files(files: &[PathBuf]) -> Result<[f64; 3]> {
    let (mut clauses, mut differing, mut refused) = (0, 0, 0);
    for (file, theirs) in files.iter().zip(read_by_swipl(files)?) {
        let Some(theirs) = theirs.into_iter().collect::<Option<Vec<_>>>() else { continue };
        let Some(ours) = read_by_us(&fs::read_to_string(file)?) else {
            refused += 1;
            continue;
        };
        clauses += theirs.len();
        differing += theirs.len() - ours.iter().zip(&theirs).filter(|(a, b)| a == b).count();
    }
    Ok([clauses, differing, refused].map(|count| count as f64))
}

fn library() -> Result<Vec<PathBuf>> {
    let home = Command::new("swipl").arg("--home").output().context("cannot run swipl")?.stdout;
    let folder = Path::new(String::from_utf8(home)?.trim()).join("library");
    let mut files: Vec<PathBuf> = fs::read_dir(folder)?.flatten().map(|file| file.path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "pl"));
    Ok(files)
}

/// Each file's clauses, with `None` for a syntax error.
fn read_by_swipl(files: &[PathBuf]) -> Result<Vec<Vec<Option<Symbols>>>> {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("peers/read_clauses.pl");
    let symbol = |(sort, arity, codes): (String, usize, Vec<u32>)| {
        let name: String = codes.into_iter().filter_map(char::from_u32).collect();
        let float = name.parse::<f64>().ok().filter(|_| sort == "float");
        (sort, arity, float.map_or(name, |float| format!("{float:?}")))
    };
    let clauses = |file| {
        let clauses: Vec<Option<Vec<_>>> = serde_json::from_value(file)?;
        Ok(clauses
            .into_iter()
            .map(|clause| Some(clause?.into_iter().map(symbol).collect()))
            .collect())
    };
    json_lines(Command::new("swipl").arg(script).arg("--").args(files))?
        .into_iter()
        .map(clauses)
        .collect()
}

fn read_by_us(text: &str) -> Option<Vec<Symbols>> {
    let mut terms = Terms::new();
    let program = prolog::read(text, &mut terms).ok()?;
    Some(program.clauses.iter().map(|clause| symbols(&terms, clause.term)).collect())
}

fn symbols(terms: &Terms, clause: Term) -> Symbols {
    let (mut symbols, mut pending) = (Vec::new(), vec![clause]);
    while let Some(term) = pending.pop() {
        let (name, arguments) = (terms.name(term), terms.arguments(term));
        let (sort, name) = match (terms.sort(term), name.as_bytes()) {
            (Sort::Variable, &[letter]) => ("variable", (letter - b'A' + 1).to_string()),
            (Sort::Variable, _) => ("variable", name[1..].to_owned()),
            (Sort::Number, _) if name.contains(['.', 'e']) => ("float", name.to_owned()),
            (Sort::Number, _) => ("integer", name.to_owned()),
            (Sort::Text, _) => ("string", name.to_owned()),
            _ => ("name", name.to_owned()),
        };
        symbols.push((sort.to_owned(), arguments.len(), name));
        pending.extend(arguments.iter().rev());
    }
    symbols
}

/// Operators and operands with no care for priorities, so that some expressions are not Prolog.
fn expression(random: &mut Rng, depth: u32) -> String {
    const LEAVES: &str =
        r#"a X Y _ 1 -2 0.50 1.0e3 0'a 0xff [] {} ! 'A\x42\' 'it''s' "s" `c` (-) (=)"#;
    const PREFIX: &str = r"- + \ \+ not";
    const INFIX: &str = r"+ - * / mod ^ ** = < is likes , ; -> :- : << xor";
    fn one_of(words: &'static str, random: &mut Rng) -> &'static str {
        random.choice(words.split(' ').collect::<Vec<_>>()).unwrap_or_default()
    }
    if depth == 0 {
        return one_of(LEAVES, random).to_owned();
    }
    let [left, right] = [0, 1].map(|_| {
        let depth = random.u32(..depth);
        expression(random, depth)
    });
    let space = if random.bool() { " " } else { "" };
    match random.u8(..10) {
        0 => format!("f({left}, {right})"),
        1 => format!("[{left}|{right}]"),
        2 => format!("{{{left}}}"),
        3 => format!("({left})"),
        4 => format!("{left} kg"),
        5 => format!("{}{space}({left})", one_of(PREFIX, random)),
        6 => format!("{} {left}", one_of(PREFIX, random)),
        _ => format!("{left} {} {right}", one_of(INFIX, random)),
    }
}
