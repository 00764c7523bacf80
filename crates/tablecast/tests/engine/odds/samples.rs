//! Odds against the roller's own results, for what the brute force does not know.

use std::collections::BTreeMap;

use tablecast::{DataWorld, Library, Options, Roller, Step, Target};

const ROLLS: usize = 1500;

const TABLES: &str = r#"[
    {"key": "tree", "table": ["leaf", "leaf", "({table:tree} {table:twig})"]},
    {"key": "twig", "table": ["bud", {"label": "{table:tree}", "weight": 0.5}]},
    {"key": "mood", "dice": "2d6", "table": [
        {"range": "2-5", "label": "sour", "cry": "bah"}, {"range": "6-8", "label": "calm", "cry": "{table:coin}"},
        {"range": "10+", "label": "glad", "cry": "d4 cheers"}]},
    {"key": "both", "dice": "d6", "overlap": "all", "table": [{"range": "1-4", "label": "rain"}, {"range": "3-6", "label": "wind"}]},
    {"key": "boom", "dice": "d4!", "table": [{"range": "1-2", "label": "pop"}, {"range": "3-6", "label": "bang"}, {"range": "7+", "label": "boom"}]},
    {"key": "coin", "table": ["heads", {"label": "tails", "weight": 2, "description": "{table:both}"}]},
    {"key": "pair", "columns": ["a", "b"], "table": [{"a": "1", "b": "{table:coin}"}, {"a": "2", "b": "d2 eggs"}]},
    {"key": "quest", "sequence": ["who", "what"], "tables": {
        "who": ["monk", {"label": "spy", "subtable": "who"}, {"label": "x", "print": false, "subtable": ["what", "what"]}],
        "what": ["waits", "flees"]}},
    {"key": "day", "macro": ["coin*2", "quest:what"]},
    {"key": "cards", "mode": "deck", "dice": "2d3", "table": [{"range": "2", "label": "ace"}, {"range": "3-4", "label": "{table:coin}"}, {"range": "5-6", "label": "six"}]},
    {"key": "fresh", "mode": "no-repeat", "table": ["a", {"label": "b", "weight": 3}, "c"]},
    {"key": "songs", "mode": "shuffled", "table": ["do", "re", "mi"]},
    {"key": "beast", "fields": {"size": "{int:0:1}", "look": "{select:this.size:{table:coin}:{table:fresh}}"}}
]"#;

const WORLD: &str = r#"{"objects": {"hall": {"damage": "2d2", "smells": ["oil", "wax"]}, "cat": {"parent": "hall"}, "hat": {"parent": "hall"}}}"#;

fn roller(library: &Library, seed: usize, options: Options) -> Roller {
    let mut roller = Roller::new(library, seed);
    *roller.options_mut() = options;
    roller
}

fn add_rows(steps: &[Step], rows: &mut Vec<String>) {
    for step in steps {
        rows.extend(step.what().split_once(" of ").map(|(row, _)| row.to_owned()).filter(|row| row.contains(", row ")));
        add_rows(step.steps(), rows);
    }
}

#[track_caller]
fn assert_near(what: &str, count: usize, chance: f64, slack: f64) {
    let deviation = (ROLLS as f64 * chance * (1.0 - chance)).sqrt();
    let is_near = (count as f64 - chance * ROLLS as f64).abs() <= 5.0 * deviation + slack;
    assert!(is_near, "{what} came up {count} times at a chance of {chance}");
}

fn assert_agrees(library: &Library, target: &Target, mut options: Options) {
    let (mut texts, mut rows) = (BTreeMap::<String, usize>::new(), BTreeMap::<String, usize>::new());
    let mut world = DataWorld::from_json("world.json", WORLD).unwrap();
    options.explain = true;
    for seed in 0..ROLLS {
        let outcome = roller(library, seed, options).with(&mut world).this("hall").roll_target(target).unwrap();
        *texts.entry(outcome.text().to_owned()).or_default() += 1;
        let mut seen = Vec::new();
        add_rows(outcome.steps(), &mut seen);
        seen.sort();
        seen.dedup();
        seen.into_iter().for_each(|row| *rows.entry(row).or_default() += 1);
    }
    let mut roller = roller(library, 0, options);
    let mut scene = roller.with(&mut world).this("hall");
    let (odds, row_odds) = (scene.odds(target).unwrap(), scene.row_odds(target).unwrap());
    assert!(odds.is_exact() && row_odds.is_exact() && odds.rest().to_f64() < 0.1, "{target:?}");
    for outcome in odds.outcomes() {
        let count = texts.remove(outcome.text()).unwrap_or(0);
        assert_near(&format!("{target:?}: {}", outcome.text()), count, outcome.probability(), 3.0);
    }
    let slack = if odds.rest().is_zero() { 0.0 } else { 3.0 };
    assert_near(&format!("{target:?}: the rest"), texts.values().sum(), odds.rest().to_f64(), slack);
    // An explanation tells only the row that a result started from, not those of its other columns.
    for row in row_odds.rows().iter().filter(|_| !options.each_column) {
        let table = if row.table() == "default" { String::new() } else { format!(":{}", row.table()) };
        let name = format!("{}{table}, row {}", row.key(), row.row());
        assert_near(&format!("{target:?}: {name}"), rows.remove(&name).unwrap_or(0), row.seen(), 1.0);
    }
    assert!(rows.is_empty() || options.each_column, "{target:?} lacks {rows:?}");
}

fn library() -> Library {
    super::hasty_roller(TABLES).library().clone()
}

#[test]
fn targets() {
    let library = library();
    let targets = ["tree", "mood", "mood@+3", "mood@d12*2", "mood#cry", "both", "both@-2", "boom", "coin", "coin@d4"];
    for target in targets.into_iter().chain(["quest", "day", "cards*2", "cards*4", "fresh*3", "songs*5", "beast"]) {
        assert_agrees(&library, &library.target(target).unwrap(), Options::default());
    }
}

#[test]
fn texts() {
    let library = library();
    for text in [
        "{row:m:mood}{m.label} {m.cry}{if m.roll>10: {table:coin}}",
        "{table:{oneof:coin|fresh}} {table:fresh}",
        "{distinct:mood*1d3} {distinct:cards*2}",
        "{roll:{this.damage}} {pick:child:this} {pick:item:{this.smells}}",
        "{keep:k:{table:coin}}{keep:k:{table:fresh}}{either k=heads:{table:songs}|no}",
        "{join:+:{chance:1/3:{table:coin}}|{deck:x|y}|{count:{roll:d2}:{table:fresh}}}",
    ] {
        assert_agrees(&library, &library.text(text).unwrap(), Options::default());
    }
}

#[test]
fn options() {
    let (library, mut options) = (library(), Options::default());
    options.roll_dice = true;
    assert_agrees(&library, &library.target("pair").unwrap(), options);
    options.each_column = true;
    assert_agrees(&library, &library.target("pair").unwrap(), options);
}
