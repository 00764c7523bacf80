//! Finds what the state holds that the loaded tables no longer match.

use std::collections::{BTreeMap, BTreeSet};

use super::{TableIndex, inline_lists, lists_by_key};
use crate::diagnostic::{Code, Diagnose, Diagnostic, quote};
use crate::limits::Work;
use crate::memory::{List, ListName, Memory};
use crate::model::DEFAULT;
use crate::program::{Kind, Program, Table, TableId};
use crate::value::StoredRecord;

pub fn find_stale_state(memory: &Memory, program: &Program) -> Vec<Diagnostic> {
    let index = TableIndex::new(program, true);
    let mut records: BTreeMap<&str, Vec<(String, &StoredRecord)>> = BTreeMap::new();
    memory.all_records().into_iter().for_each(|record| records.entry(&record.1.key).or_default().push(record));
    let mut findings = Vec::new();
    for (key, lists) in lists_by_key(memory) {
        let Some(id) = index.with_key(&key) else {
            let help = format!(
                "if the table was renamed, give it `\"$was\": [{}]`; if it is gone for good, reset it",
                crate::json::to_string(&&*key)
            );
            findings.push(
                stale(format!("the state refers to a table {}, which is not loaded", quote(&key))).with_help(help),
            );
            continue;
        };
        let table = &program.tables[id];
        if matches!(table.kind, Kind::Broken(_)) || table.allowed.contains(&Code::StaleState) {
            continue;
        }
        let of_rows =
            lists.iter().filter(|name| name.text.is_none()).filter_map(|name| stale_list(memory, program, id, name));
        let of_records =
            records.get(&*key).into_iter().flatten().filter_map(|(name, record)| stale_record(table, name, record));
        let found = of_rows.chain(stale_inline_lists(program, id, &lists)).chain(of_records);
        findings.extend(found.map(|finding| finding.or_at(&table.place)));
    }
    findings
}

fn stale(message: String) -> Diagnostic {
    Diagnostic::warning(Code::StaleState, message)
}

/// Returns `KEY` or `KEY:SUBTABLE`, quoted for a message.
fn target(name: &ListName) -> String {
    let key = name.table.as_deref().unwrap_or_default();
    match name.subtable.as_deref() {
        None | Some(DEFAULT) => quote(key),
        Some(subtable) => quote(&format!("{key}:{subtable}")),
    }
}

fn stale_list(memory: &Memory, program: &Program, table: TableId, name: &ListName) -> Option<Diagnostic> {
    let lists_of = |id: usize| {
        let once_list = program.content(id).rules.as_ref().and_then(|rules| rules.once_list.as_ref());
        program.subtables[id].list.as_deref().into_iter().chain(once_list).map(move |list| (list, id))
    };
    let mut lists = program.tables[table].subtables().flat_map(lists_of);
    let has_name = |list: &List| list.name == *name || list.history().is_some_and(|history| history.name == *name);
    let Some((list, subtable)) = lists.find(|(list, _)| has_name(list)) else {
        let finding =
            stale(format!("the state has a position in {}, which is not a list that remembers one", target(name)));
        return Some(finding.with_help("its subtable was renamed or removed, or its `mode` or `$once` was taken away"));
    };
    let rows = program.content(subtable).list_rows(list, &program.limits, &mut Work::new(&program.limits)).ok()?;
    let rows = match memory.cursor_of(list, rows).missing_rows().len() {
        0 => return None,
        1 => "a row".to_owned(),
        count => format!("{count} rows"),
    };
    let finding = stale(format!("the state has drawn {rows} that {} no longer has", target(name)));
    Some(finding.with_help(
        "if a row was both reworded and moved, it counts as new and can come up again; an `id` prevents that",
    ))
}

fn stale_inline_lists(program: &Program, table: TableId, lists: &BTreeSet<ListName>) -> Vec<Diagnostic> {
    let loaded = inline_lists::in_table(program, table);
    let loaded: BTreeSet<_> =
        loaded.iter().flat_map(|(subtable, lists)| lists.iter().map(move |list| (subtable, list.name()))).collect();
    let is_gone = |name: &&ListName| match (&name.subtable, name.text) {
        (Some(subtable), Some(text)) => !loaded.contains(&(subtable, (text, name.occurrence))),
        _ => false,
    };
    let targets: BTreeSet<String> = lists.iter().filter(is_gone).map(target).collect();
    let finding = |target| {
        stale(format!("the state has a position in an inline list that {target} no longer has"))
            .with_help("a list that was rewritten, or moved to another subtable, starts from the beginning")
    };
    targets.into_iter().map(finding).collect()
}

fn stale_record(table: &Table, name: &str, stored: &StoredRecord) -> Option<Diagnostic> {
    let (name, key) = (quote(name), quote(&table.key));
    let Kind::Record(record) = &table.kind else {
        return Some(stale(format!("the record {name} was made by {key}, which no longer makes records")));
    };
    if let Some(field) = stored.fields.iter().map(|field| &field.name).find(|name| record.names.find(name).is_none()) {
        return Some(stale(format!("the record {name} has a field {}, which {key} no longer has", quote(field))));
    }
    let kept: BTreeSet<usize> = stored.fields.iter().filter_map(|field| record.names.find(&field.name)).collect();
    let added = (0..record.names.len()).find(|at| !kept.contains(at))?;
    Some(stale(format!("the record {name} was made before {key} had the field {}", quote(&record.names[added]))))
}
