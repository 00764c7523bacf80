//! Settings, expressions and filters give the same results after a conversion, or else there is a warning.

use tablecast::{Library, Roller, Value};

use super::*;
use crate::write::settings::settings_of;

const GAME: &str = r#"[
  {"key": "cave", "tables": {
    "default": [
      {"label": "wet", "weight": 2, "$when": "sky = \"rain|hail\" or 2*n*n<m and m>n", "$weight": "n+1", "$id": "_w_"},
      "dry {{$once}} {{$event:creak}}",
      {"label": "rich", "$when": "count(rolls('this:gems', 2)) = 2"},
      "never {{$when:n > 5}}"],
    "gems": {"columns": ["value"], "rows": [{"label": "jet", "value": 1}, {"label": "opal", "value": 5}]}}},
  {"key": "hoard", "table": [
    "{{ask:n:1|2}}{{=sum(rolls(\"cave:gems[value>n]\", 2).value)*2*n}}",
    "{table:cave:gems[value<{get:m} and value>1]#label} {table:cave:gems[label=\"jet\"]#value*2}",
    "{{each:gem in distinct(\"cave:gems\", 2):{{=gem.value}}|+}}",
    "{table:cave:gems[value=count(rolls(\"cave:gems\", 5))]#label}"]}]"#;

fn roller(name: &str, text: &str, seed: u32) -> Roller {
    let library = Library::builder().document(crate::read(name, text.as_bytes())).build();
    let mut roller = Roller::new(&library, seed);
    roller.set_vars([("n", Value::Number(2.0)), ("m", Value::Number(9.0)), ("sky", "sun".into())]);
    roller
}

fn odds(name: &str, text: &str, key: &str) -> Vec<String> {
    let mut roller = roller(name, text, 1);
    let odds = roller.odds(&roller.library().target(key).unwrap()).unwrap();
    assert!(odds.is_exact() && odds.warnings().is_empty(), "{:?}\n{text}", odds.warnings());
    odds.outcomes().iter().map(|it| format!("{} {}", it.text(), it.chance())).collect()
}

#[test]
fn odds_and_settings_stay_the_same() {
    let settings = |table: &Table| table.subtables[0].rows.iter().map(settings_of).collect::<Vec<_>>();
    let before = settings(&read_back(GAME, Format::Json)[0]);
    assert_eq!(before.iter().map(Vec::len).collect::<Vec<_>>(), [3, 2, 1, 1]);
    for to in [Format::Json, Format::Markdown, Format::Csv] {
        for key in ["cave", "hoard"] {
            assert_eq!(odds(file_name(to), &text(GAME, to), key), odds("t.json", GAME, key), "{to}");
        }
        assert_eq!(settings(&read_back(GAME, to)[0])[..2], before[..2], "{to}");
        let is_expected = |it: &String| it.contains("each subtable becomes") || it.contains("no sheets");
        assert!(warnings(GAME, to).iter().all(is_expected), "{:?}", warnings(GAME, to));
    }
}

#[test]
fn json_keeps_barks_and_records_in_records() {
    let json = r#"[
      {"key": "barks", "mode": "best", "table": ["hm", "ow {{$when:n = 2}}", "ah {{$when:n = 2 and m = 9}} {{$once}}"]},
      {"key": "stall", "fields": {"keeper": "{int:1:999}"}},
      {"key": "fair", "fields": {"stalls": "{{=make(stall, 2)}}", "cry": "{{ask:n:1|2}}{table:barks}"}}]"#;
    let play = |text: &str| {
        let mut roller = roller("t.json", text, 7);
        (0..5).map(|_| roller.make("fair").unwrap().to_json()).collect::<Vec<_>>()
    };
    assert_eq!(play(&text(json, Format::Json)), play(json));
}

#[test]
fn a_bare_key_gets_its_full_form() {
    let files = [
        (
            "a.md",
            "# Gems\n|d1|x|\n|-|-|\n|1|jet|\n# Bag\n|d1|x|$when|\n|-|-|-|\n|1|{{=rolls(gems, 1)}}|'jet' in rolls(gems, 1)|",
        ),
        ("b.md", "# Gems\n|d1|x|\n|-|-|\n|1|opal|"),
    ];
    let converted = convert(files.map(|(name, text)| crate::read(name, text.as_bytes())), Format::Json).unwrap();
    assert_eq!(odds("t.json", converted.text(), "bag"), ["jet 1"]);
}

#[test]
fn what_a_format_cannot_hold_gets_a_warning() {
    let has = |json: &str, to, part: &str| warnings(json, to).iter().any(|it| it.contains(part));
    for part in ["`$when` is left out", "`$once` is", "`$weight` is", "ids are", "events are", "as they are typed"] {
        assert!(has(GAME, Format::Foundry, part), "{part}");
    }
    for to in [Format::Markdown, Format::Csv, Format::Foundry] {
        assert_eq!(has(r#"{"mode": "best", "table": ["a"]}"#, to, "`best` order"), to == Format::Foundry);
        let computed = r#"{"tables": {"a": ["{{=rolls(which, 2)}}"], "b": ["x"]}}"#;
        assert!(has(computed, to, "worked out during the roll"));
        let joined = r#"{"overlap": "all", "table": [{"range": 1, "label": "a", "$when": "b"}]}"#;
        assert!(has(joined, to, "`$when` is left out"));
    }
}
