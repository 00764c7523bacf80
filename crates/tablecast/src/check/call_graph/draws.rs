//! The call graph nodes of draws from subtables, and of their rows.

use std::rc::Rc;

use super::build::Builder;
use super::graph::{Cost, EMPTY, Edge, Node, NodeId, NodeKind, Origin};
use crate::check::budget::probability;
use crate::model::Mode;
use crate::program::{Call, Cell, Column, Content, Picker, RollOverride, Row, Subtable, SubtableId, Text};

/// A sum of probabilities counts as 1 if it is this close to it.
const TOLERANCE: f64 = 1e-9;

/// Which of a row's texts are expanded.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum View {
    /// The texts shown when the row is rolled inside another text, and then its follow-up subtables.
    Inline,
    /// One column, for `#COLUMN`.
    Column(Column),
    /// All of them, for `{row:...}`.
    WholeRow,
    /// All of them, and then its follow-up subtables, for `rolls(…)`.
    Value,
}

/// One way of drawing from a subtable. Equal draws share a node.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Draw {
    subtable: SubtableId,
    view: View,
    /// How many distinct rows are drawn.
    rows: u64,
    /// The `@ROLL` override, as text so that it can be hashed.
    roll: Option<String>,
    is_filtered: bool,
}

impl Draw {
    pub fn new(subtable: SubtableId, view: View, rows: u64) -> Draw {
        Draw { subtable, view, rows, roll: None, is_filtered: false }
    }

    /// One row, inside a text, with no override.
    pub fn plain(subtable: SubtableId) -> Draw {
        Draw::new(subtable, View::Inline, 1)
    }
}

/// The nodes of a content's rows in one view. Rows of plain text need none.
pub struct RowNodes {
    /// The number and the node of each row that has directives or follow-ups, in order.
    with_calls: Vec<(usize, NodeId)>,
    /// The size in bytes of the shortest row, or zero if any row has a node.
    min_size: f64,
}

