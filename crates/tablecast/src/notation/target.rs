//! Targets: `KEY:SUBTABLE[COND]#COLUMN@ROLL*COUNT`, of which only the key is needed.
//!
//! A target is plain text: what a user types on the command line, or what a directive's argument gives once its
//! escapes are undone and its own directives are expanded.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::escape::escape_argument;
use super::quotes::{is_closing_quote, opening_quote};
use crate::diagnostic::{Code, Diagnose, Error, quote};

/// A target split into its parts, without their quotes. The default is `this`. It displays as a target again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Target<'a> {
    /// `None` for `this`.
    pub key: Option<Cow<'a, str>>,
    pub subtable: Option<Cow<'a, str>>,
    /// The condition between square brackets.
    pub filter: Option<&'a str>,
    pub column: Option<Cow<'a, str>>,
    pub roll: Option<&'a str>,
    pub count: Option<&'a str>,
    pub ends: PartEnds,
}

/// The byte offset at which each name of a parsed target ends. A missing name ends where the one before it does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PartEnds {
    pub key: usize,
    pub subtable: usize,
    pub column: usize,
}

/// The names of a target, in written order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TargetPart {
    Key,
    Subtable,
    Column,
}

impl<'a> Target<'a> {
    /// The target that rolls a whole table.
    pub fn of_table(key: &'a str) -> Target<'a> {
        Target { key: Some(key.into()), ..Target::default() }
    }

    /// Parses a target in which square brackets are part of a name.
    pub fn parse(text: &'a str) -> Result<Target<'a>, Error> {
        Target::parse_with_filter(text, None)
    }

    /// Parses a target that has a condition where [`find_filter`] says.
    pub fn parse_with_filter(text: &'a str, filter: Option<Range<usize>>) -> Result<Target<'a>, Error> {
        Scanner { text, at: 0, is_only_start: false, filter }.target().ok_or_else(|| {
            Error::error(Code::Syntax, format!("{} is not a target", quote(text)))
                .with_help("a target is KEY[:SUBTABLE][#COLUMN][@ROLL][*COUNT]")
        })
    }

    /// Parses the start of a target whose rest comes from a directive, such as the `loot@` of `loot@{get:level}`.
    ///
    /// Returns the names that the directive can no longer change, and the last part that is settled in this way,
    /// whether it is written or left out. Returns `None` if not even the key is settled.
    pub fn parse_start(start: &'a str) -> Option<(Target<'a>, TargetPart)> {
        let target = Scanner { text: start, at: 0, is_only_start: true, filter: None }.target()?;
        let target = Target { roll: None, count: None, ..target };
        let is_settled = |end: usize| end < start.len();
        if is_settled(target.ends.column) {
            Some((target, TargetPart::Column))
        } else if is_settled(target.ends.subtable) {
            Some((Target { column: None, ..target }, TargetPart::Subtable))
        } else if is_settled(target.ends.key) || split_quoted(start.trim_start()).is_some() {
            Some((Target { subtable: None, ..target }, TargetPart::Key))
        } else {
            None
        }
    }

    /// Writes the target with a given spelling for its names, and another for its dice and its condition.
    pub(super) fn spell(&self, name: impl Fn(&str) -> String, dice: impl Fn(&str) -> String) -> String {
        let mut out = self.key.as_deref().map_or_else(|| "this".to_owned(), &name);
        out.extend(self.subtable.as_deref().map(|subtable| format!(":{}", name(subtable))));
        out.extend(self.filter.map(|filter| format!("[{}]", dice(filter))));
        let names = [('#', self.column.as_deref().map(&name))];
        let numbers = [('@', self.roll), ('*', self.count)].map(|(mark, part)| (mark, part.map(&dice)));
        for (mark, part) in names.into_iter().chain(numbers) {
            out.extend(part.map(|part| format!("{mark}{part}")));
        }
        out
    }

    /// The target with every name in quotes. Outside a directive, that keeps a key such as `d6` from being read as dice.
    pub fn to_quoted(&self) -> String {
        self.spell(quote_name, str::to_owned)
    }
}

impl fmt::Display for Target<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spell(quote_if_needed, str::to_owned))
    }
}

