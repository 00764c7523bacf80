//! Generates texts and tables. Each directive is generated together with what it means.
//!
//! Generated texts give no warnings from unset variables: `v1`, `v2` and `n` are set first, and the stack `s`, the kept
//! text `k` and the row `r` are read only with a fallback or behind a condition.

use serde_json::json;
use tablecast::internal::notation::{Kind, WORDS, Word};
use tablecast::{Mode, Roller};

use super::interpreter::{Path, Table, Text, join};

const TABLES: usize = 4;

pub const WORLD: &str = r#"{"objects": {
    "room1": {"smell": "a"}, "a": {"parent": "room1"}, "b": {"parent": "room1"},
    "room2": {"smell": "b"},
    "up": {"parent": "room2", "to": "room1"}, "out": {"parent": "room2", "to": "room1", "locked": true}
}}"#;

pub struct Case {
    pub text: Text,
    pub tables: Vec<Table>,
}

impl Case {
    /// Generates a case in which the word `featured` is frequent.
    pub fn generate(random: &mut Roller, featured: &'static Word) -> Case {
        let mut generator = Generator { random, featured, callable: 0, lists: 0 };
        let tables = (0..TABLES).map(|_| generator.next_table()).collect();
        let initial = |(name, value)| set(Text::literal(name), Text::literal(value));
        let start = [("v1", "a"), ("v2", "b"), ("n", "1")].map(initial).into_iter().reduce(Text::then).unwrap();
        Case { text: start.then(generator.text(2)).then(generator.text(2)), tables }
    }

    pub fn json(&self) -> String {
        let table = |(table, number): (&Table, usize)| {
            let row = |row: usize| match table.has_dice {
                true => json!({"label": table.labels[row].typed, "range": (["2", "3-4", "6"][row])}),
                false => json!({"label": table.labels[row].typed, "weight": table.weights[row]}),
            };
            let mut json = json!({"key": format!("t{number}"), "table": ([0, 1, 2].map(row))});
            match table.has_dice {
                true => json["dice"] = "2d3".into(),
                false => json["mode"] = format!("{:?}", table.mode).to_lowercase().into(),
            }
            json
        };
        let names = json!({"key": "folk", "male": ["a"], "female": ["b"]});
        serde_json::Value::from_iter(self.tables.iter().zip(1..).map(table).chain([names])).to_string()
    }
}

struct Generator<'r> {
    random: &'r mut Roller,
    featured: &'static Word,
    /// Texts may roll the tables `t1` up to this number. A table rolls only earlier ones, so nothing recurses.
    callable: usize,
    /// How many inline lists have been generated.
    lists: usize,
}

/// Whether a generated text may be anything, or must always give `1` or `2`.
#[derive(Clone, Copy)]
enum Gives {
    Anything,
    Digit,
}

/// Writes a directive. `arguments` starts with the colon or space that follows the word.
fn directive(word: &str, arguments: String, meaning: impl Fn(&mut Path) -> String + 'static) -> Text {
    let Word { name, allows_single_braces, .. } = *Word::find(word).unwrap();
    let (open, close) = if allows_single_braces { ("{", "}") } else { ("{{", "}}") };
    Text::new(format!("{open}{name}{arguments}{close}"), move |path| {
        path.outcome.words.push(name);
        meaning(path)
    })
}

fn set(name: Text, value: Text) -> Text {
    directive("set", format!(":{name}:{value}"), move |path| {
        let (name, value) = (name.run(path), value.run(path));
        path.stack(&name).pop();
        path.stack(&name).push(vec![value]);
        String::new()
    })
}

fn get(name: Text) -> Text {
    directive("get", format!(":{name}"), move |path| {
        let name = name.run(path);
        path.get(&name).unwrap()
    })
}

fn keep(name: &'static str, value: Text) -> Text {
    directive("keep", format!(":{name}:{value}"), move |path| {
        let text = path.kept.get(name).cloned().unwrap_or_else(|| value.run(path));
        path.kept.entry(name.to_owned()).or_insert_with(|| text.clone());
        text
    })
}

/// A condition is a text that gives something if it holds, and nothing if it does not.
fn condition(typed: impl Into<String>, holds: impl Fn(&mut Path) -> bool + 'static) -> Text {
    Text::new(typed, move |path| if holds(path) { "true" } else { "" }.to_owned())
}

