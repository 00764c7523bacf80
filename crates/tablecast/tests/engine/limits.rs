//! Input that exceeds a limit gives an error, even on a small stack.

use tablecast::{Code, Roller};

use crate::roller;

fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(1 << 20).spawn(test).unwrap().join().unwrap();
}

#[track_caller]
fn assert_refused(roller: &mut Roller, text: &str) {
    for explain in [false, true] {
        roller.options_mut().explain = explain;
        let error = roller.say(text).expect_err(&text[..text.len().min(40)]);
        assert!(error.code() == Code::Limit && error.message().contains("limit"), "{error}");
    }
}

#[test]
fn endless_recursion_stops_at_a_limit() {
    let brackets = format!("{}d1{}", "(".repeat(199), ")".repeat(199));
    let tables = r#"[
        {"key": "text", "table": ["{table:text}"]},
        {"key": "counted", "table": [{"range": 1, "label": "x", "cell": "{table:counted#cell@1*1}"}]},
        {"key": "column", "columns": ["x"], "table": [{"x": "{distinct:column*1}"}]},
        {"key": "follow", "table": [{"label": "x", "subtable": "default"}]},
        {"key": "macro", "macro": ["macro"]},
        {"key": "kept", "table": ["{row:r:kept}"]},
        {"key": "record", "fields": {"x": ["{table:record}"]}},
        {"key": "flat", "fields": {"x": "{table:flat}"}},
        {"key": "dice", "table": ["{roll:{oneof:BRACKETS}}{table:dice*1}"]}
    ]"#;
    on_a_small_stack(move || {
        let mut roller = roller(&tables.replace("BRACKETS", &brackets));
        for target in ["text", "counted#cell", "column", "follow", "macro", "kept", "record", "flat", "dice"] {
            assert_refused(&mut roller, &format!("{{table:{target}}}"));
        }
    });
}

#[test]
fn directives_nested_too_deep_are_refused() {
    on_a_small_stack(|| {
        let mut roller = roller("[1]");
        let nest = |(open, close): (&str, &str), depth| format!("{}1{}", open.repeat(depth), close.repeat(depth));
        for pair in [
            ("{oneof:", "}"),
            ("{if 1:", "}"),
            ("{if ", "=1:1}"),
            ("{roll:", "}"),
            ("{int:1:", "}"),
            ("{chance:100:", "}"),
            ("{select:", ":1:1}"),
            ("{join::", "}"),
            ("{cyclic:", "}"),
            ("{set:x:", "}1"),
            ("{cap:", "}"),
            ("{pick:item:", "}"),
            ("{table:t*", "}"),
            ("{{replace:a:b:", "}}"),
        ] {
            assert_eq!(roller.say(&nest(pair, 200)).unwrap().text(), "1", "{pair:?}");
            assert_refused(&mut roller, &nest(pair, 5000));
        }
        assert_refused(&mut roller, &format!("{{if {}:a}}", nest(("(", ")"), 5000)));
        assert_refused(&mut roller, &format!("{{if {}:a}}", nest(("not ", ""), 5000)));
    });
}

#[test]
fn work_that_prints_nothing_still_stops_at_a_limit() {
    let mut roller =
        roller(r#"[{"key": "ended", "mode": "once", "table": [""]}, {"key": "twice", "table": ["{set:y:{get:x}}"]}]"#);
    let big = format!("{{set:x:ha}}{}", "{set:x:{get:x}{get:x}}".repeat(20));
    assert_refused(&mut roller, "{table:ended*9999999}");
    assert_refused(&mut roller, &format!("{big}{{table:twice*999}}"));
    assert_refused(&mut roller, &format!("{big}{{{{replace:a:{{get:x}}:{{get:x}}}}}}"));
}

#[test]
fn literal_braces_do_not_count_as_nesting() {
    on_a_small_stack(|| {
        for text in ["{".repeat(100_000), "{oneof:".repeat(20_000), "{b:".repeat(20_000) + &"}".repeat(20_000)] {
            assert_eq!(roller("[1]").say(&text).unwrap().text(), text);
        }
    });
}
