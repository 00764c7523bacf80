//! Saved state: any state that restores can be rolled on and saved again.
#![no_main]

use std::sync::LazyLock;

use tablecast::{DataWorld, Library, Roller};
use tablecast_fuzz::{assert_renders, limits, ok_or_render, rolling};

/// The tables that the seed inputs' states were saved with.
const TABLES: &str = include_str!("../../tests/versions/2/tables.json");
const GENERATORS: &str = include_str!("../seeds/json/generators");

static LIBRARY: LazyLock<Library> =
    LazyLock::new(|| Library::builder().json("t.json", TABLES).json("g.json", GENERATORS).limits(limits()).build());

libfuzzer_sys::fuzz_target!(|saved: &str| {
    let Some(mut roller) = ok_or_render(Roller::restore(&LIBRARY, saved)) else { return };
    ok_or_render(roller.reroll("alien1", "size"));
    roller.check_state().iter().for_each(assert_renders);
    rolling::check_edits(&mut roller, "may", "stalls.1.keeper");
    if let Some(target) = ok_or_render(LIBRARY.text("{{=bag}} {table:barks} {table:days}")) {
        rolling::check_roll(&mut roller, &mut DataWorld::new(), &target);
    }
    rolling::check_tables(&mut roller, &["everything", "cards", "alien", "barks"].map(String::from));
});
