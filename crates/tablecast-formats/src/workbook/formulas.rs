//! Reports the formulas that have no value, on the tables that use them.

use tablecast::internal::model::File;
use tablecast::internal::{Diagnose, Span, quote};
use tablecast::{Code, Diagnostic};

use super::sheet::{Fault, Position};

/// How many formulas that are in no table get a warning. More would say nothing new.
const MAX_WARNINGS: usize = 5;

pub struct BadFormula {
    pub fault: Fault,
    pub position: Position,
    pub span: Span,
}

/// Makes each subtable fail if one of its rows has a formula with no saved value. Returns warnings for the other bad
/// formulas. They must be in the order of their spans.
pub fn report(formulas: &[BadFormula], file: &mut File) -> Vec<Diagnostic> {
    let source = &file.source;
    let uncalculated: Vec<_> = formulas.iter().filter(|formula| formula.fault == Fault::NoValue).collect();
    let first_in = |span: Span| {
        let next = uncalculated.get(uncalculated.partition_point(|formula| formula.span.start < span.start));
        next.copied().filter(|formula| formula.span.end <= span.end)
    };
    let mut has_error = false;
    for subtable in file.tables.iter_mut().flat_map(|table| &mut table.subtables) {
        // A row whose range or weight is such a formula is not among the rows, but has a problem in its place.
        let problems = subtable.problems.iter().filter_map(|problem| Some(problem.place()?.span));
        let used: Vec<_> = subtable.rows.iter().map(|row| row.span).chain(problems).filter_map(first_in).collect();
        if let Some(first) = used.iter().min_by_key(|formula| formula.span.start) {
            subtable.problems.retain(|problem| problem.place().and_then(|place| first_in(place.span)).is_none());
            subtable.problems.insert(0, no_value(first, Diagnostic::error).at(source, first.span));
            has_error = true;
        }
    }
    let warning = |formula: &BadFormula| match formula.fault {
        Fault::NoValue => (!has_error).then(|| no_value(formula, Diagnostic::warning).at(source, formula.span)),
        Fault::ErrorValue => {
            let message =
                format!("the formula in {} gives {}", name(formula.position), quote(source.slice(formula.span)));
            Some(Diagnostic::warning(Code::Syntax, message).at(source, formula.span))
        }
    };
    formulas.iter().filter_map(warning).take(MAX_WARNINGS).collect()
}

fn no_value(formula: &BadFormula, new: fn(Code, String) -> Diagnostic) -> Diagnostic {
    new(Code::Syntax, format!("the formula in {} has no saved value", name(formula.position)))
        .with_help("open the workbook in a spreadsheet, recalculate it and save it")
}

/// Returns a cell's name, such as `B7`.
fn name((row, column): Position) -> String {
    let columns = std::iter::successors(Some(column), |column| (column / 26).checked_sub(1));
    let letters: Vec<char> = columns.map(|column| char::from(b'A' + (column % 26) as u8)).collect();
    format!("{}{}", letters.iter().rev().collect::<String>(), row + 1)
}
