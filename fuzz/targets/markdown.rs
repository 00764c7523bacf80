//! The Markdown reader.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tablecast_fuzz::reading::check_read("notes.md", bytes);
});
