//! Markdown tables without outer bars, and those that Pandoc draws with dashes.

use crate::{expect, load};

#[test]
fn rows_need_no_outer_bars() {
    let want = "t d3: 1 a; 2 b; 3 c";
    expect(
        "t.md",
        &[
            ("|d3|X|\n|-|-|\n1 | a\n2 | b\n3 | c", want),
            ("|d3|X|\n|-|-|\n| 1 | a\n**2** | b\n3 | c |", want),
            ("|X|d3|\n|-|-|\na | 1\nb | 2\nc | 3", want),
            ("d2 | X | Y\n1 | a | b\n2 | c | d", "t d2: 1 a/b; 2 c/d"),
        ],
    );
}

#[test]
fn a_simple_table_has_its_columns_under_runs_of_dashes() {
    expect(
        "t.md",
        &[
            (
                " d4  X     d4  X\n---- ----- --- -----\n 1   a b    3  d\n 2   c      4  e",
                "t d4: 1 a b; 2 c; 3 d; 4 e",
            ),
            ("d2  X     Y\n--- ----- ---\n1         a\n2   雨 雨 b\n\nThe end.", "t d2: 1 /a; 2 雨 雨/b"),
            ("d2   X   Y\n--- --- ---\n1  an owl  b\n2  c  d", "t d2: 1 an owl/b; 2 c/d"),
            ("--- ---\n1   a\n2   b\n--- ---", "t d2: 1 a; 2 b"),
            ("=== ===\nd2  X\n=== ===\n1   a\n2   b\n=== ===", "t d2: 1 a; 2 b"),
            ("d2  X\n--- ---\n1   a\n\n2   b", "t d2: 1 a; 2 b"),
            ("d2\u{a0}\u{a0}X\n--- ---\n1\u{a0}\u{a0}\u{a0}a\n2   b", "t d2: 1 a; 2 b"),
            ("Item Cost\n---- ----\nrope 1\nlamp 2", ""),
            ("Code:\n```\nd2  X\n--- ---\n1   a\n2   b\n```", ""),
            ("--- ---\n# d2 Sky\n1. a\n2. b\n\n--- ---", "d2_sky d2: 1 a; 2 b"),
        ],
    );
}

#[test]
fn a_cell_of_a_multiline_or_grid_table_may_have_several_lines() {
    let multiline = "
  -------------------
  d2   Look     Mood
       up
  ---- -------- -----
  1    Rain on  calm
       *Old
       Hill*

  2    Sun\\     wary
       Wind
  -------------------";
    let grid = "
+----+---------+------+
| d2 | Look    | Mood |
|    | up      |      |
+====+=========+======+
| 1  | Rain on | calm |
|    | *Old    |      |
|    | Hill*   |      |
+----+---------+------+
| 2  | Sun     | wary |
|    |         |      |
|    | Wind    |      |
+----+---------+------+";
    for (name, content) in [("t.md", multiline), ("t.md", grid), ("t.txt", grid)] {
        expect(name, &[(content, "t d2: 1 Rain on Old Hill/calm; 2 Sun\nWind/wary")]);
        assert_eq!(load(name, content).tables[0].subtables[0].columns, ["Look up", "Mood"]);
    }
}

#[test]
fn a_grid_table_needs_no_borders_between_its_rows() {
    let grid = "+----+---+\n| d2 | X |\n+----+---+\n| 1  | a |\n| 2  | b |\n+----+---+";
    expect("t.md", &[(grid, "t d2: 1 a; 2 b")]);
}
