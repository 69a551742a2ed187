//! Runs every `console` block of the manual, and compares what it prints.
//!
//! The lines after `$ command` are its standard output. A line `...` stands for any lines. Lines
//! that start with `note:` or `error:` have to appear on standard error.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::support::{Sandbox, repository};

#[test]
fn the_manual_shows_what_the_commands_print() {
    let pages = fs::read_dir(repository().join("docs")).unwrap().map(|page| page.unwrap().path());
    let readmes = ["README.md", "crates/cli/README.md"].map(|name| repository().join(name));
    let pages = pages.chain(readmes).filter(|page| page.extension().is_some_and(|e| e == "md"));
    let faults: Vec<String> = pages.flat_map(|page| check(&page)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

fn check(page: &Path) -> Vec<String> {
    let sandbox = Sandbox::new().with_examples();
    let text = fs::read_to_string(page).unwrap();
    let blocks = text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
    let examples = blocks.flat_map(|block| block.split("\n$ ").skip(1));
    let fault = |example| Some(format!("{}: {}", page.display(), run(&sandbox, example).err()?));
    examples.filter_map(fault).collect()
}

fn run(sandbox: &Sandbox, example: &str) -> Result<(), String> {
    let example = example.replace("\\\n", "");
    let mut lines = example.trim_end().lines().map(str::trim_end);
    let command = lines.next().unwrap();
    let (messages, expected): (Vec<&str>, Vec<&str>) =
        lines.partition(|line| line.starts_with("note:") || line.starts_with("error:"));
    let mut shell = Command::new("sh");
    shell.args(["-c", command]).current_dir(sandbox.path("")).env("PATH", search_path());
    let output = shell.output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
    let printed: Vec<&str> = stdout.trim_end().lines().map(str::trim_end).collect();
    let fails = messages.iter().any(|message| message.starts_with("error:"));
    let right = output.status.success() != fails
        && matches(&expected, &printed)
        && messages.iter().all(|message| stderr.contains(message));
    if right { Ok(()) } else { Err(format!("$ {command}\n{stdout}{stderr}")) }
}

fn search_path() -> std::ffi::OsString {
    let ours = PathBuf::from(env!("CARGO_BIN_EXE_termdist")).with_file_name("");
    let theirs = env::var_os("PATH").unwrap_or_default();
    env::join_paths([ours].into_iter().chain(env::split_paths(&theirs))).unwrap()
}

fn matches(expected: &[&str], printed: &[&str]) -> bool {
    match expected {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skip| matches(rest, &printed[skip..])),
        [line, rest @ ..] => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}
