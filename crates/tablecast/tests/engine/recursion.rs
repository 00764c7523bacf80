//! What `check` reports about recursion, and that rolling agrees with it.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use tablecast::{Code, Library, Roller};

use crate::check::{assert_finds, findings, load};
use crate::directives::{self, Expanded, SAMPLES};

const AGAIN: &str = "{table:t}";

fn weighted(label: &str, weight: u64) -> Value {
    json!({"label": label, "weight": weight})
}

#[test]
fn recursion_that_is_certain_to_finish_is_not_reported() {
    let thrice = AGAIN.repeat(3);
    for table in [
        json!(["leaf", AGAIN.repeat(2)]),
        json!([weighted("leaf", 2), thrice]),
        json!(["leaf", "{table:t*d3}"]),
        json!(["{table:t*d3-1}"]),
        json!(["{chance:1/3:{table:t*3}}"]),
        json!([weighted("leaf", 1), weighted(AGAIN, 1000)]),
        json!({"tables": {"a": ["leaf", "{table:t:b*3}"], "b": ["leaf", "{table:t:a}", "{table:t:a}"]}}),
        json!({"mode": "once", "table": [thrice]}),
        json!({"mode": "stopping", "table": [thrice, "leaf"]}),
        json!({"mode": "no-repeat", "table": ["leaf", "leaf", weighted(&AGAIN.repeat(2), 99)]}),
        json!([format!("{{once:{thrice}}}")]),
        json!([format!("{{if more:{thrice}}}")]),
        json!([format!("{{if {{roll:d6}}>4:{thrice}}}")]),
        json!(["leaf", format!("{{keep:x:{thrice}}}")]),
        json!(["a", "b", "c", weighted("{distinct:t*3}", 99)]),
        json!([{"label": "a", "description": AGAIN, "note": AGAIN}]),
        json!([{"label": "{table:t#short}", "short": "a"}]),
        json!([{"label": AGAIN, "print": false}]),
        json!(["leaf", weighted(&thrice, 0)]),
        json!(["leaf", {"label": thrice, "$when": "more"}]),
        json!(["leaf", {"label": thrice, "$once": true}]),
        json!([{"label": "leaf", "n": 1}, {"label": "{table:t[n=1]*3}", "n": 2}]),
        json!([format!("{{{{ask:x:{AGAIN}}}}}")]),
        json!(["{{let:t:\"color\"}}{{=rolls(t, 1)}}"]),
        json!({"table": [{"range": 1, "label": "a"}, {"range": "2-6", "label": "{table:t@1*9}"}]}),
    ] {
        assert_finds(table, &[]);
    }
}

#[test]
fn recursion_that_may_never_finish_is_reported_with_its_probability() {
    let runs_away = |percent: &str| format!("runaway: `t` runs away: {percent} of its rolls never finish");
    // The termination probability solves q = (1 + q³) / 2, so it is (√5 − 1) / 2.
    assert_finds(json!(["leaf", AGAIN.repeat(3)]), &[&runs_away("38.2%")]);
    assert_finds(json!(["{chance:75:{table:t*2}}"]), &[&runs_away("66.7%")]);
    assert_finds(json!(["{if {roll:d4}>1:{table:t*{oneof:2|2}}}"]), &[&runs_away("66.7%")]);
    assert_finds(json!([weighted("leaf", 999), weighted(&AGAIN.repeat(2), 1000)]), &[&runs_away("0.100%")]);
    for table in [
        json!([weighted("leaf", 1_000_000_000), weighted(&AGAIN.repeat(2), 1_000_000_001)]),
        json!({"mode": "cyclic", "table": ["leaf", AGAIN.repeat(2)]}),
        json!({"mode": "stopping", "table": ["leaf", AGAIN]}),
        json!({"mode": "best", "table": ["leaf", AGAIN.repeat(2)]}),
        json!([{"label": "leaf", "$once": true}, AGAIN]),
        json!([format!("{{notfirst:{AGAIN}}}")]),
        json!({"a": ["leaf", "{table:b*2}"], "b": ["leaf", "{table:a*2}", "{table:b*2}"]}),
        json!({"a": ["leaf", "{table:a*3}", "{table:b}"], "b": [weighted("leaf", 99), "{table:b}", "{table:a}"]}),
        json!({"dice": "2d6", "table": [{"range": "2-4", "label": "x"}, {"range": "5-9", "label": "{table:t*2}"}, {"range": "10+", "label": "x"}]}),
    ] {
        assert_finds(table, &["runaway"]);
    }
}

