//! Reads Inspiration Pad Pro's `.ipt` generators. A file becomes one table, with a subtable for each `Table:`.
//!
//! ```text
//! text --script--> commands and rows --uses--> the files of one generator --syntax, translate--> the model
//! ```
//!
//! A file shares its tables and variables with the files that it uses, and what a call means depends on the table that
//! it finds. So reading stops at the [`Script`], and the rest waits until all files are linked.

mod budget;
mod command;
mod lines;
mod script;
mod syntax;
mod translate;
mod uses;

use std::sync::Arc;

use budget::Budget;
use script::Script;
use tablecast::Limits;
use tablecast::internal::Source;
use tablecast::internal::model::{Derived, File, Released, Table, Unlinked};

pub fn read(source: &Arc<Source>) -> File {
    let (script, hints) = Script::read(source);
    let table = script.tables.first().map(|first| {
        let mut table = Table { key: source.stem().to_owned(), span: first.span, ..Table::default() };
        (table.derived, table.released) = (Some(Derived::default()), Released::Unread);
        table.about.title.clone_from(&script.title);
        table
    });
    let unlinked = Some(Unlinked { parsed: Arc::new(script), finish });
    File { tables: table.into_iter().collect(), hints, unlinked, ..File::new(Arc::clone(source)) }
}

/// Returns the parts of the path in each of a file's `Use:` lines.
pub fn used_paths(file: &File) -> Vec<Vec<String>> {
    let script = file.unlinked.as_ref().and_then(|unlinked| unlinked.parsed.downcast_ref::<Script>());
    script.into_iter().flat_map(|script| &script.uses).map(|path| uses::path_parts(&path.text)).collect()
}

/// Translates each file that has a table, together with the files that it uses.
fn finish(files: &mut [File], limits: &Limits) {
    let take_script = |file: &mut File| file.unlinked.take_if(|it| it.parsed.is::<Script>())?.parsed.downcast().ok();
    let (files, scripts): (Vec<&mut File>, Vec<Arc<Script>>) =
        files.iter_mut().filter_map(|file| take_script(file).map(|script| (file, script))).unzip();
    let used = uses::Graph::new(&scripts);
    let mut budget = Budget::new(scripts.iter().map(|script| script.source.text.len()).sum(), limits);
    for (position, file) in files.into_iter().enumerate() {
        let Some(table) = file.tables.first_mut() else { continue };
        let found = translate::generator(table, used.generator(position, &mut budget), &mut budget, limits);
        file.hints.extend(found.hints);
        file.problems.extend(found.warnings);
    }
}
