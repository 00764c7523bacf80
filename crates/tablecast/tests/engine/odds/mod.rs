//! Odds, against known answers, brute force and real rolls.

mod brute_force;
mod generators;
mod rows;
mod samples;
mod texts;

use tablecast::{Library, Limits, Roller};

/// With a small work limit, so that a test build soon reaches it.
fn hasty_roller(json: &str) -> Roller {
    let mut limits = Limits::default();
    (limits.odds_work, limits.steps) = (10_000_000, 10_000);
    Roller::new(&Library::builder().limits(limits).json("t.json", json).build(), "seed")
}

/// A table of the labels `r0`, `r1`, ... with `more` after each.
fn numbered(key: &str, rows: usize, more: &str, weight: impl Fn(usize) -> usize) -> String {
    let rows: Vec<_> =
        (0..rows).map(|row| format!(r#"{{"label": "r{row}{more}", "weight": {}}}"#, weight(row))).collect();
    format!(r#"{{"key": "{key}", "table": [{}]}}"#, rows.join(","))
}
