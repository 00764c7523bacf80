//! At the table: `play`, several targets, `--log`, and plain notes.

use std::io::{BufRead, BufReader, Write};

use crate::folder::{Folder, run_with_input, split_arguments};

const NOTES: &str =
    "## Bells ($cyclic)\n- ding\n- dong\n\n## Toll ($template)\n{{ask:fee:1}}\n**{{=fee}}** <b>gp</b>\n\nPay\nnow\n";

fn notes() -> Folder {
    Folder::with(&[("a.md", NOTES)])
}

#[test]
fn several_targets_are_rolled_in_turn_once_all_are_known() {
    let folder = notes();
    folder.write("b.md", "## Smells\n- tar\n");
    assert_eq!(folder.out("roll bells 2d1 b.md -f a.md -n 2"), "ding\n2\ntar\ndong\n2\ntar\n");
    for (line, code) in [("roll bells nothing -f a.md --state s.json", 1), ("roll 2d6 + 3", 2), ("roll 2d6 +3", 2)] {
        let ran = folder.run(line);
        assert_eq!((ran.code, ran.out.as_str()), (code, ""), "{line}");
    }
    assert!(!folder.path("s.json").exists());
}

#[test]
fn a_log_gains_each_result_as_a_quote_and_html_stays_text() {
    let folder = notes();
    folder.write("log.md", "# Evening");
    folder.out("roll toll 'bells*2' -f a.md --log log.md");
    let want =
        "# Evening\n\n> **toll**\n>\n> **1** &lt;b>gp&lt;/b>\n>\n> Pay  \n> now\n\n> **bells\\*2**\n>\n> ding, dong\n";
    assert_eq!(folder.read("log.md"), want);
    assert_eq!(folder.run("roll d6 --state s.json --log s.json").code, 1);
    assert!(!folder.path("s.json").exists());
}

#[test]
fn play_repeats_on_an_empty_line_sets_inputs_and_survives_mistakes() {
    let folder = notes();
    let lines =
        "\nbells\r\n\nnothing\n{roll:3d1} rats\nFEE = 7\n{table:toll}\nfee=\n{{=default(fee, 0)}}\nquit\nbells\n";
    let ran = run_with_input(folder.command(&split_arguments("play -f a.md --state s.json")), lines);
    assert_eq!((ran.code, ran.out.as_str()), (0, "ding\ndong\n3 rats\n**7** <b>gp</b>\n\nPay\nnow\n0\n"));
    assert!(ran.errors.contains("no table is named `nothing`"), "{}", ran.errors);
    assert_eq!(folder.out("roll bells -f a.md --state s.json"), "ding\n");
}

#[test]
fn play_does_not_take_a_roll_with_an_input_for_an_input() {
    let ran = run_with_input(notes().command(&split_arguments("play -f a.md")), "toll fee=9\ntoll --set fee=9\n");
    assert_eq!(ran.errors.matches("on a line of its own").count(), 2, "{}", ran.errors);
}

#[test]
fn an_edited_copy_of_a_built_in_table_is_not_replaced() {
    let (folder, line) = (notes(), "convert hoard --to markdown -o copy.md");
    assert_eq!([folder.run(line).code, folder.run(line).code], [0, 0]);
    folder.write("copy.md", "mine");
    assert_eq!((folder.run(line).code, folder.read("copy.md").as_str()), (1, "mine"));
}

#[test]
fn play_reloads_changed_and_new_files_and_keeps_its_place() {
    let folder = notes();
    let mut child = folder.command(&split_arguments("play -f . --log log.md")).spawn().unwrap();
    let (mut typed, mut printed) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let mut ask = |line: &str| {
        writeln!(typed, "{line}").unwrap();
        printed.next().unwrap().unwrap()
    };
    assert_eq!(ask("bells"), "ding");
    folder.write("a.md", &NOTES.replace("dong", "dong!"));
    folder.write("b.md", "## Smells\n- tar\n");
    assert_eq!([ask(""), ask("smells")], ["dong!", "tar"]);
    drop(typed);
    assert!(child.wait().unwrap().success() && folder.read("log.md").ends_with("> tar\n"));
}

#[test]
fn loose_tables_are_listed_on_request_and_a_file_with_no_table_says_what_to_add() {
    let folder = Folder::with(&[("v/a.md", "## Smells\n- tar\n"), ("v/prose.md", "Only words.\n")]);
    let keys = |line| {
        folder.json(line).iter().filter(|it| it["loose"] == true).map(|it| it["key"].to_string()).collect::<String>()
    };
    assert_eq!([keys("list v"), keys("list v --all"), keys("list v/a.md")], ["", "\"smells\"", "\"smells\""]);
    assert_eq!([folder.out("roll smells -f v"), folder.out("roll v/a.md -f v")], ["tar\n"; 2]);
    assert!(folder.out("check v").starts_with("There is no table in 2 files."));
    for said in [folder.out("check v/prose.md --strict"), folder.run("roll v/prose.md").errors] {
        assert!(said.contains("here is no table in v/prose.md") && said.contains("## Smells"), "{said}");
    }
}

#[test]
fn a_built_in_table_that_hides_one_in_a_named_file_warns() {
    let folder = Folder::with(&[("v/a.md", "## Season\n- wet\n")]);
    assert!(folder.run("roll season -f v/a.md").errors.contains("roll `a/season`, or end its heading with `($list)`"));
    assert_eq!(folder.out("roll a/season -f v/a.md"), "wet\n");
    assert_ne!(folder.out("roll season -f v"), "wet\n");
}