impl<'a> Builder<'a, '_> {
    /// Returns the node of a draw. A new one is reserved here, and filled in later by [`Self::draw_node`].
    pub fn draw(&mut self, mut draw: Draw, call: Option<&Call>) -> NodeId {
        draw.is_filtered = call.is_some_and(|call| call.filter.is_some());
        let call = call.filter(|call| call.roll.is_some());
        draw.roll = call.and_then(|call| call.roll.as_ref()).map(|roll| match roll {
            RollOverride::Dice(dice) => dice.to_string(),
            RollOverride::Modifier(dice) => format!("+{dice}"),
            RollOverride::Number(number) => format!("={number}"),
            RollOverride::Zeros(top) => format!("={top} or 0"),
        });
        *self.draws.entry(draw).or_insert_with_key(|draw| {
            self.pending_draws.push((self.nodes.len(), draw.clone(), call.cloned()));
            self.nodes.push(Node::new(NodeKind::Sequence, Vec::new(), Origin::Shared));
            self.nodes.len() - 1
        })
    }

    /// Adds nodes for descriptions and hidden columns. Only a top-level roll expands those, so no edge leads to them.
    pub fn top_level_texts(&mut self, id: SubtableId) {
        let (subtable, content) = (&self.program.subtables[id], self.program.content(id));
        if content.table != subtable.table {
            return;
        }
        for (number, row) in content.rows.iter().enumerate().filter(|(row, _)| content.picker.can_come_up(*row)) {
            let Some(details) = row.details.as_deref().filter(|details| !details.hidden) else { continue };
            self.origin = Origin::Row(subtable.content, number);
            let hidden_fields = details.fields.iter().filter(|field| field.column >= shown_columns(row, subtable));
            let texts = hidden_fields.filter_map(|field| own_text(&field.cell)).chain([&details.description]);
            let edges = texts.filter(|text| text.as_plain().is_none()).map(|it| Edge::once(self.text(it))).collect();
            self.sequence(edges, Cost::default());
        }
    }

    pub fn draw_node(&mut self, draw: &Draw, roll: Option<&RollOverride>) -> Node<'a> {
        let (subtable, content) = (&self.program.subtables[draw.subtable], self.program.content(draw.subtable));
        let origin = Origin::Subtable(draw.subtable);
        let is_as_written = *draw == Draw::plain(draw.subtable) && content.table == subtable.table;
        if matches!(content.picker, Picker::Broken(_))
            || !(is_as_written || self.budget.try_spend_edges(content.rows.len()))
        {
            return Node::new(NodeKind::Sequence, Vec::new(), origin);
        }
        let rows = self.rows(subtable, draw.view);
        self.origin = origin;
        let mode = subtable.list.as_ref().filter(|_| roll.is_none()).map_or(Mode::Random, |list| list.mode);
        // Which rows hold is not known before play, and it may be that none does.
        if draw.is_filtered || depends_on_play(content, draw) {
            let mut edges = row_edges(&rows, content.rows.len(), |row| content.picker.can_come_up(row).then_some(1.0));
            let may_be_left_out = |row: &Row| row.settings().is_some();
            edges.extend((draw.is_filtered || content.rows.iter().all(may_be_left_out)).then_some(Edge::once(EMPTY)));
            let choice = Node { is_silent: true, ..Node::new(NodeKind::Unknown, edges, origin) };
            let mut edges = if draw.is_filtered { Vec::new() } else { self.settings(content) };
            if edges.is_empty() {
                return choice;
            }
            edges.push(Edge::once(self.push(choice)));
            return Node { is_silent: true, ..Node::new(NodeKind::Sequence, edges, origin) };
        }
        let node = match rows.with_calls.is_empty() {
            true => Node::new(NodeKind::Sequence, Vec::new(), origin),
            false => match self.chances(content, mode, roll) {
                Some(chances) => self.choice_of_rows(&rows, chances, mode, draw.rows),
                None => Node::new(NodeKind::Unknown, row_edges(&rows, content.rows.len(), |_| Some(1.0)), origin),
            },
        };
        let size = if mode == Mode::Once { 0.0 } else { rows.min_size };
        let is_silent = draw.view == View::WholeRow || (draw.view == View::Inline && subtable.hide_result);
        Node { cost: Cost { size, ..Cost::default() }, is_silent, ..node }
    }

    /// The edges to the settings that every draw works out, and that may roll a table. A row's `$weight` is worked out
    /// only if its `$when` holds, and neither is once a `$once` row has come up.
    fn settings(&mut self, content: &'a Content) -> Vec<Edge> {
        let rows = content.rows.iter().enumerate().filter(|(at, _)| content.picker.can_come_up(*at));
        let settings = rows.filter_map(|(_, row)| row.settings()).filter(|settings| !settings.is_once);
        let first = settings.map(|settings| if settings.when.is_empty() { &settings.weight } else { &settings.when });
        let may_roll = |text: &&Text| {
            let mut formulas = text.directives().flat_map(|directive| directive.action.describe().formulas());
            formulas.any(|formula| formula.draws > 0 || !formula.directives.is_empty())
        };
        first.filter(may_roll).map(|text| Edge::once(self.text(text))).collect()
    }

    /// Each row's long-run probability, or `None` for a row that never comes up. Returns `None` if the calculation
    /// fails.
    fn chances(&mut self, content: &Content, mode: Mode, roll: Option<&RollOverride>) -> Option<Vec<Option<f64>>> {
        let (picker, count, limits) = (&content.picker, content.rows.len(), &self.program.limits);
        let possible_rows = (0..count).filter(|&row| picker.can_come_up(row));
        let (last, even) = (possible_rows.clone().next_back(), 1.0 / possible_rows.count() as f64);
        let each = |chance: &dyn Fn(usize) -> f64| {
            (0..count).map(|row| picker.can_come_up(row).then(|| chance(row))).collect()
        };
        let mut chances: Vec<_> = match (mode, picker, roll) {
            (Mode::Once, ..) => each(&|_| 0.0),
            (Mode::Stopping, ..) => each(&|row| f64::from(Some(row) == last)),
            (Mode::Cyclic | Mode::Shuffled | Mode::Best, ..) | (Mode::Deck, Picker::Ranged(_), _) => each(&|_| even),
            (_, Picker::Weighted(weighted), None) => {
                let total = weighted.weights.iter().sum::<u128>() as f64;
                each(&|row| weighted.weights[row] as f64 / total)
            }
            _ => {
                let shares = self.budget.with_odds_work(count, |work| picker.chances(roll, limits, work)).ok()?;
                shares.weights.iter().map(|it| (!it.is_zero()).then(|| probability(it, &shares.total))).collect()
            }
        };
        if content.rules.is_some() {
            let once_rows = chances.iter_mut().zip(&content.rows).filter(|(_, row)| is_once(row));
            once_rows.for_each(|(chance, _)| *chance = chance.map(|_| 0.0));
            let left: f64 = chances.iter().flatten().sum();
            (left > 0.0).then_some(())?;
            chances.iter_mut().flatten().for_each(|chance| *chance /= left);
        }
        let without_repeat = |chance: f64| chance * (1.0 - chance);
        let total: f64 = chances.iter().flatten().map(|&chance| without_repeat(chance)).sum();
        if mode == Mode::NoRepeat && total > 0.0 {
            chances.iter_mut().flatten().for_each(|chance| *chance = without_repeat(*chance) / total);
        }
        Some(chances)
    }

    /// The node of a draw of `wanted` rows, given each row's probability in a draw of one.
    fn choice_of_rows(&mut self, rows: &RowNodes, mut chances: Vec<Option<f64>>, mode: Mode, wanted: u64) -> Node<'a> {
        if wanted > 1 && mode == Mode::Random {
            to_inclusion_chances(&mut chances, wanted as f64);
        }
        let mut edges = row_edges(rows, chances.len(), |row| chances[row]);
        if chances.iter().flatten().sum::<f64>() > 1.0 + TOLERANCE {
            return self.several_rows(rows, &chances);
        }
        if mode == Mode::Once {
            edges.push(Edge::once(EMPTY));
        }
        let kind = match mode {
            Mode::Random | Mode::Stopping | Mode::Once => NodeKind::Chance,
            Mode::Cyclic | Mode::Shuffled | Mode::Deck | Mode::Best if wanted == 1 => NodeKind::FixedShares,
            _ => NodeKind::Approximate,
        };
        Node::new(kind, edges, self.origin)
    }

    /// A draw that gives several rows. Rows that are certain are always followed, and the others as often as on
    /// average.
    fn several_rows(&mut self, rows: &RowNodes, chances: &[Option<f64>]) -> Node<'a> {
        let is_certain = |chance: &f64| *chance > 1.0 - TOLERANCE;
        let mut certain = row_edges(rows, chances.len(), |row| chances[row].filter(is_certain));
        let mut others = row_edges(rows, chances.len(), |row| chances[row].filter(|chance| !is_certain(chance)));
        let total: f64 = others.iter().map(|edge| edge.weight).sum();
        others.iter_mut().for_each(|edge| edge.weight /= total.max(1.0));
        others.extend((total < 1.0 - TOLERANCE).then_some(Edge { to: EMPTY, weight: 1.0 - total }));
        certain.push(Edge { to: self.add_node(NodeKind::Approximate, others), weight: total.max(1.0) });
        Node::new(NodeKind::Sequence, certain, self.origin)
    }

    fn rows(&mut self, subtable: &Subtable, view: View) -> Rc<RowNodes> {
        if let Some(rows) = self.rows.get(&(subtable.content, view)) {
            return Rc::clone(rows);
        }
        let content = &self.program.contents[subtable.content];
        let (mut with_calls, mut min_size, mut texts) = (Vec::new(), f64::MAX, Vec::new());
        for (number, row) in content.rows.iter().enumerate().filter(|(row, _)| content.picker.can_come_up(*row)) {
            self.origin = Origin::Row(subtable.content, number);
            add_texts(row, subtable, view, &mut texts);
            let next = row
                .details
                .iter()
                .filter(|_| matches!(view, View::Inline | View::Value))
                .flat_map(|it| it.next.iter().flatten());
            match texts.iter().map(|text| Some(text.as_plain()?.len())).sum::<Option<usize>>() {
                Some(size) if next.clone().next().is_none() => min_size = min_size.min(size as f64),
                _ => {
                    with_calls.push((number, self.row(&texts, next.copied())));
                    min_size = 0.0;
                }
            }
            texts.clear();
        }
        let rows = Rc::new(RowNodes { with_calls, min_size });
        self.rows.insert((subtable.content, view), Rc::clone(&rows));
        rows
    }

    fn row(&mut self, texts: &[&'a Text], next: impl Iterator<Item = SubtableId>) -> NodeId {
        let mut edges: Vec<_> = texts.iter().map(|text| Edge::once(self.text(text))).collect();
        for subtable in next {
            let draw = self.draw(Draw::plain(subtable), None);
            edges.push(Edge::once(self.sequence(vec![Edge::once(draw)], Cost::NESTED_STEP)));
        }
        self.sequence(edges, Cost::default())
    }
}

