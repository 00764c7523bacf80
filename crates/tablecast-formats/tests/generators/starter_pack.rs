//! The built-in generators, which are written in Markdown.

use std::collections::HashSet;

use tablecast::{Library, Roller};
use tablecast_formats::{Format, built_in, built_in_markdown, convert};

use crate::{codes, file, rolls};

const GENERATORS: [&str; 9] = ["hoard", "wilds", "travel", "village", "shop", "room", "quest", "oracle", "place"];

#[test]
fn a_users_copy_checks_clean_and_rolls_the_same() {
    for key in GENERATORS {
        let copy = file(built_in_markdown(key).unwrap());
        assert_eq!(codes(&copy), [], "{key}");
        assert_eq!(rolls(&copy, key, 20), rolls(&Library::new(), key, 20), "{key}");
    }
}

#[test]
fn every_built_in_table_can_be_converted_for_editing() {
    for table in Library::new().tables() {
        for to in [Format::Markdown, Format::Json] {
            assert!(convert(built_in(table.key()), to).is_ok(), "{} as {to}", table.key());
        }
    }
}

#[test]
fn every_option_and_level_rolls_without_a_warning_or_a_gap() {
    let library = Library::new();
    for table in library.tables().filter(|table| GENERATORS.contains(&table.key())) {
        let mut settings = vec![("unused".to_owned(), String::new())];
        for input in table.inputs() {
            let levels = (0..=21).filter(|_| input.name() == "level").map(|level| level.to_string());
            settings
                .extend(input.options().iter().cloned().chain(levels).map(|value| (input.name().to_owned(), value)));
        }
        let mut roller = Roller::new(&library, 1);
        roller.options_mut().strict = true;
        for setting in &settings {
            roller.set_vars([setting.clone()]);
            for _ in 0..15 {
                let text =
                    roller.roll(table.key()).unwrap_or_else(|error| panic!("{setting:?}: {error}")).text().to_owned();
                assert!(!text.contains("\n\n") && !text.contains(['{', '}']) && text == text.trim(), "{text}");
            }
        }
    }
}

#[test]
fn a_hoards_total_is_the_sum_of_its_parts() {
    let mut roller = Roller::new(&Library::new(), 1);
    for level in 1..=20 {
        roller.set_vars([("level", level)]);
        let text = roller.roll("hoard").unwrap().text().replace([',', '('], "");
        let words: Vec<_> = text.split_whitespace().collect();
        let worth = |pair: &[&str]| Some(pair[0].parse::<f64>().ok()? / if pair[1] == "silver" { 10.0 } else { 1.0 });
        let is_money = |pair: &&[&str]| pair[1] == "silver" || pair[1].trim_end_matches([')', ';']) == "gold";
        let mut amounts: Vec<f64> = words.windows(2).filter(is_money).filter_map(worth).collect();
        assert_eq!(amounts.pop(), Some(amounts.iter().sum()), "{text}");
    }
}

#[test]
fn travel_counts_the_days_and_never_goes_from_a_clear_sky_to_a_storm() {
    let (mut roller, mut skies) = (Roller::new(&Library::new(), 1), Vec::new());
    for day in 1..=200 {
        assert!(roller.roll("travel").unwrap().text().starts_with(&format!("Day {day}: ")));
        skies.push(roller.stored("sky").unwrap().to_string());
    }
    assert!(skies.contains(&"storm".to_owned()) && !skies.windows(2).any(|pair| pair == ["clear", "storm"]));
}

#[test]
fn an_evening_shows_few_repeats() {
    for key in GENERATORS.into_iter().filter(|key| *key != "oracle") {
        assert!(rolls(&Library::new(), key, 30).into_iter().collect::<HashSet<_>>().len() >= 29, "{key}");
    }
    for list in ["english", "orc", "halfling"] {
        let mut roller = Roller::new(&Library::new(), 1);
        let names: HashSet<_> =
            (0..100).map(|_| roller.name(&format!("{list}::invent")).unwrap().text().to_owned()).collect();
        assert!(names.len() > 95, "{list}");
    }
}
