//! Dice that are parsed once.

use std::hint::black_box;

use anyhow::Result;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use tablecast::{Dice, Library, Roller};
use tyche::dice::roller::FastRand;

use super::BASELINE;
use crate::comparison::{Bar, Comparison, ReturnsValue};

pub fn comparisons() -> Result<Vec<Comparison>> {
    let keep_three = |rng: &mut SmallRng| {
        let [a, b, c, d] = [d6(rng), d6(rng), d6(rng), d6(rng)];
        a + b + c + d - a.min(b).min(c).min(d)
    };
    Ok(vec![
        comparison("3d6+2", 5.0, |rng| d6(rng) + d6(rng) + d6(rng) + 2)?,
        comparison("4d6kh3", 5.0, keep_three)?,
        comparison("100d6", 2.0, |rng| (0..100).map(|_| d6(rng)).sum())?,
    ])
}

fn d6(rng: &mut SmallRng) -> u32 {
    rng.random_range(1..=6)
}

fn comparison(typed: &str, bar: f64, baseline: impl Fn(&mut SmallRng) -> u32 + 'static) -> Result<Comparison> {
    let (dice, mut roller): (Dice, _) = (typed.parse()?, Roller::new(&Library::new(), 1));
    let (expression, mut tyche_rng): (tyche::Expr, _) = (typed.parse()?, FastRand::with_seed(1));
    let mut rng = SmallRng::seed_from_u64(1);
    let tyche = ReturnsValue(move || black_box(&expression).eval(&mut tyche_rng).unwrap().calc().unwrap());
    Ok(Comparison::new(format!("`{typed}`"), ReturnsValue(move || roller.roll_dice(black_box(&dice)).unwrap()))
        .against("`tyche`", Bar::TimesAsFast(bar), tyche)
        .against(BASELINE, Bar::None, ReturnsValue(move || baseline(&mut rng))))
}
