//! Tables inside a row's text: `(d6: 1-3 red, 4-6 blue)`, `Roll 1d4. 1: shin; 2: elbow; …`.

use std::ops::Range;

use super::{Cursor, Instruction, MAX_TRIES, Reader, Tables, Task, add, sentences};
use crate::dice::Dice;
use crate::limits::Limits;
use crate::model;

pub struct InnerTable {
    pub dice: Dice,
    /// Each option's rolls, and the place of its text. Every total of the dice is in exactly one of them.
    pub options: Vec<(model::Range, Range<usize>)>,
}

/// The rolls before an option.
struct Key {
    rolls: model::Range,
    /// From the end of the option before it to the start of its own text.
    place: Range<usize>,
}

impl<T: Tables> Reader<'_, T> {
    pub(super) fn add_inner_tables(&self, found: &mut Vec<Instruction<T::Table>>) {
        let mut from = 0;
        for _ in 0..MAX_TRIES {
            let Some(place) = Dice::find(&self.text[from..]) else { return };
            let place = from + place.start..from + place.end;
            from = place.end;
            if let Some(table) = self.inner_table(place) {
                from = table.span.end;
                add(found, table);
            }
        }
    }

    fn inner_table(&self, place: Range<usize>) -> Option<Instruction<T::Table>> {
        let dice = Dice::parse(&self.text[place.clone()], self.limits).ok()?;
        let mut start = sentences::start_of_roll_verb(self.text, place.start).unwrap_or(place.start);
        let mut cursor = Cursor::new(self.text, place.end);
        // In `(d6): 1-3 red` the brackets hold only the dice, and go with them.
        let before = self.text[..start].trim_end();
        if before.ends_with('(') && cursor.take(")") {
            start = before.len() - 1;
        }
        let is_in_own_brackets = cursor.take("(");
        let is_in_brackets = is_in_own_brackets || is_open(&self.text[..start]);
        let text = if is_in_brackets { &self.text[..closing_bracket(self.text, cursor.at)?] } else { self.text };
        let keys = keys(Cursor::new(text, cursor.at), &dice);
        let last = keys.last().filter(|last| keys.len() > 1 && last.rolls.high >= dice.bounds().1)?;
        let mut options: Vec<_> = keys.windows(2).map(|it| (it[0].rolls, it[0].place.end..it[1].place.start)).collect();
        let end = if is_in_brackets { text.len() } else { end_of_last_option(text, &keys)? };
        options.push((last.rolls, last.place.end..end.max(last.place.end)));
        let is_filled = options.iter().all(|(_, place)| !text[place.clone()].trim().is_empty());
        let span = start..end + usize::from(is_in_own_brackets);
        (is_filled && !sentences::is_conditional(self.text, start))
            .then_some(Instruction { span, task: Task::Inner(InnerTable { dice, options }) })
    }
}

/// Whether at least two options follow these dice, even if they do not cover every roll.
pub fn starts_at(mut cursor: Cursor, dice: &str, limits: &Limits) -> bool {
    cursor.take_all(&["?)", "?("]);
    first_key(cursor).is_some() && Dice::parse(dice, limits).is_ok_and(|dice| keys(cursor, &dice).len() > 1)
}

fn is_open(before: &str) -> bool {
    before.rfind('(') > before.rfind(')')
}

/// Returns the offset of the bracket that closes the one which is open at `from`. That of `1) red` does not.
fn closing_bracket(text: &str, from: usize) -> Option<usize> {
    let mut depth = 0;
    text[from..].match_indices(['(', ')']).map(|(at, mark)| (from + at, mark)).find_map(|(at, mark)| {
        depth += if mark == "(" { 1 } else { -1 };
        (depth < 0).then_some(at)
    })
}

/// Returns the keys that follow on from each other, from the lowest total of the dice.
fn keys(cursor: Cursor, dice: &Dice) -> Vec<Key> {
    let (low, high) = dice.bounds();
    let mut keys = Vec::from_iter(first_key(cursor).filter(|key| key.rolls.contains(low)));
    while let Some(last) = keys.last().filter(|last| last.rolls.high < high) {
        let (text, from, wanted) = (cursor.text, last.place.end, last.rolls.high + 1);
        // Where punctuation follows each key, as in `1: shin 2: elbow`, none need come before it.
        let is_punctuated = text[..from].trim_end().ends_with([':', '.', ')', '=']);
        let marks = text[from..].match_indices([',', ';', '.', '/', '\n', ' ']).map(|(at, mark)| (from + at, mark));
        let mut found = marks.filter_map(|(at, mark)| {
            let key = key_at(Cursor::new(text, at + 1), at).filter(|key| key.rolls.low == wanted)?;
            let has_same_mark =
                text[..key.place.end].trim_end().chars().next_back() == text[..from].trim_end().chars().next_back();
            let is_in_number =
                text[..at].ends_with(|c: char| c.is_ascii_digit()) && !text[at + 1..].starts_with([' ', '\n']);
            (if mark == " " { is_punctuated && has_same_mark } else { !is_in_number }).then_some(key)
        });
        let Some(next) = found.next() else { break };
        keys.push(next);
    }
    keys
}

fn first_key(mut cursor: Cursor) -> Option<Key> {
    while cursor.take(":|.|,|;|=|-|–|—|\n") {}
    key_at(cursor, cursor.at)
}

/// Reads `3`, `or 4-6:` or `on a 5 or 6,`. `start` is where the option before it ends.
fn key_at(mut cursor: Cursor, start: usize) -> Option<Key> {
    const MAX_KEY_BYTES: usize = 12;
    cursor.take_all(&["?\n", "?or|and"]);
    let is_spelt_out = cursor.take_all(&["on", "?a roll of|an|a"]);
    let rest = cursor.rest();
    if !rest.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let ends = rest.char_indices().take(MAX_KEY_BYTES).filter(|&(at, c)| {
        " :.)=,*".contains(c) && rest[..at].ends_with(|last: char| last.is_ascii_digit() || last == '+')
    });
    let (length, rolls) = ends.filter_map(|(at, _)| Some((at, model::Range::parse(&rest[..at])?))).last()?;
    cursor.advance(length);
    let is_set_off = cursor.take(":|=|)|. |- |– |— ") || (is_spelt_out && cursor.take(","));
    (is_set_off || rest[length..].starts_with(' ')).then(|| Key { rolls, place: start..cursor.next_start() })
}

/// Returns where the last option of a table without brackets ends, unless that is unclear.
fn end_of_last_option(text: &str, keys: &[Key]) -> Option<usize> {
    let start = keys.last()?.place.end;
    let sentence_end = start + sentences::after(text, start).len();
    let line_end = text[start..].find('\n').map_or(text.len(), |at| start + at);
    let line_end = start + text[start..line_end].trim_end_matches(['.', ' ']).len();
    let has_sentences =
        |pair: &[Key]| pair[0].place.end + sentences::after(text, pair[0].place.end).len() + 1 < pair[1].place.start;
    if keys.windows(2).any(has_sentences) {
        Some(line_end)
    } else {
        // If full stops part the options, a further sentence may belong to the last one or to all of them.
        (sentence_end >= line_end || !text[keys[1].place.start..].starts_with('.')).then_some(sentence_end)
    }
}
