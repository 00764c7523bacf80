//! The `check` command.

use crate::folder::Folder;
use crate::messages::transcript;

const BEASTS: &str = "| d8 | Beast |\n|---|---|\n| 1-3 | rat |\n| 3-5 | bat |\n| 7-8 | cat |\n| 9 | owl |\n";

#[test]
fn every_code() {
    let tables = r#"[
  {"key": "camp", "dependencies": ["tents"], "table": [
    "{{table:gobblins}} round a fire",
    {"label": "{roll:2d} {tabel:goblins}", "wieght": 2},
    {"label": "a sentry", "subtable": "mood"}
  ]},
  {"key": "goblins", "table": ["Snag", "{table:goblins*3}"]},
  {"key": "goblins", "table": [{"label": "Grot", "weight": "lots"}]},
  {"key": "loot", "table": []},
  {"key": "hen", "table": ["from {a:{table:egg}}"]},
  {"key": "egg", "macro": ["hen"]},
  {"key": "hoard", "table": ["{table:color*5000000}", "{distinct:season*5}"]}
]"#;
    let folder = Folder::with(&[("t/beasts.md", BEASTS), ("t/camp.json", tables), ("t/open.json", "[\"rope")]);
    insta::assert_snapshot!(transcript(&folder, &["check t"]));
}

#[test]
fn options_and_exit_codes() {
    let lair = r#"["{table:beasts@+1} with {table:hats}"]"#;
    let folder = Folder::with(&[("beasts.md", BEASTS), ("lair.json", lair), ("hats.json", r#"["{roll:d}"]"#)]);
    insta::assert_snapshot!(transcript(
        &folder,
        &[
            "check beasts.md --json --allow range-gap,range-overlap",
            "check beasts.md lair.json -f hats.json --allow range-gap --strict",
            "check lair.json -f beasts.md -f hats.json",
            "check lair.json -f beasts.md -f hats.json --json",
            "check absent.md hats.json",
        ]
    ));
    folder.write("broken.json", "[");
    assert!(folder.run("check beasts.md -f broken.json").errors.contains("broken.json:1"));
    assert_eq!(["check", "check beasts.md --allow gaps"].map(|line| folder.run(line).code), [2, 2]);
}

#[test]
fn a_file_of_any_format_allows_a_code() {
    for (name, text) in [
        ("t.md", "<!-- tablecast: allow range-gap -->\n\n| d3 | Beast |\n|---|---|\n| 1 | rat |\n| 3 | bat |\n"),
        ("t.csv", "d3,Beast\n1,rat\n3,bat\n# tablecast: allow range-gap\n"),
        ("t.txt", "d6 Beast\n### tablecast: allow range-gap\n1 rat\n3 bat\n4 cat\n5 owl\n6 elk\n"),
        ("t.yaml", "# tablecast: allow range-gap\ntable: [{range: 1, label: rat}, {range: 3, label: bat}]\n"),
    ] {
        let folder = Folder::with(&[(name, text)]);
        assert_eq!(folder.out(&format!("check {name} --json")), "");
        assert_eq!(folder.out(&format!("roll {name}@3")), "bat\n");
        folder.write(name, &text.replace("range-gap", "runaway"));
        assert!(folder.out(&format!("check {name} --json")).contains("range-gap"), "{name}");
    }
}

#[test]
fn a_world_is_checked_only_if_it_is_given() {
    let folder = Folder::with(&[("t.json", r#"["{hero.glod}"]"#), ("w.json", r#"{"objects": {"hero": {"gold": 1}}}"#)]);
    assert_eq!(folder.out("check t.json --json"), "");
    assert_eq!(folder.json("check t.json --world w.json")[0]["help"], "did you mean `gold`?");
}
