//! Collects the findings of all passes, sorts them, removes duplicates and allowed codes, and sets their severity.

use std::collections::HashMap;
use std::sync::Arc;

use crate::diagnostic::{Code, Diagnose, Diagnostic, Severity};
use crate::program::{Program, TableId};
use crate::source::Place;

/// The findings so far.
pub struct Findings<'a> {
    program: &'a Program,
    /// Each finding, and whether its table allows its code.
    found: Vec<(Diagnostic, bool)>,
}

impl<'a> Findings<'a> {
    /// Starts with the problems found while loading. Dice that do not fit are left to [`ranges`](super::ranges), which
    /// names the rows and knows the modifiers that references use.
    pub fn new(program: &'a Program) -> Findings<'a> {
        let identity = |place: &Place| (Arc::as_ptr(&place.source), place.span);
        let allowing = program.tables.listed().map(|(_, table)| table).filter(|table| !table.allowed.is_empty());
        let allowed: HashMap<_, _> = allowing.map(|table| (identity(&table.place), &table.allowed)).collect();
        let problems = program.problems.iter().chain(&program.hints);
        let found = problems.filter(|problem| !problem.code().is_dice_misfit()).map(|problem| {
            let allowed = problem.place().and_then(|place| allowed.get(&identity(place)));
            (problem.clone(), allowed.is_some_and(|codes| codes.contains(&problem.code())))
        });
        Findings { program, found: found.collect() }
    }

    pub fn empty(program: &'a Program) -> Findings<'a> {
        Findings { program, found: Vec::new() }
    }

    /// Adds a finding about a table. A `limit` error that a roll would give becomes a `runaway` warning.
    pub fn add(&mut self, table: TableId, finding: Diagnostic) {
        let (is_in_use, table) = (self.program.is_in_use(table), &self.program.tables[table]);
        let mut finding = finding.or_at(&table.place);
        if let (Code::Limit, Some(place)) = (finding.code(), finding.place()) {
            finding = Diagnostic::warning(Code::Runaway, finding.message()).or_at(place);
        }
        let is_allowed = !is_in_use || table.allowed.contains(&finding.code());
        self.found.push((finding, is_allowed));
    }

    pub fn has_any_in(&self, file: &str) -> bool {
        self.found.iter().any(|(finding, _)| finding.file() == Some(file))
    }

    /// Returns the findings that are not allowed, sorted by file and position.
    pub fn finish(mut self) -> Vec<Diagnostic> {
        // Two tables can share a finding. The allowed copy sorts first and survives `dedup_by`, so either table can
        // allow it.
        self.found.sort_by(|a, b| sort_key(&a.0).cmp(&sort_key(&b.0)).then(b.1.cmp(&a.1)));
        self.found.dedup_by(|a, b| sort_key(&a.0) == sort_key(&b.0));
        let mut by_file = HashMap::new();
        let mut file_allows = |finding: &Diagnostic| {
            finding.place().is_some_and(|Place { source, .. }| {
                by_file
                    .entry(Arc::as_ptr(source))
                    .or_insert_with(|| codes_allowed_in(&source.text))
                    .contains(&finding.code())
            })
        };
        let kept = self.found.into_iter().filter(|(finding, is_allowed)| !is_allowed && !file_allows(finding));
        kept.map(|(finding, _)| with_severity_and_help(finding)).collect()
    }
}

fn sort_key(finding: &Diagnostic) -> (Option<&str>, Option<u32>, Code, &str) {
    (finding.file(), finding.place().map(|place| place.span.start), finding.code(), finding.message())
}

/// The codes after each `tablecast: allow` in a file.
fn codes_allowed_in(text: &str) -> Vec<Code> {
    let lists = text.split("tablecast:").skip(1).filter_map(|rest| rest.trim_start().strip_prefix("allow "));
    let mut codes = Vec::new();
    for line in lists.filter_map(|list| list.lines().next()) {
        let words = line.split(|c: char| !c.is_alphabetic() && c != '-').map(|word| word.trim_matches('-'));
        codes.extend(words.filter(|word| !word.is_empty()).map_while(Code::from_name));
    }
    codes.sort();
    codes.dedup();
    codes
}

/// Gives a finding the severity of its code, and default help if it has none.
fn with_severity_and_help(finding: Diagnostic) -> Diagnostic {
    use Severity::{Error, Warning};
    let (severity, default_help) = match finding.code() {
        Code::Syntax => (Error, "mend the text here, or just before it"),
        Code::UnknownTable => (Error, "correct the key, or load the file that has this table"),
        Code::UnknownSubtable => (Error, "correct the name, or add what it names"),
        Code::DuplicateKey => (Error, "rename or remove one of the two"),
        Code::BadWeight => (Error, "a weight is a number such as 3 or 0.5; 0 means never"),
        Code::BadDice => (Error, "dice are written like `d20`, `3d6+2` or `4d6kh3`"),
        Code::EmptyTable => (Error, "give it a row that can come up, or remove it"),
        Code::EndlessLoop => (Error, "give one of these tables a row that does not lead back"),
        Code::UnknownToken => (Warning, "correct it, or write `\\{` for a brace that is only text"),
        Code::MisspeltField => (Warning, "correct the name, or remove it"),
        Code::RangeGap => (Warning, "widen a row's range, or add a row"),
        Code::Runaway => (Warning, "ask for less, or raise the limit"),
        _ => (finding.severity(), ""),
    };
    let finding = finding.with_severity(severity);
    if finding.help().is_some() || default_help.is_empty() { finding } else { finding.with_help(default_help) }
}
