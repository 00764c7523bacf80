//! Input that is small, but would take much work or memory, is charged against the limits.

use tablecast::{Code, DataWorld, Library, Limits, Roller};

fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(",")
}

/// A roller with few steps, so that a test which uses them up is quick.
fn roller(tables: &str) -> Roller {
    let mut limits = Limits::default();
    limits.steps = 5000;
    let library = Library::builder().json("t.json", tables).limits(limits).build();
    assert!(library.diagnostics().is_empty(), "{}", library.diagnostics()[0]);
    Roller::new(&library, 1)
}

/// Asserts that the text costs extra steps: one roll is within the limit and 1000 rolls exceed it, which 1000 rolls of
/// a plain text would not.
#[track_caller]
fn assert_costs_steps(tables: &str, world: &str, text: &str) {
    let mut roller = roller(&format!(r#"[{{"key": "x", "table": ["{text}"]}}, {tables}]"#));
    let mut world = DataWorld::from_json("world.json", world).unwrap();
    roller.with(&mut world).roll("x").unwrap();
    assert_eq!(roller.with(&mut world).roll("x*1000").map(drop).unwrap_err().code(), Code::Limit);
}

#[test]
fn long_dice_and_failures_cost_steps() {
    assert_costs_steps("", "{}", &format!("{{roll:d2{}}}", "*1".repeat(1000)));
    assert_costs_steps("", "{}", "{table:nothing}");
}

#[test]
fn long_names_and_many_fields_cost_steps() {
    let long = "n".repeat(2000);
    assert_costs_steps(&format!(r#"{{"key": "e", "table": [{{"event": "{long}"}}]}}"#), "{}", "{table:e}");
    assert_costs_steps("", r#"{"objects": {"o": {}}}"#, &format!("{{o.{long}}}"));
    let fields = list(100, |n| format!(r#""f{n}": []"#));
    assert_costs_steps(&format!(r#"{{"key": "r", "fields": {{{fields}}}}}"#), "{}", "{table:r#f0}");
    assert_costs_steps("", &format!(r#"{{"objects": {{"o": {{"map": {{{fields}}}}}}}}}"#), "{o.map.f0}");
}

#[test]
fn searching_a_world_costs_steps() {
    let chain = list(100, |n| format!(r#""t{n}": "t{}""#, n + 1));
    let world = format!(r#"{{"types": {{{chain}}}, "objects": {{"o": {{}}, "c": {{"parent": "o", "types": "t0"}}}}}}"#);
    assert_costs_steps("", &world, "{pick:child:o:t100}");
    let world = format!(r#"{{"objects": {{"o": {{}}, "c": {{"parent": "o", "to": "{}"}}}}}}"#, "n".repeat(2000));
    assert_costs_steps("", &world, "{pick:exit:o}");
}

#[test]
fn starting_lists_costs_steps() {
    let all =
        |tables: String| format!(r#"[{{"key": "all", "macro": [{}]}}, {tables}]"#, list(50, |n| format!(r#""t{n}""#)));
    let heavy = list(50, |n| format!(r#"{{"key": "t{n}", "dice": "100d20", "mode": "deck", "table": ["a"]}}"#));
    let controllers = list(50, |n| format!(r#"{{"key": "t{n}", "list": "rows", "mode": "deck"}}"#));
    let rows = list(2000, |n| n.to_string());
    for tables in [heavy, format!(r#"{controllers}, {{"key": "rows", "table": [{rows}]}}"#)] {
        let mut roller = roller(&all(tables));
        roller.roll("t0").unwrap();
        assert_eq!(roller.roll("all").map(drop).unwrap_err().code(), Code::Limit);
    }
}

#[test]
fn failed_sample_rolls_count_against_the_odds_limit() {
    let mut limits = Limits::default();
    (limits.steps, limits.odds_work) = (100, 1_000_000);
    let heavy = r#"{"dice": "40d20", "table": ["a"]}"#;
    let library = Library::builder().json("t.json", heavy).limits(limits).build();
    let text = library.text("{float}{chance:50:{distinct:t@+1*1}}").unwrap();
    let odds = Roller::new(&library, 1).odds(&text).unwrap();
    assert!(!odds.rest().is_zero() && odds.samples().unwrap() < 200, "{:?}", odds.samples());
}

#[test]
fn long_fractions_in_show_count_against_the_odds_limit() {
    let mut limits = Limits::default();
    limits.odds_work = 2_000_000;
    let show = |rows| {
        let table = format!(r#"{{"dice": "200d6", "table": [{}]}}"#, list(rows, |_| r#"{"range": 700}"#.into()));
        Library::builder().json("t.json", table).limits(limits).build().show("t").map(drop)
    };
    show(10).unwrap();
    assert_eq!(show(3000).unwrap_err().code(), Code::Limit);
}

#[test]
fn hidden_columns_count_against_the_result_size() {
    let mut roller = roller(&format!(r#"{{"table": [{{"label": "a", "data": ["{}"]}}]}}"#, "n".repeat(1 << 20)));
    assert_eq!(roller.roll("t*2").unwrap().rows().len(), 2);
    assert_eq!(roller.roll("t*100").map(drop).unwrap_err().code(), Code::Limit);
}

#[test]
fn a_table_with_too_long_a_name_is_not_loaded() {
    for table in [
        r#""key": "LONG", "table": [1]"#,
        r#""title": "LONG", "table": [1]"#,
        r#""tables": {"LONG": [1]}"#,
        r#""fields": {"LONG": 1}"#,
    ] {
        let tables = format!(r#"[{{"key": "fine", "table": [1]}}, {{{}}}]"#, table.replace("LONG", &"n".repeat(1001)));
        let library = Library::builder().json("t.json", tables).build();
        assert!(library.diagnostics()[0].message().ends_with("longer than the limit of 1000 bytes"));
        assert_eq!(library.tables().filter(|table| table.file().is_some()).count(), 1);
    }
}

#[test]
fn searches_among_many_names_are_bounded() {
    let lists = list(2000, |n| format!(r#"{{"key": "n{n}", "male": ["N{n}"]}}"#));
    let uses = list(2000, |_| r#""{name:N1999}""#.to_owned());
    let missing = list(2000, |n| format!(r#""s{n}": [{{"subtable": "z{n}"}}]"#));
    let mut roller =
        roller(&format!(r#"[{lists}, {{"key": "x", "table": [{uses}]}}, {{"key": "y", "tables": {{{missing}}}}}]"#));
    assert_eq!(roller.roll("x").unwrap().text(), "N1999");
    assert_eq!(roller.roll("y").unwrap().warnings()[0].help(), Some("did you mean `s0`?"));
    assert!(roller.roll("y:s1999").unwrap().warnings()[0].help().unwrap().starts_with("it has `s0`"));
}
