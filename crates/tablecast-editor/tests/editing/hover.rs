use tablecast_editor::{Hover, hover};

use crate::{cursor, library};

const BEASTS: &str = "## Beasts\n\n| 2d6 | Beast |\n|---|---|\n| 2-6 | {roll:3d1} rats |\n| 7-12 | {table:bats} |\n\n\
                      ## Bats ($deck)\n\n- a bat\n";

fn hovered(file: &str, marked: &str) -> Option<Hover> {
    let (text, offset) = cursor(marked);
    hover(&library(&[(file, marked)]), file, &text, offset, 1)
}

/// Returns the hover's lines, with a bar between them.
fn shown(file: &str, marked: &str) -> String {
    let Hover { title, facts, sample, .. } = hovered(file, marked).expect(marked);
    [title].into_iter().chain(facts).chain(sample).collect::<Vec<_>>().join(" | ")
}

#[test]
fn a_row_has_its_chance_and_a_sample() {
    let rats = shown("a.md", &BEASTS.replace("rats", "r‸ats"));
    assert_eq!(rats, "Beasts | Chance: 41.67% (5/12), for 2-6 on 2d6. | 3 rats");
    assert_eq!(shown("a.md", &BEASTS.replace("| 2-6", "‸| 2-6")), rats);
    let bat = shown("a.md", &BEASTS.replace("a bat", "‸a bat"));
    assert_eq!(bat, "Bats | Chance: 100% of the cards in a full deck. | a bat");
    let weighted = r#"{"tables": {"default": ["x"], "sky": ["sun", {"label": "r‸ain", "weight": 3}]}}"#;
    assert_eq!(shown("a.json", weighted), "a: sky | Chance: 75.00% (3/4). | rain");
}

#[test]
fn a_chance_that_play_changes_says_so() {
    assert_eq!(
        shown("a.md", "## A ($list)\n\n- b\n- ‸troll {{$when:level>3}}\n"),
        "A | Chance: 50.00% (1/2). | It comes up only when level>3. | The chance leaves out the rows' settings. | troll"
    );
    assert_eq!(
        shown("a.md", "## A ($cyclic)\n\n- dawn\n- ‸dusk\n"),
        "A | Row 2 of 2. In the mode cyclic, it depends on what came before. | dusk"
    );
}

#[test]
fn a_table_is_described_at_its_heading_and_where_it_is_named() {
    let expected = "Bats | 1 row, mode deck. It is in a.md, with the key bats. | a bat";
    assert_eq!(shown("a.md", &BEASTS.replace("Bats", "B‸ats")), expected);
    let marked = BEASTS.replace("bats", "b‸ats");
    assert_eq!(shown("a.md", &marked), expected);
    assert_eq!(&BEASTS[hovered("a.md", &marked).unwrap().range.unwrap()], "bats");
    let record = shown("a.md", "## In‸n ($record)\n\n- Ale: {roll:2d1} pence\n");
    assert_eq!(record, "Inn | A record. It is in a.md, with the key inn. | Ale: 2 pence");
}

#[test]
fn a_directive_or_a_function_has_its_help() {
    assert_eq!(
        shown("a.md", &BEASTS.replace("roll", "r‸oll")),
        "roll | Rolls dice, and gives the total. | {roll:2d6+1}"
    );
    assert_eq!(shown("a.json", r#"["{{=1+a‸bs(2)}}"]"#), "abs | Drops a minus sign. | {{=abs(d6-d6)}}");
}

#[test]
fn a_roll_that_fails_says_why() {
    let shown = shown("a.json", r#"["‸x {table:a}"]"#);
    assert!(shown.starts_with("a | Chance: 100%. | A roll fails: "), "{shown}");
}

#[test]
fn notes_have_no_hover() {
    for marked in ["# Chores\n\n- w‸ash\n- cook\n", "# Cho‸res\n\n- wash\n- cook\n", "Write {r‸oll:d6}.\n"] {
        assert_eq!(hovered("a.md", marked), None, "{marked}");
    }
}
