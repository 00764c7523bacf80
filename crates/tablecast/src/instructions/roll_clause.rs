//! Clauses that say to roll: `Roll twice`, `and roll again`, `Roll 1d4 times on the Gems table`, `see Table 3`.

use super::{Cursor, Instruction, MAX_TRIES, Reader, Repeats, Tables, Task, add, sentences};
use crate::dice::Dice;

const ROLL: &str = "roll|re-roll|reroll";
const LOOK_UP: &str = "see|consult|use|go to|refer to";
const TABLE_WORDS: &str = "table|subtable|sub-table|chart|list|oracle";
const NUMBERS: &str = "one|two|three|four|five|six|seven|eight|nine|ten";
/// A table's name has at most this many words.
const MAX_NAME_WORDS: usize = 10;

/// Other languages' ways to say `roll twice`, as groups for [`Cursor::take_all`].
const TWICE: [&[&str]; 3] = [
    &[
        "relancez|relancer|relance|lancez|lancer|lance|tirez|tirer|retirez|jetez|jeter|rejouez",
        "?le dé|les dés",
        "deux fois|2 fois",
        "?de plus",
        "?sur cette table|sur ce tableau|dans cette table",
    ],
    &[
        "würfle|würfele|würfel|würfelt|würfeln sie|wirf",
        "?noch",
        "zweimal|zwei mal|2x|2 mal|2-mal",
        "?auf dieser tabelle|auf diese tabelle",
    ],
    &["?noch", "zweimal|zwei mal|2x|2 mal|2-mal", "?auf dieser tabelle|auf diese tabelle", "?erneut|neu", "würfeln"],
];

/// Endings that only spell out how to roll again, and so go with the instruction.
const IGNORING: &str = "ignoring|ignore|rerolling|re-rolling|reroll|re-roll|disregarding|disregard";
const COMBINING: &str = "combine|combining|use|using|apply|applying|take|taking|keep|keeping";

