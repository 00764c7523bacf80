//! Choosing the best of 1,000 barks with conditions, as the mode `best` does, in a world that changes each time.

use anyhow::Result;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use serde_json::json;
use tablecast::{DataWorld, Library, Roller, Value, World};

use super::BASELINE;
use crate::comparison::{Bar, Comparison, IntoBuffer};

const BARKS: usize = 1000;
const WORLDS: usize = 64;
const WORDS: [&str; 4] = ["red", "green", "blue", "grey"];
/// The first `TEXT_FACTS` are one of the [`WORDS`], and the others are numbers from 0 to 9.
const FACTS: [&str; 12] =
    ["sky", "town", "cloak", "rival", "hp", "gold", "fame", "hour", "visits", "debt", "wounds", "level"];
const TEXT_FACTS: usize = 4;

#[derive(Clone, Copy)]
enum Test {
    Is(&'static str),
    Below(f64),
    AtLeast(f64),
}

struct Bark {
    text: String,
    /// Each test comes with the index of its fact.
    tests: Vec<(usize, Test)>,
    /// When it was last heard, or 0.
    heard: u64,
}

pub fn comparisons() -> Result<Vec<Comparison>> {
    let random = &mut SmallRng::seed_from_u64(1);
    let mut barks: Vec<Bark> = (0..BARKS).map(|number| bark(number, random)).collect();
    let worlds: Vec<DataWorld> = (0..WORLDS).map(|_| world(random)).collect();

    let rows: Vec<_> = barks.iter().map(|bark| json!({"label": bark.text, "$when": condition(bark)})).collect();
    let table = json!({"key": "barks", "mode": "best", "table": rows});
    let library = Library::builder().json("barks.json", table.to_string()).build();
    let (target, mut roller) = (library.target("barks")?, Roller::new(&library, 1));
    let (mut our_worlds, mut turn) = (worlds.clone(), 0);
    let ours = IntoBuffer(move |text: &mut String| {
        turn += 1;
        roller.with(&mut our_worlds[turn % WORLDS]).roll_into(&target, text).unwrap();
    });

    let (mut random, mut turn) = (SmallRng::seed_from_u64(2), 0);
    let by_hand = IntoBuffer(move |text: &mut String| {
        turn += 1;
        text.clear();
        if let Some(best) = choose(&barks, &worlds[turn % WORLDS], &mut random) {
            barks[best].heard = turn as u64;
            text.push_str(&barks[best].text);
        }
    });
    Ok(vec![Comparison::new("best of 1,000 barks", ours).against(BASELINE, Bar::WithinTimes(5.0), by_hand)])
}

/// Reads each fact from the world once, and goes through the barks once, without allocating.
fn choose(barks: &[Bark], world: &dyn World, random: &mut SmallRng) -> Option<usize> {
    let facts = FACTS.map(|fact| world.attribute("player", fact));
    let holds = |&(fact, test): &(usize, Test)| match (test, &facts[fact]) {
        (Test::Is(word), Some(Value::Text(text))) => text == word,
        (Test::Below(bound), &Some(Value::Number(number))) => number < bound,
        (Test::AtLeast(bound), &Some(Value::Number(number))) => number >= bound,
        _ => false,
    };
    let (mut best, mut best_rank, mut ties) = (None, (u64::MAX, 0), 0);
    for (at, bark) in barks.iter().enumerate().filter(|(_, bark)| bark.tests.iter().all(holds)) {
        let rank = (bark.heard, usize::MAX - bark.tests.len());
        ties = if rank < best_rank { 1 } else { ties + u32::from(rank == best_rank) };
        if rank < best_rank || (rank == best_rank && random.random_range(0..ties) == 0) {
            (best, best_rank) = (Some(at), rank);
        }
    }
    best
}

fn bark(number: usize, random: &mut SmallRng) -> Bark {
    let count = random.random_range(1..=4);
    let mut test = || match random.random_range(0..FACTS.len()) {
        fact @ ..TEXT_FACTS => (fact, Test::Is(WORDS[random.random_range(0..WORDS.len())])),
        fact if random.random() => (fact, Test::Below(random.random_range(1..7u8).into())),
        fact => (fact, Test::AtLeast(random.random_range(4..10u8).into())),
    };
    Bark { text: format!("This is line {number}."), tests: (0..count).map(|_| test()).collect(), heard: 0 }
}

fn condition(bark: &Bark) -> String {
    let term = |&(fact, test): &(usize, Test)| match test {
        Test::Is(word) => format!("player.{} = {word}", FACTS[fact]),
        Test::Below(bound) => format!("player.{} < {bound}", FACTS[fact]),
        Test::AtLeast(bound) => format!("player.{} >= {bound}", FACTS[fact]),
    };
    bark.tests.iter().map(term).collect::<Vec<_>>().join(" and ")
}

fn world(random: &mut SmallRng) -> DataWorld {
    let mut world = DataWorld::new();
    for (at, fact) in FACTS.into_iter().enumerate() {
        match at < TEXT_FACTS {
            true => world.set("player", fact, WORDS[random.random_range(0..WORDS.len())]),
            false => world.set("player", fact, random.random_range(0..10i64)),
        }
    }
    world
}
