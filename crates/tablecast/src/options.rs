//! The settings of a roller.

/// How a [`Roller`](crate::Roller) rolls. All are off at first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// A warning is an error.
    pub strict: bool,
    /// An [`Outcome`](crate::Outcome) has [`steps`](crate::Outcome::steps).
    pub explain: bool,
    /// Each column of a result gets a roll of its own.
    pub each_column: bool,
    /// Dice in a result's prose are rolled, as by `{dice:...}`.
    pub roll_dice: bool,
}
