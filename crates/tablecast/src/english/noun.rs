//! The plural of one word.

use super::ending::{self, Change, NO_CHANGE};
use super::letters::{
    ends_in_consonant_y, ends_with_any, is_capitals, is_combining_mark, is_latin, is_spelt_out, with_lower,
};

#[rustfmt::skip]
const UNCHANGED: &[&str] = &[
    "aurochs", "bison", "caribou", "carp", "cattle", "chassis", "cod", "drow", "duergar", "elk", "fae", "fey", "grouse",
    "haiku", "kami", "kin", "kitsune", "moose", "offspring", "oni", "police", "ronin", "salmon", "samurai",
    "shinobi", "shrimp", "shuriken", "sidhe", "squid", "swine", "trout", "undead", "dead", "damned", "vermin", "yokai",
    "dragonborn", "dragonkin", "cherubim", "nephilim", "graffiti", "regalia",
    // Mass nouns and units.
    "gold", "silver", "copper", "platinum", "electrum", "gp", "sp", "cp", "pp", "xp", "hp", "ft", "yen", "ammo",
    "ammunition", "baggage", "clothing", "damage", "equipment", "furniture", "gear", "information", "jewellery",
    "jewelry", "livestock", "loot", "luggage", "mana", "rice",
];

const UNCHANGED_ENDINGS: &[&str] = &["fish", "sheep", "deer", "folk", "spawn", "aircraft", "spacecraft", "hovercraft"];

#[rustfmt::skip]
const IRREGULAR: &[Change] = &[
    ("ox", "oxen"), ("muskox", "muskoxen"), ("die", "dice"), ("louse", "lice"), ("woodlouse", "woodlice"),
    ("cyclops", "cyclopes"), ("djinni", "djinn"), ("jinni", "jinn"), ("efreeti", "efreet"), ("magus", "magi"),
    ("archmagus", "archmagi"), ("succubus", "succubi"), ("incubus", "incubi"), ("homunculus", "homunculi"),
    ("pegasus", "pegasi"), ("colossus", "colossi"), ("sarcophagus", "sarcophagi"), ("cactus", "cacti"),
    ("fungus", "fungi"), ("focus", "foci"), ("locus", "loci"), ("nucleus", "nuclei"), ("radius", "radii"),
    ("stimulus", "stimuli"), ("papyrus", "papyri"), ("denarius", "denarii"), ("alumnus", "alumni"),
    ("genus", "genera"), ("corpus", "corpora"), ("larva", "larvae"), ("pupa", "pupae"), ("alga", "algae"),
    ("antenna", "antennae"), ("vertebra", "vertebrae"), ("nebula", "nebulae"), ("amphora", "amphorae"),
    ("ballista", "ballistae"), ("simulacrum", "simulacra"), ("bacterium", "bacteria"), ("stratum", "strata"),
    ("millennium", "millennia"), ("datum", "data"), ("ovum", "ova"), ("arcanum", "arcana"),
    ("automaton", "automata"), ("phenomenon", "phenomena"), ("criterion", "criteria"), ("codex", "codices"),
    ("vortex", "vortices"), ("vertex", "vertices"), ("index", "indices"), ("matrix", "matrices"),
    ("appendix", "appendices"), ("helix", "helices"), ("axis", "axes"), ("seraph", "seraphim"),
    ("erinys", "erinyes"), ("chateau", "chateaux"), ("château", "châteaux"), ("tableau", "tableaux"),
    ("quiz", "quizzes"), ("fez", "fezzes"), ("whiz", "whizzes"),
];

/// These also apply at the end of a longer word: `werewolf`, `lizardman`, `quarterstaff`.
#[rustfmt::skip]
const IRREGULAR_ENDINGS: &[Change] = &[
    ("man", "men"), ("child", "children"), ("person", "people"), ("foot", "feet"), ("tooth", "teeth"),
    ("goose", "geese"), ("mouse", "mice"), ("elf", "elves"), ("alf", "alves"), ("wolf", "wolves"), ("leaf", "leaves"),
    ("sheaf", "sheaves"), ("loaf", "loaves"), ("thief", "thieves"), ("dwarf", "dwarves"), ("scarf", "scarves"),
    ("wharf", "wharves"), ("hoof", "hooves"), ("staff", "staves"), ("knife", "knives"), ("wife", "wives"),
    ("life", "lives"), ("sis", "ses"),
];

