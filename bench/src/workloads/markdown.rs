//! The nested text from Markdown dice tables, against the same text from JSON.

use anyhow::Result;

use super::nested::{GRAMMAR, KEY, with_directives, write_table};
use super::rolling;
use crate::comparison::{Bar, Comparison};
use crate::files;

/// How the grammar's tables are written.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// One die, and one column of results.
    OneColumn,
    /// A second column, so that each directive has to name the one that it wants.
    TwoColumns,
    /// Dice of two kinds, such as `d8+d1`, which give the same odds.
    MixedDice,
}

pub fn comparisons() -> Result<Vec<Comparison>> {
    let styles = [
        ("Markdown dice tables", Style::OneColumn, Bar::WithinTimes(1.4)),
        ("Markdown dice tables with columns", Style::TwoColumns, Bar::WithinTimes(1.4)),
        ("Markdown tables on mixed dice", Style::MixedDice, Bar::None),
    ];
    let comparison = |(name, style, bar): (&str, Style, Bar)| {
        let column = if style == Style::TwoColumns { "#Text" } else { "" };
        let tables: String = GRAMMAR.iter().map(|(symbol, rules)| table(symbol, rules, style, column)).collect();
        let ours = rolling(&files::write("rumor.md", &tables)?, &format!("origin{column}"))?;
        let from_json = rolling(&write_table()?, KEY)?;
        Ok(Comparison::new(format!("nested text, {name}"), ours).against("the same from JSON", bar, from_json))
    };
    styles.into_iter().map(comparison).collect()
}

fn table(symbol: &str, rules: &[&str], style: Style, column: &str) -> String {
    let (modifier, first_roll) = if style == Style::MixedDice { ("+d1", 2) } else { ("", 1) };
    let [header, rule, note] = if style == Style::TwoColumns { [" Note |", "---|", " common |"] } else { [""; 3] };
    let row = |(roll, rule): (u32, &&str)| {
        format!("| {roll} | {} |{note}\n", with_directives(rule, |symbol| format!("{{table:{symbol}{column}}}")))
    };
    let rows: String = (first_roll..).zip(rules).map(row).collect();
    format!("## {symbol}\n\n| d{}{modifier} | Text |{header}\n|---|---|{rule}\n{rows}\n", rules.len())
}
