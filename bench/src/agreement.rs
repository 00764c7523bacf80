//! Checking that implementations did the same work.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

pub type Check = fn(&[String], &[String]) -> Result<()>;

/// How many standard deviations a word's two counts may differ by.
const TOLERANCE: f64 = 6.0;

pub fn same_text(ours: &[String], theirs: &[String]) -> Result<()> {
    ensure!(!ours.is_empty() && ours.len() == theirs.len(), "{} lines against {}", ours.len(), theirs.len());
    ours.iter().zip(theirs).try_for_each(|(ours, theirs)| {
        ensure!(ours == theirs, "`{ours}` against `{theirs}`");
        Ok(())
    })
}

/// Checks that each word is about as frequent in both. Letter case and captions are ignored, because
/// each engine has its own rules for them.
pub fn same_words(ours: &[String], theirs: &[String]) -> Result<()> {
    ensure!(ours.len() == theirs.len(), "{} results against {}", ours.len(), theirs.len());
    let mut counts: BTreeMap<String, [f64; 2]> = BTreeMap::new();
    for (side, results) in [ours, theirs].into_iter().enumerate() {
        let labels = results.iter().flat_map(|result| result.lines()).filter_map(|line| line.rsplit(": ").next());
        labels
            .flat_map(str::split_whitespace)
            .for_each(|word| counts.entry(word.to_lowercase()).or_default()[side] += 1.0);
    }
    ensure!(!counts.is_empty(), "the results are empty");
    counts.into_iter().try_for_each(|(word, [ours, theirs])| {
        ensure!((ours - theirs).abs() <= TOLERANCE * (ours + theirs).sqrt(), "`{word}` {ours} times against {theirs}");
        Ok(())
    })
}
