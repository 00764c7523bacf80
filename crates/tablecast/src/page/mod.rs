//! What the web page needs from the engine beyond the public API.

mod cards;
mod needed_files;
mod own_roll;
mod records;
mod summary;

pub use cards::{cards_by_row, reshuffled_tables};
pub use needed_files::needed_files;
pub use own_roll::{RollChoice, roll_override};
pub use records::{forget, record_fields, rename_record, rename_table};
pub use summary::summaries;
