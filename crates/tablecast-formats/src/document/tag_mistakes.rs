//! Notices the titles of a Markdown document whose tags do nothing, and those that lack only a `$`.

use tablecast::internal::{Diagnose, Span, quote};
use tablecast::{Code, Diagnostic};

use crate::grid::Collector;
use crate::tags::Tag;

#[derive(Default)]
pub struct TagMistakes {
    /// The last title's tag and place, while no table has been read under it.
    unused: Option<(Tag, Span)>,
}

impl TagMistakes {
    /// Whether the last title has a tag that still waits for its table.
    pub fn is_waiting(&self) -> bool {
        self.unused.is_some()
    }

    pub fn note_table(&mut self) {
        self.unused = None;
    }

    pub fn note_title(&mut self, title: &str, span: Span, out: &mut Collector) {
        self.finish(out);
        if let (_, Some(tag)) = Tag::split(title) {
            self.unused = Some((tag, span));
        } else if let Some(meant) = Tag::meant_by(title) {
            let warning = Diagnostic::warning(Code::Skipped, "this title does not end in a tag");
            out.report(warning.with_help(format!("did you mean to end it in `{meant}`?")), span);
        } else if let Some(meant) = Tag::without_sign(title) {
            let hint = Diagnostic::warning(Code::Skipped, format!("{} is an ordinary title", quote(title)));
            out.hint(hint.with_help(format!("if the end is meant as a tag, write `{meant}`")), span);
        }
    }

    /// Warns of a heading with a tag that is inside a template, where it is only text.
    pub fn note_title_in_template(title: &str, span: Span, out: &mut Collector) {
        if Tag::split(title).1.is_some() {
            let warning = Diagnostic::warning(Code::Skipped, "this heading is a part of the template above it");
            out.report(warning.with_help("to make it a table, give it no more `#` than the template has"), span);
        }
    }

    pub fn finish(&mut self, out: &mut Collector) {
        let Some((tag, span)) = self.unused.take() else { return };
        let help = match tag {
            Tag::Rows(_) => "put a list or a table under it, before the next heading",
            Tag::Template | Tag::Record | Tag::Names => "this tag needs a heading that starts with `#`",
        };
        out.report(Diagnostic::warning(Code::Skipped, format!("`{tag}` makes no table here")).with_help(help), span);
    }
}
