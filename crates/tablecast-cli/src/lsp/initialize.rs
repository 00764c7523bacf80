//! The first exchange with an editor.

use lsp_server::{Connection, Request};
use lsp_types::notification::{DidChangeWatchedFiles, Notification, ShowMessage};
use lsp_types::request::{RegisterCapability, Request as _};
use lsp_types::{MessageType, ShowMessageParams, TextDocumentSyncKind, Url};
use serde_json::json;

use super::{Fallible, Settings, notify};
use crate::files::io_error;

/// Tells the editor what the server can do, and returns the folders that are open in it.
pub fn handshake(connection: &Connection, settings: &Settings) -> Fallible<Vec<Url>> {
    // The few values that are needed are picked out, so that an odd one elsewhere cannot keep the server from starting.
    let (id, params) = connection.initialize_start()?;
    let capabilities = json!({
        "textDocumentSync": {"openClose": true, "change": TextDocumentSyncKind::FULL, "save": true},
        "completionProvider": {"triggerCharacters": ["{", ":", "#", ".", "[", "(", "=", "$"]},
        "definitionProvider": true,
        "referencesProvider": true,
        "hoverProvider": true,
        "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}},
    });
    let about = json!({"name": "tablecast", "version": env!("CARGO_PKG_VERSION")});
    connection.initialize_finish(id, json!({"capabilities": capabilities, "serverInfo": about}))?;

    if params["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true {
        // A pattern of extensions would miss a folder that is moved or deleted.
        let options = json!({"watchers": [{"globPattern": "**/*"}]});
        let watch = json!({"id": "files", "method": DidChangeWatchedFiles::METHOD, "registerOptions": options});
        let request = Request::new(0.into(), RegisterCapability::METHOD.to_owned(), json!({"registrations": [watch]}));
        connection.sender.send(request.into())?;
    }
    for error in settings.others.iter().filter_map(|path| Some(io_error("read", path, &path.metadata().err()?))) {
        notify::<ShowMessage>(
            connection,
            ShowMessageParams { typ: MessageType::WARNING, message: format!("Tablecast {error}") },
        )?;
    }

    let folders = match params["workspaceFolders"].as_array() {
        Some(folders) if !folders.is_empty() => folders.iter().map(|folder| &folder["uri"]).collect(),
        _ => vec![&params["rootUri"]],
    };
    Ok(folders.into_iter().filter_map(|uri| uri.as_str()?.parse().ok()).collect())
}
