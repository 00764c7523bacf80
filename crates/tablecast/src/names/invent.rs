//! Invents names in the style of a list, with a Markov chain over sounds. A sound is a whole run of vowels or of
//! consonants, so a new name has no cluster that the list lacks. It also starts and ends as the list's names do.

use std::collections::{BTreeMap, BTreeSet};

use crate::english::{is_combining_mark, is_latin, is_vowel};
use crate::random::Rng;

/// How many attempts follow the list's style closely. As many again then let any sound of the right kind follow.
const ATTEMPTS: usize = 150;
/// Samples with more letters than this are ignored.
const MAX_SAMPLE_LENGTH: usize = 40;

/// Offensive words that the chain could spell by chance. A name that contains one is rejected.
#[rustfmt::skip]
const OFFENSIVE: &[&str] = &[
    "anus", "bitch", "chink", "cock", "coon", "cunt", "dick", "fag", "fuck", "gook", "hitler", "kike", "nazi", "negro",
    "nigg", "penis", "piss", "rape", "shit", "slut", "twat", "wank", "whore",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Vowels,
    Consonants,
    /// One character of a script that does not spell out its vowels.
    Syllable,
}

/// An index into [`Inventor::sounds`].
type Sound = usize;

/// A state of the Markov chain: the last two sounds, the last sound, or only the last sound's kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Context {
    Two(Option<Sound>, Sound),
    One(Sound),
    Any(Kind),
}

#[derive(Clone, Copy, Debug)]
struct Next {
    sound: Sound,
    is_last: bool,
}

/// What a new name copies from one of the samples.
#[derive(Debug)]
struct Pattern {
    /// A prefix such as `van der ` or `O'`. It may be empty.
    particle: String,
    /// The first sound as written. Copying it avoids the need for each language's rules for capitals.
    opening: String,
    first: Sound,
    length: usize,
    is_capitals: bool,
}

#[derive(Debug, Default)]
pub struct Inventor {
    sounds: Vec<(String, Kind)>,
    /// The sounds that followed each state in the samples. Repeats are kept, so a uniform pick follows their frequency.
    chain: BTreeMap<Context, Vec<Next>>,
    patterns: Vec<Pattern>,
    /// The names to avoid, in lower case, with and without particles: `de Bakker` is not new if `Bakker` is known.
    known: BTreeSet<String>,
}

impl Inventor {
    /// Learns the style of `samples`. It will give no name that is in `known`.
    pub fn new<'a>(samples: &[&str], known: impl IntoIterator<Item = &'a str>) -> Inventor {
        let mut inventor = Inventor::default();
        let mut indexes = BTreeMap::new();
        for sample in samples {
            inventor.learn(sample, &mut indexes);
            inventor.avoid(sample);
        }
        known.into_iter().for_each(|name| inventor.avoid(name));
        inventor
    }

    /// Returns a new name, or `None` if the list is too small to give one.
    pub fn invent(&self, rng: &mut Rng) -> Option<String> {
        (0..2 * ATTEMPTS).find_map(|tried| self.attempt(tried >= ATTEMPTS, rng))
    }

    fn avoid(&mut self, name: &str) {
        self.known.extend([name.trim().to_lowercase(), split_particle(name).1.to_lowercase()]);
    }

    fn learn(&mut self, name: &str, indexes: &mut BTreeMap<(String, Kind), Sound>) {
        let (particle, stem) = split_particle(name);
        let length = stem.chars().count();
        let written = if length <= MAX_SAMPLE_LENGTH && particle.len() <= MAX_SAMPLE_LENGTH {
            split_sounds(stem)
        } else {
            Vec::new()
        };
        if written.len() < 2 {
            return;
        }
        let mut index = |&(text, kind): &(&str, Kind)| {
            *indexes.entry((text.to_lowercase(), kind)).or_insert_with_key(|sound| {
                self.sounds.push(sound.clone());
                self.sounds.len() - 1
            })
        };
        let sounds: Vec<Sound> = written.iter().map(&mut index).collect();
        for (at, pair) in sounds.windows(2).enumerate() {
            let before = at.checked_sub(1).map(|before| sounds[before]);
            for context in [Context::Two(before, pair[0]), Context::One(pair[0]), Context::Any(written[at].1)] {
                self.chain.entry(context).or_default().push(Next { sound: pair[1], is_last: at + 2 == sounds.len() });
            }
        }
        let (particle, opening) = (particle.to_owned(), written[0].0.to_owned());
        let is_capitals = !stem.contains(char::is_lowercase);
        self.patterns.push(Pattern { particle, opening, first: sounds[0], length, is_capitals });
    }

    fn attempt(&self, is_loose: bool, rng: &mut Rng) -> Option<String> {
        let pattern = pick(&self.patterns, rng)?;
        let stem = self.walk(pattern, is_loose, rng)?;
        let shortest = (pattern.length - 1).max(pattern.length.min(4));
        let fits = is_loose || (shortest..=pattern.length + 2).contains(&stem.chars().count());
        let name =
            format!("{}{}", pattern.particle, if pattern.is_capitals { stem.to_uppercase() } else { stem.clone() });
        let is_new = |text: &str| !self.known.contains(&text.to_lowercase());
        let small = stem.to_lowercase();
        (fits && is_new(&stem) && is_new(&name) && !OFFENSIVE.iter().any(|word| small.contains(word))).then_some(name)
    }

    /// Walks the chain to make a name without its particle. Returns `None` if it gets too long or repeats itself.
    fn walk(&self, pattern: &Pattern, is_loose: bool, rng: &mut Rng) -> Option<String> {
        let mut stem = pattern.opening.clone();
        let mut sounds_so_far = vec![pattern.first];
        let (mut before, mut last) = (None, pattern.first);
        while stem.chars().count() < pattern.length + 4 {
            // Names in a short list share few pairs of sounds, so less context is sometimes used to get new names.
            let context = match if is_loose { 0 } else { rng.below(24) } {
                0 => Context::Any(self.sounds[last].1),
                1..=6 => Context::One(last),
                _ => Context::Two(before, last),
            };
            let next = pick(self.chain.get(&context)?, rng)?;
            if next.sound == last || sounds_so_far.windows(2).any(|pair| pair == [last, next.sound]) {
                return None;
            }
            stem.push_str(&self.sounds[next.sound].0);
            if next.is_last {
                return Some(stem);
            }
            sounds_so_far.push(next.sound);
            (before, last) = (Some(last), next.sound);
        }
        None
    }
}

