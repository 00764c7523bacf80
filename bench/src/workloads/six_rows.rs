//! A roll on a table of six rows through the packages, which mostly measures the cost of a call.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::{RANDOMIZER, rolling_in_node};
use crate::comparison::{Bar, Comparison};
use crate::files;
use crate::process::python;
use crate::worker::Worker;

const KEY: &str = "sky";

fn write_table() -> Result<PathBuf> {
    let table = json!([{"key": KEY, "table": ["Rain", "Fog", "Hail", "Sun", "Wind", "Snow"]}]);
    files::write("sky.json", &table.to_string())
}

pub fn in_node() -> Result<Comparison> {
    let table = write_table()?;
    let comparison = Comparison::new("six rows, the npm package", rolling_in_node("tablecast", &table, KEY)?);
    Ok(comparison.against(RANDOMIZER, Bar::WithinTimes(1.0), rolling_in_node(RANDOMIZER, &table, KEY)?))
}

pub fn in_python() -> Result<Vec<Comparison>> {
    let table = write_table()?;
    let rolling = |engine: &str| Worker::start(python("roll.py").arg(engine).arg(&table));
    let comparison = Comparison::new("six rows, the Python package", rolling("tablecast")?);
    Ok(vec![comparison.against("`random.choice`", Bar::WithinTimes(8.0), rolling("random")?)])
}
