//! Tables whose header has no dice in the notation.

use tablecast::{Code, Library, Roller};

use crate::{expect, expect_pipe_tables, load, pipe_table};

#[test]
fn dice_may_be_spelt_out_or_named_below_the_table() {
    for (above, header, below, want) in [
        ("Throw two six-sided dice.", "Roll", "", "2d6"),
        ("Roll 2 six sided dice at dawn.", "Omen", "", "2d6"),
        ("Roll a pair of d6s.", "Roll", "", "2d6"),
        ("Throw 2D.", "Roll", "", "2d6"),
        ("", "2D", "", "2d6"),
        ("", "Roll", "Use 2d6 with the table above.", "2d6"),
        ("", "Roll", "Roll 2d6 at dawn.", "2d6"),
        ("", "Roll", "<p>Roll <b>2d6</b> on this table.</p>", "2d6"),
        ("", "Roll", "Roll 2d6 on this table.\n\n|d2|X|\n|-|-|\n|1-2|c|", "d11+1"),
        ("A 2D map helps.", "Roll", "", "d11+1"),
        ("", "Roll", "Roll 2d4 for their number.", "d11+1"),
        ("", "Roll", "They carry 2d6 nails.", "d11+1"),
        ("", "Roll", "# Tides\nRoll 2d6 on this table.", "d11+1"),
    ] {
        let file = load("t.md", format!("{above}\n\n{}\n{below}", pipe_table(&format!("{header}|X;2-6|a;7-12|b"))));
        assert_eq!(file.tables[0].subtables[0].dice.as_ref().unwrap().text, want, "{above}{header}{below}");
        assert_eq!(file.problems.is_empty(), want == "2d6", "{above}{header}{below}");
    }
}

#[test]
fn a_flat_die_that_may_stand_for_several_dice_is_reported_by_the_roll() {
    for rows in ["Roll|X;3-10|a;11-18|b", "Roll|X;10+|a;7-9|b;6-|c"] {
        let library = Library::builder().document(tablecast_formats::read("t.md", pipe_table(rows).as_bytes())).build();
        let mut roller = Roller::new(&library, 1);
        roller.options_mut().extra_warnings = true;
        assert_eq!(roller.roll("t").unwrap().warnings()[0].code(), Code::Guessed, "{rows}");
    }
}

#[test]
fn a_column_of_chances_wins_over_row_numbers() {
    let unused =
        "t d4: 1 a/5%; 2 b/5%; 3 c/5%; 4 d/9%\nwarning 3: `Chance` is not read as weights, so every row is as likely";
    expect_pipe_tables(&[
        ("#|X|Chance;1|a|60%;2|b|25%;3|c|10%;4|d|5%", "t: x60 a/60%; x25 b/25%; x10 c/10%; x5 d/5%"),
        ("No.|Weight|X;1|5|a;2|3|b;3|1|c;4|1|d", "t: x5 a/5; x3 b/3; x1 c/1; x1 d/1"),
        ("#|X|Chance;1|a|5%;2|b|5%;3|c|5%;4|d|9%", unused),
        ("#|X|Cost|Weight;1|a|1|5;2|b|1|3;3|c|1|1;4|d|1|1", "t d4: 1 a/1/5; 2 b/1/3; 3 c/1/1; 4 d/1/1"),
        ("d2|X|Weight;1|a|5;2|b|3", "t d2: 1 a/5; 2 b/3"),
    ]);
}

#[test]
fn dice_are_read_digit_by_digit_if_the_keys_show_it() {
    expect_pipe_tables(&[
        ("d33|X;11-13|a;21-23|b;31-33|c", "t d3*10+d3: 11-13 a; 21-23 b; 31-33 c"),
        ("d33|X;1-13|a;14-33|b", "t d33: 1-13 a; 14-33 b"),
        ("d6, d6|X;1, 1|a;1, 2|b;2, 1|c", "t d66: 11 a; 12 b; 21 c"),
    ]);
}

#[test]
fn tables_under_subheadings_share_the_dice_of_their_header() {
    expect_pipe_tables(&[("2d2|X;Moor|;2|a;3-4|b;Shore|;2-3|c;4|d", "moor 2d2: 2 a; 3-4 b\nshore 2d2: 2-3 c; 4 d")]);
    let text = "Beasts (d3)\n\nFloor 1\n1-2 a\n3 b\n\nFloor 2\n1 c\n2-3 d";
    expect("t.txt", &[(text, "floor_1 d3: 1-2 a; 3 b\nfloor_2 d3: 1 c; 2-3 d")]);
}
