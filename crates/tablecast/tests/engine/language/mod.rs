//! Expressions, inputs, loops, rows' settings, filters and records that can be edited.

mod expressions;
mod records;
mod rows;

use tablecast::Roller;

/// Expands a text that must give no warning.
#[track_caller]
fn said(roller: &mut Roller, text: &str) -> String {
    let outcome = roller.say(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    assert!(outcome.warnings().is_empty(), "{text}: {}", outcome.warnings()[0]);
    outcome.text().to_owned()
}

/// Returns the message of the first warning that a text gives.
#[track_caller]
fn warning(roller: &mut Roller, text: &str) -> String {
    let outcome = roller.say(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    outcome.warnings().first().unwrap_or_else(|| panic!("{text} gives no warning")).message().to_owned()
}
