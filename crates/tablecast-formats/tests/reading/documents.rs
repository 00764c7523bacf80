//! Tables in Markdown and HTML documents.

use tablecast::{Library, Roller};

use crate::{expect, load};

#[test]
fn dice_tables_are_read_in_many_layouts() {
    expect(
        "t.md",
        &[
            ("| | |\n|-|-|\n|**d2**|**X**|\n|**1**|a|\n|**2**|b|\n| | |", "t d2: 1 a; 2 b"),
            ("|||||\n|-|-|-|-|\n|1|a|3|c|\n|2|b|4|d|", "t d4: 1 a; 2 b; 3 c; 4 d"),
            ("|d4|X|d4|X|\n|-|-|-|-|\n|1|a|2|b|\n|3|c|4|d|", "t d4: 1 a; 2 b; 3 c; 4 d"),
            ("|d2|X|d3|Y|\n|-|-|-|-|\n|1|a|1|c|\n|2|b|2|d|\n|||3|e|", "t/x d2: 1 a; 2 b\nt/y d3: 1 c; 2 d; 3 e"),
            ("|d2|X|\n|-|-|\n|1-2|a|\n|**d4**|**Y**|\n|1-4|b|", "t/x d2: 1-2 a\nt/y d4: 1-4 b"),
            ("Roll 2d6:\n\n||||\n|-|-|-|\n|2|3-11|12|\n|a|b|c|", "t 2d6: 2 a; 3-11 b; 12 c"),
            ("|d6|1-2|3-6|\n|-|-|-|\n|Wind|calm|gale|", "t d6: 1-2 calm; 3-6 gale"),
            ("|d2|Count|Foe|\n|-|-|-|\n|1|1-4|a|\n|2|5-8|b|", "t d2: 1 1-4/a; 2 5-8/b"),
            ("|d2|X|\n|-|-|\n|—|always|\n|1|a|\n||and more|\n|2|b|", "t d2: x0 always; 1 a and more; 2 b"),
            ("|d2 Birds|\n|-|\n|owl|\n|tit|", "t d2: 1 owl; 2 tit"),
            ("## d2 Tales\n1. a\n   more\n2. *b*", "d2_tales d2: 1 a more; 2 b"),
            (
                "|Minor|Major|X|\n|-|-|-|\n|01-60|—|a|\n|61-00|01-10|b|\n|—|11-00|c|",
                "t/minor d100: 1-60 a; 61-100 b\nt/major d100: 1-10 b; 11-100 c",
            ),
            ("|Land|d2|X|\n|-|-|-|\n|Wood|1|a|\n||2|b|\n|Sea|1|c|\n||2|d|", "t/wood d2: 1 a; 2 b\nt/sea d2: 1 c; 2 d"),
        ],
    );
}

#[test]
fn a_second_die_is_a_second_roll() {
    expect(
        "t.md",
        &[
            (
                "|d3|d2|X|\n|-|-|-|\n|1|-|a|\n|2|1|b|\n||2|c|\n|3|1|d|\n||2|e|",
                "t d3: 1 a; 2 {{table:this:row_2}}; 3 {{table:this:row_3}}\nt d2: 1 b; 2 c\nt d2: 1 d; 2 e",
            ),
            (
                "|d6|1-3|4-6|\n|-|-|-|\n|1-2|a|b|\n|3-6|c|d|",
                "t d6: 1-2 {{table:this:row_1}}; 3-6 {{table:this:row_2}}\nt d6: 1-3 a; 4-6 b\nt d6: 1-3 c; 4-6 d",
            ),
        ],
    );
}

#[test]
fn no_cell_is_cut_or_dropped() {
    expect(
        "t.md",
        &[
            ("|d2|X|\n|-|-|\n|1|{{oneof:a|b\\|c}}|\n|2|[[Fen|the fen]]|", "t d2: 1 {{oneof:a|b|c}}; 2 the fen"),
            ("|d2|X|\n|-|-|\n|1|a|\n|2|b|c|", "t d2: 1 a/; 2 b/c"),
            ("|d2|X|\n|-|-|\n|1|a\nb|\n\n|2|c|\n^id", "t d2: 1 a b; 2 c"),
            ("d2 | X\n--- | ---\n1 | a\n>1 | b", "t d2: 1 a; 2+ b"),
            ("|d2|X|\n|1|a|\n|2|b|", "t d2: 1 a; 2 b"),
        ],
    );
}

#[test]
fn tables_without_dice_are_skipped_with_a_warning_if_they_look_rollable() {
    expect(
        "t.md",
        &[
            ("Just notes.\n\n1. wake\n2. eat", ""),
            ("|Item|Weight|\n|-|-|\n|rope|5|\n|map|1|", ""),
            ("Roll a d2.\n\n|Level|XP|\n|-|-|\n|1|0|\n|2|300|", ""),
            ("```\n|d2|X|\n|-|-|\n|1-2|a|\n```\n<!--\n\n|d2|X|\n|-|-|\n|1-2|a|\n-->", ""),
            ("|Hod|X|\n|-|-|\n|1-3|a|\n|4-6|b|", "warning 1: this table was skipped: `Hod` names no dice"),
            (
                "|d4|X|\n|-|-|\n|one|a|",
                "warning 1: this table was skipped: under `d4` are no rows with a range and a result",
            ),
        ],
    );
}

