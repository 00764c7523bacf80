//! Generates the directives that work on text.

use tablecast::Mode;
use tablecast::internal::notation::{Kind, Word};

use super::generate::Generator;
use super::interpreter::{Condition, Path, Text, join};

/// Whether a generated text may be anything, or must always give `1` or `2`.
#[derive(Clone, Copy)]
pub enum Gives {
    Anything,
    Digit,
}

/// Writes a directive. `arguments` starts with the colon or space that follows the word.
pub fn directive(word: &str, arguments: String, meaning: impl Fn(&mut Path) -> String + 'static) -> Text {
    let Word { name, allows_single_braces, .. } = *Word::find(word).unwrap();
    let (open, close) = if allows_single_braces { ("{", "}") } else { ("{{", "}}") };
    Text::new(format!("{open}{name}{arguments}{close}"), move |path| {
        path.outcome.words.push(name);
        meaning(path)
    })
}

pub fn set(name: Text, value: Text) -> Text {
    directive("set", format!(":{name}:{value}"), move |path| {
        let (name, value) = (name.run(path), value.run(path));
        path.set(&name, value);
        String::new()
    })
}

pub fn get(name: Text) -> Text {
    directive("get", format!(":{name}"), move |path| {
        let name = name.run(path);
        path.get(&name).unwrap()
    })
}

pub fn keep(name: &'static str, value: Text) -> Text {
    directive("keep", format!(":{name}:{value}"), move |path| {
        let text = path.kept.get(name).cloned().unwrap_or_else(|| value.run(path));
        path.kept.entry(name.to_owned()).or_insert_with(|| text.clone());
        text
    })
}

/// Whether a text holds when it is tested alone.
fn is_true(text: &str) -> bool {
    !text.is_empty() && text.trim().parse() != Ok(0u64)
}

pub fn either(word: &str, condition: Condition, [yes, no]: [Text; 2]) -> Text {
    let branches = if word == "if" { yes.to_string() } else { format!("{yes}|{no}") };
    let no = if word == "if" { Text::literal("") } else { no };
    directive(
        word,
        format!(" {condition}:{branches}"),
        move |path| {
            if condition.run(path) { yes.run(path) } else { no.run(path) }
        },
    )
}

/// Wraps a text in a directive that always gives it, for places where bare text would have a syntax of its own.
pub fn computed(text: Text) -> Text {
    either("if", Condition::new("1=1", |_| true), [text, Text::literal("")])
}

impl Generator<'_> {
    /// Reads an attribute in the world, or a column of the stored row.
    pub fn path(&mut self) -> Text {
        let column = match self.below(4) {
            0 => return Text::new("{room1.smell}", |_| "a".to_owned()),
            1 => Text::new("{r.label}", |path| path.stored_row.label.clone()),
            2 => Text::new("{r.row}", |path| path.stored_row.row.to_string()),
            _ => Text::new("{r.roll}", |path| path.stored_row.roll.to_string()),
        };
        either("if", Condition::new("r", |path| is_true(&path.stored_row.label)), [column, Text::literal("")])
    }

    fn condition(&mut self, depth: usize) -> Condition {
        match self.below(9) {
            6.. => self.comparisons(depth).0,
            0 => Condition::new("r and r.roll>3", |path| is_true(&path.stored_row.label) && path.stored_row.roll > 3),
            1 => Condition::new("s", |path| path.stack("s").last().is_some_and(|options| is_true(&options[0]))),
            2 | 3 => {
                let operand = computed(self.text(depth));
                Condition::new(format!("{operand}=a"), move |path| operand.run(path) == "a")
            }
            _ => Condition::new("v1=a", |path| path.get("v1").unwrap() == "a"),
        }
    }

    /// An inline list, which has a position of its own.
    pub fn list(&mut self, word: &str, mode: Mode, options: [Text; 2]) -> Text {
        let arguments = match word {
            "once" => format!(":{}", options[0]),
            "notfirst" => format!(":{}", options[1]),
            _ => format!(":{}|{}", options[0], options[1]),
        };
        self.lists += 1;
        let key = format!("list {}", self.lists);
        directive(word, arguments, move |path| options[path.draw_inline(&key, mode)].run(path))
    }

    /// A directive that expands one of two options.
    pub fn choice(&mut self, word: &Word, gives: Gives, depth: usize) -> Text {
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
    pub fn directive(&mut self, word: &'static Word, depth: usize) -> Text {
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
                let Some(target) = self.target(depth) else { return nothing };
                let count = self.one_of(&["", "", "*2", "*1d2"]);
                directive(name, format!(":{target}{count}"), move |path| {
                    let target = target.run(path);
                    let count = if count == "*1d2" { path.die(2) } else { 1 + usize::from(count == "*2") };
                    join(path.labels(&target, count, matches!(word.kind, Kind::Distinct)), ", ")
                })
            }
            Kind::Deal | Kind::PutBack => {
                let Some(target) = self.target(depth) else { return nothing };
                let count = if matches!(word.kind, Kind::Deal) { self.one_of(&["", "*2"]) } else { "" };
                directive(name, format!(":{target}{count}"), move |path| {
                    let target = target.run(path);
                    match word.kind {
                        Kind::Deal => join(path.deal(&target, 1 + usize::from(count == "*2")), ", "),
                        _ => path.put_back(&target),
                    }
                })
            }
            Kind::Row => {
                let Some(target) = self.target(depth) else { return nothing };
                directive(name, format!(":r:{target}"), move |path| {
                    let target = target.run(path);
                    path.store_row(&target);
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
                let is_low = Condition::new(format!("{float}<0.25"), move |path| float.number(path) == 1);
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
            Kind::Print => self.print(depth),
            Kind::Let => self.assignment(depth),
            Kind::Store => self.store(depth),
            Kind::Ask => self.ask(depth),
            Kind::Each => self.each(depth),
            Kind::Match => self.branches(depth),
            Kind::Seeded => self.seeded(depth),
            // A setting belongs to a row, so it runs when a table is rolled.
            Kind::Setting(_) => self.directive(Word::find("table").unwrap(), depth),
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
