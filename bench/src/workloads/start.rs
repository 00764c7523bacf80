//! From the start of a process to its first result.

use std::process::Command;

use anyhow::Result;
use serde_json::{Value, json};

use crate::comparison::{Bar, Comparison};
use crate::files;
use crate::process::{Process, tablecast};

const FILE_BYTES: usize = 1_000_000;
const WORDS: [&str; 7] = ["mossy", "cairn", "wolves", "abandoned", "shrine", "ford", "smoke"];

pub fn comparisons() -> Result<Vec<Comparison>> {
    let file = files::write("campaign.json", &campaign())?;
    let mut ours = tablecast(&["roll", "greeting", "-f"]);
    let mut bare = Command::new(files::path("target/release/bare-json"));
    ours.arg(&file);
    bare.arg(&file);
    let comparison = Comparison::new("start to first result, 1 MB file", Process { command: ours, results: 1 });
    Ok(vec![
        comparison.against("`serde_json` parse", Bar::WithinTimes(4.0), Process { command: bare, results: 1 }).exact(),
    ])
}

/// Tables of 20 rows: half are plain text, three in ten have a weight, and one in five has a directive.
fn campaign() -> String {
    let mut text = format!("[{}", json!({"key": "greeting", "table": ["Well met."]}));
    for number in 0usize.. {
        let rows: Value = (0..20).map(|row| self::row(number, row)).collect();
        let table = json!({"key": format!("region_{number}"), "title": format!("Region {number}"), "table": rows});
        text += &format!(",\n{table}");
        if text.len() >= FILE_BYTES {
            break;
        }
    }
    text + "]"
}

fn row(table: usize, row: usize) -> Value {
    let label = format!("{} {} near mile {}", WORDS[table % 7], WORDS[row % 7], table * 20 + row);
    match row % 10 {
        0 => json!(format!("{{{{roll:2d6}}}} {label}")),
        1 => json!(format!("{label}, then {{{{table:region_{}}}}}", table / 2)),
        2..5 => json!({"label": label, "weight": 1 + row % 4}),
        _ => json!(label),
    }
}
