//! The names other than its exact key by which a table can be found.

use std::collections::HashMap;

use super::Derived;
use crate::source::Source;
use crate::spelling::loose;

/// An index of tables by the loose spelling of their keys, and by their short forms.
#[derive(Default)]
pub struct KeyForms {
    by_key: HashMap<String, Vec<usize>>,
    by_short_form: HashMap<String, Vec<usize>>,
}

impl KeyForms {
    /// Adds a table under its key, which is the first of `forms`, and under the rest. Add tables in rising order.
    pub fn add<'a>(&mut self, table: usize, forms: impl IntoIterator<Item = &'a String>) {
        for (nth, form) in forms.into_iter().enumerate().filter(|(_, form)| !form.is_empty()) {
            let map = if nth == 0 { &mut self.by_key } else { &mut self.by_short_form };
            let tables = map.entry(loose(form)).or_default();
            if tables.last() != Some(&table) {
                tables.push(table);
            }
        }
    }

    /// Returns the tables that a name fits, in rising order. A key wins over a short form.
    pub fn find(&self, name: &str) -> &[usize] {
        let name = loose(name);
        self.by_key.get(&name).or_else(|| self.by_short_form.get(&name)).map_or(&[], Vec::as_slice)
    }
}

/// Returns the words that can tell a file from others: its stem, its folders from the nearest up, and its extension.
/// `spell` makes a key of each.
pub fn path_parts(source: &Source, spell: fn(&str) -> String) -> Vec<String> {
    let mut parts = source.name.rsplit(['/', '\\']);
    let extension = parts.next().and_then(|name| name.rsplit_once('.')).map(|(_, extension)| extension);
    let parts = [source.stem()].into_iter().chain(parts).chain(extension);
    parts.map(spell).filter(|part| !part.is_empty()).collect()
}

/// Returns the other names by which a table can be found: the suffixes of a key with slashes, its id, and each way in
/// which a derived key could be lengthened. A reference therefore keeps working whether or not other tables collide
/// with the key. `derived` holds the key before it was lengthened, and `path` the file's [`path_parts`].
pub fn short_forms(key: &str, id: Option<&str>, derived: Option<(&str, &Derived)>, path: &[String]) -> Vec<String> {
    const MAX_SUFFIXES: usize = 16;
    let suffixes = key.rmatch_indices('/').take(MAX_SUFFIXES).map(|(at, _)| &key[at + 1..]);
    let mut forms: Vec<String> = suffixes.chain(id).map(str::to_owned).collect();
    if let Some((base, derived)) = derived {
        forms.extend(derived.headings.iter().chain(path.iter().take(2)).map(|word| format!("{word}/{base}")));
        forms.extend(derived.label.iter().chain(&derived.column).map(|word| format!("{base}/{word}")));
        forms.push(base.to_owned());
    }
    forms
}

/// Returns a key without the dice at its end or its start: `spells` for `spells_d100`, `spells_2d6_1` or `d8_spells`.
pub fn without_dice(key: &str) -> Option<&str> {
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let is_dice = |word: &str| {
        let parts = word.split_once(['d', 'w', 'k', 'к', 'д']);
        parts.is_some_and(|(count, sides)| is_number(count) && is_number(sides) && (word == "d" || !sides.is_empty()))
    };
    let mut splits = key.match_indices('_').map(|(at, _)| (&key[..at], &key[at + 1..]));
    let ends_in_dice = |&(_, end): &(&str, &str)| {
        is_dice(end.split('_').next().unwrap_or(end)) && end.split('_').all(|word| is_dice(word) || is_number(word))
    };
    let after_dice = splits.clone().next().filter(|(first, _)| is_dice(first)).map(|(_, rest)| rest);
    splits.find(ends_in_dice).map(|(start, _)| start).or(after_dice)
}
