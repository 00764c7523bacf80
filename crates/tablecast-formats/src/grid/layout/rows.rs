//! Reads the rows of a dice table, and what stands among them: wrapped text, notes and repeated headers.

use tablecast::internal::model::Range;
use tablecast::internal::{Diagnose, Dice, Span, quote};
use tablecast::{Code, Diagnostic};

use super::key_column::KeyColumn;
use super::section::Section;
use crate::grid::assemble::{ChosenBy, Collector, Draft, Entry};
use crate::grid::cells::{Cell, Line, cell, filled, has_same_text, is_blank, span_of, text_of};
use crate::grid::recognise::{Key, follows, is_total_row, parse_key};
use crate::words::one_line;

/// Adds these `rows` of the section's body to a draft, with keys from `column` and cells from the `results` columns.
/// `is_own` says whether a row belongs to this table.
pub fn add_rows(
    section: &Section,
    draft: &mut Draft,
    column: &KeyColumn,
    results: &[usize],
    rows: std::ops::Range<usize>,
    is_own: impl Fn(usize) -> bool,
    out: &mut Collector,
) {
    let keys = &column.keys[..rows.end];
    let past_the_end = roll_past_the_dice(draft, out).filter(|past| column.coverage.high * 2 >= past.low);
    draft.entries.reserve(keys[rows.clone()].iter().filter(|key| key.is_key()).count());
    let mut reader = RowReader { section, draft, keys, past_the_end, previous: None, next_keyed_row: rows.start };
    for index in rows.filter(|&index| is_own(index)) {
        let (line, key) = (&section.body[index], &keys[index]);
        let key_cell = cell(line, column.index);
        let cells: Vec<Cell> = results.iter().map(|&index| cell(line, index).clone()).collect();
        if !(0..key.ranges().len().max(1)).all(|_| out.spend_on(&cells)) {
            return;
        }
        if column.first_recovered_date == Some(index) {
            warn_of_recovered_date(reader.draft, key, key_cell);
        }
        let span = span_of(cells.iter().chain([key_cell]));
        let row = GridRow { index, line, key_cell, cells, span };
        match key {
            Key::Range(_) | Key::Several(_) => reader.row_with_ranges(row, key.ranges(), column.index),
            Key::Blank => reader.row_without_key(row),
            Key::Dash => reader.row_that_is_never_rolled(row),
            Key::Text => reader.row_with_text_for_key(row),
            Key::Date(_) => reader.draft.add_problem(bad_key(key, key_cell), key_cell.span),
        }
    }
}

/// One row of the body, as one table sees it.
struct GridRow<'g> {
    index: usize,
    line: &'g Line,
    key_cell: &'g Cell,
    /// The cells of the table's result columns.
    cells: Vec<Cell>,
    span: Span,
}

impl GridRow<'_> {
    fn has_own_results(&self) -> bool {
        self.cells.iter().any(|cell| !cell.is_empty() && !cell.is_continued)
    }
}

struct RowReader<'r> {
    section: &'r Section<'r>,
    draft: &'r mut Draft,
    keys: &'r [Key],
    /// The roll after the highest total of the dice. It shows whether ranges are missing at the table's end.
    past_the_end: Option<Range>,
    /// The last range that was read.
    previous: Option<Range>,
    /// Where the last search for a following key stopped, so that no row is searched twice.
    next_keyed_row: usize,
}

