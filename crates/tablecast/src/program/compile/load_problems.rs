//! Decides which tables each warning from loading concerns, so that a roll can give only those of the tables it meets.

use std::collections::{HashMap, HashSet};

use crate::diagnostic::{Code, Diagnose, Severity};
use crate::model::File;
use crate::source::Span;

/// The most problems that are kept for one table. They are looked at on every draw, and `check` has the rest.
pub const MAX_PER_TABLE: usize = 5;

/// For each table of a file, the indexes of the warnings about it. The file's problems are numbered from `first`.
pub fn by_table(file: &File, first: usize) -> Vec<Vec<usize>> {
    let claimed: HashSet<&Span> = file.tables.iter().flat_map(|table| &table.warning_spans).collect();
    let (mut by_span, mut of_whole_file) = (HashMap::<Span, Vec<usize>>::new(), Vec::new());
    for (index, problem) in (first..).zip(&file.problems).filter(|(_, it)| it.severity() == Severity::Warning) {
        match problem.place().filter(|place| claimed.contains(&place.span)) {
            Some(place) => add(by_span.entry(place.span).or_default(), [index]),
            // What was skipped is in no table that can be rolled.
            None if problem.code() == Code::Skipped => {}
            None => add(&mut of_whole_file, [index]),
        }
    }
    let of_table = |spans: &[Span]| {
        let mut problems = of_whole_file.clone();
        add(&mut problems, spans.iter().filter_map(|span| by_span.get(span)).flatten().copied());
        problems
    };
    file.tables.iter().map(|table| of_table(&table.warning_spans)).collect()
}

/// Adds the problems that are new, as long as there is room.
pub fn add(problems: &mut Vec<usize>, more: impl IntoIterator<Item = usize>) {
    for problem in more {
        if problems.len() < MAX_PER_TABLE && !problems.contains(&problem) {
            problems.push(problem);
        }
    }
}
