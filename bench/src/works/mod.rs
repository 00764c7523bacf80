//! The works, each with its contestants and bars.

mod dice;
mod job;
mod nested;
mod odds;
mod start;
mod weighted;

use std::path::Path;

use anyhow::Result;
use tablecast::{Library, Roller};

pub use nested::{pipe_command, write_table};

use crate::process::node;
use crate::race::{Contestant, Race, Writes};
use crate::worker::Worker;

type Races = fn() -> Result<Vec<Race>>;

pub const ALL: &[(&str, Races)] = &[
    ("nested", nested::in_rust),
    ("weighted", weighted::races),
    ("macro", job::races),
    ("dice", dice::races),
    ("odds", odds::races),
    ("start", start::races),
    ("pipe", nested::to_a_pipe),
    ("npm", nested::in_node),
];

const FLOOR: &str = "the floor";
const RANDOMIZER: &str = "rpg-table-randomizer";

/// Tablecast, rolling one of a file's tables into a string.
fn rolling(file: &Path, key: &str) -> Result<impl Contestant + use<>> {
    let library = Library::builder().json("tables.json", std::fs::read_to_string(file)?).build();
    let (target, mut roller) = (library.target(key)?, Roller::new(&library, 1));
    Ok(Writes(move |text: &mut String| roller.roll_into(&target, text).unwrap()))
}

/// One of the engines in `node/engines.js`, doing the same.
fn rolling_in_node(engine: &str, file: &Path, key: &str) -> Result<Worker> {
    Worker::start(node("worker.js").arg(engine).arg(file).arg(key))
}
