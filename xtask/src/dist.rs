//! What a release offers for this system: an archive of the command, and the wheel.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;

use anyhow::Result;

use crate::licenses;
use crate::python::Environment;
use crate::shell::{cargo, command, root, run, stdout, target};

const SHIPPED: &str = "README.md CHANGELOG.md LICENSE-APACHE LICENSE-MIT docs examples";

/// Leaves both in the build folder, under `dist`.
pub fn build() -> Result<()> {
    let name = format!("termdist-{}-{OS}-{ARCH}", env!("CARGO_PKG_VERSION"));
    let (dist, folder) = (target()?.join("dist"), target()?.join("staging").join(&name));
    for old in [&dist, &folder].into_iter().filter(|old| old.exists()) {
        fs::remove_dir_all(old)?;
    }
    [&dist, &folder.join("bin"), &folder.join("completions")]
        .into_iter()
        .try_for_each(fs::create_dir_all)?;

    run(&mut cargo("build --release --locked --package termdist-cli"))?;
    let program = format!("termdist{EXE_SUFFIX}");
    let termdist = folder.join("bin").join(&program);
    fs::copy(target()?.join("release").join(program), &termdist)?;
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = stdout(command(&termdist, "completions").arg(shell))?;
        fs::write(folder.join(format!("completions/termdist.{shell}")), script)?;
    }
    run(command(&termdist, "man --dir").arg(folder.join("man")))?;
    run(command("cp", "-r").args(SHIPPED.split(' ').map(|path| root().join(path))).arg(&folder))?;
    licenses::write("termdist-cli", &folder)?;
    // Relative, because tar reads the `C:` of a Windows path as a host.
    let archive = format!("-czf ../dist/{name}.tar.gz {name}");
    run(command("tar", &archive).current_dir(folder.with_file_name("")))?;

    Environment::for_development()?.build_wheel(&dist)
}
