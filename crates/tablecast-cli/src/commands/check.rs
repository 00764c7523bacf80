use std::collections::HashSet;
use std::io;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Args, ValueHint};
use tablecast::{Code, Diagnostic, Document, Limits, Severity};

use crate::files::{self, Reader};
use crate::loader::{HOW_TO_ADD_A_TABLE, build, paths_or_default};
use crate::options::GameFiles;
use crate::output::Output;
use crate::report::{self, CommandResult, Failure, host_error};
use crate::state_file;

/// The most findings that are printed, unless `--json` is given.
const MAX_SHOWN: usize = 500;

/// Finds mistakes in tables before play
#[derive(Args)]
#[command(after_help = "Examples:\n  tablecast check notes/\n  tablecast check swamp.json -f shared/ --strict")]
pub struct Check {
    /// The files and folders to check, or - for standard input [default: $TABLECAST_PATH]
    #[arg(value_name = "PATH", value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,

    /// More tables that those may refer to, which are not checked; repeatable
    #[arg(short = 'f', long = "file", value_name = "PATH", value_hint = ValueHint::AnyPath)]
    others: Vec<PathBuf>,

    #[command(flatten)]
    game: GameFiles,

    /// Keeps quiet about a code, such as range-gap; repeatable
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = code_parser(), hide_possible_values = true)]
    allow: Vec<Code>,

    /// Also finds the rows that say to roll on a table which is not loaded
    #[arg(long)]
    follow: bool,

    /// Fails on any warning
    #[arg(long)]
    strict: bool,

    /// Prints one JSON object for each finding
    #[arg(long)]
    json: bool,
}

fn code_parser() -> impl TypedValueParser<Value = Code> {
    let names = PossibleValuesParser::new(Code::ALL.iter().map(|code| code.name()));
    names.try_map(|name| Code::from_name(&name).ok_or("there is no such code"))
}

struct Report {
    findings: Vec<Diagnostic>,
    tables: usize,
    files: usize,
    /// The files that were named and have no table. That is no mistake, but their author may not know it.
    without_tables: Vec<String>,
}

impl Check {
    pub fn run(self, limits: Limits) -> CommandResult {
        let (paths, others) = match (&self.paths[..], paths_or_default(&self.others)) {
            ([], others) if others.is_empty() => {
                clap::Error::raw(ErrorKind::MissingRequiredArgument, "name a file or a folder to check\n").exit()
            }
            ([], others) => (others, Vec::new()),
            (paths, others) => (paths.to_vec(), others),
        };
        let mut report = Report::new(&paths, &others, &self.game, self.follow, limits);
        report.findings.retain(|finding| !self.allow.contains(&finding.code()));
        let printed = if self.json { report.print_json() } else { report.print() };
        let fails = report.findings.iter().any(|finding| self.strict || finding.severity() == Severity::Error);
        match printed.map_err(Failure::from) {
            Ok(()) | Err(Failure::ClosedPipe) if fails => Err(Failure::Reported),
            printed => printed,
        }
    }
}

impl Report {
    fn new(paths: &[PathBuf], others: &[PathBuf], game: &GameFiles, follow: bool, limits: Limits) -> Report {
        let mut reader = Reader::new(limits).excluding(game);
        let mut findings: Vec<_> = paths.iter().filter_map(|path| reader.add(path).err()).collect();
        findings.append(&mut reader.unreadable);
        let files = reader.documents.len();
        if files == 0 && findings.is_empty() {
            findings.push(host_error("there is no table file to check".to_owned()));
        }
        let named: HashSet<_> = paths.iter().map(|path| files::display_name(path)).collect();
        let empty = reader.documents.iter().filter(|document| document.is_empty() && document.diagnostics().is_empty());
        let without_tables = empty.map(|it| it.file().to_owned()).filter(|file| named.contains(file)).collect();
        findings.extend(others.iter().filter_map(|path| reader.add(path).err()));
        let (checked, others_read) = reader.documents.split_at(files);
        // As in every command, a file that is named directly must load. So if one of the others has no tables, its
        // findings are reported after all.
        let named: HashSet<_> = others.iter().map(|path| files::display_name(path)).collect();
        let unchecked = others_read.iter().filter(|document| !(document.is_empty() && named.contains(document.file())));
        let unchecked: HashSet<_> = unchecked.map(|document| document.file().to_owned()).collect();
        let tables = checked.iter().map(Document::len).sum();
        reader.add_used_files();
        let library = build(reader.documents, limits);
        let is_checked = |finding: &Diagnostic| finding.file().is_none_or(|file| !unchecked.contains(file));
        let world = files::read_world(game, &limits).map_err(|error| findings.push(error)).ok().flatten();
        let found = world.map_or_else(|| library.check(), |world| library.check_with_world(&world));
        let instructions = if follow { library.check_instructions() } else { Vec::new() };
        findings.extend(found.into_iter().chain(instructions).filter(is_checked));
        match game.state.as_deref().map(|path| state_file::load(path, &library)) {
            Some(Ok(Some(roller))) => findings.extend(roller.check_state()),
            Some(Err(error)) => findings.push(error),
            Some(Ok(None)) | None => {}
        }
        Report { findings, tables, files, without_tables }
    }

    fn print_json(&self) -> io::Result<()> {
        let mut out = Output::new();
        self.findings.iter().try_for_each(|finding| out.raw(&(finding.to_json() + "\n")))?;
        out.finish()
    }

    fn print(&self) -> io::Result<()> {
        for finding in self.findings.iter().take(MAX_SHOWN) {
            report::print(&(report::render(finding, finding.severity()) + "\n"));
        }
        if self.findings.len() > MAX_SHOWN {
            report::print(&format!("These are the first {MAX_SHOWN} findings; --json lists all."));
        }
        let errors = self.findings.iter().filter(|finding| finding.severity() == Severity::Error).count();
        let verdict = match (errors, self.findings.len() - errors) {
            (0, 0) => "no mistakes found".to_owned(),
            (errors, 0) => pluralize(errors, "error"),
            (0, warnings) => pluralize(warnings, "warning"),
            (errors, warnings) => format!("{} and {}", pluralize(errors, "error"), pluralize(warnings, "warning")),
        };
        let mut out = Output::new();
        for file in &self.without_tables {
            out.line(format!("There is no table in {file}. To make one, {HOW_TO_ADD_A_TABLE}."))?;
        }
        if self.tables == 0 && self.findings.is_empty() {
            if self.without_tables.len() < self.files {
                let help = "A plain list is checked once its heading ends in `($list)`, or a table refers to it";
                out.line(format!("There is no table in {}. {help}.", pluralize(self.files, "file")))?;
            }
            return out.finish();
        }
        out.line(format!(
            "Checked {} in {}: {verdict}.",
            pluralize(self.tables, "table"),
            pluralize(self.files, "file")
        ))?;
        out.finish()
    }
}

fn pluralize(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
