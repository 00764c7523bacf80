//! Lists in documents that are read as dice tables.

use crate::expect;

#[test]
fn a_list_is_a_table_if_the_text_above_it_names_dice_that_fit() {
    expect(
        "t.md",
        &[
            ("Roll 1d2 for a tale.\n\n1. a\n1. b", "t 1d2: 1 a; 2 b"),
            ("# Sky (d6)\n1. a\n2-5. b\n   and c\n6. d", "sky_d6 d6: 1 a; 2-5 b and c; 6 d"),
            ("# 2d6\n* **2–6** a\n* **7+** b", "t 2d6: 2-6 a; 7+ b"),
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

#[test]
fn a_list_under_an_item_is_a_table_if_that_item_names_its_dice() {
    expect(
        "t.md",
        &[
            ("* Rude\n* **Hex**: for d4 rounds (roll d2):\n    1. a\n    2. b\n* Old", "t d2: 1 a; 2 b"),
            ("- Moods (d2)\n  - a\n  - b\n- **d2 Wants**\n  - c\n  - d", "t/moods d2: 1 a; 2 b\nt/wants d2: 1 c; 2 d"),
            ("1. Camp\n2. Roll 1d2:\n   1. a\n   2. b\n3. Sleep", "t 1d2: 1 a; 2 b"),
            ("* Roll d2:\n1. a\n2. b\n* Sleep", "t d2: 1 a; 2 b"),
            ("- Rude\n- Bite: 1d2 damage and:\n  - a\n  - b", ""),
        ],
    );
    let html = "<ul><li>Rude<li><b>Hex</b> (roll d2):<ol><li>a<ul><li>b</ul><li>c</ol><li>Old</ul>";
    expect("t.html", &[(html, "t d2: 1 a b; 2 c")]);
}

#[test]
fn the_dice_of_a_list_may_be_in_a_sentence_or_an_outer_heading() {
    expect(
        "t.md",
        &[
            ("The guide rolls a **d2** at dusk.\n\n**1. Guest:** a\n\n**2. Calm:** b", "t d2: 1 Guest: a; 2 Calm: b"),
            ("# Tales (d2)\n## Town\n1. a\n2. b\n## Road\n- c\n- d", "town d2: 1 a; 2 b\nroad d2: 1 c; 2 d"),
            ("# Ills\nRoll d2.\n## 1. Rot\nIt spreads.\n## 2. Limp", "ills d2: 1 Rot\nIt spreads.; 2 Limp"),
            ("Roll for weather.\n- 1-4: a\n- 5-6: b", "t d6: 1-4 a; 5-6 b"),
        ],
    );
}

#[test]
fn a_list_with_a_gap_is_still_a_table() {
    expect(
        "t.md",
        &[
            ("Roll d4:\n1. a\n2. b\n4. c", "t d4: 1 a; 2 b; 4 c"),
            ("Roll d4:\n1. a\n2. b\n3. c", "t d4: 1 a; 2 b; 3 c"),
            ("Roll d4:\n2. a\n3. b\n4. c", "t d4: 2 a; 3 b; 4 c"),
            ("Roll d4:\n\n1 a\n2 b\n4 c", "t d4: 1 a; 2 b; 4 c"),
            ("# d4 Birds\n- a\n- b\n- c", "d4_birds d4: 1 a; 2 b; 3 c"),
        ],
    );
    expect("t.html", &[("<p>Roll d4:<ol><li>a<li>b<li value=4>c</ol>", "t d4: 1 a; 2 b; 4 c")]);
}

#[test]
fn a_list_may_have_its_best_result_first() {
    expect(
        "t.md",
        &[
            ("To sneak, roll 2d6+Wits.\n- **10+**: a\n- **7-9**: b\n- **6-**: c", "t 2d6: 10+ a; 7-9 b; 6 or less c"),
            ("Roll d4:\n- 4: a\n- 2-3: b\n- 1: c", "t d4: 4 a; 2-3 b; 1 c"),
            ("Roll d3:\n- 3 tits\n- 2 owls\n- 1 bat", "t d3: 1 3 tits; 2 2 owls; 3 1 bat"),
        ],
    );
}

#[test]
fn the_dice_of_a_list_may_be_in_a_plain_label_in_words_or_below_it() {
    expect(
        "t.md",
        &[
            ("Omens (1d2)\n\n1. a\n2. b", "omens 1d2: 1 a; 2 b"),
            ("d2 things in the well\n1) a\n2) b", "t d2: 1 a; 2 b"),
            ("Roll a four-sided die:\n- 1-3: a\n- 4: b", "t d4: 1-3 a; 4 b"),
            ("1. a\n2. b\n\nRoll d2 on this list.", "t d2: 1 a; 2 b"),
            ("**Second die**\n1. a\n2. b\n3. c\n4. d", "second_die d4: 1 a; 2 b; 3 c; 4 d"),
            ("Damage: 1d2\n1. a\n2. b", ""),
            ("1. a\n2. b\n\nRoll d2 for surprise.", ""),
        ],
    );
}

#[test]
fn steps_are_no_table_unless_the_release_read_them() {
    let warned = "t d2: 1 a; 2 b\nwarning 2: this list is read as a table, but its items may be steps to follow";
    expect(
        "t.md",
        &[
            ("Roll d2 and follow these steps:\n1. a\n2. b", warned),
            ("Roll d4 for surprise, then:\n1. a\n2. b\n3. c", ""),
            ("Rest, then roll d2:\n1. a\n2. b", "t d2: 1 a; 2 b"),
        ],
    );
}
