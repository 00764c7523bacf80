//! Rolling, and the state that it leaves.

use tablecast::{DataWorld, Error, Library, Record, Roller, Target, Value};

use crate::{assert_renders, assert_safe_json, ok_or_render};

/// Gives the roller the variables that the seed inputs read.
pub fn set_vars(roller: &mut Roller) {
    roller.set_vars([("level", Value::Number(5.0)), ("hp", Value::Number(2.0)), ("sky", "rain".into())]);
}

/// Returns a roller that is restored from the saved state, which must save as the same text.
fn restored(roller: &Roller) -> Roller {
    let saved = roller.save();
    let restored = Roller::restore(roller.library(), &saved).expect(&saved);
    assert_eq!(restored.save(), saved);
    restored
}

/// Checks that `roll_into` agrees with an explained roll on a restored roller, and that a failure changes no state.
pub fn check_roll(roller: &mut Roller, world: &mut DataWorld, target: &Target) {
    let before = roller.save();
    let mut restored = restored(roller);
    set_vars(roller);
    set_vars(&mut restored);
    *restored.options_mut() = *roller.options();
    restored.options_mut().explain = true;

    let mut text = String::new();
    let fast = roller.with(world).this("rat").roll_into(target, &mut text);
    let explained = restored.with(world).this("rat").roll_target(target);
    assert_eq!(fast.is_ok(), explained.is_ok(), "{fast:?}, but {explained:?}");
    match ok_or_render(explained) {
        Some(outcome) => {
            assert_eq!(outcome.text(), text);
            assert_eq!(restored.save(), roller.save());
            outcome.warnings().iter().for_each(assert_renders);
            assert!(!outcome.to_json().contains(char::is_control));
        }
        None => assert_eq!(roller.save(), before),
    }
}

/// Runs a command on a record. A failure must change no state, and a success must leave one that restores.
fn check_command(roller: &mut Roller, command: impl FnOnce(&mut Roller) -> Result<Record, Error>) -> Option<Record> {
    let before = roller.save();
    let record = ok_or_render(command(roller));
    match &record {
        Some(record) => {
            assert_safe_json(&record.to_json());
            assert_eq!(
                restored(roller).record(record.name()).map(|it| it.fields().to_vec()).as_deref(),
                Some(record.fields())
            );
        }
        None => assert_eq!(roller.save(), before),
    }
    record
}

/// Edits the field at this path in every way. A field that is set must keep its value when the record is rolled again.
pub fn check_edits(roller: &mut Roller, name: &str, path: &str) {
    check_command(roller, |roller| roller.reroll(name, path));
    check_command(roller, |roller| roller.lock(name, path));
    let set = check_command(roller, |roller| roller.set_field(name, path, 2.0));
    if let (Some(set), Some(rolled)) = (set, check_command(roller, |roller| roller.reroll(name, ""))) {
        assert_eq!(rolled.get(path), set.get(path));
    }
    check_command(roller, |roller| roller.unlock(name, path));
}

/// Makes a record if the key names a record table, and edits its first and last field and a record in each.
pub fn check_record(roller: &mut Roller, key: &str) {
    check_command(roller, |roller| roller.make_as(key, "named"));
    let Some(record) = check_command(roller, |roller| roller.make(key)) else { return };
    for (field, _) in record.fields().first().into_iter().chain(record.fields().last()) {
        check_edits(roller, record.name(), &format!("{field}.1"));
        check_edits(roller, record.name(), field);
    }
}

/// Stores a text under its own name, and under one that the seed inputs read.
pub fn check_store(roller: &mut Roller, text: &str) {
    for name in [text, "day"] {
        if ok_or_render(roller.store(name, text)).is_some() {
            assert_eq!(restored(roller).stored(name), roller.stored(name));
        }
    }
}

/// Uses each of these tables in every way, twice, so that lists advance.
pub fn check_tables(roller: &mut Roller, keys: &[String]) {
    let mut world = DataWorld::new();
    for key in keys.iter().chain(keys) {
        check_record(roller, key);
        ok_or_render(roller.next_row(key));
        ok_or_render(roller.cards_left(key));
        if let Some(target) = ok_or_render(roller.library().target(key)) {
            check_roll(roller, &mut world, &target);
        }
    }
}

/// Returns the first few keys that are not built in.
pub fn user_keys(library: &Library) -> Vec<String> {
    library.tables().filter(|table| table.file().is_some()).take(8).map(|table| table.key().to_owned()).collect()
}
