//! The built-in tables and name lists. They are compiled once and shared, so a library costs only as much time and
//! memory as its own tables do.

use std::sync::{Mutex, PoisonError};

use crate::host::Token;
use crate::limits::Limits;
use crate::model::File;
use crate::native::read_json;
use crate::notation::Word;
use crate::program::{BuiltIn, compile_built_in};
use crate::source::Source;
use crate::spelling::loosely_equal;

macro_rules! files {
    ($($name:literal),*) => {
        [$((concat!("<built-in ", $name, ">"), include_str!(concat!("../../builtin/", $name, ".json")))),*]
    };
}

/// Those under `starter` are converted from Markdown files in the formats crate, whose tests renew them.
const GENERATORS: &[(&str, &str)] = &files!(
    "tavern",
    "npc",
    "encounter",
    "treasure",
    "weather",
    "starter/hoard",
    "starter/wilds",
    "starter/travel",
    "starter/village",
    "starter/shop",
    "starter/room",
    "starter/quest",
    "starter/oracle",
    "starter/place"
);

/// These are in every build, because `{name:random}` would give other names if a list were missing.
const WORDS_AND_NAMES: &[(&str, &str)] =
    &files!("basics", "names", "starter/english", "starter/orc", "starter/halfling");

fn files() -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    // Only the build of `tablecast/runtime` sets this. A default feature would be public, and a program that already
    // says `default-features = false` would lose its tables.
    let generators = if const { option_env!("TABLECAST_OMIT_GENERATORS").is_some() } { &[] } else { GENERATORS };
    generators.iter().chain(WORDS_AND_NAMES)
}

/// Compiled copies are kept for this many different [`Settings`].
const MAX_COPIES: usize = 8;

/// Everything about a library that can change how the built-in tables compile.
#[derive(PartialEq)]
struct Settings {
    limits: Limits,
    /// The custom tokens that replace one of the engine's words, each with the index by which a compiled text calls it.
    replaced_words: Vec<(usize, String)>,
}

/// Returns the built-in tables for a library that has these tokens and limits.
pub fn built_in(tokens: &[(String, Token)], limits: Limits) -> BuiltIn {
    /// The most recently used copy is last.
    static COPIES: Mutex<Vec<(Settings, BuiltIn)>> = Mutex::new(Vec::new());
    let copies = || COPIES.lock().unwrap_or_else(PoisonError::into_inner);

    let names = tokens.iter().map(|(name, _)| name).enumerate();
    let replaced_words = names.filter(|(_, name)| Word::find(name).is_some()).map(|(at, name)| (at, name.clone()));
    let settings = Settings { limits, replaced_words: replaced_words.collect() };
    let find = |copies: &mut Vec<(Settings, BuiltIn)>| {
        let at = copies.iter().position(|(known, _)| *known == settings)?;
        copies[at..].rotate_left(1);
        copies.last().map(|(_, copy)| copy.clone())
    };
    if let Some(copy) = find(&mut copies()) {
        return copy;
    }
    // The lock is released for this, so that other threads do not wait.
    let compiled = compile_built_in(read_files().collect(), tokens.to_vec(), limits);
    let mut copies = copies();
    if let Some(from_another_thread) = find(&mut copies) {
        return from_another_thread;
    }
    if copies.len() == MAX_COPIES {
        copies.remove(0);
    }
    copies.push((settings, compiled.clone()));
    compiled
}

fn read_files() -> impl Iterator<Item = File> {
    files().map(|(name, json)| read_json(Source::new(*name, *json), &Limits::default()))
}

/// Returns a file that has only this built-in table.
pub fn built_in_table(key: &str) -> Option<File> {
    read_files().find_map(|mut file| {
        file.tables.retain(|table| loosely_equal(&table.key, key));
        (!file.tables.is_empty()).then_some(file)
    })
}

#[cfg(test)]
mod tests {
    use super::files;

    /// These would compile differently beside a user's corrections, which `Settings` leaves out.
    #[test]
    fn nothing_in_the_files_depends_on_a_users_tables() {
        for (name, json) in files() {
            for text in ["\"plurals\"", "\"articles\""] {
                assert!(!json.contains(text), "{name} has {text}");
            }
            assert!(json.split("{name:").skip(1).all(|list| list.starts_with('{')), "{name} has a fixed name list");
        }
    }
}
