//! From bytes to text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use tablecast::internal::Diagnose;
use tablecast::{Code, Error};

/// Bytes looked at to tell UTF-16 and binary data from 8-bit text.
const SAMPLE: usize = 4096;

/// UTF-8, UTF-16 or Windows-1252, or `None` for what is not text.
pub fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    if bytes.starts_with(b"%PDF-") {
        return None;
    }
    let (encoding, mark) = Encoding::for_bom(bytes).or_else(|| Some((unmarked_utf16(bytes)?, 0))).unwrap_or((UTF_8, 0));
    let bytes = &bytes[mark..];
    let text = match encoding.decode_without_bom_handling_and_without_replacement(bytes) {
        Some(text) => text,
        None if encoding == UTF_8 => legacy(bytes),
        None => return None,
    };
    let sample = &text[..text.floor_char_boundary(SAMPLE)];
    let controls = sample.chars().filter(|&c| c.is_control() && !c.is_whitespace() && c != '\u{1b}').count();
    let is_binary = sample.trim_end_matches('\0').contains('\0') || (controls > 8 && controls * 20 > sample.len());
    (!is_binary).then_some(text)
}

pub fn not_text(bytes: &[u8]) -> Error {
    let (what, help) = match bytes {
        [b'%', b'P', b'D', b'F', ..] => ("a PDF", "copy the table from it into a text file"),
        [0xD0, 0xCF, 0x11, 0xE0, ..] => ("an old or locked Office file", "save it as xlsx or CSV, with no password"),
        _ => ("not text", "text must be UTF-8, UTF-16 or Windows-1252"),
    };
    Error::error(Code::Syntax, format!("this file cannot be read: it is {what}")).with_help(help)
}

/// Line ends, digits and punctuation have a zero byte in UTF-16, and all on the same side.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let pairs = bytes[..bytes.len().min(SAMPLE)].chunks_exact(2);
    let zeros = |side: usize| pairs.clone().filter(|pair| pair[side] == 0 && pair[1 - side] != 0).count();
    match (zeros(0), zeros(1)) {
        (high, low) if high.max(low) * 16 < pairs.len() => None,
        (high, low) if low > high * 4 => Some(UTF_16LE),
        (high, low) if high > low * 4 => Some(UTF_16BE),
        _ => None,
    }
}

/// Windows-1252, or UTF-8 into which some of it was pasted.
fn legacy(bytes: &[u8]) -> Cow<'_, str> {
    let windows = |bytes| WINDOWS_1252.decode_without_bom_handling(bytes).0;
    let sound: usize = bytes.utf8_chunks().map(|chunk| chunk.valid().chars().filter(|c| !c.is_ascii()).count()).sum();
    let stray: usize = bytes.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
    match sound >= stray {
        true => bytes
            .utf8_chunks()
            .flat_map(|chunk| [chunk.valid().into(), windows(chunk.invalid())])
            .collect::<String>()
            .into(),
        false => windows(bytes),
    }
}

/// The text with `\n` for every line end, and without the marks that old editors leave at its end.
pub fn with_plain_line_ends(text: Cow<'_, str>) -> String {
    const OTHERS: [char; 4] = ['\r', '\u{85}', '\u{2028}', '\u{2029}'];
    let mut text = match text.contains(OTHERS) {
        true => text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace(OTHERS, "\n"),
        false => text.into_owned(),
    };
    text.truncate(text.trim_end_matches(['\0', '\u{1a}']).len());
    text
}

/// What is inside the code fence that a chat or a forum puts around a whole file. Its lines keep their numbers.
pub fn without_fence(text: Cow<'_, str>) -> Cow<'_, str> {
    let inside = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    match inside.filter(|inside| !inside.contains("```")).and_then(|inside| Some(&inside[inside.find(['\r', '\n'])?..]))
    {
        Some(inside) => Cow::Owned(inside.to_owned()),
        None => text,
    }
}

/// Each line without its end, and where it starts.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    text.split('\n').scan(0, |start, line| Some((std::mem::replace(start, *start + line.len() + 1), line)))
}
