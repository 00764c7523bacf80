//! What holds for any text, any file and any edit.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;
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
    "{oneof:",
    "{{random:",
    "{roll:",
    "{table:",
    "{distinct:",
    "{if ",
    "{either ",
    "{set:x:",
    "{get:",
    "{row:x:",
    "{deck:",
    "{join:",
    "{a:",
    "{plural:",
    "{count:",
    "{dice:",
    "{select:",
    "{chance:50:",
    "{pick:item:",
    "{keep:",
    "{name:",
    "{tabel:",
];

const JSON_PIECES: &[&str] = &[
    "{", "}", "[", "]", ":", ",", "'", "\"", "\n", "//", "/*", "1", "-", "é", "null", "table:", "tables:", "'a'",
    "weight:", "range:", "\\",
];

fn soup(pieces: &'static [&'static str]) -> impl Strategy<Value = String> {
    prop::collection::vec(select(pieces), 0..14).prop_map(|pieces| pieces.concat())
}

fn said(roller: &mut Roller, text: &str) -> Result<String, String> {
    roller.say(text).map(String::from).map_err(|error| error.to_string())
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_gives_one_result_however_it_is_asked_for(texts in prop::collection::vec(soup(PIECES), 8)) {
        let mut plain = roller(r#"{"mode": "deck", "table": ["a", {"label": "b", "x": "{roll:d4}"}]}"#);
        let mut explained = plain.clone();
        explained.options_mut().explain = true;
        for text in texts.iter().flat_map(|text| [text.clone(), format!("{text}}}}}")]) {
            let (target, mut line) = (plain.library().text(&text).unwrap(), String::new());
            let fast = plain.roll_into(&target, &mut line).map(|()| line).map_err(|error| error.to_string());
            prop_assert_eq!(fast, said(&mut explained, &text));
            prop_assert_eq!(plain.save(), explained.save());
        }
    }

    #[test]
    fn escaped_text_comes_out_as_it_went_in(text in soup(PIECES)) {
        let escaped: String = text.chars().flat_map(|c| "{}:|\\".contains(c).then_some('\\').into_iter().chain([c])).collect();
        let nested = format!("{escaped}{{oneof:{{{{random:{escaped}}}}}}}{{set:x:{escaped}}}{{get:x}}");
        prop_assert_eq!(said(&mut roller("[1]"), &nested), Ok(text.repeat(3)));
    }

    #[test]
    fn any_file_gives_tables_or_says_where_it_is_wrong(text in soup(JSON_PIECES)) {
        let document = Document::from_json("t.json", text.as_str());
        prop_assert!(!document.is_empty() || !document.diagnostics().is_empty());
        for problem in document.diagnostics() {
            let (line, marked) = problem.excerpt().unwrap();
            prop_assert!(text.contains(line) && line.get(marked).is_some() && problem.column().is_some());
        }
    }

    #[test]
    fn strict_json_is_read_as_it_is(labels in prop::collection::vec("[^{\\\\]*", 1..6)) {
        let shown = library(&json!({"table": labels}).to_string()).show("t").unwrap();
        prop_assert_eq!(shown.rows().iter().map(|row| row.label()).collect::<Vec<_>>(), labels);
    }

    #[test]
    fn an_edited_deck_deals_just_the_cards_not_yet_dealt(
        seed in 0..99u8,
        dealt in 0..6usize,
        edited in prop::sample::subsequence(('a'..='k').collect::<Vec<_>>(), 1..11).prop_shuffle(),
    ) {
        let deck = |cards: &[char]| -> Library { library(&json!({"mode": "deck", "table": cards}).to_string()) };
        let mut roller = Roller::new(&deck(&['a', 'b', 'c', 'd', 'e', 'f']), seed);
        let gone = String::from(roller.roll(&format!("t*{dealt}")).unwrap());
        let mut left: Vec<String> = edited.iter().filter(|&&card| !gone.contains(card)).map(char::to_string).collect();
        let mut roller = Roller::restore(&deck(&edited), &roller.save()).unwrap();
        let mut rest: Vec<String> = left.iter().map(|_| roller.roll("t").unwrap().into()).collect();
        rest.sort();
        left.sort();
        prop_assert_eq!(rest, left);
    }
}
