//! Turns a 5etools table into a grid. A cell is a text, a roll, or an entry: an object that holds more of these.

use tablecast::internal::data::Node;
use tablecast::internal::{Diagnose, Span, quote};
use tablecast::{Code, Diagnostic};

use super::{is_printed_table, tags};
use crate::grid::{Cell, Collector, Line};

pub struct CellReader<'o> {
    pub out: &'o mut Collector,
}

impl CellReader<'_> {
    pub fn printed_table(&mut self, table: &Node) -> Vec<Line> {
        let lowest_labels = || table.get("colLabelRows")?.items().last();
        let labels = table.get("colLabels").or_else(lowest_labels).map_or(&[][..], Node::items);
        let mut header = Line::new();
        for label in labels {
            let text = label.scalar().or(label.text("entry")).unwrap_or_default();
            self.push(&mut header, Cell::new(&tags::header(text, self.out.limits()), label.span), label);
        }
        let is_percentile = header.first().is_some_and(|dice| is_percentile(&dice.text));
        let mut lines = vec![header];
        for row in table.get("rows").map_or(&[][..], Node::items) {
            let mut line = Line::new();
            for cell in row.get("row").unwrap_or(row).items() {
                let text = match cell.get("roll") {
                    Some(roll) => range(roll, is_percentile || roll.text("pad") == Some("true")),
                    None => self.text(cell),
                };
                self.push(&mut line, Cell::new(&text, cell.span), cell);
            }
            lines.push(line);
        }
        lines
    }

    pub fn result_table(&mut self, table: &Node) -> Vec<Line> {
        let written = table.get("diceExpression").or(table.get("diceType"));
        let dice = match written.and_then(Node::scalar) {
            Some(faces) if faces.parse::<u32>().is_ok() => format!("d{faces}"),
            other => other.unwrap_or("Roll").to_owned(),
        };
        let rows = table.get("table").map_or(&[][..], Node::items);
        let has_attitude = rows.iter().any(|row| row.get("resultAttitude").is_some());
        let columns = &[("result", "Result"), ("resultAttitude", "Attitude")][..1 + usize::from(has_attitude)];
        let span = written.map_or(table.span, |dice| dice.span);
        let labels = [dice.as_str()].into_iter().chain(columns.iter().map(|(_, label)| *label));
        let mut lines = vec![labels.map(|label| Cell::new(label, span)).collect()];
        for row in rows {
            let mut line = vec![Cell::new(&range(row, is_percentile(&dice)), row.span)];
            for value in columns.iter().map(|(name, _)| row.get(name)) {
                line.push(value.map(|value| Cell::new(&self.text(value), value.span)).unwrap_or_default());
            }
            lines.push(line);
        }
        lines
    }

    /// Adds a cell, and an empty one for each further column that its `width` spans.
    fn push(&mut self, line: &mut Line, cell: Cell, node: &Node) {
        const MAX_WIDTH: usize = 100;
        let width = node.text("width").and_then(|width| width.parse().ok()).unwrap_or(1).clamp(1, MAX_WIDTH);
        line.push(cell);
        if width > 1 && self.out.spend(width * size_of::<Cell>()) {
            line.resize(line.len() + width - 1, Cell::default());
        }
    }

    /// Returns an entry in our notation, with a line for each paragraph or item.
    fn text(&mut self, entry: &Node) -> String {
        if let Some(text) = entry.scalar() {
            let (notation, unrolled) = tags::notation(text, self.out.limits());
            if let Some(dice) = unrolled {
                self.warn(
                    Code::BadDice,
                    format!("the dice {} cannot be rolled, and stay as text", quote(&dice)),
                    entry.span,
                );
            }
            return notation;
        }
        if is_printed_table(entry) {
            self.warn(Code::Skipped, "this table is not rolled with the row that it is in".to_owned(), entry.span);
            return entry.get("caption").map(|caption| self.text(caption)).unwrap_or_default();
        }
        let content = ["entry", "entries", "items", "text"].iter().find_map(|name| entry.get(name));
        let parts =
            content.map_or(entry.items(), |it| if it.is_list() { it.items() } else { std::slice::from_ref(it) });
        let parts: Vec<String> = parts.iter().map(|part| self.text(part)).filter(|part| !part.is_empty()).collect();
        let is_inline = entry.text("type").is_some_and(|kind| kind.starts_with("inline"));
        let body = parts.join(if is_inline { "" } else { "\n" });
        match entry.get("name").map(|name| self.text(name)) {
            Some(name) if body.is_empty() => name,
            Some(name) if name.ends_with(['.', ':', '!', '?']) => format!("{name} {body}"),
            Some(name) => format!("{name}. {body}"),
            None if body.is_empty() && entry.is_map() && content.is_none() && entry.text("type") != Some("cell") => {
                let kind = quote(entry.text("type").unwrap_or_default());
                self.warn(
                    Code::Skipped,
                    format!("this entry of the type {kind} has no text, and is left out"),
                    entry.span,
                );
                body
            }
            None => body,
        }
    }

    fn warn(&mut self, code: Code, message: String, span: Span) {
        if self.out.spend(size_of::<Diagnostic>() + message.len()) {
            self.out.report(Diagnostic::warning(code, message), span);
        }
    }
}

fn is_percentile(dice: &str) -> bool {
    dice.ends_with("d100") || dice.ends_with("d%")
}

/// Returns the printed form of `exact`, or of `min` and `max`. On percentile dice, 5etools writes `00` as 0.
fn range(roll: &Node, is_percentile: bool) -> String {
    let end = |name| roll.text(name).map(|number| if number == "0" && is_percentile { "00" } else { number });
    match (end("exact").or(end("min")), end("max")) {
        (Some(min), Some(max)) if min != max => format!("{min}-{max}"),
        (min, max) => min.or(max).unwrap_or_default().to_owned(),
    }
}
