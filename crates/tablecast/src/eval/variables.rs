//! The variables of one result. Their allocations are reused by later results.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use super::draw::Drawn;
use crate::value::ExprValue;

/// A named value. It consists of one or more *pieces* of text, or else is a typed value.
#[derive(Clone, Default)]
pub struct Variable {
    name: String,
    /// The pieces, concatenated.
    text: String,
    /// The offset in `text` at which each piece ends.
    ends: Vec<usize>,
    /// Present if the variable holds a row. Its pieces are then the row's label, its description and its fields.
    ///
    /// Otherwise the pieces are options to pick from: `push` can store several, and `set` stores one.
    pub row: Option<Drawn>,
    /// Present if the variable holds the value of an expression or an input. It then has no pieces.
    pub value: Option<ExprValue>,
}

impl Variable {
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the number of pieces.
    pub fn pieces(&self) -> usize {
        self.ends.len()
    }

    pub fn piece(&self, index: usize) -> &str {
        &self.text[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }

    pub fn add_piece(&mut self, piece: &str) {
        self.text.push_str(piece);
        self.ends.push(self.text.len());
    }
}

/// A stack of variables, in which a later variable shadows an earlier one of the same name.
#[derive(Clone, Default)]
#[expect(clippy::vec_box, reason = "a variable is large, and is moved each time that it is set")]
pub struct Variables {
    live: Vec<Box<Variable>>,
    /// Variables that are out of use, kept for their allocations.
    spare: Vec<Box<Variable>>,
}

impl Variables {
    #[inline]
    pub fn clear(&mut self) {
        if !self.live.is_empty() {
            self.spare.extend(self.live.drain(..).rev());
        }
    }

    pub fn len(&self) -> usize {
        self.live.len()
    }

    /// Returns how many bytes they hold.
    pub fn size(&self) -> usize {
        self.live.iter().map(|variable| variable.text.len() + variable.value.as_ref().map_or(0, ExprValue::size)).sum()
    }

    #[inline]
    pub fn get(&self, name: &str) -> Option<&Variable> {
        self.position(name).map(|at| &*self.live[at])
    }

    #[inline]
    fn position(&self, name: &str) -> Option<usize> {
        // Testing the first byte spares most of the calls that `==` makes.
        self.live.iter().rposition(|it| it.name.as_bytes().first() == name.as_bytes().first() && it.name == name)
    }

    /// Returns an empty variable for the caller to fill and then pass to `push` or `set`.
    pub fn start(&mut self, name: &str) -> Box<Variable> {
        let mut variable = self.spare.pop().unwrap_or_default();
        variable.name.clear();
        variable.name.push_str(name);
        variable.text.clear();
        variable.ends.clear();
        (variable.row, variable.value) = (None, None);
        variable
    }

    pub fn push(&mut self, variable: Box<Variable>) {
        self.live.push(variable);
    }

    /// Replaces the latest variable of the same name, or adds this one if there is none.
    pub fn set(&mut self, variable: Box<Variable>) {
        self.pop(&variable.name);
        self.live.push(variable);
    }

    /// Removes the latest variable with this name.
    pub fn pop(&mut self, name: &str) {
        if let Some(at) = self.position(name) {
            self.spare.push(self.live.remove(at));
        }
    }

    /// Hashes the names and values of the variables whose names satisfy `matters`.
    pub fn digest(&self, matters: impl Fn(&str) -> bool, digest: &mut impl Hasher) {
        for variable in self.live.iter().filter(|variable| matters(&variable.name)) {
            let Variable { name, text, ends, row, value } = &**variable;
            (name, text, ends, value, row.map(|drawn| (drawn.subtable, drawn.row, drawn.roll))).hash(digest);
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.live.iter().map(|variable| variable.name.as_str())
    }

    /// Removes all but the first `keep` variables.
    pub fn truncate(&mut self, keep: usize) {
        let later: Range<usize> = keep.min(self.live.len())..self.live.len();
        self.spare.extend(self.live.drain(later));
    }
}
