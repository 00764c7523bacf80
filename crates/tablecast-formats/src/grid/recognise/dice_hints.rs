//! Finds the dice for a table whose header has none, in the titles and paragraphs around it.

use std::cell::LazyCell;

use tablecast::Limits;
use tablecast::internal::Dice;

use super::advantage::{only_says_which_to_keep, with_kept_die};
use super::coverage::Coverage;
use super::named_dice::{NamedDice, named_dice, names_a_modifier};
use super::printed_dice::equally_likely_totals;
use crate::words::{is_listed, words};

/// Returns the first dice in these texts whose lowest and highest totals match the table's keys. Within a
/// text, dice that come after the word "roll" are tried first.
///
/// If there are none, it returns dice that nearly match, provided that they are in the first text or come after
/// the word "roll". Dice nearly match if the table has extra rows for a modifier, or lacks its last few rows.
///
/// ```text
/// Roll 1d6 + the days lost.
/// 1-6 | nothing
/// 7-9 | hunger
/// ```
pub fn dice_that_fit<'t>(texts: impl IntoIterator<Item = &'t str>, keys: &Coverage, limits: &Limits) -> Option<String> {
    let mut near_fit = None;
    let texts: Vec<&str> = texts.into_iter().collect();
    let page_names_modifier = LazyCell::new(|| texts.iter().copied().any(names_a_modifier));
    for (index, text) in texts.iter().enumerate() {
        // A single die gives even chances whatever it was named for. Other dice would bend them.
        let bends_chances = |it: &NamedDice| it.are_an_amount() && equally_likely_totals(&it.dice, limits).is_none();
        let mut named: Vec<_> = named_dice(text).filter(|it| !bends_chances(it)).collect();
        named.sort_by_cached_key(|it| !it.are_to_be_rolled());
        for named in named {
            let is_told_to_roll = named.are_to_be_rolled();
            let (before, written, after) = (named.before.to_lowercase(), named.dice, named.after);
            let kept = with_kept_die(&written, after).filter(|_| applies_to_everyone(&before, &written, after, limits));
            for written in kept.into_iter().chain([written]) {
                let Ok(dice) = Dice::parse(&written, limits) else { continue };
                let (low, high) = dice.bounds();
                if keys.matches_totals(low, high) {
                    return Some(written);
                }
                // Prose often mentions a single die in passing, so one that does not fit exactly needs a modifier.
                let is_modified =
                    low > 1 || has_modifier(after) || (is_told_to_roll && (keys.open_above || *page_names_modifier));
                let has_rows_for_modifier = is_modified && keys.low <= low && high <= keys.high;
                if (index == 0 || is_told_to_roll) && (has_rows_for_modifier || lacks_last_rows(keys, low, high)) {
                    near_fit.get_or_insert(written);
                }
            }
        }
    }
    near_fit
}

/// Whether words about keeping a die apply to every roll. `Rangers roll d20 with advantage` is an exception for
/// some players. A single die has the same totals with and without advantage, so only the wording can tell.
fn applies_to_everyone(before: &str, dice: &str, after: &str, limits: &Limits) -> bool {
    let sentence = before.rsplit(['.', ':', '\n']).next().unwrap_or_default();
    equally_likely_totals(dice, limits).is_none()
        || (only_says_which_to_keep(sentence) && only_says_which_to_keep(after))
}

fn has_modifier(after: &str) -> bool {
    after.trim_start().starts_with('+') || words(after).iter().any(|word| is_listed(word, "plus add adding"))
}

/// Whether the keys start at the lowest total, and stop short of the highest by at most a quarter of the totals.
fn lacks_last_rows(keys: &Coverage, low: i64, high: i64) -> bool {
    let lacks_only_a_few = keys.high < high && keys.high.abs_diff(high) <= high.abs_diff(low) / 4;
    keys.low == low && lacks_only_a_few && !keys.open_above && !keys.fits_common_dice()
}
