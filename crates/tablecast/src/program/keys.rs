//! The indexes from names to tables. [`find`](super::find) decides which of them wins.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::{NameIndex, Program, Table, TableId};
use crate::model::{KeyForms, Standing, path_parts, short_forms, without_dice};
use crate::spelling::{key_for, loose};

/// The built-in tables, by the loose spelling of their keys.
pub type BuiltInKeys = Arc<HashMap<String, TableId>>;

/// Most names are exact keys, so each of the other indexes is built when a name first needs it.
#[derive(Default)]
pub struct Keys {
    /// The full tables, by exact key.
    pub full: HashMap<Arc<str>, TableId>,
    pub built_in: BuiltInKeys,
    /// The name lists that are not shadowed by an earlier one with the same key: the user's, then the built-in ones.
    pub name_lists: Vec<TableId>,
    name_list_keys: OnceLock<NameIndex>,
    short_forms: OnceLock<KeyForms>,
    released_forms: OnceLock<KeyForms>,
    titles: OnceLock<KeyForms>,
    loose_tables: OnceLock<KeyForms>,
    labels: OnceLock<KeyForms>,
    notes: OnceLock<KeyForms>,
}

impl Keys {
    /// Registers a table's key. If an earlier table has that key, the earlier table keeps it and its id is returned.
    pub fn add(&mut self, id: TableId, table: &Table) -> Option<TableId> {
        let first = match table.standing {
            Standing::Full => *self.full.entry(Arc::clone(&table.key)).or_insert(id),
            Standing::BuiltIn => *Arc::make_mut(&mut self.built_in).entry(loose(&table.key)).or_insert(id),
            Standing::Loose | Standing::ListedLoose => id,
        };
        (first != id).then_some(first)
    }
}

impl Program {
    /// Returns the keys of [`Keys::name_lists`], in the same order.
    pub(super) fn name_list_keys(&self) -> &NameIndex {
        let keys = || self.keys.name_lists.iter().map(|&id| self.tables[id].key.clone()).collect();
        self.keys.name_list_keys.get_or_init(keys)
    }

    /// Indexes the full tables by the loose spelling of their keys, and by their short forms.
    pub(super) fn by_short_form(&self) -> &KeyForms {
        self.keys.short_forms.get_or_init(|| index(self.full_tables(), key_and_short_forms))
    }

    /// Indexes the full tables by the names that release 0.1 gave them. It is empty if no name differs.
    pub(super) fn by_released_name(&self) -> &KeyForms {
        self.keys.released_forms.get_or_init(|| index(self.full_tables(), |table| table.released_forms.clone()))
    }

    /// Indexes the full tables by [`other_names`].
    pub(super) fn by_other_name(&self) -> &KeyForms {
        self.keys.titles.get_or_init(|| index(self.full_tables(), other_names))
    }

    /// Indexes the loose tables by all their names.
    pub(super) fn by_loose_name(&self) -> &KeyForms {
        let tables = self.tables.listed().filter(|(_, table)| table.standing.is_loose());
        self.keys.loose_tables.get_or_init(|| index(tables, |it| [key_and_short_forms(it), other_names(it)].concat()))
    }

    /// Indexes the full tables by the numbers that their book gives them, such as `table_3`.
    pub(super) fn by_label(&self) -> &KeyForms {
        let label = |table: &Table| Vec::from_iter(table.derived.as_ref().and_then(|derived| derived.label.clone()));
        self.keys.labels.get_or_init(|| index(self.full_tables(), label))
    }

    /// Indexes the user's tables by the names of their files, without folders and extension.
    pub(super) fn by_file(&self) -> &KeyForms {
        let tables = self.tables.listed().filter(|(_, table)| !table.is_built_in());
        self.keys.notes.get_or_init(|| index(tables, |table| vec![key_for(table.place.source.stem())]))
    }

    /// Returns the full tables, without those whose key an earlier table has.
    fn full_tables(&self) -> impl Iterator<Item = (TableId, &Table)> {
        self.tables.listed().filter(|(id, table)| self.keys.full.get(&table.key) == Some(id))
    }
}

fn index<'p>(tables: impl Iterator<Item = (TableId, &'p Table)>, names: fn(&Table) -> Vec<String>) -> KeyForms {
    let mut forms = KeyForms::default();
    tables.for_each(|(id, table)| forms.add(id, &names(table)));
    forms
}

fn key_and_short_forms(table: &Table) -> Vec<String> {
    let derived = table.derived.as_ref().map(|derived| (table.short_key.as_str(), derived));
    let path = derived.map(|_| path_parts(&table.place.source, key_for)).unwrap_or_default();
    let mut forms = short_forms(&table.key, table.about.id.as_deref(), derived, &path);
    forms.insert(0, table.key.to_string());
    forms
}

/// Returns the names that find a table only if no key is in their way, each spelled as a key: its Obsidian block id,
/// its title, and its title and key without their dice. The block id comes first, and so wins over the rest.
fn other_names(table: &Table) -> Vec<String> {
    let block = table.about.id.as_deref().and_then(|id| id.split_once('^')).map(|(_, block)| block.to_owned());
    let (title, key) = (table.about.title.as_deref().map(key_for), key_for(table.unlengthened_key()));
    let bare = title.iter().chain([&key]).filter_map(|name| without_dice(name)).map(str::to_owned);
    let others: Vec<String> = bare.chain(title.clone()).filter(|name| !name.is_empty()).collect();
    [block.unwrap_or_default()].into_iter().chain(others).collect()
}

impl Table {
    /// Returns its key without the words that were added to make it unique.
    pub fn unlengthened_key(&self) -> &str {
        if self.derived.is_some() { &self.short_key } else { &self.key }
    }
}
