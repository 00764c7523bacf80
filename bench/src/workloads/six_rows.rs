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

/// It makes each result too long for the npm package to keep, so that every roll has to be sent whole.
const LONG_ENDING: &str = " comes over the hills in the afternoon, and lasts until well after dark";

fn write_table(ending: &str) -> Result<PathBuf> {
    let rows = ["Rain", "Fog", "Hail", "Sun", "Wind", "Snow"].map(|start| format!("{start}{ending}"));
    files::write(&format!("sky-{}.json", ending.len()), &json!([{"key": KEY, "table": rows}]).to_string())
}

pub fn in_node() -> Result<Vec<Comparison>> {
    let comparison = |(rows, ending, bar): (&str, &str, Bar)| {
        let table = write_table(ending)?;
        let comparison =
            Comparison::new(format!("{rows}, the npm package"), rolling_in_node("tablecast", &table, KEY)?);
        Ok(comparison.against(RANDOMIZER, bar, rolling_in_node(RANDOMIZER, &table, KEY)?))
    };
    [("six rows", "", Bar::WithinTimes(1.0)), ("six long rows", LONG_ENDING, Bar::None)]
        .into_iter()
        .map(comparison)
        .collect()
}

pub fn in_python() -> Result<Vec<Comparison>> {
    let table = write_table("")?;
    let rolling = |engine: &str| Worker::start(python("roll.py").arg(engine).arg(&table));
    let comparison = Comparison::new("six rows, the Python package", rolling("tablecast")?);
    Ok(vec![comparison.against("`random.choice`", Bar::WithinTimes(8.0), rolling("random")?)])
}