fn is_once(row: &Row) -> bool {
    row.settings().is_some_and(|settings| settings.is_once)
}

/// Whether the rows' settings keep their long-run chances from being known. A `$once` row has none, as long as some
/// other row is left to take its share.
fn depends_on_play(content: &Content, draw: &Draw) -> bool {
    content.rules.as_ref().is_some_and(|rules| {
        let has_lasting_row =
            (0..content.rows.len()).any(|at| !rules.rows[at].is_once && content.picker.can_come_up(at));
        let is_plain_draw = draw.rows == 1 && draw.roll.is_none() && matches!(content.picker, Picker::Weighted(_));
        rules.has_weights || !rules.tests.is_empty() || !has_lasting_row || !is_plain_draw
    })
}

/// An edge to each row that has a node and a weight, and one edge to [`EMPTY`] for all the plain rows together.
fn row_edges(rows: &RowNodes, count: usize, weight: impl Fn(usize) -> Option<f64>) -> Vec<Edge> {
    let (mut edges, mut others, mut with_calls) = (Vec::new(), None, rows.with_calls.iter().peekable());
    for row in 0..count {
        match (with_calls.next_if(|(number, _)| *number == row), weight(row)) {
            (Some(&(_, to)), Some(weight)) => edges.push(Edge { to, weight }),
            (None, Some(weight)) => *others.get_or_insert(0.0) += weight,
            (_, None) => {}
        }
    }
    edges.extend(others.map(|weight| Edge { to: EMPTY, weight }));
    edges
}

/// Turns each row's probability in one draw into its probability of being among `wanted` distinct rows. That is exact
/// if the rows are equally likely or all are drawn, and otherwise a lower bound.
fn to_inclusion_chances(chances: &mut [Option<f64>], wanted: f64) {
    let count = chances.iter().flatten().count() as f64;
    let is_even = chances.iter().flatten().all(|chance| (chance * count - 1.0).abs() < TOLERANCE);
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

/// Appends the texts of a row that a view expands.
fn add_texts<'a>(row: &'a Row, subtable: &Subtable, view: View, texts: &mut Vec<&'a Text>) {
    match view {
        View::WholeRow | View::Value => {
            let cells = row.fields().iter().filter_map(|field| own_text(&field.cell));
            texts.extend([&row.label].into_iter().chain(cells).chain(row.text_in(Column::Description)));
        }
        View::Column(column) => texts.extend(row.text_in(column)),
        View::Inline if row.details.as_ref().is_some_and(|details| details.hidden) => {}
        View::Inline => {
            let shown = row.fields().iter().filter(|field| field.column < shown_columns(row, subtable));
            texts.extend([&row.label].into_iter().chain(shown.filter_map(|field| own_text(&field.cell))));
        }
    }
}
