//! References reach the same tables after a conversion. The engine is the judge: the tests roll the old and new files.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;
use tablecast::{Library, Roller};

use super::*;

type Files = Vec<(String, String)>;

fn documents(files: &Files) -> impl Iterator<Item = Document> {
    files.iter().map(|(name, text)| crate::read(name, text.as_bytes()))
}

fn start_key(position: usize) -> String {
    format!("start{position}")
}

/// What each of the first `count` start tables gives, or `None` if it fails or warns.
fn roll_starts(files: &Files, count: usize) -> Vec<Option<String>> {
    let library = documents(files).fold(Library::builder(), |builder, it| builder.document(it)).build();
    let roll = |position| {
        let outcome = Roller::new(&library, 1).roll(&start_key(position)).ok()?;
        outcome.warnings().is_empty().then(|| outcome.text().to_owned())
    };
    (0..count).map(roll).collect()
}

/// What each start table gives after a conversion, and the warnings about its references.
fn roll_converted(files: &Files, count: usize, to: Format) -> Vec<(Option<String>, Vec<String>)> {
    let Converted { text, warnings } = convert(documents(files), to).unwrap();
    let warnings_about = |position| {
        let prefix = format!("`{}`: ", start_key(position));
        let messages = warnings.iter().filter_map(|warning| warning.message().strip_prefix(&prefix));
        // The advice on a file with several tables is given at the second table, whichever that is.
        messages.filter(|it| !it.contains("no sheets") && !it.contains("Import Data")).map(str::to_owned).collect()
    };
    let results = roll_starts(&vec![(file_name(to).to_owned(), text)], count);
    results.into_iter().zip((0..count).map(warnings_about)).collect()
}

fn markdown(heading: &str, row: &str) -> String {
    format!("## {heading}\n\n| d1 | Result |\n|---|---|\n| 1 | {row} |\n\n")
}

/// A file with a start table for each text, and a file of other tables.
fn with_starts(texts: &[impl AsRef<str>], others: serde_json::Value) -> Files {
    let starts = texts.iter().enumerate().map(|(at, text)| json!({"key": start_key(at), "table": [text.as_ref()]}));
    let starts: serde_json::Value = starts.collect();
    vec![("starts.json".to_owned(), starts.to_string()), ("others.json".to_owned(), others.to_string())]
}

