//! Uses the library as a game does.

mod built_in;
mod check;
mod check_expressions;
mod diagnostics;
mod directives;
mod edits;
mod following;
mod frequencies;
mod hosts;
mod language;
mod limits;
mod odds;
mod outcomes;
mod page;
mod properties;
mod recursion;
mod values;
mod work_limits;
mod world_names;

use tablecast::{Library, Roller};

fn library(json: &str) -> Library {
    let library = Library::builder().json("t.json", json).build();
    assert!(library.diagnostics().is_empty(), "{}", library.diagnostics()[0]);
    library
}

fn roller(json: &str) -> Roller {
    Roller::new(&library(json), "seed")
}
