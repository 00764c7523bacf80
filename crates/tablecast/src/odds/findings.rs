//! The warnings and failures that runs come across.

use crate::diagnostic::{Code, Diagnose, Diagnostic, Error, Severity};
use crate::eval::Buffers;
use crate::limits::{Limit, Limits};

/// No more warnings, or causes of failure, than this are reported.
const MOST: usize = 20;

#[derive(Default)]
pub struct Findings {
    /// Kept from run to run, so that each warning is made once.
    pub notes: Buffers,
    failures: Vec<Error>,
}

impl Findings {
    pub fn note_failure(&mut self, error: Error) {
        // One limit is passed in many places.
        let is_same = |known: &Error| known.message() == error.message();
        if self.failures.len() < MOST && !self.failures.iter().any(is_same) {
            self.failures.push(error);
        }
    }

    pub fn note_warning(&mut self, warning: Diagnostic) {
        let place = |warning: &Diagnostic| warning.place().map(|place| place.span);
        let is_same = |known: &Diagnostic| known.message() == warning.message() && place(known) == place(&warning);
        if self.notes.warnings.len() < MOST && !self.notes.warnings.iter().any(is_same) {
            self.notes.warnings.push(warning);
        }
    }

    pub fn absorb(&mut self, other: Findings) {
        other.notes.warnings.into_iter().for_each(|warning| self.note_warning(warning));
        other.failures.into_iter().for_each(|error| self.note_failure(error));
    }

    /// Why there is no result at all.
    pub fn refusal(&self, limits: &Limits) -> Error {
        self.failures.first().cloned().unwrap_or_else(|| Limit::OddsWork.exceeded(limits))
    }

    /// All as warnings. `consequence` says what became of the rolls that fail.
    pub fn into_warnings(mut self, consequence: &str) -> Vec<Diagnostic> {
        // A warning that came from another search may have been made here again.
        std::mem::take(&mut self.notes.warnings).into_iter().for_each(|warning| self.note_warning(warning));
        let failure = |error: Error| {
            let help = error.help().filter(|_| error.code() != Code::Limit).map(|help| format!("{help}\n"));
            error.with_severity(Severity::Warning).with_help(help.unwrap_or_default() + consequence)
        };
        self.notes.warnings.into_iter().chain(self.failures.into_iter().map(failure)).collect()
    }
}
