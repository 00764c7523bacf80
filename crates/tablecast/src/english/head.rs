//! Finds the head noun of a phrase, which is the word that takes the plural.

use super::letters::{ends_with_any, starts_with_any, with_lower};
use super::scan::{self, Span};

pub struct Head {
    /// The head with any words that hyphens join to it: `man-at-arms` in `old man-at-arms with a limp`.
    pub compound: Span,
    /// The part of the compound that changes: `man` in `man-at-arms`.
    pub noun: Span,
}

impl Head {
    /// Returns the head and the word before it, since many names are two words: `mind flayer` in `old mind flayer`.
    pub fn with_word_before(&self, text: &str) -> Span {
        let before = scan::compounds(&text[..self.compound.start]).last();
        before.map_or(self.compound.start, |word| word.start)..self.compound.end
    }
}

/// Prepositions and other words that start a phrase describing the noun before them.
#[rustfmt::skip]
const LINKING_WORDS: &[&str] = &[
    "of", "in", "on", "at", "to", "for", "from", "with", "without", "by", "under", "over", "into", "upon", "against",
    "about", "near", "behind", "beneath", "inside", "atop", "that", "which", "who", "whose", "where", "named", "called",
    "worth", "containing", "de", "du",
];

const ARTICLES: &[&str] = &["a", "an", "the", "its", "his", "her", "their"];

/// Returns the head noun, or `None` if the text has no word.
pub fn find(text: &str) -> Option<Head> {
    let compound = head_compound(text)?;
    let noun = noun_in(&text[compound.clone()]);
    Some(Head { noun: compound.start + noun.start..compound.start + noun.end, compound })
}

/// Returns the last word before any trailing description, such as `with a limp` or a remark in brackets.
fn head_compound(text: &str) -> Option<Span> {
    let is = |word: &Span, test: fn(&str) -> bool| with_lower(&text[word.clone()], test);
    let mut words = scan::compounds(text).peekable();
    let mut head = words.next()?;
    let (mut earlier, mut end) = (None, head.end);
    while let Some(word) = words.next() {
        let gap = &text[std::mem::replace(&mut end, word.end)..word.start];
        if is_break(gap) || (scan::has_visible(gap, &[',']) && !is(&head, is_adjective)) {
            break;
        }
        let goes_on = words.peek().is_some();
        if goes_on && is(&word, starts_description) && !is(&head, |word| word == "o") {
            let is_verb =
                is(&head, is_past_participle) || (!is(&word, |word| word == "of") && is(&head, is_present_participle));
            return Some(earlier.filter(|_| is_verb).unwrap_or(head));
        }
        let is_last_word_trailing = !goes_on && is_postmodifier(&text[head.clone()], &text[word.clone()]);
        if !is_last_word_trailing && !is(&word, is_amount) {
            earlier = Some(std::mem::replace(&mut head, word)).filter(|it| !is(it, |word| ARTICLES.contains(&word)));
        }
    }
    Some(head)
}

fn noun_in(compound: &str) -> Span {
    const WHOLE: &[&str] = &["good-for-nothing", "free-for-all", "jack-in-the-box", "stick-in-the-mud"];
    let is_whole = with_lower(compound, |compound| starts_with_any(compound, WHOLE));
    let is_link = |word: &Span| with_lower(&compound[word.clone()], |word| LINKING_WORDS.contains(&word));
    let mut words = scan::words(compound).peekable();
    let mut noun = words.next().unwrap_or_default();
    while let Some(word) = words.next() {
        let is_found = match words.peek() {
            Some(_) => is_link(&word) && !is_whole,
            None => is_postmodifier(&compound[noun.clone()], &compound[word.clone()]),
        };
        if is_found {
            break;
        }
        noun = word;
    }
    noun
}

fn starts_description(word: &str) -> bool {
    LINKING_WORDS.contains(&word) || ARTICLES.contains(&word)
}

