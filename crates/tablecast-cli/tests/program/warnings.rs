//! What a roll warns of, and what it keeps quiet about.

use crate::folder::Folder;

/// Two tables in one file, of which only `loot` is a guess, and other ways to reach that one.
fn vault() -> Folder {
    let notes = "## Birds\n\n| d1 | Bird |\n|---|---|\n| 1 | rook |\n\n\
                 ## Loot\n\n| d2 | Find |\n|---|---|\n| 1 | rope |\n| 2 | #REF! |\n\n\
                 ## Moods\n\n| d6 | Mood |\n|---|---|\n| low | calm |\n| high | cross |\n";
    let more = r#"[{"key": "chest", "table": ["{table:loot}"]}, {"key": "pile", "list": "loot", "mode": "deck"},
                   {"key": "both", "macro": ["birds", "loot"]}, {"key": "thief", "fields": {"has": "{table:loot}"}}]"#;
    Folder::with(&[("v/notes.md", notes), ("v/more.json", more)])
}

#[test]
fn a_guess_is_reported_when_its_table_is_met() {
    let folder = vault();
    for command in ["roll birds", "roll d20", "say {table:birds}", "odds birds", "show birds", "name", "show chest"] {
        folder.out(&format!("{command} -f v --strict"));
    }
    let rolls = ["roll loot -n 9", "roll chest", "roll pile", "roll both", "say {row:r:loot}", "make thief"];
    for command in rolls.into_iter().chain(["odds chest", "odds chest --rows", "show loot", "list"]) {
        let ran = folder.run(&format!("{command} -f v"));
        assert_eq!((ran.code, ran.errors.matches("warning[guessed]").count()), (0, 1), "{command}: {}", ran.errors);
        assert_eq!(folder.run(&format!("{command} -f v --strict")).code, 1, "{command}");
    }
}

#[test]
fn a_skipped_table_is_reported_when_it_may_be_the_one_that_is_wanted() {
    for command in ["roll moods -f v", "roll v/notes.md", "list v"] {
        assert!(vault().run(command).errors.contains("warning[skipped]"), "{command}");
    }
}

#[test]
fn a_key_that_two_tables_have_is_reported_when_it_is_rolled() {
    let table = r#"{"key": "twin", "table": ["x"]}"#;
    let folder = Folder::with(&[("v/a.json", table), ("v/b.json", table)]);
    folder.out("roll d6 -f v --strict");
    assert!(folder.run("roll twin -f v").errors.contains("warning[duplicate-key]"));
}

#[test]
fn a_broken_table_file_gets_one_line() {
    for (name, text) in [
        ("t.json", "[\n\"open"),
        ("t.json", r#"[{"key": "a", "table": ["x"]}, null, null]"#),
        ("t.yaml", "colours:\n  - \"red\n"),
        ("t.js", "export default {table: [roll()]}"),
        ("config.json", "{\"table\": [\"open"),
    ] {
        let ran = Folder::with(&[(&format!("v/{name}"), text)]).run("roll d1 -f v");
        assert_eq!((ran.out.as_str(), ran.errors.lines().count()), ("1\n", 1), "{text}: {}", ran.errors);
        assert!(ran.errors.contains(&format!("{name}:")), "{}", ran.errors);
    }
}

const MOOD: &str = "| d4 | Mood |\n|---|---|\n| 1-2 | calm |\n| 3-4 | cross |\n";

#[test]
fn a_number_beyond_the_table_says_that_the_nearest_row_was_taken() {
    let folder = Folder::with(&[("mood.md", MOOD)]);
    for (number, row) in [("25", "cross\n"), ("0", "calm\n"), ("00", "cross\n")] {
        let ran = folder.run(&format!("roll mood.md@{number}"));
        assert_eq!((ran.code, ran.out.as_str()), (0, row));
        assert!(ran.errors.contains("the nearest row was taken"), "{}", ran.errors);
    }
    for command in ["roll mood@4", "roll mood@+9", "say {table:mood@25}"] {
        assert_eq!(folder.out(&format!("{command} -f mood.md")), "cross\n");
    }
}

#[test]
fn explain_shows_the_modifier_and_the_total() {
    let folder = Folder::with(&[("t.json", r#"{"dice": "d1", "table": [{"range": "1-3", "label": "x"}]}"#)]);
    assert!(folder.out("roll t.json@+2 --explain").contains("1 with the modifier +2 → 3"));
    let beyond = folder.out("roll t.json@-4d1 --explain");
    assert!(beyond.contains("modifier -4 → -3") && beyond.contains("no row claims -3, so the nearest"), "{beyond}");
}

#[test]
fn direction_overrides_are_shown_as_symbols() {
    let text = "a\u{202e}b\u{2067}c\u{2069}";
    let table = format!(r#"{{"title": "{text}", "table": ["{text}{{table:no{text}}}"]}}"#);
    let folder = Folder::with(&[("t.json", &table), ("he.json", "[\"זאב\u{200f} — \u{200e}1\"]")]);
    for command in ["roll", "roll --explain", "roll --json", "show", "list", "list --json", "check", "odds"] {
        let ran = folder.run(&format!("{command} t.json"));
        assert!(!(ran.out + &ran.errors).contains(['\u{202e}', '\u{2067}', '\u{2069}']), "{command}");
    }
    assert!(folder.run("roll t.json").out.starts_with("a\u{fffd}b\u{fffd}c\u{fffd}"));
    assert_eq!(folder.json("list t.json")[0]["title"], text);
    assert_eq!(folder.out("roll he.json"), "זאב\u{200f} — \u{200e}1\n");
}
