//! A user's program, written against what the Rust API gained with generators. Never edit it: see ../README.md.
//!
//! Results have explicit types, so that a changed signature fails to compile.

use std::fmt::Debug;

use serde_json::json;
use tablecast::{
    Code, DataWorld, Diagnostic, Document, Error, Input, Library, Limits, Mode, Record, Roller, Severity, ShownRow,
    TableInfo, Value,
};
use tablecast_formats::{read, read_in_folder};

type Test = Result<(), Error>;

const FAIR: &[u8] = include_bytes!("fair.md");

/// Asserts that an expression has exactly this type, and this value.
macro_rules! check {
    ($actual:expr, $type:ty, $expected:expr) => {
        assert_eq!(std::convert::identity::<$type>($actual), $expected)
    };
}

fn library() -> Library {
    Library::builder().document(read("fair.md", FAIR)).build()
}

fn roller() -> Roller {
    Roller::new(&library(), "moon")
}

fn parse(json: String) -> serde_json::Value {
    serde_json::from_str(&json).unwrap()
}

/// Compiles only while `Input` keeps its traits.
const _: fn() = || {
    fn comparable<T: Clone + Debug + Send + Sync + Eq + 'static>() {}
    comparable::<Input>();
};

/// The template draws only on dice, directives and list modes, whose choices a seed promises.
#[test]
fn a_seed_gives_the_same_visits() -> Test {
    let mut roller = roller();
    let first = "### Day 1\n\nThe toll is *8*, which leaves 4. A green flag flies.\n\n\
        - Cards: Well, Lantern, Scythe\n- Music: jig, reel, march\n- Games: darts, quoits, darts";
    assert_eq!(roller.roll("visit")?.text(), first);

    let mut roller = Roller::restore(&library(), &roller.save())?;
    let () = roller.set_vars([("sky", Value::from("wet")), ("purse", 20.into())]);
    let second = "### Day 2\n\nThe toll is *7*, which leaves 13. A red flag flies.\nThe field is mud.\n\n\
        - Cards: Ferry, Lantern, Well\n- Music: reel, jig, march\n- Games: skittles, quoits, skittles";
    assert_eq!(roller.roll("visit")?.text(), second);
    Ok(())
}

