use std::io;

use clap::Args;
use clap::builder::styling::Style;
use tablecast::internal::Diagnose;
use tablecast::internal::percent;
use tablecast::{Code, Error, Limits, Mode, Roller, ShownRow, ShownTable, TableInfo};

use crate::columns::{self, Align};
use crate::loader::Loader;
use crate::options::{GameFiles, Sources};
use crate::output::{BOLD, DIM, Output};
use crate::report::{CommandResult, Warnings};
use crate::state_file;
use crate::stored::Stored;

/// Shows one table with each row's chance, or a record or value in a state
#[derive(Args)]
#[command(after_help = "\
Examples:
  tablecast show weather
  tablecast show swamp:night -f notes/
  tablecast show reaction@+2 -f notes/        the chances with a modifier
  tablecast show rumor --state game.json      and how many cards are left
  tablecast show mayor --state game.json      a record or a stored value")]
pub struct Show {
    /// KEY[:SUBTABLE][FILTER][#COLUMN][@ROLL], a file, or a name in the state
    target: String,

    #[command(flatten)]
    sources: Sources,

    #[command(flatten)]
    game: GameFiles,

    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

impl Show {
    pub fn run(self, limits: Limits) -> CommandResult {
        let (library, target) = Loader::new(&self.sources, &self.game, limits)?.library_for(&self.target)?;
        let saved = self.game.state.as_deref().map(|path| state_file::load(path, &library)).transpose()?.flatten();
        let (kept, mut out) = (saved.as_ref().and_then(|roller| Stored::find(roller, &self.target)), Output::new());
        // A value is often stored under the name of the table that gave it, such as `weather`. Then both are shown.
        match (library.show(&target), kept) {
            (Err(_), Some(kept)) => kept.print(&mut out, self.json)?,
            (Err(error), None) => return Err(with_stored_names(error, &self.target, saved.as_ref()).into()),
            (Ok(shown), kept) => {
                let about = library.all_tables().find(|table| table.key() == shown.key());
                let problems: Vec<_> = about.iter().flat_map(TableInfo::diagnostics).cloned().collect();
                Warnings::report(&problems, self.sources.strict)?;
                if self.json {
                    let stored = kept.map(|kept| format!(r#","stored":{}"#, kept.to_json())).unwrap_or_default();
                    let table = shown.to_json();
                    out.raw(&format!("{}{stored}}}\n", table.strip_suffix('}').unwrap_or(&table)))?;
                } else {
                    kept.iter().try_for_each(|kept| kept.print(&mut out, false).and_then(|()| out.raw("\n")))?;
                    let cards = saved.map(|roller| roller.cards_left(&target)).transpose()?.flatten();
                    print_heading(&mut out, &shown, about, cards)?;
                    print_rows(&mut out, &shown, about)?;
                }
            }
        }
        Ok(out.finish()?)
    }
}

/// Suggests a name in the state, if one is near to a key that was not found.
fn with_stored_names(error: Error, typed: &str, saved: Option<&Roller>) -> Error {
    match saved.filter(|_| error.code() == Code::UnknownTable && error.help().is_none()) {
        Some(roller) => error.suggesting(typed, roller.records().chain(roller.stored_names())),
        None => error,
    }
}

fn print_rows(out: &mut Output, shown: &ShownTable, about: Option<TableInfo>) -> io::Result<()> {
    let row = |(index, row): (usize, &ShownRow)| {
        let rolls = row
            .range()
            .map_or_else(|| if shown.dice().is_some() { "-".into() } else { (index + 1).to_string() }, str::to_owned);
        [format!("  {rolls}"), percent(row.chance().to_f64()), row_text(row)]
    };
    let layout = [(Align::Right, DIM), (Align::Right, DIM), (Align::Left, Style::new())];
    columns::print(out, layout, &shown.rows().iter().enumerate().map(row).collect::<Vec<_>>())?;
    let others: Vec<_> = about.iter().flat_map(TableInfo::subtables).filter(|name| *name != shown.subtable()).collect();
    if !others.is_empty() {
        out.styled(DIM, &format!("Other subtables: {}\n", others.join(", ")))?;
    }
    if shown.rows().iter().any(|row| row.when().is_some() || row.weight().is_some() || row.is_once()) {
        out.styled(DIM, "These chances leave out the rows' settings. `tablecast odds` takes them in.\n")?;
    }
    for input in shown.inputs() {
        let values = if input.options().is_empty() { input.default().to_owned() } else { input.options().join(" | ") };
        out.styled(DIM, &format!("Input: --set {}={values}\n", input.name()))?;
    }
    Ok(())
}

fn print_heading(
    out: &mut Output,
    shown: &ShownTable,
    about: Option<TableInfo>,
    cards: Option<(u64, u64)>,
) -> io::Result<()> {
    let subtable = if shown.subtable() == "default" { String::new() } else { format!(":{}", shown.subtable()) };
    let mut facts = vec![format!("{}{subtable}", shown.key())];
    facts.extend(about.map(|about| about.kind().to_owned()).filter(|kind| kind != "table"));
    facts.extend(shown.dice().map(str::to_owned));
    facts.extend((shown.mode() != Mode::Random).then(|| shown.mode().name().to_owned()));
    facts.extend(cards.map(|(left, all)| format!("{left} of {all} left")));
    out.styled(BOLD, shown.title())?;
    out.styled(DIM, &format!(" ({})\n", facts.join(", ")))?;
    let Some(about) = about else { return Ok(()) };
    let credit: Vec<_> = [about.author(), about.source()].into_iter().flatten().collect();
    let lines = [about.description().unwrap_or_default().to_owned(), credit.join(", ")];
    lines.iter().filter(|line| !line.is_empty()).try_for_each(|line| out.line(line))
}

fn row_text(row: &ShownRow) -> String {
    let mut parts = vec![row.label().to_owned()];
    let fields =
        row.fields().iter().enumerate().filter(|(at, (_, value))| *at > 0 || value.as_str() != Some(row.label()));
    parts.extend(
        fields
            .filter(|(_, (_, value))| value.as_str() != Some(""))
            .map(|(_, (name, value))| format!("{name}: {value}")),
    );
    parts.push(row.description().to_owned());
    parts.extend(row.when().map(|when| format!("when {when}")));
    parts.extend(row.weight().map(|weight| format!("weight {weight}")));
    parts.extend(row.is_once().then(|| "once".to_owned()));
    parts.extend(row.id().map(|id| format!("id: {id}")));
    parts.extend(row.event().map(|event| format!("event: {event}")));
    parts.extend((!row.subtables().is_empty()).then(|| format!("then :{}", row.subtables().join(" :"))));
    parts.retain(|part| !part.is_empty());
    parts.join(" · ")
}
