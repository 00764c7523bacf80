//! What a user types: texts with directives, conditions and English rules; targets; names.
#![no_main]

use std::sync::LazyLock;

use tablecast::{DataWorld, Library, Roller};
use tablecast_fuzz::{inspecting, limits, ok_or_render, rolling};

static LIBRARY: LazyLock<Library> =
    LazyLock::new(|| Library::builder().json("t.json", include_str!("../seeds/json/tables")).limits(limits()).build());
static WORLD: LazyLock<DataWorld> =
    LazyLock::new(|| DataWorld::from_json("w.json", include_str!("../seeds/json/world")).expect("the seed is a world"));

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (mut roller, mut world) = (Roller::new(&LIBRARY, text), WORLD.clone());
    let options = roller.options_mut();
    (options.each_column, options.roll_dice) = (text.len() & 1 == 1, text.len() & 2 == 2);
    for target in [LIBRARY.text(text), LIBRARY.target(text), LIBRARY.name(text)].into_iter().filter_map(ok_or_render) {
        rolling::check_roll(&mut roller, &mut world, &target);
        rolling::check_roll(&mut roller, &mut world, &target);
    }
    inspecting::check_show(&LIBRARY, text);
});
