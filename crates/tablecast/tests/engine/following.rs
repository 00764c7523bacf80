//! What `follow` does with a row's words, and the rules for players that it must leave alone.

use serde_json::json;
use tablecast::{Code, Library, Roller};

/// Returns a roller on `t`, whose first row is `row` and whose other is `x`, and on a few tables of one row.
fn roller(row: &str) -> Roller {
    let tables = json!([
        {"key": "t", "table": [row, "x"]},
        {"key": "livestock", "table": ["goat"]},
        {"key": "items_a", "title": "Magic Item Table A", "table": ["wand"]},
        {"key": "items_b", "title": "Magic Item Table B", "table": ["ring"]},
        {"key": "omens", "table": [{"range": "1-4", "label": "Owls."}, {"range": "5-8", "label": "Fire."}]},
    ]);
    let mut roller = crate::roller(&tables.to_string());
    roller.options_mut().follow = true;
    roller
}

/// Returns each result of a target with its chance, in alphabetical order.
fn odds(roller: &mut Roller, target: &str) -> Vec<String> {
    let odds = roller.odds(&roller.library().target(target).unwrap()).unwrap();
    assert!(odds.is_exact() && odds.rest().is_zero() && odds.warnings().is_empty(), "{target}");
    let line = |it: &tablecast::Possibility| format!("{} {}", it.text(), it.chance()).trim_end_matches(" 1").to_owned();
    let mut lines: Vec<_> = odds.outcomes().iter().map(line).collect();
    lines.sort();
    lines
}

#[track_caller]
fn expect(cases: &[(&str, &str)]) {
    let found = cases.iter().map(|&(row, want)| (row, odds(&mut roller(row), "t@1").join(" / "), want));
    let wrong: Vec<_> = found.filter(|(_, got, want)| got != want).collect();
    assert!(wrong.is_empty(), "(row, got, want): {wrong:#?}");
}

#[test]
fn rolling_again_gives_the_other_rows() {
    expect(&[
        ("Roll twice", "x, x"),
        ("ROLL TWICE!", "x, x!"),
        ("Roll again", "x"),
        ("Reroll", "x"),
        ("Re-roll twice.", "x, x."),
        ("Roll 2x", "x, x"),
        ("Roll two more times", "x, x"),
        ("Roll again twice", "x, x"),
        ("Roll on this table twice", "x, x"),
        ("Roll 1d2 times", "x 1/2 / x, x 1/2"),
        ("Roll three times on this table, ignoring this result", "x, x, x"),
        ("Roll twice, ignoring results of 99-00.", "x, x."),
        ("Roll twice (ignore 20s)", "x, x"),
        ("Roll twice and combine the results", "x, x"),
        ("Roll twice, rerolling duplicates", "x"),
        ("Roll twice more on this table. Both results occur.", "x, x. Both results occur."),
        ("Roll twice, once for the face and once for the mask", "x, x, once for the face and once for the mask"),
        ("Gilded, and roll again", "Gilded, and x"),
        ("Gilded. Roll again.", "Gilded. x."),
        ("Hybrid (roll twice)", "Hybrid (x, x)"),
        ("{roll:2d1} gems, then roll again", "2 gems, then x"),
        ("Relancez deux fois", "x, x"),
        ("Lancez deux fois sur cette table.", "x, x."),
        ("Zweimal würfeln", "x, x"),
        ("Würfle zweimal auf dieser Tabelle", "x, x"),
    ]);
}

#[test]
fn a_named_table_is_rolled() {
    expect(&[
        ("Roll on the Livestock table", "goat"),
        ("Roll on livestock.", "goat."),
        ("Roll twice on the Livestock chart (p. 12)", "goat, goat"),
        ("Roll on the Livestock table twice", "goat, goat"),
        ("Roll 1d2 times on Magic Item Table A.", "wand, wand. 1/2 / wand. 1/2"),
        ("Roll once on Magic Item Table A and twice on Magic Item Table B.", "wand and ring, ring."),
        ("A cart (see the Livestock table)", "A cart (goat)"),
        ("Roll a d4 on the Omens table.", "Owls."),
        ("The spell fails. Roll on the Omens table.", "The spell fails. Fire. 1/2 / The spell fails. Owls. 1/2"),
        ("A pen of [[Livestock]]", "A pen of goat"),
    ]);
}

#[test]
fn an_inner_table_is_rolled() {
    expect(&[
        ("Painted (d6: 1-3 red, 4-6 blue)", "Painted (blue) 1/2 / Painted (red) 1/2"),
        ("Painted (roll 1d4: 1 = red; 2–4 = blue) oak", "Painted (blue) oak 3/4 / Painted (red) oak 1/4"),
        (
            "Roll 1d3. 1: shin; 2: elbow; 3: ear. It hurts.",
            "ear. It hurts. 1/3 / elbow. It hurts. 1/3 / shin. It hurts. 1/3",
        ),
        ("Roll a d6: on a 1-5, 2 rats; on a 6, a cat.", "2 rats. 5/6 / a cat. 1/6"),
        ("Loot (d2): 1. rope 2. {roll:3d1} coins", "Loot 3 coins 1/2 / Loot rope 1/2"),
        ("Mood, 2d6: 2-6 sour, 7+ sweet", "Mood, sour 5/12 / Mood, sweet 7/12"),
    ]);
}

