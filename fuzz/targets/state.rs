//! Saved state: whatever opens can be played on, and saved again.
#![no_main]

use std::sync::LazyLock;

use tablecast::{Library, Roller};
use tablecast_fuzz::{limits, or_rendered, rolling};

/// The tables that the seed was saved from.
const TABLES: &str = include_str!("../../tests/versions/1/tables.json");

static LIBRARY: LazyLock<Library> =
    LazyLock::new(|| Library::builder().json("t.json", TABLES).limits(limits()).build());

libfuzzer_sys::fuzz_target!(|saved: &str| {
    let Some(mut roller) = or_rendered(Roller::restore(&LIBRARY, saved)) else { return };
    or_rendered(roller.reroll("alien1", "size"));
    rolling::plays(&mut roller, &["everything", "cards", "alien"].map(String::from));
});
