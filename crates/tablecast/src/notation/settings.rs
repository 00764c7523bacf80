//! A row's settings, such as `{{$when:hp < 3}}`, which may stand anywhere in its text.

use std::ops::Range;

use super::Word;
use super::braces::{Braces, padded_opening};
use super::words::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    When,
    Once,
    Weight,
    Id,
    Event,
}

impl Setting {
    pub const ALL: [Setting; 5] = [Setting::When, Setting::Once, Setting::Weight, Setting::Id, Setting::Event];

    /// Its name as a property, a column's header or a word.
    pub const fn name(self) -> &'static str {
        match self {
            Setting::When => "$when",
            Setting::Once => "$once",
            Setting::Weight => "$weight",
            Setting::Id => "$id",
            Setting::Event => "$event",
        }
    }

    pub fn from_name(name: &str) -> Option<Setting> {
        Setting::ALL.into_iter().find(|setting| setting.name().eq_ignore_ascii_case(name.trim()))
    }
}

/// Removes the settings from a text, each with the spaces before it, and returns them with their values as typed.
pub fn take_settings(text: &mut String) -> Vec<(Setting, String)> {
    if !text.contains("{{") || !text.contains('$') {
        return Vec::new();
    }
    let (mut settings, mut removed) = (Vec::new(), Vec::<Range<usize>>::new());
    for pair in Braces::new(text, &|_| false).pairs() {
        let Some((name, value)) = text[pair.start..pair.end].strip_suffix("}}").and_then(padded_opening) else {
            continue;
        };
        if let Some(Word { kind: Kind::Setting(setting), .. }) = Word::find(name)
            && removed.last().is_none_or(|earlier| earlier.end <= pair.start)
        {
            settings.push((*setting, value.trim().to_owned()));
            removed.push(pair.start..pair.end);
        }
    }
    let (mut kept, mut copied) = (String::new(), 0);
    for range in removed {
        kept.push_str(text[copied..range.start].trim_end_matches([' ', '\t']));
        // At the start of the text there are no spaces before it, so those after it go.
        let spaces = text[range.end..].bytes().take_while(|&byte| byte == b' ' && kept.is_empty()).count();
        copied = range.end + spaces;
    }
    *text = kept + &text[copied..];
    settings
}

/// Returns the names in a text that are written like settings, once [`take_settings`] has removed the real ones.
pub fn settings_left_in(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices("{{$").filter(|(at, _)| !text[..*at].ends_with('\\')).filter_map(|(at, _)| {
        let after = text[at + 3..].trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let name = &text[at + 2..text.len() - after.len()];
        (name.len() > 1 && (after.starts_with(':') || after.starts_with("}}"))).then_some(name)
    })
}
