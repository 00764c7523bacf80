//! What is done to save memory on large tables does not change how they roll.

use tablecast::{Library, Roller};
use tablecast_formats::{Format, convert, read};

use crate::{file, listed, rolls};

#[test]
fn a_table_with_one_column_rolls_as_its_conversion_does() {
    for last in ["lamp", "", "lamp ### It is lit.", "lamp {{$event:glow}}", "{roll:d4} lamps"] {
        let markdown = format!("## Finds\n\n| d4 | Find |\n|---|---|\n| 1-2 | rope |\n| 3 | map |\n| 4 | {last} |\n");
        let json = convert([read("a.md", markdown.as_bytes())], Format::Json).unwrap();
        assert!(json.text().contains(r#""Find": "rope""#), "{}", json.text());
        let results = |library: Library| {
            let mut roller = Roller::new(&library, 1);
            let targets = ["finds", "finds#Find", "finds[Find=map]"].repeat(12).into_iter();
            let outcomes = targets.map(|target| roller.roll(target).unwrap());
            outcomes.map(|it| format!("{:?}", (it.text(), it.rows(), it.events()))).collect::<Vec<_>>()
        };
        assert_eq!(results(file(&markdown)), results(Library::builder().json("a.json", json.text()).build()));
    }
}

#[test]
fn a_table_that_fills_most_of_its_file_keeps_its_rows_and_its_neighbours() {
    let other = |title: &str| format!("## {title}\n\n| d2 | Sky |\n|---|---|\n| 1-2 | {title} |\n\n");
    let around = |table: String| file(&format!("{}{table}\n{}", other("Before"), other("After")));
    let rows = |row: fn(u32) -> String| (1..=1200).map(row).collect::<String>();
    let dice = around(format!("## Finds\n\n| d1200 | Find |\n|---|---|\n{}", rows(|n| format!("| {n} | gem {n} |\n"))));
    assert_eq!(rolls(&dice, "finds@1200", 1), ["gem 1200"]);
    // This one has no dice, so its lines are read a second time.
    let list = around(format!("## Finds ($cyclic)\n\n| Find |\n|---|\n{}", rows(|n| format!("| gem {n} |\n"))));
    assert_eq!(rolls(&list, "finds", 1201)[1199..], ["gem 1200", "gem 1"]);
    for library in [dice, list] {
        assert_eq!(listed(&library), ["before", "finds", "after"]);
    }
}
