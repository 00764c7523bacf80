//! What to show about the text under the pointer.

use std::ops::Range;

use tablecast::internal::notation::unfinished::{self, Wanted};
use tablecast::internal::{Scope, TablePart, percent, sample, shorten};
use tablecast::{Library, Mode, ShownTable};

use crate::fragment::Fragment;
use crate::help::Meanings;
use crate::navigate::part_at;
use crate::ranges_in;

const MAX_SAMPLE_CHARS: usize = 1000;
/// A longer fraction is harder to read than its percentage.
const MAX_FRACTION_LENGTH: usize = 15;

/// All of it is plain text, and may come from a user's file. Never show it as HTML or Markdown.
#[derive(Clone, Debug, PartialEq)]
pub struct Hover {
    /// The bytes that it is about, if that is a name.
    pub range: Option<Range<usize>>,
    pub title: String,
    /// Sentences, such as the one with a row's chance.
    pub facts: Vec<String>,
    /// What a roll gave, or an example of a directive or a function. It may have several lines.
    pub sample: Option<String>,
}

/// Describes the directive, function, table or row at a byte offset. `seed` decides the sample.
pub fn hover(library: &Library, file: &str, text: &str, offset: usize, seed: u64) -> Option<Hover> {
    let offset = text.floor_char_boundary(offset);
    if let Some(hover) = of_word(file, text, offset).filter(|_| Scope::is_table_file(library, file)) {
        return Some(hover);
    }
    let (part, name) = part_at(library, file, text, offset)?;
    let info = part.info();
    let title = part.subtable_name().map_or_else(|| info.title().to_owned(), |it| format!("{}: {it}", info.title()));
    let mut facts = match (part.shown(), part.row) {
        (Some(Ok(shown)), Some(row)) => row_facts(&shown, row),
        (shown, _) => vec![table_fact(part, shown.and_then(Result::ok))],
    };
    let sample = sample(library, part, seed).map_err(|error| facts.push(format!("A roll fails: {}.", error.message())));
    let sample = sample.ok().filter(|text| !text.is_empty()).map(|text| shorten(&text, MAX_SAMPLE_CHARS));
    Some(Hover { range: ranges_in(text, &name).pop(), title, facts, sample })
}

fn of_word(file: &str, text: &str, offset: usize) -> Option<Hover> {
    let after = text[offset..].trim_start_matches(|c: char| c.is_alphanumeric() || "_-$".contains(c));
    let end = text.len() - after.len();
    let fragment = Fragment::at_end_of(file, &text[..end])?;
    let slot = unfinished::slot(fragment.last_line())?;
    let entry = match slot.wanted {
        Wanted::Word { .. } if !after.starts_with('.') => Meanings::new().of_directive(slot.typed)?,
        Wanted::Value { .. } if after.starts_with('(') && !slot.typed.is_empty() => Meanings::of_function(slot.typed)?,
        _ => return None,
    };
    Some(Hover {
        range: Some(fragment.offset_of_end(slot.typed)..end),
        title: slot.typed.to_owned(),
        facts: vec![entry.meaning.to_owned()],
        sample: Some(entry.example.to_owned()),
    })
}

fn table_fact(part: TablePart, shown: Option<ShownTable>) -> String {
    let info = part.info();
    let mut fact = match (&shown, info.kind()) {
        (Some(shown), _) if shown.rows().len() == 1 => "1 row".to_owned(),
        (Some(shown), _) => format!("{} rows", shown.rows().len()),
        (None, "names") => "A name list".to_owned(),
        (None, kind) => format!("A {kind}"),
    };
    fact.extend(shown.as_ref().and_then(ShownTable::dice).map(|dice| format!(" on {dice}")));
    let mode = shown.map(|shown| shown.mode()).filter(|mode| *mode != Mode::Random);
    fact.extend(mode.map(|mode| format!(", mode {}", mode.name())));
    let place = info.file().map_or_else(|| "It is built in".to_owned(), |file| format!("It is in {file}"));
    format!("{fact}. {place}, with the key {}.", info.key())
}

fn row_facts(shown: &ShownTable, index: usize) -> Vec<String> {
    let (rows, row) = (shown.rows(), &shown.rows()[index]);
    let fraction = Some(row.chance().to_string()).filter(|it| it.contains('/') && it.len() <= MAX_FRACTION_LENGTH);
    let chance = percent(row.chance().to_f64()) + &fraction.map(|it| format!(" ({it})")).unwrap_or_default();
    let position = format!("Row {} of {}", index + 1, rows.len());
    let mut facts = vec![match (shown.mode(), row.range().zip(shown.dice())) {
        (Mode::Random, Some((range, dice))) => format!("Chance: {chance}, for {range} on {dice}."),
        (Mode::Random, None) => format!("Chance: {chance}."),
        (Mode::Deck, _) => format!("Chance: {chance} of the cards in a full deck."),
        (Mode::NoRepeat, _) => format!("Chance: {chance} at first. It never comes twice in a row."),
        (mode, _) => format!("{position}. In the mode {}, it depends on what came before.", mode.name()),
    }];
    facts.extend(row.when().map(|condition| format!("It comes up only when {condition}.")));
    facts.extend(row.weight().map(|weight| format!("Its weight is multiplied by {weight}.")));
    facts.extend(row.is_once().then(|| "It comes up only once.".to_owned()));
    let has_settings = rows.iter().any(|row| row.when().is_some() || row.weight().is_some() || row.is_once());
    let has_chance = matches!(shown.mode(), Mode::Random | Mode::Deck | Mode::NoRepeat);
    facts.extend((has_settings && has_chance).then(|| "The chance leaves out the rows' settings.".to_owned()));
    facts
}
