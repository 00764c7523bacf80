//! Answers the editor's questions about a place in a file.

use lsp_server::{ErrorCode, Request, Response};
use lsp_types::request::{Completion, GotoDefinition, HoverRequest, References, Request as Method};
use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionList, Hover, HoverContents, MarkupContent, MarkupKind,
    TextDocumentPositionParams, TextEdit,
};
use serde_json::{Value, json};
use tablecast_editor::{CompletionKind, Location};

use super::open_files::{OpenFiles, path_of, real_path};
use super::positions::Positions;
use super::project::Project;
use super::workspace::Workspace;
use crate::output::printable;

pub fn answer(workspace: &mut Workspace, Request { id, method, params }: Request) -> Response {
    let ask: fn(&Cursor, &Value) -> Value = match &*method {
        Completion::METHOD => |cursor, _| json!(cursor.completions()),
        GotoDefinition::METHOD => |cursor, _| json!(cursor.definition()),
        References::METHOD => {
            |cursor, params| json!(cursor.references(params["context"]["includeDeclaration"] == true))
        }
        HoverRequest::METHOD => |cursor, _| json!(cursor.hover()),
        _ => return Response::new_err(id, ErrorCode::MethodNotFound as i32, format!("there is no method {method}")),
    };
    match serde_json::from_value(params.clone()) {
        Ok(place) => {
            workspace.refresh();
            Response::new_ok(id, Cursor::new(workspace, &place).map(|cursor| ask(&cursor, &params)))
        }
        Err(cause) => Response::new_err(id, ErrorCode::InvalidParams as i32, cause.to_string()),
    }
}

/// A place in an open file.
struct Cursor<'a> {
    project: &'a Project,
    open: &'a OpenFiles,
    file: &'a str,
    text: &'a str,
    positions: Positions<'a>,
    offset: usize,
}

impl<'a> Cursor<'a> {
    fn new(workspace: &'a Workspace, place: &TextDocumentPositionParams) -> Option<Cursor<'a>> {
        let (path, open) = (real_path(&path_of(&place.text_document.uri)?), workspace.open_files());
        let (project, text) = (workspace.project_of(&path)?, &open.get(&path)?.text);
        let (file, positions) = (&project.file_at(&path)?.name, Positions::new(text));
        Some(Cursor { project, open, file, text, offset: positions.offset(place.position), positions })
    }

    fn completions(&self) -> Option<CompletionList> {
        let found = tablecast_editor::complete_among_notes(&self.project.library, self.file, self.text, self.offset)?;
        let (typed, range) = (&self.text[found.start..self.offset], self.positions.range(found.start..self.offset));
        let item = |(rank, item): (usize, tablecast_editor::Completion)| CompletionItem {
            label: item.label,
            kind: Some(match item.kind {
                CompletionKind::Table => CompletionItemKind::STRUCT,
                CompletionKind::Column => CompletionItemKind::FIELD,
                CompletionKind::Directive => CompletionItemKind::KEYWORD,
                CompletionKind::Function => CompletionItemKind::FUNCTION,
                CompletionKind::Variable => CompletionItemKind::VARIABLE,
            }),
            detail: Some(item.detail),
            // The items are already filtered and sorted, by rules that the editor does not know.
            filter_text: (!typed.is_empty()).then(|| typed.to_owned()),
            sort_text: Some(format!("{rank:04}")),
            text_edit: Some(TextEdit::new(range, item.insert).into()),
            ..CompletionItem::default()
        };
        Some(CompletionList { is_incomplete: true, items: found.items.into_iter().enumerate().map(item).collect() })
    }

    fn definition(&self) -> Option<lsp_types::Location> {
        self.locate(&[tablecast_editor::definition(&self.project.library, self.file, self.text, self.offset)?]).pop()
    }

    fn references(&self, with_definition: bool) -> Option<Vec<lsp_types::Location>> {
        let found = tablecast_editor::references(&self.project.library, self.file, self.text, self.offset)?;
        Some(self.locate(&Vec::from_iter(found.definition.filter(|_| with_definition).into_iter().chain(found.uses))))
    }

    fn locate(&self, locations: &[Location]) -> Vec<lsp_types::Location> {
        let in_file = |locations: &[Location]| {
            let file = self.project.file_named(locations[0].file())?;
            let (url, ranges) = file.locate(&Vec::from_iter(locations), self.open)?;
            Some(ranges.into_iter().map(move |range| lsp_types::Location::new(url.clone(), range)))
        };
        locations.chunk_by(|a, b| a.file() == b.file()).filter_map(in_file).flatten().collect()
    }

    /// It is sent as plain text, so that nothing in a table becomes a link, a picture or a command in the editor.
    fn hover(&self) -> Option<Hover> {
        let seed = getrandom::u64().unwrap_or_default();
        let hover = tablecast_editor::hover(&self.project.library, self.file, self.text, self.offset, seed)?;
        let sample = hover
            .sample
            .map(|sample| format!("\n\nFor example:{}{sample}", if sample.contains('\n') { '\n' } else { ' ' }));
        let text = format!("{}\n{}{}", hover.title, hover.facts.join("\n"), sample.unwrap_or_default());
        let contents = MarkupContent { kind: MarkupKind::PlainText, value: printable(&text).into_owned() };
        Some(Hover { contents: HoverContents::Markup(contents), range: hover.range.map(|it| self.positions.range(it)) })
    }
}
