//! Prints odds as text: a bar chart for numbers, and lists of results and of rows.

use std::io;

use clap::builder::styling::{AnsiColor, Style};
use tablecast::{Odds, Possibility, RowChance, RowOdds};

use crate::columns::{self, Align};
use crate::output::{BOLD, DIM, Output};

const SCREENFUL: usize = 20;
/// Enough to chart every total of a d100.
const MAX_BARS: usize = 100;
const BAR_WIDTH: f64 = 40.0;
const BAR: Style = AnsiColor::Cyan.on_default();
/// A longer fraction is too hard to read, so only its percentage is shown.
const MAX_FRACTION_LENGTH: usize = 15;

pub fn results(out: &mut Output, odds: &Odds, count: Option<usize>) -> io::Result<()> {
    let shown = match odds.mean() {
        Some(_) => chart(out, odds, count.unwrap_or(MAX_BARS))?,
        None => list(out, odds, count.unwrap_or(SCREENFUL))?,
    };
    if let (Some(mean), Some(spread)) = (odds.mean(), odds.spread()) {
        let of = if odds.is_mean_of_listed() { " (of the totals worked out)" } else { "" };
        out.line(format_args!("Mean {}, spread {}{of}.", decimal(mean), decimal(spread)))?;
    }
    let (all, noun) = (odds.outcomes(), if odds.mean().is_some() { "total" } else { "result" });
    if shown.len() < all.len() {
        let hidden = sum(all) - sum(shown.iter().copied());
        let more = pluralize(all.len() - shown.len(), &format!("more {noun}"));
        out.styled(DIM, &format!("Not shown: {more}, {} together. Use --all or -n COUNT.\n", percent(hidden)))?;
    }
    out.styled(DIM, &format!("{}\n", method_note(odds, noun)))
}

/// Returns the last line, which says whether the odds are exact or sampled, and whether anything was cut off.
fn method_note(odds: &Odds, noun: &str) -> String {
    let rest = percent(odds.rest().to_f64());
    match (odds.samples().zip(odds.margin()), odds.rest().is_zero()) {
        (Some((samples, margin)), true) => sampling_note(samples, margin),
        (Some((samples, margin)), false) => format!("{} {rest} of the rolls failed.", sampling_note(samples, margin)),
        (None, true) => format!("Exact: {}, nothing cut off.", pluralize(odds.outcomes().len(), noun)),
        (None, false) => format!("Exact, but {rest} was cut off, so each chance is at least this much."),
    }
}

fn sampling_note(samples: u64, margin: f64) -> String {
    format!(
        "Not exact: sampled from {}, so chances are within ±{}.",
        pluralize(samples as usize, "roll"),
        percent(margin)
    )
}

fn chart<'o>(out: &mut Output, odds: &'o Odds, count: usize) -> io::Result<Vec<&'o Possibility>> {
    let mut shown = likeliest(odds.outcomes(), count, Possibility::probability);
    // Only the totals of plain dice come in ascending order.
    shown.sort_by(|one, other| {
        let at_least = |outcome: &Possibility| outcome.at_least().unwrap_or_default();
        at_least(other).total_cmp(&at_least(one)).then(one.total().cmp(&other.total()))
    });
    let tallest = shown.iter().map(|outcome| outcome.probability()).fold(0.0, f64::max);
    let row = |outcome: &&Possibility| {
        let (chance, at_least) = (outcome.probability(), outcome.at_least().unwrap_or_default());
        [outcome.text().to_owned(), percent(chance), percent(at_least), bar(chance / tallest)]
    };
    let heading = ["total", "chance", "at least", ""].map(str::to_owned);
    let layout = [(Align::Right, BOLD), (Align::Right, Style::new()), (Align::Right, DIM), (Align::Left, BAR)];
    columns::print(out, layout, &[heading].into_iter().chain(shown.iter().map(row)).collect::<Vec<_>>())?;
    Ok(shown)
}

