//! The Python wheel.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::tools::{cache, dist, is_installed, root, run, succeeds};

const MATURIN: &str = "maturin>=1.17,<2";

pub fn build() -> Result<()> {
    run(Command::new(maturin()?).current_dir(root()).args(["build", "--release", "--out"]).arg(dist()?))
}

/// Installs maturin in an environment of its own, the first time.
fn maturin() -> Result<PathBuf> {
    let environment = cache("maturin-1.17");
    let programs = environment.join(if cfg!(windows) { "Scripts" } else { "bin" });
    let maturin = programs.join("maturin");
    if !succeeds(Command::new(&maturin).arg("--version")) {
        let python = ["python3", "python"].into_iter().find(|python| is_installed(python));
        let python = python.context("Python is missing: install version 3.10 or later")?;
        run(Command::new(python).args(["-m", "venv", "--clear"]).arg(&environment))
            .context("Python's venv module is needed (on Debian, the package python3-venv)")?;
        run(Command::new(programs.join("python")).args(["-m", "pip", "install", "--quiet", MATURIN]))?;
    }
    Ok(maturin)
}
