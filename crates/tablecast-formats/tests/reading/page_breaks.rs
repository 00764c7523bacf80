//! Tables that a page or column break cut in two.

use crate::expect;

#[test]
fn a_table_cut_by_a_page_break_is_one_table() {
    let whole = "foes 2d2: 2 a; 3 b; 4 c";
    expect(
        "t.md",
        &[
            ("# Foes\n|2d2|X|\n|-|-|\n|2|a|\n\n|2d2|X|\n|-|-|\n|3|b|\n\n|2d2|X|\n|-|-|\n|4|c|", whole),
            ("# Foes\n|2d2|X|\n|-|-|\n|2|a|\n|3|b|\n\n# Foes (cont.)\n|2D2|x|\n|-|-|\n|4|c|", whole),
            ("# Foes\n|2d2|X|\n|-|-|\n|2|a|\n\\column\n|3|b|\n|4|c|", whole),
            ("# Foes\nRoll 2d2.\n\n|Roll|X|\n|-|-|\n|2|a|\n|3|b|\n\n|Roll|X|\n|-|-|\n|4|c|", whole),
            (
                "|d2|X|d2|Y|\n|-|-|-|-|\n|1|a|1|c|\n\n|d2|X|d2|Y|\n|-|-|-|-|\n|2|b|2|d|",
                "t/x d2: 1 a; 2 b\nt/y d2: 1 c; 2 d",
            ),
        ],
    );
    expect(
        "t.html",
        &[(
            "<h1>Foes</h1><table><tr><th>2d2<th>X<tr><td>2<td>a<tr><td>3<td>b</table><table><tr><td>4<td>c</table>",
            whole,
        )],
    );
    expect("foes.csv", &[("2d2,X\n2,a\n3,b\n\nContinued\n2d2,X (cont.)\n4,c", whole)]);
    expect(
        "t.txt",
        &[(
            "d3 Foes\n1 a\n2 b\nd3 Foes (continued)\n3 c",
            "t d3: 1 a; 2 b; 3 c\nwarning 4: this line is not read as part of any row",
        )],
    );
}

#[test]
fn neighbouring_tables_with_other_titles_headers_or_dice_are_not_joined() {
    expect(
        "t.md",
        &[
            ("# A\n|d4|X|\n|-|-|\n|1-2|a|\n\n# B\n|d4|X|\n|-|-|\n|3-4|b|", "a d4: 1-2 a\nb d4: 3-4 b"),
            ("|d4|X|\n|-|-|\n|1-2|a|\n\n|d4|Y|\n|-|-|\n|3-4|b|", "t/x d4: 1-2 a\nt/y d4: 3-4 b"),
            ("|d2|X|\n|-|-|\n|1-2|a|\n\n|3d2|X|\n|-|-|\n|3-6|b|", "t/1 d2: 1-2 a\nt/2 3d2: 3-6 b"),
            ("|d%|X|\n|-|-|\n|00|a|\n\n|d%|X|\n|-|-|\n|01-00|b|", "t/1 d%: 100 a\nt/2 d%: 1-100 b"),
        ],
    );
}
