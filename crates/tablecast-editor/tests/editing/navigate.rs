use tablecast_editor::{Location, complete_among_notes, definition, findings, ranges_in, references};

use crate::{cursor, library};

const GEMS: (&str, &str) = (
    "gems.md",
    "# Loot\r\n\r\n## Gems\r\n\r\nSee below.\r\n\r\n| d2 | Gem |\r\n|---|---|\r\n| 1 | jet |\r\n| 2 | opal |\r\n^stones\r\n",
);
const ROAD: (&str, &str) = (
    "road.json",
    "[{\n\"key\": \"road\",\n\"tables\": {\n\"default\": [{\"label\": \"x\", \"subtable\": \"trees\"}],\n\"trees\": [\"oak\"]\n}}]",
);

/// Returns the location's file and line, with the location in brackets.
fn show(files: &[(&str, &str)], location: &Location) -> String {
    let text = files.iter().find(|(name, _)| *name == location.file()).unwrap().1.replace('‸', "");
    let range = ranges_in(&text, [location]).remove(0);
    let before = text[..range.start].rsplit(['\n', '\r', '\u{2028}']).next().unwrap();
    let after = text[range.end..].split(['\n', '\r']).next().unwrap();
    format!("{}: {before}«{}»{after}", location.file(), &text[range])
}

fn definition_from(file: &str, marked: &str) -> Option<String> {
    let (files, (text, offset)) = ([GEMS, ROAD, (file, marked)], cursor(marked));
    definition(&library(&files), file, &text, offset).map(|location| show(&files, &location))
}

/// The cursor is in the first file.
fn uses(files: &[(&str, &str)]) -> Vec<String> {
    let (text, offset) = cursor(files[0].1);
    references(&library(files), files[0].0, &text, offset)
        .unwrap()
        .uses
        .iter()
        .map(|location| show(files, location))
        .collect()
}

#[test]
fn each_way_to_name_a_table_leads_to_its_heading() {
    let rows = [
        "{table:‸gems}",
        "{{ table : Gems‸ }}",
        "{cap:{distinct:ge‸ms#Gem*2}}",
        "{row:x:g‸ems@{get:roll}}",
        "{table:g‸ems[Gem={get:x}]}",
        "{table:g‸ems:missing}",
        "{{=rolls(road, 1) + rolls(g‸ems, 2)}}",
        "{{each:x in distinct(g‸ems[Gem=jet], 1):y}}",
        "{if count(rolls('g‸ems', 2))>1:y}",
        "`dice: [[g‸ems^stones]]`",
    ];
    for row in rows {
        let found = definition_from("a.md", &format!("\u{feff}## A ($list)\r\n\r\n- é\r\n- 🐉 *b* {row}\r\n"));
        assert_eq!(found.as_deref(), Some("gems.md: «## Gems»"), "{row}");
    }
    let data =
        [r#"{"macro": ["road", "g‸ems*2"]}"#, r#"{"list": "g‸ems"}"#, r#"{"fields": {"a": "\"{table:g‸ems}\n"}}"#];
    for json in data {
        assert_eq!(definition_from("a.json", json).as_deref(), Some("gems.md: «## Gems»"), "{json}");
    }
}

#[test]
fn a_table_or_subtable_in_json_is_found_at_its_name() {
    assert_eq!(definition_from("a.txt", "{table:r‸oad}\nb").unwrap(), r#"road.json: "key": «"road",»"#);
    assert_eq!(definition_from("a.txt", "{table:road:t‸rees}\nb").unwrap(), "road.json: «\"trees\": [\"oak\"]»");
}

#[test]
fn a_name_finds_what_a_roll_would() {
    let own = "## A ($list)\n\n- {table:s‸mells} {name:elves}\n\n## Smells\n\n- tar\n- ale\n";
    assert_eq!(definition_from("a.md", own).unwrap(), "a.md: «## Smells»");
    let names = "## A ($list)\n\n- {name:f‸olk:male}\n\n## Folk ($names)\n\n- Male: Al, Bo\n";
    assert_eq!(definition_from("a.md", names).unwrap(), "a.md: «## Folk ($names)»");
    assert_eq!(definition_from("a.txt", "{table:c‸olor}\nb"), None, "it is built in");
    assert_eq!(definition_from("a.txt", "{table:n‸othing}\nb"), None);
}

#[test]
fn uses_are_found_from_a_heading_a_row_or_another_use() {
    let others =
        [ROAD, ("a.json", r#"["\"gems\"\t{table:gems} {table:road} {table:gems}"]"#), ("b.txt", "{table:Gems*2}\nb")];
    let expected = [
        r#"a.json: ["\"gems\"\t{table:«gems»} {table:road} {table:gems}"]"#,
        r#"a.json: ["\"gems\"\t{table:gems} {table:road} {table:«gems»}"]"#,
        "b.txt: {table:«Gems*2»}",
    ];
    for marked in [GEMS.1.replace("Gems", "Ge‸ms"), GEMS.1.replace("opal", "o‸pal")] {
        assert_eq!(uses(&[&[(GEMS.0, &*marked)], &others[..]].concat()), expected);
    }
    assert_eq!(uses(&[("b.txt", "{table:G‸ems*2}\nb"), GEMS, others[1]]), expected);
}

#[test]
fn a_subtable_has_uses_of_its_own() {
    let found = uses(&[(ROAD.0, &ROAD.1.replace("oak", "o‸ak")), ("b.txt", "{table:road}\n{table:road:trees}")]);
    let follow_up = r#"road.json: "default": [{"label": "x", "subtable": "«trees»"}],"#;
    assert_eq!(found, ["b.txt: {table:«road:trees»}", follow_up]);
}

#[test]
fn findings_are_placed_in_the_text_as_it_was_saved() {
    let lines = ["## A ($list)", "", "- é", "- 🐉 {table:nope}", ""];
    for end in ["\n", "\r\n", "\r", "\r\r\n", "\u{2028}"] {
        let text = lines.join(end);
        for text in [format!("\u{feff}{text}"), format!("\n\n```md\n{text}```\n"), text] {
            let files = [("a.md", &*text)];
            let found: Vec<_> = findings(&library(&files)).iter().map(|it| show(&files, &it.location)).collect();
            assert!(found.len() == 1 && found[0].starts_with("a.md: - 🐉 «{table:nope}»"), "{text:?}: {found:?}");
        }
    }
}

#[test]
fn notes_get_completion_only_once_a_directive_is_meant() {
    let is_offered = |marked: &str| {
        let (text, offset) = cursor(marked);
        complete_among_notes(&library(&[GEMS, ("a.md", marked)]), "a.md", &text, offset).is_some()
    };
    assert!(!is_offered("# Prose\n\nWrite {table:g‸"));
    assert!(!is_offered("# Chores\n\n- wash\n- {t‸"));
    assert!(is_offered("# Chores\n\n- wash\n- {table:g‸"));
    assert!(is_offered("# Chores ($list)\n\n- wash\n- {t‸"));
}

#[test]
fn notes_get_findings_only_once_a_table_is_meant() {
    let counts = |text: &str| {
        let library = library(&[("a.md", text)]);
        (library.check().len(), findings(&library).len())
    };
    let ship = "## Ship (deck)\n\n- mast\n- wheel\n\n";
    assert_eq!(counts(ship), (1, 0));
    assert_eq!(counts(&format!("{ship}## Crew ($list)\n\n- cook\n")), (1, 1));
    assert_eq!(counts(&ship.replace("(deck)", "($dekc)")), (1, 1));
}
