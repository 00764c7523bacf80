//! Names the lists and grids that have no dice. They may be only notes, so they become loose tables.

use tablecast::internal::model::{About, Derived, Released, Standing, Table};
use tablecast::internal::spelling::key_for;

use super::outline::Outline;
use crate::grid::{is_short_name, name_in_label};

/// Returns a table without rows that is named after the nearest heading, or else after its block id. Returns `None` if
/// it has neither. `prose` has the lines between it and its title, nearest first.
pub fn named_table(outline: &Outline, prose: &[String], id: Option<String>) -> Option<Table> {
    let mut titles = outline.headings.iter().rev().map(|(level, text)| (*level, text.as_str())).peekable();
    // A bold line is often only a stressed remark, so it tells a heading's lists apart but does not replace the heading.
    let bold = titles.next_if(|(level, _)| *level == Outline::BOLD_LEVEL).map(|(_, text)| text);
    let in_line_above = prose.first().and_then(|line| name_in_label(line)).map(|(name, _)| name);
    let label = in_line_above.or(bold.filter(|text| prose.len() < 2 && is_short_name(text)));
    let block = id.as_deref().and_then(|id| id.split_once('^')).map(|(_, block)| block);
    let heading = titles.next().map(|(_, text)| text).or(bold);
    let key = heading.into_iter().chain(block).map(key_for).find(|key| !key.is_empty())?;
    let headings = titles.map(|(_, text)| key_for(text)).filter(|key| !key.is_empty()).collect();
    let column = label.or(block).map(key_for).filter(|column| *column != key);
    Some(Table {
        key,
        standing: Standing::Loose,
        derived: Some(Derived { headings, column, label: None }),
        released: Released::Unread,
        about: About { title: label.or(heading).map(str::to_owned), id, ..About::default() },
        ..Table::default()
    })
}
