//! Saved state: any state that restores can be rolled on and saved again.
#![no_main]

use std::sync::LazyLock;

use tablecast::{Library, Roller};
use tablecast_fuzz::{limits, ok_or_render, rolling};

/// The tables that the seed input's state was saved with.
const TABLES: &str = include_str!("../../tests/versions/2/tables.json");

static LIBRARY: LazyLock<Library> =
    LazyLock::new(|| Library::builder().json("t.json", TABLES).limits(limits()).build());

libfuzzer_sys::fuzz_target!(|saved: &str| {
    let Some(mut roller) = ok_or_render(Roller::restore(&LIBRARY, saved)) else { return };
    ok_or_render(roller.reroll("alien1", "size"));
    rolling::check_tables(&mut roller, &["everything", "cards", "alien"].map(String::from));
});
