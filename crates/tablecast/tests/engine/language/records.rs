use tablecast::{Code, Roller};

use super::said;
use crate::{library, roller};

const TOWN: &str = r#"[
    {"key": "shop", "fields": {"keeper": "{int:1:999999}", "sign": "at {this.keeper}"}},
    {"key": "town", "fields": {"size": "{int:1:999999}", "shops": "{{=make(shop, 2)}}", "mayor": "{{=this.shops[1].keeper}}"}}
]"#;

fn town() -> Roller {
    let mut roller = roller(TOWN);
    roller.make_as("town", "oak").unwrap();
    roller
}

/// The size, the two keepers and the mayor.
fn values(roller: &mut Roller) -> [String; 4] {
    ["size", "shops.1.keeper", "shops.2.keeper", "mayor"].map(|path| said(roller, &format!("{{oak.{path}}}")))
}

fn changed_by(roller: &mut Roller, path: &str) -> [bool; 4] {
    let before = values(roller);
    roller.reroll("oak", path).unwrap();
    let after = values(roller);
    std::array::from_fn(|at| before[at] != after[at])
}

#[test]
fn a_reroll_changes_a_field_and_what_reads_it() {
    for (path, expected) in [
        ("size", [true, false, false, false]),
        ("shops.1.keeper", [false, true, false, true]),
        ("shops.2", [false, false, true, false]),
        ("shops", [false, true, true, true]),
        ("", [true; 4]),
    ] {
        assert_eq!(changed_by(&mut town(), path), expected, "{path}");
    }
}

#[test]
fn a_locked_field_survives_a_save_and_any_reroll() {
    let mut roller = town();
    roller.set_field("oak", "shops.1.keeper", "Wren").unwrap();
    assert_eq!(roller.lock("oak", "size").unwrap().locked(), ["size", "shops.1.keeper"]);
    let roller = &mut Roller::restore(&library(TOWN), &roller.save()).unwrap();
    assert_eq!(changed_by(roller, ""), [false, false, true, false]);
    assert_eq!(said(roller, "{oak.mayor} {oak.shops.1.sign}"), "Wren at Wren");
    roller.unlock("oak", "size").unwrap();
    assert_eq!(changed_by(roller, "size"), [true, false, false, false]);
}

#[test]
fn a_bad_name_or_path_is_an_error_and_changes_nothing() {
    let mut roller = town();
    let before = roller.save();
    assert_eq!(roller.make_as("town", "oak").unwrap_err().code(), Code::DuplicateKey);
    assert_eq!(roller.make_as("town", "a.b").unwrap_err().code(), Code::Syntax);
    assert_eq!(roller.store("oak", 1).unwrap_err().code(), Code::DuplicateKey);
    for path in ["shops.3.keeper", "shops.1.keepr", "size.1"] {
        assert!(roller.reroll("oak", path).is_err() && roller.set_field("oak", path, 1).is_err(), "{path}");
    }
    assert_eq!(roller.save(), before);
}

#[test]
fn a_copy_of_a_record_follows_the_original() {
    let mut roller = roller(
        r#"[{"key": "man", "fields": {"name": "Al"}}, {"key": "inn", "fields": {"host": "{{=make(man)}}", "boss": "{{=this.host}}"}}]"#,
    );
    roller.make("inn").unwrap();
    for name in ["Bob", "Cy"] {
        assert_eq!(roller.set_field("inn1", "host.name", name).unwrap().locked(), ["host.name"]);
        assert_eq!(said(&mut roller, "{inn1.boss.name}"), name);
    }
    assert!(roller.set_field("inn1", "host", "Di").is_err());
}

#[test]
fn a_record_remembers_its_inputs() {
    let library = library(r#"{"fields": {"size": "{{ask:size:small|big|vast}}{{=size}}"}}"#);
    let mut roller = Roller::new(&library, 1);
    roller.set_vars([("Size", "BIG"), ("secret", "x")]);
    roller.make("t").unwrap();
    assert!(!roller.save().contains("secret"));
    let mut roller = Roller::restore(&library, &roller.save()).unwrap();
    assert_eq!(roller.reroll("t1", "").unwrap().to_string(), "Size: big");
    roller.set_vars([("size", "vast")]);
    roller.reroll("t1", "").unwrap();
    roller.set_vars([("other", 1)]);
    assert_eq!(roller.reroll("t1", "").unwrap().to_string(), "Size: vast");
}