impl<T: Tables> Reader<'_, T> {
    pub(super) fn add_roll_clauses(&self, found: &mut Vec<Instruction<T::Table>>) {
        let mut tries = 0;
        for start in clause_starts(self.text) {
            let mut cursor = Cursor::new(self.text, start);
            let mut next = self.clause(&mut cursor).map(|task| (start, task));
            tries += usize::from(cursor.at > start);
            while let Some((start, task)) = next.take() {
                let span = start..cursor.at;
                // In `Roll once on A and twice on B`, the second clause has no verb.
                let mut further = cursor;
                if further.take_all(&["?,", "and|plus|then|+"]) || further.take(",") {
                    let start = further.next_start();
                    let is_counted = self.count(&mut { further }).is_some() || further.is_before("on");
                    next = self.after_verb(&mut further, false).filter(|_| is_counted).map(|task| (start, task));
                }
                let is_again_once = matches!(task, Task::Again(Repeats { times: None, .. }));
                let repeats_a_players_roll = is_again_once && sentences::follows_game_roll(self.text, span.start);
                if !sentences::is_rule(self.text, &span) && !repeats_a_players_roll {
                    add(found, Instruction { span, task });
                }
                cursor = further;
            }
            if tries > MAX_TRIES {
                return;
            }
        }
    }

    fn clause(&self, cursor: &mut Cursor) -> Option<Task<T::Table>> {
        if let Some(verb) = cursor.take_one_of(ROLL) {
            self.after_verb(cursor, verb > 0)
        } else if cursor.take(LOOK_UP) {
            self.table(cursor, Repeats::default(), None, false).filter(|_| is_at_end(*cursor))
        } else {
            TWICE.iter().find(|groups| cursor.take_all(groups))?;
            cursor.take_all(&["?,|(", "en ignorant ce résultat|ignorez ce résultat|dieses ergebnis ignorieren"]);
            let times = Dice::parse("2", self.limits).ok();
            (is_at_end(*cursor) || cursor.is_before("et combinez|und kombinieren|und kombiniere"))
                .then_some(Task::Again(Repeats { times, are_distinct: false }))
        }
    }

    /// Reads what follows `roll`. `is_again` is true if the verb says so itself, as `reroll` does.
    fn after_verb(&self, cursor: &mut Cursor, mut is_again: bool) -> Option<Task<T::Table>> {
        is_again |= cursor.take("again");
        let mut times = self.count(cursor);
        let dice = if times.is_none() { self.dice(cursor) } else { None };
        is_again |= cursor.take("again");
        let is_on_this_table = cursor.take_all(&["on|from", "this same|the same|this", TABLE_WORDS]);
        if !is_on_this_table && cursor.take("on|from") {
            return self.table(cursor, Repeats { times, are_distinct: false }, dice, true);
        }
        times = times.or_else(|| self.count(cursor));
        is_again |= cursor.take("again") || is_on_this_table;
        let is_several = times.as_ref().is_some_and(|times| times.constant() != Some(1));
        let are_distinct = take_endings(cursor);
        // `Roll twice` is nearly always meant for now, so more may be said after it. `Roll again` often is not.
        let may_go_on = is_several && cursor.is_before(",|and|(|:|-|–|—");
        let is_whole = dice.is_none() && (is_again || is_several) && (is_at_end(*cursor) || may_go_on);
        is_whole.then_some(Task::Again(Repeats { times, are_distinct }))
    }

    /// Reads `twice`, `three more times`, `1d4 times`, `2x` or `x2`.
    fn count(&self, cursor: &mut Cursor) -> Option<Dice> {
        let mut moved = *cursor;
        let number = if let Some(position) = moved.take_one_of("once|twice|thrice") {
            moved.take("more");
            (position + 1).to_string()
        } else if let Some(position) = moved.take_one_of("x2|x3|x4|×2|×3|×4|2x|3x|4x|2×|3×|4×") {
            (position % 3 + 2).to_string()
        } else {
            let in_words = moved.take_one_of(NUMBERS).map(|position| (position + 1).to_string());
            let rest = moved.rest();
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            let length = if in_words.is_some() { 0 } else { dice_length(rest).unwrap_or(digits) };
            moved.advance(length);
            moved.take_all(&["?more|additional|extra|further", "times|time"]).then_some(())?;
            in_words.unwrap_or_else(|| rest[..length].to_owned())
        };
        let times = Dice::parse(&number, self.limits).ok().filter(|times| times.bounds().1 > 0)?;
        *cursor = moved;
        Some(times)
    }

    /// Reads the dice in `roll a d6 on`.
    fn dice(&self, cursor: &mut Cursor) -> Option<Dice> {
        let mut moved = *cursor;
        moved.take("a");
        let length = dice_length(moved.rest())?;
        let dice = Dice::parse(&moved.rest()[..length], self.limits).ok()?;
        moved.advance(length);
        *cursor = moved;
        Some(dice)
    }

    /// Reads a table's name, and what may come after it. `says_to_roll` is false after a verb such as `see`.
    fn table(
        &self,
        cursor: &mut Cursor,
        mut repeats: Repeats,
        dice: Option<Dice>,
        says_to_roll: bool,
    ) -> Option<Task<T::Table>> {
        cursor.take("▶");
        let start = *cursor;
        let ends = name_ends(start);
        let mut found = ends.iter().rev().filter_map(|&end| {
            let (table, says_table) = self.table_named(start, end, says_to_roll)?;
            let mut after = Cursor::new(start.text, end);
            take_page(&mut after);
            let times = self.count(&mut after);
            let are_distinct = take_endings(&mut after);
            // With no word such as `table` to end the name, the words after it may be a part of it.
            let mut next = after;
            let is_followed_by_roll = next.take_all(&["?,", "and|plus|then|+"])
                && (next.take(ROLL) || self.count(&mut next).is_some() || next.take("on"));
            let may_go_on = says_table && after.is_before(",|and|for|to|(|:|-|–|—");
            (is_at_end(after) || may_go_on || is_followed_by_roll).then_some((table, after, times, are_distinct))
        });
        let Some((table, after, times, are_distinct)) = found.next() else {
            return missing_table(cursor, &ends, says_to_roll).map(Task::Missing);
        };
        (*cursor, repeats) = (after, Repeats { times: repeats.times.or(times), are_distinct });
        Some(Task::Table(table, repeats, dice))
    }

    /// Finds the table that the words up to `end` name. Also returns whether they surely end there.
    fn table_named(&self, start: Cursor, end: usize, says_to_roll: bool) -> Option<(T::Table, bool)> {
        let names = name_readings(start, end);
        let says_table = names.iter().any(|(_, says_table)| *says_table);
        let in_link = self.links.iter().find_map(|(place, link)| {
            let is_name = |(name, _): &(&str, bool)| self.text[place.clone()] == **name;
            (start.at <= place.start && place.end <= end && names.iter().any(is_name)).then_some(link)
        });
        match in_link {
            Some(link) => Some((self.tables.linked(link, says_to_roll || says_table)?, true)),
            None if says_to_roll || says_table => {
                Some((names.iter().find_map(|(name, _)| self.tables.named(name))?, says_table))
            }
            None => None,
        }
    }
}

