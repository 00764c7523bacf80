//! The xlsx and ods readers. A mutated zip archive would only fail its checksums, so an input that is not an
//! archive is zipped first. Form feeds separate its files, and the first line of each is its name.
#![no_main]

use std::io::{Cursor, Write};

use tablecast_fuzz::reading::check_read;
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
        check_read("book.xlsx", bytes);
    } else if let Ok(archive) = archive(&String::from_utf8_lossy(bytes)) {
        check_read("book.xlsx", &archive);
    }
});
