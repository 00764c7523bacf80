//! The subtables that one table becomes.

use tablecast::internal::Span;
use tablecast::internal::model::{Row, Weight};

use super::names::TableId;
use super::notation::{Text, concat, directive, roll, subtable};
use super::{Current, Draft, Translator, nothing};
use crate::inspiration_pad::script::{Key, Kind, Table, width, word_key};

/// One way of using a table.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Part {
    /// What `[@name]` rolls.
    Roll,
    /// What `[#key name]` rolls, with the key in a variable.
    Pick,
    /// What `[!name]` and `Shuffle: name` roll if the name is worked out.
    Deal,
    Shuffle,
    /// Its rows for a pick, and for a deal, where those of `Roll` will not do.
    Rows,
    Cards,
    /// Its rows without their keys, if it is picked from as a dictionary though it has no `Type:`.
    Entries,
    Setup,
    Default,
}

impl Part {
    pub const ADDED: [Part; 8] =
        [Part::Pick, Part::Deal, Part::Shuffle, Part::Rows, Part::Cards, Part::Entries, Part::Setup, Part::Default];

    /// What follows the table's name in the name of this subtable.
    pub fn suffix(self) -> &'static str {
        match self {
            Part::Roll => "",
            Part::Pick => " (pick)",
            Part::Deal => " (deal)",
            Part::Shuffle => " (shuffle)",
            Part::Rows => " (rows)",
            Part::Cards => " (cards)",
            Part::Entries => " (entries)",
            Part::Setup => " (setup)",
            Part::Default => " (default)",
        }
    }
}

impl<'s> Translator<'_, 's> {
    pub(super) fn table(&self, id: TableId) -> &'s Table {
        self.tables.all[id].table
    }

    /// Returns the name of a table's part, and has it translated if it is not yet.
    pub(super) fn need(&mut self, id: TableId, part: Part) -> String {
        if self.needed.insert((id, part)) {
            self.waiting.push_back((id, part));
        }
        self.name_of(id, part)
    }

    fn name_of(&self, id: TableId, part: Part) -> String {
        format!("{}{}", self.tables.all[id].name, part.suffix())
    }

    /// Returns the text that uses a table in one of the first four ways.
    pub(super) fn use_table(&mut self, id: TableId, part: Part) -> Text {
        let word = match part {
            Part::Deal => "deal",
            Part::Shuffle => "put-back",
            _ => return roll(&self.need(id, part)),
        };
        let table = self.table(id);
        self.budget.spend(if table.kind == Kind::Lookup { table.rows.len() + roll_length(table) } else { 0 });
        let is_all_cards = match table.kind {
            Kind::Weighted => true,
            Kind::Lookup => self.fixed_dice(table).is_some_and(|dice| dice.gaps.is_empty()),
            Kind::Dictionary => false,
        };
        directive(word, [subtable(&self.need(id, if is_all_cards { Part::Roll } else { Part::Cards }))])
    }

    pub(super) fn part(&mut self, id: TableId, part: Part) -> Draft {
        let (table, name) = (self.table(id), self.name_of(id, part));
        self.current = Current { file: self.tables.all[id].file, table: Some(id), row: None };
        let mut draft = Draft { name, file: self.current.file, span: table.span, dice: None, rows: Vec::new() };
        let (span, text) = match (part, table.kind) {
            (Part::Roll, _) if self.has_computed_dice(table) => (table.span, self.roll_computed_dice(id)),
            (Part::Roll | Part::Rows, Kind::Lookup) | (Part::Roll, Kind::Weighted) | (Part::Rows | Part::Cards, _)
                if !table.rows.is_empty() =>
            {
                self.add_rows(id, part, &mut draft);
                return draft;
            }
            (Part::Entries, _) => {
                self.add_rows(id, part, &mut draft);
                return draft;
            }
            (Part::Roll, _) => (default_span(table), self.no_row(id)),
            (Part::Rows | Part::Cards, _) => (table.span, nothing()),
            (Part::Pick, _) => (table.span, concat([self.setup_before_roll(id), self.pick(id)])),
            (Part::Deal | Part::Shuffle, _) => (table.span, self.use_table(id, part)),
            (Part::Setup, _) => (table.span, self.steps(&table.setup)),
            (Part::Default, _) => {
                (default_span(table), table.default.as_ref().map_or_else(nothing, |it| self.line(it)))
            }
        };
        self.single_row(draft.name, span, text)
    }

    fn add_rows(&mut self, id: TableId, part: Part, draft: &mut Draft) {
        let table = self.table(id);
        let is_lookup = table.kind == Kind::Lookup && part != Part::Cards;
        let setup = if part == Part::Cards { self.setup_of(id) } else { self.setup_in_row(id) };
        for (index, written) in table.rows.iter().enumerate() {
            if !self.budget.spend(1) {
                return;
            }
            let mut row = Row::new("", written.text.span());
            match &written.key {
                Key::Weight(weight) if part == Part::Roll => row.weight = *weight,
                Key::Weight(_) => {}
                Key::Range(range) if is_lookup => row.range = Some(*range),
                Key::Range(range) => row.weight = width(*range).unwrap_or_default(),
                Key::Word(key) => row.details_mut().id = Some(key.clone()),
            }
            self.current.row = Some(index);
            let text = match word_key(&written.text).filter(|_| part == Part::Entries) {
                Some((_, end)) => self.line(&written.text.from(end)),
                None => self.line(&written.text),
            };
            draft.rows.push((row, concat([setup.clone(), text])));
        }
        if is_lookup {
            self.add_dice(id, draft);
        }
    }

    /// Whether a pick can go by the rows of `Part::Roll`.
    pub(super) fn picks_from_roll(&self, table: &Table) -> bool {
        let is_even = |key: &Key| matches!(key, Key::Weight(weight) if *weight == Weight::default());
        match table.kind {
            Kind::Weighted => table.rows.iter().all(|row| is_even(&row.key)),
            Kind::Lookup => self.fixed_dice(table).is_some(),
            Kind::Dictionary => false,
        }
    }

    /// What a table gives when no row fits.
    pub(super) fn no_row(&mut self, id: TableId) -> Text {
        let setup = self.setup_in_row(id);
        let default = self.table(id).default.as_ref().map(|_| roll(&self.need(id, Part::Default)));
        concat([setup].into_iter().chain(default))
    }

    /// A table's steps cannot change which row comes up, unless its dice read variables. So they go at the start of each
    /// row, which leaves the table's own rows and odds for `show` to list.
    fn setup_in_row(&mut self, id: TableId) -> Text {
        if self.has_computed_dice(self.table(id)) { nothing() } else { self.setup_of(id) }
    }

    pub(super) fn setup_before_roll(&mut self, id: TableId) -> Text {
        if self.has_computed_dice(self.table(id)) { self.setup_of(id) } else { nothing() }
    }

    fn setup_of(&mut self, id: TableId) -> Text {
        if self.table(id).setup.is_empty() { nothing() } else { roll(&self.need(id, Part::Setup)) }
    }
}

fn roll_length(table: &Table) -> usize {
    table.roll.as_ref().map_or(0, |roll| roll.text.len())
}

pub fn default_span(table: &Table) -> Span {
    table.default.as_ref().map_or(table.span, |default| default.span())
}