/// Returns each offset at which a clause may start: after punctuation, and after `and` or `then`.
fn clause_starts(text: &str) -> impl Iterator<Item = usize> {
    let word_starts = text.char_indices().filter(|&(at, c)| {
        c.is_alphanumeric() && !text[..at].ends_with(|before: char| before.is_alphanumeric() || "-'’".contains(before))
    });
    word_starts.map(|(at, _)| at).filter(|&at| {
        let before = text[..at].trim_end_matches([' ', '\t', '\u{a0}', '*', '_', '▶']);
        let last_word = before.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        // In `You trip and roll twice`, the verb is no order.
        let is_joined = ["and", "then", "plus", "also"].iter().any(|word| word.eq_ignore_ascii_case(last_word))
            && (before[..before.len() - last_word.len()].trim_end().ends_with([',', ';'])
                || !sentences::has_word(sentences::before(text, at), "you they we i"));
        before.is_empty()
            || is_joined
            || before.ends_with(['.', '!', '?', ';', ':', ',', '(', '[', '\n', '+', '&', '-', '–', '—'])
    })
}

fn is_at_end(cursor: Cursor) -> bool {
    cursor.rest().is_empty() || cursor.is_before(".|!|;|)|]|\n")
}

fn dice_length(text: &str) -> Option<usize> {
    const MAX_BYTES: usize = 30;
    Dice::find(&text[..text.floor_char_boundary(MAX_BYTES)]).filter(|found| found.start == 0).map(|found| found.end)
}

/// Moves past `, ignoring this result`, `and combine the results` and the like. Returns whether they rule out repeats.
fn take_endings(cursor: &mut Cursor) -> bool {
    let mut are_distinct = false;
    loop {
        let mut moved = *cursor;
        let is_in_brackets = moved.take("(");
        moved.take_all(&["?,|;|.", "?and|then"]);
        let is_distinct = moved.take_all(&[IGNORING, "?any", "duplicates|duplicate results|repeats"]);
        let is_known = is_distinct
            || take_ignored_rolls(&mut moved)
            || moved.take_all(&[COMBINING, "both|all|the|them", "?results|effects", "?together"])
            || moved.take("combine|combining|instead");
        let is_whole = if is_in_brackets { moved.take(")") } else { is_at_end(moved) || moved.is_before(",|and|(") };
        if !(is_known && is_whole) {
            return are_distinct;
        }
        (*cursor, are_distinct) = (moved, are_distinct || is_distinct);
    }
}

/// Moves past `ignoring this result` or `rerolling further results of 99-00`.
fn take_ignored_rolls(cursor: &mut Cursor) -> bool {
    let mut moved = *cursor;
    if !moved.take_all(&[IGNORING, "?any|all", "?further|future|subsequent|additional"]) {
        return false;
    }
    let is_this = moved.take_all(&["this", "?result|entry|row|roll|one", "?hereafter|again|if it comes up again"]);
    if !is_this {
        moved.take_all(&["?results|rolls|result", "?of"]);
        let length = moved.rest().find(|c: char| !c.is_ascii_digit() && !"-–+s".contains(c));
        let rolls = &moved.rest()[..length.unwrap_or(moved.rest().len())];
        if !rolls.starts_with(|c: char| c.is_ascii_digit()) {
            return false;
        }
        moved.advance(rolls.len());
    }
    *cursor = moved;
    true
}

