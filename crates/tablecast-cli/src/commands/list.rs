use std::io;
use std::path::PathBuf;

use clap::Args;
use clap::builder::styling::Style;
use tablecast::internal::json;
use tablecast::{Limits, Roller, TableInfo};

use crate::columns::{self, Align};
use crate::loader::Loader;
use crate::options::{GameFiles, Sources};
use crate::output::{BOLD, DIM, Output};
use crate::report::CommandResult;
use crate::state_file;
use crate::stored::Stored;

/// Lists the tables that are loaded, and the records and values in a state
#[derive(Args)]
#[command(after_help = "Examples:\n  tablecast list\n  tablecast list -f notes/\n  tablecast list --state game.json")]
pub struct List {
    /// The same as -f
    #[arg(value_name = "PATH")]
    more_paths: Vec<PathBuf>,

    #[command(flatten)]
    sources: Sources,

    #[command(flatten)]
    game: GameFiles,

    /// Lists every loose table too, such as a plain list under a heading
    #[arg(long)]
    all: bool,

    /// Prints one JSON object for each table
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(mut self, limits: Limits) -> CommandResult {
        self.sources.paths.append(&mut self.more_paths);
        let library = Loader::new(&self.sources, &self.game, limits)?.library_with_all_warnings()?;
        let tables: Vec<_> = if self.all { library.all_tables().collect() } else { library.tables().collect() };
        let mut out = Output::new();
        if self.json {
            tables.iter().try_for_each(|table| out.line(table.to_json()))?;
        } else {
            for (index, group) in tables.chunk_by(|a, b| heading(a) == heading(b)).enumerate() {
                out.raw(if index == 0 { "" } else { "\n" })?;
                print_group(&mut out, group)?;
            }
        }
        if let Some(roller) = self.game.state.map(|path| state_file::load(&path, &library)).transpose()?.flatten() {
            print_state(&mut out, &roller, self.json)?;
        }
        Ok(out.finish()?)
    }
}

fn print_state(out: &mut Output, roller: &Roller, as_json: bool) -> io::Result<()> {
    /// A longer value is cut short. `show` gives all of it.
    const MAX_CHARACTERS: usize = 60;
    let mut rows = Vec::new();
    for name in roller.records().chain(roller.stored_names()) {
        let (kind, about) = match Stored::find(roller, name) {
            Some(Stored::Record(record)) => ("stored-record", format!("(made from {})", record.key())),
            Some(Stored::Value(_, value)) => ("stored-value", value.to_string().replace('\n', " ")),
            None => continue,
        };
        if as_json {
            // It has the properties that a table has, for programs that expect them on each line.
            let line = serde_json::json!({
                "key": name, "name": name, "title": name, "kind": kind, "file": null, "line": null, "id": null,
                "author": null, "description": about, "source": null, "tags": [], "mode": "random", "subtables": [],
                "dependencies": [], "inputs": [], "loose": false,
            });
            out.raw(&(json::to_string(&line) + "\n"))?;
            continue;
        }
        let cut = about.char_indices().nth(MAX_CHARACTERS).map(|(at, _)| format!("{}…", &about[..at]));
        rows.push([format!("  {name}"), cut.unwrap_or(about)]);
    }
    if rows.is_empty() {
        return Ok(());
    }
    out.styled(BOLD, "\nIn the state\n")?;
    columns::print(out, [(Align::Left, Style::new()), (Align::Left, DIM)], &rows)
}

fn heading<'a>(table: &TableInfo<'a>) -> &'a str {
    table.file().unwrap_or(if table.kind() == "names" { "Built-in name lists" } else { "Built in" })
}

fn print_group(out: &mut Output, tables: &[TableInfo]) -> io::Result<()> {
    out.styled(BOLD, heading(&tables[0]))?;
    out.raw("\n")?;
    if tables[0].file().is_none() && tables[0].kind() == "names" {
        let keys: Vec<_> = tables.iter().map(TableInfo::key).collect();
        return keys.chunks(8).try_for_each(|keys| out.line(format!("  {}", keys.join("  "))));
    }
    let row = |table: &TableInfo| {
        let title = if table.title() == table.key() { "" } else { table.title() };
        [format!("  {}", table.key()), title.to_owned(), summary(table)]
    };
    let layout = [(Align::Left, Style::new()), (Align::Left, Style::new()), (Align::Left, DIM)];
    columns::print(out, layout, &tables.iter().map(row).collect::<Vec<_>>())
}

/// Returns a table's first few subtables, or its kind if it is not an ordinary table.
fn summary(table: &TableInfo) -> String {
    const MAX_LISTED: usize = 4;
    let names: Vec<_> = table.subtables().filter(|name| *name != "default").map(|name| format!(":{name}")).collect();
    match table.kind() {
        _ if table.is_loose() => "(loose)".to_owned(),
        "table" if names.len() > MAX_LISTED + 1 => {
            format!("{} and {} more", names[..MAX_LISTED].join(" "), names.len() - MAX_LISTED)
        }
        "table" => names.join(" "),
        kind => format!("({kind})"),
    }
}
