//! The language server.

use serde_json::{Value, json};
use tablecast::internal::notation::WORDS;

use crate::folder::{Folder, project, run_with_input};
use crate::lsp_client::{Editor, url};

const GEMS: &str = "\u{feff}## Gems\r\n\r\n| d4 | Gem |\r\n|---|---|\r\n| 1-3 | jet |\r\n| 4 | opal |\r\n";
const LOOT: &str = "## Loot ($list)\r\n\r\n- é🐉 {table:gems}\r\n";

fn range(line: u32, from: u32, to: u32) -> Value {
    json!({"start": {"line": line, "character": from}, "end": {"line": line, "character": to}})
}

#[test]
fn the_whole_folder_has_the_findings_of_check() {
    let folder = Folder::with(&[
        ("old tables/gäms #1.md", &GEMS.replace("1-3", "1-2")),
        ("loot.md", "## Loot ($list)\n\n- {table:gem} {roll:2d}\n"),
        ("broken.json", "{\"table\": [\"a\""),
        ("diary.md", "# Diary\n\nWe met {table:nobody}.\n\n## Chores\n\n- {roll:2d}\n- cook\n"),
        ("package.json", r#"{"name": "notes"}"#),
    ]);
    let mut editor = Editor::in_folder(&folder);
    editor.expect_codes(&url(&folder, "old tables/gäms #1.md"), &["range-gap"]);
    let checked = folder.run("check . --json").out;
    let checked: Vec<Value> = checked.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((checked.len(), editor.diagnostics.values().flatten().count(), editor.diagnostics.len()), (4, 4, 3));
    for finding in checked {
        let from_zero = |name: &str| finding[name].as_u64().unwrap() - 1;
        let expected = json!({
            "range": {
                "start": {"line": from_zero("line"), "character": from_zero("column")},
                "end": {"line": from_zero("end_line"), "character": from_zero("end_column")},
            },
            "severity": if finding["severity"] == "error" { 1 } else { 2 },
            "code": finding["code"],
            "source": "tablecast",
            "message": format!("{}\nhelp: {}", finding["message"].as_str().unwrap(), finding["help"].as_str().unwrap()),
        });
        let shown = &editor.diagnostics[&url(&folder, finding["file"].as_str().unwrap())];
        assert!(shown.contains(&expected), "{expected} is not in {shown:?}");
    }
}

#[test]
fn an_unsaved_edit_changes_the_findings_of_other_files_until_it_is_closed() {
    let folder = Folder::with(&[("a.md", GEMS), ("loot.md", LOOT)]);
    let (mut editor, gems, loot) = (Editor::in_folder(&folder), url(&folder, "a.md"), url(&folder, "loot.md"));
    editor.open(&gems, GEMS);
    editor.change(&gems, &GEMS.replace("Gem", "Stone"));
    editor.expect_codes(&loot, &["unknown-table"]);
    assert_eq!(editor.diagnostics[&loot][0]["range"], range(2, 6, 18));
    editor.notify("textDocument/didClose", json!({"textDocument": {"uri": gems}}));
    editor.expect_codes(&loot, &[]);
}

#[test]
fn files_that_come_and_go_are_noticed() {
    let folder = Folder::with(&[("loot.md", LOOT)]);
    let watching = json!({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}});
    let mut editor =
        Editor::start(&folder, "lsp --stdio", json!({"rootUri": url(&folder, ""), "capabilities": watching}));
    let loot = url(&folder, "loot.md");
    editor.expect_codes(&loot, &["unknown-table"]);
    assert_eq!(editor.heard[0].1["registrations"][0]["method"], "workspace/didChangeWatchedFiles");
    folder.write("new/a.md", GEMS);
    editor.notify("workspace/didChangeWatchedFiles", json!({"changes": [{"uri": url(&folder, "new"), "type": 1}]}));
    editor.expect_codes(&loot, &[]);
    std::fs::remove_dir_all(folder.path("new")).unwrap();
    editor.notify("textDocument/didSave", json!({"textDocument": {"uri": loot}}));
    editor.expect_codes(&loot, &["unknown-table"]);
    editor.open(&url(&folder, "not/saved yet.md"), GEMS);
    editor.expect_codes(&loot, &[]);
}

