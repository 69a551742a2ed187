//! A scratch folder to run the command in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Adds a file, and the folders above it.
    pub fn file(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    /// Adds a copy of the repository's `examples/`.
    pub fn with_examples(self) -> Self {
        copy(&repository().join("examples"), &self.path("examples"));
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `termdist` with arguments split as a shell would split them.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_termdist"));
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// The standard output of a run that has to succeed.
    pub fn stdout(&self, arguments: &str) -> String {
        String::from_utf8(self.expect(arguments, 0..=0).stdout).unwrap()
    }

    /// The standard error of a run that has to succeed.
    pub fn notes(&self, arguments: &str) -> String {
        String::from_utf8(self.expect(arguments, 0..=0).stderr).unwrap()
    }

    /// The objects that the run prints under `--json`.
    pub fn json(&self, arguments: &str) -> Vec<Value> {
        let stdout = self.stdout(&format!("--json {arguments}"));
        stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The message of a run that has to fail without a panic.
    pub fn error(&self, arguments: &str) -> String {
        String::from_utf8(self.expect(arguments, 1..=2).stderr).unwrap()
    }

    fn expect(&self, arguments: &str, codes: std::ops::RangeInclusive<i32>) -> Output {
        let output = self.run(arguments);
        let (status, stderr) = (output.status, String::from_utf8_lossy(&output.stderr));
        let expected = status.code().is_some_and(|code| codes.contains(&code));
        assert!(expected, "termdist {arguments}: {status}\n{stderr}");
        output
    }
}

fn copy(from: &Path, to: &Path) {
    if from.is_file() {
        fs::copy(from, to).unwrap();
        return;
    }
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap() {
        let name = entry.unwrap().file_name();
        copy(&from.join(&name), &to.join(&name));
    }
}
