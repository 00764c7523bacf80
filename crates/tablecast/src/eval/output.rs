//! Writing to the output, and using its end as scratch space for a directive's arguments.

use std::fmt::{Display, Write};

use smol_str::SmolStr;

use super::{Chooser, Eval, EvalResult};
use crate::diagnostic::Error;
use crate::limits::BYTES_PER_STEP;
use crate::program::Text;
use crate::value::Value;

impl<C: Chooser> Eval<'_, C> {
    /// Expands a directive's argument at the end of the output, and returns the offset at which it starts.
    pub(super) fn append_argument(&mut self, text: &Text) -> Result<usize, Error> {
        let start = self.out.len();
        self.expand_argument(text)?;
        self.spend(((self.out.len() - start) / BYTES_PER_STEP) as u64)?;
        Ok(start)
    }

    /// Returns an argument that needs no expanding, and charges for it as [`append_argument`](Eval::append_argument) would.
    #[inline]
    pub(super) fn plain_argument<'t>(&mut self, text: &'t Text) -> Result<Option<&'t str>, Error> {
        let Some(text) = text.as_plain().filter(|_| self.chooser.odds_hooks().is_none()) else { return Ok(None) };
        self.spend((text.len() / BYTES_PER_STEP) as u64).map(|()| Some(text))
    }

    /// Expands a text into a new string, and leaves the output unchanged.
    pub(super) fn expand_to_string(&mut self, text: &Text) -> Result<String, Error> {
        let start = self.append_argument(text)?;
        Ok(self.out.split_off(start))
    }

    /// Like [`expand_to_string`](Eval::expand_to_string). It does not allocate for a short text.
    pub(super) fn expand_to_text(&mut self, text: &Text) -> Result<SmolStr, Error> {
        if let Some(text) = self.plain_argument(text)? {
            return Ok(SmolStr::new(text));
        }
        let start = self.append_argument(text)?;
        Ok(self.take_output(start))
    }

    /// Removes the output from `start` on, and returns it.
    pub(super) fn take_output(&mut self, start: usize) -> SmolStr {
        let text = self.out[start..].into();
        self.out.truncate(start);
        text
    }

    /// Removes the output from `start` on, and charges for having written it.
    #[inline]
    pub(super) fn drop_output(&mut self, start: usize) -> EvalResult {
        self.spend(((self.out.len() - start) / BYTES_PER_STEP) as u64)?;
        self.out.truncate(start);
        Ok(())
    }

    /// Removes the output from `start` on and passes it to `change`, which appends its replacement. `change` must not
    /// expand any text, because a nested `rewrite` would need the same scratch buffer.
    pub(super) fn rewrite(&mut self, start: usize, change: impl FnOnce(&mut Self, &str) -> EvalResult) -> EvalResult {
        let mut old = std::mem::take(&mut self.buffers.rewrite_scratch);
        old.clear();
        old.push_str(&self.out[start..]);
        self.out.truncate(start);
        let result = change(self, &old);
        self.buffers.rewrite_scratch = old;
        result
    }

    pub(super) fn write(&mut self, value: impl Display) {
        let _ = write!(self.out, "{value}");
    }

    /// Converts a value to the plain text that displays it.
    pub(super) fn value_as_text(&mut self, value: &Value) -> Text {
        let start = self.out.len();
        self.write(value);
        let text = Text::Plain(self.out[start..].into());
        self.out.truncate(start);
        text
    }

    pub(super) fn write_integer(&mut self, number: i64) {
        self.out.push_str(itoa::Buffer::new().format(number));
    }
}
