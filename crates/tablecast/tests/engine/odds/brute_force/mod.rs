//! Compares the odds of generated texts and tables with a reference interpreter, which runs every path through the
//! random choices and merges none. Every word in the table of directives is covered.
//!
//! For a longer search, run the test with other values of the environment variable `BRUTE_FORCE_SEED`.

mod directives;
mod draws;
mod expressions;
mod generate;
mod interpreter;
mod tables;
mod values;

use std::collections::{BTreeMap, BTreeSet};

use dashu_ratio::RBig;
use tablecast::internal::notation::{Kind, WORDS};
use tablecast::{Code, DataWorld, Library, Odds, Roller, RowOdds};

use generate::{Case, WORLD};
use interpreter::Outcome;

const CASES_PER_WORD: usize = 8;
/// Sampling is slow, so a word that forces it gets fewer cases.
const SAMPLED_CASES: usize = 2;
const MOST_ATTEMPTS: usize = 5_000;

#[test]
fn results_and_rows_agree_with_brute_force_for_every_directive() {
    let mut random = Roller::new(&Library::new(), seed().as_str());
    for word in WORDS {
        let is_sampled = matches!(word.kind, Kind::Float);
        let wanted = if is_sampled { SAMPLED_CASES } else { CASES_PER_WORD };
        let usable_case = |_| {
            let case = Case::generate(&mut random, word);
            let outcomes = interpreter::all_paths(&case.text, &case.tables)?;
            let runs_word = outcomes.iter().any(|outcome| outcome.words.contains(&word.name));
            (runs_word && outcomes.len() > 4).then_some((case, outcomes))
        };
        let cases: Vec<_> = (0..MOST_ATTEMPTS).filter_map(usable_case).take(wanted).collect();
        assert_eq!(cases.len(), wanted, "too few generated cases run `{}`", word.name);
        for (case, outcomes) in cases {
            let (json, text) = (tables::json(&case.tables), &case.text.typed);
            let mut roller = if is_sampled { super::hasty_roller(&json) } else { crate::roller(&json) };
            let mut world = DataWorld::from_json("world.json", WORLD).unwrap();
            let (target, context) = (roller.library().text(text).unwrap(), format!("{text} on {json}"));
            let odds = roller.with(&mut world).odds(&target).expect(&context);
            let row_odds = roller.with(&mut world).row_odds(&target).expect(&context);
            assert!(odds.is_exact() != is_sampled && (row_odds.is_exact() || is_sampled), "{context}");
            compare_texts(&odds, &outcomes, &context);
            compare_rows(&row_odds, &outcomes, &context);
        }
    }
}

#[test]
fn check_reports_nothing_in_the_generated_tables() {
    let mut random = Roller::new(&Library::new(), seed().as_str());
    for word in WORDS.iter().flat_map(|word| [word; 4]) {
        let case = Case::generate(&mut random, word);
        let (tables, start) = (tables::json(&case.tables), serde_json::json!([case.text.typed]).to_string());
        let found = Library::builder().json("t.json", tables).json("start.json", start).build().check();
        // The dice tables have a gap on purpose.
        let found: Vec<_> = found.iter().filter(|finding| finding.code() != Code::RangeGap).collect();
        assert!(found.is_empty(), "{}", found[0]);
    }
}

fn seed() -> String {
    std::env::var("BRUTE_FORCE_SEED").unwrap_or_else(|_| "brute force".to_owned())
}

fn compare_texts(odds: &Odds, outcomes: &[Outcome], context: &str) {
    let mut expected = BTreeMap::<&str, RBig>::new();
    outcomes.iter().for_each(|outcome| *expected.entry(&outcome.text).or_default() += &outcome.chance);
    assert!(odds.rest().is_zero() && odds.outcomes().is_sorted_by(|a, b| a.chance() >= b.chance()), "{context}");
    let found: BTreeMap<_, _> = odds.outcomes().iter().map(|it| (it.text(), it)).collect();
    let Some(margin) = odds.margin() else {
        let found: Vec<_> = found.iter().map(|(text, it)| (text, it.chance().to_string())).collect();
        let expected: Vec<_> = expected.iter().map(|(text, chance)| (text, chance.to_string())).collect();
        return assert_eq!(found, expected, "{context}");
    };
    assert!(found.keys().all(|text| expected.contains_key(text)), "{context}: {odds:?}");
    for (text, chance) in expected {
        let sampled = found.get(text).map_or(0.0, |it| it.probability());
        assert!((sampled - chance.to_f64().value()).abs() < 2.0 * margin, "{context}: {text:?} has {sampled}");
    }
}

fn compare_rows(odds: &RowOdds, outcomes: &[Outcome], context: &str) {
    // By table and row: the chance of at least one draw, the expected count and the highest count.
    let mut rows = BTreeMap::<(String, usize), (f64, f64, f64)>::new();
    for outcome in outcomes {
        let chance = outcome.chance.to_f64().value();
        for drawn @ (table, row) in BTreeSet::from_iter(&outcome.rows) {
            let count = outcome.rows.iter().filter(|other| *other == drawn).count() as f64;
            let (seen, expected, most) = rows.entry((format!("t{table}"), row + 1)).or_default();
            (*seen, *expected, *most) = (*seen + chance, *expected + chance * count, most.max(count));
        }
    }
    let found: BTreeMap<_, _> = odds.rows().iter().map(|row| ((row.key().to_owned(), row.row()), row)).collect();
    assert!(found.keys().all(|row| rows.contains_key(row)), "{context}: {odds:?}");
    let tolerance = odds.margin().map_or(1e-11, |margin| 2.0 * margin);
    for (row, (seen, expected, most)) in rows {
        let got = found.get(&row).map_or((0.0, 0.0), |row| (row.seen(), row.expected()));
        let is_near = (got.0 - seen).abs() < tolerance && (got.1 - expected).abs() < tolerance * most;
        assert!(is_near, "{context}: {row:?} has {got:?}, not {:?}", (seen, expected));
    }
}