#[test]
fn completion_definition_references_and_hover_count_in_utf16() {
    let folder = Folder::with(&[("my gems.md", GEMS), ("loot.md", LOOT)]);
    let (mut editor, gems, loot) = (Editor::in_folder(&folder), url(&folder, "my gems.md"), url(&folder, "loot.md"));
    editor.open(&loot, LOOT);
    let heading = json!({"uri": gems, "range": range(0, 0, 7)});
    assert_eq!(editor.ask("definition", &loot, 2, 14), heading);
    assert_eq!(editor.ask("references", &loot, 2, 14), json!([heading, {"uri": loot, "range": range(2, 13, 17)}]));
    assert_eq!(editor.ask("hover", &loot, 2, 14)["range"], range(2, 13, 17));
    editor.change(&loot, &LOOT.replace("gems}", "ge"));
    let completions = editor.ask("completion", &loot, 2, 15);
    assert_eq!(completions["items"][0]["textEdit"], json!({"range": range(2, 13, 15), "newText": "gems"}));
    editor.open(&gems, &GEMS[3..].replace("opal", "`<b>\\[x](y)` \u{1b}"));
    let hover = editor.ask("hover", &gems, 5, 8);
    assert_eq!(hover["contents"]["kind"], "plaintext");
    let text = hover["contents"]["value"].as_str().unwrap();
    assert!(text.starts_with("Gems\nChance: 25.00% (1/4), for 4 on d4.\n\nFor example: <b>"), "{text}");
    assert!(!text.contains('\u{1b}'), "{text:?}");
}

#[test]
fn nothing_is_said_about_notes_ignored_files_or_texts_that_are_no_files() {
    let wrong = "## Loot ($list)\n\n- {table:gem\n";
    let folder = Folder::with(&[("loot.md", LOOT), ("old/loot.md", wrong), (".tablecastignore", "old/")]);
    let mut editor = Editor::in_folder(&folder);
    let old_version = url(&folder, "loot.md").replace("file:", "git:");
    let texts = [
        (url(&folder, "README.md"), "# Notes\n\n  {table:col\n"),
        (url(&folder, "old/loot.md"), wrong),
        (url(&folder, "main.rs"), wrong),
        (old_version, wrong),
        ("untitled:Untitled-1".to_owned(), wrong),
    ];
    for (url, text) in texts {
        editor.open(&url, text);
        for what in ["completion", "hover", "definition"] {
            assert_eq!(editor.ask(what, &url, 2, 9), Value::Null, "{what} in {url}");
        }
    }
    editor.expect_codes(&url(&folder, "loot.md"), &["unknown-table"]);
    assert_eq!(editor.diagnostics.len(), 1);
}