#[test]
fn references_are_read_as_the_engine_reads_them() {
    let others = json!([
        {"key": "b", "id": "b-id", "tables": {"default": ["plain"], "x": ["subtable"], "y": ["other"]}},
        {"key": "b:y", "table": ["whole key"]},
        {"key": "deep/Cave!", "table": ["cave"]},
    ]);
    for (text, want) in [
        (r#"{table: "b":x}"#, "subtable"),
        ("{{ table : b : x }}", "subtable"),
        (r"{table:b\:x}", "subtable"),
        ("{table:b:y}", "whole key"),
        ("{table:'b':y}", "other"),
        ("{table:B ID}", "plain"),
        ("{table:cave!*{roll:1}}", "cave"),
    ] {
        let files = with_starts(&[text], others.clone());
        assert_eq!(roll_starts(&files, 1)[0].as_deref(), Some(want), "{text}");
        for to in [Format::Json, Format::Markdown, Format::Csv] {
            assert_eq!(roll_converted(&files, 1, to), [(Some(want.to_owned()), vec![])], "{text} in {to}");
        }
    }
}

#[test]
fn a_reference_to_a_table_of_its_own_file_survives_a_merge() {
    let start = markdown("Start0", "{table:sky}");
    let files = vec![
        ("north.md".to_owned(), markdown("Sky", "snow")),
        ("south.md".to_owned(), markdown("Sky", "sun") + &start),
    ];
    for to in Format::ALL.iter().copied() {
        assert_eq!(roll_converted(&files, 1, to), [(Some("sun".to_owned()), vec![])], "{to}");
    }
}

#[test]
fn a_reference_that_cannot_be_kept_is_reported() {
    let others = json!([{"key": "Weather!", "tables": {"x": ["mine"]}}]);
    for (text, want) in [
        (
            "{table:weather}",
            "the reference `weather` will change its meaning, and reach the new file's table `weather`",
        ),
        ("{table:{get:key}}", "a table whose key is worked out during the roll may not be found"),
        ("{table:Weather!:{get:name}}", "a subtable whose name is worked out during the roll will not be found"),
    ] {
        let results = roll_converted(&with_starts(&[text], others.clone()), 1, Format::Markdown);
        assert_eq!(results[0].1, [want]);
    }
}

/// Keys that collide with each other, with subtables or with a built-in table once they are renamed.
const KEYS: &[&str] = &["a", "A", "a b", "a_b", "a:b", "a#b", "a*2", "p/a", "q/a", "it's", "a|b", "this", "Weather!"];
const SUBTABLES: &[&str] = &["b", "B c", "b:c"];

/// Two files, each with a table whose key is derived from its heading, and one file of tables with explicit keys.
/// Every row names its own table and subtable.
fn files(keys: &[&str], texts: &[String], starts_are_in_markdown: bool) -> Files {
    let table = |(at, key): (usize, &&str)| {
        let mut subtables = serde_json::Map::new();
        for (position, name) in ["default"].iter().chain(&SUBTABLES[..at % 4]).enumerate() {
            subtables.insert((*name).to_owned(), json!([format!("table{at}part{position}")]));
        }
        json!({"key": key, "id": format!("id{at}"), "tables": subtables})
    };
    let mut files = with_starts(texts, keys.iter().enumerate().map(table).collect());
    files.push(("north.md".to_owned(), markdown("Sky", "snow")));
    files.push(("south.md".to_owned(), markdown("Sky", "sun")));
    if starts_are_in_markdown {
        files.remove(0);
        files[2].1.extend(texts.iter().enumerate().map(|(at, text)| markdown(&start_key(at), text)));
    }
    files
}

fn reference() -> impl Strategy<Value = String> {
    const OTHERS: &[&str] = &["id0", "ID1", "sky", "north/sky", "north_sky", "weather", "a_b_c", "a_2"];
    let spelled = |names: Vec<&'static str>| {
        let forms = select(&[("", ""), ("", ""), (" ", " "), ("\"", "\""), (" \"", "\" ")][..]);
        (select(names), forms).prop_map(|(name, (before, after))| format!("{before}{name}{after}"))
    };
    // `this` would roll the start table again, without end.
    let keys = KEYS.iter().chain(OTHERS).copied().filter(|key| *key != "this").collect();
    let key = prop_oneof![9 => spelled(keys), 1 => Just("'this'".to_owned())];
    let subtable = prop::option::weighted(0.4, spelled([SUBTABLES, &["default"]].concat()));
    let wrappers = select(
        &[
            ("{table:", "}"),
            ("{{table:", "}}"),
            ("{{ table : ", " }}"),
            ("{upper:{distinct:", "}}"),
            ("{table:", "*{roll:1}}"),
            ("{table:", "{oneof:}}"),
        ][..],
    );
    (key, subtable, wrappers).prop_map(|(key, subtable, (open, close))| {
        let subtable = subtable.map(|name| format!(":{name}")).unwrap_or_default();
        format!("{open}{key}{subtable}{close}")
    })
}

#[test]
fn a_count_before_the_subtable_is_kept() {
    let table = r#"{"key": "hive", "tables": {"default": ["{{table:this*2:bee}}"], "bee": ["buzz"]}}"#;
    let converted = crate::convert([crate::read("hive.json", table.as_bytes())], Format::Markdown).unwrap();
    assert!(converted.text().contains(r"{{table:hive_bee\*2}}"), "{}", converted.text());
}

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn each_reference_reaches_the_same_table_or_is_reported(
        keys in prop::sample::subsequence(KEYS, 4..KEYS.len()).prop_shuffle(),
        texts in prop::collection::vec(reference(), 1..80),
        starts_are_in_markdown: bool,
    ) {
        let files = files(&keys, &texts, starts_are_in_markdown);
        let wanted = roll_starts(&files, texts.len());
        for to in Format::ALL.iter().copied() {
            let results = roll_converted(&files, texts.len(), to);
            for ((text, want), (got, warnings)) in texts.iter().zip(&wanted).zip(results) {
                prop_assert!(got == *want || !warnings.is_empty(), "{text} in {to}: {got:?}, not {want:?}");
            }
        }
    }
}
