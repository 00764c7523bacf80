//! Grids with more than one roll in them: dice that share a list, start again, or are nested.

use tablecast::{Library, Roller};

use crate::{expect, expect_pipe_tables, pipe_table};

#[test]
fn a_row_that_only_other_dice_reach_is_not_joined_to_the_row_above() {
    expect_pipe_tables(&[
        ("Few: d2|Many: d3|X;1|1|a;2|2|b;|3|c", "t/few_d2 d2: 1 a; 2 b\nt/many_d3 d3: 1 a; 2 b; 3 c"),
        ("X|d4|d6;a|1-2|1;b||2-3;c|3-4|4-6", "t/d4 d4: 1-2 a; 3-4 c\nt/d6 d6: 1 a; 2-3 b; 4-6 c"),
        ("d2|d3|X;1|1|Rain;||all day;2|2-3|Sun", "t/d2 d2: 1 Rain all day; 2 Sun\nt/d3 d3: 1 Rain all day; 2-3 Sun"),
        ("d4/d6|X;1-2/1|a;3-4/2-5|b;-/6|c", "t/d4 d4: 1-2 a; 3-4 b\nt/d6 d6: 1 a; 2-5 b; 6 c"),
    ]);
}

#[test]
fn a_first_row_that_starts_with_a_dash_is_not_the_header() {
    expect_pipe_tables(&[
        (
            "Calm|Angry|X;—|19-20|a;11-20|6-18|b;1-10|1-5|c",
            "t/calm d20: 11-20 b; 1-10 c\nt/angry d20: 19-20 a; 6-18 b; 1-5 c",
        ),
        ("Wood|Fen|X;-|01-10|a;01-50|-|b;51-00|11-00|c", "t/wood d100: 1-50 b; 51-100 c\nt/fen d100: 1-10 a; 11-100 c"),
    ]);
}

#[test]
fn a_column_of_ranges_with_a_typo_is_still_a_table() {
    let low = "t/low d100: 1-20 a; 21-100 b";
    expect_pipe_tables(&[
        ("High|Low|X;01-70|01-20|a;70-00|21-00|b", &format!("t/high d100: 1-70 a; 70-100 b\n{low}")),
        ("Low|High|X;01-20|01-70|a;21-00|71-99|b", &format!("{low}\nt/high d100: 1-70 a; 71-99 b")),
        (
            "High|Low|X;01-70|01-20|a;71-10|21-00|b",
            &format!("t/high d100: 1-70 a\nerror 4: `71-10` is not a range of rolls\n{low}"),
        ),
    ]);
}

#[test]
fn dice_may_start_again_for_each_level() {
    expect_pipe_tables(&[
        (
            "Level|d6|Pay|d4|Gem;1|1-3|a|1-4|w;|4-6|b||;2|1|c|1-2|y;|2-6|d|3-4|z",
            "t/level_1_pay d6: 1-3 a; 4-6 b\nt/level_1_gem d4: 1-4 w\n\
            t/level_2_pay d6: 1 c; 2-6 d\nt/level_2_gem d4: 1-2 y; 3-4 z",
        ),
        ("d6|X|Floor;1-3|a|top;4-6|b|top;1|c|low;2-6|d|low", "t/top d6: 1-3 a; 4-6 b\nt/low d6: 1 c; 2-6 d"),
        ("Land|d4 Luck|X;Wood|1-2|a;|3-4|b;Sea|1|c;|2-4|d", "t/wood d4: 1-2 a; 3-4 b\nt/sea d4: 1 c; 2-4 d"),
        (
            "d6|X;1-3|a;4-6|b;1-2|c;3-6|d",
            "t d6: 1-3 a; 4-6 b; 1-2 c; 3-6 d\n\
            warning 5: the rolls start again at this row, so the rows above win over it",
        ),
    ]);
}

