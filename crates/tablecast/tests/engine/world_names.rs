//! How names in texts find a world's objects and attributes, and what `check` says of those that find none.

use serde_json::json;
use tablecast::{DataWorld, Library, Roller};

fn world() -> DataWorld {
    let objects = json!({
        "game": {"alarm": true, "score": 7, "stage": 1, "weather": "rain"},
        "player": {"gold": 3, "hp": 5, "door1": true, "holds": "lamp", "stats": {"golds": 1}},
        "lamp": {"alias": "brass lamp"},
    });
    DataWorld::from_json("w.json", &json!({"objects": objects}).to_string()).unwrap()
}

#[test]
fn a_bare_name_may_be_an_attribute_of_game() {
    let library = Library::new();
    for (text, want) in [
        ("{if alarm:ring}{if not alarm:hush}{if score>5: loud}", "ring loud"),
        ("{either weather=rain:wet|dry} {select:stage:a:b}", "wet b"),
        ("{set:score:1}{either score>5:high|low}", "low"),
        ("{keep:stage:0}{select:stage:a:b}", "0a"),
        ("{if unheard:x}{if name:x}{if gold:x}{if weather=weather:x}.", "."),
    ] {
        let (mut roller, mut world) = (Roller::new(&library, 1), world());
        roller.options_mut().strict = true;
        let odds = roller.with(&mut world).odds(&library.text(text).unwrap()).unwrap();
        assert_eq!(odds.outcomes().iter().map(|it| it.text()).collect::<Vec<_>>(), [want]);
        assert_eq!(roller.with(&mut world).say(text).unwrap().text(), want);
    }
}

/// The help of each finding in a table that has this one row.
fn helps(row: &str) -> Vec<String> {
    let tables = json!([{"key": "t", "table": [row]}, {"key": "alien", "fields": {"golds": "3"}}]);
    let found = Library::builder().json("t.json", tables.to_string()).build().check_with_world(&world());
    found.iter().map(|finding| finding.help().unwrap().to_owned()).collect()
}

#[test]
fn check_finds_misspelt_objects_and_attributes() {
    for (row, meant) in [
        ("{palyer.gold}", "player"),
        ("{player.glod}", "gold"),
        ("{player.Gold}", "gold"),
        ("{oneof:a|{if game.alram:b}}", "alarm"),
        ("{if scroe>5:a}", "score"),
        ("{select:player.holds.alais:a:b}", "alias"),
        ("{this.alais}", "alias"),
        ("{pick:child:lmap}", "lamp"),
    ] {
        assert_eq!(helps(row), [format!("did you mean `{meant}`?")], "{row}");
    }
    assert_eq!(helps("{dragon.gold}"), ["correct the name, or add the object"]);
}

#[test]
fn check_accepts_what_may_be_set_later() {
    for row in [
        "{if player.poisoned:a}{if player.mp:b}{if player.cold:c}{if player.door2:d}{if lamp.gold:e}{if met:f}",
        "{player.name} {player.holds.alias} {player.stats.golds} {this.golds} {alien2.golds}",
        "{set:who:lamp}{who.alias}{set:scores:1}{if scores:a}{row:r:color}{r.label}{pick:child:this}",
    ] {
        assert_eq!(helps(row), [""; 0], "{row}");
    }
}
