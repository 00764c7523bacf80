//! Hashes in saved state. They are written as hexadecimal text, because `JSON.parse` would round a 64-bit number.

use serde::{Deserialize, Serialize};

use crate::memory::{Signature, Sketch};

/// A fingerprint, written as 16 hexadecimal digits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Hash(pub u64);

impl From<Hash> for String {
    fn from(hash: Hash) -> String {
        format!("{:016x}", hash.0)
    }
}

impl TryFrom<String> for Hash {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Hash, Self::Error> {
        u64::from_str_radix(&text, 16).map(Hash)
    }
}

/// A signature, written as `SKETCH LABEL CONTENT IDENTITY`, with `#` in front if the row has an `id`. Hashes at the end
/// that repeat the one before are left out.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct SavedSignature(pub Signature);

impl From<SavedSignature> for String {
    fn from(SavedSignature(signature): SavedSignature) -> String {
        let Signature { identity, content, label, sketch, has_id } = signature;
        let count = if identity != content { 4 } else { 2 + usize::from(content != label) };
        let hashes = [sketch.0, label, content, identity].map(|hash| format!("{hash:x}"));
        format!("{}{}", if has_id { "#" } else { "" }, hashes[..count].join(" "))
    }
}

impl TryFrom<String> for SavedSignature {
    type Error = &'static str;

    fn try_from(text: String) -> Result<SavedSignature, Self::Error> {
        let hashes = text.strip_prefix('#').unwrap_or(&text).split(' ').map(|hash| u64::from_str_radix(hash, 16).ok());
        let (sketch, label, content, identity) = match hashes.collect::<Option<Vec<u64>>>().as_deref() {
            Some(&[sketch, label]) => (sketch, label, label, label),
            Some(&[sketch, label, content]) => (sketch, label, content, content),
            Some(&[sketch, label, content, identity]) => (sketch, label, content, identity),
            _ => return Err("a row is not two to four hexadecimal numbers"),
        };
        let has_id = text.starts_with('#');
        Ok(SavedSignature(Signature { identity, content, label, sketch: Sketch(sketch), has_id }))
    }
}
