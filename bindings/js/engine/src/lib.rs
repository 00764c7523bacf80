//! The engine as WebAssembly. A failure is thrown as its JSON.

#[cfg(feature = "full")]
mod editor;
#[cfg(feature = "full")]
mod notation;
#[cfg(feature = "full")]
mod page;
mod response;

use std::cell::OnceCell;

use tablecast::internal::{on_host_stack, roll_over};
use tablecast_bindings as shared;
use wasm_bindgen::prelude::*;

type Thrown<T> = Result<T, String>;

/// Runs a call from JavaScript. It fails if it nests deeper than JavaScript's stack has room for.
fn run_call<T>(call: impl FnOnce() -> Result<T, shared::Failure>) -> Thrown<T> {
    on_host_stack(host_has_stack, call).unwrap_or_else(|error| Err(error.into())).map_err(|failure| failure.to_json())
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(
        typescript_type = "{ run(callback: string, draws: Draws): string | undefined; hasStack(): boolean }"
    )]
    pub type Host;

    // Exceptions are caught, because one that passed through the engine would leave its roller locked forever.
    #[wasm_bindgen(method, catch)]
    fn run(this: &Host, callback: &str, draws: Draws) -> Result<Option<String>, JsValue>;

    #[wasm_bindgen(method, catch, js_name = hasStack)]
    fn has_stack(this: &Host) -> Result<bool, JsValue>;
}

thread_local! {
    static HOST: OnceCell<Host> = const { OnceCell::new() };
}

#[wasm_bindgen(js_name = setHost)]
pub fn set_host(host: Host) {
    HOST.with(|cell| drop(cell.set(host)));
}

fn run_in_host(callback: &str, draws: shared::Draws) -> Option<String> {
    HOST.with(|host| host.get()?.run(callback, Draws(draws)).ok()?)
}

fn host_has_stack() -> bool {
    HOST.with(|host| host.get().is_some_and(|host| host.has_stack().unwrap_or(false)))
}

#[wasm_bindgen(js_name = unknownName)]
pub fn unknown_name(kind: &str, name: &str, known: Vec<String>) -> String {
    shared::unknown_name(kind, name, &known)
}

#[cfg(feature = "full")]
#[wasm_bindgen(js_name = isTableFile)]
pub fn is_table_file(name: &str) -> bool {
    shared::is_table_file(name)
}

#[wasm_bindgen]
pub struct Draws(shared::Draws);

#[wasm_bindgen]
impl Draws {
    pub fn draw(&self, request: &str) -> Thrown<String> {
        run_call(|| self.0.draw(request))
    }
}

#[wasm_bindgen]
pub struct Files(shared::Files);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new(limits: &str) -> Thrown<Files> {
        run_call(|| shared::Files::new(limits)).map(Files)
    }

    /// The size is a float because a `u64` would be a `bigint` in JavaScript.
    #[wasm_bindgen(js_name = acceptSize)]
    pub fn accept_size(&mut self, name: &str, size: f64, required: bool) -> Thrown<bool> {
        run_call(|| self.0.accept_size(name, size as u64, required))
    }

    pub fn add(&mut self, name: &str, bytes: &[u8], required: bool) -> Thrown<()> {
        run_call(|| self.0.add(name, bytes, required))
    }

    pub fn build(&mut self, tokens: Vec<String>) -> Thrown<Library> {
        run_call(|| Ok(Library(self.0.build(tokens, run_in_host))))
    }
}

#[cfg(feature = "full")]
#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(js_name = addFromFolder)]
    pub fn add_from_folder(&mut self, name: &str, bytes: &[u8]) -> bool {
        self.0.add_from_folder(name, bytes)
    }

    #[wasm_bindgen(js_name = addIgnoreFile)]
    pub fn add_ignore_file(&mut self, path: &str, bytes: &[u8]) {
        self.0.add_ignore_file(path, bytes);
    }

    #[wasm_bindgen(js_name = isIgnored)]
    pub fn is_ignored(&self, path: &str, is_folder: bool) -> bool {
        self.0.is_ignored(path, is_folder)
    }

    #[wasm_bindgen(js_name = addUnreadable)]
    pub fn add_unreadable(&mut self, name: &str, cause: &str, required: bool) -> Thrown<()> {
        run_call(|| self.0.add_unreadable(name, cause, required))
    }

    pub fn convert(&mut self, format: &str) -> Thrown<String> {
        run_call(|| self.0.convert(format))
    }
}

#[wasm_bindgen]
pub struct Library(shared::Library);

#[wasm_bindgen]
impl Library {
    pub fn call(&self, request: &str) -> Thrown<String> {
        run_call(|| self.0.call(request))
    }
}

#[wasm_bindgen]
pub struct World(shared::World);

#[wasm_bindgen]
impl World {
    #[wasm_bindgen(constructor)]
    pub fn new(data: &str) -> Thrown<World> {
        run_call(|| shared::World::new(data)).map(World)
    }

    pub fn call(&self, request: &str) -> Thrown<String> {
        run_call(|| self.0.call(request))
    }
}

#[wasm_bindgen]
pub struct Roller(shared::Roller);

#[wasm_bindgen]
impl Roller {
    #[wasm_bindgen(constructor)]
    pub fn new(library: &Library, seed: &str) -> Roller {
        Roller(shared::Roller::new(&library.0, seed))
    }

    #[wasm_bindgen(js_name = setLibrary)]
    pub fn set_library(&self, library: &Library) -> Thrown<()> {
        run_call(|| self.0.set_library(&library.0))
    }

    #[wasm_bindgen(js_name = setWorld)]
    pub fn set_world(&self, world: &World) -> Thrown<()> {
        run_call(|| self.0.set_world(&world.0))
    }

    /// Returns a reply for `readReply`, even if the roll fails.
    pub fn roll(&self, input: &str, flags: u32, object: Option<String>, vars: Option<String>) -> usize {
        let (object, vars) = (object.as_deref(), vars.as_deref());
        response::reply(|outcome| {
            run_call(|| self.0.roll_with(input, flags, object, vars, |scene, target| roll_over(scene, target, outcome)))
                .map(Some)
        })
    }

    pub fn ticket(&self, input: &str, flags: u32) -> Option<u32> {
        self.0.ticket(input, flags)
    }

    #[wasm_bindgen(js_name = rollTicket)]
    pub fn roll_ticket(&self, ticket: u32, flags: u32, object: Option<String>, vars: Option<String>) -> usize {
        let (object, vars) = (object.as_deref(), vars.as_deref());
        response::reply(|outcome| {
            run_call(|| self.0.roll_ticket_with(ticket, flags, object, vars, |scene, it| roll_over(scene, it, outcome)))
        })
    }

    pub fn draw(&self, request: &str) -> Thrown<String> {
        run_call(|| self.0.draw(request))
    }

    pub fn call(&self, request: &str, flags: u32, object: Option<String>, vars: Option<String>) -> Thrown<String> {
        run_call(|| self.0.call(request, flags, object.as_deref(), vars.as_deref()))
    }
}
