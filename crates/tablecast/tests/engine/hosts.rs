//! The API that a game uses: worlds, events, custom tokens, look-ups, rows and random picks.

use std::error::Error as _;

use tablecast::{Code, DataWorld, Document, Error, Library, Mode, Roller, Row, Table, Value};

use crate::{library, roller};

#[test]
fn libraries_rollers_and_targets_can_move_between_threads() {
    fn takes<T: Send + Sync + Clone + 'static>(_: &T) {}
    let library = Library::new();
    let (mut roller, target) = (Roller::new(&library, 42), library.target("d100").unwrap());
    takes(&(library.clone(), roller.clone(), target.clone()));
    let elsewhere = std::thread::spawn(move || Roller::new(&library, "42").roll_target(&target).unwrap().total());
    assert_eq!(elsewhere.join().unwrap(), roller.roll("d100").unwrap().total());
}

#[test]
fn an_event_handler_runs_before_the_label_and_can_print_and_roll() {
    let mut roller = roller(r#"[{"event": "mint", "label": "You have {purse.gold}."}]"#);
    let mut world = DataWorld::new();
    let mut handled = world.on_event(|world, event| {
        world.set("purse", "gold", event.dice("3d1")?);
        event.say(&format!("{{{}}}!", event.name()));
        Ok(())
    });
    let outcome = roller.with(&mut handled).roll("t").unwrap();
    assert_eq!((outcome.text(), outcome.rows()[0].label()), ("{mint}! You have 3.", "You have 3."));
}

#[test]
fn a_host_error_is_returned_and_changes_no_state() {
    let library = Library::builder().token("fail", |_| Err(Error::host(std::fmt::Error))).build();
    let mut roller = Roller::new(&library, 1);
    let text = "{deck:a|b|c}{keep:x:{roll:d6}}{if this.breaks:{{fail}}}";
    let mut world = DataWorld::new();
    world.add("it");
    for _ in 0..7 {
        let before = roller.save();
        world.set("it", "breaks", true);
        let error = roller.with(&mut world).this("it").say(text).unwrap_err();
        assert!(error.code() == Code::Host && error.source().unwrap().is::<std::fmt::Error>());
        assert_eq!(roller.save(), before);
        world.set("it", "breaks", false);
        roller.with(&mut world).this("it").say(text).unwrap();
    }
}

#[test]
fn a_custom_token_needs_double_braces_overrides_a_built_in_and_is_not_expanded_again() {
    let echo = |call: &mut tablecast::TokenCall| Ok(format!("{{roll:{}}}", call.arguments().join("+")));
    let library = Library::builder().token("echo", echo).token("name", |_| Ok("Nobody".into())).build();
    let said = Roller::new(&library, 1).say("{{echo:{roll:d1}:2}} {{echo}} {echo:3} {{name:dutch}}").unwrap();
    assert_eq!(said.text(), "{roll:1+2} {roll:} {echo:3} Nobody");
}

#[test]
fn a_look_up_is_asked_once_for_each_missing_key() {
    let (sender, asked) = std::sync::mpsc::channel();
    let store = move |key: &str| {
        sender.send(key.to_owned()).unwrap();
        (key == "b").then(|| Document::from_json("b", r#"{"tables": {"x": ["{table:a}{table:c}{table:c:y}"]}}"#))
    };
    let library = Library::builder().json("a.json", r#"["{chance:9:{table:b:x}}"]"#).look_up(store).build();
    assert_eq!(asked.try_iter().collect::<Vec<_>>(), ["b", "c"]);
    assert_eq!(library.missing_keys(), ["c"]);
}

#[test]
fn the_next_row_has_its_number_and_columns() {
    let rows = [
        Row::new("").field("fruit", "pear").field("pips", 5),
        Row::new("").field("fruit", "{upper:fig}").event("drop"),
    ];
    let mut roller = Roller::new(&Library::builder().table(Table::new("bowl").mode(Mode::Once).rows(rows)).build(), 1);
    let [first, second, third] = [(); 3].map(|()| roller.next_row("bowl").unwrap());
    assert_eq!(first.map(|row| (row.number(), row.get("pips").cloned())), Some((1, Some(Value::Number(5.0)))));
    let second = second.unwrap();
    assert_eq!((second.number(), second.get("Fruit"), second.event()), (2, Some(&"FIG".into()), Some("drop")));
    assert_eq!(third, None);
}

#[test]
fn a_table_built_in_code_supports_dice_and_subtables_and_reports_mistakes() {
    let rows = [Row::new("low").range("1").subtable("extra"), Row::new("high").range("2+")];
    let table = Table::new("t").dice("d1").rows(rows).subtable(Table::new("extra").row("more"));
    let library = Library::builder().table(table).table(Table::new("bad").row(Row::new("x").weight(-1))).build();
    let mut roller = Roller::new(&library, 1);
    assert_eq!(roller.roll("t").unwrap().text(), "low\nExtra: more");
    assert_eq!(roller.roll("bad").unwrap_err().code(), Code::BadWeight);
}

#[test]
fn a_target_follows_a_hot_reload() {
    let (mut roller, mut text) = (roller(r#"{"mode": "deck", "table": ["a"]}"#), String::new());
    let target = roller.library().target("t").unwrap();
    roller.roll_into(&target, &mut text).unwrap();
    roller.set_library(&library(r#"{"mode": "deck", "table": ["a", "b"]}"#));
    assert_eq!(roller.cards_left("t").unwrap(), Some((1, 2)));
    roller.roll_into(&target, &mut text).unwrap();
    assert_eq!(text, "b");
}

#[test]
fn an_empty_pick_gives_nothing() {
    let (mut roller, mut world) = (Roller::new(&Library::new(), 1), DataWorld::new());
    assert_eq!((roller.pick::<u8>(&[]), roller.pick_string(""), roller.chance_in(1, 0)), (None, None, false));
    let mut scene = roller.with(&mut world);
    assert_eq!(
        [
            scene.pick_child("x"),
            scene.pick_child_of_type("x", "y"),
            scene.pick_exit("x"),
            scene.pick_unlocked_exit("x")
        ],
        [None, None, None, None]
    );
}

#[test]
fn built_in_tables_ignore_user_tables_with_the_same_keys_and_never_warn() {
    let mut roller = roller(r#"{"npc": ["mine"], "color": ["plaid"], "rumor": ["none"]}"#);
    roller.options_mut().strict = true;
    let library = roller.library().clone();
    for table in library.tables().filter(|table| table.file().is_none()) {
        for _ in 0..200 {
            let text = String::from(roller.roll(table.key()).unwrap());
            assert!(!text.is_empty() && !text.contains(['{', '}']) && !text.contains("plaid"), "{text}");
        }
    }
}
