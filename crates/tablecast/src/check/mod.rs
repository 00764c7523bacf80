//! Finding mistakes before play.

mod budget;
mod faults;
mod findings;
mod flow;
mod late;
mod ranges;
mod reach;
mod totals;

use crate::{Diagnostic, Library};
use budget::Budget;
use findings::Findings;

impl Library {
    /// Every mistake that can be found in the loaded tables, ordered by file and
    /// place. It includes the library's [`diagnostics`](Self::diagnostics), and is empty for sound tables.
    ///
    /// A table silences a [`Code`](crate::Code) with `"$allow": ["range-gap"]`, and a file of any format
    /// with the words `tablecast: allow range-gap`.
    ///
    /// ```
    /// use tablecast::{Code, Library};
    ///
    /// let library = Library::builder().json("hats.json", r#"{"table": ["a {table:colr} hat"]}"#).build();
    /// let findings = library.check();
    /// assert_eq!(findings[0].code(), Code::UnknownTable);
    /// assert_eq!(findings[0].help(), Some("did you mean `color`?"));
    /// ```
    pub fn check(&self) -> Vec<Diagnostic> {
        let program = &*self.program;
        let (mut findings, mut budget) = (Findings::new(program), Budget::new(&program.limits));
        let reach = faults::check(program, &mut budget, &mut findings);
        ranges::check(program, &reach, &mut budget, &mut findings);
        flow::check(self, &mut budget, &mut findings);
        findings.finish()
    }
}
