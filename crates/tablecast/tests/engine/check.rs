//! What `check` finds, and what it keeps quiet about.

use serde_json::{Value, json};
use tablecast::{Code, Library, Roller, Severity};

pub fn load(json: impl ToString) -> Library {
    Library::builder().json("t.json", json.to_string()).build()
}

/// Each finding as `code: message`.
pub fn findings(json: impl ToString) -> Vec<String> {
    let found = load(json).check();
    assert!(found.iter().all(|finding| finding.help().is_some() && finding.excerpt().is_some()), "{found:?}");
    found.iter().map(|finding| format!("{}: {}", finding.code(), finding.message())).collect()
}

#[track_caller]
pub fn assert_finds(json: impl ToString, starts: &[&str]) {
    let (json, found) = (json.to_string(), findings(json.to_string()));
    let fits = found.len() == starts.len() && found.iter().zip(starts).all(|(found, start)| found.starts_with(start));
    assert!(fits, "{json:.300}\nwanted {starts:?}\nfound {found:?}");
}

fn dice_table(dice: &str, ranges: &[&str]) -> Value {
    let rows: Vec<_> = ranges.iter().map(|range| json!({"range": range, "label": "x"})).collect();
    json!({"key": "t", "dice": dice, "table": rows})
}

#[test]
fn the_built_in_tables_are_sound() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/builtin")).unwrap();
    let builder = files.map(|file| file.unwrap().path()).fold(Library::builder(), |builder, path| {
        builder.json(&path.to_string_lossy(), std::fs::read_to_string(&path).unwrap())
    });
    let library = builder.build();
    assert!(library.tables().any(|table| table.key() == "tavern" && table.file().is_some()));
    assert_eq!(library.check().iter().map(ToString::to_string).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn faults_in_directives() {
    for (text, code) in [
        ("{table:nowhere}", "unknown-table"),
        ("{oneof:a|{cap:{table:nowhere}}}", "unknown-table"),
        ("{table:nowhere*{get:n}}", "unknown-table"),
        ("{table:nowhere:{get:n}}", "unknown-table"),
        ("{table:{oneof:color|nowhere}}", "unknown-table"),
        ("{name:martian}", "unknown-table"),
        ("{table:color:shade}", "unknown-subtable"),
        ("{table:color#shade}", "unknown-subtable"),
        ("{row:r:dutch}", "unknown-subtable"),
        ("{roll:2d}", "bad-dice"),
        ("{roll:d6/(d2-1)}", "bad-dice"),
        ("{table:color*2d}", "bad-dice"),
        ("{{rol:d6}}", "unknown-token"),
        ("{tabel:x}", "unknown-token"),
        ("{roll 2d6}", "unknown-token"),
        ("{{table color}}", "unknown-token"),
        ("{table:color", "unknown-token"),
        ("{if x:yes", "unknown-token"),
        ("{chance:120:a}", "unknown-token"),
        ("{int:1:many}", "unknown-token"),
        ("{count:some:rat}", "unknown-token"),
        ("{distinct:season*9}", "too-few-rows"),
        ("{roll:999999d6}", "runaway"),
    ] {
        assert_finds(json!([text]), &[code]);
    }
}

#[test]
fn what_is_the_hosts_is_no_fault() {
    let texts = [
        "{b:bold} {} {coin:3} {quest:find it} {role:thief} {power:9} {the roll: later}",
        "{hero.name} {get:mood} {pick:child:cellar} {if door.open:ajar} {table:{get:terrain}}",
        "\\{tabel:x\\} {table:color*{roll:d4}} {roll:{int:1:3}d6}",
    ];
    assert_finds(json!(texts), &[]);
    assert_finds(json!([{"label": "axe", "height": 2, "Weight": "3 lb", "Range": "touch"}]), &[]);
}

#[test]
fn faults_in_properties() {
    for (table, code) in [
        (json!({"table": [{"label": "a", "subtable": "b"}]}), "unknown-subtable"),
        (json!({"table": ["a"], "sequence": ["b"]}), "unknown-subtable"),
        (json!({"tables": {"men": ["a"]}, "display_opt": {"men": {}, "man": {}}}), "unknown-subtable"),
        (json!({"table": ["a"], "dependencies": ["b"]}), "unknown-table"),
        (json!({"macro": ["b"]}), "unknown-table"),
        (json!({"list": "b"}), "unknown-table"),
        (json!({"fields": {"a": "{table:b}"}}), "unknown-table"),
        (json!({"table": [{"label": "a", "description": "{table:b}"}]}), "unknown-table"),
        (json!({"table": [{"label": "a", "weight": -1}]}), "bad-weight"),
        (json!({"table": [{"label": "a", "weight": 0}]}), "empty-table"),
        (json!({"table": ["a"], "dice": "d0"}), "bad-dice"),
        (json!([{"key": "a", "table": ["x"]}, {"key": "a", "table": ["y"]}]), "duplicate-key"),
        (json!([{"key": "a", "list": "b"}, {"key": "b", "list": "c"}]), "unknown-table"),
    ] {
        assert_finds(&table, &[code]);
        assert_eq!(load(&table).check()[0].severity(), Severity::Error, "{table}");
    }
    assert_finds(json!({"tables": {"men": ["a"]}, "display_opt": {"men": {}, "weather": {}}}), &[]);
}

#[test]
fn only_rolls_that_the_dice_can_give_count() {
    let gap = |rolls: &str| format!("range-gap: no row claims a roll of {rolls}");
    assert_finds(dice_table("d66", &["11-36", "41-66"]), &[]);
    assert_finds(dice_table("d66", &["11-16", "22-66"]), &[&gap("21")]);
    assert_finds(dice_table("2d6*10", &["20-65", "61-120"]), &[]);
    assert_finds(dice_table("2d6", &["1-6", "8-13"]), &[&gap("7")]);
    assert_finds(dice_table("d6!", &["1-5", "7-500", "501+"]), &[]);
    assert_finds(dice_table("d6!", &["1-5", "6", "7-11"]), &["unreachable-row", &gap("13+")]);
    assert_finds(dice_table("9000d9000", &["9000-9001", "9003+"]), &[&gap("9002")]);
    assert_finds(dice_table("900d900*2", &["1800", "1802+"]), &[]);
    assert_finds(dice_table("d20", &["1-10", "10-20"]), &["range-overlap: an earlier row claims a roll of 10 too"]);
    assert_finds(dice_table("d6", &["1-6", "3"]), &["range-overlap", "unreachable-row"]);
    assert_finds(dice_table("d4", &["1-4", "5", "6", "7"]), &["unreachable-row: this row and the next 2 never"]);
}

#[test]
fn ranges_that_are_meant() {
    let with = |name: &str, value: &str, ranges: &[&str]| {
        let mut table = dice_table("d6", ranges);
        table[name] = json!(value);
        table
    };
    assert_finds(with("overlap", "all", &["1-6", "3"]), &[]);
    assert_finds(with("mode", "cyclic", &["1", "9"]), &[]);
    assert_finds(json!({"dice": "d2", "table": [{"range": "1-2", "label": "x"}, {"range": 2, "weight": 0}]}), &[]);
}

#[test]
fn a_replaced_roll_reaches_past_the_dice() {
    let asking =
        |text: &str| json!([dice_table("d6", &["0 or less", "1-6", "7", "9+"]), {"key": "u", "table": [text]}]);
    assert_finds(asking("{table:t@+1}{table:t@=-4}{table:t@99}"), &[]);
    assert_finds(
        asking("{table:t@-1}{table:t@+1}"),
        &["unreachable-row: this row never comes up: `d6` cannot roll 9+"],
    );
    assert_finds(asking("{table:t@d12-1}"), &["range-gap: no row claims a roll of 8"]);
    for text in ["{table:t@+{get:bonus}}", "{table:{get:key}@+1}", "{table:t:{get:part}@2}", "{row:r:t@{hero.luck}}"] {
        assert_finds(asking(text), &[]);
    }
}

#[test]
fn authors_allow_codes() {
    let mut table = dice_table("d6", &["1-3", "3-5"]);
    assert_finds(&table, &["range-gap", "range-overlap"]);
    assert_finds(format!("// tablecast: allow range-overlap, range-gap as printed\n{table}"), &[]);
    table["$allow"] = json!(["range-gap"]);
    assert_finds(&table, &["range-overlap"]);
    let second = json!({"key": "a", "table": ["{table:b}"], "$allow": ["duplicate-key", "unknown-table"]});
    assert_finds(json!([{"key": "a", "table": ["{table:c}"]}, second]), &["unknown-table: no table is named `c`"]);
}

#[test]
fn findings_come_by_file_and_place() {
    let files = [("b.json", "[\n'{roll:d}',\n'{table:x}']"), ("a.json", "[\n\n'{{x}}']")];
    let library = files.iter().fold(Library::builder(), |builder, (name, json)| builder.json(name, *json)).build();
    let found = library.check();
    let places: Vec<_> = found.iter().map(|it| (it.file().unwrap(), it.line().unwrap())).collect();
    assert_eq!(places, [("a.json", 3), ("b.json", 2), ("b.json", 3)]);
}

#[test]
fn tables_that_pass_a_limit() {
    let levels = |count: usize, row: &dyn Fn(String) -> Value| -> Value {
        let level = |n: usize| json!({"key": format!("k{n}"), "table": row(format!("{{table:k{}}}", n + 1))});
        (0..count).map(level).chain([json!({"key": format!("k{count}"), "table": ["ha"]})]).collect()
    };
    let steps = "runaway: one result takes more than the limit";
    assert_finds(levels(12, &|next| json!([next.repeat(10)])), &[steps]);
    assert_finds(levels(12, &|next| json!([next.repeat(10), {"label": "x", "weight": 20}])), &[]);
    assert_finds(levels(201, &|next| json!([next])), &["runaway: this nests deeper"]);
    assert_finds(levels(200, &|next| json!([next])), &[]);
    assert_finds(json!([{"label": "x", "weight": 1e9}, "{table:color*999999999}"]), &[steps]);
    assert_finds(json!(["{table:color*d1500000}"]), &[steps]);
    assert_finds(json!({"a": ["{table:b*20000}"], "b": ["x".repeat(1000)]}), &["runaway: the result is larger"]);
    assert_finds(json!([format!("{{set:x:ha}}{}", "{set:x:{get:x}{get:x}}".repeat(60))]), &["runaway"]);
    assert_finds(json!([format!("{{set:x:ha}}{}", "{set:x:{get:x}{get:x}}".repeat(6))]), &[]);
}

#[test]
fn it_runs_none_of_the_hosts_code() {
    let builder = Library::builder().json("t.json", "['{set:x:{{moon}}}{get:x}']");
    assert!(builder.token("moon", |_| panic!("a token was run")).build().check().is_empty());
}

#[test]
fn long_chains_and_deep_texts_take_no_stack() {
    const COUNT: usize = 5000;
    let ring =
        (0..COUNT).map(|n| json!({"key": format!("k{n}"), "table": [format!("{{table:k{}}}", (n + 1) % COUNT)]}));
    let deep = json!({"key": "deep", "table": ["{if x:".repeat(199) + &"}".repeat(199)]});
    let library = load(ring.chain([deep]).collect::<Value>());
    assert_eq!(Roller::new(&library, 1).roll("k0").unwrap_err().code(), Code::Limit);
    let found = std::thread::Builder::new().stack_size(1 << 20).spawn(move || library.check()).unwrap().join().unwrap();
    let messages: Vec<_> = found.iter().map(|finding| finding.message()).collect();
    assert_eq!(messages, ["`k0` can never finish: `k0` → `k1` → `k2` → `k3` → 4995 more → `k4999` → `k0`"]);
}

#[test]
fn a_row_gives_nothing_silently_only_on_purpose() {
    for row in [json!({"weight": 2}), json!({"label": null, "id": "a"})] {
        assert_finds(json!({"table": ["rope", row]}), &["guessed: this row has no label"]);
    }
    assert_finds(json!({"table": ["", {"label": "", "weight": 2}, {"event": "ring"}, {"price": 2}]}), &[]);
}
