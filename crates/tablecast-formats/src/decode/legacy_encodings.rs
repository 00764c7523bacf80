//! Decodes text that is not Unicode: as a web page declares, or else as `chardetng` guesses.
//!
//! The detector does not say how sure it is, and a short table gives it little to go on: it takes `£5` for `Ł5`. So
//! text that reads well as Windows-1252 is taken to be that, and most other guesses get a warning.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, ISO_2022_JP, UTF_8, WINDOWS_1250, WINDOWS_1252};

use super::{Decoded, SAMPLE_BYTES};

/// How many bytes `chardetng` is given. It is much slower than decoding.
const DETECTOR_BYTES: usize = 1 << 20;
/// With this many bytes of a script other than Latin, the detector can be trusted.
const CONVINCING_BYTES: usize = 100;

pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    let declared = declared(bytes).and_then(|it| it.decode_without_bom_handling_and_without_replacement(bytes));
    if let Some(text) = declared {
        return Decoded { text, guess: None };
    }
    let western = WINDOWS_1252.decode_without_bom_handling(bytes).0;
    let odd = count_odd_characters(&western);
    if odd == 0 {
        return Decoded { text: western, guess: None };
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(DETECTOR_BYTES)], bytes.len() <= DETECTOR_BYTES);
    let encoding = match detector.guess(None, Utf8Detection::Deny) {
        // Icelandic would be read as `đ` and `ţ`, which no language has both of.
        guess if guess == WINDOWS_1250 && western.contains('ð') && western.contains('þ') => WINDOWS_1252,
        guess => guess,
    };
    let (text, has_errors) = encoding.decode_without_bom_handling(bytes);
    let high_bytes = bytes.iter().filter(|byte| !byte.is_ascii()).count();
    let is_sure = match text == western {
        true => odd * 100 <= high_bytes,
        // The detector takes a hint as a web domain. A guess that withstands a Western hint is not a close one.
        false => high_bytes >= CONVINCING_BYTES && detector.guess(Some(b"fr"), Utf8Detection::Deny) == encoding,
    };
    let name = if text == western { WINDOWS_1252.name() } else { encoding.name() };
    Decoded { text, guess: (has_errors || !is_sure).then_some(name) }
}

/// Returns the encoding that a page names in a `<meta>` tag or an XML declaration, unless that is Unicode.
pub fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = bytes[..bytes.len().min(SAMPLE_BYTES)].trim_ascii_start();
    if !head.starts_with(b"<") {
        return None;
    }
    let head = String::from_utf8_lossy(head).to_ascii_lowercase();
    let outside_comments = head.split("-->").map(|part| part.split_once("<!--").map_or(part, |(before, _)| before));
    let encoding = outside_comments.flat_map(|part| part.split('<')).find_map(|tag| {
        let (tag, _) = tag.split_once('>')?;
        let in_meta = tag.strip_prefix("meta").and_then(|rest| rest.split_once("charset"));
        let (_, rest) = in_meta.or_else(|| tag.strip_prefix("?xml")?.split_once("encoding"))?;
        let label = rest.trim_start().strip_prefix('=')?.trim_start_matches([' ', '"', '\'']);
        Encoding::for_label_no_replacement(label.split([' ', '"', '\'', ';', '/']).next()?.as_bytes())
    });
    encoding.filter(|encoding| encoding.output_encoding() != UTF_8)
}

/// Returns ISO-2022-JP if a page declares it and has only ASCII bytes, which would otherwise pass for UTF-8.
pub fn declared_in_seven_bits(bytes: &[u8]) -> Option<&'static Encoding> {
    declared(bytes).filter(|&encoding| encoding == ISO_2022_JP && bytes.is_ascii())
}

/// Counts the characters that are out of place in a Western European language.
pub fn count_odd_characters(text: &str) -> usize {
    let asks = text.contains('?');
    let is_odd = |&(at, c): &(usize, char)| {
        let neighbour = |c: Option<char>| c.map_or(' ', lower_case);
        let (before, after) = (text[..at].chars().next_back(), text[at + c.len_utf8()..].chars().next());
        // `¿` opens a question, and its byte is the Polish `ż`.
        (c == '¿' && !asks) || !fits_between(neighbour(before), lower_case(c), neighbour(after))
    };
    text.char_indices().filter(|(_, c)| !c.is_ascii()).filter(is_odd).count()
}

fn lower_case(c: char) -> char {
    c.to_lowercase().next().unwrap_or(c)
}

/// Whether a character is usual between these two. Each comment gives the letters that other Latin encodings have at
/// the same byte, which stand in other places in a word.
fn fits_between(before: char, c: char, after: char) -> bool {
    let is_vowel = |c: char| "aeiouyáéíóú".contains(c);
    let is_accented = |c: char| c.is_alphabetic() && !c.is_ascii();
    let (starts_word, ends_word) = (!before.is_alphabetic(), !after.is_alphabetic());
    // Other scripts come out as whole words of accented letters.
    let is_in_latin_word = before.is_ascii_alphabetic()
        || after.is_ascii_alphabetic()
        || !(is_accented(before) || is_accented(after) || !"àáéèóåø".contains(c));
    match c {
        '’' | '´' | '–' | '—' | '…' | '·' | '\u{a0}' | '\u{ad}' => true,
        '‘' | '“' | '”' | '„' | '•' | '°' | '²' | '×' | '€' | '™' | '«' | '»' | '½' | '§' => {
            starts_word || ends_word
        }
        '¡' | '¿' => starts_word,
        '©' | '®' | '†' | '‡' => ends_word,
        'º' | 'ª' => before.is_ascii_digit() || (before == 'n' && ends_word),
        _ if !c.is_alphabetic() => starts_word && ends_word && !c.is_control(),
        'ã' => "oe".contains(after) || "çhm".contains(before), // ă
        _ if !is_in_latin_word => false,
        'á' | 'é' | 'í' | 'ó' | 'ú' | 'ä' | 'ö' | 'ü' | 'ß' | 'å' | 'ô' => true,
        'â' | 'î' | 'û' => "gmnlprtc".contains(after) && !"jkvz".contains(before), // ā, ī, ū, ű
        'à' | 'ì' | 'ò' => ends_word && !"kz".contains(before),                    // ą, ě, ň
        'ù' => ends_word && "oit".contains(before),                                // ů
        'è' => {
            (ends_word && " 'fho".contains(before))
                || (!starts_word && !"aeo".contains(before) && "bcdglmnqrstvz".contains(after))
        } // č
        'ê' => "tmnvls".contains(after) || "cv".contains(before) || ("pr".contains(before) && "cp".contains(after)), // ę
        'ë' | 'ï' => is_vowel(before),              // ė, ď
        'ç' => "aouãõ".contains(after),             // ē
        'ñ' => is_vowel(before) && is_vowel(after), // ń
        'õ' => after == 'e',                        // ő
        'œ' => "ui".contains(after),                // ś
        'æ' | 'ø' => !is_vowel(before) && (!is_vowel(after) || "yi".contains(after)) && !is_accented(before), // ć, ř
        _ => false,
    }
}
