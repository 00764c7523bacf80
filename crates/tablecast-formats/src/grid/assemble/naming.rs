//! Chooses a table's key and title from the titles in and around its grid.

use tablecast::internal::model::{About, Derived, Table};
use tablecast::internal::spelling::key_for;

use super::draft::Draft;
use crate::grid::context::{Context, Setting};

/// Returns a table with its key, title and description, but no rows yet.
///
/// The only table of a sheet is named after the sheet or its file, so that adding a title row does not break
/// references to it.
pub fn named_table(draft: &mut Draft, context: &Context, is_alone: bool) -> Table {
    let (own, outer, stem) = (draft.title.as_ref(), context.title.as_ref(), Some(&context.stem));
    let mut names: Vec<Option<&String>> = match (context.setting, is_alone) {
        (Setting::Sheet, true) => vec![outer, stem, own, draft.name.as_ref()],
        (Setting::Sheet, false) => {
            vec![own.filter(|_| draft.name.is_none() || own != outer), draft.name.as_ref(), outer, stem]
        }
        (Setting::Document, _) => vec![own, outer],
    };
    if context.setting == Setting::Document {
        names.extend(context.headings.iter().map(Some));
    }
    let mut keys: Vec<String> =
        names.into_iter().flatten().map(|name| key_for(name)).filter(|key| !key.is_empty()).collect();
    let fallback =
        || [key_for(&context.stem)].into_iter().chain(draft.name.as_deref().map(key_for)).find(|key| !key.is_empty());
    let key = if keys.is_empty() { fallback().unwrap_or_else(|| "table".to_owned()) } else { keys.remove(0) };
    let headings = match context.setting {
        Setting::Document => keys,
        Setting::Sheet => outer.map(|sheet| key_for(sheet)).into_iter().collect(),
    };
    let sibling_name = draft.name.as_ref().filter(|_| context.setting == Setting::Sheet && !is_alone);
    let about = About {
        title: own.or(sibling_name).or(outer).cloned(),
        description: Some(std::mem::take(&mut draft.notes).join("\n")).filter(|notes| !notes.is_empty()),
        ..About::default()
    };
    let column = draft.name.as_deref().map(key_for).filter(|column| *column != key);
    Table { derived: Some(Derived { headings, column }), key, span: draft.span, about, ..Table::default() }
}
