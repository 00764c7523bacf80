//! The odds of rows, where they have a closed form.

use tablecast::{Code, Roller, RowOdds};

use super::{hasty_roller, numbered};
use crate::roller;

fn odds(roller: &mut Roller, text: &str) -> RowOdds {
    roller.row_odds(&roller.library().text(text).unwrap()).unwrap()
}

#[track_caller]
fn assert_row(odds: &RowOdds, label: &str, seen: f64, expected: f64) {
    let row = odds.rows().iter().find(|row| row.label() == label).unwrap();
    let is_near = |one: f64, other: f64| one == other || (one - other).abs() < 1e-10 * other.max(1.0);
    assert!(
        odds.is_exact() && is_near(row.seen(), seen) && is_near(row.expected(), expected),
        "{row:?}: {seen}, {expected}"
    );
}

#[test]
fn recursion_up_to_and_past_the_critical_point() {
    for (dust, twice) in [(2.0, 1.0), (499.0, 499.0), (499.0, 500.0), (999_999.0, 1e6), (1.0, 3.0)] {
        let rows =
            format!(r#""gem", {{"label": "dust", "weight": {dust}}}, {{"label": "{{table:t*2}}", "weight": {twice}}}"#);
        let odds = odds(&mut hasty_roller(&format!(r#"{{"table": [{rows}]}}"#)), "{table:t}");
        // The chance s of a gem solves total * s = 1 + twice * (2s - s^2).
        let spare: f64 = 1.0 + dust - twice;
        let expected = if spare > 0.0 { 1.0 / spare } else { f64::INFINITY };
        assert_row(&odds, "gem", ((spare * spare + 4.0 * twice).sqrt() - spare) / (2.0 * twice), expected);
        assert_eq!(odds.warnings().iter().any(|it| it.code() == Code::Runaway), expected.is_infinite());
        assert_eq!(odds.to_json().contains(r#""expected":null"#), expected.is_infinite());
    }
}

#[test]
fn a_ring_of_tables() {
    for count in [3, 40] {
        let table = |n| {
            format!(
                r#"{{"key": "k{n}", "table": ["end{n}", {{"label": "{{table:k{}}}", "weight": 9}}]}}"#,
                (n + 1) % count
            )
        };
        let json = format!("[{}]", (0..count).map(table).collect::<Vec<_>>().join(","));
        let first = 0.1 / (1.0 - 0.9f64.powi(count));
        assert_row(&odds(&mut roller(&json), "{table:k0}"), "end2", first * 0.81, first * 0.81);
    }
}

#[test]
fn counts_that_are_dice() {
    let mut roller = roller(r#"{"table": ["a", "b"]}"#);
    assert_row(&odds(&mut roller, "{table:t*1d4}"), "a", 1.0 - 15.0 / 64.0, 1.25);
    // d2! gives 1, 3, 5, ... with the chances 1/2, 1/4, 1/8, ...
    assert_row(&odds(&mut roller, "{table:t*d2!}"), "a", 1.0 - 2.0 / 7.0, 1.5);
}

#[test]
fn many_rows_that_all_recur() {
    let json = numbered("t", 10_000, "{chance:50:{table:t}}", |_| 1);
    assert_row(&odds(&mut roller(&json), "{table:t}"), "r7{chance:50:{table:t}}", 2.0 / 10_001.0, 2e-4);
}

#[test]
fn draws_without_replacement_that_are_too_many_to_list() {
    let deck = numbered("deck", 52, "", |_| 2).replacen('{', r#"{"mode": "deck","#, 1);
    let mixed =
        numbered("mixed", 60, "", |_| 1).replace(r#""r1""#, r#""{table:gem}""#).replace(r#""r2""#, r#""{table:gem}""#);
    let heavy = numbered("heavy", 101, "", |row| if row == 0 { 100 } else { 1 });
    let mut roller = roller(&format!(r#"[{deck}, {mixed}, {heavy}, {{"key": "gem", "table": ["ruby"]}}]"#));
    assert_row(&odds(&mut roller, "{table:deck*13}"), "r9", 1.0 - (91.0 * 90.0) / (104.0 * 103.0), 0.25);
    assert_row(&odds(&mut roller, "{distinct:mixed*12}"), "ruby", 1.0 - (48.0 * 47.0) / (60.0 * 59.0), 0.4);
    let missed: f64 = (0..8).map(|drawn| f64::from(100 - drawn) / f64::from(200 - drawn)).product();
    let odds = odds(&mut roller, "{distinct:heavy*8}");
    assert_row(&odds, "r0", 1.0 - missed, 1.0 - missed);
    assert_row(&odds, "r5", (7.0 + missed) / 100.0, (7.0 + missed) / 100.0);
}

#[test]
fn variables_that_are_only_printed_do_not_force_sampling() {
    let mut roller =
        hasty_roller(r#"{"table": ["gem {get:hero}", "{cyclic:a|b}{float}", "{table:t} {table:t}", "dust"]}"#);
    let odds = odds(&mut roller, "{set:hero:{name:dutch} {name:dutch::invent}}{table:t}");
    assert_row(&odds, "gem {get:hero}", 2f64.sqrt() - 1.0, 0.5);
}

#[test]
fn kept_text_that_names_a_table() {
    let mut roller = roller(r#"[{"key": "a", "table": ["ant", "ape"]}, {"key": "b", "table": ["bee"]}]"#);
    let once = odds(&mut roller, "{table:{keep:x:{oneof:a|b}}}");
    assert!(once.rows().len() == 3 && once.warnings().is_empty(), "{once:?}");
    assert_row(&once, "ant", 0.25, 0.25);
    assert_row(&once, "ape", 0.25, 0.25);
    assert_row(&once, "bee", 0.5, 0.5);
    // The second roll is on the same table as the first.
    let twice = odds(&mut roller, &"{table:{keep:x:{oneof:a|b}}}".repeat(2));
    assert_row(&twice, "ant", 0.375, 0.5);
    assert_row(&twice, "bee", 0.5, 1.0);
}

#[test]
fn rows_that_depend_on_a_float_are_sampled() {
    let odds = odds(&mut hasty_roller(r#"{"table": ["a"]}"#), "{set:x:{float}}{if x<0.25:{table:t*2}}");
    let (row, margin) = (&odds.rows()[0], odds.margin().unwrap());
    assert!(!odds.is_exact() && (row.seen() - 0.25).abs() < 2.0 * margin);
    assert!((row.expected() - 2.0 * row.seen()).abs() < 1e-9);
}

#[test]
fn the_starter_tables_are_exact() {
    let mut roller = roller(r#"{"table": ["a"]}"#);
    for key in ["tavern", "npc", "encounter", "treasure", "weather"] {
        let odds = roller.row_odds(&roller.library().target(key).unwrap()).unwrap();
        assert!(odds.is_exact() && odds.warnings().is_empty() && odds.rows().len() > 20, "{key}");
    }
}
