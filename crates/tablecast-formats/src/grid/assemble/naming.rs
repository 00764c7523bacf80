//! Chooses a table's key and title from the titles in and around its grid.

use std::collections::HashMap;

use tablecast::internal::Source;
use tablecast::internal::model::{About, Derived, Released, Table, is_digit, is_direction_mark};
use tablecast::internal::spelling::{caption, key_for, released_key_for};

use super::draft::{Draft, Entry};
use super::titles::{is_direction, is_field, is_generic, is_generic_topic, is_sentence, name_in_label, split_title};
use crate::grid::context::{Context, Setting, TitleStyle};
use crate::words::is_listed;

/// Whether a table is the only one from its grid or text.
#[derive(Clone, Copy, Default)]
pub struct Alone {
    pub is_alone: bool,
    /// The same, among the tables that release 0.1 read.
    pub was_alone: bool,
}

/// How many of a file's tables there are, and how many are under each title.
pub struct TableCounts {
    all: usize,
    by_title: HashMap<String, usize>,
}

impl TableCounts {
    pub fn new<'c>(contexts: impl ExactSizeIterator<Item = &'c Context>) -> TableCounts {
        let mut counts = TableCounts { all: contexts.len(), by_title: HashMap::new() };
        for title in contexts.flat_map(|context| context.title.iter().chain(&context.headings)) {
            *counts.by_title.entry(title.clone()).or_default() += 1;
        }
        counts
    }
}

struct Name {
    key: String,
    derived: Derived,
    title: Option<String>,
}

/// Returns how release 0.1 named a table. It knew no tags, so they must still be in the titles.
pub fn released_name(draft: &mut Draft, context: &Context, alone: Alone) -> Released {
    if draft.is_unreleased {
        return Released::Unread;
    }
    let name = draft.name.clone();
    if let Some(released) = draft.released_name.take() {
        draft.name = Some(released).filter(|name| !name.is_empty());
    }
    let old = nearest_name(draft, context, alone.was_alone, released_key_for);
    draft.name = name;
    Released::Named(old.key, old.derived)
}

/// Returns a table with its key, title and description, but no rows yet.
pub fn named_table(draft: &mut Draft, context: &Context, alone: Alone, counts: &TableCounts) -> Table {
    let has_titles = context.title_style != TitleStyle::SheetName || draft.subheading.is_some();
    let has_titles = has_titles && !draft.is_named_exactly;
    let better = has_titles.then(|| telling_name(draft, context, counts)).flatten();
    let Name { key, derived, title } = better.unwrap_or_else(|| nearest_name(draft, context, alone.is_alone, key_for));
    let description = Some(std::mem::take(&mut draft.notes).join("\n")).filter(|notes| !notes.is_empty());
    let about = About { title, description, ..About::default() };
    Table { key, derived: Some(derived), span: draft.span, about, ..Table::default() }
}

/// Names a table in a document after the nearest title that tells what it is for, or else after its file or its column.
/// Returns `None` if none of them is better than its nearest title.
fn telling_name(draft: &Draft, context: &Context, counts: &TableCounts) -> Option<Name> {
    /// A label of more words than this would make a key too long to type.
    const MAX_LABEL_WORDS: usize = 4;
    const GENERIC_STEMS: &str = "readme index untitled";
    let plain = |title| (title, TitleStyle::Heading);
    let line_above = name_in_line_above(context, counts);
    let own = draft.subheading.iter().chain(&context.caption).chain(&draft.title).chain(&line_above).map(plain);
    let nearest = context.title.iter().map(|title| (title, context.title_style));
    let mut titles = own.chain(nearest).chain(context.headings.iter().map(plain));
    // The first short title that is passed over, or the number before the chosen one, and whether it is a topic.
    let mut left_out: Option<(String, bool)> = None;
    let chosen = titles.find_map(|(title, style)| {
        let (number, name) = split_title(title);
        let is_telling =
            !is_generic(name) && !is_direction(name) && !is_field(name, style) && !is_sentence(name, style);
        let label = if is_telling { number } else { Some(title.as_str()).filter(|_| !is_sentence(name, style)) };
        let label = label.map(key_for).filter(|key| !key.is_empty() && key.split('_').count() <= MAX_LABEL_WORDS);
        left_out = left_out.take().or(label.map(|label| (label, is_generic_topic(name))));
        is_telling.then_some((title, name))
    });
    let (mut label, is_topic) = left_out.map_or((None, false), |(label, is_topic)| (Some(label), is_topic));
    let stem = Some(&context.stem).filter(|stem| !is_generic(stem) && !is_listed(&key_for(stem), GENERIC_STEMS));
    let page_title =
        context.page_title.as_ref().filter(|title| !is_generic(title) && !is_sentence(title, TitleStyle::Heading));
    let has_titles = draft.title.is_some() || context.title.is_some();
    let column = draft.name.as_ref().filter(|name| has_titles && !is_generic(name));
    // `Effects` says little, but a name that other tables are under too would say no more by itself.
    let (name, sharing) = match chosen {
        Some((title, name)) => (name, counts.by_title.get(title).copied().unwrap_or(0)),
        None if is_topic && counts.all > 1 => return None,
        // An oracle may be any table under a heading, but by itself it is the table that answers questions.
        None if label.as_deref() == Some("oracle") => return None,
        None => (page_title.or(stem).or(column)?.as_str(), 0),
    };
    let mut key = Some(key_for(name)).filter(|key| !key.is_empty())?;
    key.extend(label.take_if(|_| is_topic && sharing > 1).map(|topic| format!("_{topic}")));
    let headings = titles.map(|(title, _)| key_for(split_title(title).1)).filter(|key| !key.is_empty()).collect();
    let column = draft.name.as_deref().map(key_for).filter(|column| *column != key);
    let title = chosen.map(|_| if key == key_for(name) { name.to_owned() } else { caption(&key) });
    let title = title.or(page_title.cloned());
    Some(Name { key, derived: Derived { headings, column, label }, title })
}

