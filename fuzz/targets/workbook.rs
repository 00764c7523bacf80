//! The xlsx and ods readers. A changed archive would only fail its checksums, so an input that is no
//! archive is made into one: form feeds separate its parts, and a part's first line is its name.
#![no_main]

use std::io::{Cursor, Write};

use tablecast_fuzz::reading::reads;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

fn archive(parts: &str) -> ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts.split('\u{c}').filter_map(|part| part.split_once('\n')) {
        zip.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))?;
        zip.write_all(content.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if bytes.starts_with(b"PK") {
        reads("book.xlsx", bytes);
    } else if let Ok(archive) = archive(&String::from_utf8_lossy(bytes)) {
        reads("book.xlsx", &archive);
    }
});
