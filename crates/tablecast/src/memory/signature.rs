//! How saved state recognises a row or an inline list again after its file has been edited.
//!
//! A signature holds only hashes, so a save stays small and gives away no text that the player has not seen. Saves
//! depend on these values, so the way they are computed must not change.

use crate::random::fingerprint;

/// Several descriptions of one row or list, from the strictest to the loosest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature {
    /// The hash of a row's `id` if it has one, and otherwise of its content.
    pub identity: u64,
    /// The hash of everything but the `id`. It still matches after a row gains an `id`.
    pub content: u64,
    /// The hash of the label alone. It still matches after a row gains a column.
    pub label: u64,
    pub sketch: Sketch,
    pub has_id: bool,
}

impl Signature {
    /// Returns the signature of a row that has only a label, such as an option of an inline list.
    pub fn of_label(label: &str) -> Signature {
        let hash = fingerprint(["row", label, ""]);
        Signature { sketch: Sketch::of(label), ..Signature::of_hash(hash) }
    }

    /// Returns a signature for a row of which only one hash is known.
    pub fn of_hash(hash: u64) -> Signature {
        Signature { identity: hash, content: hash, label: hash, sketch: Sketch(0), has_id: false }
    }

    /// Whether the two could be the same row. Giving a row another `id` is how an author says that it is a new row.
    pub fn may_be(&self, other: &Signature) -> bool {
        !(self.has_id && other.has_id) || self.identity == other.identity
    }
}

/// A hash that changes little when its text changes little: a MinHash with 16 buckets of 4 bits, of which 0 is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sketch(pub u64);

const BUCKETS: usize = 16;
/// The start of a long text is enough to recognise it.
const MAX_SKETCHED_BYTES: usize = 2000;

impl Sketch {
    /// The features are each word's pairs of nearby letters. A pair has no order, so swapping two letters changes few
    /// features. It includes the word's first letter, because any two long texts share most plain pairs.
    pub fn of(text: &str) -> Sketch {
        let mut smallest = [u64::MAX; BUCKETS];
        let text = &text[..text.floor_char_boundary(MAX_SKETCHED_BYTES)];
        for word in text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
            let mut letters = word.chars().flat_map(char::to_lowercase).chain([' ']);
            let first = letters.next().unwrap_or(' ');
            // Chinese and Japanese have no spaces, so there a "word" is a whole clause and its first letter says little.
            let initial = if first < '\u{2e80}' { first } else { ' ' };
            let mut recent = [first; 2];
            for letter in letters {
                for earlier in recent {
                    let feature = [initial, earlier.min(letter), earlier.max(letter)];
                    let hash = mix(feature.iter().fold(0, |bits, &letter| bits << 21 | u64::from(letter)));
                    let bucket = &mut smallest[hash as usize % BUCKETS];
                    *bucket = hash.min(*bucket);
                }
                recent = [recent[1], letter];
            }
        }
        let digit = |hash: u64| if hash == u64::MAX { 0 } else { 1 + (hash >> 4) % 15 };
        Sketch(smallest.iter().fold(0, |bits, &hash| bits << 4 | digit(hash)))
    }

    /// If about half or more of the shorter text is in the longer one, returns a score that is higher the more alike
    /// the two are.
    pub fn likeness(self, other: Sketch) -> Option<u32> {
        let count = |wanted: fn(u64, u64) -> bool| {
            (0..BUCKETS).filter(|at| wanted(self.0 >> (4 * at) & 15, other.0 >> (4 * at) & 15)).count() as u32
        };
        let shared = count(|a, b| a != 0 && a == b);
        let shorter = count(|a, _| a != 0).min(count(|_, b| b != 0));
        (shared > 0 && 2 * shared >= shorter).then(|| 1000 * shared / count(|a, b| a != 0 || b != 0))
    }
}

/// The finalizer of SplitMix64, which spreads every input bit over the output.
fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[cfg(test)]
mod tests {
    use super::*;

    fn are_alike(a: &str, b: &str) -> bool {
        Sketch::of(a).likeness(Sketch::of(b)).is_some()
    }

    #[test]
    fn a_mended_typo_or_an_added_word_leaves_a_text_alike() {
        for (before, after) in [
            ("fnid", "find"),
            ("Helo", "Hello!"),
            ("You fnid a ruby.", "You find a ruby."),
            ("A wolf howls", "A grey wolf howls"),
            ("Дверь скирпит", "Дверь скрипит"),
            ("扉が開いて風が吹き込む", "窓が開いて風が吹き込む"),
        ] {
            assert!(are_alike(before, after), "{before}");
        }
    }

    #[test]
    fn unrelated_texts_are_not_alike() {
        let texts = [
            "",
            "yes",
            "You find a ruby.",
            "The floor gives way.",
            "A cold wind blows down from the pass, and the mules refuse to go on until the sun is up.",
            "Nobody in the village will say where the miller went, though his wheel still turns at night.",
        ];
        for (at, a) in texts.iter().enumerate() {
            texts[..at].iter().for_each(|b| assert!(!are_alike(a, b), "{a} / {b}"));
        }
    }
}
