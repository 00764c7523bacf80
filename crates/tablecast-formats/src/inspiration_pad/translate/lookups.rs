//! Finding a row by a number or a key: the dice of a lookup, and `[#key name]`.
//!
//! Our own tables roll again when no row fits, or take the nearest row. These give their default, so each gap in their
//! ranges gets a row, and a pick tests its key first.

use tablecast::internal::model::{Range, Row, Written};
use tablecast::internal::{Diagnose, Dice, Span};
use tablecast::{Code, Diagnostic};

use super::names::TableId;
use super::notation::{Text, branches, concat, directive, literal, print, subtable, with_variables};
use super::tables::{Part, default_span};
use super::{Draft, Translator, nothing};
use crate::inspiration_pad::script::{Key, Kind, Table, word_key};

/// The variable that holds the key of a pick.
pub const KEY: &str = "Key";

pub struct FixedDice {
    dice: Dice,
    /// The ranges of rolls that no row claims.
    pub gaps: Vec<Range>,
}

impl Translator<'_, '_> {
    /// Whether a table's `Roll:` has to be worked out as an expression. That of a dictionary gives its key.
    pub(super) fn has_computed_dice(&self, table: &Table) -> bool {
        let is_computed = match table.kind {
            Kind::Weighted => false,
            Kind::Lookup => self.written_dice(table).is_none(),
            Kind::Dictionary => true,
        };
        is_computed && table.roll.is_some() && !table.rows.is_empty()
    }

    fn written_dice(&self, table: &Table) -> Option<Dice> {
        let typed = table.roll.as_ref()?.text.trim();
        let typed =
            typed.strip_prefix('{').and_then(|it| it.strip_suffix('}')).unwrap_or(typed).trim_start_matches('!');
        // Our dice round a quotient, and have letters that could be a variable's name here.
        let is_plain = typed.chars().all(|c| c.is_ascii_digit() || "dD+-*()% ".contains(c));
        Dice::parse(typed, self.limits).ok().filter(|_| is_plain)
    }

    /// Without `Roll:`, the die runs from 1 to the highest key.
    pub(super) fn fixed_dice(&self, table: &Table) -> Option<FixedDice> {
        let claimed = claimed(table);
        let (lowest, highest) = (claimed.first()?.low, ranges(table).flat_map(Range::keys).max()?);
        let dice = match table.roll {
            Some(_) => self.written_dice(table)?,
            None => Dice::parse(&format!("1d{}", highest.max(1)), self.limits).ok()?,
        };
        let (low, high) = match dice.single_die() {
            // Linking takes these for dice whose faces start at 0.
            Some(faces @ (10 | 100 | 1000)) if lowest == 0 && highest < faces => (0, faces - 1),
            _ => dice.bounds(),
        };
        Some(FixedDice { dice, gaps: gaps(&claimed, low, high) })
    }

    pub(super) fn add_dice(&mut self, id: TableId, draft: &mut Draft) {
        let table = self.table(id);
        let gaps = match self.fixed_dice(table) {
            Some(FixedDice { dice, gaps }) => {
                draft.dice = Some(Written::new(dice.to_string(), table.span));
                let has_every_total = dice.has_contiguous_totals();
                self.has_unreachable_gaps |= !has_every_total && !gaps.is_empty();
                if let (Some(roll), None, true) = (&table.roll, &table.default, has_every_total) {
                    gaps.iter().for_each(|gap| self.hint_at_gap(*gap, roll.span()));
                }
                gaps
            }
            None => {
                let keys = || ranges(table).flat_map(Range::keys);
                gaps(&claimed(table), keys().min().unwrap_or(1), keys().max().unwrap_or(1))
            }
        };
        let text = if gaps.is_empty() { nothing() } else { self.no_row(id) };
        for gap in gaps {
            let mut row = Row::new("", default_span(table));
            row.range = Some(gap);
            draft.rows.push((row, text.clone()));
        }
    }

