//! Ties a text that was translated from another language to the file that it came from.

use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// Where the directives of a printed text were typed. It lists those that were built with a span, in printed order.
#[derive(Clone, Debug, Default)]
pub struct SourceMap(pub(super) Vec<Mapped>);

#[derive(Clone, Debug)]
pub struct Mapped {
    pub(super) printed: Span,
    /// The part of the file that the directive stands for.
    pub typed: Span,
    /// Why that part cannot be run, if its reader knows that it cannot.
    pub problem: Option<Diagnostic>,
}

impl SourceMap {
    /// Returns the entry of the directive that is printed at this span.
    pub fn get(&self, printed: Span) -> Option<&Mapped> {
        self.0.binary_search_by_key(&printed.start, |it| it.printed.start).ok().map(|at| &self.0[at])
    }

    /// Returns the entry of that directive, or else of the nearest one around it.
    pub fn around(&self, printed: Span) -> Option<&Mapped> {
        let before = &self.0[..self.0.partition_point(|it| it.printed.start <= printed.start)];
        before.iter().rfind(|it| it.printed.end >= printed.end)
    }
}
