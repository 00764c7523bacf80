//! The node of a draw from a subtable, and those of its rows.

use std::rc::Rc;

use super::build::Builder;
use super::graph::{Cost, Edge, Join, NOTHING, Node, NodeId, Site};
use crate::check::budget::fraction;
use crate::model::Mode;
use crate::program::{Call, Cell, Column, Content, Picker, RollOverride, Row, Subtable, SubtableId, Text};

/// Sums of chances are taken to be 1 when they are this near it.
const ROUNDING: f64 = 1e-9;

/// Which of a row's texts are expanded.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum View {
    /// Those shown inside another text, and then its follow-ups.
    Inside,
    Column(Column),
    /// All, by `{row:...}`.
    Kept,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Draw {
    subtable: SubtableId,
    view: View,
    /// How many different rows are drawn.
    rows: u64,
    /// Tells `@ROLL`s apart.
    roll: Option<String>,
}

impl Draw {
    pub fn new(subtable: SubtableId, view: View, rows: u64) -> Draw {
        Draw { subtable, view, rows, roll: None }
    }

    pub fn plain(subtable: SubtableId) -> Draw {
        Draw::new(subtable, View::Inside, 1)
    }
}

/// A content's rows in one view.
pub struct Rows {
    /// Those with directives or follow-ups, in order, with their nodes.
    busy: Vec<(usize, NodeId)>,
    /// The bytes in the shortest of the others.
    least_size: f64,
}

