//! Follows the inline lists of a table through edits. State knows such a list by its text, which any edit changes.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::TableIndex;
use crate::memory::{InlineList, ListName, Matcher, Memory, Signature, Sketch, TableNotes};
use crate::program::{Action, Program, TableId, Text};
use crate::random::fingerprint;

/// How many of a subtable's other lists are noted on each side of one that has state.
const NEIGHBOURS: usize = 100;

/// Returns a table's inline lists, by subtable and in written order.
pub fn in_table(program: &Program, table: TableId) -> BTreeMap<Arc<str>, Vec<InlineList>> {
    let mut by_subtable: BTreeMap<Arc<str>, Vec<InlineList>> = BTreeMap::new();
    for text in program.texts(table) {
        let mut whole_text = None;
        for directive in text.all_directives() {
            let Action::List { list, options } = &directive.action else { continue };
            let ListName { subtable: Some(subtable), text: Some(content), occurrence, .. } = &list.name else {
                continue;
            };
            let whole_text = *whole_text.get_or_insert_with(|| fingerprint([directive.origin.text.as_str()]));
            let options: Vec<String> =
                options.iter().filter(|option| !option.is_empty()).map(Text::to_string).collect();
            let signature = Signature {
                identity: whole_text ^ content,
                content: *content,
                label: fingerprint(options.first().map(String::as_str)),
                sketch: Sketch::of(&options.join(" ")),
                has_id: false,
            };
            by_subtable
                .entry(Arc::clone(subtable))
                .or_default()
                .push(InlineList { signature, occurrence: *occurrence });
        }
    }
    by_subtable
}

/// Notes the inline lists of a table that have state, and their neighbours.
pub fn describe(program: &Program, table: TableId, lists: &BTreeSet<ListName>, notes: &mut TableNotes) {
    let mut with_state: BTreeMap<&Arc<str>, HashSet<(u64, u32)>> = BTreeMap::new();
    for name in lists {
        if let (Some(subtable), Some(text)) = (&name.subtable, name.text) {
            with_state.entry(subtable).or_default().insert((text, name.occurrence));
        }
    }
    let mut earlier_notes = std::mem::take(&mut notes.inline_lists);
    let mut loaded = if with_state.is_empty() { BTreeMap::new() } else { in_table(program, table) };
    for (subtable, mut names) in with_state {
        let earlier = earlier_notes.remove(subtable).unwrap_or_default();
        let Some(loaded) = loaded.remove(subtable) else {
            notes.inline_lists.insert(Arc::clone(subtable), earlier);
            continue;
        };
        let mut centres: Vec<usize> = (0..loaded.len()).filter(|&at| names.remove(&loaded[at].name())).collect();
        // A list that is gone may be put back, so its note is kept. The lists that are here now are not that list.
        let mut gone: Vec<_> = earlier.into_iter().filter(|list| names.contains(&list.name())).collect();
        if !gone.is_empty() {
            centres = (0..loaded.len()).collect();
        }
        let (mut noted, mut noted_up_to) = (Vec::new(), 0);
        for at in centres {
            let start = at.saturating_sub(NEIGHBOURS).max(noted_up_to);
            noted_up_to = loaded.len().min(at + NEIGHBOURS + 1);
            noted.extend(&loaded[start..noted_up_to]);
        }
        noted.append(&mut gone);
        notes.inline_lists.insert(Arc::clone(subtable), noted);
    }
}

/// Moves the state of each inline list that has been edited to the list's new name.
pub fn carry_over(memory: &mut Memory, index: &TableIndex) {
    let (mut renamed, mut replaced) = (BTreeMap::new(), BTreeSet::new());
    for (key, notes) in memory.notes.iter_mut().filter(|(_, notes)| !notes.inline_lists.is_empty()) {
        let Some(table) = index.with_key(key) else { continue };
        for (subtable, loaded) in in_table(index.program, table) {
            let Some(noted) = notes.inline_lists.get_mut(&subtable) else { continue };
            let full_name = |list: &InlineList| ListName {
                table: Some(Arc::clone(key)),
                subtable: Some(Arc::clone(&subtable)),
                text: Some(list.signature.content),
                occurrence: list.occurrence,
            };
            let matches = match_lists(noted, &loaded);
            for (old, new) in noted.iter_mut().zip(matches).filter_map(|(old, new)| Some((old, loaded[new?]))) {
                if old.name() != new.name() {
                    renamed.insert(full_name(old), full_name(&new));
                    replaced.insert(full_name(&new));
                }
                *old = new;
            }
        }
    }
    if !renamed.is_empty() {
        // When the first of two identical lists is deleted, the second takes its name but must not take its state.
        memory.retain_lists(|name, _| renamed.contains_key(name) || !replaced.contains(name));
        memory.rename_lists(|name| renamed.get(name).cloned());
    }
}

/// Returns, for each old list, the index of the new one that it has become.
fn match_lists(old: &[InlineList], new: &[InlineList]) -> Vec<Option<usize>> {
    let signatures = |lists: &[InlineList]| lists.iter().map(|list| list.signature).collect::<Vec<_>>();
    let (old_signatures, new_signatures) = (signatures(old), signatures(new));
    let mut matcher = Matcher::new(&old_signatures, &new_signatures);
    let whole_name = |list: &InlineList| (list.name(), list.signature.identity);
    let unchanged: HashMap<_, usize> = new.iter().map(whole_name).zip(0..).collect();
    for (at, list) in old.iter().enumerate() {
        unchanged.get(&whole_name(list)).into_iter().for_each(|&new| matcher.pair(at, new));
    }
    matcher.match_lists();
    matcher.matches
}
