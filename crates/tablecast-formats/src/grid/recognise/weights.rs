//! Finds and parses a sheet's column of weights.

use tablecast::internal::model::{Weight, plain_forms};
use tablecast::internal::spelling::key_for;
use tablecast::internal::{Diagnose, quote};
use tablecast::{Code, Diagnostic};

use super::coverage::Coverage;
use super::heading::Heading;
use super::keys::Key;
use crate::grid::cells::{Cell, Line, cell, filled, top_rows};
use crate::words::is_listed;

/// These words head a column of weights only if every cell under them is a weight.
const CHANCE_WORDS: &str = "chance chances probability prob frequency freq likelihood odds percent percentage weighted \
    gewichtung häufigkeit probabilité probabilidad";
/// These words may come before a word for weights, as in `Drop chance`.
const QUALIFIERS: &str = "roll relative random table spawn drop encounter";

/// Normalises a header, and drops a first word that only says what the weights are for.
fn without_qualifier(header: &str) -> String {
    let key = key_for(header);
    key.split_once('_').filter(|(kind, _)| is_listed(kind, QUALIFIERS)).map_or(&*key, |(_, rest)| rest).to_owned()
}

pub fn is_chance_header(text: &str) -> bool {
    text == "%" || (text.len() < 30 && is_listed(&without_qualifier(text), CHANCE_WORDS))
}

pub fn is_weight_header(text: &str) -> bool {
    text.len() < 20 && is_listed(&without_qualifier(text), "weight weights weighting")
}

/// Parses a weight as spreadsheets show it: `1,5`, `25%`, `1 000`.
pub fn parse_weight(text: &str) -> Result<Weight, Diagnostic> {
    let plain = plain_forms(text);
    let number = plain.trim_end_matches(['%', ' ', '\u{a0}']).replace([' ', '\u{a0}', '\u{202f}', '\'', '’'], "");
    let error = |why| Diagnostic::error(Code::BadWeight, format!("the weight {} {why}", quote(text)));
    let number = match (number.rfind(','), number.rfind('.')) {
        (Some(comma), Some(point)) if comma < point => number.replace(',', ""),
        (Some(_), Some(_)) => number.replace('.', "").replace(',', "."),
        (Some(comma), None) if number.len() - comma == 4 && comma <= 3 && !number.starts_with(['0', ',']) => {
            return Err(
                error("could be thousands or a decimal").with_help("write it without the comma, or with a point")
            );
        }
        _ => number.replace(',', "."),
    };
    Weight::parse(&number).map_err(error)
}

/// Returns the index of the header row and the column of the weights.
///
/// ```text
/// Loot | Chance
/// rope | 25%
/// lamp | 75%
/// ```
pub fn find_weights(lines: &[Line]) -> Option<(usize, usize)> {
    top_rows(lines).take(8).filter(|(_, line)| filled(line).count() > 1).find_map(|(index, line)| {
        let is_weight = |cell: &Cell| cell.is_empty() || parse_weight(&cell.text).is_ok();
        let holds_weights =
            |column| lines[index + 1..].iter().all(|line| is_total_row(line) || is_weight(cell(line, column)));
        let is_chance = |&(column, cell): &(usize, &Cell)| {
            // Under `%`, contiguous numbers are the ranges of percentile dice.
            let are_rolls = || cell.text == "%" && coverage_of(&lines[index + 1..], column).is_contiguous();
            is_chance_header(&cell.text) && holds_weights(column) && !are_rolls()
        };
        let named = filled(line).find(|(_, cell)| is_weight_header(&cell.text));
        let starts_with_key = filled(line).next().is_some_and(|(_, cell)| Key::read(cell).is_key());
        let (column, _) = named.or_else(|| filled(line).find(is_chance)).filter(|_| !starts_with_key)?;
        Some((index, column))
    })
}

/// Whether the rows are chosen by weight. Beside a column of rolls, as here, a weight is only how heavy a thing is.
///
/// ```text
/// d2 | Item | Weight
/// 1  | rope | 5
/// 2  | lamp | 1
/// ```
pub fn decide_chances(lines: &[Line]) -> bool {
    find_weights(lines).is_some_and(|(header, weights)| {
        !filled(&lines[header]).filter(|&(column, _)| column != weights).any(|(column, heading)| {
            let coverage = coverage_of(&lines[header + 1..], column);
            (Heading::read(&heading.text).is_rolled() && coverage.count > 0)
                || (coverage.has_wide_ranges && coverage.is_contiguous())
        })
    })
}

/// Whether this is the row that adds up a column of numbers.
///
/// ```text
/// Loot  | Weight
/// rope  | 2
/// lamp  | 6
/// Total | 8
/// ```
pub fn is_total_row(line: &[Cell]) -> bool {
    let is_word = |text: &str| ["total", "totals", "sum"].contains(&text.trim_end_matches(':').to_lowercase().as_str());
    let mut words = filled(line).filter(|(_, cell)| cell.text.contains(char::is_alphabetic));
    words.next().is_some_and(|(_, cell)| is_word(&cell.text)) && words.next().is_none() && filled(line).count() > 1
}

fn coverage_of(lines: &[Line], column: usize) -> Coverage {
    Coverage::of(&lines.iter().map(|line| Key::read(cell(line, column))).collect::<Vec<_>>())
}
