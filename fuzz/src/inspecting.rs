//! Showing tables and calculating odds.

use dashu_ratio::RBig;
use tablecast::{Chance, Library, Odds, Roller, Target};

use crate::{assert_renders, assert_safe_json, ok_or_render};

pub fn check_show(library: &Library, target: &str) {
    if let Some(shown) = ok_or_render(library.show(target)) {
        assert_safe_json(&shown.to_json());
        for input in shown.inputs().iter().filter(|input| !input.options().is_empty()) {
            assert!(input.options().iter().any(|option| option == input.default()), "{input:?}");
        }
    }
}

/// Checks that the chances add up to 1, that a rolled result is among them, and that odds change no state.
pub fn check_odds(roller: &mut Roller, target: &Target) {
    let before = roller.save();
    if let Some(odds) = ok_or_render(roller.odds(target)) {
        assert_chances_sum_to_one(&odds);
        if let Ok(outcome) = roller.clone().roll_target(target)
            && odds.is_exact()
            && odds.rest().is_zero()
        {
            assert!(odds.outcomes().iter().any(|it| it.text() == outcome.text()), "{outcome} is not listed");
        }
    }
    if let Some(odds) = ok_or_render(roller.row_odds(target)) {
        assert_safe_json(&odds.to_json());
        for row in odds.rows() {
            assert!((0.0..=1.0).contains(&row.seen()) && row.seen() <= row.expected() + 1e-6, "{row:?}");
        }
    }
    assert_eq!(roller.save(), before);
}

fn assert_chances_sum_to_one(odds: &Odds) {
    assert_safe_json(&odds.to_json());
    odds.warnings().iter().for_each(assert_renders);
    let fraction = |chance: &Chance| chance.to_string().parse::<RBig>().expect("a chance is a fraction");
    let sum = odds.outcomes().iter().fold(fraction(odds.rest()), |sum, outcome| sum + fraction(outcome.chance()));
    assert_eq!(sum, RBig::ONE);
}