#[test]
fn each_folder_is_a_library_of_its_own_and_all_see_the_other_tables() {
    let with_gap = GEMS.replace("1-3", "1-2");
    let folder =
        Folder::with(&[("a/loot.json", r#"{"key": "loot", "table": ["{table:gems}"]}"#), ("shared/g.md", &with_gap)]);
    folder.write("b/loot.json", r#"{"key": "loot", "table": ["{table:gems} {roll:2d}"]}"#);
    let [a, b] = ["a", "b"].map(|name| json!({"name": name, "uri": url(&folder, name)}));
    let mut editor = Editor::start(&folder, "lsp -f shared -f missing", json!({"workspaceFolders": [a]}));
    editor.notify("workspace/didChangeWorkspaceFolders", json!({"event": {"added": [b], "removed": []}}));
    editor.expect_codes(&url(&folder, "b/loot.json"), &["bad-dice"]);
    assert_eq!(editor.diagnostics.len(), 1);
    assert!(editor.heard[0].1["message"].as_str().unwrap().starts_with("Tablecast cannot read missing"));
    editor.notify("workspace/didChangeWorkspaceFolders", json!({"event": {"added": [], "removed": [b]}}));
    editor.expect_codes(&url(&folder, "b/loot.json"), &[]);
}

#[test]
fn a_file_outside_any_folder_is_checked_alone_under_the_url_that_the_editor_gave() {
    let mut editor = Editor::start(&Folder::new(), "lsp", json!({"rootUri": null}));
    let windows = "file:///c%3A/My%20Notes/loot%20%5Bold%5D.md";
    editor.open(windows, LOOT);
    editor.expect_codes(windows, &["unknown-table"]);
    editor.change(windows, &format!("{LOOT}\r\n{}", &GEMS[3..]));
    assert_eq!(editor.ask("definition", windows, 2, 14), json!({"uri": windows, "range": range(4, 0, 7)}));
    editor.expect_codes(windows, &[]);
}

#[cfg(unix)]
#[test]
fn a_file_is_the_same_through_a_link() {
    let folder = Folder::with(&[("real/a.md", GEMS), ("real/loot.md", LOOT)]);
    std::os::unix::fs::symlink(folder.path("real"), folder.path("link")).unwrap();
    let mut editor = Editor::start(&folder, "lsp", json!({"rootUri": url(&folder, "link")}));
    editor.open(&url(&folder, "real/a.md"), "No more gems.");
    editor.expect_codes(&url(&folder, "link/loot.md"), &["unknown-table"]);
}

#[test]
fn bad_messages_get_errors_and_the_exit_code_tells_whether_it_was_shut_down() {
    let folder = Folder::new();
    let mut editor = Editor::in_folder(&folder);
    editor.notify("textDocument/didOpen", json!({"textDocument": 1}));
    assert_eq!(editor.request("textDocument/rename", json!({})).response_result.unwrap_err().code, -32601);
    assert_eq!(editor.request("textDocument/hover", json!({})).response_result.unwrap_err().code, -32602);
    assert_eq!(editor.ask("hover", &url(&folder, "never opened.md"), 9, 9), Value::Null);
    assert_eq!(editor.request("shutdown", Value::Null).response_result.unwrap(), Value::Null);
    assert_eq!(editor.exit(), Some(0));
    assert_eq!(Editor::in_folder(&folder).exit(), Some(1));
    let typed = run_with_input(folder.command(&["lsp".to_owned()]), "hello\n");
    assert!(typed.code == 1 && typed.errors.contains("an editor starts this command"), "{}", typed.errors);
}

#[test]
fn the_extension_colours_each_directive_that_works_in_single_braces() {
    let words: Vec<_> = WORDS.iter().filter(|word| word.allows_single_braces).map(|word| word.name).collect();
    let grammar = std::fs::read_to_string(project().join("editors/vscode/build/grammar.ts")).unwrap();
    assert!(grammar.contains(&format!("\"{}\"", words.join("|"))), "SINGLE_BRACE_WORDS must be {}", words.join("|"));
}

#[test]
fn a_generator_finds_the_files_that_it_uses() {
    let inn = "Use: lib\\Names.ipt\nTable: Inn\né [@Name >> proper] {1d6} [@Nope]\n";
    let folder = Folder::with(&[
        ("Generators/inn.ipt", inn),
        ("Common/lib/names.ipt", "Use: lib/more.ipt\nTable: Name\n[@More]\n"),
        ("Common/lib/more.ipt", "Table: More\nada\n"),
    ]);
    let file = url(&folder, "Generators/inn.ipt");
    for root in [Value::Null, url(&folder, "Generators").into(), url(&folder, "").into()] {
        let mut editor = Editor::start(&folder, "lsp", json!({"rootUri": root, "capabilities": {}}));
        editor.open(&file, inn);
        editor.expect_codes(&file, &["unknown-subtable"]);
        assert_eq!(editor.diagnostics[&file][0]["range"], range(2, 26, 33));
        for what in ["hover", "completion", "definition", "references"] {
            (0..34).for_each(|character| drop(editor.ask(what, &file, 2, character)));
        }
        editor.change(&file, "Use: lib/more.ipt\nTable: Inn\n[@More]\n");
        editor.expect_codes(&file, &[]);
    }
}
