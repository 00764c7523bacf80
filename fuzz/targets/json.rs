//! The native format, with its ranges and weights, and data worlds.
#![no_main]

use tablecast::DataWorld;
use tablecast_fuzz::{ok_or_render, reading};

libfuzzer_sys::fuzz_target!(|text: &str| {
    reading::check_read("tables.json", text.as_bytes());
    if let Some(world) = ok_or_render(DataWorld::from_json("world.json", text)) {
        let json = world.to_json();
        assert_eq!(DataWorld::from_json("again.json", &json).expect(&json).to_json(), json);
    }
});
