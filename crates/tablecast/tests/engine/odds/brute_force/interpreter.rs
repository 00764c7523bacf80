//! The reference interpreter: the state of one path, and the loop that runs every path.

use std::collections::BTreeMap;

use dashu_ratio::RBig;
use tablecast::internal::notation::escape_argument;
use tablecast::{Library, Roller};

use super::draws::Position;
use super::tables::Table;

const MOST_PATHS: usize = 250;

/// Something as it is typed, and a function that does what it means.
pub struct Typed<T> {
    pub typed: String,
    meaning: Box<dyn Fn(&mut Path) -> T>,
}

pub type Text = Typed<String>;
pub type Condition = Typed<bool>;
/// No generated number is negative.
pub type Number = Typed<usize>;

impl<T> Typed<T> {
    pub fn new(typed: impl Into<String>, meaning: impl Fn(&mut Path) -> T + 'static) -> Typed<T> {
        Typed { typed: typed.into(), meaning: Box::new(meaning) }
    }

    pub fn run(&self, path: &mut Path) -> T {
        (self.meaning)(path)
    }
}

impl Text {
    pub fn literal(text: &'static str) -> Text {
        Text::new(text, move |_| text.to_owned())
    }

    pub fn then(self, next: Text) -> Text {
        Text::new(format!("{self}{next}"), move |path| self.run(path) + &next.run(path))
    }

    pub fn number(&self, path: &mut Path) -> usize {
        self.run(path).parse().unwrap()
    }
}

impl<T> std::fmt::Display for Typed<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.typed)
    }
}

/// What one path gives.
pub struct Outcome {
    pub chance: RBig,
    pub text: String,
    /// Each draw, as a table's number (from 1) and a row's index.
    pub rows: Vec<(usize, usize)>,
    /// The words of the directives that ran.
    pub words: Vec<&'static str>,
}

/// A row as a value.
#[derive(Clone, Default)]
pub struct StoredRow {
    pub label: String,
    pub row: usize,
    pub roll: usize,
    pub value: usize,
}

/// The state of one run.
pub struct Path<'a> {
    pub tables: &'a [Table],
    wording: &'a mut Roller,
    /// For each choice, the option to take and the number of options. Choices past its end take their first option.
    script: &'a mut Vec<(usize, usize)>,
    choices_made: usize,
    pub outcome: Outcome,
    /// Each variable is a stack, and each entry has one option or more.
    pub variables: BTreeMap<String, Vec<Vec<String>>>,
    pub kept: BTreeMap<String, String>,
    pub stored_row: StoredRow,
    pub found: Vec<StoredRow>,
    /// Where each table and inline list has got to.
    pub positions: BTreeMap<String, Position>,
    /// Makes the choices of the `{{seeded:…}}` that is running.
    pub stream: Option<Roller>,
}

/// Runs every path, by counting through the choices like an odometer. Returns `None` if there are too many.
pub fn all_paths(text: &Text, tables: &[Table]) -> Option<Vec<Outcome>> {
    thread_local!(static EMPTY: Library = Library::new());
    let (mut outcomes, mut script) = (Vec::new(), Vec::new());
    let mut wording = EMPTY.with(|library| Roller::new(library, 1));
    while outcomes.len() < MOST_PATHS {
        let mut path = Path {
            tables,
            wording: &mut wording,
            script: &mut script,
            choices_made: 0,
            outcome: Outcome { chance: RBig::ONE, text: String::new(), rows: Vec::new(), words: Vec::new() },
            variables: BTreeMap::new(),
            kept: BTreeMap::new(),
            stored_row: StoredRow::default(),
            found: Vec::new(),
            positions: BTreeMap::new(),
            stream: None,
        };
        path.outcome.text = text.run(&mut path);
        outcomes.push(path.outcome);
        while script.pop_if(|(option, count)| *option + 1 == *count).is_some() {}
        match script.last_mut() {
            Some((option, _)) => *option += 1,
            None => return Some(outcomes),
        }
    }
    None
}

impl Path<'_> {
    /// Makes a weighted choice, and returns its index.
    pub fn choose(&mut self, weights: &[usize]) -> usize {
        let possible: Vec<_> = (0..weights.len()).filter(|&index| weights[index] > 0).collect();
        if self.choices_made == self.script.len() {
            self.script.push((0, possible.len()));
        }
        let index = possible[self.script[self.choices_made].0];
        self.choices_made += 1;
        self.outcome.chance *= RBig::from_parts(weights[index].into(), weights.iter().sum::<usize>().into());
        index
    }

    pub fn die(&mut self, sides: usize) -> usize {
        self.choose(&vec![1; sides]) + 1
    }

    pub fn pick<'t, T>(&mut self, options: &'t [T]) -> &'t T {
        &options[self.die(options.len()) - 1]
    }

    /// Reads one of the options on top of a variable's stack, or else the kept text of that name.
    pub fn get(&mut self, name: &str) -> Option<String> {
        match self.variables.get(name).and_then(|stack| stack.last()).cloned() {
            Some(options) => Some(self.pick(&options).clone()),
            None => self.kept.get(name).cloned(),
        }
    }

    /// Replaces the top of a variable's stack.
    pub fn set(&mut self, name: &str, value: String) {
        self.stack(name).pop();
        self.stack(name).push(vec![value]);
    }

    pub fn stack(&mut self, name: &str) -> &mut Vec<Vec<String>> {
        self.variables.entry(name.to_owned()).or_default()
    }

    /// Applies a wording function. These make no random choice, so the engine's own result serves as the reference.
    pub fn reword(&mut self, word: &str, text: &str) -> String {
        let directive = ["{{", word, ":", &escape_argument(text), "}}"].concat();
        self.wording.say(&directive).unwrap().text().to_owned()
    }
}

/// Joins the texts that are not empty.
pub fn join(mut texts: Vec<String>, separator: &str) -> String {
    texts.retain(|text| !text.is_empty());
    texts.join(separator)
}
