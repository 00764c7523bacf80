//! The plain-text reader, and telling formats and encodings by content.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tablecast_fuzz::reading::reads("list.txt", bytes);
});
