//! Random tables and varying text for games.
//!
//! Load tables into a [`Library`], and roll on it with a [`Roller`]:
//!
//! ```
//! use tablecast::{Library, Roller};
//!
//! let swamp = r#"{"table": ["{roll:2d6} leeches", {"label": "{a:{table:color}} heron", "weight": 2}]}"#;
//! let library = Library::builder().json("swamp.json", swamp).build();
//! let mut roller = Roller::new(&library, 42);
//!
//! println!("{}", roller.roll("swamp")?);
//! println!("{}", roller.say("It was a {random:blue:red} flower.")?);
//! if roller.chance(75) {
//!     println!("You hit for {}.", roller.dice("3d6+2")?);
//! }
//!
//! let saved = roller.save();
//! let mut restored = Roller::restore(&library, &saved)?;
//! assert_eq!(restored.roll("tavern")?.text(), roller.roll("tavern")?.text());
//! # Ok::<(), tablecast::Error>(())
//! ```
//!
//! Implement [`World`] to let texts read your game's objects, and to handle the events that rows fire.
//!
//! This crate uses no files, terminal or clock, and reads only the native JSON format. The `tablecast-formats` crate
//! reads Markdown, spreadsheets and other formats.

mod chance;
mod check;
mod components;
mod data;
mod diagnostic;
mod dice;
mod english;
mod eval;
mod functions;
mod host;
mod instructions;
mod json;
mod library;
mod limits;
mod memory;
mod model;
mod names;
mod native;
mod notation;
mod odds;
mod options;
mod outcome;
mod page;
mod program;
mod random;
mod roller;
mod source;
mod spelling;
mod stack;
mod value;

#[doc(hidden)]
pub mod internal;

pub use chance::Chance;
pub use diagnostic::{Code, Diagnostic, Error, Severity};
pub use host::{DataWorld, Dice, Event, TokenCall, World};
pub use library::{Document, Library, LibraryBuilder, Row, ShownRow, ShownTable, Table, TableInfo, Target};
pub use limits::Limits;
pub use model::Mode;
pub use odds::{Odds, Possibility, RowChance, RowOdds};
pub use options::Options;
pub use outcome::{Ending, Outcome, RolledRow, Step};
pub use program::Input;
pub use roller::{Record, Roller, Scene};
pub use value::Value;
