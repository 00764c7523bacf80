//! The native format, with its ranges, weights and settings, and data worlds.
#![no_main]

use tablecast::{DataWorld, Library, Roller};
use tablecast_fuzz::{limits, ok_or_render, reading, rolling};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let document = reading::check_read("tables.json", text.as_bytes());
    if !document.is_empty() {
        let library = Library::builder().document(document).limits(limits()).build();
        rolling::check_tables(&mut Roller::new(&library, text.len()), &rolling::user_keys(&library));
    }
    if let Some(world) = ok_or_render(DataWorld::from_json("world.json", text)) {
        let json = world.to_json();
        assert_eq!(DataWorld::from_json("again.json", &json).expect(&json).to_json(), json);
    }
});
