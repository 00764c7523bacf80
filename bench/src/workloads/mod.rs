//! The workloads, each with its implementations and bars.

mod barks;
mod dice;
mod hoard;
mod job;
mod look_up;
mod markdown;
mod nested;
mod odds;
mod six_rows;
mod start;
mod vault;
mod weighted;

use std::path::Path;

use anyhow::Result;
use tablecast::{Library, Roller};

pub use nested::{pipe_command, write_table};

use crate::comparison::{Comparison, Implementation, IntoBuffer};
use crate::process::node;
use crate::worker::Worker;

type Comparisons = fn() -> Result<Vec<Comparison>>;

pub const ALL: &[(&str, Comparisons)] = &[
    ("nested", nested::in_rust),
    ("markdown", markdown::comparisons),
    ("weighted", weighted::comparisons),
    ("macro", job::comparisons),
    ("hoard", hoard::comparisons),
    ("dice", dice::comparisons),
    ("barks", barks::comparisons),
    ("look-up", look_up::comparisons),
    ("odds", odds::comparisons),
    ("start", start::comparisons),
    ("vault", vault::comparisons),
    ("pipe", nested::to_a_pipe),
    ("npm", || Ok([nested::in_node()?].into_iter().chain(six_rows::in_node()?).collect())),
    ("python", six_rows::in_python),
];

const BASELINE: &str = "hand-written Rust";
const RANDOMIZER: &str = "rpg-table-randomizer";

fn library(file: &Path) -> Result<Library> {
    let document = tablecast_formats::read(&file.to_string_lossy(), &std::fs::read(file)?);
    Ok(Library::builder().document(document).build())
}

/// Tablecast, rolling one of a file's tables into a string.
fn rolling(file: &Path, key: &str) -> Result<impl Implementation + use<>> {
    let library = library(file)?;
    let (target, mut roller) = (library.target(key)?, Roller::new(&library, 1));
    Ok(IntoBuffer(move |text: &mut String| roller.roll_into(&target, text).unwrap()))
}

/// One of the engines in `node/engines.js`, rolling one of a file's tables.
fn rolling_in_node(engine: &str, file: &Path, key: &str) -> Result<Worker> {
    Worker::start(node("worker.js").arg(engine).arg(file).arg(key))
}
