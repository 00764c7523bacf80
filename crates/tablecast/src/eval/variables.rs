//! The variables of one result. Their memory is kept for the next.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use super::draw::Drawn;

#[derive(Clone, Default)]
pub struct Variable {
    name: String,
    /// Its pieces, one after another.
    text: String,
    ends: Vec<usize>,
    /// For a row, whose pieces are its label, its description and its fields. Else the pieces are
    /// options, of which `set` makes one.
    pub row: Option<Drawn>,
}

impl Variable {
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

/// A stack: a later variable hides an earlier one of its name.
#[derive(Clone, Default)]
pub struct Variables {
    live: Vec<Variable>,
    spare: Vec<Variable>,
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

    pub fn get(&self, name: &str) -> Option<&Variable> {
        self.live.iter().rfind(|variable| variable.name == name)
    }

    /// An empty variable, to be filled and then pushed.
    pub fn start(&mut self, name: &str) -> Variable {
        let mut variable = self.spare.pop().unwrap_or_default();
        name.trim().clone_into(&mut variable.name);
        variable.text.clear();
        variable.ends.clear();
        variable.row = None;
        variable
    }

    pub fn push(&mut self, variable: Variable) {
        self.live.push(variable);
    }

    pub fn set(&mut self, variable: Variable) {
        self.pop(&variable.name);
        self.live.push(variable);
    }

    pub fn pop(&mut self, name: &str) {
        if let Some(at) = self.live.iter().rposition(|variable| variable.name == name) {
            self.spare.push(self.live.remove(at));
        }
    }

    /// Feeds all that tells the variables that matter from others.
    pub fn digest(&self, matters: impl Fn(&str) -> bool, digest: &mut impl Hasher) {
        for Variable { name, text, ends, row } in self.live.iter().filter(|variable| matters(&variable.name)) {
            (name, text, ends, row.map(|drawn| (drawn.subtable, drawn.row, drawn.roll))).hash(digest);
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.live.iter().map(|variable| variable.name.as_str())
    }

    /// Forgets all but the first few.
    pub fn truncate(&mut self, keep: usize) {
        let later: Range<usize> = keep.min(self.live.len())..self.live.len();
        self.spare.extend(self.live.drain(later));
    }
}
