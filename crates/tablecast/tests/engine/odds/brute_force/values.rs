//! Generates the directives that work on values: `=`, `let`, `store`, `ask`, `each`, `match` and `seeded`.

use tablecast::{Library, Mode, Roller};

use super::directives::{directive, get, set};
use super::generate::Generator;
use super::interpreter::{Path, Text, Typed, join};
use super::tables::{PLAIN_DECK, Table, Target};

/// A directive that works out a value and prints nothing.
fn silent<T: 'static>(word: &str, name: &'static str, value: Typed<T>, keep: fn(&mut Path, &str, T)) -> Text {
    directive(word, format!(":{name}:{value}"), move |path| {
        let value = value.run(path);
        keep(path, name, value);
        String::new()
    })
}

fn store(path: &mut Path, name: &str, value: String) {
    if !path.stack(name).is_empty() {
        path.set(name, value.clone());
    }
    path.kept.insert(name.to_owned(), value);
}

/// What the stream of the `{{seeded:…}}` that is running gives for a text of one digit. A stream makes no random choice,
/// so a real roll with its seed serves as the reference.
fn from_stream(path: &mut Path, text: &str) -> usize {
    path.stream.as_mut().unwrap().say(text).unwrap().text().parse().unwrap()
}

impl Generator<'_> {
    pub fn print(&mut self, depth: usize) -> Text {
        let value = match self.below(5) {
            0 => self.quoted(depth),
            1 => {
                let rows = self.rows(depth);
                Text::new(format!("join({rows}, \";\")"), move |path| {
                    join(rows.run(path).into_iter().map(|row| row.label).collect(), ";")
                })
            }
            _ => {
                let number = self.number(depth + 1);
                Text::new(number.to_string(), move |path| number.run(path).to_string())
            }
        };
        directive("=", value.to_string(), move |path| value.run(path))
    }

    pub fn assignment(&mut self, depth: usize) -> Text {
        match self.below(6) {
            0 => silent("let", "v1", self.quoted(depth), |path, name, text| path.set(name, text)),
            1 => silent("let", "n", self.digit_in_expression(depth), |path, name, it| path.set(name, it.to_string())),
            2 => silent("let", "total", self.number(depth + 1), |path, name, it| path.set(name, it.to_string())),
            _ => silent("let", "found", self.rows(depth), |path, _, rows| path.found = rows),
        }
    }

    pub fn store(&mut self, depth: usize) -> Text {
        match self.below(3) {
            0 => silent("store", self.one_of(&["k", "v1"]), self.quoted(depth), store),
            _ => silent("store", "total", self.number(depth + 1), |path, name, it| store(path, name, it.to_string())),
        }
    }

    /// An input finds a kept text whatever the letter case of its name.
    pub fn ask(&mut self, depth: usize) -> Text {
        let (name, options) = match self.below(4) {
            0 => ("n", vec![Text::literal("2"), Text::literal("1")]),
            1 => ("Digit", vec![Text::literal("2"), Text::literal("1")]),
            2 => ("total", vec![self.digit(depth)]),
            _ => ("k", vec![self.text(depth)]),
        };
        let typed = Vec::from_iter(options.iter().map(Text::to_string)).join("|");
        let ask = directive("ask", format!(":{name}:{typed}"), move |path| {
            let given = path.get(name).or_else(|| path.kept.get(&name.to_lowercase()).cloned());
            let value = given.unwrap_or_else(|| options[0].run(path).trim().to_owned());
            path.set(name, value);
            String::new()
        });
        match name {
            "Digit" if self.callable > 1 => ask.then(directive("table", ":t{get:Digit}".into(), |path| {
                let table = path.get("Digit").unwrap().parse().unwrap();
                join(path.labels(&Target { table, filter: None }, 1, false), "")
            })),
            _ => ask,
        }
    }

    /// The item hides a variable that other directives read and set.
    pub fn each(&mut self, depth: usize) -> Text {
        let (name, list): (_, Typed<Vec<String>>) = if self.random.chance(30) {
            let rows = self.rows(depth);
            let typed = format!("{rows}.label");
            ("v1", Typed::new(typed, move |path| rows.run(path).into_iter().map(|row| row.label).collect()))
        } else {
            let list = self.numbers(depth);
            ("total", Typed::new(list.to_string(), move |path| list.run(path).iter().map(usize::to_string).collect()))
        };
        let (text, between) = (self.text(depth.max(1)), self.text(depth));
        directive("each", format!(":{name} in {list}:{text}|{between}"), move |path| {
            let mut whole = String::new();
            for (at, item) in list.run(path).into_iter().enumerate() {
                let between = if at > 0 { between.run(path) } else { String::new() };
                path.stack(name).push(vec![item]);
                whole = join(vec![whole, text.run(path)], &between);
                path.stack(name).pop();
            }
            whole
        })
    }

    pub fn branches(&mut self, depth: usize) -> Text {
        let (value, [low, middle, other]) = (self.number(depth + 1), [(); 3].map(|()| self.text(depth)));
        directive("match", format!(":{value}:1={low}|2-3={middle}|else={other}"), move |path| match value.run(path) {
            1 => low.run(path),
            2 | 3 => middle.run(path),
            _ => other.run(path),
        })
    }

    pub fn seeded(&mut self, depth: usize) -> Text {
        thread_local!(static LIBRARY: Library = crate::library(&Table::plain_deck().json(PLAIN_DECK).to_string()));
        let (key, text) = (self.digit(depth), self.seeded_piece(2).then(self.seeded_piece(2)));
        directive("seeded", format!(":key{key}:{text}"), move |path| {
            let key = format!("key{}", key.run(path));
            let outer = path.stream.replace(LIBRARY.with(|library| Roller::new(library, key.as_str())));
            let positions = std::mem::take(&mut path.positions);
            let text = text.run(path);
            (path.stream, path.positions) = (outer, positions);
            text
        })
    }

    /// A text that makes all its choices with the stream, and shares variables and a deck with the text around it.
    fn seeded_piece(&mut self, depth: usize) -> Text {
        match self.below(if depth == 0 { 4 } else { 8 }) {
            0 => get(Text::literal("v1")),
            1 => Text::literal(self.one_of(&["a", "b"])),
            2 => self.list("cyclic", Mode::Cyclic, ["a", "b"].map(Text::literal)),
            3 => {
                let roll = format!("{{table:t{PLAIN_DECK}}}");
                Text::new(roll.clone(), move |path| {
                    let row = from_stream(path, &roll);
                    path.outcome.rows.push((PLAIN_DECK, row));
                    row.to_string()
                })
            }
            4 => set(Text::literal(self.one_of(&["v1", "v2"])), self.seeded_piece(depth - 1)),
            5 => Text::new("{{let:n:d2}}", |path| {
                let digit = from_stream(path, "{roll:d2}");
                path.set("n", digit.to_string());
                String::new()
            }),
            _ => {
                let options = [(); 2].map(|()| self.seeded_piece(depth - 1));
                directive("oneof", format!(":{}|{}", options[0], options[1]), move |path| {
                    options[from_stream(path, "{oneof:0|1}")].run(path)
                })
            }
        }
    }
}
