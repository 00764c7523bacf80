//! Generates tables, their rows' settings, and targets with filters.

use std::rc::Rc;

use serde_json::{Value, json};
use tablecast::Mode;
use tablecast::internal::notation::Kind;

use super::directives::computed;
use super::generate::{Generator, TABLES};
use super::interpreter::{Condition, Number, Text, Typed};

/// The number of the [plain deck](Table::plain_deck).
pub const PLAIN_DECK: usize = TABLES + 1;
const KINDS: [&str; 3] = ["x", "y", "x"];

pub struct Table {
    pub mode: Mode,
    /// Whether it is rolled on 2d3, with rows that claim 2, 3-4 and 6.
    pub has_dice: bool,
    pub rows: [Row; 3],
}

/// A row also has the columns `kind`, from [`KINDS`], and `value`, from [`value_of`].
pub struct Row {
    pub label: Text,
    pub weight: usize,
    /// A column that is expanded only when the row becomes a value.
    pub note: Option<Text>,
    /// The condition, and how many tests it has.
    pub when: Option<(Condition, usize)>,
    pub factor: Option<Number>,
    pub is_once: bool,
    /// `$id` or `$event`, neither of which changes any odds.
    pub tag: Option<&'static str>,
    /// Whether its settings are written in its label, and not as properties.
    has_inline_settings: bool,
}

pub struct Target {
    pub table: usize,
    /// Gives, for each row, whether it meets the filter. Some row always does.
    pub filter: Option<Rc<Typed<[bool; 3]>>>,
}

/// Two rows can add up to the same as two others, so that different lists have one sum.
pub fn value_of(row: usize) -> usize {
    [2, 1, 3][row]
}

impl Table {
    /// A deck whose labels are its rows' indexes.
    pub fn plain_deck() -> Table {
        Table { mode: Mode::Deck, has_dice: false, rows: ["0", "1", "2"].map(|it| Row::plain(Text::literal(it), 1)) }
    }

    pub fn has_settings(&self) -> bool {
        self.rows.iter().any(|row| row.when.is_some() || row.factor.is_some() || row.is_once)
    }

    pub fn json(&self, number: usize) -> Value {
        let rows = [0, 1, 2].map(|at| {
            let mut row = self.rows[at].json(at);
            match self.has_dice {
                true => row["range"] = ["2", "3-4", "6"][at].into(),
                false => row["weight"] = self.rows[at].weight.into(),
            }
            row
        });
        let mut json = json!({"key": format!("t{number}"), "table": rows});
        match self.has_dice {
            true => json["dice"] = "2d3".into(),
            false => json["mode"] = format!("{:?}", self.mode).to_lowercase().into(),
        }
        json
    }
}

impl Row {
    fn plain(label: Text, weight: usize) -> Row {
        let (note, when, factor, tag) = Default::default();
        Row { label, weight, note, when, factor, is_once: false, tag, has_inline_settings: false }
    }

    fn json(&self, at: usize) -> Value {
        let (mut json, mut label) = (json!({"kind": KINDS[at], "value": value_of(at)}), self.label.to_string());
        let settings = [
            self.when.as_ref().map(|(when, _)| ("$when", when.to_string())),
            // A constant would be an ordinary weight.
            self.factor.as_ref().map(|factor| ("$weight", format!("({factor})/2"))),
            self.is_once.then(|| ("$once", "true".to_owned())),
            self.tag.map(|tag| (tag, format!("tag{at}"))),
        ];
        for (name, value) in settings.into_iter().flatten() {
            match self.has_inline_settings {
                true => label += &["{{", name, ":", &value, "}}"].concat(),
                false => json[name] = value.into(),
            }
        }
        if let Some(note) = &self.note {
            json["note"] = note.to_string().into();
        }
        json["label"] = label.into();
        json
    }
}

pub fn json(tables: &[Table]) -> String {
    let names = json!({"key": "folk", "male": ["a"], "female": ["b"]});
    Value::from_iter(tables.iter().zip(1..).map(|(table, number)| table.json(number)).chain([names])).to_string()
}

impl Generator<'_> {
    pub fn next_table(&mut self) -> Table {
        let mode = self.one_of(&[Mode::Random, Mode::Random, Mode::Random, Mode::Deck, Mode::Cyclic, Mode::Best]);
        let has_dice = mode == Mode::Random && self.random.chance(33);
        let weights = if has_dice { [1, 5, 1] } else { [1, 1 + self.below(2), 1 + self.below(2)] };
        let has_settings = matches!(self.featured.kind, Kind::Setting(_)) || self.random.chance(35);
        let rows = [0, 1, 2].map(|at| {
            let label = self.text(at.min(1));
            // A row with no label would print its columns.
            let mut row = Row::plain(if label.typed.is_empty() { computed(label) } else { label }, weights[at]);
            row.note = self.random.chance(8).then(|| self.text(1));
            if has_settings {
                self.add_settings(&mut row, usize::from(at == 0));
            }
            row
        });
        self.callable += 1;
        Table { mode, has_dice, rows }
    }

    /// A draw makes a test that several rows share only once, so only the first row's settings may change variables.
    fn add_settings(&mut self, row: &mut Row, depth: usize) {
        row.when = self.random.chance(45).then(|| match self.below(5) {
            0 => (Condition::new("total>1", |path| path.total().is_some_and(|total| total > 1)), 1),
            1 => (Condition::new("v1=a", |path| path.get("v1").unwrap() == "a"), 1),
            _ => self.comparisons(depth),
        });
        row.factor = self.random.chance(20).then(|| self.number(depth));
        row.is_once = self.random.chance(25);
        row.tag = self.random.chance(25).then(|| self.one_of(&["$id", "$event"]));
        row.has_inline_settings = self.random.chance(50);
    }

    /// A table that may be rolled here, if there is one.
    pub fn target(&mut self, depth: usize) -> Option<Typed<Target>> {
        let table = if self.random.chance(8) { Text::literal("5") } else { self.table_number(depth)? };
        let filter = self.random.chance(25).then(|| Rc::new(self.filter(depth)));
        let typed = format!("t{table}{}", filter.as_ref().map_or(String::new(), |filter| format!("[{filter}]")));
        Some(Typed::new(typed, move |path| Target { table: table.number(path), filter: filter.clone() }))
    }

    /// Dice and directives in a filter are rolled once for each draw, and not for each row.
    fn filter(&mut self, depth: usize) -> Typed<[bool; 3]> {
        let limit = match self.below(3) {
            0 => Number::new("d2", |path| path.die(2)),
            1 => self.digit_in_expression(depth),
            _ => Number::new("n", |path| path.get("n").unwrap().parse().unwrap()),
        };
        let (typed, meets): (_, fn(usize, usize) -> bool) = match self.below(6) {
            0 => return Typed::new("kind=X", |_| KINDS.map(|kind| kind == "x")),
            1 => (format!("value=({limit})"), |row, limit| value_of(row) == limit),
            2 => (format!("value<>({limit})"), |row, limit| value_of(row) != limit),
            3 => (format!("kind=x and value>{limit}"), |row, limit| KINDS[row] == "x" && value_of(row) > limit),
            4 => (format!("value<={limit} or kind=y"), |row, limit| value_of(row) <= limit || KINDS[row] == "y"),
            _ => (format!("value>={limit}"), |row, limit| value_of(row) >= limit),
        };
        Typed::new(typed, move |path| {
            let limit = limit.run(path);
            [0, 1, 2].map(|row| meets(row, limit))
        })
    }
}
