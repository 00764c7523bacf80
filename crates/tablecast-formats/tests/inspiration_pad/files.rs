//! `Use:`, and files as they are saved.

use tablecast::{Code, Library, Limits, Roller};
use tablecast_formats::{read, read_in_folder};

use crate::{findings, library, odds_of_files};

#[test]
fn used_files_share_tables_and_variables_in_both_directions() {
    let files = [
        (
            "t.ipt",
            "Use: lib\\Names.ipt\nSet: b={a}2\nTable: Main\n[@Name] {b} [@Word] [#k Keys]\nTable: Word\nown\nTable: Title\nSir",
        ),
        ("names.ipt", "Use: keys\nSet: a={c}1\nTable: Name\n[@Title] [@Word]\nTable: Word\nused"),
        ("keys.ipt", "Use: t.ipt\nUse: keys.ipt\nSet: c=0\nTable: Keys\nType: Dictionary\nk:v"),
    ];
    assert_eq!(odds_of_files(&files, &[]), "Sir used 012 own v");
}

#[test]
fn a_path_finds_the_file_beside_it_and_then_the_one_under_common() {
    let user = ("pad/Generators/t.ipt", "Use: sky/days.ipt\nTable: Main\n[@Day]");
    let beside = ("pad/Generators/sky/days.ipt", "Table: Day\nbeside");
    let common = ("pad/Common/Sky/Days.IPT", "Table: Day\ncommon");
    let far = ("other/Common/sky/days.ipt", "Table: Day\nfar");
    let namesake = ("pad/Generators/days.ipt", "Table: Day\nnamesake");
    assert_eq!(odds_of_files(&[user, namesake, far, common, beside], &[]), "beside");
    assert_eq!(odds_of_files(&[user, namesake, far, common], &[]), "common");
    assert_eq!(odds_of_files(&[user, namesake], &[]), "namesake");
}

#[test]
fn a_file_of_only_variables_is_kept_in_a_folder() {
    let files = [("t.ipt", "Use: vars.ipt\nTable: A\n{x}"), ("vars.ipt", "Set: x=1")];
    let documents = files.map(|(name, text)| read_in_folder(name, text.as_bytes(), &Limits::default()));
    let library = documents.into_iter().fold(Library::builder(), |builder, it| builder.document(it)).build();
    assert_eq!(Roller::new(&library, 1).roll("t").unwrap().text(), "1");
}

#[test]
fn a_mistake_in_a_used_file_is_reported_there_once() {
    let files = [("t.ipt", "Use: u.ipt\nTable: A\n[@B]"), ("u.ipt", "\n\nTable: B\nfine\nan [@ox]")];
    assert_eq!(findings(&files), ["u.ipt:5:4 no table is named `ox`"]);
}

#[test]
fn a_missing_file_is_named() {
    let file = [("t.ipt", "Use: gone.ipt\nTable: A\n[@B]")];
    assert_eq!(findings(&file), ["t.ipt:1:6 the file `gone.ipt` is not found", "t.ipt:3:1 no table is named `B`"]);
    let outcome = Roller::new(&library(&file), 1).roll("t").unwrap();
    assert!(outcome.warnings()[0].help().unwrap().contains("gone.ipt"));
}

#[test]
fn many_generators_cannot_multiply_a_large_file_without_limit() {
    let mut limits = Limits::default();
    limits.file_size = 100_000;
    let large = format!("Table: B\n{}", "a row\n".repeat(2000));
    let users = (0..100).map(|number| read(&format!("t{number}.ipt"), b"Use: large\nTable: A\n[@B]"));
    let documents = users.chain([read("large.ipt", large.as_bytes())]);
    let library = documents.fold(Library::builder().limits(limits), |builder, it| builder.document(it)).build();
    let mut roller = Roller::new(&library, 1);
    assert_eq!(roller.roll("t0").unwrap().text(), "a row");
    assert_eq!(roller.roll("t99").unwrap_err().code(), Code::Limit);
}

#[test]
fn no_break_spaces_are_spaces_in_names_and_calls() {
    let file = "Table: A\n[when not]0[do][@2 Old one with x][end]\nTable: Old one\n{$1}".replace(' ', "\u{a0}");
    assert_eq!(odds_of_files(&[("t.ipt", &file)], &[]), "xx");
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let text = "Table: Þorp\n[@Næsta] &\nað\nTable: næsta\n1-2:þú æðir // x\n";
    let western = |text: &str| text.chars().map(|c| c as u8).collect::<Vec<_>>();
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    for end in ["\n", "\r\n", "\r"] {
        let (text, marked) = (text.replace('\n', end), format!("\u{feff}{}", text.replace('\n', end)));
        for bytes in [western(&text), utf16(&marked), marked.into_bytes(), text.into_bytes()] {
            let mut roller = Roller::new(&Library::builder().document(read("t.IPT", &bytes)).build(), 1);
            (roller.options_mut().strict, roller.options_mut().extra_warnings) = (true, true);
            assert_eq!(roller.roll("t").unwrap().text(), "þú æðir að");
        }
    }
}