impl<'a> Builder<'a, '_> {
    pub fn draw(&mut self, mut draw: Draw, call: Option<&Call>) -> NodeId {
        let call = call.filter(|call| call.roll.is_some());
        draw.roll = call.and_then(|call| call.roll.as_ref()).map(|roll| match roll {
            RollOverride::Dice(dice) => dice.to_string(),
            RollOverride::Modifier(dice) => format!("+{dice}"),
            RollOverride::Number(number) => format!("={number}"),
            RollOverride::Zeros(top) => format!("={top} or 0"),
        });
        *self.draws.entry(draw).or_insert_with_key(|draw| {
            self.unfilled_draws.push((self.nodes.len(), draw.clone(), call.cloned()));
            self.nodes.push(Node::new(Join::All, Vec::new(), Site::Nowhere));
            self.nodes.len() - 1
        })
    }

    /// Descriptions and hidden columns are expanded only for the outermost roll, so nothing leads to them.
    pub fn unshown_texts(&mut self, id: SubtableId) {
        let (subtable, content) = (&self.program.subtables[id], self.program.content(id));
        if content.table != subtable.table {
            return;
        }
        for (number, row) in content.rows.iter().enumerate().filter(|(row, _)| content.picker.can_come_up(*row)) {
            let Some(details) = row.details.as_deref().filter(|details| !details.hidden) else { continue };
            self.site = Site::Row(subtable.content, number);
            let unshown = details.fields.iter().filter(|field| field.column >= shown_columns(row, subtable));
            let texts = unshown.filter_map(|field| own_text(&field.cell)).chain([&details.description]);
            let edges = texts.filter(|text| text.as_plain().is_none()).map(|it| Edge::once(self.text(it))).collect();
            self.all(edges, Cost::default());
        }
    }

    pub fn drawn(&mut self, draw: &Draw, roll: Option<&RollOverride>) -> Node<'a> {
        let (subtable, content) = (&self.program.subtables[draw.subtable], self.program.content(draw.subtable));
        let site = Site::Subtable(draw.subtable);
        let is_as_written = *draw == Draw::plain(draw.subtable) && content.table == subtable.table;
        if matches!(content.picker, Picker::Broken(_))
            || !(is_as_written || self.budget.affords_edges(content.rows.len()))
        {
            return Node::new(Join::All, Vec::new(), site);
        }
        let rows = self.rows(subtable, draw.view);
        self.site = site;
        let mode = subtable.list.as_ref().filter(|_| roll.is_none()).map_or(Mode::Random, |list| list.mode);
        let node = match rows.busy.is_empty() {
            true => Node::new(Join::All, Vec::new(), site),
            false => match self.chances(content, mode, roll) {
                Some(chances) => self.by_chances(&rows, chances, mode, draw.rows),
                None => Node::new(Join::Unknown, edges(&rows, content.rows.len(), |_| Some(1.0)), site),
            },
        };
        let size = if mode == Mode::Once { 0.0 } else { rows.least_size };
        let is_silent = draw.view == View::Kept || (draw.view == View::Inside && subtable.hide_result);
        Node { cost: Cost { size, ..Cost::default() }, is_silent, ..node }
    }

    /// How often each row comes up in the long run; `None` for one that never does.
    fn chances(&mut self, content: &Content, mode: Mode, roll: Option<&RollOverride>) -> Option<Vec<Option<f64>>> {
        let (picker, count, limits) = (&content.picker, content.rows.len(), &self.program.limits);
        let counting = (0..count).filter(|&row| picker.can_come_up(row));
        let (last, even) = (counting.clone().next_back(), 1.0 / counting.count() as f64);
        let each = |chance: &dyn Fn(usize) -> f64| {
            (0..count).map(|row| picker.can_come_up(row).then(|| chance(row))).collect()
        };
        let mut chances: Vec<_> = match (mode, picker, roll) {
            (Mode::Once, ..) => each(&|_| 0.0),
            (Mode::Stopping, ..) => each(&|row| f64::from(Some(row) == last)),
            (Mode::Cyclic | Mode::Shuffled, ..) | (Mode::Deck, Picker::Ranged(_), _) => each(&|_| even),
            (_, Picker::Weighted(weighted), None) => {
                let total = weighted.weights.iter().sum::<u128>() as f64;
                each(&|row| weighted.weights[row] as f64 / total)
            }
            _ => {
                let shares = self.budget.calculate(count, |work| picker.chances(roll, limits, work)).ok()?;
                shares.weights.iter().map(|it| (!it.is_zero()).then(|| fraction(it, &shares.total))).collect()
            }
        };
        let after_another = |chance: f64| chance * (1.0 - chance);
        let total: f64 = chances.iter().flatten().map(|&chance| after_another(chance)).sum();
        if mode == Mode::NoRepeat && total > 0.0 {
            chances.iter_mut().flatten().for_each(|chance| *chance = after_another(*chance) / total);
        }
        Some(chances)
    }

    fn by_chances(&mut self, rows: &Rows, mut chances: Vec<Option<f64>>, mode: Mode, wanted: u64) -> Node<'a> {
        if wanted > 1 && mode == Mode::Random {
            among_distinct(&mut chances, wanted as f64);
        }
        let mut edges = edges(rows, chances.len(), |row| chances[row]);
        if chances.iter().flatten().sum::<f64>() > 1.0 + ROUNDING {
            return self.several(rows, &chances);
        }
        if mode == Mode::Once {
            edges.push(Edge::once(NOTHING));
        }
        let join = match mode {
            Mode::Random | Mode::Stopping | Mode::Once => Join::Chance,
            Mode::Cyclic | Mode::Shuffled | Mode::Deck if wanted == 1 => Join::Dealt,
            _ => Join::Roughly,
        };
        Node::new(join, edges, self.site)
    }

    /// A draw that gives several rows: those that are sure to come, and the others as often as on average.
    fn several(&mut self, rows: &Rows, chances: &[Option<f64>]) -> Node<'a> {
        let is_sure = |chance: &f64| *chance > 1.0 - ROUNDING;
        let mut sure = edges(rows, chances.len(), |row| chances[row].filter(is_sure));
        let mut others = edges(rows, chances.len(), |row| chances[row].filter(|chance| !is_sure(chance)));
        let total: f64 = others.iter().map(|edge| edge.weight).sum();
        others.iter_mut().for_each(|edge| edge.weight /= total.max(1.0));
        others.extend((total < 1.0 - ROUNDING).then_some(Edge { to: NOTHING, weight: 1.0 - total }));
        sure.push(Edge { to: self.join(Join::Roughly, others), weight: total.max(1.0) });
        Node::new(Join::All, sure, self.site)
    }

    fn rows(&mut self, subtable: &Subtable, view: View) -> Rc<Rows> {
        if let Some(rows) = self.rows.get(&(subtable.content, view)) {
            return Rc::clone(rows);
        }
        let content = &self.program.contents[subtable.content];
        let (mut busy, mut least_size, mut texts) = (Vec::new(), f64::MAX, Vec::new());
        for (number, row) in content.rows.iter().enumerate().filter(|(row, _)| content.picker.can_come_up(*row)) {
            self.site = Site::Row(subtable.content, number);
            add_texts(row, subtable, view, &mut texts);
            let next = row.details.iter().filter(|_| view == View::Inside).flat_map(|it| it.next.iter().flatten());
            match texts.iter().map(|text| Some(text.as_plain()?.len())).sum::<Option<usize>>() {
                Some(size) if next.clone().next().is_none() => least_size = least_size.min(size as f64),
                _ => {
                    busy.push((number, self.row(&texts, next.copied())));
                    least_size = 0.0;
                }
            }
            texts.clear();
        }
        let rows = Rc::new(Rows { busy, least_size });
        self.rows.insert((subtable.content, view), Rc::clone(&rows));
        rows
    }

    fn row(&mut self, texts: &[&'a Text], next: impl Iterator<Item = SubtableId>) -> NodeId {
        let mut edges: Vec<_> = texts.iter().map(|text| Edge::once(self.text(text))).collect();
        for subtable in next {
            let draw = self.draw(Draw::plain(subtable), None);
            edges.push(Edge::once(self.all(vec![Edge::once(draw)], Cost::LEVEL)));
        }
        self.all(edges, Cost::default())
    }
}

