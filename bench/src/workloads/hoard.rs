//! A hoard with an input, a filter, a loop and a sum: `workloads/hoard.md`, for a level that changes each time.

use anyhow::Result;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use tablecast::Roller;

use super::{BASELINE, library};
use crate::comparison::{Bar, Comparison, IntoBuffer};
use crate::files;

const LEVELS: u32 = 12;
/// Each gem's name, value and level.
const GEMS: [(&str, u32, u32); 8] = [
    ("agate", 10, 1),
    ("turquoise", 15, 1),
    ("moonstone", 40, 2),
    ("amber", 75, 3),
    ("garnet", 100, 4),
    ("pearl", 150, 5),
    ("topaz", 400, 8),
    ("ruby", 3000, 16),
];

pub fn comparisons() -> Result<Vec<Comparison>> {
    let library = library(&files::path("workloads/hoard.md"))?;
    let (target, mut roller, mut level) = (library.target("loot")?, Roller::new(&library, 1), 0);
    let ours = IntoBuffer(move |text: &mut String| {
        level = level % LEVELS + 1;
        roller.set_vars([("level", i64::from(level))]);
        roller.roll_into(&target, text).unwrap();
    });
    let (mut rng, mut level) = (SmallRng::seed_from_u64(1), 0);
    let by_hand = IntoBuffer(move |text: &mut String| {
        level = level % LEVELS + 1;
        baseline(level, &mut rng, text);
    });
    let comparison = Comparison::new("hoard with an input, a loop and a sum", ours);
    Ok(vec![comparison.against(BASELINE, Bar::WithinTimes(5.0), by_hand)])
}

fn baseline(level: u32, rng: &mut SmallRng, text: &mut String) {
    let coins = (0..level).map(|_| rng.random_range(1..=6)).sum::<u32>() * 100;
    let (gems, mut total) = (GEMS.iter().filter(|gem| gem.2 <= level).collect::<Vec<_>>(), coins);
    text.clear();
    text.push_str("Coins: ");
    push_with_commas(coins, text);
    text.push_str(" gp\nGems: ");
    for found in 0..rng.random_range(1..=4) + level / 2 {
        let (name, value, _) = *gems[rng.random_range(0..gems.len())];
        text.extend([if found > 0 { ", " } else { "" }, name, " (", itoa::Buffer::new().format(value), " gp)"]);
        total += value;
    }
    text.push_str("\nTotal: ");
    push_with_commas(total, text);
    text.push_str(" gp");
}

fn push_with_commas(number: u32, text: &mut String) {
    if number < 1000 {
        return text.push_str(itoa::Buffer::new().format(number));
    }
    push_with_commas(number / 1000, text);
    text.extend([",", &itoa::Buffer::new().format(1000 + number % 1000)[1..]]);
}
