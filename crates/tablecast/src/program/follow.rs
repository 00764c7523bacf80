//! The instructions in a subtable's rows, with the tables that they name. They are found when a roll first follows them.

use std::collections::HashMap;

use super::{Call, Cell, Column, Content, Context, Kind, Part, Program, Row, SubtableId, TableId, Text};
use crate::diagnostic::{Code, Diagnose, Diagnostic, quote};
use crate::instructions::{self, Instruction, Link, MAX_TEXT_BYTES, Tables, Task, find_links};
use crate::model::DEFAULT;
use crate::spelling::key_for;

/// Only this many rows of a subtable get a finding for a table that is not loaded.
const MAX_MISSING_TABLES: usize = 100;

#[derive(Default)]
pub struct Instructions {
    /// The texts that have instructions, by their addresses.
    by_text: HashMap<usize, Followed>,
    /// The rows that only say to roll again, in order. Rolling again passes over them.
    pub repeat_rows: Vec<usize>,
    pub missing_tables: Vec<Diagnostic>,
}

/// A text that has instructions.
pub struct Followed {
    pub row: usize,
    pub column: Column,
    /// The text, with [`Followed::DIRECTIVE`] in place of each directive.
    pub words: String,
    /// The offset in `words` of each directive, and its index among the text's parts.
    pub directives: Vec<(usize, usize)>,
    pub instructions: Vec<Instruction<Call>>,
}

impl Instructions {
    pub fn in_text(&self, text: &Text) -> Option<&Followed> {
        self.by_text.get(&std::ptr::from_ref(text).addr())
    }

    /// Returns the other tables that the rows say to roll on.
    pub fn tables(&self) -> impl Iterator<Item = TableId> {
        let all = self.by_text.values().flat_map(|followed| &followed.instructions);
        all.filter_map(|it| if let Task::Table(call, ..) = &it.task { Some(call.table) } else { None })
    }
}

impl Program {
    /// Returns `None` for a built-in table, which is written to be rolled and has no instructions.
    pub fn instructions(&self, subtable: SubtableId) -> Option<&Instructions> {
        let content = self.content(subtable);
        let is_users = !self.tables[content.table].is_built_in();
        is_users.then(|| &**content.instructions.get_or_init(|| Box::new(Finder::new(self, content).find_all())))
    }
}

impl Followed {
    pub const DIRECTIVE: char = '\u{fffc}';

    /// Returns a text's words, with no instructions yet.
    fn new(row: usize, column: Column, text: &Text) -> Followed {
        let (mut words, mut directives) = (text.as_plain().unwrap_or_default().to_owned(), Vec::new());
        for (index, part) in text.parts().iter().enumerate() {
            match part {
                Part::Literal(literal) => words.push_str(literal),
                Part::Directive(_) => {
                    directives.push((words.len(), index));
                    words.push(Followed::DIRECTIVE);
                }
            }
        }
        Followed { row, column, words, directives, instructions: Vec::new() }
    }

    /// Whether it says to roll again, and nothing else.
    fn only_repeats(&self) -> bool {
        let [Instruction { span, task: Task::Again(_) }] = &self.instructions[..] else { return false };
        self.directives.is_empty() && [&self.words[..span.start], &self.words[span.end..]].into_iter().all(says_nothing)
    }
}

fn says_nothing(text: &str) -> bool {
    !text.contains(char::is_alphanumeric)
}

/// Finds the instructions of one subtable, and the tables that they name.
struct Finder<'p> {
    context: Context<'p>,
    content: &'p Content,
}

