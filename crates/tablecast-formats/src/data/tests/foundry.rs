use super::*;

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
fn ranges_give_the_odds_unless_there_is_no_formula() {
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
        ("[[/r 1d4*10]]{d4 x 10 ft}, [[/r 2d6x]]{2d6}", "{{dice:d4 x 10 ft}}, {{roll:2d6!}} (2d6)"),
        ("[[(1d4)d6]], [[1d4 + 8]], [[1d4/2]]", "{{roll:{{roll:(1d4)}}d6}}, {{roll:1d4 + 8}}, {{oneof:0.5|1|1.5|2}}"),
        ("@Damage[2d6[fire]|options:area] damage", "{{roll:2d6}} fire damage"),
        ("[[/damage 2d6 type=fire average=true]], [[/save ability=dex dc=15]]", "{{dice:2d6 fire}}, DC 15 save dex"),
        ("@Check[will|dc:20|traits:fear], @Template[type:cone|distance:15]", "DC 20 will, 15-foot cone"),
        ("[[/save dex 15]], [[1d4 + @mod]], me@home [x], 1 < 2", "save dex 15, 1d4 + @mod, me@home [x], 1 < 2"),
    ] {
        assert_eq!(label(html), want);
    }
}

#[test]
fn without_a_formula_the_weights_count() {
    let results =
        |weight| format!(r#"{{"range": [1, 3], "weight": {weight}, "text": "a"}}, {{"range": [4, 4], "text": "b"}}"#);
    assert_eq!(outlines("t.json", &table("T", "", &results(9))), ["t: x9 a; x1 b"]);
    assert_eq!(outlines("t.json", &table("T", "", &results(3))), ["t d4: 1-3 a; 4 b"]);
    let want = "1: this table has no formula, so its ranges are ignored and its rows are equally likely";
    assert_eq!(problems("t.json", &table("T", " ", &results(1))), [want]);
}

#[test]
fn ranges_follow_fractions_and_explosions() {
    let results = |end| format!(r#"{{"range": [1, 2], "text": "a"}}, {{"range": [3, {end}], "text": "b"}}"#);
    for (formula, end, want) in [
        ("1d8/2", 4, "t 1d8: 2-4 a; 6-8 b"),
        ("1d4*2/2", 4, "t 1d4*2/2: 1-2 a; 3-4 b"),
        ("1d6x>=5", 99, "t 1d6e>=5: 1-2 a; 3+ b"),
        ("1d6x", 12, "t 1d6!: 1-2 a; 3-12 b"),
    ] {
        assert_eq!(outlines("t.json", &table("T", formula, &results(end))), [want]);
    }
}

#[test]
fn what_cannot_be_rolled_is_reported() {
    let result = r#"{"range": [1, 1], "text": "[[1d4 + @mod]] [[/check dex]] [[6d6even]] @Embed[RollTable.a]"}"#;
    assert_eq!(
        problems("t.json", &table("T", "(1d4)d6", result)),
        [
            "1: `[[1d4 + @mod]]` is shown and not rolled: it reads a character's data",
            "1: `[[6d6even]]` is shown and not rolled: Tablecast has no rule like Foundry's `even`",
            "1: `@Embed[RollTable.a]` is shown and not rolled: it embeds another document",
            "1: `(1d4)d6` cannot be rolled: it rolls for the number of its dice or of their sides",
        ]
    );
}

#[test]
fn markup_without_a_text_of_its_own_is_reported() {
    for markup in ["@UUID[Compendium.a.b.Item.a1B2c3D4e5F6g7H8]", "@Localize[A.b]", "[[lookup @name]]"] {
        let result = format!(r#"{{"range": [1, 1], "text": "{markup}, @UUID[Compendium.a.b.Item.Slowed]"}}"#);
        let found = problems("t.json", &table("T", "1d1", &result));
        assert!(matches!(&found[..], [only] if only.contains(markup)), "{found:?}");
    }
}

#[test]
fn a_formula_that_is_read_as_in_a_book_is_reported() {
    for (formula, ranges, is_reported) in
        [("1d66", [11, 23, 24, 66], true), ("1d100", [0, 49, 50, 99], true), ("1d100", [1, 49, 50, 100], false)]
    {
        let [a, b, c, d] = ranges;
        let results = format!(r#"{{"range": [{a}, {b}], "text": "a"}}, {{"range": [{c}, {d}], "text": "b"}}"#);
        let found = problems("t.json", &table("T", formula, &results));
        assert_eq!(found.iter().any(|it| it.contains("other odds in Foundry")), is_reported, "{formula}");
    }
}
