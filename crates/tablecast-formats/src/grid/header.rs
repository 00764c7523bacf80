//! Whether the first row of a sheet without ranges or weights is its header.

use tablecast::internal::spelling::key_for;

use super::keys::Key;
use super::sections::top_rows;
use super::{Cell, Context, Draft, Heading, Line, cell, filled, is_listed};

/// One of these in the first row makes it the header.
const HEADERS: &str = "name result item label text entry description value option outcome effect type title note \
    event encounter detail category word";
/// These often head columns, but could be results too.
const TOPICS: &str = "look quirk trait appearance personality motivation goal flaw ideal bond mood manner job \
    occupation profession race ancestry species class background gender male female surname first last prefix suffix \
    adjective noun verb action theme subject color colour size shape material cost price rarity source location place \
    terrain feature monster creature npc weapon armor armour spell treasure loot trinket weather rumor rumour hook \
    secret twist kind";

fn is_topic(cell: &Cell) -> bool {
    let key = key_for(&cell.text);
    key.split('_')
        .map(|word| [word, word.trim_end_matches('s')])
        .all(|forms| forms.iter().any(|word| is_listed(word, TOPICS) || is_listed(word, HEADERS)))
}

/// Where it is a guess, the draft says so.
pub fn is_header(first: &Line, below: &[Line], context: &Context, draft: &mut Draft) -> bool {
    let sample: Vec<&Line> = top_rows(below).map(|(_, line)| line).collect();
    let under = |column| sample.iter().map(move |line| cell(line, column)).filter(|cell| !cell.is_empty());
    let has_digit = |cell: &Cell| cell.text.contains(|c: char| c.is_ascii_digit());
    let is_named = |cell: &Cell| {
        let (word, sheet) = (key_for(&cell.text), key_for(context.title.as_deref().unwrap_or(&context.stem)));
        let word = word.trim_end_matches('s');
        is_listed(word, HEADERS) || (word.len() > 2 && word == sheet.trim_end_matches('s')) || {
            let heading = Heading::read(&cell.text);
            heading == Heading::Roll && word.len() <= 4 || heading.is_bare_dice() && !under(0).any(has_digit)
        }
    };
    if sample.is_empty() || filled(first).any(|(_, cell)| Key::read(cell).is_key()) {
        return sample.is_empty() && filled(first).any(|(_, cell)| is_named(cell));
    }
    if filled(first).any(|(_, cell)| is_named(cell)) {
        return true;
    }
    let recurs = filled(first).any(|(column, top)| under(column).any(|cell| cell.text == top.text));
    let is_like_rows = |(column, top): (usize, &Cell)| {
        (has_digit(top) && under(column).any(has_digit)) || top.text.split(' ').count() > 4
    };
    if recurs || filled(first).any(is_like_rows) {
        return false;
    }
    let stands_out = |(column, top): (usize, &Cell)| {
        let is_capital = top.text.starts_with(char::is_uppercase) && top.text.split(' ').count() <= 3;
        under(column).count() > 1
            && (under(column).all(has_digit)
                || (is_capital && under(column).all(|it| it.text.starts_with(char::is_lowercase))))
    };
    let columns = filled(first).count();
    let topics = filled(first).filter(|&(column, top)| is_topic(top) && !under(column).any(is_topic)).count();
    if filled(first).any(stands_out) || topics > 1 {
        return true;
    }
    let is_guess = columns > 1 || topics > 0;
    if is_guess {
        let help = "if it is a result, add a header above it; if not, add a column headed `weight`, which may be empty";
        draft.guess("this row is taken for the header, so it never comes up", help, draft.span);
    }
    is_guess
}
