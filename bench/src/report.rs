//! Markdown tables on standard output.

use crate::comparison::Bar;

pub fn header(columns: &[&str]) {
    println!();
    row(columns);
    println!("|{}", "---|".repeat(columns.len()));
}

pub fn row(cells: &[&str]) {
    println!("| {} |", cells.join(" | "));
}

/// Prints one comparison, and returns whether it meets its bar.
pub fn ratio(work: &str, ours: f64, peer: &str, theirs: f64, bar: Bar) -> bool {
    let (faster, slower) =
        (format!("{}× as fast", figure(theirs / ours)), format!("{}× its time", figure(ours / theirs)));
    let (ratio, bar, met) = match bar {
        Bar::TimesAsFast(least) => (faster, format!("at least {least}×"), Some(theirs / ours >= least)),
        Bar::WithinTimes(most) => (slower, format!("within {most}×"), Some(ours / theirs <= most)),
        Bar::None => (if ours <= theirs { faster } else { slower }, String::new(), None),
    };
    row(&[work, &duration(ours), peer, &duration(theirs), &ratio, &bar, met.map_or("", verdict)]);
    met != Some(false)
}

pub fn verdict(met: bool) -> &'static str {
    if met { "yes" } else { "**no**" }
}

pub fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|&(size, _)| seconds >= size).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", figure(seconds / size))
}

/// Formats a number with two significant digits, or as a whole number if it has more.
pub fn figure(number: f64) -> String {
    let places = usize::from(number < 10.0) + usize::from(number < 1.0);
    format!("{number:.places$}")
}
