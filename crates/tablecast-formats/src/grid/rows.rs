//! The rows of a dice table, and what stands among them: wrapped text, notes, repeated headers.

use tablecast::internal::model::Range;
use tablecast::internal::{Diagnose, Dice, quote};
use tablecast::{Code, Diagnostic};

use super::columns::KeyColumn;
use super::keys::{Key, follows};
use super::ranged::Parts;
use super::sections::has_same_text;
use super::{Cell, Claim, Collector, Draft, Entry, cell, filled, is_blank, one_line, parse_key, span_of, text_of};

impl Parts<'_> {
    pub fn add_rows(
        &self,
        draft: &mut Draft,
        column: &KeyColumn,
        results: &[usize],
        rows: std::ops::Range<usize>,
        out: &mut Collector,
    ) {
        let keys = &column.keys[..rows.end];
        let past_the_dice = past_the_dice(draft, out).filter(|past| column.spread.high * 2 >= past.low);
        let (mut previous, mut next_row) = (None, rows.start);
        for row in rows {
            let (line, key) = (&self.body[row], &keys[row]);
            let key_cell = cell(line, column.index);
            let cells: Vec<Cell> = results.iter().map(|&index| cell(line, index).clone()).collect();
            if !(0..key.ranges().len().max(1)).all(|_| out.spend_on(&cells)) {
                return;
            }
            let span = span_of(cells.iter().chain([key_cell]));
            if column.recovered == Some(row) {
                tell_of_date(draft, key, key_cell);
            }
            match key {
                Key::Range(_) | Key::Several(_) => {
                    if line.len() <= column.index + 1 && is_blank(&cells) {
                        draft.note(
                            Diagnostic::warning(Code::Skipped, "this row ends after its range, so it gives nothing"),
                            span,
                        );
                    }
                    previous = key.ranges().last().copied();
                    let copies = key.ranges().iter().zip(std::iter::repeat_n(cells, key.ranges().len()));
                    draft.entries.extend(copies.map(|(&range, cells)| Entry::new(Claim::Range(range), cells, span)));
                }
                Key::Blank | Key::Dash if cells.iter().all(|cell| cell.is_empty() || cell.is_continued) => {}
                Key::Blank if let Some(previous) = previous => {
                    next_row = (next_row.max(row)..keys.len()).find(|&it| keys[it].is_key()).unwrap_or(keys.len());
                    let next = keys.get(next_row).map_or(past_the_dice, |key| key.ranges().first().copied());
                    let leaves_gap = next.is_some_and(|next| next.low > previous.high && !follows(previous, next));
                    match (leaves_gap && !key_cell.is_continued, is_blank(&self.body[row - 1])) {
                        (true, _) => draft.note(no_range(), span),
                        (false, true) => draft.notes.push(text_of(&cells)),
                        (false, false) => draft.continue_last(&cells, key_cell.is_continued),
                    }
                }
                Key::Blank | Key::Dash => draft.entries.push(Entry::new(Claim::Never, cells, span)),
                Key::Text if has_same_text(line, self.header) => {}
                Key::Text if is_blank(&cells) && !starts_with_next_key(&key_cell.text, previous) => {
                    draft.notes.push(one_line(&key_cell.text));
                }
                Key::Text if is_sum(line) => draft.notes.push(text_of(line)),
                Key::Text | Key::Date(_) => draft.note(bad_key(key, key_cell), key_cell.span),
            }
        }
    }
}

/// The key that would follow the table's last.
fn past_the_dice(draft: &Draft, out: &Collector) -> Option<Range> {
    let past = Dice::parse(&draft.dice.as_ref()?.text, out.limits()).ok()?.bounds().1.checked_add(1)?;
    Some(Range::new(past, past))
}

fn tell_of_date(draft: &mut Draft, key: &Key, cell: &Cell) {
    let message = format!("a spreadsheet turned a range into the date {}", quote(&cell.text));
    let help = format!("it is read as {}; format the column as text to keep its ranges", key.ranges()[0]);
    draft.guess(message, &help, cell.span);
}

/// `6 rope` in the column of keys is a row that lacks its separator, not a footnote.
fn starts_with_next_key(text: &str, previous: Option<Range>) -> bool {
    let key = text.split([' ', ',', ';', '\t']).next().and_then(parse_key);
    previous.zip(key).is_some_and(|(previous, key)| follows(previous, key))
}

/// The line that people put under a column of numbers.
pub fn is_sum(line: &[Cell]) -> bool {
    let is_word = |text: &str| ["total", "totals", "sum"].contains(&text.trim_end_matches(':').to_lowercase().as_str());
    let mut words = filled(line).filter(|(_, cell)| cell.text.contains(char::is_alphabetic));
    words.next().is_some_and(|(_, cell)| is_word(&cell.text)) && words.next().is_none() && filled(line).count() > 1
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
