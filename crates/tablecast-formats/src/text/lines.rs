//! The lines of a text file.

use tablecast::internal::Span;

use crate::decode;
use crate::grid::{Cell, after_bullet, split_weight};

/// A line that is not blank, without the white space around it.
#[derive(Clone, Copy)]
pub struct TextLine<'t> {
    pub text: &'t str,
    /// The offset of `text` in the file.
    pub start: usize,
    pub follows_blank: bool,
    /// Whether the next line is a rule such as `-----`.
    pub is_underlined: bool,
}

impl TextLine<'_> {
    pub fn span(&self) -> Span {
        Span::new(self.start, self.start + self.text.len())
    }

    /// Returns a cell for `rest`, which must be the end of this line's text.
    pub fn cell(&self, rest: &str) -> Cell {
        let rest = rest.trim_start();
        Cell::new(rest, Span::new(self.start + self.text.len() - rest.len(), self.start + self.text.len()))
    }
}

/// Returns the lines that are neither blank nor rules.
pub fn text_lines(text: &str) -> Vec<TextLine<'_>> {
    let mut lines: Vec<TextLine> = Vec::new();
    let mut follows_blank = false;
    for (start, line) in decode::lines(text) {
        let is_space = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
        let text = line.trim_matches(is_space);
        let is_rule = text.len() > 2 && text.chars().all(|c| "-=_".contains(c));
        if let (Some(last), true) = (lines.last_mut(), is_rule && !follows_blank) {
            last.is_underlined = true;
        }
        if !text.is_empty() && !is_rule {
            let start = start + line.len() - line.trim_start_matches(is_space).len();
            lines.push(TextLine { text, start, follows_blank, is_underlined: false });
        }
        follows_blank = text.is_empty() || is_rule;
    }
    lines
}

pub fn has_bullet_or_weight(text: &str) -> bool {
    after_bullet(text).is_some() || split_weight(text).is_some()
}

/// Returns the text of a Markdown heading, or `None` if the line is not one.
pub fn after_hashes(text: &str) -> Option<&str> {
    text.strip_prefix('#').map(|rest| rest.trim_start_matches('#')).filter(|rest| rest.starts_with(' '))
}
