//! A sheet's column of weights.

use tablecast::internal::model::Weight;
use tablecast::internal::spelling::key_for;
use tablecast::internal::{Diagnose, quote};
use tablecast::{Code, Diagnostic};

use super::keys::{Key, Spread};
use super::rows::is_sum;
use super::sections::top_rows;
use super::{Cell, Heading, Line, cell, filled};

/// These head weights only where every cell under them is one.
const CHANCES: &[&str] =
    &["chance", "chances", "probability", "frequency", "likelihood", "odds", "percent", "percentage"];

pub fn is_weight_header(text: &str) -> bool {
    text.len() < 20 && ["weight", "weights", "weighting"].contains(&key_for(text).as_str())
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
        let is_chance =
            |&(column, cell): &(usize, &Cell)| CHANCES.contains(&key_for(&cell.text).as_str()) && holds_weights(column);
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

fn spread_of(lines: &[Line], column: usize) -> Spread {
    Spread::of(&lines.iter().map(|line| Key::read(cell(line, column))).collect::<Vec<_>>())
}
