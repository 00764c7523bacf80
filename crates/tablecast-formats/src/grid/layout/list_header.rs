//! Decides whether the first row of a sheet without keys or weights is a header or a result.

use tablecast::internal::model::is_digit;
use tablecast::internal::spelling::key_for;

use super::chart::is_chart_header;
use crate::grid::assemble::Draft;
use crate::grid::cells::{Cell, Line, cell, filled, top_rows};
use crate::grid::context::Context;
use crate::grid::recognise::{Heading, Key};
use crate::words::is_listed;

/// One of these words in the first row makes it the header.
const HEADER_WORDS: &str = "name result item label text entry description value option outcome effect type title note \
    event encounter detail category word";
/// These words often head columns, but could be results too.
const TOPIC_WORDS: &str = "look quirk trait appearance personality motivation goal flaw ideal bond mood manner job \
    occupation profession race ancestry species class background gender male female surname first last prefix suffix \
    adjective noun verb action theme subject color colour size shape material cost price rarity source location place \
    terrain feature monster creature npc weapon armor armour spell treasure loot trinket weather rumor rumour hook \
    secret twist kind";

/// Whether `first` is the header of the rows `below` it. If that is only a guess, the draft gets a warning.
pub fn is_list_header(first: &Line, below: &[Line], context: &Context, draft: &mut Draft) -> bool {
    let top = ListTop { first, sample: top_rows(below).map(|(_, line)| line).collect() };
    if first.iter().any(|cell| cell.is_header) || top.heads_chart() {
        return true;
    }
    if top.sample.is_empty() {
        return top.has_header_word(context);
    }
    if filled(first).any(|(_, cell)| Key::read(cell).is_key()) {
        return false;
    }
    if top.has_header_word(context) {
        return true;
    }
    if top.looks_like_the_rows_below() {
        return false;
    }
    let topics = top.count_topics();
    if top.differs_in_form() || topics > 1 {
        return true;
    }
    let is_guess = filled(first).count() > 1 || topics > 0;
    if is_guess {
        let help = "if it is a result, add a header above it; if not, add a column headed `weight`, which may be empty";
        draft.add_guess("this row is taken for the header, so it never comes up", help, draft.span);
    }
    is_guess
}

/// The first row of a list, and a sample of the rows under it.
struct ListTop<'g> {
    first: &'g Line,
    sample: Vec<&'g Line>,
}

impl ListTop<'_> {
    /// Returns the sample's cells in this column that are not empty.
    fn under(&self, column: usize) -> impl Iterator<Item = &Cell> {
        self.sample.iter().map(move |line| cell(line, column)).filter(|cell| !cell.is_empty())
    }

    /// Whether the first row numbers the columns, as no row under it does.
    fn heads_chart(&self) -> bool {
        let counts_from_start =
            |line: &Line| line.len() > 3 || Key::read(cell(line, 1)).ranges().iter().any(|it| it.low <= 1);
        is_chart_header(self.first)
            && counts_from_start(self.first)
            && self.sample.len() > 1
            && !self.sample.iter().any(|line| is_chart_header(line))
    }

    /// Whether a cell of the first row is a usual header word, the name of the sheet, a word for a roll, or dice.
    ///
    /// ```text
    /// Name
    /// Ada
    /// Bo
    /// ```
    fn has_header_word(&self, context: &Context) -> bool {
        filled(self.first).any(|(_, cell)| {
            let (word, sheet) = (key_for(&cell.text), key_for(context.title.as_deref().unwrap_or(&context.stem)));
            let word = word.trim_end_matches('s');
            is_listed(word, HEADER_WORDS) || (word.len() > 2 && word == sheet.trim_end_matches('s')) || {
                let heading = Heading::read(&cell.text);
                heading == Heading::Roll && word.len() <= 4 || heading.is_bare_dice() && !self.under(0).any(has_digit)
            }
        })
    }

    /// Whether a cell of the first row comes again in its column, has digits as its column does, or is a sentence.
    ///
    /// ```text
    /// rope | 5 gp
    /// map  | 2 gp
    /// ```
    fn looks_like_the_rows_below(&self) -> bool {
        filled(self.first).any(|(column, top)| {
            self.under(column).any(|cell| cell.text == top.text)
                || (has_digit(top) && self.under(column).any(has_digit))
                || top.text.split(' ').count() > 4
        })
    }

    /// Whether a cell of the first row stands above numbers, or is capitalised above cells in lower case.
    ///
    /// ```text
    /// Hats
    /// tall
    /// flat
    /// ```
    fn differs_in_form(&self) -> bool {
        filled(self.first).any(|(column, top)| {
            let is_capital = top.text.starts_with(char::is_uppercase) && top.text.split(' ').count() <= 3;
            self.under(column).count() > 1
                && (self.under(column).all(has_digit)
                    || (is_capital && self.under(column).all(|it| it.text.starts_with(char::is_lowercase))))
        })
    }

    /// Counts the cells of the first row that name a common topic, and have no such word under them.
    ///
    /// ```text
    /// look  | quirk
    /// tall  | shy
    /// short | loud
    /// ```
    fn count_topics(&self) -> usize {
        filled(self.first).filter(|&(column, top)| is_topic(top) && !self.under(column).any(is_topic)).count()
    }
}

fn has_digit(cell: &Cell) -> bool {
    cell.text.contains(is_digit)
}

fn is_topic(cell: &Cell) -> bool {
    let key = key_for(&cell.text);
    key.split('_')
        .map(|word| [word, word.trim_end_matches('s')])
        .all(|forms| forms.iter().any(|word| is_listed(word, TOPIC_WORDS) || is_listed(word, HEADER_WORDS)))
}