impl<'p> Finder<'p> {
    fn new(program: &'p Program, content: &'p Content) -> Finder<'p> {
        Finder { context: Context { program, table: Some(content.table), suggest: false }, content }
    }

    fn find_all(&self) -> Instructions {
        let mut all = Instructions::default();
        for (number, row) in self.content.rows.iter().enumerate() {
            let typed = self.content.place.source.slice(row.span);
            let links = if typed.len() <= 2 * MAX_TEXT_BYTES { find_links(typed) } else { Vec::new() };
            let cells = row.fields().iter().filter(|field| matches!(field.cell, Cell::Text(_)));
            for column in [Column::Label].into_iter().chain(cells.map(|field| Column::Field(field.column))) {
                let Some(text) = row.text_in(column) else { continue };
                let mut followed = Followed::new(number, column, text);
                if followed.words.len() <= MAX_TEXT_BYTES {
                    self.add_instructions(&mut followed, text, &links, &mut all.missing_tables);
                }
                if column == Column::Label && followed.only_repeats() && has_nothing_else(row, &followed.words) {
                    all.repeat_rows.push(number);
                }
                if !followed.instructions.is_empty() {
                    all.by_text.insert(std::ptr::from_ref(text).addr(), followed);
                }
            }
        }
        all
    }

    fn add_instructions(&self, followed: &mut Followed, text: &Text, links: &[Link], missing: &mut Vec<Diagnostic>) {
        let found = instructions::find(&followed.words, links, self, &self.context.program.limits);
        // A roll that comes after an instruction is its author's way of carrying it out.
        let rolls_table = |&&(_, index): &&(usize, usize)| {
            let Part::Directive(directive) = &text.parts()[index] else { return false };
            !self.context.references_in(directive).is_empty()
        };
        let has_follow_ups = self.content.rows[followed.row].details.as_ref().is_some_and(|it| !it.next.is_empty());
        let last_roll = followed.directives.iter().rfind(rolls_table).map_or(0, |(at, _)| *at);
        for Instruction { span, task } in found {
            let task = match task {
                Task::Inner(_) => task,
                _ if has_follow_ups || span.end <= last_roll => continue,
                Task::Table(call, repeats, None) if self.is_own(&call) => Task::Again(repeats),
                Task::Missing(name) => {
                    let place = self.content.row_place(followed.row).narrow(&name);
                    missing.extend((missing.len() < MAX_MISSING_TABLES).then(|| self.missing(&name).or_at(&place)));
                    continue;
                }
                Task::Again(_) | Task::Table(..) => task,
            };
            followed.instructions.push(Instruction { span, task });
        }
    }

    fn is_own(&self, call: &Call) -> bool {
        let program = self.context.program;
        program.single_subtable(call).is_some_and(|subtable| std::ptr::eq(program.content(subtable), self.content))
    }

    fn missing(&self, name: &str) -> Diagnostic {
        self.context.find_users_table(name).err().unwrap_or_else(|| {
            Diagnostic::error(Code::UnknownTable, format!("no table is named {}", quote(name)))
                .with_help("load the file that has it, or give it this title; until then the row is only printed")
        })
    }

    fn find(&self, name: &str) -> Option<TableId> {
        let find = |name: &str| self.context.find_users_table(name).ok().flatten();
        find(name).or_else(|| find(&key_for(name))).filter(|&id| self.can_be_rolled(id))
    }

    /// Finds the table that its book calls `Table 3`.
    fn with_label(&self, name: &str) -> Option<TableId> {
        let found = self.context.choose(self.context.program.by_label().find(&key_for(name)));
        found.filter(|&id| name.contains(' ') && self.can_be_rolled(id))
    }

    fn can_be_rolled(&self, id: TableId) -> bool {
        !matches!(self.context.program.tables[id].kind, Kind::Broken(_))
    }

    /// Whether a table makes up most of its file, so that a link to the file can only mean the table.
    fn fills_its_file(&self, id: TableId) -> bool {
        let (program, table) = (self.context.program, &self.context.program.tables[id]);
        let rows = table.subtables().next().map_or(&[][..], |first| &program.content(first).rows);
        let end = rows.last().map_or(0, |last| last.span.end);
        let text = &table.place.source.text;
        let around = [&text[..table.place.span.start as usize], text.get(end as usize..).unwrap_or_default()];
        let is_prose = |line: &&str| line.starts_with(char::is_alphabetic) && !line.contains(": ");
        let prose: usize = around.iter().flat_map(|it| it.lines()).filter(is_prose).map(str::len).sum();
        let is_small = |bytes: usize| bytes <= 2 * end.saturating_sub(table.place.span.start) as usize + 100;
        is_small(around[0].len() + around[1].len()) && is_small(100 + 4 * prose)
    }

    /// Whether a list has only short phrases, as a list of results has and a list of rules has not.
    fn has_short_rows(&self, id: TableId) -> bool {
        const MAX_WORDS: usize = 6;
        let is_short =
            |text: &&Text| text.as_plain().is_none_or(|it| it.split(' ').count() <= MAX_WORDS && !it.ends_with('.'));
        self.context.program.texts(id).iter().take(100).all(is_short)
    }
}

/// Whether a row's other parts are empty, or repeat its label as a cell that spans columns does.
fn has_nothing_else(row: &Row, label: &str) -> bool {
    let is_plain = row.details.as_ref().is_none_or(|details| details.event.is_none() && !details.hidden);
    is_plain && row.texts().all(|text| text.as_plain().is_some_and(|text| text == label || says_nothing(text)))
}

impl Tables for Finder<'_> {
    type Table = Call;

    fn named(&self, name: &str) -> Option<Call> {
        let (program, own) = (self.context.program, self.content.table);
        let subtable = self.context.find_subtable(own, name).ok().filter(|&id| &*program.subtables[id].name != DEFAULT);
        match subtable {
            Some(_) => Some(Call { subtable, ..Call::whole(own) }),
            None => self.find(name).or_else(|| self.with_label(name)).map(Call::whole),
        }
    }

    fn linked(&self, link: &Link, is_for_rolling: bool) -> Option<Call> {
        let tables = &self.context.program.tables;
        let own_note = tables[self.content.table].place.source.stem();
        let note = key_for(if link.note.is_empty() { own_note } else { &link.note });
        let is_in_note = |id: &TableId| key_for(tables[*id].place.source.stem()) == note;
        let id = match (link.part.as_str(), self.context.program.by_file().find(&note)) {
            ("", []) => self.find(&link.note).filter(|&id| !tables[id].standing.is_loose() || is_for_rolling),
            ("", in_note) => {
                let only = if let [only] = in_note { Some(*only) } else { self.find(&note).filter(is_in_note) };
                only.filter(|&id| self.can_be_rolled(id) && (is_for_rolling || self.fills_its_file(id)))
            }
            (block, _) if block.starts_with('^') => self.find(&format!("{note}^{}", key_for(block))),
            (heading, _) => [format!("{note}/{}", key_for(heading)), heading.to_owned()]
                .iter()
                .find_map(|name| self.find(name).filter(is_in_note)),
        }?;
        let is_results = !tables[id].standing.is_loose() || self.has_short_rows(id);
        (is_for_rolling || (is_results && id != self.content.table)).then(|| Call::whole(id))
    }
}
