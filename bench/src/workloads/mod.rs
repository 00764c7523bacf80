//! The workloads, each with its implementations and bars.

mod barks;
mod dice;
mod job;
mod look_up;
mod nested;
mod odds;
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
    ("weighted", weighted::comparisons),
    ("macro", job::comparisons),
    ("dice", dice::comparisons),
    ("barks", barks::comparisons),
    ("look-up", look_up::comparisons),
    ("odds", odds::comparisons),
    ("start", start::comparisons),
    ("vault", vault::comparisons),
    ("pipe", nested::to_a_pipe),
    ("npm", nested::in_node),
];

const FLOOR: &str = "the floor";
const RANDOMIZER: &str = "rpg-table-randomizer";

/// Tablecast, rolling one of a file's tables into a string.
fn rolling(file: &Path, key: &str) -> Result<impl Implementation + use<>> {
    let library = Library::builder().json("tables.json", std::fs::read_to_string(file)?).build();
    let (target, mut roller) = (library.target(key)?, Roller::new(&library, 1));
    Ok(IntoBuffer(move |text: &mut String| roller.roll_into(&target, text).unwrap()))
}

/// One of the engines in `node/engines.js`, rolling one of a file's tables.
fn rolling_in_node(engine: &str, file: &Path, key: &str) -> Result<Worker> {
    Worker::start(node("worker.js").arg(engine).arg(file).arg(key))
}
