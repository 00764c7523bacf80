//! A weighted pick, to a string.

use anyhow::Result;
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand_distr::Distribution;
use rand_distr::weighted::WeightedAliasIndex;
use serde_json::{Value, json};

use super::rolling;
use crate::comparison::{Bar, Comparison, IntoBuffer};
use crate::files;

/// A label's first word tells its weight, so that counting words detects wrong odds even with 100,000 rows.
const RARITIES: [(&str, u32); 5] = [("mythic", 1), ("rare", 3), ("odd", 7), ("plain", 12), ("common", 20)];

pub fn comparisons() -> Result<Vec<Comparison>> {
    [("100", 100), ("100,000", 100_000)].into_iter().map(comparison).collect()
}

fn comparison((shown, count): (&str, usize)) -> Result<Comparison> {
    let rarities = (0..count).zip(RARITIES.into_iter().cycle());
    let (labels, weights): (Vec<String>, Vec<u32>) =
        rarities.map(|(number, (rarity, weight))| (format!("{rarity} item {number}"), weight)).unzip();
    let rows: Value =
        labels.iter().zip(&weights).map(|(label, weight)| json!({"label": label, "weight": weight})).collect();
    let file = files::write("loot.json", &json!({"key": "loot", "table": rows}).to_string())?;
    let (alias, mut rng) = (WeightedAliasIndex::new(weights)?, SmallRng::seed_from_u64(1));
    let pick = IntoBuffer(move |text: &mut String| {
        text.clear();
        text.push_str(&labels[alias.sample(&mut rng)]);
    });
    let comparison = Comparison::new(format!("weighted pick, {shown} rows"), rolling(&file, "loot")?);
    Ok(comparison.against("`rand_distr` alias table", Bar::WithinTimes(2.0), pick))
}
