//! Reads plain text, with a row on each line. The rows may be bare, bulleted, weighted or numbered.

mod columns;
mod inline_rows;
mod lines;
mod numbered;
mod page;
mod titles;
mod trailing_keys;
mod unnumbered;
mod wrapping;

use std::sync::Arc;

use tablecast::Limits;
use tablecast::internal::Source;
use tablecast::internal::model::File;

use crate::grid::{BULLETS, Collector, Context, Setting};
use inline_rows::split_inline_rows;
use lines::{has_bullet_or_weight, text_lines};
use numbered::{is_numbered, read_numbered};
use trailing_keys::read_trailing_keys;
use unnumbered::read_lists;

pub fn read(source: &Arc<Source>, limits: &Limits) -> File {
    let mut out = Collector::new(source, limits);
    let context = Context::new(Setting::Sheet, source);
    if out.spend(source.text.matches('\n').count().saturating_mul(4 * Collector::CELL_SIZE)) {
        let lines = split_inline_rows(text_lines(&source.text));
        let drafts = read_numbered(&lines, &context, limits)
            .or_else(|| Some(vec![read_trailing_keys(&lines, &context, limits)?]))
            .unwrap_or_else(|| read_lists(&lines, limits));
        out.add(drafts, &context);
    }
    out.finish_with_tables()
}

/// Whether the lines are numbered, bulleted or weighted. The rows of a CSV file are not.
pub fn has_marked_rows(text: &str) -> bool {
    let lines = split_inline_rows(text_lines(&text[..text.floor_char_boundary(64 << 10)]));
    is_numbered(&lines) || lines.iter().filter(|line| has_bullet_or_weight(line.text)).count() * 2 > lines.len()
}

/// Whether some lines hold several numbered rows, so that their commas or semicolons do not separate columns.
pub fn has_run_in_rows(text: &str) -> bool {
    let lines = text_lines(&text[..text.floor_char_boundary(64 << 10)]);
    lines.len() < split_inline_rows(lines).len()
}

/// Whether tabs only indent the lines or follow their bullets, and so do not separate columns.
pub fn has_indented_rows(text: &str) -> bool {
    !text.lines().any(|line| line.trim().trim_start_matches(BULLETS).trim_start().contains('\t'))
}
