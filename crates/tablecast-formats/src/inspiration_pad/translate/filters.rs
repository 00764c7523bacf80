//! Translates the filters after `>>`.

use tablecast::internal::{Diagnose, Span, quote};
use tablecast::{Code, Diagnostic};

use super::notation::{Text, concat, directive, each, function, get, literal, print, quoted, with_variables};
use super::tables::Part;
use super::variables::argument_name;
use super::{Translator, nothing};
use crate::inspiration_pad::syntax::{Atom, Atoms};

/// The variable of a loop.
const ITEM: &str = "Item";
/// Parts the items of a list while it is one text. It is the symbol for a unit separator, which no table has.
const SEPARATOR: &str = "␟";
/// Each filter nests the text deeper.
const MAX_FILTERS: usize = 12;

/// What a filter works on: one text, or a text for each item of a list.
pub struct Items {
    list: Option<Text>,
    item: Text,
}

impl Items {
    pub fn one(item: Text) -> Items {
        Items { list: None, item }
    }

    pub fn repeated(count: Text) -> Items {
        let count = match count.as_literal().and_then(|count| count.parse::<u32>().ok()) {
            Some(count) => literal(count.to_string()),
            None => function("floor", [function("sum", [concat([literal("["), quoted(count), literal("]")])])]),
        };
        Items { list: Some(concat([literal("1.."), count])), item: nothing() }
    }

    pub fn with_item(self, item: Text) -> Items {
        Items { item, ..self }
    }

    fn joined(self, between: Text) -> Text {
        if let Some(list) = self.list { each(ITEM, list, self.item, between) } else { self.item }
    }

    fn sorted(self) -> Items {
        if self.list.is_none() {
            return self;
        }
        let list = function("split", [quoted(self.joined(literal(SEPARATOR))), quoted(literal(SEPARATOR))]);
        Items { list: Some(function("sort", [list])), item: get(ITEM) }
    }
}

impl Translator<'_, '_> {
    pub(super) fn filtered(&mut self, mut items: Items, filters: &[&[Atom]], span: Span) -> Text {
        if filters.len() > MAX_FILTERS {
            let message = format!("this has more than the limit of {MAX_FILTERS} filters");
            return self.fault(span, Diagnostic::warning(Code::UnknownToken, message));
        }
        let mut filters: Vec<_> = filters.iter().map(|filter| split_name(filter.trim())).collect();
        // Whoever sorts after `implode` means the items, and not the one text that they have become.
        for at in 1..filters.len() {
            if (&*filters[at - 1].0, &*filters[at].0) == ("implode", "sort") {
                filters.swap(at - 1, at);
            }
        }
        for (name, argument) in filters {
            items = match name.as_str() {
                "sort" => items.sorted(),
                "implode" if argument.is_empty() => Items::one(items.joined(literal(", "))),
                "implode" => Items::one(items.joined(self.text(argument.unquoted()))),
                _ => Items { item: self.filter(&name, argument, items.item, span), ..items },
            };
        }
        items.joined(nothing())
    }

    /// Applies a filter that works on one text.
    fn filter(&mut self, name: &str, argument: &[Atom], text: Text, span: Span) -> Text {
        let call =
            |name: &str, text: Text, more: Vec<Text>| print(function(name, [quoted(text)].into_iter().chain(more)));
        let between = |mark: &str, text| concat([literal(mark), text, literal(mark)]);
        match name {
            "upper" => directive("upper", [text]),
            "lower" => directive("lower", [text]),
            "proper" => directive("cap-each", [directive("lower", [text])]),
            "bold" | "italic" | "underline" if !self.is_plain_text() => text,
            "bold" => directive("upper", [text]),
            "italic" => between("*", text),
            "underline" => between("\"", text),
            "trim" | "reverse" | "length" => call(name, text, Vec::new()),
            "ltrim" => call("trim_start", text, Vec::new()),
            "rtrim" => call("trim_end", text, Vec::new()),
            "+-" | "plusminus" => call("signed", text, Vec::new()),
            "at" => call("position", text, vec![quoted(self.text(argument.unquoted()))]),
            "left" => call("substring", text, vec![literal("1"), self.amount(argument, span)]),
            "right" => {
                let backwards = [function("reverse", [quoted(text)]), literal("1"), self.amount(argument, span)];
                print(function("reverse", [function("substring", backwards)]))
            }
            "substr" => {
                let mut numbers = argument.split(|atom| atom.is_space() || atom.is(',')).filter(|it| !it.is_empty());
                let [start, count] = [(); 2].map(|()| numbers.next().unwrap_or_default());
                let count = Some(count).filter(|count| count.literal().as_deref() != Some("0"));
                call("substring", text, [start].into_iter().chain(count).map(|it| self.amount(it, span)).collect())
            }
            "replace" if let [Atom::Char(mark), rest @ ..] = argument => {
                let mut parts = rest.split(|atom| atom.is(*mark));
                let [from, to] = [(); 2].map(|()| self.text(parts.next().unwrap_or_default()));
                directive("replace", [from, to, text])
            }
            "each" => self.roll_with(argument, text, span),
            "eachchar" => {
                let characters = function("split", [quoted(text), literal("\"\"")]);
                each(ITEM, characters, self.roll_with(argument, get(ITEM), span), nothing())
            }
            _ => {
                let hint = Diagnostic::warning(
                    Code::UnknownToken,
                    format!("no filter is named {}, so it changes nothing", quote(name)),
                );
                self.hint(span, hint.with_help("correct it, or remove it").suggesting(name, NAMES.split(' ')));
                text
            }
        }
    }

    /// Returns the expression for a filter's number, which is 1 if it is left out.
    fn amount(&mut self, number: &[Atom], span: Span) -> Text {
        if number.is_empty() { literal("1") } else { quoted(self.calculated(number, span)) }
    }

    fn roll_with(&mut self, table: &[Atom], argument: Text, span: Span) -> Text {
        let table = table.without_prefix("@").unwrap_or(table);
        with_variables(vec![(argument_name(1), argument)], self.use_by_name(table, Part::Roll, span))
    }
}

const NAMES: &str = "at bold each eachchar implode italic left length lower ltrim plusminus proper replace reverse \
    right rtrim sort substr trim underline upper";

/// Returns a filter's name in lower case, and its argument.
fn split_name(filter: &[Atom]) -> (String, &[Atom]) {
    let letters = filter.iter().take_while(|atom| atom.char().is_some_and(char::is_alphabetic)).count();
    let (name, argument) = filter.split_at(if letters == 0 { filter.len() } else { letters });
    (name.literal().unwrap_or_default().to_lowercase(), argument.trim())
}
