use super::*;

fn package(oracles: &str) -> String {
    format!(r#"{{"_id": "p", "datasworn_version": "0.1.0", "moves": {{"ask": {{"oracles": {{{oracles}}}}}}}}}"#)
}

#[test]
fn both_versions_give_the_same_table() {
    let old = r#""a": {"_id": "p/a", "dice": "1d6", "rows": [
        {"min": 1.0, "max": 5.0, "text": "1. __Bold__ [link](id:p/b)"}, {"min": null, "max": null, "text": "never"},
        {"min": 6, "max": 6, "text": "B", "template": {"text": "{{text:p/b}}'s {x}"}}]}"#;
    let new = r#""a": {"_id": "oracle_rollable:p/a", "dice": "1d6", "rows": [
        {"roll": {"min": 1, "max": 5}, "text": "1. __Bold__ [link](datasworn:x:p/b)"}, {"roll": null, "text": "never"},
        {"roll": {"min": 6, "max": 6}, "text": "B", "template": {"text": "{{text>oracle_rollable:p/b}}'s {x}"}}]}"#;
    for oracles in [old, new] {
        assert_eq!(
            outlines("t.json", &package(oracles)),
            [r"p/a 1d6: 1-5 1. Bold link; x0 never; 6 {{table:p/b}}'s \{x\}"]
        );
    }
}

#[test]
fn a_native_table_from_a_database_is_not_an_oracle() {
    assert_eq!(outlines("t.json", r#"{"_id": "7", "dice": "d2", "rows": ["a", "b"]}"#), ["t d2: 1 a; 2 b"]);
}

#[test]
fn follow_up_rolls_are_added_to_their_row() {
    let oracle = r#""a": {"_id": "p/a", "dice": "1d6", "rows": [
        {"min": 1, "max": 1, "text": "A beast.", "oracle_rolls": [{"oracle": "p/b", "dice": "1d4", "auto": false}]},
        {"min": 2, "max": 2, "text": "[B](id:p/b)", "oracle_rolls": [{"oracle": "p/b", "auto": true}]},
        {"min": 3, "max": 3, "text": "Worse", "oracle_rolls": [{"duplicates": "make_it_worse", "number_of_rolls": 2}]},
        {"min": 4, "max": 6, "text": "Twice", "oracle_rolls": [{"duplicates": "reroll", "number_of_rolls": 2}]}]}"#;
    let want = "p/a 1d6: 1 A beast. {{table:p/b@1d4}}; 2 {{table:p/b}} // B; 3 Worse: {{table:this*2}}; \
                4-6 Twice: {{distinct:this@1d3*2}}";
    assert_eq!(outlines("t.json", &package(oracle)), [want]);
}

#[test]
fn the_rule_for_duplicates_is_understood_or_refused() {
    let with = |rule: &str| {
        package(&format!(
            r#""a": {{"_id": "p/a", "dice": "1d2", "rows": [{{"min": 1, "max": 1, "text": "A"}},
            {{"min": 2, "max": 2, "text": "B", "oracle_rolls": [{{"duplicates": "{rule}", "number_of_rolls": 2}}]}}]}}"#
        ))
    };
    assert_eq!(outlines("t.json", &with(" Reroll ")), outlines("t.json", &with("reroll")));
    assert_eq!(outlines("t.json", &with("KEEP")), ["p/a 1d2: 1 A; 2 B: {{table:this*2}}"]);
    let refusal = "2: this row's `duplicates` is not `reroll`, `keep` or `make_it_worse`";
    assert_eq!(problems("t.json", &with("rerol")), [refusal]);
}

#[test]
fn text2_is_a_column_that_a_template_can_refer_to() {
    let oracle = r#""a": {"oracle_type": "table_text2", "column_labels": {"text": "Job", "text2": "Kit"}, "rows": [
        {"roll": {"min": 1, "max": 99}, "text": "Medic", "text2": "Salve"},
        {"roll": {"min": 100, "max": 100}, "text": "x", "template": {"text": "{{text2>p/moves/ask/a}}"}}]}"#;
    let file = load("t.json", &package(oracle));
    assert_eq!(outline(&file.tables[0]), "p/moves/ask/a 1d100: 1-99 Medic; 100 {{table:p/moves/ask/a#Kit}}");
    let fields = &file.tables[0].subtables[0].rows[0].details().fields;
    let fields: Vec<_> = fields.iter().map(|field| format!("{}={}", field.name, field.value)).collect();
    assert_eq!(fields, ["Job=Medic", "Kit=Salve"]);
}

#[test]
fn the_table_of_a_truths_option_is_keyed_by_its_position() {
    let option = |roll: u32, text: &str| {
        let rows = format!(r#"{{"dice": "1d1", "rows": [{{"min": 1, "max": 1, "text": "{text}"}}]}}"#);
        format!(
            r#"{{"min": {roll}, "max": {roll}, "description": "{{{{table:p/truths/sea/{}}}}}", "table": {rows}}}"#,
            roll - 1
        )
    };
    let options = [option(1, "salt"), option(2, "ink")].join(",");
    let truth = format!(r#"{{"_id": "p/truths/sea", "dice": "1d2", "options": [{options}]}}"#);
    let want = [
        "p/truths/sea 1d2: 1 {{table:p/truths/sea/0}}; 2 {{table:p/truths/sea/1}}",
        "p/truths/sea/0 1d1: 1 salt",
        "p/truths/sea/1 1d1: 1 ink",
    ];
    assert_eq!(outlines("t.json", &truth), want);
}

#[test]
fn an_id_may_lack_a_collection_or_name_one() {
    let oracles = r#""a": {"_id": "p/a", "dice": "1d2", "rows": [
        {"min": 1, "max": 1, "text": "x", "template": {"text": "{{text:p/ship}}"}},
        {"min": 2, "max": 2, "text": "[Names](id:p/names)", "oracle_rolls": [{"oracle": "p/names"}]}]},
        "b": {"_id": "p/names/ship", "dice": "1d1", "rows": [{"min": 1, "max": 1, "text": "Gull"}]}"#;
    assert_eq!(outlines("t.json", &package(oracles))[0], "p/a 1d2: 1 {{table:p/names/ship}}; 2 Names");
}