    fn hint_at_gap(&mut self, gap: Range, span: Span) {
        // Gaps that are found while loading are left out of `check`, which looks for its own. This one has been filled.
        let hint = Diagnostic::warning(Code::Skipped, format!("no row claims a roll of {gap}, so it gives nothing"));
        self.hint(span, hint.with_help("widen a range, add a row, or add `Default:`"));
    }

    pub(super) fn roll_computed_dice(&mut self, id: TableId) -> Text {
        let setup = self.setup_before_roll(id);
        let total = self.table(id).roll.as_ref().map_or_else(nothing, |roll| self.line_as_expression(roll));
        concat([setup, with_variables(vec![(KEY.to_owned(), total)], self.pick(id))])
    }

    /// Returns the text that gives the row for the variable [`KEY`].
    pub(super) fn pick(&mut self, id: TableId) -> Text {
        let table = self.table(id);
        if table.rows.is_empty() {
            return self.no_row(id);
        }
        let rows = self.need(id, if self.picks_from_roll(table) { Part::Roll } else { Part::Rows });
        let row = |roll: Text| row_of(&rows, roll);
        let by_number = |range: Range| (range.to_string(), row(print(literal(format!("floor({KEY})")))));
        let found: Vec<_> = match table.kind {
            Kind::Weighted => [by_number(Range::new(1, table.rows.len() as i64))]
                .into_iter()
                .chain(self.by_leading_word(id))
                .collect(),
            Kind::Lookup => claimed(table).into_iter().map(by_number).collect(),
            Kind::Dictionary => {
                let keys =
                    table.rows.iter().filter_map(|row| if let Key::Word(key) = &row.key { Some(key) } else { None });
                by_word(keys.map(String::as_str), &rows)
            }
        };
        branches(literal(KEY), found, self.no_row(id))
    }

    /// Rows that all start with a word and a colon may be a dictionary whose `Type:` was left out.
    fn by_leading_word(&mut self, id: TableId) -> Vec<(String, Text)> {
        let is_word = |key: &&str| !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || " -_'".contains(c));
        let keys = self.table(id).rows.iter().map(|row| word_key(&row.text).map(|(key, _)| key).filter(is_word));
        match keys.collect::<Option<Vec<_>>>() {
            Some(keys) => by_word(keys.into_iter(), &self.need(id, Part::Entries)),
            None => Vec::new(),
        }
    }
}

fn row_of(rows: &str, roll: Text) -> Text {
    directive("table", [concat([subtable(rows), literal("@="), roll])])
}

/// Returns a branch for each key, which gives the row at that key's position.
fn by_word<'k>(keys: impl Iterator<Item = &'k str>, rows: &str) -> Vec<(String, Text)> {
    keys.zip(1u32..).map(|(key, number)| (format!("\"{key}\""), row_of(rows, literal(number.to_string())))).collect()
}

fn ranges(table: &Table) -> impl Iterator<Item = Range> {
    table.rows.iter().filter_map(|row| if let Key::Range(range) = row.key { Some(range) } else { None })
}

/// Returns the numbers that have a row, as few ranges in ascending order.
fn claimed(table: &Table) -> Vec<Range> {
    let mut all: Vec<Range> = ranges(table).collect();
    all.sort_by_key(|range| range.low);
    all.dedup_by(|next, before| {
        let touches = next.low <= before.high.saturating_add(1);
        before.high = if touches { before.high.max(next.high) } else { before.high };
        touches
    });
    all
}

/// Returns the ranges from `low` to `high` that are not claimed.
fn gaps(claimed: &[Range], low: i64, high: i64) -> Vec<Range> {
    let starts = [Some(low)].into_iter().chain(claimed.iter().map(|range| range.high.checked_add(1)));
    let ends = claimed.iter().map(|range| range.low.checked_sub(1)).chain([Some(high)]);
    let gap = |(start, end): (Option<i64>, Option<i64>)| Some(Range::new(start?.max(low), end?.min(high)));
    starts.zip(ends).filter_map(gap).filter(|gap| gap.low <= gap.high).collect()
}
