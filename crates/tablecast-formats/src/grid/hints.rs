//! The dice that a title or a paragraph names for a table whose header has none.

use tablecast::Limits;
use tablecast::internal::Dice;

use super::heading::{faces, find_dice, notation, words};
use super::keeping::{kept, only_says_which};
use super::{Spread, is_listed};

/// How far after dice the words may stand that say what to do with them.
const REACH: usize = 40;

/// The first dice in these texts whose totals are just the table's keys. Failing that, dice that
/// nearly fit, and that are in the first text or that the reader is told to roll.
pub fn dice_that_fit<'t>(texts: impl IntoIterator<Item = &'t str>, keys: &Spread, limits: &Limits) -> Option<String> {
    const MOST_TRIED: usize = 12;
    let mut near = None;
    for (index, mut text) in texts.into_iter().enumerate() {
        for _ in 0..MOST_TRIED {
            let Some(place) = find_dice(text) else { break };
            let before = text[..place.start].to_lowercase();
            let is_ordered = before.trim_end().trim_end_matches(" a").ends_with("roll");
            let written = notation(&text[place.clone()]);
            text = &text[place.end..];
            let after = text[..text.floor_char_boundary(REACH)].split('.').next().unwrap_or_default();
            let kept = kept(&written, after).filter(|_| is_for_everyone(&before, &written, after, limits));
            for written in kept.into_iter().chain([written]) {
                let Ok(dice) = Dice::parse(&written, limits) else { continue };
                let (low, high) = dice.bounds();
                if keys.is_filled_by(low, high) {
                    return Some(written);
                }
                // A single die is named in passing too often to be taken without more.
                let is_modified = low > 1 || has_modifier(after) || (is_ordered && keys.open_above);
                let has_rows_past = is_modified && keys.low <= low && high <= keys.high;
                if (index == 0 || is_ordered) && (has_rows_past || lacks_last_rows(keys, low, high)) {
                    near.get_or_insert(written);
                }
            }
        }
    }
    near
}

/// `Rangers roll d20 with advantage` is an exception, and the keys of a single die cannot show that.
fn is_for_everyone(before: &str, dice: &str, after: &str, limits: &Limits) -> bool {
    let sentence = before.rsplit(['.', ':', '\n']).next().unwrap_or_default();
    faces(dice, limits).is_none() || (only_says_which(sentence) && only_says_which(after))
}

fn has_modifier(after: &str) -> bool {
    after.trim_start().starts_with('+') || words(after).iter().any(|word| is_listed(word, "plus add adding"))
}

fn lacks_last_rows(keys: &Spread, low: i64, high: i64) -> bool {
    let is_most = keys.high < high && keys.high.abs_diff(high) <= high.abs_diff(low) / 4;
    keys.low == low && is_most && !keys.open_above && !keys.fits_common_dice()
}