#[test]
fn tags_settings_and_filters_choose_the_rows() -> Test {
    let mut roller = roller();
    roller.options_mut().strict = true;
    roller.set_vars([("sky", "dry")]);
    let halt = roller.roll("gate")?;
    check!(halt.rows()[0].id(), Option<&str>, Some("halt"));
    assert_eq!(parse(halt.rows()[0].to_json())["id"], "halt");
    assert_eq!(halt.events(), ["bell"]);
    let lists = roller.say("{table:gate*2} {table:hours*3} {table:hints}{table:hints} {table:mascots}")?;
    assert_eq!(lists.text(), "Go in., Go in. noon, dusk, noon Try the tent. ferret");
    assert_eq!(roller.name("folk:female")?.text(), "Una Reed");
    roller.set_vars([("sky", "wet")]);
    assert_eq!(roller.say("{table:cries} {table:cries} {table:cries}")?.text(), "Dry socks! Pies! Dry socks!");

    roller.set_vars([("luck", 3)]);
    assert_eq!(roller.say("{table:prizes}/{table:prizes}")?.text(), "goose/");
    roller.set_vars([("luck", 1)]);
    assert_eq!(roller.roll("prizes")?.text(), "ribbon");
    assert_eq!(roller.roll("wares[kind=food and price>luck]#ware")?.text(), "cheese");
    assert_eq!(roller.say(r#"{{=join(sort(distinct(wares, 3), "price").ware, "<")}}"#)?.text(), "bun<cheese<kettle");
    Ok(())
}

#[test]
fn a_library_describes_inputs_settings_and_loose_tables() -> Test {
    let library = library();
    let find = |key: &str| -> TableInfo<'_> { library.all_tables().find(|table| table.key() == key).unwrap() };
    check!([find("mascots").is_loose(), find("cards").is_loose()], [bool; 2], [true, false]);
    assert_eq!(parse(find("mascots").to_json())["loose"], true);
    let inputs: Vec<Input> = find("visit").inputs();
    check!(library.show("visit")?.inputs(), &[Input], inputs);
    check!([inputs[0].name(), inputs[1].name(), inputs[1].default()], [&str; 3], ["sky", "purse", "12"]);
    check!(inputs[0].options(), &[String], ["dry", "wet"]);
    assert_eq!(parse(find("visit").to_json())["inputs"][0]["options"], json!(["dry", "wet"]));

    let prizes = library.show("prizes")?;
    let (goose, ribbon): (&ShownRow, &ShownRow) = (&prizes.rows()[0], &prizes.rows()[1]);
    let settings: [Option<&str>; 3] = [goose.id(), goose.when(), ribbon.weight()];
    assert_eq!(settings, ["goose", "luck > 2", "3 - luck"].map(Some));
    check!([goose.is_once(), ribbon.is_once()], [bool; 2], [true, false]);
    assert_eq!((library.show("cries")?.mode(), Mode::Best.name()), (Mode::Best, "best"));
    Ok(())
}

#[test]
fn values_are_given_and_stored() -> Test {
    let mut roller = roller();
    let pack: Value = Value::from_json(r#"["rope", "lamp"]"#)?;
    check!(pack.to_json(), String, r#"["rope","lamp"]"#);
    let () = roller.store("pack", pack.clone())?;
    assert_eq!(roller.say("{{store:last:pack[2]}}{{=last}}")?.text(), "lamp");
    check!(roller.stored("pack"), Option<Value>, Some(pack));
    let mut names: Vec<&str> = roller.stored_names().collect();
    names.sort_unstable();
    assert_eq!(names, ["last", "pack"]);
    roller.set_vars(vec![("sky".to_owned(), "green")]);
    assert_eq!(roller.roll("visit").unwrap_err().code(), Code::BadInput);
    Ok(())
}

#[test]
fn records_are_named_edited_and_locked() -> Test {
    let mut roller = roller();
    roller.set_vars([("size", 3)]);
    let corner: Record = roller.make_as("stall", "corner")?;
    assert_eq!((corner.name(), corner.get("Tables")), ("corner", Some(&6.into())));
    assert_eq!(corner.get("Stock"), Some(&vec!["kettle", "2 pots"].into()));
    let locked: Record = roller.lock("corner", "Keeper")?;
    check!(locked.locked(), Vec<String>, ["Keeper"]);
    assert_eq!(parse(locked.to_json())["locked"], json!(["Keeper"]));
    assert_eq!(roller.reroll("corner", "")?.get("Keeper"), Some(&"Ada".into()));
    let unlocked: Record = roller.unlock("corner", "Keeper")?;
    assert!(unlocked.locked().is_empty());
    let edited: Record = roller.set_field("corner", "Keeper", "Wren")?;
    assert_eq!(edited.get("Sign"), Some(&"Wren and kin".into()));

    let mut world = DataWorld::new();
    let mut scene = roller.with(&mut world);
    let lane: Record = scene.make_as("lane", "east")?;
    let lane: Record = scene.set_field(lane.name(), "Stalls.2.Keeper", "Moss")?;
    assert_eq!(lane.locked(), ["Stalls.2.Keeper"]);
    assert_eq!(scene.say("{east.stalls.2.sign}")?.text(), "Moss and kin");
    Ok(())
}

#[test]
fn instructions_worlds_and_saves_are_checked() -> Test {
    let has = |found: Vec<Diagnostic>, code: Code| found.iter().any(|each| each.code() == code);
    let mut roller = roller();
    roller.options_mut().follow = true;
    assert_eq!(roller.roll("raffle@1")?.text(), "ferret");
    assert!(has(library().check_instructions(), Code::UnknownTable));
    roller.options_mut().extra_warnings = true;
    assert!(!roller.roll("wares@7")?.warnings().is_empty());

    let purse = Library::builder().json("purse.json", r#"["{player.glod}"]"#).build();
    let mut world = DataWorld::new();
    world.set("player", "gold", 1);
    assert!(has(purse.check_with_world(&world), Code::Unresolved));
    roller.roll("cards")?;
    roller.set_library(&purse);
    assert!(has(roller.check_state(), Code::StaleState));

    let codes = [Code::StaleState, Code::DuplicateId, Code::BadInput, Code::HiddenTable];
    assert_eq!(codes.map(Code::name), ["stale-state", "duplicate-id", "bad-input", "hidden-table"]);
    Ok(())
}

#[test]
fn a_host_reads_files_and_reports_its_own_problems() {
    let mut limits = Limits::default();
    let document: Document = read_in_folder("notes/sky.json", br#"{"table": ["rain"]}"#, &limits);
    check!((document.file(), document.len()), (&str, usize), ("notes/sky.json", 1));
    let not_utf8: Document = read("drinks.csv", b"d2,Drink\n1,\xf7\xe0\xe9\n2,\xea\xe2\xe0\xf1\n");
    limits.file_size = 10;
    let sizes: [Result<(), Error>; 2] = [limits.check_file_size(10u64), limits.check_file_size(11u64)];
    let [Ok(()), Err(too_large)] = sizes else { panic!("the limit is not at 10 bytes") };
    let library = Library::builder().document(Document::from_error("big.md", too_large)).document(not_utf8).build();
    assert!(library.diagnostics().iter().any(|found| (found.file(), found.code()) == (Some("big.md"), Code::Limit)));
    let drinks = library.tables().find(|table| table.file() == Some("drinks.csv")).unwrap();
    let guesses: Vec<&Diagnostic> = drinks.diagnostics().collect();
    assert!(guesses.iter().any(|guess| guess.code() == Code::Guessed));

    let mine: Diagnostic = Diagnostic::new(Code::Host, "no such sound")
        .with_severity(Severity::Warning)
        .with_help("add it".to_owned())
        .with_place("cues.txt", "door\nplay gong", 10..14);
    assert_eq!((mine.message(), mine.help(), mine.severity()), ("no such sound", Some("add it"), Severity::Warning));
    check!([mine.column(), mine.end_line(), mine.end_column()], [Option<usize>; 3], [6, 2, 10].map(Some));
}