#[test]
fn an_endless_loop_is_reported_once_with_its_path() {
    for (tables, path) in [
        (json!({"in": ["{table:q}"], "p": ["{table:q}"], "q": ["{oneof:{table:p}|{table:p}!}"]}), "`p` → `q` → `p`"),
        (json!({"m": {"macro": ["color", "n"]}, "n": {"macro": ["m"]}}), "`m` → `n` → `m`"),
        (json!([{"label": "x", "subtable": "default"}]), "`t` → `t`"),
        (json!({"sequence": ["a", "b"], "tables": {"a": ["x"], "b": [AGAIN]}}), "`t` → `t:b` → `t`"),
        (json!({"fields": {"twin": AGAIN}}), "`t` → `t`"),
        (json!({"c": {"list": "p", "mode": "cyclic"}, "p": ["{table:c}"]}), "`c` → `c`"),
        (json!({"c": {"list": "d"}, "d": {"list": "c"}}), "`c` → `d` → `c`"),
        (json!({"j": ["{join:{table:j}:a|b}"]}), "`j` → `j`"),
        (json!(["{keep:x:{table:t}}"]), "`t` → `t`"),
        (json!(["{set:x:{table:t*d4}}"]), "`t` → `t`"),
        (json!([{"label": "a", "note": "{row:r:t}"}]), "`t` → `t`"),
        (json!(["a", "{distinct:t*2}"]), "`t` → `t`"),
        (json!(["{{=rolls(t, 1)}}"]), "`t` → `t`"),
        (json!([{"label": "a", "note": "{{=rolls(\"t\", 1)}}"}]), "`t` → `t`"),
        (json!({"fields": {"twin": "{{=make(\"t\")}}"}}), "`t` → `t`"),
        (json!(["a", {"label": "b", "$when": "count(rolls(t, 1))>0"}]), "`t` → `t`"),
        (json!([format!("{{{{match:mood:sad={AGAIN}|else={AGAIN}}}}}{{{{ask:mood:sad}}}}")]), "`t` → `t`"),
        (json!({"a": ["{table:a}", "{table:b}"], "b": ["{table:b}{table:c}"], "c": ["x", "{table:a}"]}), "`b` → `b`"),
        (
            json!({"overlap": "all", "table": [{"range": "1-2", "label": AGAIN}, {"range": 2, "label": "x"}]}),
            "`t` → `t`",
        ),
    ] {
        let name = path.split(' ').next().unwrap();
        assert_eq!(findings(&tables), [format!("endless-loop: {name} can never finish: {path}")], "{tables}");
    }
}

/// A library with the one-row table `t`, and what the directive samples refer to.
fn load_row(row: &str) -> Library {
    directives::builder().json("t.json", json!([row]).to_string()).build()
}

fn codes(library: &Library) -> Vec<Code> {
    library.check().iter().map(|finding| finding.code()).collect()
}

/// Whether a roll on a table finishes. Exceeding a limit is the only failure allowed, and warnings count as failures.
fn finishes(roller: &mut Roller, key: &str) -> bool {
    roller.options_mut().strict = true;
    let error = roller.with(&mut directives::world()).roll(key).err();
    assert!(error.as_ref().is_none_or(|error| error.code() == Code::Limit), "{error:?}");
    error.is_none()
}

