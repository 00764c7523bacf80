//! Inspiration Pad generators, as they roll.

mod files;
mod mistakes;
mod slips;
mod tables;
mod texts;

use tablecast::{Library, Roller};
use tablecast_formats::{Format, convert, read};

/// Loads files. The first is the one that the tests roll, and has the key `t`.
fn library(files: &[(&str, &str)]) -> Library {
    files.iter().fold(Library::builder(), |builder, (name, text)| builder.document(read(name, text.as_bytes()))).build()
}

/// Returns each result with its chance, in alphabetical order. It fails on a warning, and unless the files give the same
/// after they are converted to JSON.
#[track_caller]
fn odds_of_files(files: &[(&str, &str)], vars: &[(&str, &str)]) -> String {
    let json = convert(files.iter().map(|(name, text)| read(name, text.as_bytes())), Format::Json).unwrap();
    let [direct, converted] = [library(files), library(&[("all.json", json.text())])].map(|library| {
        let mut roller = Roller::new(&library, 1);
        roller.set_vars(vars.iter().copied());
        roller.options_mut().strict = true;
        let odds = roller.odds(&library.target("t").unwrap()).unwrap_or_else(|error| panic!("{error} in {files:?}"));
        assert!(odds.is_exact() && odds.rest().is_zero(), "{files:?}");
        let line = |it: &tablecast::Possibility| format!("{} {}", it.text(), it.chance());
        let mut lines: Vec<_> = odds.outcomes().iter().map(line).collect();
        lines.sort();
        let all = lines.join(" / ");
        all.strip_suffix(" 1").unwrap_or(&all).to_owned()
    });
    assert_eq!(direct, converted);
    direct
}

#[track_caller]
fn odds(file: &str) -> String {
    odds_of_files(&[("t.ipt", file)], &[])
}

/// Returns what `check` finds, as `FILE:LINE:COLUMN message`.
fn findings(files: &[(&str, &str)]) -> Vec<String> {
    let describe = |it: &tablecast::Diagnostic| {
        format!("{}:{}:{} {}", it.file().unwrap(), it.line().unwrap(), it.column().unwrap(), it.message())
    };
    library(files).check().iter().map(describe).collect()
}
