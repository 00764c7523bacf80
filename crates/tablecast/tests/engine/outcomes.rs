//! A result's JSON, and rolling over an earlier result as the npm package does.

use serde_json::{Value, json};
use tablecast::internal::{are_alike, blank_outcome, is_plain, roll_over};
use tablecast::{DataWorld, Library, Roller};

use crate::{library, roller};

const TABLES: &str = r#"[
    {"key": "same", "table": ["a", "a", {"label": "a", "id": "x"}, {"label": "a", "event": "ring"}]},
    {"key": "hidden", "table": [{"label": "a", "description": "{oneof:b|c}", "size": "{oneof:1|2}"}]},
    {"key": "spent", "mode": "once", "table": ["a"]},
    {"key": "broken", "table": ["{table:lost}"]}
]"#;

#[test]
fn the_json_has_every_part_of_a_row_in_order() {
    let mut roller =
        roller(r#"{"dice": "d1-3", "table": [{"range": "-2", "label": "a", "id": "b", "event": "c", "n": 1}]}"#);
    let outcome = roller.roll("t*2").unwrap();
    let row = r#"{"key":"t","table":"default","result":"a","desc":"","row":1,"roll":-2,"id":"b","event":"c","fields":{"n":1}}"#;
    assert_eq!(outcome.rows()[0].to_json(), row);
    let text = json!(outcome.text());
    assert_eq!(
        outcome.to_json(),
        format!(r#"{{"text":{text},"results":[{row},{row}],"events":["c","c"],"warnings":[]}}"#)
    );
}

#[test]
fn the_json_holds_any_character_and_is_safe_to_print() {
    let mut roller = Roller::new(&Library::new(), 1);
    for character in ('\0'..='\u{ff}').chain(['\u{202e}', '\u{1f409}']) {
        for text in [format!("a{character}b"), format!("a text that is longer{character}b")] {
            roller.set_vars([("it", text.as_str())]);
            let json = roller.say("{get:it}").unwrap().to_json();
            assert_eq!(serde_json::from_str::<Value>(&json).unwrap()["text"], text);
            assert!(!json.contains(|c: char| c.is_control() || c == '\u{202e}'), "{json}");
        }
    }
}

#[test]
fn rolling_over_a_result_gives_what_a_new_roll_does_and_alike_means_equal() {
    let library = library(TABLES);
    let targets = ["same", "hidden#size", "d2", "same*2", "spent", "broken", "hidden"].map(|it| library.target(it));
    let texts = ["a", "", "1", "{table:same}"].map(|it| library.text(it));
    let (mut roller, mut twin) = (Roller::new(&library, 1), Roller::new(&library, 1));
    let (mut world, mut reused, mut seen) = (DataWorld::default(), blank_outcome(), Vec::new());
    for (count, target) in targets.iter().chain(&texts).cycle().take(200).enumerate() {
        let target = target.as_ref().unwrap();
        (roller.options_mut().explain, twin.options_mut().explain) = (count % 5 == 0, count % 5 == 0);
        roll_over(&mut roller.with(&mut world), target, &mut reused).unwrap();
        let json = twin.roll_target(target).unwrap().to_json();
        assert_eq!(reused.to_json(), json);
        seen.push((reused.clone(), json));
    }
    for (one, json) in &seen {
        for (other, other_json) in &seen {
            assert_eq!(are_alike(one, other), is_plain(one) && json == other_json, "{json} {other_json}");
        }
    }
}
