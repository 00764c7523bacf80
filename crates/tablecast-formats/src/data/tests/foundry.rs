use super::*;
use crate::data::foundry::formula::to_dice;

fn table(name: &str, formula: &str, results: &str) -> String {
    format!(r#"{{"_id": "id{name}", "name": "{name}", "formula": "{formula}", "results": [{results}]}}"#)
}

fn label(html: &str) -> String {
    let result = format!(r#"{{"range": [1, 1], "text": {}}}"#, tablecast::internal::json::to_string(&html));
    load("t.json", &table("T", "1", &result)).tables[0].subtables[0].rows[0].label.clone()
}

#[test]
fn every_version_links_by_id_and_then_by_name() {
    let results = r#"
        {"range": [1, 1], "type": 1, "text": "Old name", "collection": "RollTable", "resultId": "idBats"},
        {"range": [2, 2], "type": 2, "text": "Bats", "documentCollection": "world.tables", "documentId": "stale"},
        {"range": [3, 3], "type": "document", "name": "Bats", "documentUuid": "RollTable.stale", "description": ""},
        {"range": [4, 4], "type": "document", "name": "Bats", "documentUuid": "Compendium.a.b.Actor.c"},
        {"range": [5, 5], "type": "pack", "text": "Gone", "documentCollection": "world.tables", "documentId": "x"},
        {"range": [6, 6], "type": "text", "name": "Rope", "description": "<p>Long.</p>"}"#;
    let text = format!("[{}, {}]", table("Dark Cave", "1d6", results), table("Bats", "1", r#"{"text": "bat"}"#));
    let want = "dark_cave 1d6: 1 {{table:bats}}; 2 {{table:bats}}; 3 {{table:bats}}; 4 Bats; 5 Gone; 6 Rope // Long.";
    assert_eq!(outlines("t.json", &text)[0], want);
}

#[test]
fn ranges_give_the_odds_unless_they_overlap_without_a_formula() {
    let results = r#"{"range": [2, 2], "weight": 3, "text": "b"}, {"range": [1, 2], "weight": 1, "text": "a"}"#;
    assert_eq!(outlines("t.json", &table("T", "1d2", results)), ["t 1d2: 1-2 a; 2 b"]);
    assert!(load("t.json", &table("T", "1d2", results)).tables[0].subtables[0].overlap_all);
    assert_eq!(outlines("t.json", &table("T", "", results)), ["t: x3 b; x1 a"]);
    assert_eq!(problems("t.json", &table("T", "1d6", r#"{"range": [null, 2]}"#)), ["1: `nothing to 2` is not a range"]);
    assert_eq!(problems("t.json", &table("T", "1d6", r#"{"range": [5, 2]}"#)), ["1: `5 to 2` is not a range"]);
}

#[test]
fn yaml_without_replacement_is_a_deck() {
    let file = load("t.yaml", "name: Cards\nformula: 1d1\nreplacement: false\nresults:\n- {range: [1, 1], name: Sun}");
    assert_eq!(outline(&file.tables[0]), "cards 1d1: 1 Sun");
    assert_eq!(file.tables[0].subtables[0].mode, tablecast::Mode::Deck);
}

#[test]
fn later_lines_of_a_database_replace_and_delete() {
    let line = |name, text| table(name, "1d1", &format!(r#"{{"range": [1, 1], "text": "{text}"}}"#));
    let deletion = r#"{"$$deleted": true, "_id": "idB"}"#.to_owned();
    let log = [line("A", "old"), line("B", "b"), line("C", "c"), line("A", "new"), deletion];
    assert_eq!(outlines("t.db", &log.join("\r\n")), ["a 1d1: 1 new", "c 1d1: 1 c"]);
}

#[test]
fn markup_is_dropped_and_inline_dice_are_rolled() {
    for (html, want) in [
        ("<p><b>Fish</b> &amp;\n chips</p><p>{hot}</p><script>x</script>", "Fish & chips\n\\{hot\\}"),
        ("[[1d6]] rats, [[/r 2d6[fire] # burn]] damage", "{{roll:1d6}} rats, {{roll:2d6}} damage"),
        ("[[/r 1d4]]{1d4 days}, [[/gmr 1d4]]{days}", "{{dice:1d4 days}}, {{roll:1d4}} (days)"),
        ("@UUID[Compendium.a.b.Item.c]{Slow}, @Actor[Goblin], &amp;Reference[prone]", "Slow, Goblin, prone"),
        ("[[/save dex 15]], [[1d4 + @mod]], me@home [x], 1 < 2", "save dex 15, 1d4 + @mod, me@home [x], 1 < 2"),
    ] {
        assert_eq!(label(html), want);
    }
}

#[test]
fn formulas_keep_their_meaning() {
    for (foundry, ours) in [
        ("4d6k3", "4d6kh3"),
        ("4D6d1", "4d6dl1"),
        ("1d6r1 + 1d6rr<3", "1d6ro1 + 1d6r<3"),
        ("2d6x", "2d6!"),
        ("5d10cs>=8", "5d10>=8"),
        ("d66", "1d66"),
        ("ceil(1d6/2)", "(1d6+1)//2"),
        ("1d20 + @abilities.wis.mod", "1d20 + 0"),
    ] {
        assert_eq!(to_dice(foundry), ours);
    }
}
