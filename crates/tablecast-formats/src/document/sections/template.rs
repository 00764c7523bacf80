//! A template: one row, whose text is a section as it is typed.

use std::ops::Range;

use tablecast::internal::Diagnose;
use tablecast::internal::model::{DEFAULT, Row, Subtable, Table};
use tablecast::internal::notation::{self, Directive, Kind, Node};
use tablecast::{Code, Diagnostic, Limits};

use super::Section;
use crate::document::obsidian;

impl Section<'_> {
    pub(super) fn fill_template(&self, table: &mut Table) {
        let text = close_gaps(trim_blank_lines(&self.with_rolls(&self.without_comments())));
        if text.is_empty() {
            let error = Diagnostic::error(Code::EmptyTable, "there is no text under this heading");
            table.problems.push(
                error.with_help("a template ends at the next heading of its level").at(self.source, self.heading),
            );
        }
        let rows = vec![Row::new(text, self.first_line_on().into())];
        table.subtables = vec![Subtable { name: DEFAULT.to_owned(), span: self.heading, rows, ..Subtable::default() }];
        table.is_template = true;
    }

    fn first_line_on(&self) -> Range<usize> {
        self.bytes.end - self.source.text[self.bytes.clone()].trim_start().len()..self.bytes.end
    }

    /// Returns the section's text. Each comment on lines of its own is replaced with a directive that gives nothing, so
    /// that its gap is closed like any other.
    fn without_comments(&self) -> String {
        let text = &self.source.text;
        let first = self.hidden.partition_point(|place| place.start < self.bytes.start);
        let hidden = self.hidden[first..].iter().take_while(|place| place.start < self.bytes.end);
        let comment = |place: &Range<usize>| {
            let typed = &text[place.start..place.end.min(self.bytes.end)];
            let close =
                [("<!--", "-->"), ("%%", "%%")].iter().find(|(open, _)| typed.trim_start().starts_with(open))?.1;
            Some(place.start..place.start + typed.rfind(close)? + close.len())
        };
        let (mut out, mut at) = (String::new(), self.bytes.start);
        for place in hidden.filter_map(comment) {
            out.extend([&text[at.min(place.start)..place.start], NOTHING]);
            at = place.end.max(at);
        }
        out + &text[at..self.bytes.end]
    }

    /// Replaces the rolls of Obsidian's Dice Roller with directives.
    fn with_rolls(&self, text: &str) -> String {
        let (mut out, mut at) = (String::new(), 0);
        for place in obsidian::find_rolls(text) {
            if place.start >= at {
                let code = text[place.start + 1..place.end].to_owned();
                out.extend([&text[at..place.start], &obsidian::code_to_notation(code, &self.inline.note)]);
                at = place.end + 1;
            }
        }
        out + &text[at..]
    }
}

const NOTHING: &str = "{{quiet:}}";

fn trim_blank_lines(text: &str) -> &str {
    let blank = &text[..text.len() - text.trim_start().len()];
    text[blank.rfind('\n').map_or(0, |end| end + 1)..].trim_end()
}

/// Rewrites a text so that a line which prints nothing leaves no gap.
///
/// The engine does that only for lines with `let`, `store` or `ask`, and keeps the blank lines around them. Doing the
/// rest here lets a template be an ordinary row, in whatever format it is converted to.
fn close_gaps(text: &str) -> String {
    move_gaps_into_branches(&join_silent_lines(text)).replace(NOTHING, "")
}

/// Moves the directives of each run of silent lines to the end of the line before. Of the two gaps around the run, the
/// wider one stays.
fn join_silent_lines(text: &str) -> String {
    let tree = notation::parse(text, &Limits::default());
    let silent = tree.all_directives().filter(|directive| directive.is_silent());
    let mut places: Vec<Range<usize>> = silent.map(|directive| directive.span.range()).collect();
    places.sort_by_key(|place| place.start);
    places.dedup_by(|inner, outer| inner.start < outer.end);
    let (mut out, mut at) = (String::new(), 0);
    for run in places.chunk_by(|a, b| text[a.end..b.start].trim().is_empty()) {
        // The first directives of a run may end a line that prints something, and the last may start one.
        let Some(first) = run.iter().position(|place| Gap::before(text, place.start).ends_line()) else { continue };
        let Some(last) = run[first..].iter().rposition(|place| Gap::after(text, place.end).ends_line()) else {
            continue;
        };
        let run = &run[first..=first + last];
        let (before, after) = (Gap::before(text, run[0].start), Gap::after(text, run[last].end));
        out.push_str(&text[at..before.place.start]);
        out.extend(run.iter().map(|place| &text[place.clone()]));
        if !before.is_at_edge && !after.is_at_edge {
            out.push_str(if before.lines > after.lines { before.line_ends(text) } else { after.line_ends(text) });
        }
        at = after.place.start + after.line_ends(text).len();
    }
    out + &text[at..]
}

/// Moves a gap beside a line that is only `{if …}` or `{chance:…}` into its branch, so that the two go together.
fn move_gaps_into_branches(text: &str) -> String {
    let tree = notation::parse(text, &Limits::default());
    let may_print_nothing = |directive: &&Directive| {
        directive.word().is_some_and(|word| matches!(word.kind, Kind::If | Kind::Chance))
            && directive.arguments().len() == 2
    };
    let is_silent = |node: &&Node| matches!(node, Node::Directive(it) if it.is_silent());
    let silent_start = tree.directives().take(tree.nodes.iter().take_while(is_silent).count());
    let mut at = silent_start.last().map_or(0, |last| last.span.end as usize);
    let (mut out, mut has_printed) = (text[..at].to_owned(), false);
    for directive in tree.directives().filter(may_print_nothing) {
        let (whole, branch) = (directive.span.range(), directive.arguments()[1].text.span.range());
        let (before, after) = (Gap::before(text, whole.start), Gap::after(text, whole.end));
        has_printed |= before.place.start > at;
        if !((before.ends_line() || !has_printed) && after.ends_line()) {
            continue;
        }
        // The narrower gap moves, unless the line before has already taken it.
        if has_printed && before.place.start >= at && (before.lines <= after.lines || after.is_at_edge) {
            let parts = [at..before.place.start, whole.start..branch.start, before.place, branch.start..whole.end];
            out.extend(parts.map(|part| &text[part]));
            at = whole.end;
        } else if !has_printed || before.lines > after.lines {
            out.extend([&text[at..branch.end], after.line_ends(text), &text[branch.end..whole.end]]);
            at = whole.end + after.line_ends(text).len();
        }
    }
    out + &text[at..]
}

/// The white space on one side of a directive.
struct Gap {
    place: Range<usize>,
    /// How many line ends it has.
    lines: usize,
    /// Whether it reaches the start or the end of the text.
    is_at_edge: bool,
}

impl Gap {
    fn before(text: &str, end: usize) -> Gap {
        Gap::new(text, text[..end].trim_end().len()..end)
    }

    fn after(text: &str, start: usize) -> Gap {
        Gap::new(text, start..text.len() - text[start..].trim_start().len())
    }

    fn new(text: &str, place: Range<usize>) -> Gap {
        let is_at_edge = place.start == 0 || place.end == text.len();
        Gap { lines: text[place.clone()].matches('\n').count(), is_at_edge, place }
    }

    fn ends_line(&self) -> bool {
        self.lines > 0 || self.is_at_edge
    }

    /// Returns its text, without the indentation of the next line.
    fn line_ends<'t>(&self, text: &'t str) -> &'t str {
        let gap = &text[self.place.clone()];
        &gap[..gap.rfind('\n').map_or(0, |end| end + 1)]
    }
}
