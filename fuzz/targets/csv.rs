//! The reader of CSV and its kin.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tablecast_fuzz::reading::reads("sheet.csv", bytes);
});
