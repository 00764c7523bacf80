//! Cuts a file into lines, without comments and with each continued line joined to the next.

use std::ops::Range;

use tablecast::internal::Span;

use super::command::{Command, split_command};

/// What comes before the `//` of a web address.
const ADDRESS_STARTS: [&str; 9] = ["http:", "https:", "ftp:", "file:", "file:/", "href=", "src=", "=\"", "='"];

/// A text, which may have been joined from several lines of the file.
#[derive(Clone, Debug, Default)]
pub struct Line {
    pub text: String,
    /// The offset in the file at which it starts.
    start: usize,
    /// Where each further line starts: its offset in `text`, and in the file.
    joins: Vec<(usize, usize)>,
}

impl Line {
    /// Returns the span in the file of a part of the text.
    pub fn span_of(&self, part: Range<usize>) -> Span {
        let end = if part.is_empty() { self.offset(part.start) } else { self.offset(part.end - 1) + 1 };
        Span::new(self.offset(part.start), end)
    }

    pub fn span(&self) -> Span {
        self.span_of(0..self.text.len())
    }

    fn offset(&self, at: usize) -> usize {
        let before = &self.joins[..self.joins.partition_point(|&(start, _)| start <= at)];
        before.last().map_or(self.start + at, |(start, in_file)| in_file + at - start)
    }

    /// Returns the text before an offset.
    pub fn until(mut self, at: usize) -> Line {
        self.text.truncate(at);
        self
    }

    /// Returns the text from an offset on, without the spaces at its start.
    pub fn from(&self, at: usize) -> Line {
        let text = self.text[at..].trim_start();
        let at = self.text.len() - text.len();
        let joins = self.joins.iter().filter(|(start, _)| *start > at).map(|(start, in_file)| (start - at, *in_file));
        Line { text: text.to_owned(), start: self.offset(at), joins: joins.collect() }
    }
}

pub fn lines(text: &str) -> Vec<Line> {
    let (mut lines, mut goes_on, mut open_brackets) = (Vec::<Line>::new(), false, 0);
    for (start, whole) in crate::decode::lines(text) {
        let typed = whole.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let start = start + whole.len() - typed.len();
        if typed.is_empty() || typed.starts_with(['#', ';']) || typed.starts_with("//") {
            continue;
        }
        // A stray `&` after a table's last row must not swallow the next table.
        goes_on &= !matches!(split_command(typed), Some((Command::Table | Command::EndTable, _)));
        open_brackets = if goes_on { open_brackets } else { 0 };
        let typed = without_comment(typed, &mut open_brackets).trim_end();
        let continued = typed.strip_suffix('&').filter(|rest| !rest.ends_with('\\'));
        match lines.last_mut().filter(|_| goes_on) {
            Some(line) => {
                line.joins.push((line.text.len(), start));
                line.text.push_str(continued.unwrap_or(typed));
            }
            None => lines.push(Line { text: continued.unwrap_or(typed).to_owned(), start, joins: Vec::new() }),
        }
        goes_on = continued.is_some();
    }
    lines
}

/// `//` starts a comment, except in square brackets and in a web address.
fn without_comment<'t>(line: &'t str, open_brackets: &mut usize) -> &'t str {
    let mut bytes = line.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        let follows = |start: &&str| {
            at.checked_sub(start.len())
                .is_some_and(|from| line.as_bytes()[from..at].eq_ignore_ascii_case(start.as_bytes()))
        };
        let is_address = || ADDRESS_STARTS.iter().any(follows);
        match byte {
            b'\\' => drop(bytes.next()),
            b'[' => *open_brackets += 1,
            b']' => *open_brackets = open_brackets.saturating_sub(1),
            b'/' if *open_brackets == 0 && line[at..].starts_with("//") && !is_address() => return &line[..at],
            _ => {}
        }
    }
    line
}
