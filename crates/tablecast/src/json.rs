//! Writing JSON.

use std::fmt::Write;

use serde::Serialize;

/// One line of JSON that is safe to print: serde leaves DEL and the C1 controls as they are.
pub fn to_string(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("our JSON has only text for keys");
    // DEL, and the first byte of each C1 control: bytes are much quicker to search than characters.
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

/// Pairs that serialize as an object, in their order.
pub struct Object<'a, K, V>(pub &'a [(K, V)]);

impl<K: Serialize, V: Serialize> Serialize for Object<'_, K, V> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}
