//! Where the benchmark's programs and inputs are.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

/// A path inside `bench/`.
pub fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// A path for a file that the benchmark makes.
pub fn scratch(name: &str) -> Result<PathBuf> {
    let folder = path("target/work");
    fs::create_dir_all(&folder)?;
    Ok(folder.join(name))
}

pub fn write(name: &str, text: &str) -> Result<PathBuf> {
    let path = scratch(name)?;
    fs::write(&path, text)?;
    Ok(path)
}
