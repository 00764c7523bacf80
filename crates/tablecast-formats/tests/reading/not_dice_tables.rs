//! Tables that only look like dice tables, and dice tables that cannot be read.

use crate::{expect, expect_pipe_tables};

#[test]
fn stat_blocks_are_not_dice_tables() {
    expect_pipe_tables(&[
        ("|Tiny Beast;Hit Dice:|1d8 (4 hp);Initiative:|+1;Speed:|20 ft.;Attack:|+2;Rating:|3", ""),
        ("Imp|;Damage|1d6;Armour|2;Morale|7;Move|12", ""),
        ("Weapon|Damage|Cost;Club|1d4|1;Net|1|2;Dart|1|3", ""),
        ("Attack|d6;Attack high|1-3;Attack low|4-6", "t d6: 1-3 Attack high; 4-6 Attack low"),
    ]);
}

#[test]
fn matrices_of_numbers_are_not_dice_tables() {
    expect_pipe_tables(&[
        ("Roll|11|12|13;Armour|9|8|7", ""),
        ("d20|11|12|13;Armour|9|8|7", ""),
        ("Roll to hit|Armour;1|19;2|18;3|17;4|16", ""),
        ("|1|2|3;1|10|11|12;2|9|10|11;3|8|9|10", ""),
        ("Roll|Coins;1-2|10;3-5|20", "t d5: 1-2 10; 3-5 20"),
        ("d2|Coins;1|10;2|20", "t d2: 1 10; 2 20"),
    ]);
    let levels = "By level:\n\n|Knight|Mage|Bonus|\n|-|-|-|\n|1-8|1-12|low|\n|9-20|13-20|high|";
    assert!(crate::load("t.md", levels).tables.is_empty());
}

#[test]
fn a_dice_table_that_cannot_be_read_gets_a_warning() {
    let skipped = |cause| format!("warning 1: this table was skipped: {cause}");
    expect_pipe_tables(&[
        ("d20 Luck|X;1|a;9|b;20|c", &skipped("the ranges under `d20 Luck` have too many gaps or overlaps")),
        ("Roll|X;1 to four|a;5 or so|b", &skipped("under `Roll` are no rows with a range and a result")),
        ("d4 Birds;owl;tit;jay", &skipped("under `d4 Birds` are no rows with a range and a result")),
        ("Roll|X;Success|a;Failure|b", ""),
    ]);
    expect(
        "t.md",
        &[
            ("- 1-2: a\n- 3-6: b", "warning 1: this list was skipped: nothing above it names dice that fit"),
            ("Roll d4:\n1. a\n2. b\n3. c\n4. d\n5. e", "warning 2: this list was skipped: its 5 items do not fit `d4`"),
            ("Roll d20 and then:\n1. add\n2. compare\n3. cheer", ""),
            ("By level:\n- 1-10: a\n- 11-20: b", ""),
        ],
    );
}
