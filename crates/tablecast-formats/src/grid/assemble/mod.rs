//! Stage 5: collects the drafts of one file, joins those that a page break cut in two, names them, and builds the
//! engine's model. Plain text and lists in documents have no grid, so their readers hand drafts straight to this stage.

mod collector;
mod draft;
mod naming;
mod page_breaks;
mod subtables;
mod warnings;

pub use collector::Collector;
pub use draft::{ChosenBy, Draft, Entry};
pub use page_breaks::title_without_continued;
