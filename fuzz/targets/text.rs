//! What a user types: texts with directives, expressions and English rules; targets; names; paths to fields.
#![no_main]

use std::sync::LazyLock;

use tablecast::{DataWorld, Library, Roller};
use tablecast_fuzz::{inspecting, limits, ok_or_render, rolling};

static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let builder = Library::builder().json("t.json", include_str!("../seeds/json/tables"));
    builder.json("g.json", include_str!("../seeds/json/generators")).limits(limits()).build()
});
static WORLD: LazyLock<DataWorld> =
    LazyLock::new(|| DataWorld::from_json("w.json", include_str!("../seeds/json/world")).expect("the seed is a world"));

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (mut roller, mut world) = (Roller::new(&LIBRARY, text), WORLD.clone());
    let options = roller.options_mut();
    (options.each_column, options.roll_dice) = (text.len() & 1 == 1, text.len() & 2 == 2);
    for target in [LIBRARY.text(text), LIBRARY.target(text), LIBRARY.name(text)].into_iter().filter_map(ok_or_render) {
        rolling::check_roll(&mut roller, &mut world, &target);
        rolling::check_roll(&mut roller, &mut world, &target);
        // Odds take much longer than a roll.
        if text.len().is_multiple_of(8) {
            inspecting::check_odds(&mut roller, &target);
        }
    }
    if !text.contains('{') && ok_or_render(roller.make_as("fair", "may")).is_some() {
        rolling::check_edits(&mut roller, "may", text);
        rolling::check_store(&mut roller, text);
    }
    inspecting::check_show(&LIBRARY, text);
});