#[test]
fn a_recursive_call_in_any_argument_is_judged_as_it_rolls() {
    for sample in SAMPLES {
        // The findings, and whether the first and the second roll finish.
        let expected = match sample.expanded {
            // `check` assumes that the name is set.
            Expanded::Always if sample.is_fallback() => (vec![], [false, false]),
            Expanded::Always | Expanded::UntilKept => (vec![Code::EndlessLoop], [false, false]),
            Expanded::AfterFirst => (vec![Code::Runaway], [true, false]),
            Expanded::Sometimes | Expanded::Never | Expanded::Once => (vec![], [true, true]),
        };
        // Only a hole that never returns, or that takes any text, can hold the call by itself.
        let is_valid_alone = expected.1 == [false, false] || sample.gives == directives::Gives::Text;
        for row in [sample.fill_quietly(AGAIN)].into_iter().chain(is_valid_alone.then(|| sample.fill(AGAIN))) {
            let library = load_row(&row);
            let mut roller = Roller::new(&library, 1);
            assert_eq!((codes(&library), [(); 2].map(|()| finishes(&mut roller, "t"))), expected, "{row}");
        }
    }
}

#[test]
fn three_recursive_calls_in_an_argument_that_is_expanded_half_of_the_time_run_away() {
    for sample in SAMPLES.iter().filter(|sample| sample.expanded == Expanded::Sometimes) {
        let row = sample.fill_quietly(&AGAIN.repeat(3));
        let library = load_row(&row);
        // Whether a variable is set is not known before play, and `check` assumes the best case.
        if sample.is_fallback() {
            assert_eq!(codes(&library), [], "{row}");
            continue;
        }
        assert_eq!(codes(&library), [Code::Runaway], "{row}");
        let fails = |seed| {
            let mut roller = Roller::new(&library, seed);
            !(finishes(&mut roller, "t") && finishes(&mut roller, "t"))
        };
        assert!((0..20).any(fails), "{row}");
    }
}

const KEYS: [&str; 3] = ["a", "b", "c"];

/// `KEY` stands for a table's key.
const TEXTS: &[&str] = &[
    "leaf",
    "leaf",
    "{roll:2d6}",
    "{table:KEY}",
    "{table:KEY}",
    "{table:KEY}",
    "{table:KEY}{table:KEY}",
    "{table:KEY*d2-1}",
    "{cap:{table:KEY}}",
    "{chance:30:{table:KEY}}",
    "{oneof:x|{table:KEY}}",
    "{once:{table:KEY}}",
    "{set:x:{table:KEY}}{get:x}",
    "{table:{oneof:KEY|color}}",
    "{{=rolls(\"KEY\", 1)}}",
    "{{=count(rolls(KEY, d2-1))}}",
    "{{let:x:rolls(KEY, 2)}}{{=x}}",
    "{{store:y:\"{table:KEY}\"}}",
    "{{each:i in 1..2:{table:KEY}}}",
    "{{match:d4:1={table:KEY}|else=x}}",
    "{either 2d6>=9:{table:KEY}|x}",
    "{{=make(\"thing\")}}",
];
const MISTAKES: &[&str] =
    &["{table:KEYs}", "{table:KEY:part}", "{roll:d}", "{{moon}}", "{table:KEY@+1}", "{row:r:KEY}"];

fn table() -> impl Strategy<Value = Value> {
    let text = (prop_oneof![20 => select(TEXTS), 1 => select(MISTAKES)], select(&KEYS[..]));
    let texts = prop::collection::vec(text.prop_map(|(text, key)| text.replace("KEY", key)), 1..4);
    (texts, 0..14, select(&KEYS[..]), 2..4).prop_map(|(texts, shape, key, faces)| match shape {
        0 => json!({"macro": [key]}),
        1 => json!({"fields": {"field": texts[0]}}),
        2 => json!({"dice": format!("d{faces}"), "table": texts}),
        3 => json!({"mode": "deck", "table": texts}),
        4 => json!({"mode": "stopping", "table": texts}),
        5 => json!({"mode": "best", "table": texts}),
        6 => json!({"table": [texts[0], {"label": texts.last(), "$once": true}]}),
        7 => json!({"table": ["leaf", {"label": texts[0], "$when": "never>1"}]}),
        8 => json!({"table": [{"label": "leaf", "$when": format!("count(rolls({key}, 1))>=0")}]}),
        _ => json!({"table": texts}),
    })
}

