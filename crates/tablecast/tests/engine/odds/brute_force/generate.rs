//! Generates cases and their texts. Each part is generated together with what it means.
//!
//! Generated texts give no warnings from unset variables: `v1`, `v2`, the digit `n` and the list `found` are set first.
//! The stack `s`, the kept text `k`, the stored number `total` and the row `r` are read only with a fallback or behind a
//! condition.

use tablecast::internal::notation::{Kind, WORDS, Word};
use tablecast::{Mode, Roller};

use super::directives::{Gives, directive, get, keep, set};
use super::interpreter::Text;
use super::tables::Table;

pub const TABLES: usize = 4;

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
        let tables = (0..TABLES).map(|_| generator.next_table()).chain([Table::plain_deck()]).collect();
        let initial = |(name, value)| set(Text::literal(name), Text::literal(value));
        let start = [("v1", "a"), ("v2", "b"), ("n", "1")].map(initial).into_iter().reduce(Text::then).unwrap();
        let start = start.then(Text::new("{{let:found:[]}}", |_| String::new()));
        Case { text: start.then(generator.text(2)).then(generator.text(2)), tables }
    }
}

pub struct Generator<'r> {
    pub random: &'r mut Roller,
    pub featured: &'static Word,
    /// Texts may roll the tables `t1` up to this number. A table rolls only earlier ones, so nothing recurses.
    pub callable: usize,
    /// How many inline lists have been generated.
    pub lists: usize,
}

impl Generator<'_> {
    pub fn below(&mut self, bound: usize) -> usize {
        self.random.int(0, bound as i64 - 1) as usize
    }

    pub fn one_of<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    /// One piece or two, with directives nested at most `depth` deep.
    pub fn text(&mut self, depth: usize) -> Text {
        let first = self.piece(depth);
        if self.random.chance(30) { first.then(self.piece(depth)) } else { first }
    }

    fn piece(&mut self, depth: usize) -> Text {
        let named = |name| Word::find(name).unwrap();
        let word = match self.below(if depth == 0 { 5 } else { 15 }) {
            0..=2 => return Text::literal(self.one_of(&["a", "a", "b", ""])),
            3 => return self.path(),
            4 | 5 => named(self.one_of(&["table", "table", "get"])),
            6..=8 => self.featured,
            // These carry state from one place to another, which is where merging and skipping can go wrong.
            9 | 10 => named(self.one_of(&["set", "set", "either", "either", "top", "push", "row"])),
            11 | 12 => named(self.one_of(&["let", "let", "store", "=", "=", "each", "match"])),
            _ => &WORDS[self.below(WORDS.len())],
        };
        // A float forces sampling, which would weaken the comparison for all other words.
        let is_unwanted = matches!(word.kind, Kind::Float) && word.name != self.featured.name;
        if is_unwanted { Text::literal("a") } else { self.directive(word, depth.saturating_sub(1)) }
    }

    /// A text that always gives `1` or `2`, for arguments that decide what a directive does.
    pub fn digit(&mut self, depth: usize) -> Text {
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
            5 => {
                let number = self.number(depth);
                directive("=", format!("{number}%2+1"), move |path| (number.run(path) % 2 + 1).to_string())
            }
            _ => self.digit(0),
        }
    }

    pub fn variable(&mut self, depth: usize) -> Text {
        if self.random.chance(20) { Text::literal("v").then(self.digit(depth)) } else { Text::literal("v1") }
    }

    /// The number of a table that may be rolled here, if there is one.
    pub fn table_number(&mut self, depth: usize) -> Option<Text> {
        match self.callable {
            0 => None,
            2.. if self.random.chance(30) => Some(self.digit(depth)),
            callable => Some(Text::literal(self.one_of(&["1", "2", "3", "4"][..callable]))),
        }
    }
}
