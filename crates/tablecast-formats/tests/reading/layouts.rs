//! Tables that are laid out for people to read: side by side, under shared headers, or among prose.

use crate::expect;

#[test]
fn tables_beside_each_other_keep_their_titles_and_rows() {
    expect(
        "t.csv",
        &[
            ("Sky,,,Mood,\nd4,X,,d4,X\n1-2,a,,1-2,c\n3-4,b,,3-4,d", "sky d4: 1-2 a; 3-4 b\nmood d4: 1-2 c; 3-4 d"),
            ("Isle\nSky,,Mood,\nd2,X,d2,X\n1,a,1,c\n2,b,2,d", "sky d2: 1 a; 2 b\nmood d2: 1 c; 2 d"),
            (
                "d2,Sky,,d6,Mood\n1,a,,1,c\n2,b,,2,d\n,,,3,e\nd2,Loot,,4,f\n1,y,,5,g\n2,z,,6,h",
                "sky d2: 1 a; 2 b\nloot d2: 1 y; 2 z\nmood d6: 1 c; 2 d; 3 e; 4 f; 5 g; 6 h",
            ),
            ("Sky,,,Sky,\nd4,X,,d4,X\n1,a,,2,b\n3,c,,4,d", "t d4: 1 a; 2 b; 3 c; 4 d"),
            ("d3,Foe,Count,Note\n1,a,d2,x\n2,b,1,y\n3,c,2,z", "t d3: 1 a/d2/x; 2 b/1/y; 3 c/2/z"),
        ],
    );
}

#[test]
fn a_range_may_have_a_column_for_each_end() {
    let want = "t d6: 1-4 a; 5 b; 6 c";
    expect(
        "t.csv",
        &[
            ("d6,,X\n1,4,a\n5,,b\n6,6,c", want),
            ("d6,,,X\n1,-,4,a\n5,,,b\n6,-,6,c", want),
            ("d6,,X\n1-4,,a\n5,,b\n6,,c", want),
            ("d3,,X\n1,5,a\n2,9,b\n3,4,c", "t d3: 1 5/a; 2 9/b; 3 4/c"),
        ],
    );
}

#[test]
fn columns_of_ranges_may_be_named_for_when_they_apply() {
    expect(
        "t.md",
        &[
            (
                "|Day|Night|X|\n|-|-|-|\n|01-60|01-20|a|\n|61-00|21-00|b|",
                "t/day d100: 1-60 a; 61-100 b\nt/night d100: 1-20 a; 21-100 b",
            ),
            (
                "Roll d20:\n\n|Level 1|Level 2|X|\n|-|-|-|\n|1-15|1-5|a|\n|16-20|6-20|b|",
                "t/level_1 d20: 1-15 a; 16-20 b\nt/level_2 d20: 1-5 a; 6-20 b",
            ),
            ("Roll d20:\n\n|Level|X|\n|-|-|\n|1-10|a|\n|11-20|b|", ""),
        ],
    );
}

#[test]
fn a_column_of_ranges_without_a_header_gives_no_title() {
    let file = crate::load("t.csv", "X,d100 Day\na,01-60,01-20\nb,61-00,21-00");
    assert_eq!(file.tables[1].about.title, None);
}

#[test]
fn a_header_may_have_two_rows() {
    let html =
        "<table><tr><th rowspan=2>d2<th colspan=2>Land<tr><th>Wood<th>Hill<tr><td>1<td>a<td>b<tr><td>2<td>c<td>d";
    for (name, content) in [("t.html", html), ("t.md", "|d2|Land||\n|-|-|-|\n||Wood|Hill|\n|1|a|b|\n|2|c|d|")] {
        expect(name, &[(content, "t d2: 1 a/b; 2 c/d")]);
        let table = &crate::load(name, content).tables[0];
        assert_eq!(table.subtables[0].columns, ["Wood", "Hill"]);
        assert_eq!(table.about.description.as_deref(), Some("Land"));
    }
}

