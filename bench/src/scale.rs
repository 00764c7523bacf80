//! Checks that time and memory grow linearly with the input. Each figure is for a whole process.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::process::{self, Usage, tablecast};
use crate::report::{self, duration, figure, verdict};
use crate::{files, workloads};

/// Ten times the input may take this many times the time or memory. Quadratic growth would take 100 times.
const MAX_GROWTH: f64 = 20.0;
const ROUNDS: usize = 3;

/// Prints its tables, and returns whether every bar is met.
pub fn run() -> Result<bool> {
    report::header(&["work", "time", "peak memory", "ten times the work: time", "peak memory", "bar", "met"]);
    let grows_linearly = growth()?;
    report::header(&["a million rows", "file", "time", "peak memory", "bar", "met"]);
    Ok(grows_linearly & million_rows()?)
}

fn growth() -> Result<bool> {
    let (rumors, state) = (workloads::write_table()?, files::scratch("state.json")?);
    let mut all_met = true;
    let rolls = [200_000, 2_000_000].map(|count| workloads::pipe_command(&rumors, count));
    all_met &= compare("`roll -n 200000`", rolls, 1.1)?;

    let sizes = [(10_000, decks(10_000)?), (100_000, decks(100_000)?)];
    let on_each = |arguments: &[&str]| {
        sizes.each_ref().map(|(_, file)| {
            let mut command = tablecast(arguments);
            command.arg(file);
            command
        })
    };
    all_met &= compare("load 10,000 tables", on_each(&["roll", "deck_0", "-f"]), MAX_GROWTH)?;
    all_met &= compare("`check` them", on_each(&["check"]), MAX_GROWTH)?;
    let mut saves = on_each(&["roll", "every_deck", "--limit", "steps=10000000", "-f"]);
    for (command, (count, _)) in saves.iter_mut().zip(&sizes) {
        let state = state.with_extension(format!("{count}.json"));
        let _ = fs::remove_file(&state);
        process::run(command.arg("--state").arg(state), &mut io::sink())?;
    }
    Ok(all_met & compare("load, restore, draw from each and save", saves, MAX_GROWTH)?)
}

fn compare(work: &str, [mut small, mut large]: [Command; 2], max_memory_growth: f64) -> Result<bool> {
    let (small, large) = (best(&mut small)?, best(&mut large)?);
    let (slower, larger) = (large.seconds / small.seconds, large.peak_bytes as f64 / small.peak_bytes as f64);
    let met = slower <= MAX_GROWTH && larger <= max_memory_growth;
    report::row(&[
        work,
        &duration(small.seconds),
        &megabytes(small.peak_bytes),
        &format!("{} ({}×)", duration(large.seconds), figure(slower)),
        &format!("{} ({}×)", megabytes(large.peak_bytes), figure(larger)),
        &format!("within {MAX_GROWTH}× and {max_memory_growth}×"),
        verdict(met),
    ]);
    Ok(met)
}

/// Writes decks of five cards, one of which draws from an earlier deck, and a macro of them all.
fn decks(count: usize) -> Result<PathBuf> {
    let deck = |number: usize| {
        let last = if number == 0 { "joker".to_owned() } else { format!("{{table:deck_{}}}", number / 2) };
        let rows =
            format!(r#""ace {number}", "two", {{"label": "three", "weight": 2}}, "{{roll:2d6}} coins", "{last}""#);
        format!(r#"{{"key": "deck_{number}", "mode": "deck", "table": [{rows}]}},"#)
    };
    let keys = (0..count).map(|number| format!("\"deck_{number}\","));
    let lines = (0..count).map(deck).chain([r#"{"key": "every_deck", "macro": ["#.to_owned()]).chain(keys);
    write_lines(&format!("decks-{count}.json"), "[", lines, "]}]")
}

fn million_rows() -> Result<bool> {
    type Row = fn(u32) -> String;
    const HEADER: &str = "| d1000000 | Find |\n|---|---|";
    // The last item is the most megabytes that it may take.
    let formats: [(&str, &str, &str, Row, Option<u64>); 6] = [
        ("JSON, labels", "json", "[", |row| format!("\"treasure number {row}\","), Some(500)),
        (
            "JSON, with weights",
            "json",
            "[",
            |row| format!(r#"{{"label": "treasure number {row}", "weight": {}}},"#, 1 + row % 9),
            Some(500),
        ),
        ("CSV, with weights", "csv", "weight,find", |row| format!("{},treasure number {row}", 1 + row % 9), Some(500)),
        ("Markdown, with ranges", "md", HEADER, |row| format!("| {row} | treasure number {row} |"), Some(300)),
        ("Markdown, longer rows", "md", HEADER, |row| format!("| {row} | a rather old treasure, number {row} |"), None),
        (
            "Markdown, two columns",
            "md",
            "| d1000000 | Find | Gold |\n|---|---|---|",
            |row| format!("| {row} | treasure {row} | {} |", row % 90),
            None,
        ),
    ];
    let mut all_met = true;
    for (format, extension, head, row, most) in formats {
        let tail = if head == "[" { "]" } else { "" };
        let file = write_lines(&format!("hoard.{extension}"), head, (1..=1_000_000).map(row), tail)?;
        let used = best(tablecast(&["roll", "hoard", "-f"]).arg(&file))?;
        let met = most.map(|most| used.peak_bytes < most * 1_000_000);
        let (size, bar) = (megabytes(file.metadata()?.len()), most.map(|most| format!("under {most} MB")));
        let (time, peak) = (duration(used.seconds), megabytes(used.peak_bytes));
        report::row(&[format, &size, &time, &peak, &bar.unwrap_or_default(), met.map_or("", verdict)]);
        all_met &= met != Some(false);
    }
    Ok(all_met)
}

/// Writes a file one line at a time, to keep this process's peak memory low.
fn write_lines(name: &str, head: &str, lines: impl Iterator<Item = String>, tail: &str) -> Result<PathBuf> {
    let path = files::scratch(name)?;
    let mut file = BufWriter::new(File::create(&path)?);
    [head.to_owned()].into_iter().chain(lines).try_for_each(|line| writeln!(file, "{line}"))?;
    write!(file, "{tail}")?;
    file.flush()?;
    Ok(path)
}

fn best(command: &mut Command) -> Result<Usage> {
    let mut best = process::run(command, &mut io::sink())?;
    for _ in 1..ROUNDS {
        best.seconds = best.seconds.min(process::run(command, &mut io::sink())?.seconds);
    }
    Ok(best)
}

fn megabytes(bytes: u64) -> String {
    format!("{} MB", figure(bytes as f64 / 1e6))
}
