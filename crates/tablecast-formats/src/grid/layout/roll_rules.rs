//! Decides whether a column of numbers holds rolls, or something else such as levels or prices.
//!
//! The numbers are rolls if any of the [`RULES`] holds. Each rule stands by itself, so their order does not
//! change the answer.

use tablecast::internal::{Diagnose, quote};
use tablecast::{Code, Diagnostic};

use super::key_column::KeyColumn;
use super::key_groups::KeyGroup;
use super::section::Section;
use crate::grid::assemble::Collector;
use crate::grid::context::Setting;
use crate::grid::recognise::{Coverage, Heading};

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

/// Whether a group's keys are rolls. If they only look like rolls, it warns that the table is skipped.
pub fn are_rolls(section: &Section, group: &KeyGroup, out: &mut Collector) -> bool {
    let column = group.first();
    let candidate = Candidate { section, group, column, coverage: group.coverage, collector: out };
    let is_accepted = RULES.iter().any(|rule| rule(&candidate));
    if !is_accepted && only_lacks_dice(&candidate) {
        let message = format!("this table was skipped: {} names no dice", quote(&column.header.text));
        let warning = Diagnostic::warning(Code::Skipped, message);
        out.report(warning.with_help("to roll on it, put its dice in that header"), column.header.span);
    }
    is_accepted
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
