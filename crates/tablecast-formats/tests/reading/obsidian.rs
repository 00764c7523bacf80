//! Notes written for Obsidian and its Dice Roller plugin.

use tablecast::{Code, Library, Roller};

use super::{expect, tables};

#[test]
fn a_lookup_header_has_the_plugins_meaning() {
    for (header, first, second, want) in [
        ("dice: 1d6!", "1-5", "7-12", "t 1d6eo6: 1-5 a; 7-12 b"),
        ("`dice: 1d4!i`", "1-3", "5+", "t 1d4!: 1-3 a; 5+ b"),
        ("dice: 1d[3,6]", "3-4", "5-6", "t 1d4+2: 3-4 a; 5-6 b"),
        ("dice:1d66%", "11-36", "41-66", "t d66: 11-36 a; 41-66 b"),
        ("dice: d66", "1-30", "31-66", "t 1d66: 1-30 a; 31-66 b"),
        (r"dice: 1d6/2\|floor", "0-1", "2-3", "t 1d6//2: 0-1 a; 2-3 b"),
        ("dice: d6 (by night)", "1-3", "4-6", "t d6: 1-3 a; 4-6 b"),
        ("d6!", "1-5", "7+", "t d6!: 1-5 a; 7+ b"),
    ] {
        let note = format!("# T\n| {header} | Find |\n|-|-|\n| {first} | a |\n| {second} | b |\n");
        assert_eq!(tables("t.md", note), [want]);
    }
    let lines = tables("t.md", "| `dice: 2d6u` | Find |\n|-|-|\n| 3-6 | a |\n| 7-11 | b |\n");
    assert_eq!(lines[1..], ["error 1: `dice: 2d6u` cannot be rolled: `u` is not understood"]);
}

fn note(cell: &str) -> String {
    format!("| d2 | Find |\n|-|-|\n| 1 | {cell} |\n| 2 | b |\n")
}

#[test]
fn rolls_in_cells_become_directives() {
    for (cell, want) in [
        ("`dice+: 1d4|noform` `dice-: d66` `dice-mod: 1d6r2`", "{{roll:1d4}} {{roll:1d66}} {{roll:1d6ro1ro1}}"),
        (r"`dice:1d6\\|nodice\\|avg`", "{{roll:1d6}}"),
        ("`dice: [go](Lore/Owl%20Wood%20(old).md#^folk)`", "{{table:owl_wood_old^folk}}"),
        (r"`dice: 1d4+1[[Fen#^folk\|Folk]]\|Job\|noparen`", "{{table:fen^folk#Job*1d4+1}}"),
        (r"`dice: 3d[](#^folk)\|text(go)`", "{{table:t^folk*3}}"),
        (r"`dice: [[Fen^folk]]\|lookup=2d6`", "{{table:fen^folk@(2d6)}}"),
        ("`dice` and `diced: 1d4`", "dice and diced: 1d4"),
    ] {
        assert_eq!(tables("t.md", note(cell)), [format!("t d2: 1 {want}; 2 b")]);
    }
}

#[test]
fn a_roll_that_has_no_translation_gets_a_warning() {
    for (code, reason) in [
        ("dice: [[Fen]]", "it picks a part of a note; link to a table's block id, as in `[[Note#^id]]`"),
        ("dice: #beast", "it picks from the notes that have a tag"),
        ("dice: [[Fen^folk]]|xy", "it picks a column at random"),
        ("dice: 1d20+level", "`level` is not understood"),
    ] {
        let warning = format!("warning 3: `{code}` is shown and not rolled: {reason}");
        assert_eq!(tables("t.md", note(&format!("`{code}`"))), [format!("t d2: 1 `{code}`; 2 b"), warning]);
    }
}

#[test]
fn a_comment_hides_a_table() {
    let (old, new) = (note("old"), note("new %%not old%%"));
    expect(
        "t.md",
        &[
            (&format!("%%\n{old}\n```\ncode\n```\n%%\n\n{new}"), "t d2: 1 new; 2 b"),
            (&format!("```mermaid\n%% a\n```\n\n{new}\n```mermaid\n%% b\n```\n"), "t d2: 1 new; 2 b"),
        ],
    );
}

#[test]
fn a_table_is_found_by_its_block_id_and_a_roll_on_it_warns() {
    let note = "# Bank\n| d1 | Find |\n|-|-|\n| 1 | `dice: 3d6u` eels |\n^low-tide\n\n# Sky\n| d1 | Find |\n|-|-|\n| 1 | rain |\n^bank\n";
    let library = Library::builder().document(tablecast_formats::read("t.md", note.as_bytes())).build();
    let mut roller = Roller::new(&library, 1);
    roller.options_mut().extra_warnings = true;
    for target in ["low-tide", "bank"] {
        let outcome = roller.roll(target).unwrap();
        assert_eq!((outcome.text(), outcome.warnings()[0].code()), ("`dice: 3d6u` eels", Code::Skipped));
    }
    assert!(roller.roll("sky").unwrap().warnings().is_empty());
}
