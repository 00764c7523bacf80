//! Dice: notation, rolls, odds and finding them in prose.
#![no_main]

use std::sync::LazyLock;

use tablecast::internal::Dice;
use tablecast::{Library, Roller};
use tablecast_fuzz::{inspecting, limits, ok_or_render};

static LIBRARY: LazyLock<Library> = LazyLock::new(|| Library::builder().limits(limits()).build());

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(found) = Dice::find(text) {
        assert!(!text[found].is_empty());
    }
    let Some(dice) = ok_or_render(Dice::parse(text, &limits())) else { return };
    let mut roller = Roller::new(&LIBRARY, text);
    let total = ok_or_render(roller.clone().dice(text));
    let (low, high) = dice.bounds();
    assert!(total.is_none_or(|total| (low..=high).contains(&total)));

    let Some(target) = ok_or_render(LIBRARY.target(text)) else { return };
    inspecting::check_odds(&mut roller, &target);
    roller.options_mut().explain = true;
    assert_eq!(ok_or_render(roller.roll_target(&target)).and_then(|outcome| outcome.total()), total);
});
