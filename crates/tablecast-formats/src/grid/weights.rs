//! A sheet's column of weights.

use tablecast::internal::model::Weight;
use tablecast::internal::spelling::key_for;
use tablecast::internal::{Diagnose, quote};
use tablecast::{Code, Diagnostic};

use super::keys::{Key, Spread};
use super::rows::is_sum;
use super::sections::top_rows;
use super::{Cell, Draft, Heading, Line, cell, filled, is_blank, is_listed, span_of, width};

/// These head weights only where every cell under them is one.
const CHANCES: &str = "chance chances probability prob frequency freq likelihood odds percent percentage weighted \
    gewichtung häufigkeit probabilité probabilidad";
/// They may stand before a word for weights: `Drop chance`.
const KINDS: &str = "roll relative random table spawn drop encounter";

/// A header's key, less a word that only says what the weights are for.
fn bare(header: &str) -> String {
    let key = key_for(header);
    key.split_once('_').filter(|(kind, _)| is_listed(kind, KINDS)).map_or(&*key, |(_, rest)| rest).to_owned()
}

fn is_chance_header(text: &str) -> bool {
    text == "%" || (text.len() < 30 && is_listed(&bare(text), CHANCES))
}

pub fn is_weight_header(text: &str) -> bool {
    text.len() < 20 && is_listed(&bare(text), "weight weights weighting")
}

/// A weight as sheets show it: `1,5`, `25%`, `1 000`. The error is a whole diagnostic.
pub fn parse_weight(text: &str) -> Result<Weight, Diagnostic> {
    let number = text.trim_end_matches(['%', ' ', '\u{a0}']).replace([' ', '\u{a0}', '\u{202f}', '\'', '’'], "");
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

/// The header row and the column of the weights.
pub fn find_weights(lines: &[Line]) -> Option<(usize, usize)> {
    top_rows(lines).take(8).filter(|(_, line)| filled(line).count() > 1).find_map(|(index, line)| {
        let is_weight = |cell: &Cell| cell.is_empty() || parse_weight(&cell.text).is_ok();
        let holds_weights =
            |column| lines[index + 1..].iter().all(|line| is_sum(line) || is_weight(cell(line, column)));
        let is_chance = |&(column, cell): &(usize, &Cell)| {
            // Under `%`, numbers that run on from each other are rolls.
            let are_rolls = || cell.text == "%" && spread_of(&lines[index + 1..], column).is_seamless();
            is_chance_header(&cell.text) && holds_weights(column) && !are_rolls()
        };
        let named = filled(line).find(|(_, cell)| is_weight_header(&cell.text));
        let starts_with_key = filled(line).next().is_some_and(|(_, cell)| Key::read(cell).is_key());
        let (column, _) = named.or_else(|| filled(line).find(is_chance)).filter(|_| !starts_with_key)?;
        Some((index, column))
    })
}

/// Whether weights decide the chances. Beside a column of rolls, a weight is what the thing weighs.
pub fn decide_chances(lines: &[Line]) -> bool {
    find_weights(lines).is_some_and(|(header, weights)| {
        !filled(&lines[header]).filter(|&(column, _)| column != weights).any(|(column, heading)| {
            let spread = spread_of(&lines[header + 1..], column);
            (Heading::read(&heading.text).is_rolled() && spread.count > 0) || (spread.has_spans && spread.is_seamless())
        })
    })
}

/// Beside `50%`, a weight of `2` could be 2% or 200%, unless they all add up to 100.
pub fn check_percentages(draft: &mut Draft, body: &[Line], column: usize) {
    let rows = || body.iter().filter(|line| !is_blank(line) && !is_sum(line));
    let number = |line: &Line| parse_weight(&cell(line, column).text).ok()?.to_string().parse::<f64>().ok();
    let is_percentage = |line: &Line| cell(line, column).text.ends_with('%');
    if !rows().any(is_percentage) {
        return;
    }
    let is_plain = |line: &&Line| {
        cell(line, column).is_empty() || (!is_percentage(line) && number(line).is_some_and(|weight| weight > 0.0))
    };
    let Some(plain) = rows().find(is_plain) else { return };
    if cell(plain, column).is_empty() || (rows().filter_map(number).sum::<f64>() - 100.0).abs() > 1e-9 {
        let error =
            Diagnostic::error(Code::BadWeight, "this row's weight is no percentage, but others in its table are");
        draft.note(error.with_help("write all of them with `%`, or none"), span_of(plain));
    }
}

/// Tells of a column that may be meant as weights, in a table whose rows are all as likely.
pub fn tell_of_unused(draft: &mut Draft, header: &[Cell], body: &[Line]) {
    let cells = |column| top_rows(body).map(move |(_, line)| cell(line, column));
    let is_meant = |&column: &usize| match cell(header, column).text.as_str() {
        "" => column == 1 && width(body) == 2 && cells(column).all(|cell| parse_weight(&cell.text).is_ok()),
        name => {
            (is_chance_header(name) || is_listed(&key_for(name), "rarity copies gewicht poids peso"))
                && cells(column).any(|cell| cell.text.starts_with(|c: char| c.is_ascii_digit()))
        }
    };
    if let Some(first) = (0..width(body)).find(is_meant).and_then(|column| cells(column).find(|it| !it.is_empty())) {
        let help = "for weights, write plain numbers under the header `weight`; else give the column another header";
        draft.guess("this column is not read as weights, so every row is as likely", help, first.span);
    }
}

fn spread_of(lines: &[Line], column: usize) -> Spread {
    Spread::of(&lines.iter().map(|line| Key::read(cell(line, column))).collect::<Vec<_>>())
}