/// A roll on one of [`KEYS`], or plain text, inside up to three nested directive samples.
fn nested_samples() -> impl Strategy<Value = String> {
    // `check` assumes that a variable is set, so it misses a loop in a fallback. It also takes the choices in `seeded`
    // for random ones.
    let is_predictable = |sample: &&directives::Sample| !sample.is_fallback() && !sample.text.contains("seeded:key:");
    let samples: Vec<_> = SAMPLES.iter().filter(is_predictable).collect();
    let innermost = select(&["leaf", "{table:a}", "{table:b}", "{table:c}"][..]);
    (innermost, prop::collection::vec(select(samples), 1..4)).prop_map(|(innermost, samples)| {
        samples.iter().fold(innermost.to_owned(), |text, sample| sample.fill_quietly(&text))
    })
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn rolling_agrees_with_check_on_generated_tables(a in table(), b in table(), c in table(), made in select(&["a", "b", "color"][..])) {
        let thing = json!({"fields": {"part": format!("{{table:{made}}}")}});
        let library = load(json!({"a": a, "b": b, "c": c, "thing": thing}));
        let found = library.check();
        for finding in found.iter().filter(|finding| finding.code() == Code::EndlessLoop) {
            let key = finding.message().split('`').nth(1).unwrap();
            let fails = |seed| Roller::new(&library, seed).roll(key).map_or(true, |it| !it.warnings().is_empty());
            // The loop may be one that only an `@ROLL` leads into.
            prop_assert!(format!("{a}{b}{c}").contains('@') || (0..5).all(fails), "{finding}");
        }
        for key in KEYS.iter().filter(|_| found.is_empty()) {
            let mut too_deep = 0;
            for seed in 0..20 {
                match Roller::new(&library, seed).roll(&format!("{key}*2")) {
                    Ok(outcome) => prop_assert!(outcome.warnings().is_empty(), "{}", outcome.warnings()[0]),
                    // With a mean of exactly one recursive call, a roll sometimes exceeds a limit before it ends.
                    Err(error) if error.code() == Code::Limit => too_deep += 1,
                    Err(error) => prop_assert!(false, "{error}"),
                }
            }
            prop_assert!(too_deep < 10, "{key} exceeded a limit {too_deep} times");
        }
    }

    #[test]
    fn rolling_agrees_with_check_on_nested_directives(rows in prop::array::uniform3(nested_samples())) {
        let tables = json!({"a": [rows[0]], "b": [rows[1]], "c": [rows[2]]});
        let library = directives::builder().json("t.json", tables.to_string()).build();
        let found = library.check();
        // One state for all the rolls, so that inline lists reach their last options.
        let finished = |key: &str| {
            let mut roller = Roller::new(&library, 1);
            (0..4).filter(|_| finishes(&mut roller, key)).count()
        };
        for finding in &found {
            let key = finding.message().split('`').nth(1).unwrap();
            match finding.code() {
                Code::EndlessLoop => prop_assert_eq!(finished(key), 0, "{}", finding),
                Code::Runaway => prop_assert!(finished(key) < 4, "{finding}"),
                _ => prop_assert!(false, "{finding}"),
            }
        }
        // `check` assumes that text has been kept unless it is sure otherwise, so it can miss a loop through `keep`.
        let has_keep = rows.concat().contains("{keep:");
        for key in KEYS.iter().filter(|_| found.is_empty() && !has_keep) {
            prop_assert_eq!(finished(key), 4, "{}", key);
        }
    }
}
