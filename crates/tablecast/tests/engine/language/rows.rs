use tablecast::{Code, Library, Roller};

use super::{said, warning};
use crate::{library, roller};

/// Rolls `t` once for each value of the variable `x`, saving and restoring in between.
fn rolls(json: &str, values: &[i64]) -> String {
    let library = library(json);
    let mut roller = Roller::new(&library, 1);
    let mut roll = |&x: &i64| {
        roller = Roller::restore(&library, &roller.save()).unwrap();
        roller.set_vars([("x", x)]);
        said(&mut roller, "{table:t}.")
    };
    values.iter().map(&mut roll).collect()
}

#[test]
fn an_ordered_list_passes_over_a_row_that_does_not_hold() {
    for (mode, expected) in [("cyclic", "a.c.a.b.c."), ("stopping", "a.c.c.c.c."), ("once", "a.c.b...")] {
        let json = format!(r#"{{"mode": "{mode}", "table": ["a", "b {{{{$when:x=1}}}}", "c"]}}"#);
        assert_eq!(rolls(&json, &[0, 0, 1, 1, 1]), expected, "{mode}");
    }
}

#[test]
fn a_row_that_does_not_hold_never_comes_up_in_any_mode() {
    for mode in ["random", "stopping", "cyclic", "shuffled", "deck", "once", "no-repeat", "best"] {
        let json = format!(r#"{{"mode": "{mode}", "table": ["a {{{{$when:unset>1}}}}", "b {{{{$when:x}}}}"]}}"#);
        assert_eq!(rolls(&json, &[0, 1, 0]), ".b..", "{mode}");
    }
}

#[test]
fn a_once_row_leaves_the_order_of_its_list_alone() {
    for (mode, expected) in [("cyclic", "a.b.c.a.c."), ("stopping", "a.b.c.c.c."), ("once", "a.b.c...")] {
        let json = format!(r#"{{"mode": "{mode}", "table": ["a", "b {{{{$once}}}}", "c"]}}"#);
        assert_eq!(rolls(&json, &[0; 5]), expected, "{mode}");
    }
}

#[test]
fn each_filter_has_its_own_place_in_a_list() {
    for (mode, expected) in
        [("cyclic", "a1 b1 a2 b2 a3 b1 a1"), ("stopping", "a1 b1 a2 b2 a3 b2 a3"), ("once", "a1 b1 a2 b2 a3  ")]
    {
        let rows = ["a1", "b1", "b2", "a2", "a3"].map(|label| serde_json::json!({"label": label, "topic": label[..1]}));
        let library = library(&serde_json::json!({"mode": mode, "table": rows}).to_string());
        let mut roller = Roller::new(&library, 1);
        let lines = ["a", "b", "a", "b", "a", "b", "a"].map(|topic| {
            roller = Roller::restore(&library, &roller.save()).unwrap();
            said(&mut roller, &format!("{{table:t[topic={topic}]}}"))
        });
        assert_eq!(lines.join(" "), expected, "{mode}");
        assert!(roller.check_state().is_empty());
    }
}

#[test]
fn a_filter_reshuffles_only_its_own_cards() {
    let rows = (0..20).map(|at| serde_json::json!({"label": at.to_string(), "n": at}));
    let mut roller = roller(&serde_json::json!({"mode": "deck", "table": Vec::from_iter(rows)}).to_string());
    let dealt = (0..18).map(|_| said(&mut roller, "{{quiet:{table:t[n<2]*3}}}{table:t[n>=2]}"));
    assert_eq!(dealt.collect::<std::collections::BTreeSet<_>>().len(), 18);
}

#[test]
fn a_filter_orders_only_numbers_against_a_number() {
    let mut roller = roller(
        r#"[{"label": "rat", "cr": "1/8", "cost": "5 gp"}, {"label": "mimic", "cr": "varies"}, {"label": "ogre", "cr": 2}]"#,
    );
    assert_eq!(said(&mut roller, "{table:t[cr<0.2]} {table:t[cr>1/2]*3}"), "rat ogre, ogre, ogre");
    assert_eq!(warning(&mut roller, "{table:t[cost>100]}"), "`5 gp` is not a number");
    assert_eq!(
        warning(&mut roller, "{table:t[cr<=cr]}"),
        "no variable `cr` is set, to compare that column of `t` with"
    );
}

#[test]
fn a_once_row_stays_used_after_an_edit() {
    let mut roller = roller(r#"["gift {{$once}} {{$id:g}}", "no {{$weight:0*1}}"]"#);
    assert_eq!(said(&mut roller, "{table:t}|{table:t}"), "gift|");
    roller.set_library(&library(r#"["hello", "a present {{$once}} {{$id:g}}"]"#));
    assert_eq!(said(&mut roller, "{table:t*20}").matches("hello").count(), 20);
}

#[test]
fn best_takes_the_most_specific_and_then_the_oldest() {
    let json = r#"{"mode": "best", "table": ["a", "b {{$when:x>0}}", "c {{$when:x>1 and x<9}}"]}"#;
    assert_eq!(rolls(json, &[2, 0, 2, 2, 1, 1]), "c.a.b.c.a.b.");
}

#[test]
fn a_bad_weight_warns_and_counts_as_nothing() {
    let mut roller = roller(r#"["a {{$weight:1-2}}", "b"]"#);
    let outcome = roller.roll("t").unwrap();
    assert_eq!((outcome.text(), outcome.warnings()[0].code()), ("b", Code::BadWeight));
}

#[test]
fn two_rows_with_one_id_are_reported() {
    let library = Library::builder().json("t.json", r#"["a {{$id:x}}", {"label": "b", "id": "x"}]"#).build();
    assert_eq!(library.check().iter().map(|it| it.code()).collect::<Vec<_>>(), [Code::DuplicateId]);
}

#[test]
fn filters_read_columns_ranges_and_lists() {
    let mut roller = roller(
        r#"[{"key": "t", "table": [
                {"label": "leech", "land": "Swamp", "level": "1-3", "Price (gp)": 2},
                {"label": "wolf", "land": ["forest", "hills"], "level": "4+", "Price (gp)": 30, "id": "w"}]},
            {"key": "t [old]", "table": ["dodo"]}]"#,
    );
    roller.set_vars([("land", "hills"), ("level", "2")]);
    for (target, expected) in [
        ("t[land=swamp]", "leech"),
        ("t[land=land]", "wolf"),
        ("t[level=9]", "wolf"),
        ("t[level=(level)]#land", "Swamp"),
        ("t[level<=level]*2", "leech, leech"),
        ("t[Price (gp)>2*5]", "wolf"),
        ("t[id=w]", "wolf"),
        ("t[label<>'a:#@*]' and not land=swamp]", "wolf"),
        ("t [old]", "dodo"),
    ] {
        assert_eq!(said(&mut roller, &format!("{{table:{target}}}")), expected, "{target}");
    }
    assert_eq!(warning(&mut roller, "{table:t[land=sea]}"), "no row of `t` has `sea` as its `land`");
}

#[test]
fn an_explanation_says_why_a_row_was_passed_over() {
    let mut roller = roller(r#"["a {{$when:1=1 and hp<3}}", "b"]"#);
    roller.options_mut().explain = true;
    let json = roller.roll("t").unwrap().to_json();
    assert!(json.contains("row 1 is passed over") && json.contains("`hp<3` does not hold"), "{json}");
}
