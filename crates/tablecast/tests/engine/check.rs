//! What `check` reports, and what it does not.

use serde_json::{Value, json};
use tablecast::{Code, Error, Library, Roller, Severity};

use crate::directives::{self, Expanded, SAMPLES};

pub fn load(json: impl ToString) -> Library {
    Library::builder().json("t.json", json.to_string()).build()
}

/// A library with a one-row table for each text, `t0` on line 1 and so on, and what the directive samples refer to.
fn load_rows(rows: &[String]) -> Library {
    let tables = rows.iter().enumerate().map(|(n, row)| json!({"key": format!("t{n}"), "table": [row]}).to_string());
    directives::builder().json("t.json", format!("[{}]", tables.collect::<Vec<_>>().join(",\n"))).build()
}

/// The first warning or error in 20 rolls on a table.
fn first_problem(library: &Library, key: &str) -> Option<Error> {
    let mut roller = Roller::new(library, 1);
    roller.options_mut().strict = true;
    (0..20).find_map(|_| roller.with(&mut directives::world()).roll(key).err())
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
fn the_built_in_tables_have_no_findings() {
    let folder = |name| std::fs::read_dir(format!("{}/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let paths = folder("builtin").chain(folder("builtin/starter")).map(|file| file.unwrap().path());
    let builder = paths.filter(|path| path.is_file()).fold(Library::builder(), |builder, path| {
        builder.json(&path.to_string_lossy(), std::fs::read_to_string(&path).unwrap())
    });
    let library = builder.build();
    assert!(library.tables().any(|table| table.key() == "tavern" && table.file().is_some()));
    assert_eq!(library.check().iter().map(ToString::to_string).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn each_bad_directive_is_reported_with_its_code() {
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
fn a_mistake_is_reported_in_every_argument_of_every_directive() {
    for (mistake, code) in [
        ("{table:nowhere}", Code::UnknownTable),
        ("{table:left:nowhere}", Code::UnknownSubtable),
        ("{roll:2d}", Code::BadDice),
        ("{int:1}", Code::UnknownToken),
        ("{{rol:d6}}", Code::UnknownToken),
    ] {
        let rows: Vec<_> = SAMPLES.iter().map(|sample| sample.fill(mistake)).collect();
        let library = load_rows(&rows);
        let found = library.check();
        for (n, (sample, row)) in SAMPLES.iter().zip(&rows).enumerate() {
            let in_row: Vec<_> = found.iter().filter(|finding| finding.line() == Some(n + 1)).collect();
            let [finding] = in_row[..] else { panic!("{row}: {in_row:?}") };
            let (line, marked) = finding.excerpt().unwrap();
            assert_eq!((finding.code(), &line[marked]), (code, mistake), "{row}");

            // `check` reports a mistake wherever it is written. A roll reports it only if it gets there.
            let rolled = first_problem(&library, &format!("t{n}")).map(|error| (error.code(), error.column()));
            assert_eq!(rolled, (sample.expanded != Expanded::Never).then(|| (code, finding.column())), "{row}");
        }
    }
}

#[test]
fn no_valid_argument_of_any_directive_is_reported() {
    let mut rows = Vec::new();
    for sample in SAMPLES {
        let [a, b] = sample.gives.values();
        rows.extend([a.to_owned(), format!("{{oneof:{a}|{b}}}"), format!("{{lower:{b}}}")].map(|it| sample.fill(&it)));
        rows.push(sample.fill_quietly("{table:left}"));
    }
    let library = load_rows(&rows);
    let found = library.check();
    assert!(found.is_empty(), "{}: {}", rows[found[0].line().unwrap() - 1], found[0]);
    for (n, row) in rows.iter().enumerate() {
        assert_eq!(first_problem(&library, &format!("t{n}")).map(|error| error.to_string()), None, "{row}");
    }
}

#[test]
fn markup_and_names_that_the_game_supplies_are_not_reported() {
    let texts = [
        "{b:bold} {} {coin:3} {quest:find it} {role:thief} {power:9} {the roll: later}",
        "{hero.name} {get:mood} {pick:child:cellar} {if door.open:ajar} {table:{get:terrain}}",
        "\\{tabel:x\\} {table:color*{roll:d4}} {roll:{int:1:3}d6}",
    ];
    assert_finds(json!(texts), &[]);
    assert_finds(json!([{"label": "axe", "height": 2, "Weight": "3 lb", "Range": "touch"}]), &[]);
}

#[test]
fn each_bad_table_property_is_reported_as_an_error() {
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
fn range_findings_cover_only_totals_that_the_dice_can_give() {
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
fn intended_overlaps_and_unused_ranges_are_not_reported() {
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
fn a_roll_override_can_reach_rows_outside_the_dice() {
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
fn a_table_or_a_file_can_allow_a_code() {
    let mut table = dice_table("d6", &["1-3", "3-5"]);
    assert_finds(&table, &["range-gap", "range-overlap"]);
    assert_finds(format!("// tablecast: allow range-overlap, range-gap as printed\n{table}"), &[]);
    table["$allow"] = json!(["range-gap"]);
    assert_finds(&table, &["range-overlap"]);
    let second = json!({"key": "a", "table": ["{table:b}"], "$allow": ["duplicate-key", "unknown-table"]});
    assert_finds(json!([{"key": "a", "table": ["{table:c}"]}, second]), &["unknown-table: no table is named `c`"]);
}

#[test]
fn findings_are_sorted_by_file_and_position() {
    let files = [("b.json", "[\n'{roll:d}',\n'{table:x}']"), ("a.json", "[\n\n'{{x}}']")];
    let library = files.iter().fold(Library::builder(), |builder, (name, json)| builder.json(name, *json)).build();
    let found = library.check();
    let places: Vec<_> = found.iter().map(|it| (it.file().unwrap(), it.line().unwrap())).collect();
    assert_eq!(places, [("a.json", 3), ("b.json", 2), ("b.json", 3)]);
}

#[test]
fn a_table_whose_expected_cost_exceeds_a_limit_is_a_runaway() {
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
fn check_never_calls_a_custom_token() {
    let builder = Library::builder().json("t.json", "['{set:x:{{moon}}}{get:x}']");
    assert!(builder.token("moon", |_| panic!("a token was run")).build().check().is_empty());
}

#[test]
fn long_chains_and_deep_texts_do_not_overflow_the_stack() {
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
fn a_missing_label_is_reported_and_an_empty_one_is_not() {
    for row in [json!({"weight": 2}), json!({"label": null, "id": "a"})] {
        assert_finds(json!({"table": ["rope", row]}), &["guessed: this row has no label"]);
    }
    assert_finds(json!({"table": ["", {"label": "", "weight": 2}, {"event": "ring"}, {"price": 2}]}), &[]);
}

#[test]
fn a_variable_that_doubles_in_a_common_row() {
    let looping = |row: &str| json!({"key": "g", "table": [{"label": row, "weight": 30}, "x"]});
    let start = json!({"key": "t", "table": ["{set:a:xx}{table:g}"]});
    let too_large = ["runaway: the result is larger"];
    assert_finds(json!([start, looping("{set:a:{get:a}{get:a}}{table:g}")]), &too_large);
    assert_finds(looping("{set:a:{{top:a:x}}-{{top:a:y}}}{table:g}"), &too_large);
    let through_another = "{set:b:{{top:a:x}} {{top:a:x}}}{set:a:{get:b}}{{quiet:{get:a}{get:b}}}{table:g}";
    assert_finds(looping(through_another), &["runaway: "]);
    assert_finds(json!([start, looping("{set:a:{get:a}x}{table:g}")]), &[]);
}

#[test]
fn distinct_counts_only_the_rows_that_can_come_up() {
    let tables = |target: &str, mut table: Value| {
        table["key"] = "u".into();
        table["$allow"] = json!(["unreachable-row"]);
        json!([{"key": "t", "table": [format!("{{distinct:{target}}}")]}, table])
    };
    let weighted = json!({"table": ["a", "b", {"label": "c", "weight": 0}]});
    let ranged = dice_table("d2", &["1", "2", "3"]);
    for (target, table) in [("u*3", &weighted), ("u*d2+2", &weighted), ("u*3", &ranged), ("u@1*2", &ranged)] {
        assert_finds(tables(target, table.clone()), &["too-few-rows"]);
    }
    for (target, table) in [("u*2", &weighted), ("u*d4", &weighted), ("u*2", &ranged), ("u@d3*3", &ranged)] {
        assert_finds(tables(target, table.clone()), &[]);
    }
}
