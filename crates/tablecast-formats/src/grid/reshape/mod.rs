//! Stage 3: rewrites an unusual grid into the usual form, in which each key has a cell of its own and the keys
//! run downwards.

mod alternative_dice;
mod empty_columns;
mod horizontal;
mod keys_in_cells;
mod min_max;

pub use alternative_dice::split_alternative_dice;
pub use empty_columns::drop_empty_columns;
pub use horizontal::{find_horizontal_table, transpose};
pub use keys_in_cells::move_keys_to_own_columns;
pub use min_max::join_min_max_columns;
