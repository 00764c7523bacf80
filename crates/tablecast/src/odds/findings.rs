//! Collects the warnings and errors from many runs, without duplicates.

use crate::diagnostic::{Code, Diagnose, Diagnostic, Error, Severity};
use crate::eval::Buffers;
use crate::limits::{Limit, Limits};

/// The most warnings, and the most errors, that are reported.
const MOST_REPORTED: usize = 20;

/// The distinct warnings and errors of the runs so far.
#[derive(Default)]
pub struct Findings {
    /// The evaluator's buffers, which hold the warnings. They are reused, so that it builds each warning only once.
    pub buffers: Buffers,
    failures: Vec<Error>,
}

impl Findings {
    pub fn note_failure(&mut self, error: Error) {
        // The place is not compared, because the same limit can be exceeded in many places.
        let is_same = |known: &Error| known.message() == error.message();
        if self.failures.len() < MOST_REPORTED && !self.failures.iter().any(is_same) {
            self.failures.push(error);
        }
    }

    pub fn note_warning(&mut self, warning: Diagnostic) {
        let place = |warning: &Diagnostic| warning.place().map(|place| place.span);
        let is_same = |known: &Diagnostic| known.message() == warning.message() && place(known) == place(&warning);
        if self.buffers.warnings.len() < MOST_REPORTED && !self.buffers.warnings.iter().any(is_same) {
            self.buffers.warnings.push(warning);
        }
    }

    /// Adds the findings of another search.
    pub fn absorb(&mut self, other: Findings) {
        other.buffers.warnings.into_iter().for_each(|warning| self.note_warning(warning));
        other.failures.into_iter().for_each(|error| self.note_failure(error));
    }

    /// Returns the error to report when no run gave a result: the first failure, or else the work limit.
    pub fn no_result_error(&self, limits: &Limits) -> Error {
        self.failures.first().cloned().unwrap_or_else(|| Limit::OddsWork.exceeded(limits))
    }

    /// Returns the warnings, then the errors as warnings. `consequence` tells the user how failed rolls were counted.
    pub fn into_warnings(mut self, consequence: &str) -> Vec<Diagnostic> {
        // The evaluator may have repeated a warning that was absorbed from another search, so remove duplicates.
        std::mem::take(&mut self.buffers.warnings).into_iter().for_each(|warning| self.note_warning(warning));
        let failure = |error: Error| {
            let help = error.help().filter(|_| error.code() != Code::Limit).map(|help| format!("{help}\n"));
            error.with_severity(Severity::Warning).with_help(help.unwrap_or_default() + consequence)
        };
        self.buffers.warnings.into_iter().chain(self.failures.into_iter().map(failure)).collect()
    }
}
