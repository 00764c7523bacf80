//! Listing, showing and odds.

use dashu_ratio::RBig;
use tablecast::{Chance, Library, Odds, Roller, Target};

use crate::{is_sound_json, or_rendered, renders};

pub fn shows(library: &Library, target: &str) {
    if let Some(shown) = or_rendered(library.show(target)) {
        is_sound_json(&shown.to_json());
    }
}

/// The chances add up to 1, a result that is rolled is among them, and looking changes no state.
pub fn gives_odds(roller: &mut Roller, target: &Target) {
    let before = roller.save();
    if let Some(odds) = or_rendered(roller.odds(target)) {
        adds_up(&odds);
        if let Ok(outcome) = roller.clone().roll_target(target)
            && odds.is_exact()
            && odds.rest().is_zero()
        {
            assert!(odds.outcomes().iter().any(|it| it.text() == outcome.text()), "{outcome} is not listed");
        }
    }
    if let Some(odds) = or_rendered(roller.row_odds(target)) {
        is_sound_json(&odds.to_json());
        for row in odds.rows() {
            assert!((0.0..=1.0).contains(&row.seen()) && row.seen() <= row.expected() + 1e-6, "{row:?}");
        }
    }
    assert_eq!(roller.save(), before);
}

fn adds_up(odds: &Odds) {
    is_sound_json(&odds.to_json());
    odds.warnings().iter().for_each(renders);
    let fraction = |chance: &Chance| chance.to_string().parse::<RBig>().expect("a chance is a fraction");
    let sum = odds.outcomes().iter().fold(fraction(odds.rest()), |sum, outcome| sum + fraction(outcome.chance()));
    assert_eq!(sum, RBig::ONE);
}
