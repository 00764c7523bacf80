//! Tables with several open ranges.

use crate::expect_pipe_tables;

#[test]
fn a_roll_gives_the_highest_threshold_that_it_reaches() {
    expect_pipe_tables(&[
        ("d12|X;1-2|a;3+|b;8+|c", "t d12: 1-2 a; 3-7 b; 8+ c"),
        ("d12|X;1+|a;7+|b;12|c", "t d12: 1-6 a; 7-11 b; 12 c"),
        ("d12|X;9+|a;4+|b;1+|c", "t d12: 9+ a; 4-8 b; 1-3 c"),
        ("d12|X;<=3|a;<=9|b;<=12|c", "t d12: 3 or less a; 4-9 b; 10-12 c"),
        ("d12|X;1-2|a;3+|b;7|c", "t d12: 1-2 a; 3+ b; 7 c"),
        (
            "Roll|X;1+|a;5+|b",
            "t d5: 1-4 a; 5+ b\nwarning 1: this table has thresholds and names no dice, so they are a guess",
        ),
    ]);
}