#[test]
fn rules_for_players_and_unclear_rows_are_printed() {
    let rows = [
        "Once a day, reroll a failed save.",
        "Roll twice and take the higher for your next attack.",
        "Roll twice and keep the lower",
        "Roll twice. Choose one.",
        "Roll twice for damage",
        "Roll again next round.",
        "Roll again in an hour",
        "Roll again with +10",
        "Reroll 1s",
        "You may roll again.",
        "Your next attack misses. Reroll.",
        "The save fails! Roll again.",
        "You trip and roll twice",
        "If it is night, roll again.",
        "On a failure, roll again.",
        "Each dawn, roll on the Livestock table.",
        "Roll on the Livestock table every week",
        "Roll on the Livestock or Omens table",
        "Roll on the Livestock and Omens tables",
        "Roll on Livestock and Poultry",
        "Roll on the Treasure table",
        "20% chance to roll on the floor",
        "Roll on the floor",
        "Roll once",
        "A roll of silk",
        "See livestock",
        "Behaves as [[Livestock]]",
        "Each round, roll d2: 1 flee, 2 fight",
        "Painted (d6: 1-3 red, 4-5 blue)",
        "2d6 goblins, 1 chief, 2 archers",
        "Roll d2. 1: Shin. 2: Ear. You are deaf.",
    ];
    expect(&rows.map(|row| (row, row)));
}

#[test]
fn a_row_that_only_repeats_is_replaced_by_whole_rows() {
    let mut roller = crate::roller(
        r#"{"key": "t", "columns": ["cost"], "table": [{"label": "rope", "cost": 1}, "Roll twice", "Roll again"]}"#,
    );
    roller.options_mut().follow = true;
    assert_eq!(odds(&mut roller, "t"), ["rope\nCost: 1\nrope\nCost: 1 1/3", "rope\nCost: 1 2/3"]);
    assert_eq!(odds(&mut roller, "t#cost@2"), ["1\n1"]);
    let expected = roller.row_odds(&roller.library().target("t").unwrap()).unwrap().rows()[0].expected();
    assert!((expected - 4.0 / 3.0).abs() < 1e-9, "{expected}");
}

#[test]
fn following_keeps_to_a_filter_and_a_deck_and_ends() {
    let mut roller = crate::roller(
        r#"[{"key": "f", "table": [{"label": "a", "n": 1}, {"label": "b", "n": 2}, {"label": "Roll again", "n": 1}]},
            {"key": "d", "mode": "deck", "table": ["a", "b", "Roll again"]}, {"key": "only", "table": ["Roll twice"]},
            {"key": "ping", "table": ["Roll on the Pong table"]}, {"key": "pong", "table": ["Roll on the Ping table"]}]"#,
    );
    roller.options_mut().follow = true;
    assert_eq!(odds(&mut roller, "f[n=1]"), ["a"]);
    assert_eq!(odds(&mut roller, "d*2"), ["a, b 1/2", "b, a 1/2"]);
    assert_eq!(odds(&mut roller, "only"), ["Roll twice"]);
    assert_eq!(roller.roll("ping").unwrap_err().code(), Code::Limit);
}

#[test]
fn each_instruction_is_a_step_of_the_explanation() {
    let mut roller = roller("Gilded, and roll on the Livestock table");
    roller.options_mut().explain = true;
    let outcome = roller.roll("t@1").unwrap();
    let step = outcome.steps()[0].steps().last().unwrap();
    assert_eq!((step.what(), step.text()), ("following `roll on the Livestock table`", "goat"));
}

#[test]
fn check_reports_only_the_tables_that_are_plainly_named_and_missing() {
    let rows = [
        "Roll on the Gems table",
        "see Table 3",
        "Roll twice on Minor Curses.",
        "Roll on the floor",
        "Roll on the table below",
    ];
    let library = Library::builder().json("t.json", json!(rows).to_string()).build();
    let messages: Vec<_> = library.check_instructions().iter().map(|it| it.message().to_owned()).collect();
    assert_eq!(messages, ["`Gems`", "`Table 3`", "`Minor Curses`"].map(|name| format!("no table is named {name}")));
    assert!(library.check().is_empty());
}

#[test]
fn rolling_the_dice_in_a_text_leaves_those_that_are_for_its_reader() {
    let mut roller = Roller::new(&Library::new(), 1);
    roller.options_mut().roll_dice = true;
    for text in ["Roll 1d4 times on Gems", "Painted (d6: 1-3 red, 4-5 blue)", "roll a d6 for luck"] {
        assert_eq!(roller.say(text).unwrap().text(), text);
    }
    assert_eq!(roller.say("2d1 rats, 1 cat. {dice:Roll 3d1}").unwrap().text(), "2 rats, 1 cat. Roll 3");
}

#[test]
fn no_jumble_of_these_words_panics_or_fails() {
    let words = "roll|Roll|twice|again|on|the|table|Livestock|d4|1d2|(|)|:|,|.|;|1|2|3-4|and|see|[[|]]|[a](#t)|▶|é|\n|{roll:d1}|times|*";
    let (words, mut chance): (Vec<_>, _) = (words.split('|').collect(), Roller::new(&Library::new(), "jumble"));
    for _ in 0..3000 {
        let parts = (0..chance.int(1, 14))
            .map(|_| format!("{}{}", chance.pick(&words).unwrap(), chance.pick(&["", " ", " "]).unwrap()));
        let row: String = parts.collect();
        let mut roller = roller(&row);
        roller.options_mut().roll_dice = true;
        assert!(roller.roll("t@1").is_ok(), "{row}");
    }
}
