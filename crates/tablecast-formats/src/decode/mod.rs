//! Turns a file's bytes into text.
//!
//! `encoding_rs` decodes, and [`legacy_encodings`] chooses the encoding of what is not Unicode. Neither
//! recognises UTF-16 without a byte order mark, or UTF-8 with a few Windows-1252 bytes pasted into
//! it. Files of both kinds must keep opening, so each has a small check here.

mod legacy_encodings;

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use tablecast::internal::model::File;
use tablecast::internal::{Diagnose, Span};
use tablecast::{Code, Diagnostic, Error};

/// How many bytes are examined to tell UTF-16 and binary data from 8-bit text.
const SAMPLE_BYTES: usize = 4096;

/// A file's text.
pub struct Decoded<'b> {
    pub text: Cow<'b, str>,
    /// The name of its encoding, if that is a guess which may be wrong.
    pub guess: Option<&'static str>,
}

/// Returns the file's text, or `None` if it is not a text file.
pub fn decode(bytes: &[u8]) -> Option<Decoded<'_>> {
    if bytes.starts_with(b"%PDF-") {
        return None;
    }
    let (encoding, bom_length) = Encoding::for_bom(bytes)
        .or_else(|| Some((utf16_without_bom(bytes).or_else(|| legacy_encodings::declared_in_seven_bits(bytes))?, 0)))
        .unwrap_or((UTF_8, 0));
    let bytes = &bytes[bom_length..];
    let decoded = match encoding.decode_without_bom_handling_and_without_replacement(bytes) {
        Some(text) => Decoded { text, guess: None },
        None if encoding != UTF_8 => return None,
        None => utf8_with_stray_bytes(bytes).unwrap_or_else(|| legacy_encodings::decode(bytes)),
    };
    (!looks_binary(&decoded.text)).then_some(decoded)
}

/// Warns that a file's encoding was guessed, at the first character that depends on the guess.
pub fn warn_of_guess(file: &mut File, guess: &str) {
    let first = file.source.text.char_indices().find(|(_, c)| !c.is_ascii());
    let span = first.map(|(at, c)| Span::new(at, at + c.len_utf8())).unwrap_or_default();
    let warning = Diagnostic::warning(Code::Guessed, format!("this file is not UTF-8, so it is read as {guess}"));
    let help = "check its letters, and save it as UTF-8 to silence this warning";
    let warning = warning.with_help(help).at(&file.source, span);
    // Inspiration Pad itself saves in this encoding, so a warning on every roll would nearly always be needless.
    if file.unlinked.is_some() && guess == WINDOWS_1252.name() {
        return file.hints.push(warning);
    }
    // Notes that have only loose tables stay quiet until one of those is rolled.
    match file.problems.is_empty() && file.tables.iter().all(|table| table.standing.is_loose()) {
        true => file.tables.iter_mut().for_each(|table| table.problems.insert(0, warning.clone())),
        false => file.problems.insert(0, warning),
    }
}

/// Recognises UTF-16 by its zero bytes: line ends, digits and punctuation each have one, always on the same side.
fn utf16_without_bom(bytes: &[u8]) -> Option<&'static Encoding> {
    let pairs = bytes[..bytes.len().min(SAMPLE_BYTES)].chunks_exact(2);
    let zeros = |side: usize| pairs.clone().filter(|pair| pair[side] == 0 && pair[1 - side] != 0).count();
    match (zeros(0), zeros(1)) {
        (first, second) if first.max(second) * 16 < pairs.len() => None,
        (first, second) if second > first * 4 => Some(UTF_16LE),
        (first, second) if first > second * 4 => Some(UTF_16BE),
        _ => None,
    }
}

/// Decodes text that is mostly UTF-8, reading the invalid bytes as Windows-1252. Returns `None` if it is more likely
/// in another encoding.
fn utf8_with_stray_bytes(bytes: &[u8]) -> Option<Decoded<'_>> {
    let valid: usize = bytes.utf8_chunks().map(|chunk| chunk.valid().chars().filter(|c| !c.is_ascii()).count()).sum();
    let invalid: usize = bytes.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
    // A few characters of a Chinese, Japanese or Korean encoding are often valid UTF-8 by chance.
    let is_clear = valid >= invalid.saturating_mul(8);
    if valid < invalid || (!is_clear && legacy_encodings::declared(bytes).is_some()) {
        return None;
    }
    let pieces = bytes
        .utf8_chunks()
        .flat_map(|chunk| [chunk.valid().into(), WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0]);
    let text: String = pieces.collect();
    let is_sure = is_clear || legacy_encodings::count_odd_characters(&text) == 0;
    Some(Decoded { text: text.into(), guess: (!is_sure).then_some("a mix of UTF-8 and windows-1252") })
}

/// Returns whether the text starts like binary data: it has a NUL, or many other control characters.
fn looks_binary(text: &str) -> bool {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let controls = sample.chars().filter(|&c| c.is_control() && !c.is_whitespace() && c != '\u{1b}').count();
    sample.trim_end_matches('\0').contains('\0') || (controls > 8 && controls * 20 > sample.len())
}

/// Returns the error for a file that [`decode`] refused, naming its type if that is a common one.
pub fn not_text(bytes: &[u8]) -> Error {
    let (what, help) = match bytes {
        [b'%', b'P', b'D', b'F', ..] => ("a PDF", "copy the table from it into a text file"),
        [0xD0, 0xCF, 0x11, 0xE0, ..] => ("an old or locked Office file", "save it as xlsx or CSV, with no password"),
        _ => ("not text", "text must be UTF-8, UTF-16 or Windows-1252"),
    };
    Error::error(Code::Syntax, format!("this file cannot be read: it is {what}")).with_help(help)
}

/// Returns the text with `\n` for every line end, and without the NUL or Ctrl-Z that old editors leave at its end.
pub fn with_plain_line_ends(text: Cow<'_, str>) -> String {
    const OTHER_LINE_ENDS: [char; 4] = ['\r', '\u{85}', '\u{2028}', '\u{2029}'];
    let mut text = match text.contains(OTHER_LINE_ENDS) {
        true => text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace(OTHER_LINE_ENDS, "\n"),
        false => text.into_owned(),
    };
    text.truncate(text.trim_end_matches(['\0', '\u{1a}']).len());
    text
}

/// Removes a code fence around the whole file, which text copied from a chat or a forum often has. The fence's
/// first line is left empty, so that line numbers stay the same.
pub fn without_fence(text: Cow<'_, str>) -> Cow<'_, str> {
    let inside = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    match inside.filter(|inside| !inside.contains("```")).and_then(|inside| Some(&inside[inside.find(['\r', '\n'])?..]))
    {
        Some(inside) => Cow::Owned(inside.to_owned()),
        None => text,
    }
}

/// Returns each line's byte offset and its text, without the line end.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    text.split('\n').scan(0, |start, line| Some((std::mem::replace(start, *start + line.len() + 1), line)))
}
