use super::*;

fn brew(rows: &str) -> String {
    format!(
        r#"{{"table": [{{"name": "Bog", "colLabels": ["{{@dice d2}}", "Find"], "rows": [["1", "mud"], {rows}]}}]}}"#
    )
}

fn second_row(cell: &str) -> String {
    load("t.json", &brew(&format!(r#"["2", {cell}]"#))).tables[0].subtables[0].rows[1].label.clone()
}

#[test]
fn dice_tags_are_rolled_and_other_tags_give_their_text() {
    for (written, want) in [
        ("{@dice 1d4 + 1} {@creature newt|HB|newts}", "{{roll:1d4+1}} newts"),
        ("{@dice 2d6 × 1,000|2d6 thousand} {@item peat|HB}", "{{roll:2d6*1000}} peat"),
        ("{@b {@i {@damage 1d6}} | cold} {x}", r"{{roll:1d6}} | cold \{x\}"),
        ("{@dc 12}, {@hit 4}, {@dice 1d20+2|+2}, {@chance 25}", "DC 12, +4, +2, 25 percent"),
        ("{@filter herbs|items|type=h} of {@deity Mab|Fey|HB|the Queen}", "herbs of the Queen"),
        ("{@b open", r"\{@b open"),
    ] {
        assert_eq!(second_row(&format!("{written:?}")), want);
    }
    let asks = brew(r#"["2", "{@dice 1d6 + PB} eels"]"#);
    assert_eq!(problems("t.json", &asks), ["1: the dice `1d6 + PB` cannot be rolled, and stay as text"]);
}

#[test]
fn a_cell_may_hold_entries() {
    let entries = r#"{"type": "entries", "name": "Fog", "entries": ["It is cold.", {"type": "list", "items": ["a"]}]}"#;
    assert_eq!(second_row(entries), "Fog. It is cold.\na");
}

#[test]
fn tables_are_found_in_groups_and_entries_and_only_if_they_are_rolled() {
    let data = r#"{"_meta": {}, "tableGroup": [{"name": "Fen", "tables": [{"caption": "Fen Sounds",
        "colLabels": ["d100", "Sound"], "rows": [[{"type": "cell", "roll": {"min": 1, "max": 99, "pad": true}}, "frogs"],
        {"type": "row", "row": [{"type": "cell", "roll": {"exact": 0, "pad": true}}, "a bell"]}]}]}],
        "background": [{"name": "Eeler", "entries": [{"type": "entries", "entries": [
        {"type": "table", "colLabels": ["d2", "Flaw"], "rows": [[1, "damp"], [2, "slow"]]},
        {"type": "table", "colLabels": ["Level", "Eels"], "rows": [["1", "2"], ["2", "4"]]}]}]}]}"#;
    assert_eq!(outlines("t.json", data), ["fen_sounds d100: 1-99 frogs; 100 a bell", "eeler d2: 1 damp; 2 slow"]);
}

#[test]
fn encounter_and_name_tables_are_named_after_their_group() {
    let data = r#"{"encounter": [{"name": "Fen", "tables": [{"minlvl": 1, "maxlvl": 4, "diceExpression": "d100",
        "table": [{"min": 1, "max": 60, "result": "{@dice 1d4} eels"}, {"min": 61, "max": 0, "result": "a hag"}]}]}],
        "name": [{"name": "Hag", "tables": [{"option": "Elder", "diceType": 2,
        "table": [{"min": 1, "max": 1, "result": "Nan"}, {"min": 2, "max": 2, "result": "Peg"}]}]}]}"#;
    let want = ["fen_1_4 d100: 1-60 {{roll:1d4}} eels; 61-100 a hag", "hag_elder d2: 1 Nan; 2 Peg"];
    assert_eq!(outlines("t.json", data), want);
}
