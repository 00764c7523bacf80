//! The HTML reader.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tablecast_fuzz::reading::check_read("page.html", bytes);
});