/// Words that only look as if they had one of those endings.
#[rustfmt::skip]
const REGULAR: &[&str] = &[
    "shaman", "talisman", "caiman", "cayman", "german", "roman", "norman", "ottoman", "brahman", "doberman", "dolman",
    "dragoman", "ataman", "mongoose", "lowlife", "bigfoot", "distaff", "flagstaff", "sabertooth", "sabretooth",
    // These only look like the plurals of such words.
    "omen", "abdomen", "specimen", "regimen", "stamen", "dolmen", "lumen", "amen", "bitumen", "pumice",
];

#[rustfmt::skip]
const SINGULAR_IN_S: &[&str] = &[
    "gas", "lens", "atlas", "canvas", "bias", "alias", "pancreas", "rhinoceros", "cosmos", "thermos", "ouroboros",
    "catoblepas", "summons", "yes",
];

#[rustfmt::skip]
const PLURAL_IN_US_OR_IS: &[&str] = &[
    "emus", "gnus", "gurus", "menus", "tutus", "bayous", "bureaus", "plateaus", "yetis", "skis", "kiwis", "rabbis",
    "taxis", "alibis", "safaris", "khakis", "saris", "houris", "tsunamis", "wakizashis", "debris",
];

#[rustfmt::skip]
const HARD_CH: &[&str] = &[
    "monarch", "triarch", "tetrarch", "oligarch", "hierarch", "exarch", "autarch", "anarch", "heresiarch", "stomach",
    "epoch", "eunuch", "loch", "mech", "tech", "czech", "triptych", "diptych", "conch", "broch", "moloch",
];

#[rustfmt::skip]
const TAKES_OES: &[&str] = &[
    "hero", "potato", "tomato", "echo", "torpedo", "veto", "volcano", "tornado", "mosquito", "domino", "cargo",
    "embargo", "buffalo", "grotto", "mango", "dingo", "desperado", "motto", "peccadillo", "portico", "calico",
];

pub fn plural(word: &str, out: &mut String) {
    let change = with_lower(word, |small| match is_capitals(word) && is_spelt_out(word) {
        true if UNCHANGED.contains(&small) => NO_CHANGE,
        true => ("", "s"),
        false => irregular(small).unwrap_or_else(|| regular(small)),
    });
    ending::change(word, change, out);
}

fn irregular(word: &str) -> Option<Change> {
    let is_english = word.ends_with(|last| is_latin(last) || is_combining_mark(last));
    if !is_english || UNCHANGED.contains(&word) || ends_with_any(word, UNCHANGED_ENDINGS) {
        return Some(NO_CHANGE);
    }
    if REGULAR.contains(&word) || word.ends_with("human") {
        return None;
    }
    find(IRREGULAR, |form| word == form).or_else(|| find(IRREGULAR_ENDINGS, |form| word.ends_with(form)))
}

/// Returns the change for a word that matches a singular, and [`NO_CHANGE`] for one that matches a plural.
fn find(forms: &[Change], fits: impl Fn(&str) -> bool) -> Option<Change> {
    forms.iter().find_map(|&(one, many)| if fits(one) { Some((one, many)) } else { fits(many).then_some(NO_CHANGE) })
}

fn regular(word: &str) -> Change {
    let takes_es = match word.bytes().last() {
        Some(b's') if !is_singular_in_s(word) => return NO_CHANGE,
        Some(b'y') if ends_in_consonant_y(word) => return ("y", "ies"),
        Some(b's' | b'x' | b'z') => true,
        Some(b'h') => word.ends_with("sh") || (word.ends_with("ch") && !ends_with_any(word, HARD_CH)),
        Some(b'o') => ends_with_any(word, TAKES_OES),
        _ => false,
    };
    ("", if takes_es { "es" } else { "s" })
}

fn is_singular_in_s(word: &str) -> bool {
    SINGULAR_IN_S.contains(&word) || (ends_with_any(word, &["ss", "us", "is"]) && !PLURAL_IN_US_OR_IS.contains(&word))
}
