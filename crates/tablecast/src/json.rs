//! Writing JSON.

use std::fmt::Write;

use serde::Serialize;

/// Serializes a value as one line of JSON that is safe to print on a terminal.
///
/// `serde_json` does not escape DEL, the C1 control characters or direction overrides, so this escapes them.
pub fn to_string(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("our JSON has only text for keys");
    let is_unsafe = |c: char| c.is_control() || overrides_direction(c);
    // 0x7f is DEL, every C1 control starts with 0xc2, and every override with 0xe2. Searching bytes is much faster than
    // decoding characters.
    if ![0x7f, 0xc2, 0xe2].iter().any(|byte| json.as_bytes().contains(byte)) || !json.contains(is_unsafe) {
        return json;
    }
    json.chars().fold(String::new(), |mut safe, c| {
        if is_unsafe(c) {
            let _ = write!(safe, "\\u{:04x}", c as u32);
        } else {
            safe.push(c);
        }
        safe
    })
}

/// Whether a character starts or ends a direction override, embedding or isolate, which can make text display in another
/// order than it has. The marks that ordinary right-to-left text uses, such as U+200F, are not among them.
pub fn overrides_direction(c: char) -> bool {
    matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Serializes key-value pairs as a JSON object, keeping their order.
pub struct Object<'a, K, V>(pub &'a [(K, V)]);

impl<K: Serialize, V: Serialize> Serialize for Object<'_, K, V> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}