#[test]
fn a_table_is_named_after_the_nearest_title() {
    let document = |above: &str| format!("{above}\n|d2|X|\n|-|-|\n|1-2|a|\n\n");
    for (above, key) in [
        ("---\ntags: [birds]\n---", "t"),
        ("# Far\n## Night *Sounds* {#id}", "night_sounds"),
        ("Owl Wood\n===", "owl_wood"),
        ("# Far\n\n**Birds:**\n\nSome prose.", "birds"),
        ("# Birds\n\n**Roll 1d2:**", "birds"),
        ("> [!tip] Birds", "birds"),
        ("# Birds\nUse a <table> tag.\n", "birds"),
    ] {
        assert_eq!(load("t.md", document(above)).tables[0].key, key, "{above}");
    }
    let seasons = load("t.md", document("# Summer\n## Sky") + &document("# Winter\n## Sky"));
    assert_eq!([&seasons.tables[0].key, &seasons.tables[1].key], ["summer/sky", "winter/sky"]);
}

#[test]
fn every_column_has_a_name_of_its_own() {
    let file = load("t.md", "|d2|Look|Look||\n|-|-|-|-|\n|1-2|a|b|c|");
    assert_eq!(file.tables[0].subtables[0].columns, ["Look", "Look 2", "Detail"]);
}

#[test]
fn html_tables_may_be_nested_and_have_merged_cells() {
    expect(
        "t.html",
        &[
            (
                "<h1>Far</h1><table><caption>Sky</caption><tr><td>1<td>a<br>b<tr><td>2<sup>1</sup><td>c</table>",
                "sky d2: 1 a\nb; 2 c",
            ),
            (
                "<script>'<table>'</script><p><b>Sky</b><table><tr><td><table><tr><th>d2<th>X<tr><td>1-2<td>a</table></table>",
                "sky d2: 1-2 a",
            ),
            (
                "<table><tr><th>d2<th>X<th>Y<tr><td>1<td rowspan=2>a<td>b<tr><td>2<td>c<tr><td colspan=3>* note</table>",
                "t d2: 1 a/b; 2 a/c",
            ),
            (
                "<table><tr><th colspan=2>d%<th rowspan=2>X<tr><th>Low<th>High<tr><td>01-50<td>01-10<td>a<tr><td>51-00<td>11-00<td>b</table>",
                "t/low d%: 1-50 a; 51-100 b\nt/high d%: 1-10 a; 11-100 b",
            ),
        ],
    );
    expect(
        "t.md",
        &[(
            "**Sky**\n\n<table>\n\n<tr><td>1<td>*a*\n<tr><td>2<td>b\n</table>\n\n# Sea\n<table><tr><td>1<td>c<tr><td>2<td>d\n\n# Sun\n|d2|X|\n|-|-|\n|1-2|e|",
            "sky d2: 1 a; 2 b\nsea d2: 1 c; 2 d\nsun d2: 1-2 e",
        )],
    );
}

#[test]
fn tables_from_pandoc_wikis_and_google_sheets_are_read() {
    expect(
        "t.md",
        &[
            ("Table: Sky\n\n+---+---+\n|d2|X|\n+===+===+\n|1|a|\n+---+---+\n|2|b|\n+---+---+", "sky d2: 1 a; 2 b"),
            ("# Sky\n\nd4  Look\n--- ----\n1-3 a\n4   b", "sky d4: 1-3 a; 4 b"),
            ("||elf|imp|\n|-|-|-|\n|d6|1-2|3-6|", "t d6: 1-2 elf; 3-6 imp"),
            ("|#|Roll|X|\n|-|-|-|\n|1|1-3|a|\n|2|4|b|", "t d4: 1-3 a/1; 4 b/2"),
        ],
    );
    let wiki = r#"<h2>Sky<span class="mw-editsection"><span>[</span>edit]</span></h2><table><tr><th>d2<th>X
        <tr><td><span style="display: none">01</span>1-2<td>a<sup class="reference">[1]</sup></table>"#;
    let sheet = r#"<table><tr><th class="row-header"><th class="column-headers-background">A
        <tr><th class="row-headers-background">1<td>d4<td>X<tr><th class="row-headers-background">2<td>1-4<td>a</table>"#;
    expect("t.html", &[(wiki, "sky d2: 1-2 a"), (sheet, "t d4: 1-4 a")]);
}

#[test]
fn keys_that_show_two_dice_separately_are_read_as_d66() {
    let rows = (1..=6).flat_map(|tens| (1..=6).map(move |ones| format!("|{tens}-{ones}|a|\n")));
    let file = load("t.md", format!("|2d6|X|\n|-|-|\n{}", rows.collect::<String>()));
    let table = &file.tables[0].subtables[0];
    assert_eq!((&*table.dice.as_ref().unwrap().text, table.rows.len()), ("d66", 36));
}

#[test]
fn keys_from_2_to_12_without_dice_are_equally_likely_and_get_a_warning() {
    let want = "t d11+1: 2-6 a; 7-12 b\nwarning 1: this table names no dice, so every roll from 2 to 12 is as likely; \
        `2d6` was probably meant";
    expect("t.md", &[("|Roll|X|\n|-|-|\n|2-6|a|\n|7-12|b|", want)]);
}

#[test]
fn obsidian_links_roll_on_the_table_with_that_block_id() {
    let fen = "|d2|X|\n|-|-|\n|1-2|`dice: [[Owl Wood#^folk]]|Job` of `dice: [[#^place]]`|\n\n# Place\n\
        |d2|X|\n|-|-|\n|1-2|the fen|\n^place";
    let wood = "|d2|Name|Job|\n|-|-|-|\n|1-2|Ada|a cooper|\n\n^folk";
    let documents = [("Fen.md", fen), ("lore/Owl Wood.md", wood)]
        .map(|(name, text)| tablecast_formats::read(name, text.as_bytes()));
    let library = documents.into_iter().fold(Library::builder(), |builder, it| builder.document(it)).build();
    assert_eq!(Roller::new(&library, 1).roll("fen").unwrap().to_string(), "a cooper of the fen");
}
