//! The odds of generators that have far too many paths to follow one by one.

use serde_json::json;
use tablecast::Odds;

/// Within a small work limit. A gem is worth 10, 20, ... or 60.
fn odds(text: &str) -> Odds {
    let gems: Vec<_> = (1..=6).map(|n| json!({"label": format!("gem {n}"), "value": 10 * n})).collect();
    let mut roller = super::hasty_roller(&json!({"key": "gems", "table": gems}).to_string());
    roller.odds(&roller.library().text(text).unwrap()).unwrap()
}

fn chances(odds: &Odds) -> Vec<(Option<i64>, String)> {
    let mut chances: Vec<_> = odds.outcomes().iter().map(|it| (it.total(), it.chance().to_string())).collect();
    chances.sort();
    chances
}

#[test]
fn totals_of_rows_and_of_dice_are_exact() {
    let dice = odds("{roll:5d6*10}");
    for text in [
        "{{let:found:rolls(gems, 5)}}{{=sum(found.value)}}",
        "{{=sum(rolls(gems, 5).value)}}",
        "{{=sum(rolls(\"gems#value\", 5))}}",
        "{{let:s:10}}{{=s*d6+s*d6+s*d6+s*d6+s*d6}}",
        "{{store:t:0}}{{each:i in 1..5:{{store:t:t+10*d6}}}}{{=t}}",
    ] {
        let odds = odds(text);
        assert!(odds.is_exact() && odds.rest().is_zero(), "{text}");
        assert_eq!(chances(&odds), chances(&dice), "{text}");
    }
}

#[test]
fn a_list_that_is_also_read_in_another_way_is_not_merged_by_its_total() {
    let start = "{{let:found:rolls(gems, 2)}}{{=sum(found.value)}} ";
    for rest in ["{get:found}", "{found.1}", "{{=found[2]}}", "{get:{lower:FOUND}}", "{{=found}}"] {
        assert_eq!(odds(&format!("{start}{rest}")).outcomes().len(), 36, "{rest}");
    }
}

#[test]
fn results_that_are_all_numbers_have_a_mean() {
    let halves = odds("{{=min(d4, 3)/2}}");
    assert_eq!(halves.mean_fraction().as_deref(), Some("9/8"));
    assert!((halves.spread().unwrap() - 0.171875f64.sqrt()).abs() < 1e-12);
    let found: Vec<_> = halves.outcomes().iter().map(|it| (it.text(), it.total(), it.at_least())).collect();
    assert_eq!(found[0], ("1.5", None, Some(0.5)));
    assert!(found.contains(&("1", Some(1), Some(0.75))));
    assert_eq!(odds("{{=number(d2*1000)}}").mean(), Some(1500.0));
    assert_eq!(odds("{oneof:1|two}").mean(), None);
}

#[test]
fn a_once_row_leaves_its_table_its_own_mode() {
    let mut roller = crate::roller(r#"{"mode": "cyclic", "table": ["a", "b {{$once}}", "c"]}"#);
    let odds = roller.odds(&roller.library().text("{table:t*5}").unwrap()).unwrap();
    assert_eq!(Vec::from_iter(odds.outcomes().iter().map(|it| it.text())), ["a, b, c, a, c"]);
}
