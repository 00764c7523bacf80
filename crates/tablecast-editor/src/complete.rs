//! Completion of the name that is being typed.

use std::collections::BTreeSet;

use tablecast::internal::notation::unfinished::{self, Wanted};
use tablecast::internal::notation::{WORDS, expression};
use tablecast::internal::spelling::loose;
use tablecast::internal::{Scope, Variable};
use tablecast::{Library, TableInfo};

use crate::alignment::offset_as_read;
use crate::fragment::Fragment;
use crate::help::Meanings;

/// A folder of notes can have thousands of loose tables. Typing another letter brings up those that were left out.
const MAX_ITEMS: usize = 200;

/// What can be typed at a place.
#[derive(Clone, Debug, PartialEq)]
pub struct Completions {
    /// An item replaces the text from this byte offset to the cursor.
    pub start: usize,
    /// Those that fit what has been typed, the best first. Ask again after each key, and do not filter them again.
    pub items: Vec<Completion>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Completion {
    /// The name to show.
    pub label: String,
    /// The text to put in, with the quotes and escapes that it needs there. It closes no braces.
    pub insert: String,
    pub kind: CompletionKind,
    /// One line of plain text about it, which may be empty.
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CompletionKind {
    /// A table, a subtable, a record or a name list.
    Table,
    /// A column of a row, or a field of a record.
    Column,
    Directive,
    Function,
    Variable,
}

/// Returns what can be typed at a byte offset in `text`, or `None` if no known name fits there.
///
/// `file` is the name under which the library has this text, or an earlier version of it. For a text that is in no
/// file, pass `""`.
///
/// ```
/// let completions = tablecast_editor::complete(&tablecast::Library::new(), "", "a {table:col", 12).unwrap();
/// assert_eq!((completions.start, &*completions.items[0].insert), (9, "color"));
/// ```
pub fn complete(library: &Library, file: &str, text: &str, offset: usize) -> Option<Completions> {
    let before = &text[..text.floor_char_boundary(offset)];
    let fragment = Fragment::at_end_of(file, before)?;
    let slot = unfinished::slot(fragment.last_line())?;
    let scope = match offset_as_read(library, file, text, before.len()) {
        Some(offset) => Scope::at(library, file, offset),
        None => Scope::outside(library),
    };
    let mut items = Candidates { library, scope, file, notation: &fragment.text, wanted: slot.wanted }.all();
    let typed = if let Wanted::TableInPlaceOfDice { name } = slot.wanted { name } else { slot.typed };
    let typed = loose(typed.trim_start_matches(['"', '\'']));
    let mut seen = BTreeSet::new();
    items.retain(|item| fit(&item.label, &typed).is_some() && seen.insert((item.kind, item.label.clone())));
    items.sort_by_cached_key(|item| fit(&item.label, &typed));
    items.truncate(MAX_ITEMS);
    items.iter_mut().for_each(|item| item.insert = fragment.escape(&item.insert));
    (!items.is_empty()).then(|| Completions { start: fragment.offset_of_end(slot.typed), items })
}

/// Returns 0 if a name is what was typed, 1 if it starts so, and 2 if one of its later words does.
fn fit(name: &str, typed: &str) -> Option<u8> {
    let name = loose(name);
    let mut later_words = name.match_indices(|c: char| !c.is_alphanumeric()).map(|(at, mark)| &name[at + mark.len()..]);
    match name.strip_prefix(typed) {
        Some(rest) => Some((!rest.is_empty()).into()),
        None => later_words.any(|word| word.starts_with(typed)).then_some(2),
    }
}

/// Lists all the names that may stand in a slot, the nearest first.
struct Candidates<'a> {
    library: &'a Library,
    scope: Scope<'a>,
    file: &'a str,
    /// The notation up to the cursor. It may set variables that the library does not know yet.
    notation: &'a str,
    wanted: Wanted<'a>,
}

impl Candidates<'_> {
    fn all(&self) -> Vec<Completion> {
        match self.wanted {
            Wanted::Word { is_double } => [directives(is_double), self.path_starts()].concat(),
            Wanted::Table | Wanted::TableInPlaceOfDice { .. } => {
                let this = !self.scope.subtables("this").is_empty();
                let this = this.then(|| Completion { insert: "this:".into(), ..self.this(CompletionKind::Table) });
                let this = this.filter(|_| self.wanted == Wanted::Table);
                self.tables(|kind| kind != "names").into_iter().chain(this).collect()
            }
            Wanted::Record => self.tables(|kind| kind == "record"),
            Wanted::NameList => self.tables(|kind| kind == "names"),
            Wanted::Subtable { target } => self.named(self.scope.subtables(target), CompletionKind::Table, "subtable"),
            Wanted::Column { target } => self.columns(self.scope.columns(target)),
            Wanted::Variable => self.variables(|_, _| true),
            Wanted::Value { filtered } => {
                let columns = filtered.map(|target| self.scope.columns(target)).unwrap_or_default();
                [self.columns(columns), self.variables(|_, _| true), functions()].concat()
            }
            Wanted::Attribute { owner: "this" } if self.is_in_record() => self.columns(self.scope.columns("this")),
            Wanted::Attribute { owner } => {
                let variables = self.all_variables();
                let is_path_name = |name: &&str| name.chars().all(|c| c.is_alphanumeric() || " _-'".contains(c));
                self.columns(Variable::attributes(&variables, owner).iter().map(String::as_str).filter(is_path_name))
            }
        }
    }

