//! Modes, templates, records and loose tables through `convert`.

use tablecast::{Library, Roller};
use tablecast_formats::{Format, convert, read};

use crate::{file, listed, odds, rolls};

fn converted(name: &str, text: &str, to: Format) -> Library {
    let converted = convert([read(name, text.as_bytes())], to).unwrap();
    assert!(converted.warnings().is_empty(), "{:?}\n{}", converted.warnings(), converted.text());
    Library::builder().document(read(&format!("t.{}", to.name()), converted.text().as_bytes())).build()
}

#[test]
fn every_mode_comes_back_with_its_weights_and_ids() {
    let rows = [
        r#"[{"id": "a", "label": "1", "weight": 2, "event": "wave"}, {"id": "b", "label": "b", "weight": 0}, "", "d"]"#,
        r#"["Name", "b"]"#,
        r#"[{"range": "1-3", "label": "a"}, {"range": 4, "label": "b", "$once": true}]"#,
    ];
    for mode in ["stopping", "cyclic", "shuffled", "deck", "once", "no-repeat", "best"] {
        for (rows, to) in rows.iter().flat_map(|rows| [(rows, Format::Markdown), (rows, Format::Csv)]) {
            let json = format!(r#"{{"mode": "{mode}", "table": {rows}}}"#);
            let (before, after) = (Library::builder().json("t.json", &json).build(), converted("t.json", &json, to));
            assert_eq!(rolls(&after, "t", 12), rolls(&before, "t", 12), "{json} as {to}");
        }
    }
}

#[test]
fn a_translated_sheet_goes_on_from_the_same_state() {
    let json = r#"{"mode": "stopping", "table": [{"id": "a", "label": "Hello"}, {"id": "b", "label": "Bye"}]}"#;
    let mut roller = Roller::new(&Library::builder().json("t.json", json).build(), 1);
    roller.roll("t").unwrap();
    let sheet = convert([read("t.json", json.as_bytes())], Format::Csv)
        .unwrap()
        .text()
        .replace("Hello", "Cześć")
        .replace("Bye", "Pa");
    let polish = Library::builder().document(read("t.csv", sheet.as_bytes())).build();
    assert_eq!(Roller::restore(&polish, &roller.save()).unwrap().roll("t").unwrap().text(), "Pa");
}

#[test]
fn templates_records_and_the_loose_tables_in_use_are_converted() {
    let notes = "## Day ($template)\n{set:a:1}\n**{table:smells}**\n\n{table:a/season} {table:Inn keeper#Pets} {name:fen}\n\
        ## Inn keeper ($record)\n- **Pets:**\n  - a_cat*\n  - {table:smells}\n## Fen ($names)\n- **Male:** Ilo\n\
        ## Smells\n- tar\n## Season\n- wet\n## To do\n- sweep\n";
    let want = "**tar**\n\nwet a_cat*, tar Ilo";
    assert_eq!(odds(&file(notes), "day"), want);
    let json = converted("a.md", notes, Format::Json);
    assert_eq!(
        (odds(&json, "day").as_str(), listed(&json)),
        (want, vec!["day", "inn_keeper", "fen", "smells", "a/season"])
    );
    let without_long_key = notes.replace("{table:a/season}", "wet");
    assert_eq!(odds(&converted("a.md", &without_long_key, Format::Markdown), "day"), want);
}

#[test]
fn text_that_was_not_markdown_is_never_written_as_a_template() {
    let converted = convert([read("t.json", br#"["<script>\n\n# x"]"#)], Format::Markdown).unwrap();
    assert!(
        converted.text().contains(r"\<script\>") && !converted.text().contains("$template"),
        "{}",
        converted.text()
    );
}

#[test]
fn dice_tables_and_decks_share_one_csv_file_in_any_order() {
    let tables = [
        "## Road\n\n| d6 | Meeting |\n|-|-|\n| 1-2 | tinker |\n| 3-6 | patrol |\n",
        "## Omens ($deck)\n- crow {{$id:c}}\n- owl {{$weight:2}}\n",
        "## Sky ($list)\n- rain\n- sun\n",
        "## Bells ($cyclic)\n- ding\n- dong\n",
    ];
    for order in [[0, 1, 2, 3], [1, 0, 3, 2], [1, 3, 0, 2], [0, 2, 1, 3]] {
        let notes = order.map(|at| tables[at]).join("\n");
        let sheet = convert([read("a.md", notes.as_bytes())], Format::Csv).unwrap();
        let library = Library::builder().document(read("t.csv", sheet.text().as_bytes())).build();
        for key in ["road", "omens", "sky", "bells"] {
            assert_eq!(odds(&library, key), odds(&file(&notes), key), "{key} in\n{}", sheet.text());
        }
    }
}
