//! A user's program, written against the Rust API of 0.1.0. Never edit it: see ../README.md.
//!
//! Results have explicit types, so that a changed signature fails to compile.

use std::collections::{BTreeSet, HashSet};
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Range;

use serde_json::json;
use tablecast::{
    Chance, Code, DataWorld, Diagnostic, Dice, Document, Ending, Error, Event, Library, LibraryBuilder, Limits, Mode,
    Odds, Options, Outcome, Possibility, Record, RolledRow, Roller, Row, RowChance, RowOdds, Scene, Severity, ShownRow,
    ShownTable, Step, Table, TableInfo, Target, TokenCall, Value, World,
};
use tablecast_formats::{Converted, Format, convert, is_table_file, read, read_with_limits};

type Test = Result<(), Error>;

const TABLES: &str = include_str!("tables.json");

/// Asserts that an expression has exactly this type, and this value.
macro_rules! check {
    ($actual:expr, $type:ty, $expected:expr) => {
        assert_eq!(std::convert::identity::<$type>($actual), $expected)
    };
}

/// The draws that a roller, an event and a token call all have.
macro_rules! check_draws {
    ($draws:expr) => {
        check!($draws.chance(100), bool, true);
        check!($draws.chance(0.0), bool, false);
        check!($draws.chance_in(3u64, 3u64), bool, true);
        check!($draws.int(-4i64, -4i64), i64, -4);
        assert!((0.0f64..1.0).contains(&$draws.float()));
        check!($draws.dice("3d1+2")?, i64, 5);
        check!($draws.roll_dice(&"2d1".parse::<Dice>()?)?, i64, 2);
        check!($draws.pick(&[7u8]), Option<&u8>, Some(&7));
        check!($draws.pick_string("a;a"), Option<&str>, Some("a"));
    };
}

fn library() -> Library {
    Library::builder().json("tables.json", TABLES).build()
}

/// Asserts that JSON has at least the expected properties. Later releases may add others.
#[track_caller]
fn assert_json(json: String, expected: serde_json::Value) {
    fn includes(actual: &serde_json::Value, expected: &serde_json::Value) -> bool {
        use serde_json::Value::{Array, Number, Object};
        match (actual, expected) {
            (Object(actual), Object(expected)) => {
                expected.iter().all(|(name, value)| actual.get(name).is_some_and(|found| includes(found, value)))
            }
            (Array(actual), Array(expected)) => {
                actual.len() == expected.len() && actual.iter().zip(expected).all(|(a, b)| includes(a, b))
            }
            (Number(actual), Number(expected)) => actual.as_f64() == expected.as_f64(),
            _ => actual == expected,
        }
    }
    assert!(includes(&serde_json::from_str(&json).unwrap(), &expected), "{json} does not include {expected}");
}

fn is_near(actual: f64, expected: f64) -> bool {
    (actual - expected).abs() < 1e-9
}

