use super::*;

#[test]
fn an_object_keyed_by_roll_is_a_dice_table() {
    for (text, want) in [
        (r#"{"1-3": "a", "4": "b"}"#, "t d4: 1-3 a; 4 b"),
        (r#"{"name": "Finds", "die": 6, "1-3": "a", "4+": "b"}"#, "t 1d6: 1-3 a; 4+ b"),
        (r#"{"key": "k", "dice": "2d4", "table": {"2-5": "a", "6-8": "b"}}"#, "k 2d4: 2-5 a; 6-8 b"),
        (r#"{"name": "Finds", "roll": "2d4", "results": {"2-5": "a", "6-8": "b"}}"#, "t 2d4: 2-5 a; 6-8 b"),
        (r#"{"finds": {"2d4": {"2-5": "a", "6-8": "b"}}}"#, "finds 2d4: 2-5 a; 6-8 b"),
        (r#"{"2d4": {"2-5": "a", "6-8": "b"}}"#, "2d4 2d4: 2-5 a; 6-8 b"),
        (r#"{"01-50": {"name": "a", "description": "c"}, "51-00": {"label": "b"}}"#, "t d100: 1-50 a // c; 51-100 b"),
    ] {
        assert_eq!(outlines("t.json", text), [want]);
    }
    let several = "sky:\n  1: sun\n  2:\nsea:\n  - 1-2: calm\n  - 3: gale\nland: [mud]";
    assert_eq!(outlines("t.yaml", several), ["sky d2: 1 sun; 2 ", "sea d3: 1-2 calm; 3 gale", "land: x1 mud"]);
}

#[test]
fn a_key_that_is_no_roll_is_an_error() {
    assert_eq!(problems("t.json", r#"{"1": "a", "2": "b", "4-3": "c"}"#), ["1: `4-3` is not a range"]);
}

#[test]
fn other_objects_with_numbers_for_keys_are_not_rolls() {
    for text in [r#"{"404": "lost", "405": "barred"}"#, r#"{"name": "app", "icons": {"16": "a", "48": "b"}}"#] {
        assert_eq!(problems("t.json", text), ["1: there is no table in this file"]);
    }
    assert_eq!(outlines("t.json", r#"{"1": ["a"], "2": {"title": "T", "table": ["b"]}}"#), ["1: x1 a", "2: x1 b"]);
    assert_eq!(outlines("t.json", r#"{"tables": {"1": "a", "2": "b"}}"#), ["t: x1 a"]);
}
