//! Going to a table, and finding its uses.

use tablecast::Library;
use tablecast::internal::{Mention, TablePart};

use crate::Location;
use crate::alignment::offset_as_read;

/// Returns where the table or subtable that is named at a byte offset is written. A built-in table has no location.
pub fn definition(library: &Library, file: &str, text: &str, offset: usize) -> Option<Location> {
    let (part, name) = part_at(library, file, text, offset)?;
    name.and(part.place()).map(Location)
}

/// Where a table or a subtable is written, and where it is used.
#[derive(Clone, Debug)]
pub struct References {
    pub definition: Option<Location>,
    /// In order of file and place.
    pub uses: Vec<Location>,
}

/// Finds the uses of the table or subtable that is named at a byte offset, or else of the one that the offset is in.
pub fn references(library: &Library, file: &str, text: &str, offset: usize) -> Option<References> {
    let (part, _) = part_at(library, file, text, offset)?;
    let mut places: Vec<_> =
        Mention::in_all_files(library).filter(|it| part.is_used_by(it.part)).map(|it| it.place).collect();
    places.sort_by(|a, b| (&a.source.name, a.span).cmp(&(&b.source.name, b.span)));
    // A cell can be both a row's label and one of its columns.
    places.dedup_by(|a, b| (&a.source.name, a.span) == (&b.source.name, b.span));
    Some(References { definition: part.place().map(Location), uses: places.into_iter().map(Location).collect() })
}

/// Returns the part that is named at an offset, with the location of that name, or else the part that is written there.
/// A list in someone's notes counts only once a table refers to it.
pub(crate) fn part_at<'a>(
    library: &'a Library,
    file: &str,
    text: &str,
    offset: usize,
) -> Option<(TablePart<'a>, Option<Location>)> {
    let offset = offset_as_read(library, file, text, offset)?;
    // A cursor just after a name is still on it.
    let is_around = |it: &Mention| (it.place.span.start as usize..=it.place.span.end as usize).contains(&offset);
    match Mention::in_file(library, file).filter(is_around).min_by_key(|it| it.place.span.range().len()) {
        Some(Mention { place, part }) => Some((part, Some(Location(place)))),
        None => TablePart::at(library, file, offset).filter(|part| part.is_in_use()).map(|part| (part, None)),
    }
}
