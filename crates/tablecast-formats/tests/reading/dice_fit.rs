//! Which of the dice on a page a table gets, and what is said when they do not fit its rows.

use tablecast::{Code, Library, Roller};

use crate::{expect, expect_pipe_tables, load, pipe_table};

#[test]
fn of_several_dice_those_that_fit_are_taken() {
    expect_pipe_tables(&[
        ("d6/d12|X;1-6|a;7-12|b", "t d12: 1-6 a; 7-12 b"),
        ("d8 / d4|X;1-4|a;5-8|b", "t d8: 1-4 a; 5-8 b"),
        ("1d4 or 1d6|X;1-4|a;5-6|b", "t 1d6: 1-4 a; 5-6 b"),
        ("1d4!|X;1-4|a;5-8|b", "t 1d4!: 1-4 a; 5-8 b"),
        ("Roll d4!|X;1-3|a;4|b", "t d4: 1-3 a; 4 b"),
        ("d6/2|X;1|a;2-3|b", "t d6/2: 1 a; 2-3 b"),
    ]);
    expect(
        "t.txt",
        &[("d8 Damage Axes (d2)\n1. a\n2. b", "t d2: 1 a; 2 b"), ("d6/d8\n1-6 a\n7-8 b", "t d8: 1-6 a; 7-8 b")],
    );
}

#[test]
fn dice_that_measure_something_choose_no_row() {
    expect(
        "t.md",
        &[
            ("Use the 2d2kh rule (roll d2 here):\n\n1. a\n2. b", "t d2: 1 a; 2 b"),
            ("They camp 2d2kh miles away:\n\n1. a\n2. b", ""),
            ("It lasts 3d2 days.\n\n|Roll|X|\n|-|-|\n|3-4|a|\n|5-6|b|", "t d4+2: 3-4 a; 5-6 b"),
        ],
    );
}

#[test]
fn dice_that_do_not_fit_get_a_warning_on_loading() {
    let warning =
        |dice, from, to| format!("warning 1: this table rolls `{dice}`, but its rows run from {from} to {to}");
    expect_pipe_tables(&[
        ("d6|X;1-6|a;7-8|b", &format!("t d6: 1-6 a; 7-8 b\n{}", warning("d6", 1, 8))),
        ("2d6|X;1|a;2-12|b", &format!("t 2d6: 1 a; 2-12 b\n{}", warning("2d6", 1, 12))),
        ("d20|X;1-3|a;4-6|b", &format!("t d20: 1-3 a; 4-6 b\n{}", warning("d20", 1, 6))),
        ("d20|X;1-3|a;4-19|b", "t d20: 1-3 a; 4-19 b"),
        ("d10|X;0-4|a;5-9|b", "t d10-1: 0-4 a; 5-9 b"),
        ("2d6|X;2-12|a;13+|b", "t 2d6: 2-12 a; 13+ b"),
    ]);
    let allowed = format!("<!-- tablecast: allow unreachable-row -->\n\n{}", pipe_table("d6|X;1-6|a;7-8|b"));
    expect("t.md", &[(&allowed, "t d6: 1-6 a; 7-8 b")]);
}

#[test]
fn dice_in_the_prose_are_kept_if_a_modifier_reaches_the_other_rows() {
    expect(
        "t.md",
        &[
            ("Roll d6. Add 1 for each day lost.\n\n|Roll|X|\n|-|-|\n|1-6|a|\n|7-9|b|", "t d6: 1-6 a; 7-9 b"),
            ("Roll d2 and add Luck:\n1. a\n2. b\n3. c", "t d2: 1 a; 2 b; 3 c"),
        ],
    );
}

#[test]
fn rows_beyond_the_dice_are_expected_if_the_page_names_a_modifier() {
    for (above, header, below, has_modifier) in [
        ("Roll 1d6 and add Luck.", "d6", "", true),
        ("Apply the Charisma modifier.", "d6", "", true),
        ("Es gilt der Mutmodifikator.", "W6", "", true),
        ("", "d6 + level", "", true),
        ("", "d6+", "", true),
        ("", "d6", "Add 2 at night.", true),
        ("", "d6", "+1 if they were paid.", true),
        ("They sell a +1 sword.", "d6", "", false),
        ("", "d6", "# Next\nAdd 2 at night.", false),
    ] {
        let file = load("t.md", format!("{above}\n\n{}\n{below}", pipe_table(&format!("{header}|X;1-6|a;7-9|b"))));
        let found = (file.tables[0].allowed.contains(&Code::UnreachableRow), file.problems.is_empty());
        assert_eq!(found, (has_modifier, has_modifier), "{above}{header}{below}");
    }
}

#[test]
fn dice_that_do_not_fit_are_reported_once_and_only_when_they_are_thrown() {
    let document = tablecast_formats::read("t.md", pipe_table("d6|X;1-6|a;7-8|b").as_bytes());
    let library = Library::builder().document(document).build();
    let findings: Vec<_> = library.check().iter().map(|finding| (finding.code(), finding.line())).collect();
    assert_eq!(findings, [(Code::UnreachableRow, Some(4))]);
    let mut roller = Roller::new(&library, 1);
    roller.options_mut().extra_warnings = true;
    assert_eq!(roller.roll("t").unwrap().warnings()[0].code(), Code::UnreachableRow);
    assert!(roller.roll("t@+2").unwrap().warnings().is_empty());
}
