//! The YAML, Foundry, Datasworn, 5etools and Tracery readers.
#![no_main]

use tablecast_fuzz::reading::check_read;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check_read(if bytes.starts_with(b"{") { "data.json" } else { "data.yaml" }, bytes);
});
