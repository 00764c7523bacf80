//! Rolling, and the state that it leaves.

use tablecast::{DataWorld, Library, Roller, Target};

use crate::{assert_renders, assert_safe_json, ok_or_render};

/// Checks that `roll_into` agrees with an explained roll on a restored roller, and that a failure changes no state.
pub fn check_roll(roller: &mut Roller, world: &mut DataWorld, target: &Target) {
    let before = roller.save();
    let mut restored = Roller::restore(roller.library(), &before).expect(&before);
    assert_eq!(restored.save(), before);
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

/// Makes a record if the key names a record table, and rolls its first field again.
pub fn check_record(roller: &mut Roller, key: &str) {
    let before = roller.save();
    let Some(record) = ok_or_render(roller.make(key)) else { return assert_eq!(roller.save(), before) };
    assert_safe_json(&record.to_json());
    if let Some((field, _)) = record.fields().first() {
        ok_or_render(roller.reroll(record.name(), field));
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