fn quote_name(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

fn quote_if_needed(name: &str) -> String {
    let is_plain = name != "this" && name == name.trim() && !name.contains([':', '#', '@', '*', '"', '\'']);
    if is_plain { name.to_owned() } else { quote_name(name) }
}

/// A key, or the name of a subtable or column, as it is written in a target inside a directive.
pub(super) fn target_part(name: &str) -> String {
    escape_argument(&quote_if_needed(name))
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    /// Whether more text will follow, which may close an open quote.
    is_only_start: bool,
    /// The condition, with its brackets, until it has been passed.
    filter: Option<Range<usize>>,
}

impl<'a> Scanner<'a> {
    fn target(mut self) -> Option<Target<'a>> {
        let key = self.name(&[':', '#', '@', '*']);
        let is_this = key == "this" && self.text.trim_start().starts_with("this");
        let key_end = self.at;
        let mut subtable = self.optional_name(':', &['#', '@', '*']);
        let subtable_end = self.at;
        let filter = self.filter.take_if(|filter| filter.start == self.at).map(|filter| {
            self.at = self.text.len() - self.text[filter.end..].trim_start().len();
            &self.text[filter.start + 1..filter.end - 1]
        });
        let column = self.optional_name('#', &['@', '*']);
        let ends = PartEnds { key: key_end, subtable: subtable_end, column: self.at };
        let roll = self.skip('@').then(|| self.take(star_outside_brackets(self.rest())).trim());
        let mut count = self.skip('*').then(|| self.take(self.rest().len()).trim());
        // rpg-table-randomizer also takes the count before the subtable, as in `loot*2:rare`. A second count wins.
        if let (None, None, None, Some((first, rest))) =
            (&subtable, &column, roll, count.and_then(|it| it.split_once(':')))
        {
            let (name, last) = rest.split_once('*').unwrap_or((rest, first));
            (subtable, count) = (Some(name.trim().into()), Some(last.trim()));
        }
        (self.at == self.text.len()).then(|| Target {
            key: (!is_this).then_some(key),
            subtable,
            filter,
            column,
            roll,
            count,
            ends,
        })
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..self.end()]
    }

    /// Returns where the text that is being scanned ends, which is before a condition until that has been passed.
    fn end(&self) -> usize {
        self.filter.as_ref().map_or(self.text.len(), |filter| filter.start)
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken = &self.rest()[..length];
        self.at += length;
        taken
    }

    fn skip(&mut self, mark: char) -> bool {
        let is_there = self.rest().starts_with(mark);
        self.at += usize::from(is_there);
        is_there
    }

    fn optional_name(&mut self, mark: char, ends: &[char]) -> Option<Cow<'a, str>> {
        self.skip(mark).then(|| self.name(ends)).filter(|name| !name.is_empty())
    }

    /// A name in quotes, or else all up to one of `ends`. A quote that is never closed is part of the name: `'tis`.
    fn name(&mut self, ends: &[char]) -> Cow<'a, str> {
        let rest = self.rest().trim_start();
        let (name, after) = split_quoted(rest).unwrap_or_else(|| {
            let may_be_closed_later = self.is_only_start && rest.starts_with(QUOTES);
            let (name, after) = rest.split_at(rest.find(ends).filter(|_| !may_be_closed_later).unwrap_or(rest.len()));
            (name.trim_end().into(), after)
        });
        self.at = self.end() - after.trim_start().len();
        name
    }
}

const QUOTES: [char; 2] = ['"', '\''];

/// The name in quotes at the start of a text, and what follows it. Inside, a doubled quote stands for a quote.
fn split_quoted(text: &str) -> Option<(Cow<'_, str>, &str)> {
    let mark = text.chars().next().filter(|c| QUOTES.contains(c))?;
    let (mut name, mut rest) = (String::new(), &text[1..]);
    loop {
        let (part, after) = rest.split_once(mark)?;
        name.push_str(part);
        let Some(more) = after.strip_prefix(mark) else { return Some((name.into(), after)) };
        name.push(mark);
        rest = more;
    }
}

/// Returns where a target's `[COND]` would be, with its brackets. It is the last pair of square brackets before any
/// `#`, `@` or `*`, so a key may have brackets too: `loot [old][value>5]`.
pub fn find_filter(text: &str) -> Option<Range<usize>> {
    let (mut depth, mut start, mut found, mut quote) = (0, 0, None, None);
    for (at, c) in text.char_indices() {
        match (quote, c) {
            (Some(closer), _) => quote = quote.filter(|_| !is_closing_quote(&text[at..], closer)),
            (None, '[') => (start, depth) = (if depth == 0 { at } else { start }, depth + 1),
            (None, ']') if depth > 0 => {
                depth -= 1;
                found = (depth == 0).then_some(start..at + 1);
            }
            (None, '#' | '@' | '*') if depth == 0 => break,
            (None, _) => {
                found = found.filter(|_| c.is_whitespace());
                quote = opening_quote(text, at);
            }
        }
    }
    found
}

/// Whether a text compares something, which tells `[level>2]` from the `[old]` of a key.
pub fn has_comparison(text: &str) -> bool {
    text.contains(['=', '<', '>', '≤', '≥', '≠']) || text.contains(" in ")
}

/// Where `@ROLL` ends and `*COUNT` starts. A `*` in brackets multiplies.
fn star_outside_brackets(text: &str) -> usize {
    let mut depth = 0i64;
    let is_star = |c| {
        depth += i64::from(c == '(') - i64::from(c == ')');
        c == '*' && depth == 0
    };
    text.find(is_star).unwrap_or(text.len())
}
