//! What every command promises about its files, pipes and signals.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use crate::support::Sandbox;

fn terms(count: usize) -> Sandbox {
    let lines: String = (0..count).map(|n| format!("p(a{},b{})\n", n % 7, n % 11)).collect();
    Sandbox::new().file("terms.txt", lines)
}

fn names(sandbox: &Sandbox) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path("")).unwrap();
    let mut names: Vec<_> =
        entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// A script in which `$0` is the command.
#[cfg(unix)]
fn shell(sandbox: &Sandbox, script: &str) -> std::process::Command {
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_termdist")]).current_dir(sandbox.path(""));
    shell
}

#[test]
fn an_output_never_replaces_an_input() {
    let sandbox = terms(3);
    let before = sandbox.read("terms.txt");
    for command in ["matrix", "nearest", "cluster", "show"] {
        let message = sandbox.error(&format!("terms {command} terms.txt -o ./terms.txt"));
        assert!(message.contains("also an input"), "{message}");
    }
    assert!(
        sandbox.error("terms matrix terms.txt --save-profile terms.txt").contains("also an input")
    );
    assert_eq!((sandbox.read("terms.txt"), names(&sandbox).len()), (before, 1));
}

#[test]
fn a_failed_run_keeps_the_old_output() {
    let sandbox = Sandbox::new().file("bad.txt", "p(a)\np(\n").file("out.tsv", "old");
    sandbox.error("terms nearest bad.txt -o out.tsv");
    assert_eq!((sandbox.read("out.tsv").as_str(), names(&sandbox).len()), ("old", 2));
    assert!(sandbox.error("terms nearest bad.txt -o out.xlsx").contains(".tsv, .csv"));
}

#[test]
fn every_member_of_a_gzip_file_is_read() {
    let member = |text: &str| {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        encoder.write_all(text.as_bytes()).unwrap();
        encoder.finish().unwrap()
    };
    let whole = [member("p(a)\n"), member("p(b)\n")].concat();
    let sandbox = Sandbox::new().file("t.gz", &whole).file("cut.gz", &whole[..whole.len() - 6]);
    assert_eq!(sandbox.json("terms show t.gz").len(), 2);
    assert!(sandbox.error("terms show cut.gz").contains("cut.gz"));
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let sandbox = terms(400);
    let mut command = sandbox.command("terms matrix terms.txt --quiet");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let message = terms(3).error("terms matrix terms.txt -o /dev/full");
    assert!(message.contains("cannot write /dev/full"), "{message}");
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_part_way_leaves_no_file() {
    let sandbox = terms(400);
    let mut limited = shell(&sandbox, r#"ulimit -f 8; exec "$0" terms matrix terms.txt -o m.npy"#);
    assert_eq!(limited.output().unwrap().status.code(), Some(1));
    assert_eq!(names(&sandbox), ["terms.txt"]);
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_no_file_and_an_ignored_one_stops_nothing() {
    for (start, signal, is_ignored) in [
        ("", "TERM", false),
        ("", "KILL", false),
        ("trap '' INT;", "INT", true),
        ("trap '' HUP;", "HUP", true),
    ] {
        let sandbox = Sandbox::new();
        let mut command =
            shell(&sandbox, &format!(r#"{start} exec "$0" terms fields - -o out.tsv"#));
        let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
        // More than a pipe holds, so the command has opened its output when this write ends.
        child.stdin.as_ref().unwrap().write_all("{\"a\":1}\n".repeat(40_000).as_bytes()).unwrap();
        shell(&sandbox, &format!("kill -{signal} {}", child.id())).status().unwrap();
        assert_eq!(child.wait().unwrap().success(), is_ignored);
        assert_eq!(names(&sandbox), ["out.tsv"][..is_ignored.into()]);
    }
}

#[cfg(unix)]
#[test]
fn an_output_goes_through_links_and_open_files() {
    let sandbox = terms(1).file("log", "old\n");
    let script = r#"ln -s made.tsv link.tsv && "$0" terms show terms.txt -o link.tsv &&
        "$0" terms show terms.txt -o /dev/stdout >> log && "$0" terms show terms.txt -o /dev/fd/3 3>> log"#;
    assert!(shell(&sandbox, script).status().unwrap().success());
    assert!(sandbox.path("link.tsv").is_symlink());
    assert_eq!(sandbox.read("log"), format!("old\n{}", sandbox.read("made.tsv").repeat(2)));
}

#[test]
fn a_matrix_that_cannot_fit_is_refused() {
    assert!(terms(100_000).error("terms matrix terms.txt -o m.npy").contains("`nearest`"));
}

#[test]
fn completions_and_man_pages_cover_the_commands() {
    let sandbox = Sandbox::new();
    assert!(sandbox.stdout("completions bash").contains("--within"));
    assert!(sandbox.stdout("man").contains(".TH termdist"));
    sandbox.stdout("man --dir man");
    assert!(sandbox.read("man/termdist-terms-cluster.1").contains("silhouette"));
}
