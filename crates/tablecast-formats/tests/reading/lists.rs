//! Lists in documents that are read as dice tables.

use crate::expect;

#[test]
fn a_list_is_a_table_if_the_text_above_it_names_dice_that_fit() {
    expect(
        "t.md",
        &[
            ("Roll 1d2 for a tale.\n\n1. a\n1. b", "t 1d2: 1 a; 2 b"),
            ("# Sky (d6)\n1. a\n2-5. b\n   and c\n6. d", "sky_d6 d6: 1 a; 2-5 b and c; 6 d"),
            ("# 2d6\n* **2–6** a\n* **7+** b", "2d6 2d6: 2-6 a; 7+ b"),
            ("# d2 Birds\n- owl\n  - grey\n- 3 tits", "d2_birds d2: 1 owl - grey; 2 3 tits"),
            ("d2 Sky\n1 a\n2 b\nd2 Sea\n1 c\n2 d", "t/sky d2: 1 a; 2 b\nt/sea d2: 1 c; 2 d"),
            ("**d2 Sky**\n1. a\n2. b\n**d2 Sea**\n1. c\n2. d", "d2_sky d2: 1 a; 2 b\nd2_sea d2: 1 c; 2 d"),
            ("# d4 Tales\n1. a\n2. b", "warning 2: this list was skipped: its 2 items do not fit `d4`"),
            ("# Tales (d4)\n1. a\n2. b", "warning 2: this list was skipped: its 2 items do not fit `d4`"),
            ("# Tales (d3)\n1. a\n2. b\n\n\\page\n\n3. c", "tales_d3 d3: 1 a; 2 b; 3 c"),
            ("Take 1d2 damage.\n\n1. fall\n2. rise", ""),
            ("# Fireball (8d6)\n1. aim\n2. duck", ""),
        ],
    );
    expect(
        "t.html",
        &[
            ("<h2>d2 Sky</h2><ol><li>a<ul><li>b</ul><li><b>c</b></ol>", "d2_sky d2: 1 a b; 2 c"),
            ("<p><b>d4 Sky</b><br>1. a<br>2-4. b</p>", "d4_sky d4: 1 a; 2-4 b"),
            ("<h2>Menu</h2><ul><li>home<li>maps</ul>", ""),
        ],
    );
}

#[test]
fn keys_may_share_a_cell_with_their_results() {
    expect(
        "t.md",
        &[
            ("|d4 Foes|\n|-|\n|1. a|\n|2-4. b|", "t d4: 1 a; 2-4 b"),
            ("|||\n|-|-|\n|1. a|3. c|\n|2. b|4. d|", "t d4: 1 a; 2 b; 3 c; 4 d"),
            ("|Steps|\n|-|\n|1. wake|\n|2. eat|", ""),
        ],
    );
    expect("t.csv", &[("Find\n1-3: a\n4: b", "t d4: 1-3 a; 4 b")]);
}