/// Returns the name in a plain label just above a table. One without dice counts only if the title does not tell the
/// table from others.
fn name_in_line_above(context: &Context, counts: &TableCounts) -> Option<String> {
    let (name, has_dice) = name_in_label(context.prose.first()?).filter(|_| !context.has_html_caption)?;
    let sharing = context.title.as_ref().map_or(counts.all, |title| counts.by_title.get(title).copied().unwrap_or(0));
    (has_dice || sharing > 1).then(|| name.to_owned())
}

/// Names a table after the nearest title, whatever it says. With [`released_key_for`] as `spell`, this must keep giving
/// the names of release 0.1.
///
/// The only table of a sheet is named after the sheet or its file, so that adding a title row does not break
/// references to it.
fn nearest_name(draft: &Draft, context: &Context, is_alone: bool, spell: fn(&str) -> String) -> Name {
    let (own, outer, stem) = (draft.title.as_ref(), context.title.as_ref(), Some(&context.stem));
    let mut names: Vec<Option<&String>> = match (context.setting, is_alone) {
        (Setting::Sheet, true) => vec![outer, stem, own, draft.name.as_ref()],
        (Setting::Sheet, false) => {
            vec![own.filter(|_| draft.name.is_none() || own != outer), draft.name.as_ref(), outer, stem]
        }
        (Setting::Document | Setting::PlainGrid, _) => vec![own, outer],
    };
    if context.setting == Setting::Document {
        names.extend(context.headings.iter().map(Some));
    }
    let mut keys: Vec<String> =
        names.into_iter().flatten().map(|name| spell(name)).filter(|key| !key.is_empty()).collect();
    let fallback =
        || [spell(&context.stem)].into_iter().chain(draft.name.as_deref().map(spell)).find(|key| !key.is_empty());
    let key = if keys.is_empty() { fallback().unwrap_or_else(|| "table".to_owned()) } else { keys.remove(0) };
    let headings = match context.setting {
        Setting::Document | Setting::PlainGrid => keys,
        Setting::Sheet => outer.map(|sheet| spell(sheet)).into_iter().collect(),
    };
    let sibling_name = draft.name.as_ref().filter(|_| context.setting == Setting::Sheet && !is_alone);
    let column = draft.name.as_deref().map(spell).filter(|column| *column != key);
    Name { key, derived: Derived { headings, column, label: None }, title: own.or(sibling_name).or(outer).cloned() }
}

impl Draft {
    /// Whether most rows start with a number in a script or a width that release 0.1 could not read.
    pub(super) fn has_unreleased_keys(&self, source: &Source) -> bool {
        const SAMPLE_ROWS: usize = 20;
        let is_unreleased = |entry: &&Entry| {
            let start = source.slice(entry.span).chars().skip_while(|&c| !is_digit(c) && !is_direction_mark(c));
            let mut key = start.take_while(|&c| is_digit(c) || is_direction_mark(c) || "-～〜至到".contains(c));
            key.any(|c| !c.is_ascii())
        };
        self.entries.iter().take(SAMPLE_ROWS).filter(is_unreleased).count() * 2 > self.entries.len().min(SAMPLE_ROWS)
    }
}
