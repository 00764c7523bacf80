//! The tags that end a title and say what is under it, as in `Omens ($deck)`.

use std::fmt;

use tablecast::Mode;
use tablecast::internal::model::MODES;
use tablecast::internal::spelling::within_one_typo;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    /// A table in this mode. The mode `random` is written `$list`.
    Rows(Mode),
    Template,
    Record,
    Names,
}

impl Tag {
    fn all() -> impl Iterator<Item = Tag> {
        MODES.into_iter().map(Tag::Rows).chain([Tag::Template, Tag::Record, Tag::Names])
    }

    fn word(self) -> &'static str {
        match self {
            Tag::Rows(Mode::Random) => "list",
            Tag::Rows(mode) => mode.name(),
            Tag::Template => "template",
            Tag::Record => "record",
            Tag::Names => "names",
        }
    }

    fn from_word(word: &str) -> Option<Tag> {
        let word = word.to_lowercase().replace([' ', '_'], "-");
        Tag::all().find(|tag| tag.word() == word).or((word == "random").then_some(Tag::Rows(Mode::Random)))
    }

    pub fn mode(self) -> Option<Mode> {
        if let Tag::Rows(mode) = self { Some(mode) } else { None }
    }

    /// Splits a title into its name and its tag.
    pub fn split(title: &str) -> (&str, Option<Tag>) {
        let tagged =
            in_last_brackets(title).and_then(|(name, word)| Some((name, Tag::from_word(word.strip_prefix('$')?)?)));
        tagged.map_or((title, None), |(name, tag)| (name, Some(tag)))
    }

    /// Whether a line ends in a tag, even a misspelt one, and so is a title.
    pub fn is_meant_in(line: &str) -> bool {
        let is_misspelt = || in_last_brackets(line).is_some_and(|(_, word)| Tag::meant_by(word).is_some());
        Tag::split(line).1.is_some() || is_misspelt()
    }

    /// Removes the tag of a mode from a title, and returns that mode.
    pub fn take_mode(title: &mut String) -> Option<Mode> {
        let (name, tag) = Tag::split(title);
        let mode = tag?.mode()?;
        title.truncate(name.len());
        Some(mode)
    }

    /// Returns the tag that a title would end in, if the word in its brackets had a `$`.
    pub fn without_sign(title: &str) -> Option<Tag> {
        let (_, word) = in_last_brackets(title)?;
        Tag::all().find(|tag| tag.word().eq_ignore_ascii_case(word) && *tag != Tag::Names)
    }

    /// Returns the tag that a title with none was probably meant to end in: it is misspelt, or is not at the end.
    pub fn meant_by(title: &str) -> Option<Tag> {
        title.match_indices('$').find_map(|(at, _)| {
            let rest = title[at + 1..].trim_start();
            let (word, after) =
                rest.split_at(rest.find(|c: char| !c.is_alphabetic() && c != '-').unwrap_or(rest.len()));
            // Notes on programming have variables such as `$name` and `$list` among a title's words.
            let is_set_off = title[..at].ends_with(['(', '[']) || after.is_empty();
            let is_near = |tag: &Tag| *tag != Tag::Names && within_one_typo(tag.word(), &word.to_lowercase());
            Tag::all().find(is_near).filter(|_| is_set_off)
        })
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "(${})", self.word())
    }
}

/// Splits `Omens (deck)` into `Omens` and `deck`.
fn in_last_brackets(title: &str) -> Option<(&str, &str)> {
    let (name, inside) = title.trim_end().strip_suffix([')', '）'])?.rsplit_once(['(', '（'])?;
    Some((name.trim_end(), inside.trim()))
}