#[test]
fn dice_named_in_the_prose_are_used_if_they_fit_the_keys() {
    for (prose, [first, second], dice) in [
        ("Roll 1d6 + the days lost.", ["1-6", "7-9"], "1d6"),
        ("Roll a d20 and add your luck.", ["0 or less", "1-25"], "d20"),
        ("Roll 2d6.", ["2-6", "7-11"], "2d6"),
        ("Roll 2d6 and take the highest.", ["1-5", "6"], "2d6kh"),
        ("Roll 2d6, keeping the lower.", ["1-5", "6"], "2d6kl"),
        ("Roll 2d6 and take the highest.", ["2-6", "7-12"], "2d6"),
        ("Roll a d20 with advantage.", ["1-10", "11-20"], "2d20kh"),
        ("Roll d6 twice and keep the lower.", ["1-5", "6"], "2d6kl"),
        ("Rangers roll d20 with advantage.", ["1-10", "11-20"], "d20"),
        ("Roll d20, with advantage if you have a map.", ["1-10", "11-20"], "d20"),
        ("It lasts 1d4 days.", ["1-4", "5-6"], "d6"),
        ("Roll d12.", ["1-4", "5-10"], "d10"),
    ] {
        let content = format!("{prose}\n\n|Roll|X|\n|-|-|\n|{first}|a|\n|{second}|b|");
        expect("t.md", &[(&content, &format!("t {dice}: {first} a; {second} b"))]);
    }
}

#[test]
fn a_numbered_list_may_have_prose_above_and_among_its_items() {
    let want = "d2_ills d2: 1 Rot\nIt spreads.; 2 Limp\nIt slows.";
    expect(
        "t.md",
        &[
            ("## d2 Ills\n\nFor hags.\n\nThey last.\n\n1. a\n2. b", "d2_ills d2: 1 a; 2 b"),
            ("Roll d2:\n\nThey last.\n\n1. a\n2. b", "t d2: 1 a; 2 b"),
            ("Roll d2:\n\n1. a\n\n![map](map.png)\n\n2. b\n\nThe end.", "t d2: 1 a; 2 b"),
            ("## d2 Ills\n\n1. **Rot**\n\nIt spreads.\n\n2. **Limp**\n\nIt slows.\n\nThe end.", want),
            ("## d2 Ills\n### 1. Rot\nIt spreads.\n### 2. Limp\nIt slows.\n## More\nThe end.", want),
            ("## d2 Ills\n### 1. Rot\n### 2. Limp\n|d2|X|\n|-|-|\n|1-2|a|", "limp d2: 1-2 a"),
            ("Roll d6:\n- On a 1-2, run.\n- On a 3-6, hide, then run.", "t d6: 1-2 run.; 3-6 hide, then run."),
        ],
    );
    expect(
        "t.html",
        &[
            ("<h2>d2 Ills</h2><p><b>1. Rot</b></p><p>It spreads.</p><p><b>2. Limp</b></p><p>It slows.</p>", want),
            ("<h2>d2 Ills</h2><h3>1. Rot</h3><table><tr><td>d2<td>X<tr><td>1-2<td>a</table>", "rot d2: 1-2 a"),
        ],
    );
}

#[test]
fn text_that_is_bold_by_its_style_attribute_is_a_title() {
    let html = r#"<b style="font-weight:normal"><p><span style="font-weight:700">Sky</span></p><p><span>Look up</span></p>
        <table><tr><td>d2<td>X<tr><td>1-2<td>a</table></b>"#;
    expect("t.html", &[(html, "sky d2: 1-2 a")]);
}

#[test]
fn pasted_tables_need_no_blank_line_between_them() {
    expect(
        "t.txt",
        &[
            (
                "Sky\nd4 Result\n1-2 Rain\n3-4 Sun\nLoot\nd2 Result\n1 Rope\n2 Coin",
                "sky d4: 1-2 Rain; 3-4 Sun\nloot d2: 1 Rope; 2 Coin",
            ),
            (
                "Tales\n1. It is dry.\n2. He lies.\nFolk\n1. Al\n2. Bo",
                "tales d2: 1 It is dry.; 2 He lies.\nfolk d2: 1 Al; 2 Bo",
            ),
            (
                "Tales\nd2 Result\n1 The well by the mill is dry\n2 The mayor has sold us all to\nOld Nan\nd2 Folk\n1 Al\n2 Bo",
                "tales d2: 1 The well by the mill is dry; 2 The mayor has sold us all to Old Nan\nfolk d2: 1 Al; 2 Bo",
            ),
        ],
    );
}

#[test]
fn ranges_may_end_their_lines_or_have_dots_after_them() {
    expect(
        "t.txt",
        &[
            ("Foes d6\nRats 1-3\nOwl bears ..... 4-5\nImp (6)", "t d6: 1-3 Rats; 4-5 Owl bears; 6 Imp"),
            ("Rooms 1-3\nRooms 4-6", "t: x1 Rooms 1-3; x1 Rooms 4-6"),
            ("d2 Arms\nSword +1\nAxe +2", "t d2: 1 Sword +1; 2 Axe +2"),
            ("1-2 ....... Arm\n3.......Leg\n4 ...and more", "t d4: 1-2 Arm; 3 Leg; 4 ...and more"),
        ],
    );
}
