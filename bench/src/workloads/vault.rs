//! A folder of notes that are prose, with one table among them. Their lists can be rolled, and must cost little.

use std::path::PathBuf;

use anyhow::Result;

use crate::comparison::{Bar, Comparison};
use crate::files;
use crate::process::{Process, tablecast};

const NOTES: usize = 5000;
const WORDS: [&str; 11] =
    ["the", "party", "crossed", "marsh", "before", "dawn", "**ferryman**", "asked", "for", "[[Oakwick]]", "silver"];

pub fn comparisons() -> Result<Vec<Comparison>> {
    let roll_in = |folder: PathBuf| {
        let mut command = tablecast(&["roll", "greeting", "--strict", "-f"]);
        command.arg(folder);
        Process { command, results: 1 }
    };
    let comparison = Comparison::new("start, in 5,000 notes with lists", roll_in(vault("vault", "## ")?));
    let peer = roll_in(vault("vault-without-headings", "")?);
    Ok(vec![comparison.against("the same with no loose tables", Bar::WithinTimes(1.5), peer).rounds(15).exact()])
}

/// Writes the notes. A list that is under no heading is read, but does not become a table.
fn vault(name: &str, heading_mark: &str) -> Result<PathBuf> {
    let folder = files::scratch(name)?;
    for number in 0..NOTES {
        let path = folder.join(format!("year-{}/note-{number}.md", number % 20));
        std::fs::create_dir_all(path.with_file_name(""))?;
        std::fs::write(path, note(number, heading_mark))?;
    }
    std::fs::write(folder.join("greeting.md"), "| d2 | Greeting |\n|---|---|\n| 1-2 | Well met. |\n")?;
    Ok(folder)
}

/// Three sections, each with a paragraph and a list. Every note has the same headings, so all their keys collide.
fn note(number: usize, heading_mark: &str) -> String {
    let words = |start: usize, count: usize| {
        (0..count).map(|at| WORDS[(number + start + at * 7) % WORDS.len()]).collect::<Vec<_>>().join(" ")
    };
    let section = |(nth, heading): (usize, &str)| {
        let items: String = (0..4).map(|item| format!("- {}\n", words(item + nth, 3 + item * 2))).collect();
        format!("{heading_mark}{heading}\n\nThen {}.\n\n{items}\n", words(nth, 60))
    };
    ["What happened", "Treasure", "To do"].into_iter().enumerate().map(section).collect()
}
