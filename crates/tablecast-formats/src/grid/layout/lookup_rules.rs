//! Tables in a document that have dice or the word "roll" above numbers, and still are not rolled on.

use tablecast::internal::Dice;

use super::key_groups::KeyGroup;
use super::section::Section;
use crate::grid::assemble::Collector;
use crate::grid::cells::{cell, filled};
use crate::grid::context::Setting;
use crate::grid::recognise::{Heading, Key};
use crate::words::{is_listed, words};

/// Words that label the rows of a stat block.
const STATS: &str = "ac armor armour hd hp hit hits damage attack attacks speed move movement initiative morale \
    save saves saving alignment size level challenge xp str dex con int wis cha strength dexterity appearing";

/// Whether a group's numbers are looked up, whatever their header suggests.
pub fn is_looked_up(section: &Section, group: &KeyGroup, out: &Collector) -> bool {
    section.context.setting == Setting::Document
        && (is_stat_block(section, group, out)
            || is_matrix_of_numbers(section, group, out)
            || is_list_of_targets(section, group, out))
}

/// The dice are one value among others. They stand beside a label, and the numbers under them are not their totals.
///
/// ```text
/// Hit Dice: | 2d8 (9 hp)
/// Attack:   | +1
/// Morale:   | 7
/// ```
fn is_stat_block(section: &Section, group: &KeyGroup, out: &Collector) -> bool {
    let (column, coverage) = (group.first(), group.coverage);
    let dice = column.heading.dice().and_then(|dice| Dice::parse(dice, out.limits()).ok());
    let Some((low, high)) = dice.map(|dice| dice.bounds()).filter(|_| column.index > 0) else { return false };
    let is_label = |text: &str| text.ends_with(':') || words(text).iter().any(|word| is_listed(word, STATS));
    let labels = section.body.iter().filter(|line| is_label(&cell(line, 0).text)).count();
    let has_header_above =
        section.above.iter().any(|line| !cell(line, column.index).is_empty() && filled(line).count() > 1);
    let are_totals = coverage.matches_totals(low, high) && (coverage.is_mostly_contiguous() || column.starts_again());
    let are_first_totals = coverage.low == low && coverage.count > 2 && coverage.is_mostly_contiguous();
    ((has_header_above && !are_first_totals) || labels * 2 >= section.body.len()) && !are_totals
}

/// No dice are named, and the table holds only numbers. Its keys are those of no dice, or its header speaks of a
/// roll to be reached, or it has no header and many columns.
///
/// ```text
/// Attack Roll | 12 | 13 | 14
/// Armour Hit  | 8  | 7  | 6
/// ```
fn is_matrix_of_numbers(section: &Section, group: &KeyGroup, out: &Collector) -> bool {
    let (column, coverage) = (group.first(), group.coverage);
    let is_target = words(&column.header.text).iter().any(|it| is_listed(it, "attack hit needed required target save"));
    let starts_high = coverage.low > 4 && !coverage.open_below && !coverage.fits_common_dice();
    let has_numbers_across = section.header.len() > 3 && section.header[1..].iter().all(|it| Key::read(it).is_key());
    let is_bare_grid = column.heading == Heading::Blank && has_numbers_across;
    column.heading.dice().is_none()
        && (is_target || is_bare_grid || (starts_high && !out.last_table_stops_before(coverage.low)))
        && has_only_numbers(section)
        && section.hinted_dice(group, out).is_none()
}

/// Dice are named, but the table holds only numbers, and its keys are single totals that leave out the low ones.
///
/// ```text
/// d20     | 10 | 11 | 12
/// Hits AC | 9  | 8  | 7
/// ```
fn is_list_of_targets(section: &Section, group: &KeyGroup, out: &Collector) -> bool {
    let keys = group.coverage;
    let dice = group.first().heading.dice().and_then(|dice| Dice::parse(dice, out.limits()).ok());
    dice.is_some_and(|dice| dice.single_die().is_some() && keys.low > 4)
        && !keys.has_wide_ranges
        && !keys.fits_common_dice()
        && !out.last_table_stops_before(keys.low)
        && has_only_numbers(section)
}

fn has_only_numbers(section: &Section) -> bool {
    section.body.iter().flatten().all(|cell| !cell.text.contains(char::is_alphabetic))
}
