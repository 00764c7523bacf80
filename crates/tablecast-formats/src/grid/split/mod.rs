//! Stage 2: cuts a grid that holds several tables into one grid for each.

mod side_by_side;
mod stacked;
mod weighted;

pub use side_by_side::split_side_by_side;
pub use stacked::{split_at_known_headers, split_stacked};
pub use weighted::{split_dice_from_weights, split_weighted_tables};
