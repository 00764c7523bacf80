use std::io;
use std::path::PathBuf;

use clap::Args;
use clap::builder::styling::Style;
use tablecast::{Limits, TableInfo};

use crate::columns::{self, Align};
use crate::loader::Loader;
use crate::options::{GameFiles, Sources};
use crate::output::{BOLD, DIM, Output};
use crate::report::CommandResult;

/// Lists the tables that are loaded
#[derive(Args)]
#[command(after_help = "Examples:\n  tablecast list\n  tablecast list -f notes/")]
pub struct List {
    /// The same as -f
    #[arg(value_name = "PATH")]
    more_paths: Vec<PathBuf>,

    #[command(flatten)]
    sources: Sources,

    #[command(flatten)]
    game: GameFiles,

    /// Prints one JSON object for each table
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(mut self, limits: Limits) -> CommandResult {
        self.sources.paths.append(&mut self.more_paths);
        let library = Loader::new(&self.sources, &self.game, limits)?.library_with_all_warnings()?;
        let (tables, mut out): (Vec<_>, _) = (library.tables().collect(), Output::new());
        if self.json {
            tables.iter().try_for_each(|table| out.line(table.to_json()))?;
        } else {
            for (index, group) in tables.chunk_by(|a, b| heading(a) == heading(b)).enumerate() {
                out.raw(if index == 0 { "" } else { "\n" })?;
                print_group(&mut out, group)?;
            }
        }
        Ok(out.finish()?)
    }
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
        "table" if names.len() > MAX_LISTED + 1 => {
            format!("{} and {} more", names[..MAX_LISTED].join(" "), names.len() - MAX_LISTED)
        }
        "table" => names.join(" "),
        kind => format!("({kind})"),
    }
}
