//! Properties that hold for any text and any file.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;
use tablecast::internal::notation::WORDS;
use tablecast::{Document, Library, Roller};

use crate::{library, roller};

const PIECES: &[&str] = &[
    "{",
    "}",
    "{{",
    "}}",
    ":",
    "|",
    "\\",
    ";",
    " ",
    ".",
    "é",
    "x",
    "1",
    "d4",
    "*",
    "@",
    "#",
    "=",
    "<",
    "!",
    "(",
    ")",
    "\"",
    "t",
    "this",
    "not ",
    " and ",
    "{set:x:",
    "{row:x:",
    "{chance:50:",
    "{pick:item:",
    "{tabel:",
];

const JSON_PIECES: &[&str] = &[
    "{", "}", "[", "]", ":", ",", "'", "\"", "\n", "//", "/*", "1", "-", "é", "null", "table:", "tables:", "'a'",
    "weight:", "range:", "\\",
];

fn concatenated(piece: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    prop::collection::vec(piece, 0..14).prop_map(|pieces| pieces.concat())
}

/// Random fragments of notation, which include the opening of every built-in directive.
fn any_text() -> impl Strategy<Value = String> {
    let opening =
        (select(WORDS.iter().collect::<Vec<_>>()), prop::bool::weighted(0.2)).prop_map(|(word, is_double)| {
            let braces = if is_double || !word.allows_single_braces { "{{" } else { "{" };
            format!("{braces}{}{}", word.name, if word.takes_condition() { ' ' } else { ':' })
        });
    concatenated(prop_oneof![2 => select(PIECES).prop_map(String::from), 1 => opening])
}

fn any_json() -> impl Strategy<Value = String> {
    concatenated(select(JSON_PIECES).prop_map(String::from))
}

fn say(roller: &mut Roller, text: &str) -> Result<String, String> {
    roller.say(text).map(String::from).map_err(|error| error.to_string())
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_gives_the_same_result_with_and_without_explain(texts in prop::collection::vec(any_text(), 8)) {
        let mut plain = roller(r#"{"mode": "deck", "table": ["a", {"label": "b", "x": "{roll:d4}"}]}"#);
        let mut explained = plain.clone();
        explained.options_mut().explain = true;
        for text in texts.iter().flat_map(|text| [text.clone(), format!("{text}}}}}")]) {
            let (target, mut line) = (plain.library().text(&text).unwrap(), String::new());
            let fast = plain.roll_into(&target, &mut line).map(|()| line).map_err(|error| error.to_string());
            prop_assert_eq!(fast, say(&mut explained, &text));
            prop_assert_eq!(plain.save(), explained.save());
        }
    }

    #[test]
    fn check_gives_every_finding_in_any_text_a_place_and_help(texts in prop::collection::vec(any_text(), 8)) {
        let rows: Vec<_> = texts.iter().flat_map(|text| [text.clone(), format!("{text}}}}}")]).collect();
        for finding in Library::builder().json("t.json", json!(rows).to_string()).build().check() {
            let (line, marked) = finding.excerpt().unwrap();
            prop_assert!(line.get(marked).is_some() && finding.help().is_some(), "{finding}");
        }
    }

    #[test]
    fn escaped_text_is_printed_unchanged(text in any_text()) {
        let escaped: String = text.chars().flat_map(|c| "{}:|\\".contains(c).then_some('\\').into_iter().chain([c])).collect();
        let nested = format!("{escaped}{{oneof:{{{{random:{escaped}}}}}}}{{set:x:{escaped}}}{{get:x}}");
        prop_assert_eq!(say(&mut roller("[1]"), &nested), Ok(text.repeat(3)));
    }

    #[test]
    fn any_file_gives_tables_or_a_diagnostic_with_a_place(text in any_json()) {
        let document = Document::from_json("t.json", text.as_str());
        prop_assert!(!document.is_empty() || !document.diagnostics().is_empty());
        for problem in document.diagnostics() {
            let (line, marked) = problem.excerpt().unwrap();
            prop_assert!(text.contains(line) && line.get(marked).is_some() && problem.column().is_some());
        }
    }

    #[test]
    fn labels_in_strict_json_are_read_unchanged(labels in prop::collection::vec("[^{\\\\]*", 1..6)) {
        let shown = library(&json!({"table": labels}).to_string()).show("t").unwrap();
        prop_assert_eq!(shown.rows().iter().map(|row| row.label()).collect::<Vec<_>>(), labels);
    }
}
