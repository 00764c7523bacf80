//! Finds the dice for a table whose header has none, in the titles and paragraphs around it.

use tablecast::Limits;
use tablecast::internal::Dice;

use super::advantage::{only_says_which_to_keep, with_kept_die};
use super::coverage::Coverage;
use super::printed_dice::{equally_likely_totals, find_dice, to_dice_notation};
use crate::words::{is_listed, words};

/// How many bytes after the dice are searched for words such as `with advantage` or `plus`.
const MAX_INSTRUCTION_LENGTH: usize = 40;

/// Returns the first dice in these texts whose lowest and highest totals match the table's keys.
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
    const MAX_DICE_PER_TEXT: usize = 12;
    let mut near_fit = None;
    for (index, mut text) in texts.into_iter().enumerate() {
        for _ in 0..MAX_DICE_PER_TEXT {
            let Some(place) = find_dice(text) else { break };
            let before = text[..place.start].to_lowercase();
            let is_told_to_roll = before.trim_end().trim_end_matches(" a").ends_with("roll");
            let written = to_dice_notation(&text[place.clone()]);
            text = &text[place.end..];
            let after = text[..text.floor_char_boundary(MAX_INSTRUCTION_LENGTH)].split('.').next().unwrap_or_default();
            let kept = with_kept_die(&written, after).filter(|_| applies_to_everyone(&before, &written, after, limits));
            for written in kept.into_iter().chain([written]) {
                let Ok(dice) = Dice::parse(&written, limits) else { continue };
                let (low, high) = dice.bounds();
                if keys.matches_totals(low, high) {
                    return Some(written);
                }
                // Prose often mentions a single die in passing, so one that does not fit exactly needs a modifier.
                let is_modified = low > 1 || has_modifier(after) || (is_told_to_roll && keys.open_above);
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