/// An edge to each busy row that has a weight, and one for all the others together.
fn edges(rows: &Rows, count: usize, weight: impl Fn(usize) -> Option<f64>) -> Vec<Edge> {
    let (mut edges, mut others, mut busy) = (Vec::new(), None, rows.busy.iter().peekable());
    for row in 0..count {
        match (busy.next_if(|(number, _)| *number == row), weight(row)) {
            (Some(&(_, to)), Some(weight)) => edges.push(Edge { to, weight }),
            (None, Some(weight)) => *others.get_or_insert(0.0) += weight,
            (_, None) => {}
        }
    }
    edges.extend(others.map(|weight| Edge { to: NOTHING, weight }));
    edges
}

/// Turns each row's chance in one draw into that of being among so many different rows: exactly where
/// the rows are as likely or all are drawn, else too low.
fn among_distinct(chances: &mut [Option<f64>], wanted: f64) {
    let count = chances.iter().flatten().count() as f64;
    let is_even = chances.iter().flatten().all(|chance| (chance * count - 1.0).abs() < ROUNDING);
    for chance in chances.iter_mut().flatten() {
        *chance = match is_even || wanted >= count {
            true => (wanted / count).min(1.0),
            false => -((-*chance).ln_1p() * wanted).exp_m1(),
        };
    }
}

fn shown_columns(row: &Row, subtable: &Subtable) -> usize {
    if row.label.is_empty() && subtable.shown_columns == 0 { subtable.columns.len() } else { subtable.shown_columns }
}

fn own_text(cell: &Cell) -> Option<&Text> {
    if let Cell::Text(text) = cell { Some(text) } else { None }
}

fn add_texts<'a>(row: &'a Row, subtable: &Subtable, view: View, texts: &mut Vec<&'a Text>) {
    match view {
        View::Kept => texts.extend(row.texts()),
        View::Column(column) => texts.extend(row.text_in(column)),
        View::Inside if row.details.as_ref().is_some_and(|details| details.hidden) => {}
        View::Inside => {
            let shown = row.fields().iter().filter(|field| field.column < shown_columns(row, subtable));
            texts.extend([&row.label].into_iter().chain(shown.filter_map(|field| own_text(&field.cell))));
        }
    }
}
