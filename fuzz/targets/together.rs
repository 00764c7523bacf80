//! A file in any format: loaded, listed, rolled, checked, its odds worked out, and converted.
#![no_main]

use tablecast::{Library, Roller};
use tablecast_formats::Format;
use tablecast_fuzz::{is_sound_json, limits, looking, reading, renders, rolling};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let document = tablecast_formats::read_with_limits("t", bytes, &limits());
    if document.is_empty() {
        return;
    }
    for &format in Format::ALL {
        reading::converts(&document, format);
    }
    let library = Library::builder().document(document).limits(limits()).build();
    library.check().iter().for_each(renders);
    library.tables().filter(|table| table.file().is_some()).for_each(|table| is_sound_json(&table.to_json()));

    let (keys, mut roller) = (rolling::keys(&library), Roller::new(&library, bytes.len()));
    rolling::plays(&mut roller, &keys);
    for key in keys.iter().take(2) {
        looking::shows(&library, key);
        if let Ok(target) = library.target(key) {
            looking::gives_odds(&mut roller, &target);
        }
    }
});