fn is_break(gap: &str) -> bool {
    let is_dash = gap.contains(" - ") || gap.contains("--");
    is_dash
        || scan::has_visible(gap, &['(', ':', ';', '—', '–', '\n'])
        || (gap.contains(" [") && scan::has_visible(gap, &['[']))
}

/// Whether a word is a number that follows an item's name, as in `sword +1` or `torch x3`.
fn is_amount(word: &str) -> bool {
    let digits = word.strip_prefix('x').unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `last` is a modifier that follows its noun: `knight errant`, `passer-by`.
fn is_postmodifier(noun: &str, last: &str) -> bool {
    with_lower(noun, |noun| {
        with_lower(last, |last| match last {
            "errant" | "apparent" | "presumptive" | "martial" | "elect" | "laureate" | "incarnate" | "militant" => true,
            "general" => starts_with_any(noun, &["attorney", "surgeon", "governor", "secretar", "inspector"]),
            "templar" | "hospitaller" => noun.starts_with("knight"),
            "by" | "on" | "up" => ends_with_any(noun, &["er", "ers"]) && !starts_with_any(noun, &["cover", "power"]),
            _ => false,
        })
    })
}

/// A comma after an adjective does not end the noun phrase: compare `big, ugly troll` with `torch, lit`.
fn is_adjective(word: &str) -> bool {
    #[rustfmt::skip]
    const COMMON: &[&str] = &[
        "ancient", "angry", "bent", "big", "bitter", "black", "bloody", "blue", "blunt", "bright", "brown", "cheap",
        "cold", "cruel", "damp", "dark", "deep", "dirty", "dry", "dull", "dusty", "empty", "evil", "fat", "fierce",
        "filthy", "fine", "flat", "foul", "fresh", "gaunt", "gray", "great", "green", "grey", "grim", "hairy", "hard",
        "heavy", "hot", "huge", "hungry", "large", "lean", "little", "long", "loud", "massive", "mean", "muddy",
        "narrow", "nasty", "new", "old", "pale", "plain", "quick", "quiet", "red", "rich", "rough", "round", "rusty",
        "sad", "sharp", "shiny", "short", "silent", "slender", "slimy", "slow", "small", "smooth", "soft", "sticky",
        "stout", "strange", "strong", "sturdy", "sweet", "tall", "thick", "thin", "tiny", "ugly", "vast", "warm",
        "weary", "wet", "white", "wide", "wild", "wise", "yellow", "young",
    ];
    COMMON.contains(&word)
        || ends_with_any(word, &["ous", "less"])
        || is_past_participle(word)
        || is_present_participle(word)
}

fn is_past_participle(word: &str) -> bool {
    #[rustfmt::skip]
    const IRREGULAR: &[&str] = &[
        "made", "full", "worn", "torn", "bound", "held", "hidden", "stolen", "broken", "frozen", "woven", "written",
        "forgotten", "taken", "laden", "lit", "lost", "found", "built", "caught", "clad", "hung", "stuck", "wrought",
    ];
    const NOUNS: &[&str] = &["eed", "sled", "hundred", "kindred", "thoroughbred", "woodshed", "deathbed", "riverbed"];
    IRREGULAR.contains(&word) || (word.len() > 4 && word.ends_with("ed") && !ends_with_any(word, NOUNS))
}

/// Whether a word is a verb's `-ing` form: `riding`, but not `ring`, `halfling` or `painting`.
fn is_present_participle(word: &str) -> bool {
    #[rustfmt::skip]
    const NOUNS: &[&str] = &[
        "being", "blessing", "building", "carving", "clearing", "crossing", "drawing", "earring", "engraving",
        "etching", "herring", "marking", "offering", "opening", "painting", "pudding", "spring", "stocking", "string",
        "thing", "viking", "warning", "wedding",
    ];
    let is_verb = |stem: &str| stem.len() > 2 && (!stem.ends_with('l') || ends_with_any(stem, &["wl", "ull", "eal"]));
    word.strip_suffix("ing").is_some_and(is_verb) && !NOUNS.contains(&word)
}
