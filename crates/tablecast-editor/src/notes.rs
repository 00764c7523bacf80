//! Keeps completion out of the way in the files of a folder that are not about tables.

use tablecast::Library;
use tablecast::internal::Scope;

use crate::{CompletionKind, Completions, complete};

/// Like [`complete`], for an editor in which any file may be open.
///
/// It offers nothing in a file without tables. Where there are only plain lists that no table refers to, a brace alone
/// brings up nothing, but `{table:` shows that the writer means it.
pub fn complete_among_notes(library: &Library, file: &str, text: &str, offset: usize) -> Option<Completions> {
    if Scope::is_table_file(library, file) {
        return complete(library, file, text, offset);
    }
    Scope::source(library, file)?;
    complete(library, file, text, offset).filter(|it| it.items.iter().all(|it| it.kind != CompletionKind::Directive))
}
