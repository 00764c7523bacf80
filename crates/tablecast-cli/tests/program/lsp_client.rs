//! Talks to `tablecast lsp` over standard input and output, as an editor does.

use std::collections::BTreeMap;
use std::io::BufReader;
use std::process::{Child, ChildStdin};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use lsp_server::{Message, Notification, Request, Response};
use lsp_types::Url;
use serde_json::{Value, json};

use crate::folder::{Folder, split_arguments};

/// This only keeps a test that fails from waiting for ever.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Editor {
    server: Child,
    input: ChildStdin,
    messages: Receiver<Message>,
    /// The latest diagnostics of each file that the server has said anything about.
    pub diagnostics: BTreeMap<String, Vec<Value>>,
    /// The server's other notifications and requests.
    pub heard: Vec<(String, Value)>,
}

pub fn url(folder: &Folder, name: &str) -> String {
    Url::from_file_path(folder.path(name)).unwrap().into()
}

impl Editor {
    pub fn in_folder(folder: &Folder) -> Editor {
        Editor::start(folder, "lsp", json!({"rootUri": url(folder, ""), "capabilities": {}}))
    }

    pub fn start(folder: &Folder, command: &str, initialize: Value) -> Editor {
        let mut server = folder.command(&split_arguments(command)).spawn().unwrap();
        let (input, mut output) = (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            std::iter::from_fn(|| Message::read(&mut output).unwrap()).try_for_each(|it| sender.send(it).ok())
        });
        let mut editor = Editor { server, input, messages, diagnostics: BTreeMap::new(), heard: Vec::new() };
        assert_eq!(
            editor.request("initialize", initialize).response_result.unwrap()["serverInfo"]["name"],
            "tablecast"
        );
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.to_owned(), params)).write(&mut self.input).unwrap();
    }

    pub fn request(&mut self, method: &str, params: Value) -> Response {
        Message::from(Request::new(1.into(), method.to_owned(), params)).write(&mut self.input).unwrap();
        std::iter::repeat_with(|| self.receive()).flatten().next().unwrap()
    }

    fn receive(&mut self) -> Option<Response> {
        match self.messages.recv_timeout(PATIENCE).unwrap_or_else(|error| panic!("{error}: {:?}", self.diagnostics)) {
            Message::Response(response) => return Some(response),
            Message::Notification(Notification { method, params }) if method.ends_with("publishDiagnostics") => {
                let diagnostics = params["diagnostics"].as_array().unwrap().clone();
                self.diagnostics.insert(params["uri"].as_str().unwrap().to_owned(), diagnostics);
            }
            Message::Notification(Notification { method, params })
            | Message::Request(Request { method, params, .. }) => {
                self.heard.push((method, params));
            }
        }
        None
    }

    pub fn open(&mut self, url: &str, text: &str) {
        let document = json!({"uri": url, "languageId": "markdown", "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    pub fn change(&mut self, url: &str, text: &str) {
        let params = json!({"textDocument": {"uri": url, "version": 2}, "contentChanges": [{"text": text}]});
        self.notify("textDocument/didChange", params);
    }

    pub fn ask(&mut self, what: &str, url: &str, line: u32, character: u32) -> Value {
        let position = json!({"line": line, "character": character});
        let params =
            json!({"textDocument": {"uri": url}, "position": position, "context": {"includeDeclaration": true}});
        self.request(&format!("textDocument/{what}"), params).response_result.unwrap()
    }

    /// Waits until a file's diagnostics have these codes, and the messages that were sent with them have come too.
    pub fn expect_codes(&mut self, url: &str, codes: &[&str]) {
        while !self.diagnostics.get(url).is_some_and(|all| all.iter().map(|it| &it["code"]).eq(codes)) {
            self.receive();
        }
        self.ask("hover", url, 0, 0);
    }

    /// Returns the server's exit code.
    pub fn exit(&mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}
