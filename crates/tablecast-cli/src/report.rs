//! Errors and warnings on standard error, with the source underlined.

use std::collections::HashSet;
use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use clap::builder::styling::AnsiColor;
use tablecast::{Code, Diagnostic, Error, Severity};

use crate::output::printable;

/// Why a command stopped.
pub enum Failure {
    Error(Error),
    /// The error has been printed already.
    Reported,
    /// The reader of the output has gone, as `head` does. This counts as success.
    ClosedPipe,
}

pub type CommandResult = Result<(), Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::Error(error)
    }
}

/// For errors in writing the output.
impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Failure {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::Error(host_error(format!("cannot write the output: {cause}"))),
        }
    }
}

pub fn host_error(message: String) -> Error {
    Error::new(Code::Host, message)
}

pub fn error(error: &Error) {
    print(&render(error, Severity::Error));
}

pub fn print(message: &str) {
    // If standard error cannot be written, there is nowhere to report that.
    let _ = writeln!(anstream::stderr(), "{message}");
}

/// Renders a diagnostic in rustc's style, in colour. `anstream` removes the colour when the output is not a terminal.
pub fn render(diagnostic: &Diagnostic, severity: Severity) -> String {
    let level = if severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let mut title = level.primary_title(printable(diagnostic.message()));
    if diagnostic.code() != Code::Host {
        title = title.id(diagnostic.code().name());
    }
    let mut group = Group::with_title(title);
    let mut place = None;
    if let (Some((text, marked)), Some(file), Some(line)) = (diagnostic.excerpt(), diagnostic.file(), diagnostic.line())
    {
        let marked = printable(&text[..marked.start]).len()..printable(&text[..marked.end]).len();
        let snippet = Snippet::source(printable(text)).line_start(line).path(PLACEHOLDER);
        group = group.element(snippet.annotation(AnnotationKind::Primary.span(marked)));
        place = Some(format!("{}:{line}:{}", printable(file), diagnostic.column().unwrap_or(1)));
    }
    if let Some(help) = diagnostic.help() {
        group = group.element(Level::HELP.message(printable(help)));
    }
    let rendered = Renderer::styled().term_width(120).render(&[group]);
    // The renderer counts columns from the start of the excerpt, which is wrong when that is only a part of a long
    // line. So the position that it printed is replaced with the true one.
    match (place, rendered.split_once(PLACEHOLDER)) {
        (Some(place), Some((before, after))) => {
            format!("{before}{place}{}", &after[after.find('\n').unwrap_or(after.len())..])
        }
        _ => rendered,
    }
}

/// Stands in for `file:line:column` while a message is rendered. It is a Unicode noncharacter, so no message has it.
const PLACEHOLDER: &str = "\u{fdd0}";

/// Prints each warning once, however many results cause it.
#[derive(Default)]
pub struct Warnings {
    seen: HashSet<String>,
}

impl Warnings {
    const MAX_SHOWN: usize = 100;

    pub fn add(&mut self, warnings: &[Diagnostic]) {
        for warning in warnings {
            if self.seen.len() < Self::MAX_SHOWN && self.seen.insert(format!("{:?}{warning}", warning.column())) {
                print(&render(warning, Severity::Warning));
                if self.seen.len() == Self::MAX_SHOWN {
                    print("There may be more warnings: `tablecast check` lists all that it can find.");
                }
            }
        }
    }

    /// Like [`report`](Warnings::report), with one line for each, for problems that the user did not ask about.
    pub fn report_briefly(problems: &[Diagnostic], strict: bool) -> CommandResult {
        const MAX_LINES: usize = 10;
        let (level, colour) = if strict { ("error", AnsiColor::BrightRed) } else { ("warning", AnsiColor::Yellow) };
        let style = colour.on_default().bold();
        for problem in problems.iter().take(MAX_LINES) {
            let code = if problem.code() == Code::Host { String::new() } else { format!("[{}]", problem.code()) };
            let place = problem.file().zip(problem.line()).map(|(file, line)| format!("{file}:{line}: "));
            let line = (place.unwrap_or_default() + problem.message()).replace('\n', " ");
            print(&format!("{style}{level}{code}{style:#}: {}", printable(&line)));
        }
        if problems.len() > MAX_LINES {
            print(&format!("There are {} more: `tablecast check` lists them.", problems.len() - MAX_LINES));
        }
        if strict && !problems.is_empty() { Err(Failure::Reported) } else { Ok(()) }
    }

    /// Prints warnings. If `strict`, it prints them as errors and fails.
    pub fn report(warnings: &[Diagnostic], strict: bool) -> CommandResult {
        if strict && !warnings.is_empty() {
            warnings.iter().take(Self::MAX_SHOWN).for_each(error);
            return Err(Failure::Reported);
        }
        Warnings::default().add(warnings);
        Ok(())
    }
}
