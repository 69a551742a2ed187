//! The Python package: its virtual environment, its wheel and its checks.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::licenses;
use crate::shell::{cargo, command, root, run, target};

pub fn check() -> Result<()> {
    let environment = Environment::for_development()?;
    environment.module("ruff check .")?;
    environment.module("ruff format --check .")?;
    environment.install_wheel()?;
    environment.module("mypy")?;
    environment.module("mypy.stubtest termdist._native")?;
    run(&mut cargo("build --bin termdist"))?;
    let mut pytest = command(environment.interpreter(), "-m pytest crates/python/tests");
    run(pytest
        .env("TERMDIST", target()?.join(format!("debug/termdist{}", std::env::consts::EXE_SUFFIX))))
}

pub struct Environment {
    interpreter: PathBuf,
}

impl Environment {
    pub fn existing(interpreter: PathBuf) -> Self {
        Self { interpreter }
    }

    /// With the tools that build and check the package.
    pub fn for_development() -> Result<Self> {
        Self::create("python", "crates/python/requirements-dev.txt")
    }

    /// A virtual environment in the build folder, with `requirements` installed.
    pub fn create(name: &str, requirements: &str) -> Result<Self> {
        let folder = target()?.join("venv").join(name);
        let (system, inside) = if cfg!(windows) {
            ("python", "Scripts/python.exe")
        } else {
            ("python3", "bin/python")
        };
        let environment = Self::existing(folder.join(inside));
        if !environment.interpreter.exists() {
            run(command(system, "-m venv").arg(&folder))?;
        }
        environment.module(&format!("pip install --quiet --requirement {requirements}"))?;
        Ok(environment)
    }

    pub fn interpreter(&self) -> &Path {
        &self.interpreter
    }

    pub fn build_wheel(&self, folder: &Path) -> Result<()> {
        licenses::write("termdist-python", &root().join("crates/python"))?;
        let build =
            "-m maturin build --release --locked --manifest-path crates/python/Cargo.toml --out";
        run(command(&self.interpreter, build).arg(folder))
    }

    pub fn install_wheel(&self) -> Result<()> {
        let wheels = target()?.join("wheels");
        if wheels.exists() {
            fs::remove_dir_all(&wheels)?;
        }
        self.build_wheel(&wheels)?;
        let wheel = fs::read_dir(&wheels)?.next().context("maturin built no wheel")??.path();
        let install = "-m pip install --quiet --force-reinstall --no-deps";
        run(command(&self.interpreter, install).arg(wheel))
    }

    fn module(&self, line: &str) -> Result<()> {
        run(&mut command(&self.interpreter, &format!("-m {line}")))
    }
}
