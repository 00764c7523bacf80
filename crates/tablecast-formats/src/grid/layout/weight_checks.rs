//! Reports weights that may not mean what their author meant.

use tablecast::internal::Diagnose;
use tablecast::internal::spelling::key_for;
use tablecast::{Code, Diagnostic};

use crate::grid::assemble::Draft;
use crate::grid::cells::{Cell, Line, cell, is_blank, span_of, top_rows, width};
use crate::grid::recognise::{is_chance_header, is_total_row, parse_weight};
use crate::words::is_listed;

/// Reports an error if percentages and plain weights are mixed, unless they all add up to 100. Here, `2` could
/// mean 2% or 200%.
///
/// ```text
/// Loot | Weight
/// rope | 50%
/// lamp | 2
/// ```
pub fn check_percentages(draft: &mut Draft, body: &[Line], column: usize) {
    let rows = || body.iter().filter(|line| !is_blank(line) && !is_total_row(line));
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
        draft.add_problem(error.with_help("write all of them with `%`, or none"), span_of(plain));
    }
}

/// Warns of a column that may be meant as weights, in a table whose rows are read as equally likely.
///
/// ```text
/// Name | Chance
/// rope | 1 in 6
/// lamp | 5 in 6
/// ```
pub fn warn_of_unused_weights(draft: &mut Draft, header: &[Cell], body: &[Line]) {
    let cells = |column| top_rows(body).map(move |(_, line)| cell(line, column));
    let looks_like_weights = |&column: &usize| match cell(header, column).text.as_str() {
        "" => column == 1 && width(body) == 2 && cells(column).all(|cell| parse_weight(&cell.text).is_ok()),
        name => {
            (is_chance_header(name) || is_listed(&key_for(name), "rarity copies gewicht poids peso"))
                && cells(column).any(|cell| cell.text.starts_with(|c: char| c.is_ascii_digit()))
        }
    };
    if let Some(first) =
        (0..width(body)).find(looks_like_weights).and_then(|column| cells(column).find(|it| !it.is_empty()))
    {
        let help = "for weights, write plain numbers under the header `weight`; else give the column another header";
        draft.add_guess("this column is not read as weights, so every row is as likely", help, first.span);
    }
}
