//! Messages, and input that is broken or hostile.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use tablecast::{Code, Roller};
use tablecast_formats::{Format, convert, read};

use crate::{findings, library, odds};

fn row(text: &str) -> String {
    format!("Table: A\nSet: word=ox\n{text}\nTable: Day 1\nx")
}

#[test]
fn what_cannot_be_run_gives_a_warning_at_its_place_and_no_text() {
    for (text, message) in [
        ("[@nope]", "no table is named `nope`"),
        ("[@Day {1+1}]", "`t` has no subtable `Day 2`"),
        ("{2 +}", "`2 +` is not an expression"),
        ("{word*2}", "`ox` is not a number"),
        ("{1/0}", "this divides by zero"),
        ("{cos(1)}", "no function `cos` takes 1 argument"),
        ("[else]", "this is in no condition"),
        ("[when]1[end]", "this `[when]` has no `[do]`"),
    ] {
        let file = row(&format!("a &\n({text})"));
        assert_eq!(findings(&[("t.ipt", &file)]), [format!("t.ipt:4:2 {message}")]);
        let outcome = Roller::new(&library(&[("t.ipt", &file)]), 1).roll("t").unwrap();
        let warning = &outcome.warnings()[0];
        assert_eq!((outcome.text(), warning.line(), warning.message()), ("a ()", Some(4), message));
    }
}

#[test]
fn a_slip_whose_meaning_is_plain_rolls_and_check_names_it() {
    for (text, result, message) in [
        ("[@Day 1", "x", "this bracket is never closed"),
        ("[[@Day 1]", "x", "this bracket is never closed"),
        ("] a", "] a", "this bracket closes nothing"),
        ("[when]1[do]a", "a", "this `[when]` has no `[end]`"),
        ("[a|a]", "a", "this is read as a choice, though it lacks the first bar"),
        ("[Day 1]", "Day 1", "this is only text, though a table has that name"),
        ("[a >> uper]", "a", "no filter is named `uper`, so it changes nothing"),
        ("{wrod}.", ".", "nothing sets `wrod`, so it is empty"),
    ] {
        assert_eq!(odds(&row(text)), result);
        assert_eq!(findings(&[("t.ipt", &row(text))]), [format!("t.ipt:3:1 {message}")]);
    }
}

#[test]
fn check_names_the_mistakes_of_a_table() {
    let file =
        "stray\nTable: A\nRoll: 1d6\n1-3:a\nb\n3-4:c\nTable: a\nd\nTable: B\nPrompt: P {A|C}\nSet: x=1\nTable: D";
    let expected = [
        "t.ipt:1:1 this line is in no table",
        "t.ipt:3:7 no row claims a roll of 5-6, so it gives nothing",
        "t.ipt:5:1 this row has no key, so it never comes up",
        "t.ipt:6:5 an earlier row claims a roll of 3 too",
        "t.ipt:7:1 another table is named `a` too, so this one is never rolled",
        "t.ipt:12:1 `D` has no rows, so it gives nothing",
    ];
    assert_eq!(findings(&[("t.ipt", file)]), expected);
}

#[test]
fn check_tries_the_options_of_prompts() {
    let file = "Prompt: Season {Wet|Dry} Wet\nTable: A\n[@{prompt1}Day]\nTable: WetDay\nrain";
    assert_eq!(findings(&[("t.ipt", file)]), ["t.ipt:3:1 `t` has no subtable `DryDay`"]);
}

#[test]
fn check_mentions_a_generator_that_gives_nothing() {
    let file = "Table: Setup\nSet: a=1\nTable: Main\n{a}";
    assert_eq!(findings(&[("t.ipt", file)]), ["t.ipt:1:1 each trial roll of this table gave no text"]);
}

#[test]
fn the_limits_hold() {
    let deep = |open: &str, close: &str, count| format!("{}1{}", open.repeat(count), close.repeat(count));
    for text in ["[@A]", "[@999999999 Day 1]", "{9999999d6}", "[@99999 A >> sort]"] {
        let error = Roller::new(&library(&[("t.ipt", &row(text))]), 1).roll("t").unwrap_err();
        assert_eq!(error.code(), Code::Limit, "{text}");
    }
    for text in [
        deep("[", "]", 20_000),
        deep("[when]1[do]", "", 20_000),
        format!("{{{}}}", deep("(", ")", 20_000)),
        format!("{{{}}}", deep("x+", "", 20_000)),
        deep("{((((((((", "))+1)+1)+1)+1)+1)+1)+1}", 24),
        format!("[a{}]", " >> upper".repeat(20_000)),
        "{9^9^9^9}".to_owned(),
    ] {
        let mut roller = Roller::new(&library(&[("t.ipt", &row(&text))]), 1);
        roller.options_mut().strict = true;
        assert_eq!(roller.roll("t").unwrap_err().line(), Some(3), "{}", &text[..8]);
    }
}

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "\nTable: B\n", "\nSet: x=", "\nDefine: y=", "\nRoll: ", "\nDefault: ", "\nType: Dictionary\n", "\n1-3:", "\n",
    "\nPrompt: p {a|B}\n", "\nShuffle: B\n", "&\n", "[@", "[!", "[#", "[|", "[", "]", "]", "{", "{$", "}", "}", "|", "B", "B",
    "x", "y", "2", "d", " ", " with ", ",", ">>", "sort", "implode", "each ", "replace /", "=", "==", "+", "(", ")", "'", "\"",
    ":", "é", "\\", "\\a", "<b", ">", "[when]", "[do]", "[else]", "[end]", "if(",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// A mistake in the translation would show as our own notation, or as a complaint about it.
    #[test]
    fn any_text_translates_to_sound_notation(pieces in prop::collection::vec(select(PIECES), 0..30)) {
        let file = format!("Table: A\n{}\nTable: B\nb", pieces.concat());
        let json = convert([read("t.ipt", file.as_bytes())], Format::Json).unwrap();
        let [direct, converted] = [("t.ipt", &*file), ("t.json", json.text())].map(|it| Roller::new(&library(&[it]), 1).roll("t"));
        let Ok(outcome) = direct else { return Ok(()) };
        prop_assert!(!["{{top", "{{table", "{{=", "{{either"].iter().any(|it| outcome.text().contains(it)), "{file}");
        for warning in outcome.warnings() {
            prop_assert!(warning.line().is_some() && !warning.message().contains("{…}"), "{warning} in {file}");
        }
        if outcome.warnings().is_empty() {
            prop_assert_eq!(outcome.text().to_owned(), converted.unwrap().text().to_owned(), "{}", file);
        }
    }
}
