//! JSON laid out for people: what fits on a line stays on one, and decimals keep every digit.

use tablecast::Value;
use tablecast::internal::{self, json::to_string};

const WIDTH: usize = 120;

pub enum Json {
    /// A value that is already JSON text.
    Leaf(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Json {
    pub fn text(text: &str) -> Json {
        Json::Leaf(to_string(&text))
    }

    /// A number or a boolean.
    pub fn bare(value: impl ToString) -> Json {
        Json::Leaf(value.to_string())
    }

    pub fn value(value: &Value) -> Json {
        match value {
            Value::List(items) => Json::list(items, Json::value),
            Value::Map(entries) => Json::object(entries.iter().map(|(name, value)| (name, Json::value(value)))),
            _ => Json::Leaf(to_string(&internal::Json(value))),
        }
    }

    pub fn list<T>(items: impl IntoIterator<Item = T>, each: impl FnMut(T) -> Json) -> Json {
        Json::List(items.into_iter().map(each).collect())
    }

    pub fn object(entries: impl IntoIterator<Item = (impl AsRef<str>, Json)>) -> Json {
        Json::Object(entries.into_iter().map(|(name, value)| (to_string(&name.as_ref()), value)).collect())
    }

    /// An object that leaves out the properties that are `None`.
    pub fn properties<'n>(entries: impl IntoIterator<Item = (&'n str, Option<Json>)>) -> Json {
        Json::object(entries.into_iter().filter_map(|(name, value)| Some((name, value?))))
    }

    pub fn unless_empty(self) -> Option<Json> {
        let is_empty = matches!(self, Json::List(_) | Json::Object(_)) && self.children().next().is_none();
        (!is_empty).then_some(self)
    }

    /// Turns it into one line of text at once, which takes far less memory than a tree when there are a million rows.
    pub fn on_one_line(self) -> Json {
        Json::Leaf(self.to_line())
    }

    pub fn to_line(&self) -> String {
        let mut line = String::new();
        self.write(None, &mut line);
        line
    }

    pub fn into_file(self) -> String {
        let mut text = String::new();
        self.write(Some(0), &mut text);
        text + "\n"
    }

    fn children(&self) -> impl Iterator<Item = (Option<&String>, &Json)> {
        let (items, entries) = match self {
            Json::Leaf(_) => (&[][..], &[][..]),
            Json::List(items) => (&items[..], &[][..]),
            Json::Object(entries) => (&[][..], &entries[..]),
        };
        items.iter().map(|item| (None, item)).chain(entries.iter().map(|(name, value)| (Some(name), value)))
    }

    /// How much of `room` is left after it on one line, or `None` if it does not fit. Rows that are objects never do.
    fn fit(&self, room: usize) -> Option<usize> {
        match self {
            Json::Leaf(text) if text.starts_with('{') => None,
            Json::Leaf(text) => room.checked_sub(text.len()),
            _ => self.children().try_fold(room, |room, (name, child)| {
                child.fit(room.checked_sub(2 + name.map_or(0, |name| name.len() + 2))?)
            }),
        }
    }

    /// `depth` is the level of indentation. With `None`, everything goes on one line.
    fn write(&self, depth: Option<usize>, out: &mut String) {
        let (open, close) = match self {
            Json::Leaf(text) => return out.push_str(text),
            Json::List(_) => ('[', ']'),
            Json::Object(_) => ('{', '}'),
        };
        let column = || out.len() - out.rfind('\n').unwrap_or(0);
        let depth = depth.filter(|&depth| depth == 0 || self.fit(WIDTH.saturating_sub(column())).is_none());
        let new_line = |depth: usize, out: &mut String| out.extend(["\n", &"  ".repeat(depth)]);
        out.push(open);
        for (index, (name, child)) in self.children().enumerate() {
            out.extend((index > 0).then_some(','));
            match depth {
                Some(depth) => new_line(depth + 1, out),
                None => out.extend((index > 0).then_some(' ')),
            }
            out.extend(name.into_iter().flat_map(|name| [name, ": "]));
            child.write(depth.map(|depth| depth + 1), out);
        }
        if let Some(depth) = depth {
            new_line(depth, out);
        }
        out.push(close);
    }
}
