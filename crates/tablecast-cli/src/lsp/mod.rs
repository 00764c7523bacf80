//! The language server. It keeps track of the editor's files and speaks the protocol; what to say about a text is up
//! to the crate `tablecast-editor`.

mod diagnostics;
mod file;
mod initialize;
mod open_files;
mod positions;
mod project;
mod requests;
mod used;
mod workspace;

use std::path::PathBuf;
use std::time::Duration;

use lsp_server::{Connection, Message, Notification};
use lsp_types::notification::{self as events, Notification as Event};
use tablecast::{Error, Limits};

use crate::report::host_error;
use diagnostics::Published;
use workspace::Workspace;

/// The files are checked once the editor has been silent for this long, so that a burst of keys costs one check.
const PAUSE_BEFORE_CHECK: Duration = Duration::from_millis(200);

type Fallible<T = ()> = Result<T, Box<dyn std::error::Error>>;

pub struct Settings {
    /// Files and folders that every project may refer to.
    pub others: Vec<PathBuf>,
    pub limits: Limits,
}

/// Serves one editor on standard input and output, until it says to exit.
pub fn serve(settings: Settings) -> Result<(), Error> {
    let (connection, threads) = Connection::stdio();
    let served = main_loop(&connection, settings);
    drop(connection);
    let cause = match served {
        Ok(true) => return threads.join().map_err(|cause| host_error(cause.to_string())),
        // The reading thread has ended, and knows why if the input was malformed.
        Ok(false) => {
            threads.join().map_or_else(|cause| cause.to_string(), |()| "the editor did not shut it down".into())
        }
        Err(cause) => cause.to_string(),
    };
    Err(host_error(format!("the language server stopped: {cause}"))
        .with_help("an editor starts this command, and talks to it in the Language Server Protocol"))
}

/// Returns whether the editor asked for a shutdown before it left.
fn main_loop(connection: &Connection, settings: Settings) -> Fallible<bool> {
    let folders = initialize::handshake(connection, &settings)?;
    let (mut workspace, mut published) = (Workspace::new(settings), Published::default());
    folders.iter().for_each(|folder| workspace.add_folder(folder));
    let mut needs_check = true;
    loop {
        let message = match needs_check {
            true => connection.receiver.recv_timeout(PAUSE_BEFORE_CHECK).map_err(|error| error.is_timeout()),
            false => connection.receiver.recv().map_err(|_| false),
        };
        match message {
            Ok(Message::Request(request)) if connection.handle_shutdown(&request)? => return Ok(true),
            Ok(Message::Request(request)) => {
                connection.sender.send(requests::answer(&mut workspace, request).into())?
            }
            Ok(Message::Notification(notification)) => needs_check |= apply(&mut workspace, &notification).is_some(),
            Ok(Message::Response(_)) => {}
            Err(true) => {
                let changes = published.update(&mut workspace);
                changes.into_iter().try_for_each(|it| notify::<events::PublishDiagnostics>(connection, it))?;
                needs_check = false;
            }
            Err(false) => return Ok(false),
        }
    }
}

fn notify<E: Event>(connection: &Connection, params: E::Params) -> Fallible {
    Ok(connection.sender.send(Notification::new(E::METHOD.to_owned(), params).into())?)
}

/// Returns `None` for a notification that changes nothing.
fn apply(workspace: &mut Workspace, notification: &Notification) -> Option<()> {
    fn read<E: Event>(notification: &Notification) -> Option<E::Params> {
        serde_json::from_value(notification.params.clone()).ok()
    }
    match &*notification.method {
        events::DidChangeTextDocument::METHOD => {
            let mut change = read::<events::DidChangeTextDocument>(notification)?;
            return workspace.set_text(change.text_document.uri, change.content_changes.pop()?.text);
        }
        events::DidOpenTextDocument::METHOD => {
            let document = read::<events::DidOpenTextDocument>(notification)?.text_document;
            workspace.set_text(document.uri, document.text)?;
        }
        events::DidCloseTextDocument::METHOD => {
            workspace.close(&read::<events::DidCloseTextDocument>(notification)?.text_document.uri);
        }
        events::DidChangeWorkspaceFolders::METHOD => {
            let change = read::<events::DidChangeWorkspaceFolders>(notification)?.event;
            change.removed.iter().for_each(|folder| workspace.remove_folder(&folder.uri));
            change.added.iter().for_each(|folder| workspace.add_folder(&folder.uri));
        }
        events::DidSaveTextDocument::METHOD | events::DidChangeWatchedFiles::METHOD => {}
        _ => return None,
    }
    // Not every editor watches files, so any of these events is a reason to look at the disk again.
    workspace.forget_listings();
    Some(())
}
