//! The keys of a document's tables, and the names that release 0.1 gave them.

use tablecast::{Library, Roller};
use tablecast_formats::{Format, convert, read};

use crate::load;

/// Replaces each `@` with a table, whose only result is its position: `t1`, `t2` and so on.
fn document(outline: &str) -> String {
    let table = |(nth, text): (usize, &str)| format!("\n\n|d2|X|\n|-|-|\n|1-2|t{nth}|\n\n{text}");
    outline.split('@').enumerate().map(|part| if part.0 == 0 { part.1.to_owned() } else { table(part) }).collect()
}

#[track_caller]
fn expect_keys(cases: &[(&str, &str)]) {
    for (outline, want) in cases {
        let keys: Vec<_> = load("Fen.md", document(outline)).tables.into_iter().map(|table| table.key).collect();
        assert_eq!(keys.join(" "), *want, "{outline}");
    }
}

fn roll(files: &[(&str, &str)], key: &str) -> String {
    let documents = files.iter().map(|(name, text)| read(name, text.as_bytes()));
    let library = documents.fold(Library::builder(), |builder, it| builder.document(it)).build();
    Roller::new(&library, 1).roll(key).map_or_else(|error| error.message().to_owned(), |it| it.to_string())
}

#[test]
fn a_title_that_names_nothing_is_passed_over() {
    expect_keys(&[
        ("# Owls\n### Category: Birds@", "owls"),
        ("# Owls\n### Habitat: Woods@", "owls"),
        ("# Owls\n## Description@", "owls"),
        ("## Description@", "fen"),
        ("# Owls\n## d2 Table@", "owls"),
        ("# Owls\n\n**Never wake an owl before dusk!**@", "owls"),
        ("# Owls\n\n**Roll on the table below:**@", "owls"),
        ("# Owls\n## Description@## Prey@", "owls_description prey"),
        ("# Owls\n## Table 1@## Table 2@", "owls/table_1 owls/table_2"),
    ]);
}

#[test]
fn a_label_or_an_instruction_is_no_part_of_a_key() {
    expect_keys(&[
        ("**Table- Owls**@", "owls"),
        ("## Table 3-1: Owls@## 4.2 Bats@## Step 2 - Moths@", "owls bats moths"),
        ("## Owls (roll twice)@## Who calls? Roll 1d2:@", "owls who_calls"),
        ("**Roll 1d2 for the tide:**@", "tide"),
        ("## 1. Nest@## 2. Nest@", "nest/1 nest/2"),
    ]);
}

#[test]
fn ordinary_titles_are_kept() {
    expect_keys(&[
        ("# Far\n## Table manners@## 100 Owls@## Gem Table A@", "table_manners 100_owls gem_table_a"),
        ("# Far\n## Birds: Owls@## Morale Roll@## Owls (d2)@", "birds_owls morale_roll owls_d2"),
        (
            "# Far\n\n**Run!**@**What is in the nest?**@**The owl in the oak is...**@",
            "run what_is_in_the_nest the_owl_in_the_oak_is",
        ),
        ("## Owls@## Effects@", "owls effects"),
    ]);
}

#[test]
fn a_plain_label_names_a_table_if_it_has_dice_or_the_heading_is_shared() {
    expect_keys(&[
        ("# Owls\nCalls (d2):@", "calls"),
        ("# Owls\nCalls:@Moods:@", "calls moods"),
        ("# Owls\nAt night:@", "owls"),
        ("# Owls\nChoose one:@It may be:@", "owls/1 owls/2"),
    ]);
}

#[test]
fn directions_statistics_and_page_numbers_are_no_names() {
    expect_keys(&[
        ("# Owls\n**Roll once each night:**@", "owls"),
        ("# Owls\n## How to use this table@", "owls"),
        ("# Owls\n**HD 2, flying**@", "owls"),
        ("## Owls (p. 12)@## Roll for Prey@", "owls prey"),
        ("## Oracle@", "oracle"),
        ("# Owls\n## Oracle@", "owls"),
    ]);
}

#[test]
fn the_title_of_the_page_comes_before_the_name_of_the_file() {
    expect_keys(&[("---\ntitle: \"Owl Calls\"\n---@", "owl_calls"), ("---\ntitle: Birds\n---\n# Owls@", "owls")]);
    let page =
        "<title>Owl Calls | Almanac</title><h2>Navigation menu</h2><table><tr><td>d2<td>X<tr><td>1-2<td>a</table>";
    assert_eq!(load("t.html", page).tables[0].key, "owl_calls");
}

