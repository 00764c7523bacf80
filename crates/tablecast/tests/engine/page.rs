//! What the web page needs beyond the public API.

use tablecast::internal::page::{self, RollChoice};
use tablecast::{Code, Library, Roller};

fn library(files: &[(&str, &str)]) -> Library {
    files.iter().fold(Library::builder(), |builder, (name, json)| builder.json(name, *json)).build()
}

#[test]
fn a_modifier_and_a_number_are_read_as_people_type_them() {
    let library = library(&[
        ("ten.json", r#"{"dice": "d10", "table": [{"range": "1-9", "label": "a"}, {"range": "10", "label": "b"}]}"#),
        ("nought.json", r#"{"table": [{"range": "0-8", "label": "a"}, {"range": "9", "label": "b"}]}"#),
        ("six.json", r#"{"dice": "d6", "table": [{"range": "1-6", "label": "a"}, {"range": "7-8", "label": "b"}]}"#),
    ]);
    let read = |key, modifier, rolled| page::roll_override(&library, key, RollChoice { modifier, rolled });
    for (key, modifier, rolled, expected) in [
        ("ten", "", "", None),
        ("ten", "+0", "", None),
        ("ten", "+ 2", "", Some("+2")),
        ("ten", "− 1", "", Some("-1")),
        ("ten", "1d4*2", "", Some("+(1d4*2)")),
        ("ten", "", "0", Some("=10")),
        ("ten", "-1", " 0 ", Some("=10-1")),
        ("nought", "", "0", Some("=0")),
        ("six", "", "8", Some("=8")),
    ] {
        assert_eq!(read(key, modifier, rolled).unwrap().as_deref(), expected, "{key} {modifier} {rolled}");
    }
    for (key, modifier, rolled) in [("ten", "STR", ""), ("ten", "+", ""), ("ten", "", "11"), ("six", "", "0")] {
        assert!(read(key, modifier, rolled).is_err(), "{key} {modifier} {rolled}");
    }
}

#[test]
fn dealt_cards_and_a_reshuffle_are_seen() {
    let library = library(&[("omens.json", r#"{"title": "Omens", "mode": "deck", "table": ["a", "b"]}"#)]);
    let mut roller = Roller::new(&library, 1);
    let is_first = roller.roll("omens").unwrap().text() == "a";
    let expected = vec![(u128::from(!is_first), 1), (u128::from(is_first), 1)];
    assert_eq!(page::cards_by_row(&roller, "omens").unwrap(), Some(expected));
    roller.roll("omens").unwrap();
    assert!(page::reshuffled_tables(&roller).is_empty());
    roller.say("The sign is {table:omens}.").unwrap();
    assert_eq!(page::reshuffled_tables(&roller), ["Omens"]);
}

#[test]
fn a_renamed_record_keeps_its_fields_and_its_places_in_lists() {
    let library = library(&[("heron.json", r#"{"fields": {"mood": "{cyclic:calm|cross|sly}"}}"#)]);
    let mut roller = Roller::new(&library, 1);
    roller.make("heron").unwrap();
    roller.make("heron").unwrap();
    assert_eq!(roller.this("heron1").say("{cyclic:a|b}").unwrap().text(), "a");
    assert_eq!(page::rename_record(&mut roller, "heron1", "heron2").unwrap_err().code(), Code::DuplicateKey);
    page::rename_record(&mut roller, "heron1", "Old Grey").unwrap();
    assert_eq!(roller.say("{Old Grey.mood}").unwrap().text(), "calm");
    assert_eq!(roller.this("Old Grey").say("{cyclic:a|b}").unwrap().text(), "b");
}

#[test]
fn a_generator_needs_only_the_files_that_it_can_reach() {
    let library = library(&[
        (
            "lair.json",
            r#"{"table": ["{table:{oneof:wolf|bear}}", "{table:{oneof:ice|fen}-trolls}", "Roll on the Loot table."]}"#,
        ),
        ("wolf.json", r#"{"table": ["{table:coat} wolf"]}"#),
        ("bear.json", r#"{"table": ["bear"]}"#),
        ("coat.json", r#"{"table": ["{table:color}"]}"#),
        ("ice-trolls.json", r#"{"table": ["troll"]}"#),
        ("loot.json", r#"{"table": ["gold"]}"#),
        ("secret.json", r#"{"table": ["the duke did it"]}"#),
    ]);
    let needed = |key| Vec::from_iter(page::needed_files(&library, key).unwrap());
    assert_eq!(needed("lair"), ["bear.json", "coat.json", "ice-trolls.json", "lair.json", "loot.json", "wolf.json"]);
    assert_eq!(needed("wolf"), ["coat.json", "wolf.json"]);
    assert!(needed("tavern").is_empty());
}

#[test]
fn broken_dice_are_not_blamed_on_a_missing_table() {
    let library = library(&[("d100 loot.json", r#"{"table": ["gold"]}"#)]);
    let code = |target| Roller::new(&library, 1).roll(target).unwrap_err().code();
    assert_eq!(["2d", "1d8+STR", "d20 + dex"].map(code), [Code::BadDice; 3]);
    assert_eq!(["d100 lot", "dragon", "nowhere@2d6"].map(code), [Code::UnknownTable; 3]);
}

#[test]
fn a_full_export_is_not_called_a_damaged_state() {
    let export = r#"{"format": "tablecast-page", "version": 1, "files": [], "log": [], "state": null}"#;
    let error = Roller::restore(&Library::new(), export).unwrap_err();
    assert!(error.message().contains("full export") && error.help().unwrap().contains("Export state"), "{error}");
}
