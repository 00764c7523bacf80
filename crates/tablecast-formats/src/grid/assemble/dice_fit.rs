//! Compares a table's dice with its rows, so that dice that do not fit are never taken without a word.

use tablecast::internal::model::Range;
use tablecast::internal::{Diagnose, quote};
use tablecast::{Code, Diagnostic, Limits};

use super::draft::Draft;
use crate::grid::context::Context;
use crate::grid::recognise::{Coverage, named_dice, names_a_modifier};

/// The mistakes that a file says it has on purpose, in a `tablecast: allow` line.
#[derive(Clone, Copy)]
pub struct Allowed {
    unreachable_rows: bool,
    gaps: bool,
}

impl Allowed {
    pub fn in_text(text: &str) -> Allowed {
        Allowed { unreachable_rows: text.contains("unreachable-row"), gaps: text.contains("range-gap") }
    }
}

impl Draft {
    pub fn coverage(&self) -> Coverage {
        Coverage::of_ranges(self.ranges().collect())
    }

    /// If the header names several dice and the first do not fit the rows, takes those that do.
    ///
    /// ```text
    /// d2/d4 | Sky
    /// 1-2   | rain
    /// 3-4   | sun
    /// ```
    pub fn choose_dice_that_fit(&mut self, limits: &Limits) {
        let keys = self.coverage();
        if keys.count == 0 || self.totals(limits).is_none_or(|(low, high)| keys.matches_totals(low, high)) {
            return;
        }
        let fits = |dice: &String| keys.are_totals_of(dice, limits);
        let named = || self.dice_header.lines().flat_map(named_dice);
        // In `1d6!` the mark could end a sentence, but rows beyond the die show that it explodes.
        let exploding =
            || named().next().filter(|it| it.after.starts_with('!') && self.rows_beyond_dice(limits).count() > 0);
        let fitting = named().map(|named| named.dice).find(fits).or_else(|| Some(exploding()?.dice + "!"));
        if let (Some(dice), Some(fitting)) = (&mut self.dice, fitting) {
            dice.text = fitting;
        }
    }

    /// Reads a die such as `d44` as one die for each digit, if the keys are made of those dice's faces. The notation
    /// does that by itself only for `d66` and `d666`.
    ///
    /// ```text
    /// d22   | Find
    /// 11-12 | rope
    /// 21-22 | lamp
    /// ```
    pub fn read_dice_as_digits(&mut self) {
        let Some(faces) = self.dice.as_ref().and_then(|dice| dice.text.strip_prefix('d')) else { return };
        if !(2..=3).contains(&faces.len())
            || !faces.bytes().all(|it| (b'2'..=b'9').contains(&it))
            || ["66", "666"].contains(&faces)
        {
            return;
        }
        let is_roll = |key: i64| {
            let key = key.to_string();
            key.len() == faces.len() && key.bytes().zip(faces.bytes()).all(|(digit, top)| (b'1'..=top).contains(&digit))
        };
        let keys = self.coverage();
        let spans_the_dice = keys.low.to_string() == "1".repeat(faces.len()) && keys.high.to_string() == faces;
        if spans_the_dice && self.ranges().flat_map(Range::keys).all(is_roll) {
            let scales = &["*100", "*10", ""][3 - faces.len()..];
            let terms: Vec<String> =
                faces.chars().zip(scales).map(|(sides, scale)| format!("d{sides}{scale}")).collect();
            self.dice.iter_mut().for_each(|dice| dice.text = terms.join("+"));
        }
    }

    /// Whether some rows lie beyond the dice, and the text around the table names a modifier that reaches them.
    ///
    /// ```text
    /// Roll and add Charm.
    /// d6  | Price
    /// 1-6 | full
    /// 7-9 | half
    /// ```
    pub fn has_rows_for_modifier(&self, context: &Context, below: &str, limits: &Limits) -> bool {
        let own = self.notes.iter().chain(&self.title).chain([&self.dice_header]).map(String::as_str);
        let has_sign = self.dice_header.trim_end_matches(')').ends_with(['+', '±']);
        self.rows_beyond_dice(limits).next().is_some()
            && (has_sign || own.chain(context.hints()).chain([below]).any(names_a_modifier))
    }

    /// Warns if the dice are probably not the ones that the rows were written for. Smaller mistakes, such as a gap,
    /// are left to `check`.
    pub fn warn_of_misfit(&mut self, has_modifier: bool, allowed: Allowed, limits: &Limits) {
        if let Some(row) = self.row_that_starts_again().filter(|_| !allowed.unreachable_rows) {
            let message = "the rolls start again at this row, so the rows above win over it";
            self.add_guess(message, "if another table starts here, give it a title", self.entries[row].span);
        }
        let (keys, Some(dice), Some((low, high))) = (self.coverage(), &self.dice, self.totals(limits)) else { return };
        if keys.count == 0 || keys.matches_totals(low, high) || are_read_digit_by_digit(&keys, high) || has_modifier {
            return;
        }
        // An open end, as in `13+` under 2d6, shows that its author had a modifier in mind.
        let beyond: Vec<Range> = self.rows_beyond_dice(limits).collect();
        let loses_rows = !beyond.is_empty() && !keys.open_above && !keys.open_below && !allowed.unreachable_rows;
        let is_for_smaller_dice = keys.fits_common_dice()
            && !allowed.gaps
            && high < i64::MAX
            && (keys.high < high || (keys.low > low && !keys.open_below));
        if loses_rows || is_for_smaller_dice {
            let message =
                format!("this table rolls {}, but its rows run from {} to {}", quote(&dice.text), keys.low, keys.high);
            let help = "correct the dice or the ranges; if a modifier applies, say so beside the table";
            let code = if loses_rows { Code::UnreachableRow } else { Code::RangeGap };
            self.add_warning_for_rolls(Diagnostic::warning(code, message).with_help(help), dice.span);
        }
    }

    fn rows_beyond_dice(&self, limits: &Limits) -> impl Iterator<Item = Range> {
        let (low, high) = self.totals(limits).unwrap_or((i64::MIN, i64::MAX));
        self.ranges().filter(move |range| range.high < low || range.low > high)
    }

    /// Returns a row that has the first row's lowest roll, after the keys have risen.
    fn row_that_starts_again(&self) -> Option<usize> {
        let first = self.ranges().next()?;
        let starts_again = |before: Range, row: Range| before.low > first.low && row.low == first.low;
        let pairs = self.entries.windows(2).map(|pair| pair[0].chosen_by.range().zip(pair[1].chosen_by.range()));
        pairs.zip(1..).find(|(pair, _)| pair.is_some_and(|(before, row)| starts_again(before, row))).map(|it| it.1)
    }
}

/// Whether the engine will take the keys for those of d66 or d666, or of a die whose highest face is printed as 0.
fn are_read_digit_by_digit(keys: &Coverage, highest_total: i64) -> bool {
    [(11, 66), (111, 666)].contains(&(keys.low, keys.high))
        || (keys.low == 0 && keys.high < highest_total && [10, 100, 1000].contains(&highest_total))
}
