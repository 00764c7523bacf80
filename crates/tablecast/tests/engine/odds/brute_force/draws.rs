//! What a draw from a table or an inline list means.

use tablecast::Mode;

use super::interpreter::{Path, StoredRow};
use super::tables::{Table, Target, value_of};

/// Where a table or an inline list has got to.
#[derive(Clone, Default)]
pub struct Position {
    /// Every draw so far.
    history: Vec<usize>,
    /// The draws of a cyclic list, without a filter and with one.
    in_order: [Vec<usize>; 2],
    /// The draws of a deck's current pass.
    dealt: Vec<usize>,
    /// The rows that `{{deal:…}}` has taken out.
    out: Vec<usize>,
}

/// How a row is drawn.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Text,
    /// The number rolled can be read.
    Value,
    /// Dice are thrown even for a table of weights.
    StoredRow,
}

impl Path<'_> {
    /// Draws from an inline list of two options.
    pub fn draw_inline(&mut self, list: &str, mode: Mode) -> usize {
        let history = self.positions.entry(list.to_owned()).or_default().history.clone();
        let option = match (mode, history.len()) {
            (Mode::Stopping, draws) => draws.min(1),
            (Mode::Cyclic, draws) | (Mode::Shuffled, draws @ 0..2) => draws % 2,
            (Mode::Deck, 0) => self.die(2) - 1,
            (Mode::Shuffled, draws) if draws % 2 == 0 => self.die(2) - 1,
            (Mode::Deck | Mode::Shuffled, draws) => 1 - history[draws - 1],
            other => panic!("{other:?} is not generated"),
        };
        self.positions.get_mut(list).unwrap().history.push(option);
        option
    }

    /// Rolls a table as `{table:…}` and `{distinct:…}` do.
    pub fn labels(&mut self, target: &Target, count: usize, is_distinct: bool) -> Vec<String> {
        self.draw_many(target, count, is_distinct, Purpose::Text).into_iter().map(|row| row.label).collect()
    }

    /// Rolls a table as `rolls(…)` and `distinct(…)` do.
    pub fn rows(&mut self, target: &Target, count: usize, is_distinct: bool) -> Vec<StoredRow> {
        self.draw_many(target, count, is_distinct, Purpose::Value)
    }

    /// Rolls a table as `{{deal:…}}` does.
    pub fn deal(&mut self, target: &Target, count: usize) -> Vec<String> {
        let (key, mut labels) = (format!("t{}", target.table), Vec::new());
        for _ in 0..count {
            let out = self.positions.entry(key.clone()).or_default().out.clone();
            let Some((at, _)) = self.draw(target, &out, Purpose::Text) else { break };
            self.positions.entry(key.clone()).or_default().out.push(at);
            labels.push(self.run_row(target, at));
        }
        labels
    }

    pub fn put_back(&mut self, target: &Target) -> String {
        self.positions.entry(format!("t{}", target.table)).or_default().out.clear();
        String::new()
    }

    /// Notes that a row has come up, and returns its label.
    fn run_row(&mut self, target: &Target, at: usize) -> String {
        self.positions.entry(format!("t{}", target.table)).or_default().history.push(at);
        self.outcome.rows.push((target.table, at));
        let row = &self.tables[target.table - 1].rows[at];
        self.outcome.words.extend(row.tag.into_iter().chain(row.is_once.then_some("$once")));
        row.label.run(self)
    }

    pub fn store_row(&mut self, target: &Target) {
        self.stored_row = self.draw_many(target, 1, false, Purpose::StoredRow).pop().unwrap_or_default();
    }

    fn draw_many(&mut self, target: &Target, count: usize, is_distinct: bool, purpose: Purpose) -> Vec<StoredRow> {
        let (mut rows, mut except) = (Vec::new(), Vec::new());
        for _ in 0..count {
            let Some((at, roll)) = self.draw(target, &except, if is_distinct { Purpose::Text } else { purpose }) else {
                if is_distinct {
                    break;
                }
                continue;
            };
            except.extend(is_distinct.then_some(at));
            let (label, row) = (self.run_row(target, at), &self.tables[target.table - 1].rows[at]);
            row.note.iter().filter(|_| purpose != Purpose::Text).for_each(|note| drop(note.run(self)));
            rows.push(StoredRow { label, row: at + 1, roll: roll.unwrap_or(at + 1), value: value_of(at) });
        }
        rows
    }

    /// Returns the row, and the number rolled if there is one that can be read.
    fn draw(&mut self, target: &Target, except: &[usize], purpose: Purpose) -> Option<(usize, Option<usize>)> {
        let (table, key) = (&self.tables[target.table - 1], format!("t{}", target.table));
        let is_conditional = target.filter.is_some() || table.has_settings();
        let meets = target.filter.as_ref().map_or([true; 3], |filter| filter.run(self));
        let factors = self.factors(table, &key, [0, 1, 2].map(|at| meets[at] && !except.contains(&at)));
        let weights = [0, 1, 2].map(|at| factors[at] * table.rows[at].weight);
        if factors == [0; 3] {
            return None;
        }
        let Position { history, in_order, dealt, .. } = self.positions.entry(key.clone()).or_default().clone();
        let throws_dice = !factors.contains(&0) && table.rows.iter().all(|row| row.factor.is_none());
        let row = match table.mode {
            Mode::Random if table.has_dice && throws_dice && purpose != Purpose::Text => {
                return Some(
                    [(0, 2), (1, 3), (1, 4), (2, 6)].map(|(at, roll)| (at, Some(roll)))[self.choose(&[1, 2, 3, 1])],
                );
            }
            Mode::Random if !is_conditional && purpose == Purpose::StoredRow => {
                let faces = (0..3).flat_map(|at| vec![at; table.rows[at].weight]).zip((1..).map(Some));
                return Some(*self.pick(&Vec::from_iter(faces)));
            }
            Mode::Random => self.choose(&weights),
            Mode::Cyclic => {
                let is_filtered = usize::from(target.filter.is_some());
                let next = in_order[is_filtered].iter().rfind(|&&at| meets[at]).map_or(0, |last| last + 1);
                let row = (next..next + 3).map(|at| at % 3).find(|&at| factors[at] > 0)?;
                self.positions.get_mut(&key)?.in_order[is_filtered].push(row);
                row
            }
            Mode::Deck => {
                let left = [0, 1, 2].map(|at| table.rows[at].weight - dealt.iter().filter(|&&it| it == at).count());
                let (mut cards, mut dealt) = ([0, 1, 2].map(|at| left[at] * factors[at]), dealt);
                if cards == [0; 3] {
                    // `distinct` alone does not cut a pass short.
                    (is_conditional || left == [0; 3]).then_some(())?;
                    cards = weights;
                    dealt.retain(|&at| !meets[at]);
                    if cards.iter().filter(|&&weight| weight > 0).count() > 1 {
                        cards[*history.last()?] = 0;
                    }
                }
                let row = self.choose(&cards);
                dealt.push(row);
                self.positions.get_mut(&key)?.dealt = dealt;
                row
            }
            Mode::Best => {
                let rank = |at: usize| match history.iter().rposition(|&heard| heard == at) {
                    Some(time) => time as isize + 1,
                    None => -(table.rows[at].when.as_ref().map_or(0, |(_, tests)| *tests) as isize),
                };
                let best = (0..3).filter(|&at| factors[at] > 0).map(rank).min()?;
                self.choose(&[0, 1, 2].map(|at| if rank(at) == best { weights[at] } else { 0 }))
            }
            other => panic!("{other:?} is not generated"),
        };
        Some((row, None))
    }

    /// What each row's weight is multiplied by, in halves. It is 0 for a row that cannot come up.
    fn factors(&mut self, table: &Table, key: &str, mut holds: [bool; 3]) -> [usize; 3] {
        let history = self.positions.entry(key.to_owned()).or_default().history.clone();
        for (at, row) in table.rows.iter().enumerate() {
            holds[at] &= !(row.is_once && history.contains(&at));
            if let Some((when, _)) = row.when.as_ref().filter(|_| holds[at]) {
                self.outcome.words.push("$when");
                holds[at] = when.run(self);
            }
        }
        [0, 1, 2].map(|at| match &table.rows[at].factor {
            _ if !holds[at] => 0,
            None => 2,
            Some(factor) => {
                self.outcome.words.push("$weight");
                factor.run(self)
            }
        })
    }
}
