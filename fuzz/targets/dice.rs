//! Dice: notation, rolls, odds and finding them in prose.
#![no_main]

use std::sync::LazyLock;

use tablecast::internal::Dice;
use tablecast::{Library, Roller};
use tablecast_fuzz::{limits, looking, or_rendered};

static LIBRARY: LazyLock<Library> = LazyLock::new(|| Library::builder().limits(limits()).build());

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(found) = Dice::find(text) {
        assert!(!text[found].is_empty());
    }
    let Some(dice) = or_rendered(Dice::parse(text, &limits())) else { return };
    let mut roller = Roller::new(&LIBRARY, text);
    let total = or_rendered(roller.clone().dice(text));
    let (low, high) = dice.bounds();
    assert!(total.is_none_or(|total| (low..=high).contains(&total)));

    let Some(target) = or_rendered(LIBRARY.target(text)) else { return };
    looking::gives_odds(&mut roller, &target);
    roller.options_mut().explain = true;
    assert_eq!(or_rendered(roller.roll_target(&target)).and_then(|outcome| outcome.total()), total);
});
