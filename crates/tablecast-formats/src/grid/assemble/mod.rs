//! Stage 5: collects the drafts of one file, joins those that a page break cut in two, names them, and builds the
//! engine's model. Plain text and lists in documents have no grid, so their readers hand drafts straight to this stage.

mod collector;
mod continuation;
mod dice_fit;
mod draft;
mod naming;
mod nested_ranges;
mod page_breaks;
mod subheadings;
mod subtables;
mod thresholds;
mod titles;
mod unnamed_dice;
mod warnings;

pub use collector::Collector;
pub use continuation::reads_as_continuation;
pub use draft::{ChosenBy, Draft, Entry};
pub use page_breaks::title_without_continued;
pub use titles::{is_short_name, name_in_label};
