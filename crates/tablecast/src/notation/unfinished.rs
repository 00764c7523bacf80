//! Reading a text that is still being typed: which kind of name belongs at its end, and how to spell one there.

use super::braces::{Braces, OpenBrace, has_arguments, padded_opening, split_double_word, split_word};
use super::expression::{DrawKind, draw_kind};
use super::quotes::{is_closing_quote, opening_quote};
use super::target::target_part;
use super::words::{PRINT, Tail};
use super::{Kind, Role, Target, Word, find_filter};
use crate::spelling::is_mark;

/// The name that is being typed at the end of a text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot<'a> {
    /// What there is of it so far, which may be nothing. The text ends with this.
    pub typed: &'a str,
    pub wanted: Wanted<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wanted<'a> {
    /// A directive's word, or the first name of a path.
    Word {
        is_double: bool,
    },
    Table,
    Record,
    /// Letters after `roll:`, which takes only dice. People try a table there, so `typed` starts at the word `roll`.
    TableInPlaceOfDice {
        name: &'a str,
    },
    NameList,
    Subtable {
        target: &'a str,
    },
    Column {
        target: &'a str,
    },
    Variable,
    /// A variable or a function in an expression. In the filter of a target, it may also be a column.
    Value {
        filtered: Option<&'a str>,
    },
    /// What follows the dot after a variable or `this`.
    Attribute {
        owner: &'a str,
    },
}

/// Returns the name that is being typed at the end of a text, or `None` if no name belongs there.
pub fn slot(text: &str) -> Option<Slot<'_>> {
    let braces = Braces::new(text, &|_| false);
    let (innermost, outer) = braces.unclosed.split_last()?;
    // Until its word is complete, `{{` is matched as two single braces.
    let doubled = outer.last().filter(|it| !it.is_double && !innermost.is_double && it.start + 1 == innermost.start);
    let is_double = innermost.is_double || doubled.is_some();
    let opened = &text[doubled.unwrap_or(innermost).start..];
    let inside = &opened[1 + usize::from(is_double)..];
    let (name, rest) = if is_double { split_double_word(inside) } else { split_word(inside) };
    let (name, body) = match padded_opening(opened) {
        _ if has_arguments(name, rest) => (name, rest.strip_prefix(':').unwrap_or(rest)),
        Some((name, body)) if !name.starts_with('$') || !body.is_empty() => (name, body),
        _ => return first_word(if is_double { inside.trim_start() } else { inside }, is_double),
    };
    let word = Word::find(name).filter(|word| is_double || word.allows_single_braces)?;
    let (mut position, mut start) = (0, text.len() - body.len());
    let end = innermost.quote.map_or(text.len(), |(quote, _)| quote);
    while let Some(colon) = braces.find(start..end, |byte| byte == b':').filter(|_| ends_at_colon(word, position)) {
        (position, start) = (position + 1, colon + 1);
    }
    let argument = text[start..].trim_start();
    let (typed, wanted) = match (word.kind, word.role(position)) {
        (_, Role::Target) => return in_target(argument, Wanted::Table),
        (Kind::Seeded | Kind::Pick, _) | (Kind::Setting(_), Role::Name) => return None,
        (Kind::Each, _) if !argument.contains(" in ") => return None,
        (_, Role::Expression | Role::Condition) => return in_expression(argument, None),
        (Kind::Name, _) if !argument.contains(':') => (argument, Wanted::NameList),
        (Kind::Name | Kind::Float, _) => return None,
        (_, Role::Name) | (Kind::Select, Role::Number) => return Some(in_path(argument, Wanted::Variable)),
        (_, Role::Dice) if argument.chars().take(2).filter(|c| c.is_alphabetic()).count() == 2 => {
            (inside.trim_start(), Wanted::TableInPlaceOfDice { name: argument })
        }
        (_, Role::Dice | Role::Number | Role::Prose) => return None,
    };
    Some(Slot { typed, wanted })
}

fn ends_at_colon(word: &Word, position: usize) -> bool {
    position < word.head.len() + usize::from(matches!(word.tail, Tail::NameAndOptional(_) | Tail::NameAndOptions))
}

fn first_word(typed: &str, is_double: bool) -> Option<Slot<'_>> {
    let word = typed.strip_prefix('$').filter(|_| is_double).unwrap_or(typed);
    split_word(word).1.is_empty().then(|| in_path(typed, Wanted::Word { is_double }))
}

/// `first` is what is wanted before the first dot.
fn in_path<'a>(path: &'a str, first: Wanted<'a>) -> Slot<'a> {
    match path.rsplit_once('.') {
        Some((owner, typed)) => Slot { typed, wanted: Wanted::Attribute { owner } },
        None => Slot { typed: path, wanted: first },
    }
}

