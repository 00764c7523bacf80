//! Decides whether a column of numbers holds rolls, or something else such as levels or prices.
//!
//! The numbers are rolls if any of the [`RULES`] holds, unless a [lookup rule](super::lookup_rules) does. Each rule
//! stands by itself, so their order does not change the answer.

use tablecast::internal::{Diagnose, quote};
use tablecast::{Code, Diagnostic};

use super::key_column::KeyColumn;
use super::key_groups::KeyGroup;
use super::lookup_rules::is_looked_up;
use super::section::Section;
use crate::grid::assemble::Collector;
use crate::grid::cells::text_of;
use crate::grid::context::Setting;
use crate::grid::recognise::{Coverage, Heading, mentions_levels, spelt_dice_that_fit};

/// The search for dice in the surrounding text is last only because it is the slowest.
const RULES: [fn(&Candidate) -> bool; 9] = [
    header_names_dice,
    header_says_to_roll,
    continues_previous_table,
    is_sheet_with_dates_for_ranges,
    is_sheet_with_unlabelled_ranges,
    starts_like_a_dice_table,
    numbers_match_common_dice,
    has_percentile_ranges,
    nearby_text_names_dice,
];

/// These hold for tables that release 0.1 did not read, which must not take the keys of those that it did.
const LATER_RULES: [fn(&Candidate) -> bool; 3] = [neighbour_has_same_dice, named_dice_start_again, dice_are_spelt_out];

/// Which list holds the rule that took some keys for rolls.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AcceptedBy {
    Rules,
    LaterRules,
}

/// Returns `None` unless a group's keys are rolls. If they only look like rolls, it warns that the table is skipped.
pub fn accept_as_rolls(section: &Section, group: &KeyGroup, out: &mut Collector) -> Option<AcceptedBy> {
    if is_looked_up(section, group, out) {
        return None;
    }
    let column = group.first();
    let candidate = Candidate { section, group, column, coverage: group.coverage, collector: out };
    if RULES.iter().any(|rule| rule(&candidate)) {
        return Some(AcceptedBy::Rules);
    }
    if LATER_RULES.iter().any(|rule| rule(&candidate)) {
        return Some(AcceptedBy::LaterRules);
    }
    let header = quote(&column.header.text);
    let (cause, help) = if only_lacks_dice(&candidate) {
        (format!("{header} names no dice"), "to roll on it, put its dice in that header")
    } else if has_dice_but_irregular_keys(&candidate) {
        let cause = format!("the ranges under {header} have too many gaps or overlaps");
        (cause, "correct them, or put only the dice in that header")
    } else {
        return None;
    };
    let warning = Diagnostic::warning(Code::Skipped, format!("this table was skipped: {cause}"));
    out.report(warning.with_help(help), column.header.span);
    None
}

/// A group of key columns, with everything that the rules look at.
struct Candidate<'c> {
    section: &'c Section<'c>,
    group: &'c KeyGroup<'c>,
    /// The group's first column, whose header stands for the group.
    column: &'c KeyColumn<'c>,
    coverage: Coverage,
    collector: &'c Collector,
}

impl Candidate<'_> {
    fn is_in_sheet(&self) -> bool {
        self.section.context.setting == Setting::Sheet
    }

    /// Whether the header says neither that the numbers are rolled nor that they are looked up.
    fn has_undecided_header(&self) -> bool {
        self.column.heading.is_neutral() || self.column.heading == Heading::Other
    }

    /// Whether the header leaves the question open, and the keys are regular enough to be rolls.
    fn could_be_rolls(&self) -> bool {
        self.has_undecided_header() && self.coverage.is_mostly_contiguous() && !self.column.has_dates()
    }
}

/// The header names dice. If it names a topic too, the keys must also look like rolls, because a header such as
/// `d6 Damage` may stand above amounts.
///
/// ```text
/// d6  | Sky
/// 1-4 | rain
/// 5-6 | sun
/// ```
fn header_names_dice(Candidate { column, coverage, .. }: &Candidate) -> bool {
    column.heading.dice().is_some()
        && (column.heading.is_bare_dice() || coverage.is_mostly_contiguous() || column.has_dates())
}

/// The header says to roll, without naming the dice.
///
/// ```text
/// Roll | Sky
/// 1-4  | rain
/// 5-6  | sun
/// ```
fn header_says_to_roll(Candidate { column, coverage, .. }: &Candidate) -> bool {
    column.heading == Heading::Roll && (coverage.count > 0 || column.has_dates())
}

/// The keys carry on where the previous table stopped, as they do after a page break.
///
/// ```text
/// (after a d20 table that stops at 14)
/// 15-17 | fog
/// 18-20 | hail
/// ```
fn continues_previous_table(Candidate { column, coverage, collector, .. }: &Candidate) -> bool {
    column.heading.is_neutral() && coverage.is_contiguous() && collector.last_table_stops_before(coverage.low)
}

/// A spreadsheet has turned some ranges into dates that could not be turned back. The table is accepted so that
/// each of them is reported.
///
/// ```text
/// 1     | rain
/// 9-Jun | fog
/// 13-20 | sun
/// ```
fn is_sheet_with_dates_for_ranges(candidate @ Candidate { column, coverage, .. }: &Candidate) -> bool {
    candidate.is_in_sheet()
        && candidate.has_undecided_header()
        && column.has_dates()
        && (coverage.count > 0 || column.heading == Heading::Number)
}

