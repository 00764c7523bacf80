//! The settings of a roller.

/// The settings of a [`Roller`](crate::Roller). All are off by default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Treats every warning as an error.
    pub strict: bool,
    /// Records the [`steps`](crate::Outcome::steps) that explain each [`Outcome`](crate::Outcome).
    pub explain: bool,
    /// Rolls separately for each column of a result, instead of taking all the columns from one row.
    pub each_column: bool,
    /// Rolls the dice that appear in a result's text, as `{dice:...}` does.
    pub roll_dice: bool,
    /// Does what a row tells its reader to do, such as `Roll twice` or `Roll on the Gems table`.
    pub follow: bool,
    /// Adds two kinds of warning that are meant for a person who rolls by hand: the
    /// [`diagnostics`](crate::TableInfo::diagnostics) of each table that a result rolls on, and that the target's
    /// `@NUMBER` is beyond the table's first or last row.
    pub extra_warnings: bool,
}