impl RowReader<'_> {
    /// Adds the row once for each of its ranges.
    ///
    /// ```text
    /// 2d6     | Sky
    /// 2 or 12 | hail
    /// 3-11    | sun
    /// ```
    fn row_with_ranges(&mut self, GridRow { line, cells, span, .. }: GridRow, ranges: &[Range], key_column: usize) {
        if line.len() <= key_column + 1 && is_blank(&cells) {
            let warning = Diagnostic::warning(Code::Skipped, "this row ends after its range, so it gives nothing");
            self.draft.add_problem(warning, span);
        }
        self.previous = ranges.last().copied();
        let copies = ranges.iter().zip(std::iter::repeat_n(cells, ranges.len()));
        self.draft.entries.extend(copies.map(|(&range, cells)| Entry::new(ChosenBy::Range(range), cells, span)));
    }

    /// Keeps a row whose key is a dash, but gives it no chance.
    ///
    /// ```text
    /// d2  | Sky
    /// -   | eclipse
    /// 1-2 | sun
    /// ```
    fn row_that_is_never_rolled(&mut self, row: GridRow) {
        if row.has_own_results() {
            self.draft.entries.push(Entry::new(ChosenBy::Never, row.cells, row.span));
        }
    }

    /// Reads a row with an empty key as the rest of the row above. It is an error if a range is missing there, and
    /// a note if it comes after a blank row.
    ///
    /// ```text
    /// 1 | rain that lasts
    ///   | all day
    /// 2 | sun
    /// ```
    fn row_without_key(&mut self, row: GridRow) {
        let Some(previous) = self.previous else { return self.row_that_is_never_rolled(row) };
        let has_only_row_number =
            filled(row.line).all(|(column, cell)| column == 0 && cell.text.parse::<u32>().is_ok());
        if !row.has_own_results() || has_only_row_number {
            return;
        }
        let is_merged = row.key_cell.is_continued;
        if self.is_range_missing(previous, row.index) && !is_merged {
            self.draft.add_problem(no_range(), row.span);
        } else if is_blank(&self.section.body[row.index - 1]) {
            self.draft.notes.push(text_of(&row.cells));
        } else {
            self.draft.continue_last(&row.cells, is_merged);
        }
    }

    /// Whether there is a gap between the `previous` range and the first one at or after this row.
    ///
    /// ```text
    /// d3 | Sky
    /// 1  | rain
    ///    | fog
    /// 3  | sun
    /// ```
    fn is_range_missing(&mut self, previous: Range, row: usize) -> bool {
        let keys = self.keys;
        self.next_keyed_row =
            (self.next_keyed_row.max(row)..keys.len()).find(|&it| keys[it].is_key()).unwrap_or(keys.len());
        let next = keys.get(self.next_keyed_row).map_or(self.past_the_end, |key| key.ranges().first().copied());
        next.is_some_and(|next| next.low > previous.high && !follows(previous, next))
    }

    /// Skips a repeated header, and keeps a footnote or a total as a note. Any other text is an error.
    ///
    /// ```text
    /// d2            | Sky
    /// 1-2           | sun
    /// * only by day |
    /// ```
    fn row_with_text_for_key(&mut self, GridRow { line, key_cell, cells, .. }: GridRow) {
        if has_same_text(line, self.section.header) {
            return;
        }
        let is_footnote = is_blank(&cells) && !starts_with_next_key(&key_cell.text, self.previous);
        if is_footnote {
            self.draft.notes.push(one_line(&key_cell.text));
        } else if is_total_row(line) {
            self.draft.notes.push(text_of(line));
        } else {
            self.draft.add_problem(bad_key(&Key::Text, key_cell), key_cell.span);
        }
    }
}

/// Returns the roll after the highest total of the draft's dice.
fn roll_past_the_dice(draft: &Draft, out: &Collector) -> Option<Range> {
    let past = Dice::parse(&draft.dice.as_ref()?.text, out.limits()).ok()?.bounds().1.checked_add(1)?;
    Some(Range::new(past, past))
}

fn warn_of_recovered_date(draft: &mut Draft, key: &Key, cell: &Cell) {
    let message = format!("a spreadsheet turned a range into the date {}", quote(&cell.text));
    let help = format!("it is read as {}; format the column as text to keep its ranges", key.ranges()[0]);
    draft.add_guess(message, &help, cell.span);
}

/// Whether a text starts with the next key. `6 rope` after row 5 is a row that lacks its separator, not a footnote.
fn starts_with_next_key(text: &str, previous: Option<Range>) -> bool {
    let key = text.split([' ', ',', ';', '\t']).next().and_then(parse_key);
    previous.zip(key).is_some_and(|(previous, key)| follows(previous, key))
}

fn no_range() -> Diagnostic {
    Diagnostic::error(Code::BadDice, "this row has no range, but others in its table have")
        .with_help("give it a range, or a dash to leave it out")
}

fn bad_key(key: &Key, cell: &Cell) -> Diagnostic {
    let text = quote(&cell.text);
    let (message, help) = match key {
        Key::Date(_) => (
            format!("{text} is a date: a spreadsheet has probably turned a range into it"),
            "format the column as text, and type the range again",
        ),
        _ => (
            format!("{text} is not a range of rolls"),
            "write it like `7`, `3-5` or `10+`, or as a dash to leave the row out",
        ),
    };
    Diagnostic::error(Code::BadDice, message).with_help(help)
}