fn bar(height: f64) -> String {
    let eighths = (height * BAR_WIDTH * 8.0).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

fn list<'o>(out: &mut Output, odds: &'o Odds, count: usize) -> io::Result<Vec<&'o Possibility>> {
    let shown: Vec<_> = odds.outcomes().iter().take(count).collect();
    let fraction =
        |outcome: &Possibility| Some(outcome.chance().to_string()).filter(|it| it.len() <= MAX_FRACTION_LENGTH);
    let mut rows = Vec::new();
    for outcome in &shown {
        let text = if outcome.text().is_empty() { "(nothing)" } else { outcome.text() };
        let fraction = odds.is_exact().then(|| fraction(outcome)).flatten().unwrap_or_default();
        let mut chance = [percent(outcome.probability()), fraction];
        for line in text.split('\n') {
            let [percent, fraction] = std::mem::take(&mut chance);
            rows.push([percent, fraction, line.to_owned()]);
        }
    }
    columns::print(out, [(Align::Right, BOLD), (Align::Right, DIM), (Align::Left, Style::new())], &rows)?;
    Ok(shown)
}

pub fn rows(out: &mut Output, odds: &RowOdds, count: Option<usize>) -> io::Result<()> {
    let shown = likeliest(odds.rows(), count.unwrap_or(usize::MAX), RowChance::seen);
    let mut lines = Vec::new();
    for table in shown.chunk_by(|one, other| (one.key(), one.table()) == (other.key(), other.table())) {
        let (key, name) = (table[0].key(), table[0].table());
        let name = if name == "default" { key.to_owned() } else { format!("{key}:{name}") };
        lines.extend((!lines.is_empty()).then(Default::default));
        lines.push(["seen".to_owned(), "on average".to_owned(), name]);
        let label =
            |row: &RowChance| if row.label().is_empty() { format!("(row {})", row.row()) } else { row.label().into() };
        lines.extend(
            table.iter().map(|row| [percent(row.seen()), decimal(row.expected()), format!("  {}", label(row))]),
        );
    }
    columns::print(out, [(Align::Right, Style::new()), (Align::Right, DIM), (Align::Left, Style::new())], &lines)?;
    if shown.len() < odds.rows().len() {
        out.styled(DIM, &format!("Not shown: {}.\n", pluralize(odds.rows().len() - shown.len(), "rarer row")))?;
    }
    let method = match odds.samples().zip(odds.margin()) {
        Some((samples, margin)) => format!("{} Rare rows may be missing.", sampling_note(samples, margin)),
        None if odds.rows().is_empty() => "No table's row comes up in this.".to_owned(),
        None => format!("Exact: {}, nothing cut off.", pluralize(odds.rows().len(), "row")),
    };
    out.styled(DIM, &format!("{method}\n"))
}

/// Returns the `count` most likely items, in their original order.
fn likeliest<T>(all: &[T], count: usize, chance: fn(&T) -> f64) -> Vec<&T> {
    let mut ranked: Vec<_> = all.iter().map(chance).enumerate().collect();
    ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
    ranked.truncate(count);
    ranked.sort_by_key(|(position, _)| *position);
    ranked.into_iter().map(|(position, _)| &all[position]).collect()
}

fn sum<'o>(outcomes: impl IntoIterator<Item = &'o Possibility>) -> f64 {
    outcomes.into_iter().map(Possibility::probability).sum()
}

/// Formats a chance that is known to be above 0, even if it has underflowed to 0 as a float.
fn percent(chance: f64) -> String {
    tablecast::internal::percent(chance.clamp(f64::MIN_POSITIVE, 1.0))
}

fn decimal(number: f64) -> String {
    match number {
        f64::INFINITY => "infinite".to_owned(),
        _ if number != 0.0 && number.abs() < 0.00005 => format!("{number:.1e}"),
        _ => format!("{number:.4}").trim_end_matches('0').trim_end_matches('.').to_owned(),
    }
}

fn pluralize(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", indicatif::HumanCount(count as u64), if count == 1 { "" } else { "s" })
}