/// Compiles only while each type keeps its traits.
const _: fn() = || {
    fn data<T: Clone + Debug + Send + Sync + 'static>() {}
    fn displayed<T: Clone + Debug + Send + Sync + Display + 'static>() {}
    fn comparable<T: Clone + Debug + Default + Send + Sync + PartialEq>() {}
    fn setting<T: Copy + Debug + Default + Send + Sync + Eq>() {}
    fn key<T: Copy + Debug + Display + Send + Sync + Eq + Hash>() {}
    fn error<T: std::error::Error + Clone + Send + Sync + 'static>() {}
    fn debug<T: Debug>() {}
    fn copy<T: Copy + Debug>() {}

    data::<(Library, Roller, Target, Document, Table, Row, Step, Converted)>();
    data::<(ShownTable, ShownRow, Odds, Possibility, RowOdds, RowChance)>();
    displayed::<Outcome>();
    displayed::<Record>();
    displayed::<Chance>();
    displayed::<Dice>();
    displayed::<Value>();
    comparable::<(DataWorld, RolledRow)>();
    setting::<(Limits, Options, Mode, Ending)>();
    key::<Code>();
    key::<Severity>();
    key::<Format>();
    error::<Diagnostic>();
    debug::<(Scene<'_>, Event<'_>, TokenCall<'_>)>();
    copy::<TableInfo<'_>>();
    let _: (Library, LibraryBuilder, ShownTable, Step) = Default::default();
};

#[test]
fn seeds_give_the_same_results() -> Test {
    let text = "{roll:3d6} {table:cards} {table:loot} {random:a:b:c} {int:1:1000}";
    let mut roller: Roller = Roller::new(&library(), "moon");
    check!(roller.say(text)?.text(), &str, "10 queen rope c 326");
    check!(roller.say(text)?.into(), String, "9 jack rope c 209");
    check!(Roller::new(&Library::new(), 42).roll("3d6+2")?.total(), Option<i64>, Some(14));
    check_draws!(roller);
    Ok(())
}

#[test]
fn an_outcome_has_its_parts() -> Test {
    let mut roller = Roller::new(&library(), 1);
    roller.options_mut().explain = true;
    let outcome: Outcome = roller.roll("loot@5")?;
    assert_eq!(outcome.to_string(), "opal");
    check!(outcome.ended(Ending::Paragraph), String, "opal\n\n");
    check!([Ending::Newline, Ending::RunOn].map(Ending::as_str), [&'static str; 2], ["\n", ""]);
    check!(outcome.events(), &[String], ["shine"]);
    check!(roller.events().collect(), Vec<&str>, ["shine"]);
    let warnings: [&[Diagnostic]; 2] = [outcome.warnings(), roller.warnings()];
    assert!(warnings.concat().is_empty());

    let rows: &[RolledRow] = outcome.rows();
    let row = &rows[0];
    check!([row.key(), row.table(), row.label(), row.description()], [&str; 4], ["loot", "default", "opal", ""]);
    check!((row.number(), row.roll(), row.event()), (usize, Option<i64>, Option<&str>), (2, Some(5), Some("shine")));
    check!(row.fields(), &[(String, Value)], [("Cost".to_owned(), Value::Number(50.0))]);
    check!(row.get("Cost"), Option<&Value>, Some(&Value::Number(50.0)));
    let row_json = json!({
        "key": "loot", "table": "default", "result": "opal", "desc": "", "row": 2, "roll": 5, "event": "shine",
        "fields": {"Cost": 50},
    });
    assert_json(row.to_json(), row_json.clone());
    assert_json(outcome.to_json(), json!({"text": "opal", "results": [row_json], "events": ["shine"], "warnings": []}));

    let steps: &[Step] = outcome.steps();
    let (what, inner): (&str, &[Step]) = (steps[0].what(), steps[0].steps());
    assert!(!what.is_empty() && !inner.is_empty());
    check!(steps[0].text(), &str, "opal");
    check!(steps[0].place(), Option<(&str, usize)>, Some(("tables.json", 13)));
    Ok(())
}

#[test]
fn options_change_a_roll() -> Test {
    let mut roller = Roller::new(&library(), 1);
    check!(roller.options(), &Options, &Options::default());
    assert_eq!(roller.say("{nobody.name}")?.warnings()[0].severity(), Severity::Warning);
    let options: &mut Options = roller.options_mut();
    (options.strict, options.explain, options.each_column, options.roll_dice) = (true, false, true, true);
    assert_eq!(roller.say("{nobody.name}").unwrap_err().code(), Code::Unresolved);
    assert_eq!(roller.say("2d1 rats")?.text(), "2 rats");
    Ok(())
}

#[test]
fn targets_are_prepared_once() -> Test {
    let names = r#"{"key": "elf", "male": ["Ilo"], "female": ["Ila"], "surname": ["Ash"]}"#;
    let library = Library::builder().json("tables.json", TABLES.to_owned()).json("elf.json", names).build();
    let targets: [Target; 3] = [library.target("gem")?, library.text("{roll:2d1}!")?, library.name("elf:male")?];
    let (mut roller, mut line) = (Roller::new(&library, 1), String::new());
    for (target, expected) in targets.iter().zip(["opal", "2!", "Ilo Ash"]) {
        let () = roller.roll_into(target, &mut line)?;
        assert_eq!([&line, roller.roll_target(target)?.text()], [expected; 2]);
    }
    check!(roller.name("elf:female")?.text(), &str, "Ila Ash");
    Ok(())
}

#[test]
fn state_is_saved_restored_and_reset() -> Test {
    let library = library();
    let mut roller = Roller::new(&library, 42);
    let first: Option<RolledRow> = roller.next_row("hints")?;
    assert_eq!(first.unwrap().label(), "Look up.");
    roller.roll("cards")?;
    let saved: String = roller.save();

    let mut roller: Roller = Roller::restore(&library, &saved)?;
    let () = roller.set_library(&library.clone());
    let _: &Library = roller.library();
    check!(roller.cards_left("cards")?, Option<(u64, u64)>, Some((3, 4)));
    assert_eq!(roller.roll("hints")?.text(), "Pull it.");
    assert_eq!(roller.next_row("hints")?, None);
    check!(roller.reset("hints"), bool, true);
    assert_eq!(roller.roll("hints")?.text(), "Look up.");
    let () = roller.reset_all();
    assert_eq!(roller.cards_left("cards")?, Some((4, 4)));
    assert_eq!(Roller::restore(&library, "{").unwrap_err().code(), Code::BadState);
    Ok(())
}

#[test]
fn records_are_made_and_kept() -> Test {
    let mut roller = Roller::new(&library(), 42);
    let owl: Record = roller.make("owl")?;
    check!([owl.name(), owl.key()], [&str; 2], ["owl1", "owl"]);
    check!(owl.get("age"), Option<&Value>, Some(&Value::Number(646.0)));
    check!(&owl.fields()[1], &(String, Value), &("call".to_owned(), Value::from("hoot")));
    let steps: &[Step] = owl.steps();
    assert!(steps.is_empty());
    let captions = json!([{"name": "age", "caption": "Age"}, {"name": "call", "caption": "Call"}]);
    assert_json(
        owl.to_json(),
        json!({
            "name": "owl1", "key": "owl", "fields": {"age": 646, "call": "hoot"}, "captions": captions,
            "text": "Age: 646\nCall: hoot", "events": [], "warnings": [],
        }),
    );
    assert_eq!(roller.this("owl1").say("{this.age}")?.text(), "646");

    let rerolled: Record = roller.reroll("owl1", "call")?;
    let kept: Option<Record> = roller.record("owl1");
    assert_eq!([rerolled.to_string(), kept.unwrap().to_string()], ["Age: 646\nCall: hoot"; 2]);
    check!(roller.records().collect(), Vec<&str>, ["owl1"]);
    Ok(())
}

#[test]
fn tables_are_built_in_code() -> Test {
    let row: Row = Row::new("hit").range("1-2").id("hit").description("hard").event("hurt").field("Harm", 3);
    let place: Table = Table::new("place").rows([Row::from("arm").weight(2), Row::new("leg").weight(0.0)]);
    let attack: Table = Table::new("attack").title("Attack").dice("1d2").row(row.subtable("place")).subtable(place);
    let knocks: Table = Table::new("knocks").mode(Mode::Stopping).row("Knock.").row("Bang!".to_owned());
    let library: Library = Library::builder().table(attack).document(Document::from(knocks)).build();

    let mut roller = Roller::new(&library, 1);
    let attack = roller.roll("attack")?;
    assert_eq!(attack.rows().iter().map(RolledRow::label).collect::<Vec<_>>(), ["hit", "arm"]);
    assert_eq!(roller.say("{table:knocks} {table:knocks} {table:knocks}")?.text(), "Knock. Bang! Bang!");
    assert_eq!(library.show("attack")?.rows()[0].subtables(), ["place"]);

    use Mode::{Cyclic, Deck, NoRepeat, Once, Random, Shuffled, Stopping};
    let modes: [&'static str; 7] = [Random, Stopping, Cyclic, Shuffled, Deck, Once, NoRepeat].map(Mode::name);
    assert_eq!(modes, ["random", "stopping", "cyclic", "shuffled", "deck", "once", "no-repeat"]);
    Ok(())
}

#[test]
fn a_builder_takes_tokens_limits_and_a_look_up() -> Test {
    fn shout(call: &mut TokenCall<'_>) -> Result<String, Error> {
        check_draws!(call);
        let arguments: &[String] = call.arguments();
        Ok(arguments.join("! "))
    }
    let mut limits = Limits::default();
    (limits.depth, limits.steps, limits.result_size) = (50u32, 10_000u64, 1000usize);
    (limits.dice, limits.file_size, limits.odds_work) = (10u32, 100_000usize, 1_000_000u64);
    let builder: LibraryBuilder = Library::builder()
        .limits(limits)
        .token("shout", shout)
        .token("fail", |_| Err(Error::host(std::fmt::Error)))
        .look_up(|key: &str| (key == "road").then(|| Document::from_json("road", r#"{"table": ["{table:yeti}"]}"#)))
        .require("road");
    let library = builder.build();
    check!(library.limits(), &Limits, &limits);
    check!(library.missing_keys(), Vec<String>, ["yeti"]);

    let mut roller = Roller::new(&library, 1);
    assert_eq!(roller.say("{{shout:Stop:Thief}}")?.text(), "Stop! Thief");
    assert_eq!(roller.dice("11d6").unwrap_err().code(), Code::Limit);
    let failure: Error = roller.say("{{fail}}").unwrap_err();
    assert_eq!(failure.code(), Code::Host);
    assert!(std::error::Error::source(&failure).unwrap().is::<std::fmt::Error>());
    Ok(())
}

#[test]
fn a_library_describes_its_tables() -> Test {
    let library = library();
    let info: TableInfo<'_> = library.tables().next().unwrap();
    check!([info.key(), info.title()], [&str; 2], ["loot", "Loot"]);
    check!(info.kind(), &'static str, "table");
    let about: [Option<&str>; 4] = [info.file(), info.description(), info.author(), info.source()];
    assert_eq!(about, ["tables.json", "What a chest holds", "Ann", "Book 1"].map(Some));
    check!(info.tags().chain(info.subtables()).collect(), Vec<&str>, ["chest", "default"]);
    check!(info.dependencies(), Vec<String>, ["gem"]);
    assert_json(
        info.to_json(),
        json!({
            "key": "loot", "title": "Loot", "kind": "table", "file": "tables.json", "line": 3, "id": "loot-1",
            "author": "Ann", "description": "What a chest holds", "source": "Book 1", "tags": ["chest"],
            "mode": "random", "subtables": ["default"], "dependencies": ["gem"],
        }),
    );

    let shown: ShownTable = library.show("loot")?;
    check!([shown.key(), shown.title(), shown.subtable()], [&str; 3], ["loot", "Loot", "default"]);
    check!((shown.dice(), shown.mode()), (Option<&str>, Mode), (Some("1d6"), Mode::Random));
    let (rows, rope): (&[ShownRow], &ShownRow) = (shown.rows(), shown.find("rope").unwrap());
    check!([rope.label(), rope.description()], [&str; 2], ["rope", "frayed"]);
    check!([rope.range(), rows[1].event()], [Option<&str>; 2], [Some("1-4"), Some("shine")]);
    check!(rope.subtables(), &[String], Vec::<String>::new());
    check!(rope.fields(), &[(String, Value)], [("Cost".to_owned(), Value::Number(2.0))]);
    let chance: &Chance = rope.chance();
    assert_eq!(chance.to_string(), "2/3");
    assert!(is_near(chance.to_f64(), 2.0 / 3.0) && !chance.is_zero() && chance.cmp(rows[1].chance()).is_gt());
    let rope = json!({
        "label": "rope", "chance": "2/3", "range": "1-4", "description": "frayed", "event": null, "subtables": [],
        "fields": {"Cost": 2},
    });
    assert_json(
        shown.to_json(),
        json!({
            "key": "loot", "title": "Loot", "subtable": "default", "dice": "1d6", "mode": "random",
            "rows": [rope, {"event": "shine"}],
        }),
    );
    Ok(())
}

#[test]
fn odds_are_exact() -> Test {
    let library = library();
    let mut roller = Roller::new(&library, 1);
    let odds: Odds = roller.odds(&library.target("2d2")?)?;
    check!([odds.is_exact(), odds.is_mean_of_listed(), odds.rest().is_zero()], [bool; 3], [true, false, true]);
    check!((odds.samples(), odds.margin()), (Option<u64>, Option<f64>), (None, None));
    check!((odds.mean(), odds.mean_fraction()), (Option<f64>, Option<String>), (Some(3.0), Some("3".to_owned())));
    assert!(is_near(odds.spread().unwrap(), 0.5f64.sqrt()));
    let outcomes: &[Possibility] = odds.outcomes();
    let three = &outcomes[1];
    check!((three.text(), three.total()), (&str, Option<i64>), ("3", Some(3)));
    check!((three.probability(), three.at_least()), (f64, Option<f64>), (0.5, Some(0.75)));
    check!(Chance::to_string(three.chance()), String, "1/2");
    let three = json!({"text": "3", "chance": "1/2", "probability": 0.5, "total": 3, "at_least": 0.75});
    assert_json(
        odds.to_json(),
        json!({
            "exact": true, "outcomes": [{}, three, {}], "rest": "0", "margin": null, "samples": null, "mean": "3",
            "warnings": [],
        }),
    );

    let row_odds: RowOdds = roller.row_odds(&library.text("{table:gem} {table:gem}")?)?;
    check!(row_odds.is_exact(), bool, true);
    check!((row_odds.samples(), row_odds.margin()), (Option<u64>, Option<f64>), (None, None));
    let warnings: [&[Diagnostic]; 2] = [odds.warnings(), row_odds.warnings()];
    assert!(warnings.concat().is_empty());
    let rows: &[RowChance] = row_odds.rows();
    check!([rows[0].key(), rows[0].table(), rows[0].label()], [&str; 3], ["gem", "default", "opal"]);
    check!((rows[0].row(), rows[0].seen(), rows[0].expected()), (usize, f64, f64), (1, 1.0, 2.0));
    let row = json!({"key": "gem", "table": "default", "label": "opal", "row": 1, "seen": 1, "expected": 2});
    assert_json(
        row_odds.to_json(),
        json!({"exact": true, "margin": null, "samples": null, "rows": [row], "warnings": []}),
    );
    Ok(())
}

#[test]
fn diagnostics_have_a_code_and_a_place() {
    let library = Library::builder().json("bad.json", "{\"table\":\n[\"{table:yeti}\"]}").build();
    let (while_loading, found): (&[Diagnostic], Vec<Diagnostic>) = (library.diagnostics(), library.check());
    assert!(while_loading.is_empty());
    let found = &found[0];
    check!((found.code(), found.severity()), (Code, Severity), (Code::UnknownTable, Severity::Error));
    check!(found.file(), Option<&str>, Some("bad.json"));
    check!([found.line(), found.column()], [Option<usize>; 2], [Some(2), Some(3)]);
    check!(found.excerpt(), Option<(&str, Range<usize>)>, Some(("[\"{table:yeti}\"]}", 2..14)));
    let (message, help): (&str, Option<&str>) = (found.message(), found.help());
    assert!(found.to_string().starts_with(&format!("bad.json:2: {message}")));
    assert_json(
        found.to_json(),
        json!({
            "code": "unknown-table", "severity": "error", "file": "bad.json", "line": 2, "column": 3, "end_line": 2,
            "end_column": 15, "message": message, "help": help,
        }),
    );
    assert_eq!([Severity::Error, Severity::Warning].map(|severity| severity.to_string()), ["error", "warning"]);
}

#[test]
fn codes_keep_their_names() {
    let all: BTreeSet<&'static Code> = Code::ALL.iter().collect();
    for (code, name) in [
        (Code::Syntax, "syntax"),
        (Code::UnknownTable, "unknown-table"),
        (Code::UnknownSubtable, "unknown-subtable"),
        (Code::DuplicateKey, "duplicate-key"),
        (Code::BadWeight, "bad-weight"),
        (Code::BadDice, "bad-dice"),
        (Code::EmptyTable, "empty-table"),
        (Code::EndlessLoop, "endless-loop"),
        (Code::UnknownToken, "unknown-token"),
        (Code::MisspeltField, "misspelt-field"),
        (Code::RangeGap, "range-gap"),
        (Code::RangeOverlap, "range-overlap"),
        (Code::UnreachableRow, "unreachable-row"),
        (Code::Runaway, "runaway"),
        (Code::Skipped, "skipped"),
        (Code::Guessed, "guessed"),
        (Code::NotConverted, "not-converted"),
        (Code::Unresolved, "unresolved"),
        (Code::TooFewRows, "too-few-rows"),
        (Code::Limit, "limit"),
        (Code::BadState, "bad-state"),
        (Code::Host, "host"),
    ] {
        check!(code.name(), &'static str, name);
        check!(Code::from_name(name), Option<Code>, Some(code));
        assert!(all.contains(&code) && code.to_string() == name);
    }
}

#[test]
fn values_convert_and_display() {
    let list = Value::from(vec![Value::from("a"), "b".to_owned().into(), true.into(), 1.5.into(), 2i32.into()]);
    assert_eq!(list.to_string(), "a, b, true, 1.5, 2");
    check!(Value::Text("a".to_owned()).as_str(), Option<&str>, Some("a"));
    check!(Value::from(3i64).as_number(), Option<f64>, Some(3.0));
    let values = [Value::Bool(true), Value::List(Vec::new()), Value::Map(vec![("a".to_owned(), list)])];
    check!(values.each_ref().map(Value::is_true), [bool; 3], [true, false, true]);
}

struct Game {
    gold: i64,
}

impl World for Game {
    fn has(&self, object: &str) -> bool {
        ["player", "hall", "rat", "north"].contains(&object)
    }

    fn attribute(&self, object: &str, name: &str) -> Option<Value> {
        match (object, name) {
            ("player", "gold") => Some(self.gold.into()),
            ("north", "to") => Some("yard".into()),
            _ => None,
        }
    }

    fn contents(&self, object: &str) -> Vec<String> {
        if object == "hall" { vec!["rat".to_owned(), "north".to_owned()] } else { Vec::new() }
    }

    fn is_a(&self, object: &str, kind: &str) -> bool {
        (object, kind) == ("rat", "beast")
    }

    fn event(&mut self, event: &mut Event<'_>) -> Result<(), Error> {
        check_draws!(event);
        check!(event.name(), &str, "shine");
        let () = event.say("Oh! ");
        self.gold += 5;
        Ok(())
    }
}

/// Every method of `World` has a default.
struct EmptyWorld;

impl World for EmptyWorld {}

#[test]
fn a_game_lends_its_world() -> Test {
    let library = library();
    let (mut roller, mut game, mut line) = (Roller::new(&library, 42), Game { gold: 2 }, String::new());
    assert_eq!(roller.with(&mut EmptyWorld).pick_child("hall"), None);

    let mut scene: Scene<'_> = roller.with(&mut game as &mut dyn World).this("player");
    let owl: Record = scene.make("owl")?;
    assert_eq!(scene.reroll(owl.name(), "call")?.fields(), owl.fields());
    assert_eq!(scene.roll("loot@5")?.text(), "Oh! opal");
    assert_eq!(scene.say("{this.gold}")?.text(), "7");
    assert_eq!(scene.next_row("gem")?.unwrap().label(), "opal");
    let gold = library.text("{player.gold} {table:gem}")?;
    let () = scene.roll_into(&gold, &mut line)?;
    assert_eq!([&line, scene.roll_target(&gold)?.text(), scene.odds(&gold)?.outcomes()[0].text()], ["7 opal"; 3]);
    assert_eq!(scene.row_odds(&gold)?.rows()[0].label(), "opal");

    let children: [Option<String>; 2] = [scene.pick_child("hall"), scene.pick_child_of_type("hall", "beast")];
    let exits: [Option<String>; 2] = [scene.pick_exit("hall"), scene.pick_unlocked_exit("hall")];
    assert_eq!(children.map(Option::unwrap), ["rat"; 2]);
    assert_eq!(exits.map(Option::unwrap), ["north"; 2]);
    Ok(())
}

#[test]
fn a_data_world_holds_objects() -> Test {
    let mut world: DataWorld = DataWorld::new();
    let () = world.add("hall");
    let () = world.set("rat", "parent", "hall");
    world.set("rat", "types", vec!["rodent"]);
    let () = world.inherit("rodent", ["beast"]);
    check!(world.copy("rat", "mouse"), bool, true);
    let () = world.remove("rat");
    check!(world.objects().collect(), Vec<&str>, ["hall", "mouse"]);
    assert!(world.has("mouse") && world.is_a("mouse", "beast") && world.contents("hall") == ["mouse"]);
    let () = world.unset("mouse", "parent");
    assert_eq!(world.attribute("mouse", "parent"), None);
    assert_json(world.to_json(), json!({"types": {"rodent": ["beast"]}, "objects": {"mouse": {"types": ["rodent"]}}}));
    check!(DataWorld::from_json("world.json", &world.to_json())?, DataWorld, world);

    let handler = |world: &mut DataWorld, event: &mut Event<'_>| {
        world.set("hall", "last", event.name());
        Ok(())
    };
    Roller::new(&library(), 1).with(&mut world.on_event(handler)).roll("loot@5")?;
    check!(world.get("hall", "last"), Option<&Value>, Some(&Value::from("shine")));
    Ok(())
}

#[test]
fn other_formats_are_read_and_written() -> Test {
    check!(["notes.md", "map.png"].map(is_table_file), [bool; 2], [true, false]);
    let notes: &[u8] = b"## Sky\n\n| d6 | Sky |\n|---|---|\n| 1-4 | rain |\n| 5-6 | sun |\n";
    let document: Document = read("sky.md", notes);
    let problems: &[Diagnostic] = document.diagnostics();
    assert!(problems.is_empty() && !document.is_empty());

    let mut limits = Limits::default();
    limits.file_size = 10;
    let refused: Document = read_with_limits("sky.md", notes, &limits);
    assert!(refused.is_empty() && refused.diagnostics()[0].code() == Code::Limit);

    let all: HashSet<&'static Format> = Format::ALL.iter().collect();
    for (format, name, file) in [
        (Format::Json, "json", "sky.json"),
        (Format::Markdown, "markdown", "sky.md"),
        (Format::Csv, "csv", "sky.csv"),
        (Format::Foundry, "foundry", "sky.json"),
    ] {
        check!(format.name(), &'static str, name);
        check!(Format::from_name(name), Option<Format>, Some(format));
        assert!(all.contains(&format) && format.to_string() == name);
        let converted: Converted = convert([document.clone()], format)?;
        let (text, warnings): (&str, &[Diagnostic]) = (converted.text(), converted.warnings());
        assert!(warnings.iter().all(|warning| warning.code() == Code::NotConverted));
        let library = Library::builder().document(read(file, text.as_bytes())).build();
        assert_eq!(library.show("sky")?.find("rain").unwrap().chance().to_string(), "2/3");
    }
    Ok(())
}
