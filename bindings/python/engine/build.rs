//! Puts the JSON Schema where maturin can take it into the package.

use std::path::PathBuf;
use std::{env, fs, io};

const SCHEMA: &str = "../../../schema/tables.schema.json";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={SCHEMA}");
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    fs::copy(SCHEMA, folder.join("tables.schema.json")).map(drop)
}
