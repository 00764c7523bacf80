//! A file in any format: loaded, listed, rolled, checked, its odds worked out, and converted.
#![no_main]

use tablecast::{Library, Roller};
use tablecast_formats::Format;
use tablecast_fuzz::{assert_renders, assert_safe_json, inspecting, limits, reading, rolling};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let document = tablecast_formats::read_with_limits("t", bytes, &limits());
    if document.is_empty() {
        return;
    }
    for &format in Format::ALL {
        reading::check_convert(&document, format);
    }
    let library = Library::builder().document(document).limits(limits()).build();
    library.check().iter().for_each(assert_renders);
    library.tables().filter(|table| table.file().is_some()).for_each(|table| assert_safe_json(&table.to_json()));

    let (keys, mut roller) = (rolling::user_keys(&library), Roller::new(&library, bytes.len()));
    roller.options_mut().follow = bytes.len().is_multiple_of(2);
    library.check_instructions().iter().for_each(assert_renders);
    rolling::check_tables(&mut roller, &keys);
    for key in keys.iter().take(2) {
        inspecting::check_show(&library, key);
        if let Ok(target) = library.target(key) {
            inspecting::check_odds(&mut roller, &target);
        }
    }
});