/// `key` is what is wanted in the place of the key.
fn in_target<'a>(text: &'a str, key: Wanted<'a>) -> Option<Slot<'a>> {
    if let Some(&bracket) = OpenParts::of(text).brackets.first().filter(|&&at| text[at..].starts_with('[')) {
        return in_expression(&text[bracket + 1..], Some(&text[..bracket]));
    }
    let filter = find_filter(text);
    let Target { ends, roll: None, count: None, .. } = Target::parse_with_filter(text, filter.clone()).ok()? else {
        return None;
    };
    let after_filter = filter.map_or(ends.subtable, |filter| filter.end);
    let (typed, wanted) = match text[after_filter..].trim_start().strip_prefix('#') {
        Some(column) => (column, Wanted::Column { target: &text[..ends.subtable] }),
        None if ends.subtable < text.len() => return None,
        None if ends.key < text.len() => (&text[ends.key + 1..], Wanted::Subtable { target: &text[..ends.key] }),
        None => (text, key),
    };
    Some(Slot { typed: typed.trim_start(), wanted })
}

fn in_expression<'a>(text: &'a str, filtered: Option<&'a str>) -> Option<Slot<'a>> {
    let open = OpenParts::of(text);
    let drawn = open.brackets.iter().rev().find_map(|&at| {
        let kind = draw_kind(last_word(text[..at].trim_end()))?;
        Some((kind, text[at..].strip_prefix('(')?.trim_start())).filter(|_| !open.with_comma.contains(&at))
    });
    match (drawn, open.quote) {
        // A call in a filter in a call is rare, and stopping there keeps this from recursing without end.
        (Some((kind, target)), _) if filtered.is_none() => {
            let unquoted = target.strip_prefix(['"', '\'', '“', '‘']).filter(|_| open.quote.is_some());
            in_target(unquoted.unwrap_or(target), if kind == DrawKind::Make { Wanted::Record } else { Wanted::Table })
        }
        (_, Some(_)) => None,
        (_, None) => {
            let word = last_word(text).rsplit("..").next()?;
            let is_number = word.starts_with(|c: char| c.is_ascii_digit());
            (!is_number).then(|| in_path(word, Wanted::Value { filtered }))
        }
    }
}

fn last_word(text: &str) -> &str {
    &text[text.trim_end_matches(|c: char| c.is_alphanumeric() || matches!(c, '_' | '.') || is_mark(c)).len()..]
}

/// What has not been closed at the end of an expression.
#[derive(Default)]
struct OpenParts {
    /// The offsets of the brackets, outermost first.
    brackets: Vec<usize>,
    /// Those of them whose first argument has ended.
    with_comma: Vec<usize>,
    quote: Option<char>,
}

impl OpenParts {
    fn of(text: &str) -> OpenParts {
        let mut open = OpenParts::default();
        for (at, c) in text.char_indices() {
            match (open.quote, c) {
                (Some(closer), _) => open.quote = open.quote.filter(|_| !is_closing_quote(&text[at..], closer)),
                (None, '(' | '[') => open.brackets.push(at),
                (None, ')' | ']') => drop(open.brackets.pop()),
                (None, ',') => open.with_comma.extend(open.brackets.last()),
                (None, _) => open.quote = opening_quote(text, at),
            }
        }
        open
    }
}

/// Returns the text with its open quotes and braces closed, so that the directives around its end can be parsed.
pub fn closed(text: &str) -> String {
    let closer = |open: &OpenBrace| {
        let quote = open.quote.map(|(_, closer)| closer);
        quote.into_iter().chain(std::iter::repeat_n('}', 1 + usize::from(open.is_double)))
    };
    text.chars().chain(Braces::new(text, &|_| false).unclosed.iter().rev().flat_map(closer)).collect()
}

/// Spells a directive's word with what must follow it, such as `table:` or `if `.
pub fn spell_word(word: &Word) -> String {
    let is_whole = word.name == PRINT || matches!(word.tail, Tail::Nothing);
    let is_whole = is_whole || matches!(word.kind, Kind::Setting(super::Setting::Once));
    let separator = if word.takes_condition() { " " } else { ":" };
    format!("{}{}", word.name, if is_whole { "" } else { separator })
}

/// Spells the name of a table, a subtable, a column or a variable for a slot.
pub fn spell_name(name: &str, wanted: Wanted) -> String {
    match wanted {
        Wanted::Table | Wanted::Record | Wanted::Subtable { .. } | Wanted::Column { .. } => target_part(name),
        Wanted::TableInPlaceOfDice { .. } => format!("table:{}", target_part(name)),
        Wanted::Attribute { .. } => name.replace([' ', '-'], "_"),
        Wanted::Word { .. } => format!("{name}."),
        Wanted::NameList | Wanted::Variable | Wanted::Value { .. } => super::escape_argument(name),
    }
}
