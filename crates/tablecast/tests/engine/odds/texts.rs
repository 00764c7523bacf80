//! The odds of results: merging, cutting off, sampling and looking.

use tablecast::{Code, Error, Event, Library, Odds, Roller, World};

use super::{hasty_roller, numbered};
use crate::roller;

fn odds(roller: &mut Roller, text: &str) -> Odds {
    roller.odds(&roller.library().text(text).unwrap()).unwrap()
}

fn listed(odds: &Odds) -> Vec<String> {
    odds.outcomes().iter().map(|outcome| format!("{}={}", outcome.text(), outcome.chance())).collect()
}

/// All of them, exactly.
#[track_caller]
fn whole(roller: &mut Roller, text: &str) -> Vec<String> {
    let odds = odds(roller, text);
    assert!(odds.is_exact() && odds.rest().is_zero(), "{text} leaves {}", odds.rest());
    listed(&odds)
}

#[test]
fn dice_rise_and_have_a_mean() {
    let mut roller = roller(r#"{"table": ["a"]}"#);
    let odds = roller.odds(&roller.library().target("2d2-5").unwrap()).unwrap();
    let outcomes = concat!(
        r#"{"text":"-3","chance":"1/4","probability":0.25,"total":-3,"at_least":1.0},"#,
        r#"{"text":"-2","chance":"1/2","probability":0.5,"total":-2,"at_least":0.75},"#,
        r#"{"text":"-1","chance":"1/4","probability":0.25,"total":-1,"at_least":0.25}"#
    );
    let rest = r#""rest":"0","margin":null,"samples":null,"mean":"-2","spread":0.7071067811865476,"warnings":[]"#;
    assert_eq!(odds.to_json(), format!(r#"{{"exact":true,"outcomes":[{outcomes}],{rest}}}"#));
    let huge = roller.odds(&roller.library().target("500d6").unwrap()).unwrap();
    assert!(huge.outcomes()[0].probability() == 0.0 && !huge.outcomes()[0].chance().is_zero());
    assert!((huge.outcomes().iter().map(|it| it.probability()).sum::<f64>() - 1.0).abs() < 1e-12);
    assert_eq!(roller.odds(&roller.library().target("d2000000000").unwrap()).unwrap_err().code(), Code::Limit);
}

#[test]
fn many_paths_to_few_results_are_merged() {
    let layer =
        |n: usize| format!(r#"{{"key": "k{n}", "table": ["{0}{0}{0}{0}"]}},"#, format_args!("{{table:k{}}}", n + 1));
    let layers: String = (0..5).map(layer).collect();
    let mut roller = hasty_roller(&format!(
        r#"[{layers} {{"key": "k5", "table": ["", "{{oneof:|}}"]}}, {{"key": "coin", "table": ["x", ""]}},
        {{"key": "wide", "dice": "d2000000000", "table": [{{"range": "1-500000000", "label": "a"}}, {{"range": "1000000001+", "label": "b"}}]}}]"#
    ));
    let twenty = whole(&mut roller, &"{oneof:x|}".repeat(20));
    assert_eq!((twenty.len(), twenty[0].as_str()), (21, "xxxxxxxxxx=46189/262144"));
    assert_eq!(whole(&mut roller, "{table:coin*36}").len(), 37);
    assert_eq!(whole(&mut roller, "{table:k0}"), ["=1"]);
    assert_eq!(whole(&mut roller, "{table:wide}"), ["b=2/3", "a=1/3"]);
    assert_eq!(whole(&mut roller, "{row:w:wide}{w.label}"), ["b=2/3", "a=1/3"]);
    assert_eq!(whole(&mut roller, "{roll:100d6}").len(), 501);
    let sum = whole(&mut roller, &format!("{{set:n:0}}{}{{get:n}}", "{set:n:{roll:{get:n}+d2}}".repeat(30)));
    assert_eq!((sum.len(), sum[30].as_str()), (31, "60=1/1073741824"));
}

#[test]
fn a_long_table_is_listed_whole() {
    let results = whole(&mut roller(&numbered("t", 20_000, "", |row| 1 + row % 2)), "{table:t}");
    assert_eq!(
        (results.len(), results[0].as_str(), results[19_999].as_str()),
        (20_000, "r1=1/15000", "r19998=1/30000")
    );
}

#[test]
fn the_likeliest_of_too_many_results_are_found() {
    let mut roller = hasty_roller(&numbered("t", 100, "", |row| [1, 5, 7].get(row).copied().unwrap_or(1)));
    let many = odds(&mut roller, &"{table:t} ".repeat(10));
    assert!(many.is_exact() && many.rest().to_f64() > 0.99);
    assert_eq!(many.outcomes()[0].text(), "r2 ".repeat(10));
    assert!(many.outcomes()[1..11].iter().all(|outcome| outcome.text().matches("r1 ").count() == 1));
    let wide = odds(&mut roller, "{int:1:1000000000}");
    assert!(wide.is_exact() && listed(&wide)[0] == "1=1/1000000000" && wide.rest().to_f64() > 0.99);
}

#[test]
fn recursion_is_cut_off() {
    let mut roller = hasty_roller(
        r#"[{"key": "t", "table": ["{table:t}{table:t}", {"label": "a", "weight": 3}]}, {"key": "u", "table": ["x{table:u}", "."]}]"#,
    );
    let tree = odds(&mut roller, "{table:t}");
    assert_eq!(listed(&tree)[..3], ["a=3/4", "aa=9/64", "aaa=27/512"]);
    let chain = odds(&mut roller, "{table:u}");
    assert_eq!(listed(&chain)[..2], [".=1/2", "x.=1/4"]);
    assert!(chain.warnings().is_empty() && (1e-60..1e-9).contains(&chain.rest().to_f64()));
}

#[test]
fn a_branch_that_fails_is_in_the_rest() {
    let mut roller = roller(r#"[{"key": "empty", "table": []}]"#);
    let some = odds(&mut roller, "{oneof:a|b|{table:empty}}");
    assert_eq!((listed(&some), some.rest().to_string()), (vec!["a=1/3".to_owned(), "b=1/3".to_owned()], "1/3".into()));
    assert_eq!(some.warnings()[0].code(), Code::EmptyTable);
    assert_eq!(roller.odds(&roller.library().target("empty").unwrap()).unwrap_err().code(), Code::EmptyTable);

    let unknown = roller.library().text("{oneof:a|{table:nowhere}}").unwrap();
    assert_eq!(listed(&roller.odds(&unknown).unwrap()), ["a=1/2", "{table:nowhere}=1/2"]);
    roller.options_mut().strict = true;
    assert_eq!(roller.odds(&unknown).unwrap_err().code(), Code::UnknownTable);
    assert_eq!(roller.row_odds(&unknown).unwrap_err().code(), Code::UnknownTable);
}

#[test]
fn what_cannot_be_listed_is_sampled() {
    let mut roller = hasty_roller(r#"{"table": ["a"]}"#);
    for text in ["{set:x:{float}}{either x<0.25:a|b}", "{set:x:{int:1:1000000000}}{either x>750000000:a|b}"] {
        let odds = odds(&mut roller, text);
        let (margin, a) = (odds.margin().unwrap(), &odds.outcomes()[1]);
        assert!(!odds.is_exact() && margin < 0.03 && a.text() == "a" && (a.probability() - 0.25).abs() < 2.0 * margin);
    }
}

#[test]
fn fractions_too_long_to_add_up_are_sampled() {
    let odds = odds(&mut roller(r#"{"table": ["a"]}"#), "{roll:90000d6kh9}");
    assert!(!odds.is_exact() && listed(&odds) == ["54=1"]);
}

#[test]
fn odds_change_nothing_and_start_from_the_state() {
    struct Deaf;
    impl World for Deaf {
        fn has(&self, _: &str) -> bool {
            false
        }
        fn event(&mut self, _: &mut Event<'_>) -> Result<(), Error> {
            panic!("an event was handled")
        }
    }
    let json = r#"{"mode": "deck", "table": [{"label": "a", "event": "e"}, {"label": "b", "event": "e"}, {"label": "c", "event": "e"}]}"#;
    let mut roller = roller(json);
    let (dealt, saved) = (roller.roll("t").unwrap().text().to_owned(), roller.save());
    let (next, sampled) =
        (roller.library().target("t").unwrap(), roller.library().text("{keep:k:{float}}{table:t}").unwrap());
    let odds = roller.with(&mut Deaf).odds(&next).unwrap();
    assert!(
        odds.outcomes().len() == 2 && odds.outcomes().iter().all(|it| it.text() != dealt && it.probability() == 0.5)
    );
    assert!(!roller.with(&mut Deaf).odds(&sampled).unwrap().is_exact());
    assert_eq!(roller.with(&mut Deaf).row_odds(&sampled).unwrap().rows().len(), 2);
    assert_eq!(roller.save(), saved);
}

#[test]
fn what_never_ends_is_refused_on_a_small_stack() {
    let json = r#"[{"key": "text", "table": ["{upper:{table:text}}"]}, {"key": "twice", "table": ["{table:twice*2}"]},
        {"key": "follow", "table": [{"label": "x", "subtable": "default"}]}, {"key": "macro", "macro": ["macro"]},
        {"key": "kept", "table": ["{row:r:kept}"]}, {"key": "record", "fields": {"x": ["{table:record}"]}},
        {"key": "column", "columns": ["x"], "table": [{"x": "{distinct:column*1}"}]}]"#;
    let test = move || {
        let mut roller = hasty_roller(json);
        let library: Library = roller.library().clone();
        for key in ["text", "twice", "follow", "macro", "kept", "record", "column", "color*999999999"] {
            let target = library.target(key).unwrap();
            assert_eq!(roller.odds(&target).unwrap_err().code(), Code::Limit, "{key}");
            assert_eq!(roller.row_odds(&target).unwrap_err().code(), Code::Limit, "{key}");
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(test).unwrap().join().unwrap();
}