    fn item(&self, name: &str, kind: CompletionKind, detail: &str) -> Completion {
        let detail = detail.lines().next().unwrap_or_default().chars().take(100).collect();
        Completion { label: name.to_owned(), insert: unfinished::spell_name(name, self.wanted), kind, detail }
    }

    fn named<'n>(
        &self,
        names: impl IntoIterator<Item = &'n str>,
        kind: CompletionKind,
        detail: &str,
    ) -> Vec<Completion> {
        names.into_iter().map(|name| self.item(name, kind, detail)).collect()
    }

    fn columns<'n>(&self, names: impl IntoIterator<Item = &'n str>) -> Vec<Completion> {
        self.named(names, CompletionKind::Column, "column")
    }

    fn this(&self, kind: CompletionKind) -> Completion {
        self.item("this", kind, "the table that this text is in")
    }

    fn is_in_record(&self) -> bool {
        self.scope.this().is_some_and(|table| table.kind() == "record")
    }

    fn tables(&self, is_wanted: fn(&str) -> bool) -> Vec<Completion> {
        let mut tables: Vec<TableInfo> = self.library.all_tables().filter(|table| is_wanted(table.kind())).collect();
        tables.sort_by_key(|table| (table.file() != Some(self.file), table.is_loose()));
        let item = |table: TableInfo| {
            let name = if self.wanted == Wanted::NameList { table.key() } else { self.scope.name_of(table)? };
            let detail = format!("{} ({})", table.title(), table.file().unwrap_or("built in"));
            Some(self.item(name, CompletionKind::Table, &detail))
        };
        tables.into_iter().filter_map(item).collect()
    }

    fn all_variables(&self) -> Vec<Variable> {
        self.scope.variables(&unfinished::closed(self.notation))
    }

    fn variables(&self, is_wanted: fn(&[Variable], &Variable) -> bool) -> Vec<Completion> {
        let all = self.all_variables();
        // Names that start with `$` are reserved for the engine.
        let wanted = all.iter().filter(|it| it.name.starts_with(|first| first != '$') && is_wanted(&all, it));
        wanted.map(|variable| self.item(&variable.name, CompletionKind::Variable, &variable.setter)).collect()
    }

    /// The names that a dot can follow, as in `{gem.price}`.
    fn path_starts(&self) -> Vec<Completion> {
        let mut names = self.variables(|all, it| it.is_near && !Variable::attributes(all, &it.name).is_empty());
        names.extend(self.is_in_record().then(|| self.this(CompletionKind::Variable)));
        names
    }
}

fn directives(is_double: bool) -> Vec<Completion> {
    let meanings = Meanings::new();
    let words = WORDS.iter().filter(|word| is_double || word.allows_single_braces);
    let item = |name: &str, insert| Completion {
        label: name.to_owned(),
        insert,
        kind: CompletionKind::Directive,
        detail: meanings.of_directive(name).map(|entry| entry.meaning).unwrap_or_default().to_owned(),
    };
    words.map(|word| item(word.name, unfinished::spell_word(word))).collect()
}

fn functions() -> Vec<Completion> {
    let item = |name: &str| Completion {
        label: name.to_owned(),
        insert: format!("{name}("),
        kind: CompletionKind::Function,
        detail: Meanings::of_function(name).map(|entry| entry.meaning).unwrap_or_default().to_owned(),
    };
    expression::function_names().map(item).collect()
}
