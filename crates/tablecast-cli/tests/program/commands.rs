//! Arguments, files, output and exit codes.

use std::io::{BufRead, BufReader};

use serde_json::json;

use crate::folder::{Folder, run_with_input, split_arguments};

#[test]
fn dice_come_before_a_key_and_a_key_before_a_file() {
    let tables = r#"{"2d1": ["table"], "a.json": ["key"], "tavern": ["mine"]}"#;
    let folder = Folder::with(&[("t.json", tables), ("a.json", r#"["file"]"#), ("d1.json", r#"["stem"]"#)]);
    for (line, want) in [
        ("roll 2d1 -f t.json", "2\n"),
        ("roll '\"2d1\"' -f t.json", "table\n"),
        ("roll a.json -f t.json", "key\n"),
        ("roll ./a.json*2", "file, file\n"),
        ("roll a.json -f .//a.json", "file\n"),
        ("roll d1.json", "stem\n"),
        ("roll tavern -f t.json", "mine\n"),
    ] {
        assert_eq!(folder.out(line), want, "{line}");
    }
}

#[test]
fn tables_come_from_standard_input_and_the_environment() {
    let folder = Folder::with(&[("notes/deep/a.json", r#"["found"]"#), ("notes/.hidden/b.json", "{")]);
    let run = |line, input| {
        let mut command = folder.command(&split_arguments(line));
        command.env("TABLECAST_PATH", "notes");
        let ran = run_with_input(command, input);
        ran.errors + &ran.out
    };
    assert_eq!(run("roll a", ""), "found\n");
    assert_eq!(run("roll t -f -", r#"{"key": "t", "table": ["piped"]}"#), "piped\n");
    assert_eq!(run("roll -", "just this\n"), "just this\n");
    assert_eq!(run("say -", "{table:a}\n"), "found\n");
}

#[test]
fn a_broken_file_in_a_folder_is_reported_and_the_others_load() {
    let folder = Folder::with(&[("mine/good.json", r#"["fine"]"#), ("mine/bad.json", "[\n\"open")]);
    let ran = folder.run("roll good -f mine");
    assert_eq!((ran.code, ran.out.as_str()), (0, "fine\n"));
    assert!(ran.errors.contains("bad.json:2"), "{}", ran.errors);
    assert_eq!(folder.run("roll good -f mine --strict").code, 1);
    assert_eq!(folder.run("roll d6 -f mine/bad.json").code, 1);
}

#[cfg(unix)]
#[test]
fn links_that_loop_are_followed_once() {
    let folder = Folder::with(&[("notes/a/t.json", r#"{"key": "t", "table": ["once"]}"#)]);
    for (target, link) in [("..", "notes/a/up"), ("a", "notes/b"), ("self", "notes/self")] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    assert_eq!(folder.out("roll t -f notes"), "once\n");
}

#[test]
fn the_way_of_printing_does_not_change_the_results() {
    let row = r#"{"label": "{roll:d100}", "hidden": "{roll:d100}", "description": "{int:1:99}"}"#;
    let folder = Folder::with(&[("t.json", &format!(r#"{{"table": [{row}, "{{table:tavern}}"]}}"#))]);
    let texts = |more: &str| -> String {
        let results = folder.json(&format!("roll t.json -n 30 --seed 1 {more}"));
        results.iter().map(|result| format!("{}\n", result["text"].as_str().unwrap())).collect()
    };
    let plain = folder.out("roll t.json -n 30 --seed 1");
    assert_eq!(texts(""), plain);
    assert_eq!(texts("--explain"), plain);
    assert!(plain.starts_with(&folder.out("roll t.json -n 5 --seed 1")));
}

#[test]
fn the_seed_that_explain_shows_repeats_the_roll() {
    let folder = Folder::new();
    let first = folder.json("roll d1000000000 --explain").remove(0);
    let again = folder.json(&format!("roll d1000000000 --seed {}", first["seed"])).remove(0);
    assert_eq!(again["total"], first["total"]);
}

#[test]
fn results_end_as_asked() {
    let ended = |end| Folder::new().out(&format!("roll d1 -n 2 --end {end}"));
    assert_eq!(["newline", "paragraph", "run-on"].map(ended), ["1\n1\n", "1\n\n1\n\n", "11"]);
}

#[test]
fn list_names_what_each_table_needs() {
    let tables = r#"{"key": "a", "dependencies": ["b"], "tables": {"x": ["{chance:5:{table:color}} {table:gone:sub} {table:this:x}"]}}"#;
    let listed = Folder::with(&[("t.json", tables)]).json("list -f t.json");
    assert_eq!((&listed[0]["file"], &listed[0]["subtables"]), (&json!("t.json"), &json!(["x"])));
    assert_eq!(listed[0]["dependencies"], json!(["b", "color", "gone"]));
    assert!(listed[1..].iter().all(|table| table["file"].is_null()));
}

#[test]
fn control_characters_reach_no_terminal() {
    let evil = r"\u001b]0;x\u0007\u009b2J\r";
    let table = format!(
        r#"{{"key": "k{evil}", "title": "{evil}", "table": [{{"label": "{evil}{{table:{evil}}}", "{evil}": 1}}]}}"#
    );
    let folder = Folder::with(&[("t.json", &table), ("raw.json", "[\u{1b}[2J]")]);
    let commands = [
        "roll",
        "roll --explain",
        "roll --json",
        "show",
        "show --json",
        "list",
        "list --json",
        "check",
        "odds",
        "odds --rows",
    ];
    let conversions = ["json", "markdown", "csv", "foundry"].map(|format| format!("convert --to {format}"));
    for command in commands.into_iter().chain(conversions.iter().map(String::as_str)) {
        for file in ["t.json", "raw.json"] {
            let ran = folder.run(&format!("{command} {file}"));
            let printed = (ran.out + &ran.errors).replace("\r\n", "\n");
            assert!(ran.code < 2 && !printed.contains(|c: char| c.is_control() && c != '\n'), "{command}: {printed:?}");
        }
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = Folder::new();
    let mut child = folder.command(&split_arguments("roll d1 -n 1000000000000")).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    let output = child.wait_with_output().unwrap();
    assert_eq!((first.unwrap().unwrap().as_str(), output.status.code(), &output.stderr[..]), ("1", Some(0), &[][..]));
}

#[test]
fn bad_usage_is_exit_2() {
    for line in [
        "",
        "roll",
        "roll d6 -n many",
        "roll d6 --end never",
        "reroll a.b",
        "reset --state s.json",
        "roll d6 --limit speed=1",
    ] {
        assert_eq!(Folder::new().run(line).code, 2, "{line}");
    }
}

#[test]
fn limits_can_be_changed() {
    let folder = Folder::with(&[("t.json", r#"["twelve bytes"]"#)]);
    let deep = format!("say {}x{}", "{oneof:".repeat(5000), "}".repeat(5000));
    assert_eq!(folder.out(&format!("{deep} --limit depth=5000")), "x\n");
    for line in [
        &deep,
        "roll 3d6 --limit dice=2",
        "roll t.json --limit result-size=11",
        "roll t.json --limit file-size=5",
        "roll color*9 --limit steps=5",
    ] {
        let ran = folder.run(line);
        assert!(ran.code == 1 && ran.errors.contains("limit"), "{}", ran.errors);
    }
}

#[test]
fn convert_never_overwrites_its_input() {
    let folder = Folder::with(&[("notes/t.json", r#"["a"]"#)]);
    std::fs::hard_link(folder.path("notes/t.json"), folder.path("twin.json")).unwrap();
    for output in ["notes/../notes/t.json", "twin.json"] {
        assert_eq!(folder.run(&format!("convert notes --to csv -o {output}")).code, 1);
    }
    assert_eq!(folder.read("notes/t.json"), r#"["a"]"#);
    folder.out("convert notes --to csv -o t.csv");
    assert_eq!(folder.out("roll t.csv"), "a\n");
}

#[test]
fn completions_and_the_man_page_name_the_commands() {
    for line in ["completions bash", "completions zsh", "man", "--help"] {
        assert!(Folder::new().out(line).contains("reroll"), "{line}");
    }
}