#[test]
fn a_numbered_category_is_named_with_its_header() {
    let files = [("t.csv", "Floor,d2,X\n1,1,a\n1,2,a\n2,1,b\n2,2,b")];
    assert_eq!(["floor_1", "floor_2", "1", "2"].map(|key| roll(&files, key)), ["a", "b", "a", "b"]);
}

#[test]
fn a_pandoc_caption_names_the_table_above_or_below_it() {
    expect_keys(&[
        ("# Owls\n\n: Calls@: Moods@", "calls moods"),
        ("# Owls@: Calls@: Dark\nmoods {#tbl:moods}", "calls dark_moods"),
        ("# Owls@: Calls@", "owls calls"),
        ("# Owls\n\nTerm\n: its meaning@", "owls"),
    ]);
}

#[test]
fn a_released_key_finds_the_same_table() {
    for (outline, names) in [
        ("# Owls\n### Category: Birds@", "owls=t1 category_birds=t1 Category-Birds=t1 owls/category_birds=t1"),
        ("# Owls\n\n: Calls@: Moods@", "owls/1=t1 owls/2=t2 moods=t2"),
        ("# A\n## Notes@# B\n## Notes@", "a/notes=t1 b/notes=t2"),
        ("# Owls\nCalls:@Moods:@", "owls/1=t1 owls/2=t2 calls=t1"),
        ("---\ntitle: Owls\n---@", "fen=t1 owls=t1"),
        ("# रास्ता@", "रास्ता=t1 रास_ता=t1"),
        // A better key for the first table is the second one's released key.
        ("# Table: Owls@# Owls@", "owls=t2 table_owls=t1 owls/1=t1"),
        ("# Owls@Table: Calls@Table: Moods", "owls=t1 calls=t2 moods=t2 fen/calls=t2 calls/2=t1"),
    ] {
        for (name, want) in names.split(' ').filter_map(|pair| pair.split_once('=')) {
            let files = [("Fen.md", &*document(outline)), ("by.txt", &format!("{{{{table:{name}}}}}"))];
            assert_eq!([roll(&files, name), roll(&files, "by")], [want; 2], "{name} in {outline}");
        }
    }
}

#[test]
fn a_table_that_the_release_did_not_read_takes_no_released_key() {
    let (new, old) = ("# Sky\n|d2|X|\n|-|-|\n|۱-۲|new|", document("# Sky@"));
    let files = [("a.md", new), ("b.md", &old)];
    assert_eq!(["sky", "a/sky", "b/sky"].map(|key| roll(&files, key)), ["t1", "new", "t1"]);
    let text = format!("{new}\n{}", document("@@"));
    let files = [("a.md", &*text)];
    assert_eq!(["sky/1", "sky/2"].map(|key| roll(&files, key)), ["t1", "t2"]);
    for table in load("a.md", &text).tables {
        assert_eq!(roll(&files, &table.key), table.subtables[0].rows[0].label);
    }
}

#[test]
fn file_names_and_foundry_names_keep_their_released_spelling() {
    let foundry = r#"{"name": "ป่า", "formula": "1d1", "results": [{"text": "b", "range": [1, 1]}]}"#;
    let files = [("रास्ता.txt", "a"), ("f.json", foundry)];
    assert_eq!(["रास्ता", "रास_ता", "ป่า", "ป_า"].map(|key| roll(&files, key)), ["a", "a", "b", "b"]);
}

#[test]
fn a_reference_by_a_released_key_survives_converting() {
    let text = document("# Owls\n### Category: Birds@# By\n|d2|X|\n|-|-|\n|1-2|{{table:category_birds}}|");
    for (format, name) in [(Format::Json, "new.json"), (Format::Markdown, "new.md")] {
        let converted = convert([read("Fen.md", text.as_bytes())], format).unwrap();
        assert_eq!(roll(&[(name, converted.text())], "by"), "t1");
    }
}

#[test]
fn an_empty_title_is_no_title() {
    for (name, text) in [("sky.txt", "d2 ($deck)\n1. Rain\n2. Sun"), ("sky.json", r#"{"name": "", "table": ["Rain"]}"#)]
    {
        let converted = convert([read(name, text.as_bytes())], Format::Json).unwrap();
        assert!(converted.text().contains("Rain") && !converted.text().contains("title"), "{}", converted.text());
    }
}