#[test]
fn ranges_that_are_nested_in_one_column_are_a_second_roll() {
    let want = "t d6: 1-2 Food: {{table:this:row_1}}; 3-6 Tools: {{table:this:row_2}}\n\
        t d6: 1-2 a; 3-6 b\nt d4: 1 c; 2-4 d";
    expect_pipe_tables(&[
        ("d6|X;1-2|Food;1-2|a;3-6|b;3-6|Tools:;1|c;2-4|d", want),
        ("d6|X;1-2|Food;- 1-2|a;- 3-6|b;3-6|Tools;↳ 1|c;↳ 2-4|d", want),
        (
            "d4|X;1|A;1-2|B;1-3|c;4|d;3-4|e;2-4|f",
            "t d4: 1 A: {{table:this:row_1}}; 2-4 f\nt d4: 1-3 c; 4 d\nt d4: 1-2 B: {{table:this:row_1_1}}; 3-4 e",
        ),
        ("d6|X;1-2|a;1-3|b;4-6|c", "t d6: 1-2 a; 1-3 b; 4-6 c"),
    ]);
    expect("t.txt", &[("d6\n1-2 Food\n  1-2 a\n  3-6 b\n3-6 Tools\n  1 c\n  2-4 d", want)]);
}

#[test]
fn a_nested_row_gives_its_own_text_and_then_the_second_roll() {
    let file = pipe_table("d4|X;1-3|Food;1|oats;2|oats;4|rope");
    let library = Library::builder().document(tablecast_formats::read("t.md", file.as_bytes())).build();
    assert_eq!(Roller::new(&library, 1).roll("t@1").unwrap().to_string(), "Food: oats");
}

#[test]
fn a_column_that_numbers_the_rows_is_no_table() {
    expect(
        "t.csv",
        &[
            (",d6,X\n0,1-4,a\n1,5-6,b\n2,,", "t d6: 1-4 a; 5-6 b"),
            (",d6,X\n0,1-4,a\n,5,b\n2,6,c", "t d6: 1-4 a; 5 b; 6 c"),
            ("Unnamed: 0,d2,X\n0,1,a\n1,2,b", "t d2: 1 a; 2 b"),
            ("Entry,Roll,X\n1,1-4,a\n2,5-6,b\n3,,", "t d6: 1-4 a/1; 5-6 b/2"),
            ("#,X,d6\n1,a,1-4\n2,b,5-6", "t d6: 1-4 a/1; 5-6 b/2"),
        ],
    );
}

#[test]
fn a_row_without_a_range_is_joined_in_silence_only_if_it_reads_on() {
    let warning = "warning 4: this row has no range, so it is read as part of the row above";
    expect_pipe_tables(&[
        ("d2|X;1|Rain;|all day;2|Sun", "t d2: 1 Rain all day; 2 Sun"),
        ("d2|X;1|a rope and;|a lamp;2|b", "t d2: 1 a rope and a lamp; 2 b"),
        ("d2|X;1|a rope;|a lamp;2|b", &format!("t d2: 1 a rope a lamp; 2 b\n{warning}")),
        ("d2|X;1|狼;|鬼;2|b", &format!("t d2: 1 狼 鬼; 2 b\n{warning}")),
    ]);
    expect("t.md", &[("|d2|X|\n|-|-|\n|1-2|a\nThe end.", &format!("t d2: 1-2 a\nThe end.\n{warning}"))]);
    let warning = "warning 3: this line has no number, so it is read as part of the row above";
    expect("t.txt", &[("1. Ash\n2. Elm\nFir\n4. Oak", &format!("t d4: 1 Ash; 2 Elm Fir; 4 Oak\n{warning}"))]);
}

#[test]
fn a_table_that_is_split_off_or_newly_read_takes_no_released_key() {
    let levels = pipe_table("Level|d2|Pay|d2|Gem;1|1|a|1|w;|2|a|2|w;2|1|c|1|y;|2|c|2|y");
    let nested_list = format!("- Rude\n- Roll d2:\n  1. new\n  2. new\n\n{}", pipe_table("d2|X;1-2|old"));
    let side_by_side =
        format!("d4  X   d4  X\n--- --- --- ---\n1   b   3   b\n2   b   4   b\n\n{}", pipe_table("d2|X;1-2|old"));
    let stat_block = format!("{}\n{}", pipe_table("Damage|1d6;Armour|2;Morale|7"), pipe_table("d2|X;1-2|old"));
    for (file, key, want) in [
        (&levels, "hag/pay", "a"),
        (&levels, "hag/gem", "w"),
        (&nested_list, "hag", "old"),
        (&side_by_side, "hag", "old"),
        (&stat_block, "hag/x", "old"),
    ] {
        let document = tablecast_formats::read("t.md", format!("# Hag\n\n{file}").as_bytes());
        let library = Library::builder().document(document).build();
        assert_eq!(Roller::new(&library, 1).roll(key).unwrap().to_string(), want, "{key} in {file}");
    }
}
