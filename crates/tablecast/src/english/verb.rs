//! The past tense.

use super::ending::{self, Change, NO_CHANGE};
use super::letters::{ends_in_consonant_y, is_latin, is_vowel, with_lower};
use super::scan;

#[rustfmt::skip]
const IRREGULAR: &[Change] = &[
    ("am", "was"), ("are", "were"), ("be", "was"), ("is", "was"), ("has", "had"), ("can", "could"),
    ("arise", "arose"), ("awake", "awoke"), ("bear", "bore"), ("begin", "began"), ("bend", "bent"),
    ("beseech", "besought"), ("bind", "bound"), ("bite", "bit"), ("bleed", "bled"), ("blow", "blew"),
    ("break", "broke"), ("breed", "bred"), ("bring", "brought"), ("build", "built"), ("buy", "bought"),
    ("catch", "caught"), ("choose", "chose"), ("cling", "clung"), ("come", "came"), ("creep", "crept"),
    ("deal", "dealt"), ("dig", "dug"), ("do", "did"), ("draw", "drew"), ("drink", "drank"), ("drive", "drove"),
    ("dwell", "dwelt"), ("eat", "ate"), ("fall", "fell"), ("feed", "fed"), ("feel", "felt"), ("fight", "fought"),
    ("find", "found"), ("flee", "fled"), ("fling", "flung"), ("fly", "flew"), ("forbid", "forbade"),
    ("forsake", "forsook"), ("freeze", "froze"), ("get", "got"), ("give", "gave"), ("go", "went"),
    ("grind", "ground"), ("grow", "grew"), ("hang", "hung"), ("have", "had"), ("hear", "heard"), ("hide", "hid"),
    ("hold", "held"), ("keep", "kept"), ("kneel", "knelt"), ("know", "knew"), ("lay", "laid"), ("lead", "led"),
    ("leave", "left"), ("lend", "lent"), ("light", "lit"), ("lose", "lost"), ("make", "made"), ("mean", "meant"),
    ("meet", "met"), ("pay", "paid"), ("rend", "rent"), ("ride", "rode"), ("ring", "rang"), ("rise", "rose"),
    ("run", "ran"), ("say", "said"), ("see", "saw"), ("seek", "sought"), ("sell", "sold"), ("send", "sent"),
    ("shake", "shook"), ("shine", "shone"), ("shoot", "shot"), ("shrink", "shrank"), ("sing", "sang"),
    ("sink", "sank"), ("sit", "sat"), ("slay", "slew"), ("sleep", "slept"), ("slide", "slid"), ("sling", "slung"),
    ("slink", "slunk"), ("smite", "smote"), ("speak", "spoke"), ("speed", "sped"), ("spend", "spent"),
    ("spin", "spun"), ("spit", "spat"), ("spring", "sprang"), ("stand", "stood"), ("steal", "stole"),
    ("stick", "stuck"), ("sting", "stung"), ("stink", "stank"), ("stride", "strode"), ("strike", "struck"),
    ("string", "strung"), ("strive", "strove"), ("swear", "swore"), ("sweep", "swept"), ("swim", "swam"),
    ("swing", "swung"), ("take", "took"), ("teach", "taught"), ("tear", "tore"), ("tell", "told"),
    ("think", "thought"), ("throw", "threw"), ("tread", "trod"), ("wake", "woke"), ("wear", "wore"),
    ("weave", "wove"), ("weep", "wept"), ("win", "won"), ("wind", "wound"), ("wring", "wrung"), ("write", "wrote"),
];

#[rustfmt::skip]
const UNCHANGED: &[&str] = &[
    "beat", "bet", "bid", "burst", "cast", "cost", "cut", "hit", "hurt", "let", "put", "quit", "read", "rid", "set",
    "shed", "shut", "slit", "split", "spread", "thrust", "wed",
];

/// An irregular verb keeps its past tense after one of these prefixes: `overthrew`, `undid`.
const PREFIXES: &[&str] = &["be", "for", "fore", "mis", "out", "over", "re", "un", "under", "up", "way", "with"];

/// Regular verbs that only look like a prefix and an irregular verb.
const NOT_PREFIXED: &[&str] = &["behave", "relay", "belay", "beam", "ream"];

/// Longer verbs that double their last letter, as those of one syllable do.
#[rustfmt::skip]
const DOUBLING: &[&str] = &[
    "abhor", "acquit", "admit", "commit", "compel", "confer", "control", "defer", "deter", "dispel", "embed", "emit",
    "entrap", "equip", "excel", "expel", "incur", "kidnap", "occur", "omit", "outwit", "patrol", "permit", "prefer",
    "propel", "rebel", "recur", "refer", "regret", "repel", "submit", "transfer", "transmit", "unplug", "unwrap",
];

/// Appends the text with its first word in the past tense.
pub fn past(text: &str, out: &mut String) {
    let Some(first) = scan::compounds(text).next() else { return out.push_str(text) };
    let start = first.start + scan::words(&text[first.clone()]).last().map_or(0, |word| word.start);
    let word = &text[start..first.end];
    out.push_str(&text[..start]);
    ending::change(word, with_lower(word, change), out);
    out.push_str(&text[first.end..]);
}

fn change(word: &str) -> Change {
    let stems =
        PREFIXES.iter().filter_map(|prefix| word.strip_prefix(prefix)).filter(|_| !NOT_PREFIXED.contains(&word));
    std::iter::once(word).chain(stems).find_map(irregular).unwrap_or_else(|| regular(word))
}

fn irregular(word: &str) -> Option<Change> {
    let unchanged = || UNCHANGED.contains(&word).then_some(NO_CHANGE);
    IRREGULAR.iter().copied().find(|&(present, _)| present == word).or_else(unchanged)
}

fn regular(word: &str) -> Change {
    const DOUBLED: &[&str] = &["bed", "ded", "ged", "ked", "led", "med", "ned", "ped", "red", "ted", "ved", "zed"];
    let Some(last) = word.chars().last().filter(|&last| last.is_alphabetic() && is_latin(last)) else {
        return NO_CHANGE;
    };
    match last {
        'e' => ("", "d"),
        'y' if ends_in_consonant_y(word) => ("y", "ied"),
        'c' if word.ends_with("ic") => ("", "ked"),
        _ if DOUBLING.contains(&word) || is_short_verb(word) => {
            ("", DOUBLED.iter().find(|ending| ending.starts_with(last)).unwrap_or(&"ed"))
        }
        'd' if word.ends_with("ed") && !word.ends_with("eed") => NO_CHANGE,
        _ => ("", "ed"),
    }
}

/// Whether a word has one vowel and exactly one letter after it: `stab`, `squat`.
fn is_short_verb(word: &str) -> bool {
    let rest = word.split_once("qu").filter(|(start, _)| !start.contains(is_vowel)).map_or(word, |(_, rest)| rest);
    rest.trim_start_matches(|letter| !is_vowel(letter)).len() == 2
}
