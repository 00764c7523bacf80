//! Bounds the work of translating. Each generator gets its own copy of the tables that it uses from other files, so many
//! small files that use a large one would otherwise multiply its size.

use tablecast::Limits;

/// The generators may together be this many times as large as their files.
const MAX_GROWTH: usize = 32;
/// They may always have this many bytes, if the limit on files allows it.
const MIN_BYTES: usize = 32 << 20;
/// What a row, a table or a file costs besides its text.
pub const BYTES_PER_ITEM: usize = 32;

pub struct Budget {
    bytes_left: usize,
}

impl Budget {
    pub fn new(bytes_in_files: usize, limits: &Limits) -> Budget {
        Budget { bytes_left: bytes_in_files.saturating_mul(MAX_GROWTH).max(MIN_BYTES.min(limits.file_size)) }
    }

    /// Returns whether there was enough.
    pub fn spend(&mut self, bytes: usize) -> bool {
        self.bytes_left = self.bytes_left.saturating_sub(bytes);
        !self.is_spent()
    }

    pub fn is_spent(&self) -> bool {
        self.bytes_left == 0
    }
}
