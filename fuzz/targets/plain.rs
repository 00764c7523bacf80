//! The plain-text reader, and the detection of formats and encodings from content.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tablecast_fuzz::reading::check_read("list.txt", bytes);
});