/// Moves past `below`, `(p. 12)` or `on page 12`.
fn take_page(cursor: &mut Cursor) {
    cursor.take("below|above");
    let mut moved = *cursor;
    let is_in_brackets = moved.take("(");
    if moved.take_all(&["?,", "?on|see", "page|pg.|pg|p.|p"]) {
        let digits = moved.rest().bytes().take_while(u8::is_ascii_digit).count();
        moved.advance(digits);
        if digits > 0 && (!is_in_brackets || moved.take(")")) {
            *cursor = moved;
        }
    }
}

/// Returns the offsets at which a name that starts here may end.
fn name_ends(start: Cursor) -> Vec<usize> {
    let from = start.next_start();
    let rest = sentences::after(start.text, from);
    let is_in_word = |c: char| c.is_alphanumeric() || "'’".contains(c);
    let ends = rest.char_indices().map(|(at, c)| (at + c.len_utf8(), c));
    let ends = ends.filter(|&(end, c)| (is_in_word(c) || ")]".contains(c)) && !rest[end..].starts_with(is_in_word));
    // A closing bracket is a part of the name only if the name opened it.
    let ends = ends.take_while(|&(end, _)| {
        [('(', ')'), ('[', ']')].iter().all(|&(a, b)| rest[..end].matches(a).count() >= rest[..end].matches(b).count())
    });
    ends.map(|(end, _)| from + end).take(MAX_NAME_WORDS).collect()
}

/// Returns what the words up to `end` may name, the fullest first: `the Gems table`, `Gems table` and `Gems`. Each comes
/// with whether it is called a table.
fn name_readings(start: Cursor<'_>, end: usize) -> Vec<(&str, bool)> {
    let mut cursor = Cursor::new(&start.text[..end], start.at);
    let mut readings = vec![(cursor.rest(), false)];
    readings.extend(cursor.take("the").then(|| (cursor.rest(), false)));
    let name = cursor.rest();
    let is_table_word = |word: &str| TABLE_WORDS.split('|').any(|known| known.eq_ignore_ascii_case(word));
    if name.split(' ').any(is_table_word) {
        readings.iter_mut().for_each(|(_, says_table)| *says_table = true);
    }
    let ends = name.rsplit_once(' ').filter(|(_, last)| is_table_word(last)).map(|(rest, _)| rest);
    let starts = name.split_once(' ').filter(|(first, _)| is_table_word(first)).map(|(_, rest)| rest);
    readings.extend(ends.into_iter().chain(starts).map(|name| (name.trim_matches(['*', '_', ' ']), true)));
    readings.retain(|(name, _)| !name.is_empty());
    readings
}

/// Returns the name in words that plainly name a table, and moves past them.
fn missing_table(cursor: &mut Cursor, ends: &[usize], says_to_roll: bool) -> Option<String> {
    const VAGUE: &str = "following next previous above below appropriate relevant same this that a an any another \
        other your its their each either one indicated";
    let is_table_word = |name: &str| TABLE_WORDS.split('|').any(|known| known.eq_ignore_ascii_case(name));
    let (end, name) = ends.iter().find_map(|&end| {
        let (after, readings) = (Cursor::new(cursor.text, end), name_readings(*cursor, end));
        let &(name, says_table) = readings.last()?;
        let name =
            if name.len() <= 3 && readings.len() > 1 && says_table { readings[readings.len() - 2].0 } else { name };
        let is_name = says_table || (says_to_roll && name.starts_with(char::is_uppercase));
        let is_ended = is_at_end(after) || (says_table && after.is_before(",|and|for|to|(|on page|twice"));
        (is_name && is_ended && !is_table_word(name)).then_some((end, name))
    })?;
    cursor.at = end;
    (!Cursor::new(name, 0).is_before(&VAGUE.split_whitespace().collect::<Vec<_>>().join("|"))).then(|| name.to_owned())
}
