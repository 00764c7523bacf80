//! The command-line program, for this machine's platform.

use std::env::consts::EXE_SUFFIX;
use std::process::Command;

use anyhow::Result;

use crate::tools::{copy_into, new_package, root, run};

pub fn build() -> Result<()> {
    let target = root().join("target");
    let build = ["build", "--release", "--locked", "--package", "tablecast-cli", "--target-dir"];
    run(Command::new("cargo").current_dir(root()).args(build).arg(&target))?;
    copy_into(&target.join(format!("release/tablecast{EXE_SUFFIX}")), &new_package("tablecast-program")?)
}
