//! Nested text: a sentence of about 90 bytes from ten expansions, three levels deep.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use rand_08::SeedableRng as _;
use serde_json::{Map, Value, json};

use super::{BASELINE, RANDOMIZER, rolling, rolling_in_node};
use crate::comparison::{Bar, Comparison, IntoBuffer, ReturnsValue};
use crate::files;
use crate::process::{Process, node, tablecast};

const TRACERY: &str = "tracery-grammar";
const TRACERY_CLEARED: &str = "tracery-grammar, state cleared";
pub const KEY: &str = "rumor";

const MOODS: &[&str] = &["weary", "cheerful", "nervous", "grim", "boastful", "drowsy", "sly", "pious"];
const TRADES: &[&str] = &["tinker", "ferryman", "midwife", "poacher", "scribe", "beekeeper", "smith", "pedlar"];
const DEEDS: &[&str] = &["buried", "lost", "stole", "sold", "dreamed of", "hid", "mended", "found"];
const STUFFS: &[&str] = &["silver", "bone", "cracked", "gilded", "oaken", "jade"];
const THINGS: &[&str] = &["lantern", "crown", "key", "drinking horn", "mask", "compass", "bell", "ledger"];
const SITES: &[&str] = &["mill", "barrow", "watchtower", "salt marsh", "chapel", "toll bridge", "quarry"];

/// In Tracery's notation. A sentence takes each of these ten symbols once.
pub const GRAMMAR: &[(&str, &[&str])] = &[
    (
        "origin",
        &["They say that #person# once #deed# #prize# #place#.", "Last night #person# #deed# #prize# #place#, I hear."],
    ),
    ("person", &["the #mood# #trade#", "some #mood# old #trade#"]),
    ("prize", &["the #stuff# #thing#", "my aunt's #stuff# #thing#"]),
    ("place", &["behind the #site#", "a mile from the #site#"]),
    ("mood", MOODS),
    ("trade", TRADES),
    ("deed", DEEDS),
    ("stuff", STUFFS),
    ("thing", THINGS),
    ("site", SITES),
];

/// The grammar as code, with static strings and a reused buffer.
fn baseline(rng: &mut SmallRng, text: &mut String) {
    let word = |rng: &mut SmallRng, text: &mut String, words: &[&str]| {
        text.push_str(words[rng.random_range(0..words.len())]);
    };
    text.clear();
    let is_hearsay: bool = rng.random();
    text.push_str(if is_hearsay { "They say that " } else { "Last night " });
    let is_old: bool = rng.random();
    text.push_str(if is_old { "some " } else { "the " });
    word(rng, text, MOODS);
    text.push_str(if is_old { " old " } else { " " });
    word(rng, text, TRADES);
    text.push_str(if is_hearsay { " once " } else { " " });
    word(rng, text, DEEDS);
    word(rng, text, &[" the ", " my aunt's "]);
    word(rng, text, STUFFS);
    text.push(' ');
    word(rng, text, THINGS);
    word(rng, text, &[" behind the ", " a mile from the "]);
    word(rng, text, SITES);
    text.push_str(if is_hearsay { "." } else { ", I hear." });
}

/// Replaces each `#symbol#` in a rule.
pub fn with_directives(rule: &str, directive: impl Fn(&str) -> String) -> String {
    rule.split('#')
        .enumerate()
        .map(|(at, piece)| if at % 2 == 0 { piece.to_owned() } else { directive(piece) })
        .collect()
}

/// The grammar as one table with subtables, which rpg-table-randomizer reads too.
pub fn write_table() -> Result<PathBuf> {
    let row = |rule: &&str| with_directives(rule, |symbol| format!("{{{{table:this:{symbol}}}}}"));
    let tables: Map<_, _> =
        GRAMMAR.iter().map(|(name, rules)| (name.to_string(), rules.iter().map(row).collect())).collect();
    let display: Value = GRAMMAR.iter().map(|(name, _)| json!({"table": name, "hide_table": true})).collect();
    let table = json!([{"key": KEY, "sequence": ["origin"], "tables": tables, "display_opt": display}]);
    files::write("rumor.json", &table.to_string())
}

fn write_grammar() -> Result<PathBuf> {
    let grammar: Map<_, _> = GRAMMAR.iter().map(|(name, rules)| (name.to_string(), json!(rules))).collect();
    files::write("rumor-grammar.json", &Value::from(grammar).to_string())
}

pub fn in_rust() -> Result<Vec<Comparison>> {
    let mut grammar = tracery::Grammar::from_json(std::fs::read_to_string(write_grammar()?)?)?;
    let (origin, mut tracery_rng) = ("origin".to_owned(), rand_08::rngs::SmallRng::seed_from_u64(1));
    let execute = ReturnsValue(move || grammar.execute(&origin, &mut tracery_rng).unwrap());
    let mut rng = SmallRng::seed_from_u64(1);
    let comparison = Comparison::new("nested text", rolling(&write_table()?, KEY)?)
        .against("`tracery` crate", Bar::TimesAsFast(18.0), execute)
        .against(BASELINE, Bar::WithinTimes(1.2), IntoBuffer(move |text: &mut String| baseline(&mut rng, text)));
    Ok(vec![comparison])
}

pub fn in_node() -> Result<Comparison> {
    let (table, grammar) = (write_table()?, write_grammar()?);
    let comparison = Comparison::new("nested text, the npm package", rolling_in_node("tablecast", &table, KEY)?)
        .against(RANDOMIZER, Bar::TimesAsFast(3.0), rolling_in_node(RANDOMIZER, &table, KEY)?)
        .against(TRACERY_CLEARED, Bar::TimesAsFast(3.0), rolling_in_node(TRACERY_CLEARED, &grammar, "origin")?);
    Ok(comparison)
}

pub fn pipe_command(table: &Path, results: usize) -> Command {
    let mut command = tablecast(&["roll", KEY, "--seed", "1", "-n", &results.to_string(), "-f"]);
    command.arg(table);
    command
}

pub fn to_a_pipe() -> Result<Vec<Comparison>> {
    const RESULTS: usize = 2_000_000;
    // Enough for Node's start to be a few percent of the time.
    const PEERS_RESULTS: usize = 100_000;
    let (table, grammar) = (write_table()?, write_grammar()?);
    let printing = |engine: &str, file: &Path, key: &str| {
        let mut command = node("print.js");
        command.arg(engine).arg(file).arg(key).arg(PEERS_RESULTS.to_string());
        Process { command, results: PEERS_RESULTS }
    };
    let ours = Process { command: pipe_command(&table, RESULTS), results: RESULTS };
    let comparison = Comparison::new("`roll -n 2000000` to a pipe, per result", ours)
        .against(RANDOMIZER, Bar::TimesAsFast(20.0), printing(RANDOMIZER, &table, KEY))
        .against(TRACERY, Bar::TimesAsFast(50.0), printing(TRACERY, &grammar, "origin"))
        .against(TRACERY_CLEARED, Bar::None, printing(TRACERY_CLEARED, &grammar, "origin"));
    Ok(vec![comparison.rounds(3)])
}
