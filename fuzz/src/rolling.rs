//! Rolling, and the state that it leaves.

use tablecast::{DataWorld, Library, Roller, Target};

use crate::{is_sound_json, or_rendered, renders};

/// The fast way, the explained way and a restored roller agree, and a failure changes no state.
pub fn rolls(roller: &mut Roller, world: &mut DataWorld, target: &Target) {
    let before = roller.save();
    let mut restored = Roller::restore(roller.library(), &before).expect(&before);
    assert_eq!(restored.save(), before);
    *restored.options_mut() = *roller.options();
    restored.options_mut().explain = true;

    let mut text = String::new();
    let fast = roller.with(world).this("rat").roll_into(target, &mut text);
    let explained = restored.with(world).this("rat").roll_target(target);
    assert_eq!(fast.is_ok(), explained.is_ok(), "{fast:?}, but {explained:?}");
    match or_rendered(explained) {
        Some(outcome) => {
            assert_eq!(outcome.text(), text);
            assert_eq!(restored.save(), roller.save());
            outcome.warnings().iter().for_each(renders);
            assert!(!outcome.to_json().contains(char::is_control));
        }
        None => assert_eq!(roller.save(), before),
    }
}

/// Makes a record if the key is of one, and rolls its first field again.
pub fn makes(roller: &mut Roller, key: &str) {
    let before = roller.save();
    let Some(record) = or_rendered(roller.make(key)) else { return assert_eq!(roller.save(), before) };
    is_sound_json(&record.to_json());
    if let Some((field, _)) = record.fields().first() {
        or_rendered(roller.reroll(record.name(), field));
    }
}

/// Uses each of these tables in every way, twice, so that lists move on.
pub fn plays(roller: &mut Roller, keys: &[String]) {
    let mut world = DataWorld::new();
    for key in keys.iter().chain(keys) {
        makes(roller, key);
        or_rendered(roller.next_row(key));
        or_rendered(roller.cards_left(key));
        if let Some(target) = or_rendered(roller.library().target(key)) {
            rolls(roller, &mut world, &target);
        }
    }
}

/// The first few keys that are not built in.
pub fn keys(library: &Library) -> Vec<String> {
    library.tables().filter(|table| table.file().is_some()).take(8).map(|table| table.key().to_owned()).collect()
}