fn pick<'a, T>(items: &'a [T], rng: &mut Rng) -> Option<&'a T> {
    (!items.is_empty()).then(|| &items[rng.below(items.len() as u64) as usize])
}

/// Splits a name before its last word or inner capital: `van der |Berg`, `al-|Rawi`, `Mc|Coy`.
fn split_particle(name: &str) -> (&str, &str) {
    let name = name.trim();
    let is_cut = |before: char, letter: char| {
        let is_inner_capital = letter.is_uppercase() && !before.is_uppercase() && !is_combining_mark(before);
        is_inner_capital || ((before.is_whitespace() || before == '-') && letter.is_alphabetic())
    };
    let cuts = name.chars().zip(name.char_indices().skip(1)).filter(|&(before, (_, letter))| is_cut(before, letter));
    name.split_at(cuts.last().map_or(0, |(_, (at, _))| at))
}

fn split_sounds(stem: &str) -> Vec<(&str, Kind)> {
    let mut sounds: Vec<(&str, Kind)> = Vec::new();
    let mut start = 0;
    for (at, letter) in stem.char_indices() {
        let end = at + letter.len_utf8();
        let kind = kind_of(letter, &stem[..at], &stem[end..]);
        match sounds.last_mut() {
            Some(last) if attaches_to_previous(letter) || (last.1 == kind && kind != Kind::Syllable) => {
                last.0 = &stem[start..end]
            }
            _ => {
                start = at;
                sounds.push((&stem[at..end], kind));
            }
        }
    }
    sounds
}

fn kind_of(letter: char, before: &str, after: &str) -> Kind {
    match letter.to_lowercase().next().unwrap_or(letter) {
        'u' if before.ends_with(['q', 'Q']) && after.starts_with(is_vowel) => Kind::Consonants,
        'y' if !after.starts_with(is_vowel) => Kind::Vowels,
        small if is_vowel(small) => Kind::Vowels,
        small if is_latin(small) || matches!(small, 'Ͱ'..='ԯ' | '’') => Kind::Consonants,
        _ => Kind::Syllable,
    }
}

/// Whether a character belongs to the letter before it, as accents, Indic vowel signs and small kana do.
fn attaches_to_previous(sign: char) -> bool {
    let is_indic = matches!(sign, '\u{900}'..='\u{D7F}') && matches!(sign as u32 % 0x80, 0..=3 | 0x3C..=0x57);
    is_combining_mark(sign) || is_indic || "ゃゅょャュョァィゥェォー".contains(sign)
}

#[cfg(test)]
mod tests;
