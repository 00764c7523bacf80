//! The reference interpreter: the state of one path, and the loop that runs every path.

use std::collections::BTreeMap;

use dashu_ratio::RBig;
use tablecast::internal::notation::escape_argument;
use tablecast::{Library, Mode, Roller};

const MOST_PATHS: usize = 250;

/// A text as it is typed, and a function that does what the text means.
pub struct Text {
    pub typed: String,
    meaning: Box<dyn Fn(&mut Path) -> String>,
}

impl Text {
    pub fn new(typed: impl Into<String>, meaning: impl Fn(&mut Path) -> String + 'static) -> Text {
        Text { typed: typed.into(), meaning: Box::new(meaning) }
    }

    pub fn literal(text: &'static str) -> Text {
        Text::new(text, move |_| text.to_owned())
    }

    pub fn then(self, next: Text) -> Text {
        Text::new(format!("{self}{next}"), move |path| self.run(path) + &next.run(path))
    }

    pub fn run(&self, path: &mut Path) -> String {
        (self.meaning)(path)
    }

    pub fn number(&self, path: &mut Path) -> usize {
        self.run(path).parse().unwrap()
    }
}

impl std::fmt::Display for Text {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.typed)
    }
}

pub struct Table {
    pub mode: Mode,
    /// Whether it is rolled on 2d3, with rows that claim 2, 3-4 and 6.
    pub has_dice: bool,
    pub weights: Vec<usize>,
    pub labels: Vec<Text>,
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

/// The row that `{row:r:…}` has stored.
#[derive(Clone, Default)]
pub struct StoredRow {
    pub label: String,
    pub row: usize,
    pub roll: usize,
}

/// The state of one run.
pub struct Path<'a> {
    tables: &'a [Table],
    wording: &'a mut Roller,
    /// For each choice, the option to take and the number of options. Choices past its end take their first option.
    script: &'a mut Vec<(usize, usize)>,
    choices_made: usize,
    pub outcome: Outcome,
    /// Each variable is a stack, and each entry has one option or more.
    pub variables: BTreeMap<String, Vec<Vec<String>>>,
    pub kept: BTreeMap<String, String>,
    pub stored_row: StoredRow,
    /// The draws so far from each table and inline list.
    histories: BTreeMap<String, Vec<usize>>,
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
            histories: BTreeMap::new(),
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

    /// Draws from a table or an inline list. Returns `None` if only the row `except` could come up.
    pub fn draw(&mut self, list: &str, mode: Mode, weights: &[usize], except: Option<usize>) -> Option<usize> {
        let (history, mut weights) = (self.histories.entry(list.to_owned()).or_default(), weights.to_vec());
        let (draws, rows, in_pass) = (history.len(), weights.len(), history.len() % weights.iter().sum::<usize>());
        let only = |next: usize| (0..rows).map(|row| usize::from(row == next)).collect();
        match mode {
            Mode::Random => {}
            Mode::Cyclic => weights = only(draws % rows),
            Mode::Stopping => weights = only(draws.min(rows - 1)),
            Mode::Shuffled if draws < rows => weights = only(draws),
            Mode::Deck if draws > 0 && in_pass == 0 => weights[history[draws - 1]] = 0,
            Mode::Deck | Mode::Shuffled => history[draws - in_pass..].iter().for_each(|&row| weights[row] -= 1),
            other => panic!("{other:?} is not generated"),
        }
        except.into_iter().for_each(|row| weights[row] = 0);
        let row = weights.iter().any(|&weight| weight > 0).then(|| self.choose(&weights))?;
        self.histories.get_mut(list).unwrap().push(row);
        Some(row)
    }

    fn draw_row(&mut self, table: usize, except: Option<usize>) -> Option<usize> {
        let Table { mode, weights, .. } = &self.tables[table - 1];
        self.draw(&format!("t{table}"), *mode, weights, except)
    }

    fn label(&mut self, table: usize, row: usize) -> String {
        self.outcome.rows.push((table, row));
        self.tables[table - 1].labels[row].run(self)
    }

    /// Rolls a table once or twice.
    pub fn roll(&mut self, table: usize, count: usize, is_distinct: bool) -> String {
        let (mut labels, mut previous) = (Vec::new(), None);
        for _ in 0..count {
            previous = self.draw_row(table, previous.filter(|_| is_distinct));
            labels.extend(previous.map(|row| self.label(table, row)));
        }
        join(labels, ", ")
    }

    pub fn store_row(&mut self, table: usize) {
        let Table { mode, has_dice, weights, .. } = &self.tables[table - 1];
        let (row, roll) = if *has_dice {
            [(0, 2), (1, 3), (1, 4), (2, 6)][self.choose(&[1, 2, 3, 1])]
        } else if *mode == Mode::Random {
            let faces: Vec<_> = (0..weights.len()).flat_map(|row| vec![row; weights[row]]).zip(1..).collect();
            *self.pick(&faces)
        } else {
            self.draw_row(table, None).map(|row| (row, row + 1)).unwrap()
        };
        self.stored_row = StoredRow { label: self.label(table, row), row: row + 1, roll };
    }

    /// Reads one of the options on top of a variable's stack, or else the kept text of that name.
    pub fn get(&mut self, name: &str) -> Option<String> {
        match self.variables.get(name).and_then(|stack| stack.last()).cloned() {
            Some(options) => Some(self.pick(&options).clone()),
            None => self.kept.get(name).cloned(),
        }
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
