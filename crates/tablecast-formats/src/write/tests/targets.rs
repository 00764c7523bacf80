use super::*;

const CAVE: &str = r#"[
  {"key": "cave", "tables": {
    "default": [{"label": "{{table:this:beast}}", "weight": 1.5}, {"label": "a den", "subtable": "beast"}],
    "beast": ["bat"]}},
  {"key": "deep/trip", "title": "Trip", "macro": ["cave:beast", "cave"]},
  {"key": "walk", "list": "cave"}]"#;

fn ranged(options: &str, ranges: &[&str]) -> String {
    let rows = ranges.iter().zip('a'..).map(|(range, label)| format!(r#"{{"range": "{range}", "label": "{label}"}}"#));
    format!(r#"{{{options}, "table": [{}]}}"#, rows.collect::<Vec<_>>().join(","))
}

#[test]
fn subtables_become_tables_and_references_follow() {
    assert_eq!(
        outlines(CAVE, Format::Markdown),
        [
            "cave d5: 1-3 {{table:cave_beast}}; 4-5 a den, Beast: {{table:cave_beast}}",
            "cave_beast d1: 1 bat",
            "deep_trip d1: 1 Cave: {{table:cave_beast}}, Cave: {{table:cave}}",
        ]
    );
    assert_eq!(
        outlines(CAVE, Format::Foundry),
        [
            "cave 1d5: 1-3 {{table:cave_beast}}; 4-5 a den; 4-5 {{table:cave_beast}}",
            "cave_beast 1d1: 1 bat",
            "deep/trip 1d1: 1 {{table:cave_beast}}; 1 {{table:cave}}",
        ]
    );
    assert_eq!(outlines(CAVE, Format::Csv), outlines(CAVE, Format::Markdown));
}

#[test]
fn each_loss_is_reported_with_its_place() {
    assert_eq!(
        warnings(CAVE, Format::Markdown),
        [
            "t.json:2: `cave`: each subtable becomes a table of its own, such as `cave_beast`",
            "t.json:5: `deep/trip`: its key becomes `deep_trip`",
            "t.json:6: `walk`: this format cannot hold a controller, so it is left out",
            "t.json:5: `deep_trip`: its heading is its key, and not its title `Trip`",
        ]
    );
    let only = converted(r#"{"key": "walk", "list": "cave"}"#, Format::Csv).unwrap_err();
    assert_eq!(only.message(), "`walk`: this format cannot hold a controller, so it is left out");
}

#[test]
fn a_row_that_would_be_read_otherwise_is_reported() {
    for to in [Format::Markdown, Format::Csv] {
        assert_eq!(warnings(r#"["a", "b "]"#, to), ["t.json:1: `t`: `b ` will be read as `b`"]);
    }
}

#[test]
fn keys_with_a_parent_survive_markdown() {
    let seasons = r#"{"summer/weather": ["sun"], "winter/weather": ["{table:summer/weather}"]}"#;
    let want = ["summer/weather d1: 1 sun", "winter/weather d1: 1 {table:summer/weather}"];
    assert_eq!(outlines(seasons, Format::Markdown), want);
}

#[test]
fn overlaps_gaps_and_open_ends_keep_their_odds() {
    let first = ranged(r#""dice": "2d6""#, &["5-6", "7 or less", "6", "10+"]);
    assert_eq!(outlines(&first, Format::Foundry), ["t 2d6: 2-4 b; 5-6 a; 7 b; 10-12 d"]);
    let all = ranged(r#""dice": "d6", "overlap": "all""#, &["1-4", "3-5"]);
    assert_eq!(outlines(&all, Format::Foundry), ["t 1d6: 1-4 a; 3-5 b"]);
    for to in [Format::Markdown, Format::Csv] {
        assert_eq!(outlines(&first, to), ["t 2d6: 5-6 a; 7 or less b; 6 c; 10+ d"]);
        assert_eq!(outlines(&all, to), ["t d6: 1-2 a; 3-4 a, b; 5 b"]);
    }
}

#[test]
fn dice_become_foundrys_or_one_die_with_their_odds() {
    for (dice, ranges, want) in [
        ("d66", ["11-22", "23-66"], "t 1d6*10+1d6: 11-22 a; 23-66 b"),
        ("d100", ["00-09", "10-99"], "t 1d100-1: 0-9 a; 10-99 b"),
        ("3d6r1>=5", ["0", "1-3"], "t 3d6r1>=5: 0 a; 1-3 b"),
        ("d6/2", ["1", "2-3"], "t 1d6/2: 1 a; 2-3 b"),
        ("d3r1eo3", ["2", "5-6"], "t 1d4: 1-2 a; 3-4 b"),
    ] {
        assert_eq!(outlines(&ranged(&format!(r#""dice": "{dice}""#), &ranges), Format::Foundry), [want]);
    }
}

#[test]
fn a_deck_has_a_result_for_each_copy() {
    let deck = r#"{"mode": "deck", "table": [{"label": "a", "weight": 2}, "b"]}"#;
    assert_eq!(outlines(deck, Format::Foundry), ["t 1d3: 1 a; 2 a; 3 b"]);
    assert!(text(deck, Format::Foundry).contains(r#""replacement": false"#));
}

#[test]
fn text_stays_text() {
    let labels = r#"["=1+1", "<b>a</b> | *b*", "[[1d6]] @UUID[x] {roll:d4}", "Mar 3", "\u001b[2J", "'tis"]"#;
    let csv =
        "d6,Result\n1,'=1+1\n2,\"<b>a</b> | *b*\"\n3,[[1d6]] @UUID[x] {roll:d4}\n4,'Mar 3\n5,\u{fffd}[2J\n6,''tis\n";
    assert_eq!(text(labels, Format::Csv), csv);
    let markdown = text(labels, Format::Markdown);
    assert!(markdown.contains(r"\<b\>a\</b\> \| \*b\*") && markdown.contains(r"&#27;\[2J"), "{markdown}");
    let foundry = text(labels, Format::Foundry);
    let inert = "<span>[</span><span>[</span>1d6]] @UUID<span>[</span>x] [[1d4]]";
    assert!(foundry.contains("&lt;b&gt;") && foundry.contains(inert) && foundry.contains(r"\u001b"), "{foundry}");
}

#[test]
fn directives_read_back_the_same() {
    let label = r"{{oneof:a|b\|c|{{table:x*2}}}} \{d\} | {if x < 2:_e_} {{table:y*2#Z}}";
    let json = format!("[{}]", tablecast::internal::json::to_string(&label));
    for to in [Format::Markdown, Format::Csv] {
        assert_eq!(outlines(&json, to), [format!("t d1: 1 {label}")]);
    }
}
