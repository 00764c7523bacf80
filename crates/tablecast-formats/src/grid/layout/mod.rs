//! Stage 4: decides what each column and row of a section is for, and reads them into drafts.
//!
//! [`dice_table`] reads a section that has keys, and [`list`] one that has none.

mod categories;
mod chart;
mod dice_table;
mod key_column;
mod key_groups;
mod kinds_and_items;
mod list;
mod list_header;
mod lookup_rules;
mod nested;
mod result_columns;
mod roll_rules;
mod rows;
mod section;
mod weight_checks;

pub use chart::is_chart;
pub use dice_table::read_dice_tables;
pub use list::{read_list, split_uneven_columns};
