//! What the JavaScript, Python and C bindings share.
//!
//! Each object here takes a request in JSON and responds in JSON, so the Rust glue for each language only passes
//! strings along. The packages wrap that in an idiomatic TypeScript or Python API. "The host" is that language's side.

mod callback;
mod draws;
mod failure;
#[cfg(feature = "full")]
mod ignore_files;
mod library;
mod limits;
mod live_world;
#[cfg(not(feature = "full"))]
mod native_only;
mod options;
mod roll_world;
mod roller;
mod targets;
mod world;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use callback::{Callback, Host};
pub use draws::Draws;
pub use failure::Failure;
pub use library::{Files, Library};
pub use options::unknown_name;
pub use roller::{Roller, flag};
pub use tablecast::Outcome;
#[cfg(feature = "full")]
pub use tablecast_formats::is_table_file;
pub use world::World;

/// The JSON response to a request, or the reason that the request failed.
pub type Response = Result<String, Failure>;

/// Parses a request. The error leaves out the position, because the user never sees the JSON.
fn parse<T: serde::de::DeserializeOwned>(request: &str) -> Result<T, Failure> {
    serde_json::from_str(request).map_err(|error| {
        let error = error.to_string();
        Failure::Argument(error.rsplit_once(" at line ").map_or(&*error, |(cause, _)| cause).to_owned())
    })
}

/// Converts a value from the host.
fn value(data: serde_json::Value) -> Result<tablecast::Value, Failure> {
    tablecast::Value::from_json(&json(data)).map_err(|error| Failure::Argument(error.to_string()))
}

fn json(value: impl serde::Serialize) -> String {
    serde_json::to_string(&value).expect("our JSON has only text for keys")
}

/// Joins items that are already JSON into an array.
fn json_list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}

fn json_or_null(item: Option<String>) -> String {
    item.unwrap_or_else(|| json(()))
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