fn either(word: &str, condition: Text, [yes, no]: [Text; 2]) -> Text {
    let branches = if word == "if" { yes.to_string() } else { format!("{yes}|{no}") };
    let no = if word == "if" { Text::literal("") } else { no };
    directive(word, format!(" {condition}:{branches}"), move |path| {
        if condition.run(path).is_empty() { no.run(path) } else { yes.run(path) }
    })
}

/// Wraps a text in a directive that always gives it, for places where bare text would have a syntax of its own.
fn computed(text: Text) -> Text {
    either("if", condition("1=1", |_| true), [text, Text::literal("")])
}

impl Generator<'_> {
    fn below(&mut self, bound: usize) -> usize {
        self.random.int(0, bound as i64 - 1) as usize
    }

    fn one_of<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    fn next_table(&mut self) -> Table {
        let mode = self.one_of(&[Mode::Random, Mode::Random, Mode::Random, Mode::Deck, Mode::Cyclic]);
        let has_dice = mode == Mode::Random && self.random.chance(33);
        let weights = if has_dice { vec![1, 5, 1] } else { vec![1, 1 + self.below(2), 1 + self.below(2)] };
        let labels = [0, 1, 1].map(|depth| self.text(depth)).into();
        self.callable += 1;
        Table { mode, has_dice, weights, labels }
    }

    /// One piece or two, with directives nested at most `depth` deep.
    fn text(&mut self, depth: usize) -> Text {
        let first = self.piece(depth);
        if self.random.chance(30) { first.then(self.piece(depth)) } else { first }
    }

    fn piece(&mut self, depth: usize) -> Text {
        let named = |name| Word::find(name).unwrap();
        let word = match self.below(if depth == 0 { 5 } else { 14 }) {
            0..=2 => return Text::literal(self.one_of(&["a", "a", "b", ""])),
            3 => return self.path(),
            4 | 5 => named(self.one_of(&["table", "table", "get"])),
            6..=8 => self.featured,
            // These carry state from one place to another, which is where merging and skipping can go wrong.
            9..=11 => named(self.one_of(&["set", "set", "either", "either", "top", "push", "row"])),
            _ => &WORDS[self.below(WORDS.len())],
        };
        // A float forces sampling, which would weaken the comparison for all other words.
        let is_unwanted = matches!(word.kind, Kind::Float) && word.name != self.featured.name;
        if is_unwanted { Text::literal("a") } else { self.directive(word, depth.saturating_sub(1)) }
    }

    /// A text that always gives `1` or `2`, for arguments that decide what a directive does.
    fn digit(&mut self, depth: usize) -> Text {
        let Some(depth) = depth.checked_sub(1) else {
            return match self.below(8) {
                0 => get(Text::literal("n")),
                1 => keep("digit", directive("roll", ":d2".into(), |path| path.die(2).to_string())),
                2 => self.list("cyclic", Mode::Cyclic, ["1", "2"].map(Text::literal)),
                _ => Text::literal(self.one_of(&["1", "2"])),
            };
        };
        match self.below(8) {
            0 => keep("digit", self.digit(depth)),
            1 => set(Text::literal("n"), self.digit(depth)).then(self.digit(depth)),
            2..=4 => {
                let word = self.one_of(&["oneof", "chance", "either", "select", "deck", "stopping"]);
                self.choice(Word::find(word).unwrap(), Gives::Digit, depth)
            }
            _ => self.digit(0),
        }
    }

    fn variable(&mut self, depth: usize) -> Text {
        if self.random.chance(20) { Text::literal("v").then(self.digit(depth)) } else { Text::literal("v1") }
    }

    /// The number of a table that may be rolled here, if there is one.
    fn table_number(&mut self, depth: usize) -> Option<Text> {
        match self.callable {
            0 => None,
            2.. if self.random.chance(30) => Some(self.digit(depth)),
            callable => Some(Text::literal(self.one_of(&["1", "2", "3", "4"][..callable]))),
        }
    }

    /// Reads an attribute in the world, or a column of the stored row.
    fn path(&mut self) -> Text {
        let column = match self.below(4) {
            0 => return Text::new("{room1.smell}", |_| "a".to_owned()),
            1 => Text::new("{r.label}", |path| path.stored_row.label.clone()),
            2 => Text::new("{r.row}", |path| path.stored_row.row.to_string()),
            _ => Text::new("{r.roll}", |path| path.stored_row.roll.to_string()),
        };
        either("if", condition("r", |path| !path.stored_row.label.is_empty()), [column, Text::literal("")])
    }

    fn condition(&mut self, depth: usize) -> Text {
        match self.below(6) {
            0 => condition("r and r.roll>3", |path| !path.stored_row.label.is_empty() && path.stored_row.roll > 3),
            1 => condition("s", |path| path.stack("s").last().is_some_and(|options| !options[0].is_empty())),
            2 | 3 => {
                let operand = computed(self.text(depth));
                condition(format!("{operand}=a"), move |path| operand.run(path) == "a")
            }
            _ => condition("v1=a", |path| path.get("v1").unwrap() == "a"),
        }
    }

    /// An inline list, which has a position of its own.
    fn list(&mut self, word: &str, mode: Mode, options: [Text; 2]) -> Text {
        let arguments = match word {
            "once" => format!(":{}", options[0]),
            "notfirst" => format!(":{}", options[1]),
            _ => format!(":{}|{}", options[0], options[1]),
        };
        self.lists += 1;
        let key = format!("list {}", self.lists);
        directive(word, arguments, move |path| options[path.draw(&key, mode, &[1, 1], None).unwrap()].run(path))
    }

    /// A directive that expands one of two options.
    fn choice(&mut self, word: &Word, gives: Gives, depth: usize) -> Text {
        let options = [(); 2].map(|()| match gives {
            Gives::Anything => self.text(depth),
            Gives::Digit => self.digit(depth),
        });
        let both = format!("{}|{}", options[0], options[1]);
        match word.kind {
            Kind::OneOf => directive(word.name, format!(":{both}"), move |path| path.pick(&options).run(path)),
            Kind::Chance => {
                let tenths = self.digit(depth);
                directive(word.name, format!(":{tenths}0:{both}"), move |path| {
                    let tenths = tenths.number(path);
                    options[path.choose(&[tenths, 10 - tenths])].run(path)
                })
            }
            Kind::Select => {
                let index = self.digit(depth);
                directive(word.name, format!(":{index}:unused|{both}"), move |path| {
                    options[index.number(path) - 1].run(path)
                })
            }
            Kind::If => either(word.name, self.condition(depth), options),
            Kind::Stopping => self.list(word.name, Mode::Stopping, options),
            Kind::Cyclic => self.list(word.name, Mode::Cyclic, options),
            Kind::Shuffled => self.list(word.name, Mode::Shuffled, options),
            Kind::Deck => self.list(word.name, Mode::Deck, options),
            _ => panic!("`{}` has no generator", word.name),
        }
    }

    /// Generates any directive. The match is exhaustive, so a new kind does not compile until it has a generator.
    fn directive(&mut self, word: &'static Word, depth: usize) -> Text {
        let (name, nothing) = (word.name, Text::literal(""));
        match word.kind {
            Kind::OneOf
            | Kind::Chance
            | Kind::Select
            | Kind::If
            | Kind::Stopping
            | Kind::Cyclic
            | Kind::Shuffled
            | Kind::Deck => self.choice(word, Gives::Anything, depth),
            Kind::Once => {
                let options = [self.text(depth), nothing];
                self.list(name, Mode::Stopping, options)
            }
            Kind::NotFirst => {
                let options = [nothing, self.text(depth)];
                self.list(name, Mode::Stopping, options)
            }
            Kind::Table | Kind::Distinct => {
                let Some(table) = self.table_number(depth) else { return nothing };
                let count = self.one_of(&["", "", "*2", "*1d2"]);
                directive(name, format!(":t{table}{count}"), move |path| {
                    let table = table.number(path);
                    let count = if count == "*1d2" { path.die(2) } else { 1 + usize::from(count == "*2") };
                    path.roll(table, count, matches!(word.kind, Kind::Distinct))
                })
            }
            Kind::Row => {
                let Some(table) = self.table_number(depth) else { return nothing };
                directive(name, format!(":r:t{table}"), move |path| {
                    let table = table.number(path);
                    path.store_row(table);
                    String::new()
                })
            }
            Kind::Roll => {
                let dice = self.digit(depth);
                directive(name, format!(":{dice}d2"), move |path| {
                    (0..dice.number(path)).map(|_| path.die(2)).sum::<usize>().to_string()
                })
            }
            Kind::RollProse => {
                let prose = self.text(depth);
                directive(name, format!(":d2;{prose}"), move |path| {
                    let prose = prose.run(path);
                    format!("{};{prose}", path.die(2))
                })
            }
            Kind::Int => {
                let lowest = self.digit(depth);
                directive(name, format!(":{lowest}:3"), move |path| {
                    let lowest = lowest.number(path);
                    (lowest - 1 + path.die(4 - lowest)).to_string()
                })
            }
            Kind::Float => {
                // A float has too many values to list, so only a comparison of it is modelled.
                let float = directive(name, String::new(), |path| path.die(4).to_string());
                let is_low = condition(format!("{float}<0.25"), move |path| float.number(path) == 1);
                either("either", is_low, [self.text(depth), self.text(depth)])
            }
            Kind::Name => directive(name, ":folk".into(), |path| path.pick(&["a", "b"]).to_string()),
            Kind::Join => {
                let [separator, one, other] = [(); 3].map(|()| self.text(depth));
                directive(name, format!(":{separator}:{one}|{other}"), move |path| {
                    let separator = separator.run(path);
                    join(vec![one.run(path), other.run(path)], &separator)
                })
            }
            Kind::Set if self.random.chance(25) => set(Text::literal("n"), self.digit(depth + 1)),
            Kind::Set if self.random.chance(15) => set(Text::literal("s"), self.text(depth)),
            Kind::Set => set(self.variable(depth), self.text(depth)),
            Kind::Get if name == "get" => get(self.variable(depth)),
            Kind::Get => {
                let (variable, fallback) = (self.one_of(&["s", "s", "k"]), self.text(depth));
                directive(name, format!(":{variable}:{fallback}"), move |path| {
                    path.get(variable).unwrap_or_else(|| fallback.run(path))
                })
            }
            Kind::Keep => keep("k", self.text(depth)),
            Kind::Push => {
                let (one, other) = (self.text(depth), self.text(depth));
                directive(name, format!(":s:{one}|{other}"), move |path| {
                    let options = vec![one.run(path), other.run(path)];
                    path.stack("s").push(options);
                    String::new()
                })
            }
            Kind::Pop => directive(name, ":s".into(), |path| {
                path.stack("s").pop();
                String::new()
            }),
            Kind::Pick => self.pick(depth),
            _ if !word.allows_single_braces && word.name.starts_with(['=', '$']) => nothing,
            Kind::Print
            | Kind::Let
            | Kind::Store
            | Kind::Ask
            | Kind::Each
            | Kind::Match
            | Kind::Seeded
            | Kind::Setting(_) => nothing,
            Kind::Count => {
                let (number, noun) = (self.digit(depth), self.text(depth));
                directive(name, format!(":{number}:{noun}"), move |path| {
                    let (number, noun) = (number.number(path), noun.run(path));
                    format!("{number} {}", if number == 1 { noun } else { path.reword("plural", &noun) })
                })
            }
            Kind::Replace => {
                let [from, to, text] = [(); 3].map(|()| self.text(depth));
                directive(name, format!(":{from}:{to}:{text}"), move |path| {
                    let (from, to, text) = (from.run(path), to.run(path), text.run(path));
                    if from.is_empty() { text } else { text.replace(&from, &to) }
                })
            }
            Kind::Quiet => {
                let text = self.text(depth);
                directive(name, format!(":{text}"), move |path| {
                    text.run(path);
                    String::new()
                })
            }
            Kind::Wording(_) => {
                let text = self.text(depth);
                directive(name, format!(":{text}"), move |path| {
                    let text = text.run(path);
                    path.reword(name, &text)
                })
            }
        }
    }

    fn pick(&mut self, depth: usize) -> Text {
        let digit = self.digit(depth);
        match self.below(5) {
            // Of the items that are written out, only the chosen one is expanded.
            0 => {
                let arguments = format!(":item:a;{digit}");
                let items = [Text::literal("a"), digit];
                return directive("pick", arguments, move |path| path.pick(&items).run(path));
            }
            // A computed list is expanded first, and split afterwards.
            1 => {
                let list = computed(Text::literal("a;").then(digit));
                return directive("pick", format!(":item:{list}"), move |path| {
                    let list = list.run(path);
                    path.pick(&Vec::from_iter(list.split(';'))).to_string()
                });
            }
            _ => {}
        }
        let (start, by_digit): (&str, [&[&str]; 2]) = self.one_of(&[
            ("child:room", [&["a", "b"][..], &[""]]),
            ("exit:room", [&[""], &["up", "out"]]),
            ("unlocked-exit:room", [&[""], &["up"]]),
        ]);
        directive("pick", format!(":{start}{digit}"), move |path| {
            let candidates = by_digit[digit.number(path) - 1];
            path.pick(candidates).to_string()
        })
    }
}
