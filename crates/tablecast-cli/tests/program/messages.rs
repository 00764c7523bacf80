//! Snapshots of what users are told.

use crate::folder::Folder;

pub fn transcript(folder: &Folder, lines: &[&str]) -> String {
    let run = |line: &&str| {
        let ran = folder.run(line);
        format!("$ tablecast {line}\n{}{}[exit {}]\n\n", ran.errors, ran.out, ran.code)
    };
    lines.iter().map(run).collect()
}

#[test]
fn files_that_cannot_be_read() {
    let folder = Folder::with(&[
        ("quote.json", "{\"table\": [\n  \"rope,\n  \"coin\"\n]}"),
        ("bracket.json", "{\"table\": [\n  {\"label\": \"rope\"\n]}"),
        ("curly.json", "{\"table\": [“rope”]}"),
        ("escape.json", r#"{"table": ["{oneof:a\|b}"]}"#),
        ("weight.json", "{\"table\": [\n  {\"label\": \"rope\", \"weight\": -2}\n]}"),
        ("range.json", "{\"table\": [\n  {\"label\": \"rope\", \"range\": \"5-3\"}\n]}"),
        ("mode.json", "{\"mode\": \"shufled\", \"table\": [\"a\"]}"),
        ("twice.json", "{\"tables\": {\n  \"a\": [\"x\"],\n  \"a\": [\"y\"]\n}}"),
        ("empty.json", "{\"key\": \"empty\", \"table\": []}"),
        ("code.js", "export function roll() {}"),
    ]);
    let lines = [
        "quote.json",
        "bracket.json",
        "curly.json",
        "escape.json",
        "weight.json",
        "range.json",
        "mode.json",
        "twice.json",
        "empty.json",
        "code.js",
        "d6 -f absent.json",
    ]
    .map(|it| format!("roll {it}"));
    insta::assert_snapshot!(transcript(&folder, &lines.each_ref().map(String::as_str)));
}

#[test]
fn names_that_are_not_known() {
    let tables = r#"[
  {"key": "goblins", "tables": {"default": [{"label": "Snag", "cry": "yip"}], "leaders": ["Grot"]}},
  {"key": "camp", "table": ["Tents, and {{table:gobblins}} round a fire"]},
  {"key": "loop", "table": ["{{table:loop}}"]}
]"#;
    let folder = Folder::with(&[("t.json", tables), ("world.json", "{\"objects\": {\"hero\": 3}}")]);
    insta::assert_snapshot!(transcript(
        &folder,
        &[
            "roll camp -f t.json -n 2",
            "roll camp -f t.json --strict",
            "roll gobblins -f t.json",
            "roll goblins:leader -f t.json",
            "roll goblins#smell -f t.json",
            "roll t.json",
            "roll loop -f t.json",
            "roll 2d6/0",
            "name duch",
            "make goblins -f t.json",
            "say 'A {{rol:d6}} and {hero.name}'",
            "say x --world world.json",
        ]
    ));
}

#[test]
fn tables_as_shown_and_explained() {
    let tables = r#"[
  {"key": "swamp", "title": "Swamp at night", "description": "Roll each watch.", "dice": "2d6", "tables": {
    "default": [
      {"range": "2-6", "label": "{roll:2d4} leeches", "description": "They itch."},
      {"range": "7+", "label": "A light", "subtable": "lights", "event": "glow", "danger": 2}
    ],
    "lights": ["{oneof:green|blue}"]
  }}
]"#;
    let folder = Folder::with(&[("t.json", tables)]);
    let lines = [
        "show t.json",
        "show swamp@+2 -f t.json",
        "roll t.json -n 3 --seed 1 --explain",
        "roll t.json --seed 1 --json",
    ];
    insta::assert_snapshot!(transcript(&folder, &lines));
}
