//! Running the `termdist` command and the Python peers.

use std::env;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::seconds;

/// The `termdist` command, which `cargo xtask` builds beside this program.
pub fn termdist() -> Result<Command> {
    let name = format!("termdist{}", env::consts::EXE_SUFFIX);
    Ok(Command::new(env::current_exe()?.with_file_name(name)))
}

/// A script of `benches/peers/` on one thread, run by the interpreter that `PYTHON` names.
pub fn peer(script: &str) -> Command {
    let mut command = Command::new(env::var_os("PYTHON").unwrap_or_else(|| "python3".into()));
    command.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("peers").join(script));
    command.envs(["OMP", "OPENBLAS", "MKL"].map(|library| (format!("{library}_NUM_THREADS"), "1")));
    command
}

/// Runs a command that prints one JSON value a line.
pub fn json_lines(command: &mut Command) -> Result<Vec<Value>> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    let values = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    Ok(values.collect::<Result<_, _>>()?)
}

/// What a process used.
pub struct Usage {
    /// Elapsed time.
    pub seconds: f64,
    /// User and system time, over all threads.
    pub cpu_seconds: f64,
    /// The largest resident size. Linux starts a child at the size of its parent, so measure
    /// before this program itself holds much.
    pub megabytes: f64,
}

/// Runs a command to its end, with its standard output discarded.
pub fn measure(command: &mut Command) -> Result<Usage> {
    use wait4::Wait4;

    // Forgets this program's peak size, which Linux would count as the child's. Others need not.
    std::fs::write("/proc/self/clear_refs", "5").ok();
    let (used, seconds) = seconds(|| command.stdout(Stdio::null()).spawn()?.wait4());
    let used = used.with_context(|| format!("cannot run {command:?}"))?;
    ensure!(used.status.success(), "{command:?}: {}", used.status);
    let cpu_seconds = (used.rusage.utime + used.rusage.stime).as_secs_f64();
    Ok(Usage { seconds, cpu_seconds, megabytes: used.rusage.maxrss as f64 / 1e6 })
}
