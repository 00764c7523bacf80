//! What the JavaScript and Python packages share.
//!
//! Each object here takes a request in JSON and answers in JSON, so that a language's own Rust only
//! passes text along. The packages' TypeScript and Python give that a native face.

mod callback;
mod draws;
mod failure;
mod library;
mod limits;
mod roller;
mod world;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use callback::{Callback, Host};
pub use draws::Draws;
pub use failure::Failure;
pub use library::{Files, Library};
pub use roller::Roller;
pub use tablecast_formats::is_table_file;
pub use world::World;

/// JSON, or why there is none.
pub type Answer = Result<String, Failure>;

fn parse<T: serde::de::DeserializeOwned>(request: &str) -> Result<T, Failure> {
    serde_json::from_str(request).map_err(|fault| {
        let fault = fault.to_string();
        Failure::Argument(fault.rsplit_once(" at line ").map_or(&*fault, |(cause, _)| cause).to_owned())
    })
}

fn json(value: impl serde::Serialize) -> String {
    serde_json::to_string(&value).expect("our JSON has only text for keys")
}

/// A list of items that are JSON already.
fn json_list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}

fn json_or_null(item: Option<String>) -> String {
    item.unwrap_or_else(|| json(()))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
