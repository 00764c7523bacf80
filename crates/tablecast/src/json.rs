//! Writing JSON.

use std::fmt::Write;

use serde::Serialize;

/// Serializes a value as one line of JSON that is safe to print on a terminal.
///
/// `serde_json` does not escape DEL or the C1 control characters, so this escapes them.
pub fn to_string(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("our JSON has only text for keys");
    // 0x7f is DEL, and every C1 control starts with 0xc2. Searching bytes is much faster than decoding characters.
    if !json.as_bytes().contains(&0x7f) && !json.as_bytes().contains(&0xc2) {
        return json;
    }
    json.chars().fold(String::new(), |mut safe, c| {
        if c.is_control() {
            let _ = write!(safe, "\\u{:04x}", c as u32);
        } else {
            safe.push(c);
        }
        safe
    })
}

/// Serializes key-value pairs as a JSON object, keeping their order.
pub struct Object<'a, K, V>(pub &'a [(K, V)]);

impl<K: Serialize, V: Serialize> Serialize for Object<'_, K, V> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}