/// A sheet has ranges under a blank or neutral header. In the first column they count even with many gaps.
///
/// ```text
/// Range | Sky
/// 10-14 | rain
/// 30-39 | sun
/// ```
fn is_sheet_with_unlabelled_ranges(candidate @ Candidate { column, coverage, .. }: &Candidate) -> bool {
    candidate.is_in_sheet()
        && column.heading.is_neutral()
        && coverage.has_wide_ranges
        && !column.has_dates()
        && (column.index == 0 || coverage.is_mostly_contiguous())
}

/// The keys start low, have ranges or match common dice. That is enough in a sheet, or under a blank header.
///
/// ```text
/// 1 | rain
/// 2 | fog
/// 3 | sun
/// ```
fn starts_like_a_dice_table(candidate @ Candidate { column, coverage, .. }: &Candidate) -> bool {
    candidate.could_be_rolls()
        && (candidate.is_in_sheet() || column.heading == Heading::Blank)
        && (coverage.low <= 4 || coverage.has_wide_ranges || coverage.fits_common_dice())
}

/// Under a header such as `#` or `Result`, the keys match common dice, or are ranges that start low.
///
/// ```text
/// Result | Sky
/// 1-4    | rain
/// 5-6    | sun
/// ```
fn numbers_match_common_dice(candidate @ Candidate { column, coverage, .. }: &Candidate) -> bool {
    candidate.could_be_rolls()
        && column.heading == Heading::Number
        && (coverage.fits_common_dice() || (coverage.has_wide_ranges && coverage.low <= 4))
}

/// The keys are ranges from 1 to 100.
///
/// ```text
/// Summer | Sky
/// 01-35  | rain
/// 36-00  | sun
/// ```
fn has_percentile_ranges(candidate: &Candidate) -> bool {
    candidate.could_be_rolls() && candidate.coverage.is_percentile()
}

/// A title or a paragraph names dice that fit the keys. In a sheet this counts only under a blank header.
///
/// ```text
/// Roll d6 each morning.
/// Summer | Sky
/// 1-4    | rain
/// 5-6    | sun
/// ```
fn nearby_text_names_dice(candidate @ Candidate { section, group, column, collector, .. }: &Candidate) -> bool {
    candidate.could_be_rolls()
        && (!candidate.is_in_sheet() || column.heading == Heading::Blank)
        && section.hinted_dice(group, collector).is_some()
}

/// Two columns divide up the same dice. Ranges from 1 to 20 could also be levels, if the page speaks of levels.
///
/// ```text
/// Sober | Drunk | Reply
/// 2-9   | 2-4   | a nod
/// 10-12 | 5-12  | a song
/// ```
fn neighbour_has_same_dice(candidate @ Candidate { section, column, coverage, .. }: &Candidate) -> bool {
    let speaks_of_levels = || section.context.hints().chain([text_of(section.header).as_str()]).any(mentions_levels);
    candidate.could_be_rolls() && column.has_neighbour_with_same_dice && (coverage.high > 36 || !speaks_of_levels())
}

/// The header names dice and a topic, and the keys run through those dice several times.
///
/// ```text
/// Land | d4 Luck | Beast
/// Wood | 1-2     | deer
///      | 3-4     | boar
/// Sea  | 1-3     | seal
///      | 4       | crab
/// ```
fn named_dice_start_again(Candidate { column, .. }: &Candidate) -> bool {
    column.heading.dice().is_some() && column.starts_again()
}

/// The header, a title or a paragraph spells out dice that fit the keys.
///
/// ```text
/// 2D   | Sky
/// 2-6  | rain
/// 7-12 | sun
/// ```
fn dice_are_spelt_out(candidate @ Candidate { section, column, coverage, collector, .. }: &Candidate) -> bool {
    let texts = [column.header.text.as_str()].into_iter().chain(section.context.hints());
    candidate.could_be_rolls()
        && !candidate.is_in_sheet()
        && spelt_dice_that_fit(texts, coverage, collector.limits()).is_some()
}

/// Whether a table that no rule accepts has keys from the lowest to the highest total of dice that are named for it.
///
/// ```text
/// d20 Luck | Sky
/// 1        | rain
/// 9        | fog
/// 20       | sun
/// ```
fn has_dice_but_irregular_keys(
    candidate @ Candidate { section, group, column, coverage, collector }: &Candidate,
) -> bool {
    let is_first = column.index == 0 && coverage.count > 1;
    let named_nearby = || {
        candidate.has_undecided_header() && coverage.has_wide_ranges && section.hinted_dice(group, collector).is_some()
    };
    is_first && !candidate.is_in_sheet() && ((column.heading.dice().is_some() && coverage.low <= 3) || named_nearby())
}

/// Whether a table that no rule accepts was probably meant to be rolled on, and so deserves a warning.
///
/// ```text
/// Summer | Sky
/// 1-4    | rain
/// 5-6    | sun
/// ```
fn only_lacks_dice(candidate @ Candidate { coverage, .. }: &Candidate) -> bool {
    candidate.could_be_rolls() && coverage.has_wide_ranges && coverage.fits_common_dice()
}
