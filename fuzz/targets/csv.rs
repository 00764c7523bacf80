//! The reader of CSV and other delimited text.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tablecast_fuzz::reading::check_read("sheet.csv", bytes);
});
